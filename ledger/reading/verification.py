"""Checks a whole store: the hash chain, and if asked, every stored outcome."""

from collections.abc import Callable
from math import isqrt

from ledger.reading.timeline import ROWS_PER_SNAPSHOT, Timeline
from ledger.store import codec
from ledger.store.errors import Damaged, StoreError
from ledger.store.journal import Journal
from projections.entries import Begun, Recorded
from projections.refusal import Refusal
from projections.views import changes, status
from projections.views.reports import Verdict
from projections.words import shown

_MOST_SHOWN = 50
_CLOSEST = 20


def verify(journal: Journal, noted: str | None, outcomes: bool, progress: Callable[[int], None]) -> Verdict:
    if noted is not None:
        noted = noted.strip().lower()
        if not 8 <= len(noted) <= 64 or noted.strip("0123456789abcdef"):
            raise Refusal(
                f"{shown(noted)} is not a hash.", "Give one that was printed earlier, or its first 8 digits or more."
            )
    # Snapshots are left out, so that nothing is taken on trust.
    timeline = Timeline(journal, use_snapshots=False)
    # In memory alone they can lie closer, so that each correction has less to fold again.
    timeline.stretch = max(_CLOSEST, isqrt(journal.newest()))
    timeline.reach = max(timeline.stretch, ROWS_PER_SNAPSHOT)
    count, digest, rules, noted_at = 0, "", "", None
    different: list[int] = []
    differences: list[str] = []
    for rows, digest in journal.sealed():
        recorded, count = codec.decode(rows, digest), count + 1
        if isinstance(recorded.entry.action, Begun):
            rules = recorded.entry.action.rules
        if not outcomes:
            codec.require_known(recorded, rules)
        if noted and digest.startswith(noted):
            noted_at = count
        if outcomes and (found := _differences(timeline, recorded)):
            different.append(count)
            differences += found[: _MOST_SHOWN - len(differences)]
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
    return Verdict(count, digest, noted_at, outcomes, different, differences)


def _differences(timeline: Timeline, recorded: Recorded) -> list[str]:
    work, entry = timeline.follow(recorded), recorded.entry
    state, found = timeline.present, []
    if state.now != entry.clock_after:
        found.append(
            f"the clock was {state.calendar.write(entry.clock_after)}, and is now {state.calendar.write(state.now)}"
        )
    for stored in entry.outcome:
        c = state.find(stored.who)
        if c is None or status.outcome(state, c) != stored:
            now = changes.told(state, status.outcome(state, c)) if c else "never added"
            found.append(f"stored {changes.told(state, stored)}; now {now}")
    told = {stored.who for stored in entry.outcome}
    for who, (before, after) in work.changes.items() if work else ():
        if who not in told and (before and status.outcome(state, before)) != status.outcome(state, after):
            found.append(f"stored no change for {after.name}; now {changes.told(state, status.outcome(state, after))}")
    return [f"#{entry.number}: {each}" for each in found]
