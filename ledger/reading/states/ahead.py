"""Helps a long refold on the other cores. Each starts from a guess at how a later chapter begins.

A wrong guess does no harm: a checkpoint is taken only where its premise holds, and the walk never waits for one."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import pairwise
from threading import Thread
from typing import IO, Any

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from ledger import processes
from ledger.reading.states.timeline import Timeline
from ledger.reading.states.view import View
from ledger.store.checkpoints import Checkpoint
from ledger.store.journal import Journal
from ledger.store.locations import database_at
from projections.fold import fold, unrecorded
from projections.history import History
from projections.state import State
from projections.stored.entries import OptionSet

SHORTEST_RUN = 10  # chapters. For fewer, it is not worth starting a process


class _Job(Struct):
    location: str
    history: History
    guess: State  # just before its first chapter
    first: int
    last: int
    chapter_length: int


def walk_on(corrected: View, here: int) -> None:
    """From the end of chapter `here`, which lies past the entry that is being corrected."""
    timeline, walk = corrected.timeline, corrected.walk()
    database = timeline.journal.database
    # The correction itself is not yet in the store, so its chapter is left out.
    last = timeline.newest // walk.length
    count = min(processes.cores(), (last - here) // SHORTEST_RUN)
    if count < 2 or database.in_transaction or timeline.checkpoints.stored_count() < last:
        return
    stored, new = timeline.view(), walk.state_after(here)
    old = stored.through(here * walk.length)
    borders = [here + (last - here) * at // count for at in range(1, count + 1)]
    jobs = []
    for start, end in pairwise(borders):
        guess = _carried(old, new, stored.through(start * walk.length))
        jobs.append(_Job(database.location, corrected.history, guess, start + 1, end, walk.length))
    with processes.workers(__name__, jobs) as pipes:
        for pipe in pipes:
            Thread(target=_gather, args=(pipe, walk.offered), daemon=True).start()
        walk.checkpoint(last)


def _carried(old: Any, new: Any, later: Any) -> Any:
    """What `later` might be, given that the correction turned `old` into `new`.

    Only what lasts must come out right, since wounds heal and effects end."""
    if old == new:
        return later
    if old == later:
        return new
    if type(old) is not type(later) or type(new) is not type(later):
        return later
    if type(later) is int:
        return later + new - old
    if isinstance(later, dict):
        return {key: _carried(old.get(key), new.get(key), value) for key, value in later.items()}
    if isinstance(later, Struct):
        three = (old, new, later)
        fields = {name: _carried(*(getattr(each, name) for each in three)) for name in later.__struct_fields__}
        return replace(later, **fields)
    return later


def _fit_the_maxima(state: State) -> None:
    """To sheets that both the correction and later levels have changed. Setting any option does that."""
    option, value = next(iter(state.options.items()))
    fold(state, unrecorded(state, OptionSet(option, value)), 0, explains=False)


def _gather(pipe: IO[bytes], offered: dict[int, Checkpoint]) -> None:
    # The worker is stopped, and its pipe closed, as soon as the walk is over.
    with suppress(ValueError, DecodeError):
        for line in pipe:
            number, checkpoint = json.decode(line, type=tuple[int, Checkpoint])
            offered[number] = checkpoint


def _answers(job: _Job) -> Iterator[tuple[int, Checkpoint]]:
    # A guess may be a state that the rules never reach. Any true fault is met by the walk itself, and told there.
    with suppress(Exception), closing(database_at(job.location)) as database:
        _fit_the_maxima(job.guess)
        timeline = Timeline(Journal(database))
        timeline.chapter_length = job.chapter_length
        yield from View(timeline, job.history, job.history.newest).walk().supposing(job.guess, job.first, job.last)


if __name__ == "__main__":
    processes.work_as_a_child(_answers)
