"""One creature or row of an imported file."""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]  # those of the command that adds a character


class Record:
    """It is read only when asked, so that a bad one can be skipped. While it is read, `line` follows the reader."""

    def __init__(self, line: int, shown: str, read: Callable[["Record"], Fields]) -> None:
        self.line, self.shown = line, shown
        self.left_out: list[str] = []
        self._read = read

    def fields(self) -> Fields:
        return self._read(self)
