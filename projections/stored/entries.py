"""The rows of the campaign's stream: one for each entry, with what concerns no one character."""

from typing import Literal, get_args

from msgspec import Raw, Struct, field

from projections.fact import Fact
from projections.gametime.calendar import Calendar
from projections.stored.events import Event
from projections.stored.terms import Terms

FORMAT = 3  # the one that this release writes, and the newest that it reads
UNRESOLVED = Raw()
Setting = int | str
Limit = Literal[
    "dying", "bleeding", "night", "second-wind", "treat", "uses", "total", "prerequisite", "unable", "recharge"
]  # fmt: skip
Decided = tuple[str, str, str, str]  # one attack: its doer, what it is called, its target and its result
LIMITS: tuple[Limit, ...] = get_args(Limit)
ReferenceKind = Literal["undo", "redo", "void", "amend", "insert", "dispute", "resolve"]


class Begun(Fact, frozen=True, tag="init"):
    format: int
    campaign: str
    rules: str
    options: dict[str, Setting]
    calendar: Calendar
    start: int


class OptionSet(Fact, frozen=True, tag="house-rule"):
    option: str
    value: Setting


class TimePassed(Fact, frozen=True, tag="time"):
    seconds: int = 0
    until: int | None = None  # a moment, which stays put when earlier lengths are corrected


class CombatStarted(Fact, frozen=True, tag="combat-start"):
    pass


class TurnStarted(Fact, frozen=True, tag="next"):
    round: int
    who: str
    passing: tuple[tuple[int, str], ...] = ()  # the turns that go by first


class CombatEnded(Fact, frozen=True, tag="combat-end"):
    keep: bool = False


class Defined(Fact, frozen=True, tag="define"):
    terms: Terms


class SessionBegun(Fact, frozen=True, tag="session"):
    title: str = ""


Happening = Begun | SessionBegun | Defined | OptionSet | TimePassed | CombatStarted | TurnStarted | CombatEnded


class Reference(Fact, frozen=True):
    """What an entry does to the history.

    `undo` and `redo` return to the state after entry `target`. `void`, `amend`, `dispute` and `resolve`
    aim at it, and `insert` follows it. For `amend` and `insert`, the entry's verb, happening and rows are
    those of the command that it puts in."""

    kind: ReferenceKind
    target: int
    text: str = ""  # the reason, the challenge or the ruling
    entries: tuple[int, ...] = ()  # those undone or redone, several that are voided, or a doubtful one let stand
    for_players: bool = False  # a ruling that they are shown


class Outcome(Fact, frozen=True):
    """What the table was told about one character. The fold never reads it."""

    who: str
    name: str
    vp: int
    wp: int | None = None
    dp: int | None = None
    temp: int = 0
    conditions: tuple[str, ...] = ()
    nonlethal: int = 0


class Entry(Fact, frozen=True):
    number: int
    id: str
    utc: str
    program: str
    author: str
    verb: str
    command: str
    clock: int  # game time when it was written,
    clock_after: int  # and what the table was told that it had become
    happening: Happening | None = field(default=None, name="action")  # to the campaign, and to no one character
    reference: Reference | None = None
    note: str = ""
    override: str = ""
    rows: tuple[tuple[str, int], ...] = ()
    outcome: tuple[Outcome, ...] = ()
    format: int = 0
    lifts: tuple[Limit, ...] = ()  # the limits that its override lifts, if not all
    doer_was_down: bool = False  # as it was written, so that is no cause for doubt
    revision: int = 0  # of the rules: see `revisions`
    resolved: Raw = UNRESOLVED  # its command and dice, which only an amendment reads
    attacks: tuple[Decided, ...] | None = None  # as the table was told. They decide nothing, but a change is noted

    def may_lift(self, limit: Limit) -> bool:
        return bool(self.override) and (not self.lifts or limit in self.lifts)


class Recorded(Struct, gc=False):
    """An entry with its characters' rows."""

    entry: Entry
    events: list[Event]
    hash: str = ""
