"""Something that a creature can do, as it was given. What comes of doing it is worked out in the fold."""

from typing import Any, Self

from projections.fact import Fact
from projections.stored.sheet import ABILITIES
from projections.stored.terms import Harm, Quantity, Save, Terms

MOST_ACTIONS = 100  # of one character
MOST_ATTACKS = 100  # of one doer in one entry


class Gift(Fact, frozen=True):
    """An effect that an action gives. A built-in one is worked out each time, since it follows the caster level."""

    name: str
    energy: str = ""  # typed after a colon, as is the next
    harm: tuple[Harm, ...] = ()
    defined: Terms | None = None  # if it is not built in
    is_a_boon: bool = False  # so that with no target named, its doer may be meant


class Action(Fact, frozen=True, kw_only=True, cache_hash=True):
    title: str

    attack: tuple[int, ...] = ()  # the bonus of each
    count: int  # times that all of those are made
    ranged: bool = False
    threat: int  # the lowest face that threatens
    multiplier: int
    save: tuple[Save, int] | None = None
    negates: bool = False

    damage: Harm | None = None  # its type is an ability, or else empty
    extras: tuple[Harm, ...] = ()
    types: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()  # those of a blow, or of a healing
    at_wounds: bool = False
    rend: Quantity | None = None
    gives: tuple[Gift, ...] = ()
    drain: int = 0
    drain_dc: int = 0

    heal: str = ""  # a named source
    heal_dice: Quantity | None = None  # in place of one
    augment: int = 0
    caster_level: int = 0  # if it is not the doer's

    spend: str = ""
    recharge: Quantity | None = None
    routine: tuple[str, ...] = ()
    not_played: tuple[str, ...] = ()  # what the GM is reminded of at each hit
    imported: bool = False  # so importing again may replace it

    @classmethod
    def with_no_attack(cls, title: str, **fields: Any) -> Self:
        return cls(title=title, count=1, threat=20, multiplier=2, **fields)

    @property
    def heals(self) -> bool:
        return bool(self.heal or self.heal_dice)

    @property
    def harms(self) -> bool:
        if self.attack or self.save or self.damage or self.extras or self.drain:
            return True
        return not all(gift.is_a_boon for gift in self.gives)

    @property
    def is_a_burst(self) -> bool:
        return "area" in self.flags or (self.save is not None and self.save[0] == "ref")

    @property
    def takes_points(self) -> bool:
        """Whether it deals a blow, as damage to abilities alone does not."""
        for harm in (self.damage, *self.extras):
            if harm and harm.type not in ABILITIES:
                return True
        return False


class Thrown(Fact, frozen=True):
    """What the table typed for one d20. With neither, it is rolled."""

    face: int = 0
    total: int | None = None


class Typed(Fact, frozen=True):
    """What the table typed for one attack."""

    roll: Thrown | None = None
    confirmation: Thrown | None = None
