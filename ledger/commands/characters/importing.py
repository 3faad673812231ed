"""The command that adds characters from stat blocks or a roster."""

import os
from functools import partial
from typing import Annotated, Any, Self

from ledger.commands.characters.arrivals import Arrivals, each_taken
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import ForEncounter, Hidden, argument, flag, implied
from ledger.formats.detection import read_records
from ledger.store.database import Location
from ledger.writing import limits
from ledger.writing.context import Context, Plan
from projections.refusal import Refusal


class Import(Command, frozen=True, tag="import"):
    """Add characters from stat blocks, a roster, Hero Lab or PCGen.

    Stat blocks (Pathfinder first edition, or 3.5) become NPCs. A CSV roster, which needs the columns name, level, con,
    and vp or hit die, joins the party. So do the player characters in Hero Lab's XML or .por, and in PCGen's XML."""

    _examples = ("import bestiary.txt --mook --count 4", "import party.csv --update", "import heroes.por")
    _title = "Import into the campaign"

    text: Annotated[
        str, argument("contents", "Stat blocks, CSV or XML. On a line, their file, or - for standard input.")
    ]
    source: Annotated[str, implied("text", "What to call the text in messages.")] = "text"
    count: Annotated[int | None, flag("number", "Add this many of each, numbered.")] = None
    mook: Annotated[bool, flag("switch", "Add them as mooks.")] = False
    skip_bad: Annotated[
        bool,
        flag("switch", "Leave out and list what cannot be read, and add the rest.", label="Skip what cannot be read"),
    ] = False
    encounter: ForEncounter = None
    split: Annotated[
        bool, flag("switch", "The printed hit points are VP and WP together.", label="Split into VP and WP")
    ] = False
    party: Annotated[bool, flag("switch", "Add them to the party.")] = False
    npc: Annotated[bool, flag("switch", "Add them as NPCs.", label="NPCs")] = False
    hidden: Hidden = False
    update: Annotated[bool, flag("switch", "Bring those who are already here up to date, and add the others.")] = False

    @classmethod
    def from_file(cls, path: Location, **fields: Any) -> Self:
        """Reads a file in any encoding, or a Hero Lab portfolio."""
        from ledger.formats.files.importable import text_at

        return cls(text_at(path), os.fspath(path), **fields)

    def __repr__(self) -> str:
        return f"Import(source={self.source!r})"

    def _plan(self, context: Context) -> Plan:
        limits.optional(self.count, "`count`", 1, limits.MOST_COUNT)
        if self.split and context.rules.wounds is context.rules.vitality:
            said = f"This campaign plays {context.rules.name}, which has no WP to `split` off."
            raise Refusal(said, "Leave it out: the printed hit points are the pool.", code="not-in-rules")
        limits.at_most_one(party=self.party, mook=self.mook)
        limits.at_most_one(party=self.party, npc=self.npc)
        role = next((name for name in ("mook", "npc", "party") if getattr(self, name)), None)
        given: dict[str, Any] = {
            "role": role,
            "count": self.count,
            "encounter": self.encounter,
            "hidden": self.hidden,
        }
        limits.at_most_one(update=self.update, count=self.count)
        arrivals = Arrivals(context, updating=self.update)
        take = partial(
            arrivals.take, split=self.split, **{name: each for name, each in given.items() if each is not None}
        )
        for _ in each_taken(read_records(self.text), self.source, take, context.remarks if self.skip_bad else None):
            arrivals.require_few_enough()
        return Plan("import", arrivals.events())
