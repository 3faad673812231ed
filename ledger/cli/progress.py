"""A progress bar, on a terminal only, for whatever takes more than a second."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from ledger.cli.terminal import is_terminal


@contextmanager
def progress(label: str, total: int | None, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done. With no total, the bar only shows that work goes on."""
    done, finished = [0], Event()

    def draw() -> None:
        if finished.wait(1):
            return
        from rich.console import Console
        from rich.progress import Progress

        with Progress(
            console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
        ) as bar:
            task = bar.add_task(label, total=total, completed=done[0])
            while not finished.wait(0.1):
                bar.update(task, completed=done[0])

    drawing = Thread(target=draw, daemon=True) if shown and is_terminal(sys.stderr) else None
    if drawing:
        drawing.start()
    try:
        yield lambda amount: done.__setitem__(0, amount)
    finally:
        finished.set()
        if drawing:
            drawing.join()
