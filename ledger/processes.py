"""Child processes, for work on every core.

`multiprocessing` would either fork a server that has threads, or import the main module of a program that called us."""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from msgspec import json

_ROOT = str(Path(__file__).parents[1])  # so that a worker runs this very code


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(module: str, jobs: list[Any]) -> Iterator[list[IO[bytes]]]:
    """One for each job, whose answers are lines of JSON. Each has its own session, so that Ctrl-C reaches only us."""
    command, pipe = [sys.executable, "-P", "-m", module], subprocess.PIPE
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, [_ROOT, *sys.path]))}
    with ExitStack() as stack:
        started, answers = [], []
        for _ in jobs:
            started.append(subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, start_new_session=True))
            stack.enter_context(started[-1])
            stack.callback(started[-1].kill)
        for process, job in zip(started, jobs, strict=True):
            assert process.stdin and process.stdout
            # One that has died is found out by its answers.
            with suppress(BrokenPipeError), process.stdin:
                pickle.dump(job, process.stdin)
            answers.append(process.stdout)
        yield answers


def work_as_a_child(answers_to: Callable[[Any], Iterable[object]]) -> None:
    gc.set_threshold(200_000)
    if hasattr(os, "nice"):
        # So that the table never waits for a core.
        os.nice(10)
    # Whoever wanted the answer may have stopped, or be gone.
    with suppress(KeyboardInterrupt, BrokenPipeError, EOFError):
        # Only the process that started this one can write to its standard input.
        for answer in answers_to(pickle.load(sys.stdin.buffer)):
            sys.stdout.buffer.write(json.encode(answer) + b"\n")
            sys.stdout.buffer.flush()
    os._exit(0)
