"""A progress bar, on a terminal only, for whatever takes more than a second."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic

from ledger.checked_calls import unwatched
from ledger.cli.terminal import is_terminal
from projections import effort

_FRESH_FOR = 2  # seconds. After that the bar only pulses, since a share that stands still looks like a hang


@contextmanager
def progress(label: str, total: int | None, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done. With no total, it shows what the work itself reports."""
    share, reported, finished = 0.0, float("-inf"), Event()

    def note(done: float) -> None:
        nonlocal share, reported
        share, reported = done / (total or 1), monotonic()

    def draw() -> None:
        if finished.wait(1):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn

        columns, console = (f"{label}. Ctrl-C stops it.", BarColumn(), TaskProgressColumn()), Console(stderr=True)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
            measured, pulsing = bar.add_task("", total=1, visible=False), bar.add_task("", total=None, visible=False)
            while not finished.wait(0.1):
                is_known = monotonic() < reported + _FRESH_FOR
                bar.update(measured, completed=share, visible=is_known)
                bar.update(pulsing, visible=not is_known)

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
