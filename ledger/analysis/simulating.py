"""Plays a fight many times, on every core."""

from collections.abc import Callable
from itertools import cycle
from random import randrange
from typing import IO

from msgspec import json

from ledger import processes
from ledger.analysis import worker
from ledger.analysis.lineups import Setup
from ledger.writing import limits
from projections.analysis import tactics
from projections.analysis.endings import Endings, Simulation
from projections.analysis.fight import Ending
from projections.dice import SEEDS
from projections.refusal import Refusal

MOST_RUNS = 1_000_000
_FIGHTS_IN_A_BATCH = 8


def simulate(setups: list[Setup], runs: int, seed: int | None, progress: Callable[[Simulation], None]) -> Simulation:
    """Batches are counted in their order, so an answer so far is that of a shorter simulation."""
    limits.number(runs, "`runs`", 1, MOST_RUNS)
    seed = randrange(1, 100_000) if seed is None else limits.number(seed, "a seed", 0, SEEDS)
    lineups, size = [each.lineup for each in setups], max(1, _FIGHTS_IN_A_BATCH // len(setups))
    batches, counts = range(1, runs + 1, size), [Endings() for _ in setups]
    foes, workers = [lineups[0].state.name_of(who) for who in lineups[0].foes], min(processes.cores(), len(batches))
    remarks = dict.fromkeys(remark for setup in setups for remark in setup.remarks)
    said = (foes, tactics.in_words(lineups[0].aiming), list(remarks))
    jobs = [worker.Job(lineups, seed, batches[at::workers], size, runs) for at in range(workers)]
    with processes.workers(worker.__name__, jobs) as pipes:
        for first, answers in zip(batches, cycle(pipes), strict=False):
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
