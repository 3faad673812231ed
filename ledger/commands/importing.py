"""The command that adds characters from stat blocks or a roster."""

from functools import partial
from typing import Annotated, Any

from ledger.commands.arrivals import Arrivals, each_taken
from ledger.commands.command import Command
from ledger.commands.declaration import ForEncounter, argument, flag, implied
from ledger.formats.detection import read_records
from ledger.writing import limits
from ledger.writing.context import Context, Plan
from projections.refusal import Refusal


class Import(Command, frozen=True, tag="import"):
    """Add characters from stat blocks or a CSV roster.

    Stat blocks (Pathfinder first edition, or 3.5) become NPCs, and a roster the party. A roster needs the columns
    name, level, con, and vp or hit die."""

    _examples = ("import bestiary.txt --mook --count 4", "import party.csv")

    text: Annotated[str, argument("contents", "Stat blocks or CSV. On a line, their file, or - for standard input.")]
    source: Annotated[str, implied("text", "What to call the text in messages.")] = "text"
    count: Annotated[int | None, flag("number", "Add this many of each, numbered.")] = None
    mook: Annotated[bool, flag("switch", "Add them as mooks.")] = False
    skip_bad: Annotated[bool, flag("switch", "Leave out and list what cannot be read, and add the rest.")] = False
    encounter: ForEncounter = None
    split: Annotated[bool, flag("switch", "The printed hit points are VP and WP together.")] = False

    def __repr__(self) -> str:
        return f"Import(source={self.source!r})"

    def _plan(self, context: Context) -> Plan:
        limits.optional(self.count, "`count`", 1, limits.MOST_COUNT)
        if self.split and context.rules.wounds is context.rules.vitality:
            said = f"This campaign plays {context.rules.name}, which has no WP to `split` off."
            raise Refusal(said, "Leave it out: the printed hit points are the pool.", code="not-in-rules")
        given: dict[str, Any] = {
            "role": "mook" if self.mook else None,
            "count": self.count,
            "encounter": self.encounter,
        }
        arrivals = Arrivals(context)
        take = partial(
            arrivals.take, split=self.split, **{name: each for name, each in given.items() if each is not None}
        )
        for _ in each_taken(read_records(self.text), self.source, take, context.remarks if self.skip_bad else None):
            arrivals.require_few_enough()
        return Plan("import", arrivals.events())
