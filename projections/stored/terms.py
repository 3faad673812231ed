"""All the values of an effect. They are stored with the entry that gives it, so nothing later can change them."""

from typing import Literal

from projections.fact import Fact
from projections.gametime.durations import ROUND, write_duration
from projections.stored.sheet import ABILITIES, Sheet
from projections.words import counted

Save = Literal["fort", "ref", "will"]
Score = Literal["con", "fort", "ref", "will", "str", "dex", "attack", "damage", "saves", "ac", "armor", "dodge"]
SCORE_NAMES: dict[Score, str] = {
    "con": "Con", "fort": "Fort", "ref": "Ref", "will": "Will", "str": "Str", "dex": "Dex", "attack": "attacks",
    "damage": "damage", "saves": "saves", "ac": "AC", "armor": "armor", "dodge": "dodge",
}  # fmt: skip
Affliction = Literal["", "poison", "disease", "bleed"]
SAVE_NAMES: dict[Save, str] = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
MOST_TICKS = 1000


class Quantity(Fact, frozen=True):
    """A number, or dice that are still to be rolled."""

    dice: str = ""
    bonus: int = 0
    sides: tuple[int, ...] = ()

    @property
    def average(self) -> float:
        return sum((sides + 1) / 2 for sides in self.sides) + self.bonus

    def __str__(self) -> str:
        return self.dice or str(self.bonus)


class Harm(Fact, frozen=True):
    """What a tick deals. Its type is one of damage, or nonlethal, or an ability."""

    amount: Quantity
    type: str = ""

    def __str__(self) -> str:
        return f"{self.amount} {self.type.title() if self.type in ABILITIES else self.type or 'damage'}"


class Onset(Fact, frozen=True):
    count: Quantity
    unit: int  # seconds

    def __str__(self) -> str:
        if not self.count.sides:
            return write_duration(self.count.bonus * self.unit)
        return f"{self.count} x {write_duration(self.unit)}"


class Terms(Fact, frozen=True):
    name: str
    by: str = ""
    caster_level: int = 0
    kind: Affliction = ""
    secret: bool = False

    # How long it lasts, as for a condition.
    rounds: int = 0
    seconds: int = 0
    turn_of: str = ""
    turn_end: bool = False

    # What it does meanwhile.
    bonuses: tuple[tuple[Score, int], ...] = ()
    defences: Sheet | None = None
    absorbs: int = 0  # what its DR stops in all, or else its ward
    ward: str = ""
    temp: Quantity | None = None
    shares: str = ""
    no_rest: bool = False

    # Its ticks.
    damage: tuple[Harm, ...] = ()
    every: int = 0
    times: int = 0
    onset: Onset | None = None
    save: tuple[Save, int] | None = None
    cure: int = 0

    # What only known effects have.
    for_a_fight: bool = False  # it ends with the combat, or when the bearer falls unconscious
    spends: str = ""  # a counter, of which each round takes a use
    aftermath: str = ""  # a condition that follows, for twice the rounds that it lasted
    dismisses: bool = False  # the bearer is retired when it ends
    # Since format 3.
    rolled_rounds: Quantity | None = None  # of a defined effect, which are rolled each time that it is given
    rounds_for_each: int = 0  # point of those, if it is not 1
    conditions: tuple[str, ...] = ()  # that its bearer has meanwhile
    negates: tuple[Save, int] | None = None  # it does nothing unless this save is failed
    miss_chance: int = 0
    extra_attack: bool = False

    @property
    def ticks(self) -> bool:
        return bool(self.damage or self.save)

    @property
    def is_a_boon(self) -> bool:
        """A rage is one, though it lowers AC."""
        only_lowers = bool(self.bonuses) and all(amount < 0 for _, amount in self.bonuses)
        hinders = not set(self.conditions) <= {"invisible"}
        return not (self.ticks or self.negates or self.no_rest or only_lowers or hinders)

    @property
    def period(self) -> int:
        return self.every or ROUND

    @property
    def damage_dice(self) -> list[int]:
        return [sides for harm in self.damage for sides in harm.amount.sides]

    def phrases(self) -> list[str]:
        """What it does, apart from how long."""
        said: list[str] = [self.kind] if self.kind and self.kind != self.name else []
        said += self.conditions
        said += [f"{SCORE_NAMES[score]} {amount:+}" for score, amount in self.bonuses]
        if self.miss_chance:
            said.append(f"{self.miss_chance}% miss chance")
        if self.extra_attack:
            said.append("an extra attack")
        if self.negates:
            said.append(f"{SAVE_NAMES[self.negates[0]]} DC {self.negates[1]} negates")
        said += self.defences.phrases() if self.defences else []
        if self.absorbs:
            said.append(f"absorbs {self.absorbs} {self.ward or 'in all'}")
        if self.temp:
            said.append(f"{self.temp} temporary points")
        if self.shares:
            said.append("shares damage")
        if self.no_rest:
            said.append("no healing but by magic")
        return said + self._of_its_ticks() if self.ticks else said

    def _of_its_ticks(self) -> list[str]:
        what = " and ".join(map(str, self.damage)) or "a save"
        said = [f"{what} every {'round' if self.period == ROUND else write_duration(self.period)}"]
        if self.onset:
            said.append(f"onset {self.onset}")
        if self.times:
            said.append(counted(self.times, "time"))
        if self.save:
            said.append(f"{SAVE_NAMES[self.save[0]]} DC {self.save[1]}")
        if self.cure:
            said.append(f"cured by {counted(self.cure, 'save')}" + (" in a row" if self.cure > 1 else ""))
        return said
