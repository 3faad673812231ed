"""One character, as the fold has them."""

from functools import cache, reduce
from operator import or_
from typing import Any, Self

from msgspec import Struct, msgpack

from projections.sheet import Role, Sheet, modifier

Place = tuple[int, int]  # in the turn order: minus the initiative, then the order of joining


class Moment(Struct, frozen=True, array_like=True, gc=False):
    time: int
    entry: int
    what: str = ""


class Temp(Struct, frozen=True, array_like=True, gc=False):
    source: str
    left: int
    until: int | None
    only: str


class Condition(Struct, frozen=True, array_like=True, gc=False):
    """A condition that the GM gave. While `round` is set it ends by the turns, otherwise by the clock."""

    name: str
    until: int | None = None
    round: int | None = None
    place: Place = (0, 0)
    turn_of: str = ""  # whose place that is, if it follows them
    turn_end: bool = False
    combat: int = 0  # whose rounds it counts


class Character(Struct, array_like=True, gc=False, tag=True):
    """What every rule set keeps of a character. Each adds its own pools and state in a subclass.

    The rules change a working copy. One that is in a state is never changed, so states can share it."""

    id: str
    name: str
    role: Role
    order: int
    sheet: Sheet
    rolls: tuple[int, ...]  # one for each level; 0 where only the total is known
    first_die: int  # 0 where it is not known
    hit_die: int  # for the next level
    favored: int
    feats: tuple[str, ...] = ()
    given_modifier: int = 0  # the Con modifier that a given VP total already counts
    vp_offset: int = 0  # a given total, less what the rules work out

    vp_max: int = 0
    vp_damage: int = 0
    con_damage: int = 0

    temps: tuple[Temp, ...] = ()
    conditions: tuple[Condition, ...] = ()
    marks: tuple[str, ...] = ()  # what the rules must remember: unconscious, stable, a reaction spent
    owed: tuple[str, ...] = ()
    dead: bool = False
    retired: bool = False

    stretch_from: int = 0
    rested_until: int | None = None  # None once the stretch is broken
    days_from: int = 0
    under_care: bool = False
    nights: int = 0
    last_night: Moment | None = None
    last_busy: Moment | None = None
    last_damage: Moment | None = None
    last_treated: Moment | None = None

    @property
    def level(self) -> int:
        return len(self.rolls)

    @property
    def living(self) -> bool:
        """False for constructs and undead, whether or not they are destroyed."""
        return self.sheet.con is not None

    @property
    def con(self) -> int:
        return self.sheet.con or 0

    @property
    def con_modifier(self) -> int:
        return 0 if self.sheet.con is None else modifier(self.sheet.con)

    @property
    def str_modifier(self) -> int:
        return 0 if self.sheet.strength is None else modifier(self.sheet.strength)

    @property
    def vp(self) -> int:
        return self.vp_max - self.vp_damage

    @property
    def temp(self) -> int:
        return sum(temp.left for temp in self.temps if not temp.only) if self.temps else 0

    def copy(self) -> Self:
        return self.__copy__()  # type: ignore[attr-defined, no-any-return, unused-ignore]

    def mark(self, *names: str) -> None:
        self.marks += tuple(name for name in names if name not in self.marks)

    def unmark(self, *names: str) -> None:
        if self.marks:
            self.marks = tuple(name for name in self.marks if name not in names)

    def owe(self, check: str) -> None:
        if check not in self.owed:
            self.owed += (check,)

    def cancel_check(self, *checks: str) -> None:
        if self.owed:
            self.owed = tuple(check for check in self.owed if check not in checks)


class Pool(Struct, frozen=True):
    """Points that a character can lose and regain. The damage is what is kept, so they move with their maximum."""

    key: str  # its name in JSON, and where a GM sets or checks it
    label: str
    maximum_field: str  # of the rule set's own kind of Character
    damage_field: str
    goes_below_zero: bool = False
    holds_wounds: bool = False  # to lose any of it is to be wounded
    also_called: tuple[str, ...] = ()

    def maximum(self, c: Character) -> int:
        points: int = getattr(c, self.maximum_field)
        return points

    def damage(self, c: Character) -> int:
        points: int = getattr(c, self.damage_field)
        return points

    def left(self, c: Character) -> int:
        points: int = getattr(c, self.maximum_field) - getattr(c, self.damage_field)
        return points if self.goes_below_zero else max(0, points)

    def set_damage(self, c: Character, points: int) -> None:
        setattr(c, self.damage_field, points)


def _kinds(kind: type[Character]) -> tuple[type[Character], ...]:
    return (kind, *(each for subclass in kind.__subclasses__() for each in _kinds(subclass)))


@cache
def _decoder(kinds: tuple[type[Character], ...]) -> Any:
    return msgpack.Decoder(reduce(or_, kinds))


def pack(c: Character) -> bytes:
    return msgpack.encode(c)


def unpack(data: bytes) -> Character:
    """As the subclass that it was packed from."""
    c: Character = _decoder(_kinds(Character)).decode(data)
    return c
