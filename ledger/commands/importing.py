"""The command that adds characters from stat blocks or a roster."""

from msgspec.structs import replace

from ledger.commands.base import Command, Context, Plan, optional
from ledger.writing import limits
from ledger.writing.naming import Namer
from projections import events as e
from projections.fold import trial
from projections.refusal import Refusal
from projections.words import name_key


class Import(Command, frozen=True):
    """`text` is stat blocks or CSV, and `source` what to call it in messages."""

    text: str
    source: str = "text"
    count: int | None = None
    mook: bool = False
    skip_bad: bool = False

    def __repr__(self) -> str:
        return f"Import(source={self.source!r})"

    def _plan(self, context: Context) -> Plan:
        from ledger.formats.detection import read_records

        optional(self.count, limits.number, "--count", 1, limits.MOST_COUNT)
        namer, events, adds = Namer(context), list[e.Added](), []
        for record in read_records(self.text, context.rules):
            try:
                add = record.command()
                add = replace(add, role="mook" if self.mook else add.role, count=self.count or add.count)
                if add.count is None and namer.taken(limits.name(add.name)):
                    add = replace(add, count=1)
                own = add._events(context, namer)
                _try_out(context, own[0])
            except Refusal as refusal:
                where = f"{self.source}:{record.line}: {refusal.message}"
                if not self.skip_bad:
                    hint = "Mend that line, or leave such records out with --skip-bad."
                    raise Refusal(where, f"> {limits.printable(record.shown[:200])}", *refusal.hints, hint) from None
                context.remarks.append(limits.printable(f"Skipped {where}"))
                limits.number(len(context.remarks), "the records of one import", 0, 2 * limits.MOST_TARGETS)
                continue
            namer.used.add(name_key(own[0].name))
            events += own
            adds += [add] * len(own)
            limits.number(len(events), "the characters of one import", 1, limits.MOST_TARGETS)
            if record.left_out:
                context.remarks.append(limits.printable(f"Left out of {add.name}: {'; '.join(record.left_out)[:1000]}"))
        if not events:
            raise Refusal(f"{self.source} has no record that can be read.", *context.remarks[:10])
        return Plan(
            "import", [add._rolled(context, event) for add, event in zip(adds, namer.assign(events), strict=True)]
        )


def _try_out(context: Context, event: e.Added) -> None:
    """So that what the rules refuse is blamed on its own line, and can be skipped."""
    rolls = () if event.vp is not None else (1,) * event.level
    for _, refusal in trial(context.state, replace(event, rolls=rolls)).refused:
        raise refusal
