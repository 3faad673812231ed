"""Timing whole processes side by side."""

import subprocess
import sys
import time

from tests.harness import WOUNDS

FLOOR = [sys.executable, "-c", "import click, msgspec, eventsourcing.sqlite"]
SMALL, LARGE = 10_000, 100_000
# Run by a process of its own, since a child's peak memory counts that of whoever forked it.
TIMER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def timed(command):
    """Seconds and peak megabytes."""
    said = subprocess.run([sys.executable, "-SI", "-c", TIMER, *command], stdout=subprocess.PIPE, check=True).stdout
    return tuple(map(float, said.split()))


def wounds(campaign, line):
    return [WOUNDS, "-c", campaign, *line.split()]


def side_by_side(commands, rounds):
    """The best time and the highest peak of each, run in turn. A shared machine's noise only ever adds time."""
    runs = [
        {name: timed(command() if callable(command) else command) for name, command in commands.items()}
        for _ in range(rounds)
    ]
    return {name: (min(run[name][0] for run in runs), max(run[name][1] for run in runs)) for name in commands}


def row(what, seconds, against, its_seconds, peak=None):
    def written(seconds):
        return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"

    memory = f"{peak:.0f} MB" if peak else ""
    ratio = f"{seconds / its_seconds:.2f}"
    print(f"| {what} | {written(seconds)} | {against}, {written(its_seconds)} | {ratio} | {memory} |", flush=True)


def against(name, command, commands, rounds):
    """A row for each of the commands, timed side by side with that one."""
    found = side_by_side({name: command, **commands}, rounds)
    for what in commands:
        row(what, found[what][0], name, found[name][0], found[what][1])


def against_the_floor(commands, rounds):
    against("the floor", FLOOR, commands, rounds)


def stopwatch(happening):
    start = time.perf_counter()
    happening()
    return time.perf_counter() - start
