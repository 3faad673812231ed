"""Checks a whole store: the hash chain, and if asked, every stored outcome."""

from collections.abc import Callable, Iterator

from ledger.reading.states.rerun import Rerun
from ledger.store import codec
from ledger.store.errors import Damaged, StoreError
from ledger.store.journal import Journal
from projections.refusal import Refusal
from projections.state import State
from projections.stored.entries import Begun, Entry, Recorded
from projections.views import changes, status
from projections.views.reports import Verdict
from projections.words import shown
from projections.workings import Workings

_MOST_SHOWN = 50


def verify(journal: Journal, noted: str | None, outcomes: bool, progress: Callable[[int], None]) -> Verdict:
    if noted is not None:
        noted = noted.strip().lower()
        if not 8 <= len(noted) <= 64 or noted.strip("0123456789abcdef"):
            raise Refusal(
                f"{shown(noted)} is not a hash.", "Give one that was printed earlier, or its first 8 digits or more."
            )
    count, digest, noted_at = 0, "", None
    different: list[int] = []
    differences: list[str] = []
    for recorded, found in _with_differences(journal, outcomes):
        count, digest = count + 1, recorded.hash
        if noted and digest.startswith(noted):
            noted_at = count
        if found:
            different.append(count)
            differences += [f"#{count}: {each}" for each in found[: _MOST_SHOWN - len(differences)]]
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


def _sound_entries(journal: Journal) -> Iterator[Recorded]:
    rules = ""
    for rows, digest in journal.sealed():
        recorded = codec.decode(rows, digest)
        if type(recorded.entry.happening) is Begun:
            rules = recorded.entry.happening.rules
        codec.require_known(recorded, rules)
        yield recorded


def _with_differences(journal: Journal, outcomes: bool) -> Iterator[tuple[Recorded, list[str]]]:
    if not outcomes:
        for recorded in _sound_entries(journal):
            yield recorded, []
        return
    rerun = Rerun(journal)
    for recorded, work in rerun.through(_sound_entries(journal)):
        yield recorded, _differences(recorded.entry, rerun.present, work)


def _differences(entry: Entry, state: State, work: Workings | None) -> list[str]:
    """Between what the table was told, and what the rules give now."""
    found, told = [], set()
    if state.now != entry.clock_after:
        found.append(
            f"the clock was {state.calendar.write(entry.clock_after)}, and is now {state.calendar.write(state.now)}"
        )
    for stored in entry.outcome:
        told.add(stored.who)
        c = state.find(stored.who)
        if c is None or status.outcome(state, c) != stored:
            now = changes.told(state, status.outcome(state, c)) if c else "never added"
            found.append(f"stored {changes.told(state, stored)}; now {now}")
    for who, (before, after) in work.changes.items() if work else ():
        if who in told or before == after:
            continue
        if before is None or status.outcome(state, before) != status.outcome(state, after):
            found.append(f"stored no change for {after.name}; now {changes.told(state, status.outcome(state, after))}")
    return found
