"""Checks a whole store: the hash chain, and if asked, every stored outcome."""

from collections.abc import Callable

from ledger.reading.checking import in_parallel
from ledger.reading.checking.runs import MOST_SHOWN, Border, Findings, Run, check
from ledger.reading.states.timeline import Timeline
from ledger.store.errors import Damaged, StoreError
from projections.history import History
from projections.refusal import Refusal
from projections.state import State
from projections.views.reports import Verdict
from projections.words import shown


def verify(timeline: Timeline, noted: str | None, outcomes: bool, progress: Callable[[int], None]) -> Verdict:
    if noted is not None:
        noted = noted.strip().lower()
        if not 8 <= len(noted) <= 64 or noted.strip("0123456789abcdef"):
            raise Refusal(
                f"{shown(noted)} is not a hash.", "Give one that was printed earlier, or its first 8 digits or more."
            )
    journal = timeline.journal
    runs = in_parallel.checked(timeline, noted, progress) if outcomes else None
    if runs is None:
        runs = [Findings()]
        for done in check(journal, Run(Border(History(), State()), None, outcomes, noted), runs[0]):
            progress(done)
    count, digest = sum(each.checked for each in runs), runs[-1].hash
    noted_at = max((each.noted_at for each in runs if each.noted_at), default=None)
    progress(count)
    journal.database.check()
    if not count:
        raise Damaged("it has no entries", 1)
    if noted and noted_at is None:
        raise StoreError(
            f"No entry has the hash {noted}. The newest is #{count}, with {digest}.",
            "Entries were cut off the end, the chain was rewritten, or the hash is another campaign's.",
            code="damaged",
        )
    different = [number for each in runs for number in each.different]
    differences = [said for each in runs for said in each.differences][:MOST_SHOWN]
    return Verdict(count, digest, noted_at, outcomes, different, differences)
