"""A progress bar, on a terminal only, for whatever takes more than a second."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from ledger.checked_calls import unwatched
from ledger.cli.terminal import is_terminal
from projections import effort


@contextmanager
def progress(label: str, total: int | None, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done. With no total, it shows what the work itself reports."""
    share: list[float | None] = [None]
    finished = Event()

    def note(done: float) -> None:
        share[0] = done / (total or 1)

    def draw() -> None:
        if finished.wait(1):
            return
        from rich.console import Console
        from rich.progress import Progress

        with Progress(
            console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
        ) as bar:
            task = bar.add_task(f"{label}. Ctrl-C stops it.", total=None)
            while not finished.wait(0.1):
                if share[0] is not None:
                    bar.update(task, total=1, completed=share[0])

    drawing = Thread(target=draw, daemon=True) if shown and is_terminal(sys.stderr) else None
    if drawing:
        drawing.start()
    try:
        with effort.watched(unwatched if total else note):
            yield note if total else unwatched
    finally:
        finished.set()
        if drawing:
            drawing.join()
