"""A process that plays its share of a simulation. It reads one `Job`, and answers with a line for each batch."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct

from ledger.processes import work_as_a_child
from projections.analysis.fight import Ending, Fight, Lineup
from projections.analysis.tactics import Chance


class Job(Struct, frozen=True):
    lineups: list[Lineup]
    seed: int
    batches: range  # the first run of each
    batch_size: int
    runs: int


def dice_for(seed: int, run: int) -> Chance:
    """Each run has its own, so that it is the same on any core."""
    return Random(f"{seed}:{run}").random


def _batches(job: Job) -> Iterator[list[list[Ending]]]:
    for first in job.batches:
        runs = range(first, min(first + job.batch_size, job.runs + 1))
        yield [[Fight(lineup, dice_for(job.seed, run)).play() for run in runs] for lineup in job.lineups]


if __name__ == "__main__":
    work_as_a_child(_batches)
