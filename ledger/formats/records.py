"""One creature or row of an imported file."""

from collections.abc import Callable

from ledger.commands.characters import Add


class Record:
    """It is read only when asked, so that a bad one can be skipped. While it is read, `line` follows the reader."""

    def __init__(self, line: int, shown: str, read: Callable[["Record"], Add]) -> None:
        self.line, self.shown = line, shown
        self.left_out: list[str] = []
        self._read = read

    def command(self) -> Add:
        return self._read(self)
