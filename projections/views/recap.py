"""What mattered in a session."""

from typing import Literal

from msgspec import Struct

from projections.views.status import CharacterStatus, Clock

DOWN = ("fell", "died", "was destroyed")


class Fate(Struct, frozen=True):
    name: str
    is_a_hero: bool
    what: str  # fell, died, was destroyed, rose again, was revived, or reached a level
    round: int | None = None
    by: str = ""
    known_at: Clock | None = None  # the end of the entry in which it befell them


class Fight(Struct):
    number: int
    began: Clock
    foes: list[str] = []
    rounds: int = 1
    is_over: bool = False
    is_resumed: bool = False  # from the session before
    fates: list[Fate] = []


class HardestBlow(Struct, frozen=True):
    entry: int
    by: str  # "" if nobody can be told
    on: str
    points: int
    critical: bool


class Deeds(Struct):
    """Of one hero."""

    name: str
    dealt: int = 0
    took: int = 0
    healed: int = 0
    nights: int = 0


class Section(Struct, frozen=True):
    title: str
    lines: list[str]


class Recap(Struct, frozen=True, kw_only=True):
    session: int | Literal["all"]
    title: str
    for_players: bool
    began: Clock
    ended: Clock
    fights: list[Fight]
    between: list[Fate]  # what befell anyone outside a fight
    hardest_blow: HardestBlow | None
    heroes: list[Deeds]
    rulings: list[str]
    notes: list[str]
    party: list[CharacterStatus]
    pools: dict[str, str]
    xp: int = 0  # of the foes who fell
    sharing: int = 0  # how many heroes
    without_cr: list[str] = []  # those of them who count for nothing
    # The same in words.
    heading: str = ""
    when: str = ""
    sections: list[Section] = []
    format: str = "text"
    text: str = ""
