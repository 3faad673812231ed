"""Keeps a signal from coming between a commit and the word that it was made.

A process has one set of signal handlers, so it has one `watch`. It follows the main thread, where they run."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Stopped(SystemExit):
    """The terminal was closed, or the process was asked to end."""

    def __init__(self, exit_code: int) -> None:
        super().__init__(exit_code)
        self.exit_code = exit_code


class CommitWatch:
    def __init__(self) -> None:
        self.head: tuple[int, str] | None = None  # the last entry of the commit that has begun, and its hash
        self.confirmed = False
        self.postponed: int | None = None  # a signal that came since it began

    def take_over_signals(self) -> None:
        """For a program that ends on a signal. They become exceptions, so that it tidies up first."""
        for number in _ENDINGS:
            started_with_nohup = signal.getsignal(number) == signal.SIG_IGN
            if not started_with_nohup:
                signal.signal(number, self._on_signal)

    def ignore_signals(self) -> None:
        """Once the exit code is decided."""
        for number in _ENDINGS:
            signal.signal(number, signal.SIG_IGN)

    def _on_signal(self, number: int, _: object) -> None:
        # The first signal waits for the answer. A second does not, in case the commit hangs.
        if self.head and self.postponed is None:
            self.postponed = number
        elif number == signal.SIGINT:
            raise KeyboardInterrupt
        else:
            raise Stopped(128 + number)

    def begin(self, head: tuple[int, str]) -> None:
        if _on_main_thread():
            self.head, self.confirmed = head, False

    def settle(self, *, stored: bool) -> None:
        if _on_main_thread():
            self.confirmed = stored
            if not stored:
                self.head = None

    def next_command(self) -> None:
        """The last one has been answered, so a request to end that waited for it takes effect."""
        postponed = self.postponed
        self.head, self.confirmed, self.postponed = None, False, None
        if postponed not in (None, signal.SIGINT):
            raise Stopped(0)


watch = CommitWatch()


def _on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


@contextmanager
def signals_held_back() -> Iterator[None]:
    """For a program with no handlers of its own, which a signal would end halfway through writing the file."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, [*_ENDINGS, signal.SIGQUIT])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
