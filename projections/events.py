"""What happens to one character: the rows of that character's stream. These are facts, never results."""

from itertools import groupby

from projections.fact import Fact
from projections.sheet import Sheet


class Roll(Fact, frozen=True):
    """A typed number (`bonus` alone), or dice as they were typed and as they fell."""

    dice: str = ""
    bonus: int = 0
    sides: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()

    def total(self, bonuses: int = 1) -> int:
        return max(1, sum(self.faces) + self.bonus * bonuses) if self.faces else self.bonus

    def thrown(self) -> str:
        """`2d8, 1d6`"""
        return ", ".join(f"{len(list(dice))}d{sides}" for sides, dice in groupby(self.sides))

    def working(self, bonuses: int = 1) -> str:
        """`2d8 [2, 4] + 6`"""
        if not self.faces:
            return "rolled at the table"
        terms = []
        for sides, dice in groupby(zip(self.sides, self.faces, strict=True), key=lambda die: die[0]):
            faces = [face for _, face in dice]
            terms.append(f"{len(faces)}d{sides} {faces}")
        bonus = f" {'+' if self.bonus > 0 else '-'} {abs(self.bonus * bonuses)}" if self.bonus else ""
        return " + ".join(terms) + bonus


class Part(Roll, frozen=True):
    """One part of a blow."""

    kind: str = ""  # "" for the main part, else "repeat", "sneak" or "extra"
    type: str = ""  # an untyped extra has the main part's types
    repeats: int = 0  # how many more times the dice were thrown


class Event(Fact, frozen=True, kw_only=True):
    who: str = ""
    entry: int = 0
    clock: int = 0  # game time when written; the fold keeps its own
    skipped: bool = False  # in a group, and left out at the time


class Added(Event, frozen=True):
    name: str
    role: str  # party, npc or mook
    level: int
    sheet: Sheet
    vp: int | None = None
    hit_die: int = 0
    rolls: tuple[int, ...] = ()  # one for each level, or none if `vp` is given
    favored: int = 0
    feats: tuple[str, ...] = ()


class SheetChanged(Event, frozen=True):
    sheet: Sheet
    vp_max: int | None = None


class LevelGained(Event, frozen=True):
    roll: int
    hit_die: int = 0
    favored: bool = False


class FeatTaken(Event, frozen=True):
    feat: str


class ConDamaged(Event, frozen=True):
    amount: int


class Adjusted(Event, frozen=True):
    changes: tuple[tuple[str, str, int], ...]  # ("vp", "+=", 4)
    reason: str


class Renamed(Event, frozen=True):
    name: str


class Retired(Event, frozen=True):
    pass


class Recalled(Event, frozen=True):
    pass


class Revived(Event, frozen=True):
    pass


class Blow(Event, frozen=True):
    parts: tuple[Part, ...] = ()
    types: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    by: str = ""
    half: bool = False


class Critical(Blow, frozen=True):
    multiplier: int = 0


class Attacked(Blow, frozen=True):
    """A blow that the rule set must still decide on, from the attack roll."""

    total: int = 0
    natural: int = 0


class Healed(Event, frozen=True):
    source: str  # a named source, dice, or "" for a plain number
    caster_level: int
    spell_level: int
    dice: int = 0  # how many the source has
    roll: Roll | None = None  # None where the rule set rolls nothing
    by: str = ""
    flags: tuple[str, ...] = ()
    augment: int = 0


class FirstAidGiven(Event, frozen=True):
    total: int | None = None  # None: it just succeeded


class Treated(Event, frozen=True):
    total: int | None = None


class Acted(Event, frozen=True):
    pass


class Checked(Event, frozen=True):
    check: str
    face: int = 0
    total: int | None = None


class TempGranted(Event, frozen=True):
    roll: Roll
    source: str = ""
    seconds: int = 0
    only: str = ""  # the one energy type that they absorb


class ConditionGiven(Event, frozen=True):
    condition: str
    rounds: int = 0
    seconds: int = 0
    turn_of: str = ""  # lasts until this character's next turn starts,
    turn_end: bool = False  # or until it ends


class ConditionRemoved(Event, frozen=True):
    condition: str


class Rested(Event, frozen=True):
    """Rest to the end of the time that the entry passes."""

    care: bool = False
    after: int = 0  # seconds awake first
    meanwhile: int = 0  # seconds just gone, in place of time that passes
    fresh: bool = False  # overridden: a new stretch, which the last night does not hold back


class DaysSpent(Event, frozen=True):
    regimen: str  # ordinary, bed or care


class SecondWindTaken(Event, frozen=True):
    pass


class Joined(Event, frozen=True):
    initiative: int | None = None
    face: int = 0  # of the d20, where no initiative was given
    surprised: bool = False


class Moved(Event, frozen=True):
    initiative: int


class Left(Event, frozen=True):
    pass
