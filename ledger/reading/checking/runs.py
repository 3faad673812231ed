"""Checks a run of entries: their hash chain, and if asked, every stored outcome."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.reading.states.rerun import Rerun
from ledger.store import codec
from ledger.store.journal import Journal
from projections.history import History
from projections.state import State
from projections.stored.entries import Begun, Entry, Recorded
from projections.views import changes, status
from projections.workings import Workings

MOST_SHOWN = 50
_TELLS_EVERY = 500  # entries


class Border(Struct):
    """How things stood just after one entry."""

    history: History
    state: State


class Findings(Struct):
    checked: int = 0
    hash: str = ""  # of the last
    noted_at: int | None = None
    different: list[int] = []
    differences: list[str] = []
    meets_the_next: bool = False  # it ended just as the next run is taken to begin


class Run(Struct):
    start: Border
    end: Border | None  # None: to the last entry
    outcomes: bool
    noted: str | None


def check(journal: Journal, run: Run, found: Findings) -> Iterator[int]:
    """Fills `found` in, and gives the count so far now and then."""
    rerun = Rerun(journal, run.start.history.up_to(run.start.history.newest), run.start.state.copy())
    entries = _sound_entries(journal, run)
    for recorded, work in rerun.through(entries) if run.outcomes else ((each, None) for each in entries):
        number, found.checked, found.hash = recorded.entry.number, found.checked + 1, recorded.hash
        if run.noted and found.hash.startswith(run.noted):
            found.noted_at = number
        if run.outcomes and (differences := _differences(recorded.entry, rerun.present, work)):
            found.different.append(number)
            found.differences += [f"#{number}: {each}" for each in differences[: MOST_SHOWN - len(found.differences)]]
        if found.checked % _TELLS_EVERY == 0:
            yield found.checked
    found.meets_the_next = run.end is None or _is_at(run.end, rerun)


def _is_at(border: Border, rerun: Rerun) -> bool:
    theirs, ours = border.state, rerun.present
    same_order = (list(theirs.active), list(theirs.timed)) == (list(ours.active), list(ours.timed))
    return rerun.history.up_to(rerun.newest) == border.history and theirs == ours and same_order


def _sound_entries(journal: Journal, run: Run) -> Iterator[Recorded]:
    rules, before = run.start.history.rules, run.start.history.newest
    for number, (rows, digest) in enumerate(journal.sealed(before + 1), before + 1):
        # It has looked one entry further, so that no row between two runs is missed.
        if run.end and number > run.end.history.newest:
            return
        recorded = codec.decode(rows, digest)
        if type(recorded.entry.happening) is Begun:
            rules = recorded.entry.happening.rules
        codec.require_known(recorded, rules)
        yield recorded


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
