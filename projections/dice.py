"""Where the rules get the dice that nobody typed."""

import struct
from collections.abc import Callable, Hashable, Sequence
from hashlib import sha256
from typing import TypeVar

from projections.stored.events import Roll
from projections.stored.terms import Quantity

SEEDS = 2**52  # any program that reads JSON holds these exactly
_first_number = struct.Struct(">Q").unpack_from
_Result = TypeVar("_Result")


class SealedDice:
    """They follow from a stored seed, so that a refold never rolls. docs/stored-format.md gives the hash.

    For `odds`, a subclass falls in every possible way. The last two methods spare it work, and do nothing here."""

    def faces(self, key: str, dice: Sequence[int]) -> list[int]:
        """`key` has the seed, and says whose the dice are and what they are for."""
        found = []
        for at, sides in enumerate(dice):
            found.append(1 + _first_number(sha256(f"{key}:{at}".encode()).digest())[0] % sides)
        return found

    def roll(self, key: str, amount: Quantity) -> Roll:
        return Roll(amount.dice, amount.bonus, amount.sides, tuple(self.faces(key, amount.sides)))

    def settle(self, key: str, throw: Callable[[], _Result], gist: Callable[[_Result], Hashable] = bool) -> _Result:
        """Of the dice that `throw` asks for, nothing matters afterwards but the gist of its result."""
        return throw()

    def pause(self, key: str, so_far: Callable[[], Hashable]) -> None:
        """Of the dice that have fallen, nothing matters afterwards but what `so_far` gives."""


SEALED = SealedDice()


def seed_from(key: str) -> int:
    return SEALED.faces(key, [SEEDS])[0]
