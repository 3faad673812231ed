"""Plays a fight many times, on every core.

The workers are plain child processes. `multiprocessing` would either fork a server that has threads, or import the
main module of whatever program called us."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from random import randrange
from typing import IO

from msgspec import json

from ledger.analysis import worker
from ledger.analysis.lineups import Setup
from ledger.writing import limits
from projections.analysis import tactics
from projections.analysis.endings import Endings, Simulation
from projections.analysis.fight import Ending
from projections.dice import SEEDS
from projections.refusal import Refusal

MOST_RUNS = 1_000_000
_FIGHTS_IN_A_BATCH = 24
_ROOT = str(Path(__file__).parents[2])  # so that a worker runs this very code


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(setups: list[Setup], runs: int, seed: int | None, progress: Callable[[Simulation], None]) -> Simulation:
    """Batches are counted in their order, so an answer so far is that of a shorter simulation."""
    limits.number(runs, "`runs`", 1, MOST_RUNS)
    seed = randrange(1, 100_000) if seed is None else limits.number(seed, "a seed", 0, SEEDS)
    lineups, size = [each.lineup for each in setups], max(1, _FIGHTS_IN_A_BATCH // len(setups))
    batches, counts = range(1, runs + 1, size), [Endings() for _ in setups]
    foes, workers = [lineups[0].state.name_of(who) for who in lineups[0].foes], min(cores(), len(batches))
    said = (foes, tactics.in_words(lineups[0].aiming), setups[0].remarks)
    with ExitStack() as stack:
        pipes = [stack.enter_context(_worker()) for _ in range(workers)]
        for at, (jobs, _) in enumerate(pipes):
            pickle.dump(worker.Job(lineups, seed, batches[at::workers], size, runs), jobs)
            jobs.close()
        for first, (_, answers) in zip(batches, cycle(pipes), strict=False):
            for count, endings in zip(counts, _batch_from(answers), strict=True):
                count.count(endings)
            results = [count.prospect(lineup) for count, lineup in zip(counts, lineups, strict=True)]
            so_far = Simulation(min(runs, first + size - 1), results, runs, seed, *said)
            progress(so_far)
    return so_far


def _batch_from(answers: IO[bytes]) -> list[list[Ending]]:
    line = answers.readline()
    if not line.endswith(b"\n"):
        raise Refusal("A process that was playing the fights has ended, so there is no answer.", code="lost")
    return json.decode(line, type=list[list[Ending]])


@contextmanager
def _worker() -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """It is in a session of its own, so that Ctrl-C reaches only the process that has the answer so far."""
    command = [sys.executable, "-P", "-m", worker.__name__]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, [_ROOT, *sys.path]))}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, start_new_session=True) as process:
        assert process.stdin and process.stdout
        try:
            yield process.stdin, process.stdout
        finally:
            process.kill()
