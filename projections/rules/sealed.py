"""Dice that follow from a stored seed, so that a refold never rolls. docs/stored-format.md gives the hash."""

from collections.abc import Sequence
from hashlib import sha256

from projections.events import Roll
from projections.lasting import Effect
from projections.terms import Quantity


def faces(effect: Effect, bearer: str, purpose: str, dice: Sequence[int]) -> list[int]:
    """For the effect's latest tick."""
    found = []
    for at, sides in enumerate(dice):
        digest = sha256(f"{effect.seed}:{bearer}:{effect.name}:{effect.tick}:{purpose}:{at}".encode()).digest()
        found.append(1 + int.from_bytes(digest[:8]) % sides)
    return found


def roll(effect: Effect, bearer: str, purpose: str, amount: Quantity) -> Roll:
    return Roll(amount.dice, amount.bonus, amount.sides, tuple(faces(effect, bearer, purpose, amount.sides)))
