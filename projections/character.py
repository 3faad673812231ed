"""One character, as the fold has them."""

from msgspec import Struct

from projections.sheet import Sheet, modifier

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


class Character(Struct, array_like=True, gc=False):
    """The rules change a working copy. One that is in a state is never changed, so states can share it."""

    id: str
    name: str
    role: str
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
    wp_max: int = 0
    dp_max: int = 0
    winds_max: int = 0
    vp_damage: int = 0
    wp_damage: int = 0
    dp_damage: int = 0
    con_damage: int = 0
    winds_used: int = 0

    temps: tuple[Temp, ...] = ()
    conditions: tuple[Condition, ...] = ()
    marks: tuple[str, ...] = ()  # what the rules must remember: unconscious, stable, a reaction spent
    owed: tuple[str, ...] = ()
    passes: int = 0  # of a check that is made several times
    failures: int = 0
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
    last_wind: Moment | None = None
    winded: bool = False  # has had the one second wind that follows a fight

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
    def wp(self) -> int:
        return self.wp_max - self.wp_damage

    @property
    def temp(self) -> int:
        return sum(temp.left for temp in self.temps if not temp.only) if self.temps else 0

    @property
    def winds(self) -> int:
        return max(0, self.winds_max - self.winds_used)

    @property
    def hurt(self) -> bool:
        return bool(self.vp_damage or self.wp_damage or self.dp_damage)

    def copy(self) -> "Character":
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
