"""Dice that follow from a stored seed, so that a refold never rolls. docs/stored-format.md gives the hash."""

from collections.abc import Sequence
from hashlib import sha256

from projections.stored.events import Roll
from projections.stored.terms import Quantity


def faces(key: str, dice: Sequence[int]) -> list[int]:
    """`key` has the seed, and says whose the dice are and what they are for."""
    found = []
    for at, sides in enumerate(dice):
        digest = sha256(f"{key}:{at}".encode()).digest()
        found.append(1 + int.from_bytes(digest[:8]) % sides)
    return found


def roll(key: str, amount: Quantity) -> Roll:
    return Roll(amount.dice, amount.bonus, amount.sides, tuple(faces(key, amount.sides)))
