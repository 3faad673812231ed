"""The command that adds characters from stat blocks or a roster."""

from typing import Annotated

from msgspec.structs import replace

from ledger.commands.command import Command
from ledger.commands.declaration import argument, flag, implied
from ledger.commands.sheets import Add
from ledger.formats.detection import read_records
from ledger.formats.records import Record
from ledger.writing import limits
from ledger.writing.context import Context, Plan
from ledger.writing.naming import Namer
from projections import events as e
from projections.fold import trial
from projections.refusal import Refusal
from projections.words import name_key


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

    def __repr__(self) -> str:
        return f"Import(source={self.source!r})"

    def _plan(self, context: Context) -> Plan:
        limits.optional(self.count, "`count`", 1, limits.MOST_COUNT)
        namer, events, adds = Namer(context), list[e.Added](), list[Add]()
        for record in read_records(self.text, context.rules):
            try:
                add, own = self._read(record, context, namer)
            except Refusal as refusal:
                self._skip_or_refuse(record, refusal, context)
                continue
            namer.used.add(name_key(own[0].name))
            events += own
            adds += [add] * len(own)
            limits.number(len(events), "the characters of one import", 1, limits.MOST_TARGETS)
            if record.left_out:
                context.remarks.append(limits.printable(f"Left out of {add.name}: {'; '.join(record.left_out)[:1000]}"))
        if not events:
            raise Refusal(f"{self.source} has no record that can be read.", *context.remarks[:10], code="bad-file")
        return Plan(
            "import", [add._rolled(context, event) for add, event in zip(adds, namer.assign(events), strict=True)]
        )

    def _read(self, record: Record, context: Context, namer: Namer) -> tuple[Add, list[e.Added]]:
        add = Add(**record.fields())
        add = replace(add, role="mook" if self.mook else add.role, count=self.count or add.count)
        if add.count is None and namer.taken(limits.name(add.name)):
            add = replace(add, count=1)
        add._require_in_rules(context)
        events = add._events(context, namer)
        _try_out(context, events[0])
        return add, events

    def _skip_or_refuse(self, record: Record, refusal: Refusal, context: Context) -> None:
        where = f"{self.source}:{record.line}: {refusal.message}"
        if not self.skip_bad:
            shown = f"> {limits.printable(record.shown[:200])}"
            hint = "Mend that line, or leave such records out with `skip_bad`."
            raise Refusal(where, shown, *refusal.details, hint, code="bad-file") from None
        context.remarks.append(limits.printable(f"Skipped {where}"))
        limits.number(len(context.remarks), "the records of one import", 0, 2 * limits.MOST_TARGETS)


def _try_out(context: Context, event: e.Added) -> None:
    """So that what the rules refuse is blamed on its own line, and can be skipped."""
    rolls = () if event.vp is not None else (1,) * event.level
    for _, refusal in trial(context.state, replace(event, rolls=rolls)).refused:
        raise refusal
