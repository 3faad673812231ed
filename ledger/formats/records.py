"""One creature or row of an imported file."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

Fields = dict[str, Any]  # those of the command that adds a character


class Creature(Struct, frozen=True, forbid_unknown_fields=True):
    """What was read, before any rule set has had a say. The bestiary stores it."""

    fields: Fields
    printed: bool  # its `vp` are ordinary hit points, and its feats are all that it has
    cr: str
    left_out: list[str]


class Record:
    """It is read only when asked, so that a bad one can be skipped. While it is read, `line` follows the reader."""

    def __init__(self, line: int, shown: str, read: Callable[["Record"], Fields], *, printed: bool = False) -> None:
        self.line, self.shown, self.printed = line, shown, printed
        self.cr = ""
        self.left_out: list[str] = []
        self._read = read

    def creature(self) -> Creature:
        fields = {name: value for name, value in self._read(self).items() if value is not None}
        return Creature(fields, self.printed, self.cr, self.left_out)
