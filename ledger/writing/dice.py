"""Reading dice, and rolling them."""

import os
import re
from collections import defaultdict, deque
from collections.abc import Sequence
from random import Random

from ledger.writing import limits
from projections.dice import SEEDS
from projections.refusal import Refusal, reader
from projections.rules.core.declarations import Dice
from projections.stored import events as e
from projections.words import counted, shown

MOST_DICE = MOST_SIDES = 1000
Amount = int | str
Thrown = list[tuple[str, int, int]]  # what for, sides, face

_TERM = re.compile(r" ?([+-]?) ?([+-]?) ?(?:([0-9]*)d([0-9]+|%)|([0-9]+))")
_DASHES = str.maketrans("–—−‑", "----")


def looks_like_dice(typed: str) -> bool:
    return bool(re.match(r"\s*[+-]?(\d|d\d|d%)", typed, re.IGNORECASE))


def looks_like_a_number(amount: Amount) -> bool:
    return "d" not in str(amount).lower()


@reader
def read_dice(amount: Amount) -> Dice:
    if not isinstance(amount, str):
        return Dice("", (), limits.number(amount, "an amount"))
    typed = " ".join(limits.text(amount, "an amount", needed=True).lower().translate(_DASHES).split())
    terms, bonus, at = [], 0, 0
    while at < len(typed):
        term = _TERM.match(typed, at)
        if not term or (at and not term[1]):
            raise Refusal(f"{shown(amount)} is neither a number nor dice.", "Type it like 7, d8 or 2d6+3.")
        negative, at = (term[1] + term[2]).count("-") == 1, term.end()
        if term[5]:
            bonus += limits.read_number(term[5], "an amount") * (-1 if negative else 1)
        elif negative:
            raise Refusal(f"Dice cannot be subtracted, as in {shown(amount)}.", "Roll it, and type the number.")
        else:
            count = limits.read_number(term[3] or "1", "a number of dice", 1, MOST_DICE)
            terms.append((count, limits.read_number(term[4].replace("%", "100"), "a die's sides", 1, MOST_SIDES)))
    limits.number(sum(count for count, _ in terms), "a number of dice", 0, MOST_DICE)
    limits.number(bonus, "an amount", -limits.MOST if terms else 0)
    written = "+".join(f"{count}d{sides}" for count, sides in terms)
    if bonus:
        written += f"{bonus:+}"
    return Dice(written if terms else "", tuple(terms), bonus)


def sides_of(dice: Dice, times: int = 1) -> list[int]:
    limits.number(times * sum(count for count, _ in dice.terms), "a number of dice", 0, MOST_DICE)
    return list(dice.sides) * times


class DiceRoller:
    """Rolls for one entry. A die that was thrown before for the same purpose keeps its face."""

    def __init__(self, entry: int, kept: Thrown, seed: str = "") -> None:
        self.entry, self.seed = entry, seed
        self.new: list[int] = []  # the faces that were not kept
        self.thrown: Thrown = []
        self._random: Random | None = None
        self._kept: dict[tuple[str, int], deque[int]] = defaultdict(deque)
        self.keep(kept)

    def keep(self, thrown: Thrown) -> None:
        for purpose, sides, face in thrown:
            self._kept[purpose, sides].append(face)

    def has_kept(self, purpose: str) -> bool:
        return any(faces for (kept_for, _), faces in self._kept.items() if kept_for == purpose)

    def roll(self, purpose: str, sides: int) -> int:
        if kept := self._kept.get((purpose, sides)):
            face = kept.popleft()
        else:
            if self._random is None:
                self._random = Random(os.fsencode(f"{self.seed}:{self.entry}") if self.seed else None)
            face = self._random.randint(1, sides)
            self.new.append(face)
        self.thrown.append((purpose, sides, face))
        return face

    def sealed_seed(self) -> int:
        """For the dice of effects. An amendment keeps it, as it does a die."""
        rolled = len(self.new)
        seed = self.roll("seed", SEEDS)
        del self.new[rolled:]
        return seed

    def faces(self, dice: Sequence[tuple[str, int]], given: Sequence[int] | None) -> list[int]:
        """One face for each (purpose, sides): those from real dice, if given."""
        limits.number(len(dice), "a number of dice", 0, MOST_DICE)
        if given is None:
            return [self.roll(purpose, sides) for purpose, sides in dice]
        return self._real(given, dice)

    @reader
    def _real(self, given: Sequence[int], dice: Sequence[tuple[str, int]]) -> list[int]:
        if len(given) != len(dice):
            order = e.Roll(sides=tuple(sides for _, sides in dice)).thrown()
            raise Refusal(
                f"This takes {counted(len(dice), 'face')}, not {len(given)}.",
                f"The dice are {order}, in that order." if dice else "A typed number has no dice: leave out `faces`.",
            )
        for face, (purpose, sides) in zip(given, dice, strict=True):
            if type(face) is not int or not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {str(face)[:20]}.")
            self.thrown.append((purpose, sides, face))
        return list(given)

    def face(self, purpose: str, sides: int, given: int | None) -> int:
        return self.faces([(purpose, sides)], None if given is None else [given])[0]

    def throw(self, purpose: str, dice: Dice, given: Sequence[int] | None) -> e.Roll:
        sides = sides_of(dice)
        return e.Roll(
            dice.text, dice.bonus, tuple(sides), tuple(self.faces([(purpose, each) for each in sides], given))
        )


def part_purpose(kind: e.PartKind) -> str:
    return "blow" if kind in ("", "repeat") else kind
