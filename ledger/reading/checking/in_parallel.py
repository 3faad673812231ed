"""Checks outcomes on every core. Each run starts from a cached state, which the run before it must confirm.

At any doubt it gives up, and the whole is checked in one run, which trusts no cache and says what is wrong."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import pairwise
from typing import IO

from msgspec import json

from ledger import processes
from ledger.reading.checking.runs import Border, Findings, Run, check
from ledger.reading.states.rerun import FORESIGHT
from ledger.reading.states.timeline import Timeline
from ledger.store.journal import Journal
from ledger.store.locations import database_at
from projections.history import CORRECTIONS, JUMPS, History
from projections.refusal import LedgerError
from projections.state import State

SHORTEST_RUN = 4000  # entries. For fewer, it is not worth starting a process


def checked(timeline: Timeline, noted: str | None, progress: Callable[[int], None]) -> list[Findings] | None:
    database = timeline.journal.database
    count = min(processes.cores(), timeline.journal.newest() // SHORTEST_RUN)
    if count < 2 or database.in_transaction:
        return None
    try:
        timeline.refresh()
        borders = [Border(History(), State()), *_borders(timeline, count), None]
    except LedgerError:
        return None
    jobs = [(database.location, Run(start, end, True, noted)) for start, end in pairwise(borders) if start]
    with processes.workers(__name__, jobs) as pipes:
        found = _gathered(pipes, progress)
    return found if found and all(each.meets_the_next for each in found) else None


def _borders(timeline: Timeline, count: int) -> Iterator[Border]:
    history, length = timeline.history, timeline.newest // count
    for newest in range(length, length * count, length):
        # A run would have to go back to the first entry for a correction that reaches behind its start.
        for link in reversed(history.links):
            reaches = link.target if link.kind in JUMPS else link.anchor - 1
            if link.kind in JUMPS + CORRECTIONS and reaches < newest < link.entry <= reaches + FORESIGHT:
                newest = reaches
        if newest:
            yield Border(history.up_to(newest), timeline.view(newest).end())


def _gathered(pipes: list[IO[bytes]], progress: Callable[[int], None]) -> list[Findings] | None:
    counts, found = [0] * len(pipes), dict[int, Findings]()
    while len(found) < len(pipes):
        for at in [at for at in range(len(pipes)) if at not in found]:
            line = pipes[at].readline()
            if not line.endswith(b"\n"):
                return None
            answer = json.decode(line, type=int | Findings)
            if isinstance(answer, Findings):
                found[at] = answer
            else:
                counts[at] = answer
        progress(sum(counts))
    return [found[at] for at in range(len(pipes))]


def _answers(job: tuple[str, Run]) -> Iterator[int | Findings]:
    found = Findings()
    with suppress(LedgerError), closing(database_at(job[0])) as database:
        yield from check(Journal(database), job[1], found)
        yield found


if __name__ == "__main__":
    processes.work_as_a_child(_answers)
