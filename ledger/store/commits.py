"""Keeps a signal from coming between a commit and the word that it was made.

A process has one set of signal handlers, so it has one `watch`. It follows the main thread, where they run."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_ENDINGS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
_LONGEST_COMMIT = 60  # seconds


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
        self._under_way = 0  # commits, in any thread
        self._gate = threading.Condition()

    def take_over_signals(self) -> None:
        """For a program that ends on a signal. They become exceptions, so that it tidies up first."""
        for number in _ENDINGS:
            started_with_nohup = signal.getsignal(number) == signal.SIG_IGN
            if not started_with_nohup:
                signal.signal(number, self._on_signal)

    def prepare_to_exit(self) -> None:
        """Once the exit code is decided. It waits for the commits of other threads, and lets no more begin."""
        for number in _ENDINGS:
            signal.signal(number, signal.SIG_IGN)
        self._gate.acquire()
        self._gate.wait_for(lambda: not self._under_way, _LONGEST_COMMIT)

    @contextmanager
    def committing(self) -> Iterator[None]:
        with self._gate:
            self._under_way += 1
        try:
            with _fatal_signals_held_back():
                yield
        finally:
            with self._gate:
                self._under_way -= 1
                self._gate.notify_all()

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
def _fatal_signals_held_back() -> Iterator[None]:
    """For a program with no handlers of its own. A mask would not do, since any other thread could take the signal."""
    fatal = [each for each in _ENDINGS if signal.getsignal(each) == signal.SIG_DFL] if _on_main_thread() else []
    came: list[int] = []
    try:
        for number in fatal:
            signal.signal(number, lambda number, _: came.append(number))
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        for each in came:
            signal.raise_signal(each)
