"""One creature or row of an imported file."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from projections.stored.actions import Action

Fields = dict[str, Any]  # those of the command that adds a character


# By the first three letters of their names.
SCORES = {"str": "strength", "dex": "dex", "con": "con", "int": "intelligence", "wis": "wis", "cha": "cha"}
SAVES = {"for": "fort", "ref": "ref", "wil": "will"}


class Creature(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What was read, before any rule set has had a say. The bestiary stores it."""

    fields: Fields
    printed: bool  # its `vp` are ordinary hit points, and its feats are all that it has
    cr: str
    left_out: list[str]
    # Already taken. A copy from the bestiary is fresh.
    damage: int = 0
    nonlethal: int = 0
    headed_hit_points: bool = False  # in a roster, whose `vp` may or may not be ordinary hit points
    actions: list[Action] | None = None  # None in the bestiary's format 1, when no offence was read
    block: str = ""  # as it was printed


class Record:
    """It is read only when asked, so that a bad one can be skipped.

    While it is read, `line` follows the reader. In a file that is not read by lines it is 0."""

    def __init__(self, line: int, shown: str, read: Callable[["Record"], Fields], *, printed: bool = False) -> None:
        self.line, self.shown, self.printed = line, shown, printed
        self.cr = ""
        self.damage = self.nonlethal = 0
        self.headed_hit_points = False
        self.left_out: list[str] = []
        self.actions: list[Action] = []
        self.block = ""
        self._read = read

    def creature(self) -> Creature:
        fields = {name: value for name, value in self._read(self).items() if value is not None}
        taken = (self.damage, self.nonlethal)
        return Creature(
            fields, self.printed, self.cr, self.left_out, *taken, self.headed_hit_points, self.actions, self.block
        )


def as_a_name(printed: str) -> str:
    """Without the marks that a character's name cannot have."""
    return " ".join(printed.replace(",", " ").replace("=", " ").replace("*", "").split())
