"""The d20 ladder of weapon dice."""

from itertools import pairwise

from msgspec.structs import replace

from projections.refusal import Refusal
from projections.rules.core.declarations import Dice

_SIZES = (
    ((1, 2), (1, 3), (1, 4), (1, 6), (1, 8), (2, 6), (3, 6), (4, 6), (6, 6), (8, 6), (12, 6)),
    ((1, 10), (2, 8), (3, 8), (4, 8), (6, 8), (8, 8), (12, 8)),
    ((1, 12), (3, 6)),
    ((2, 4), (2, 6)),
    ((2, 10), (4, 8)),
)
_NEXT_SIZE = {smaller: larger for ladder in _SIZES for smaller, larger in pairwise(ladder)}


def can_be_enlarged(dice: Dice, steps: int) -> bool:
    """An action's plain number has a die with no name, and no size."""
    try:
        return bool(enlarged(dice, steps).text)
    except Refusal:
        return False


def enlarged(dice: Dice, steps: int) -> Dice:
    terms = dice.terms
    for _ in range(steps):
        if stuck := [term for term in terms if term not in _NEXT_SIZE]:
            raise Refusal(
                f"{stuck[0][0]}d{stuck[0][1]} has no next size.", "Roll it at the table, and type the number."
            )
        terms = tuple(_NEXT_SIZE[term] for term in terms)
    return replace(dice, terms=terms)
