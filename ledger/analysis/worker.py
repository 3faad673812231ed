"""A process that plays its share of a simulation. It reads one `Job`, and answers with a line for each batch."""

import gc
import os
import pickle
import sys
from contextlib import suppress
from random import Random

from msgspec import Struct, json

from projections.analysis.fight import Fight, Lineup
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


def main() -> None:
    gc.set_threshold(200_000)
    if hasattr(os, "nice"):
        # So that the table never waits for a core.
        os.nice(10)
    # Only the process that started this one can write to its standard input.
    job: Job = pickle.load(sys.stdin.buffer)
    for first in job.batches:
        runs = range(first, min(first + job.batch_size, job.runs + 1))
        endings = [[Fight(lineup, dice_for(job.seed, run)).play() for run in runs] for lineup in job.lineups]
        sys.stdout.buffer.write(json.encode(endings) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    # Whoever wanted the answer has stopped, or is gone.
    with suppress(KeyboardInterrupt, BrokenPipeError, EOFError):
        main()
    os._exit(0)
