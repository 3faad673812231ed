"""The four parts in which a rule set answers the shared rules.

Methods change the working copy `c`, and leave their steps in `work`. One that is not abstract does what is usual."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from projections.character import Character
from projections.rules.core.attack_rolls import Aim, Verdict, against_armor_class
from projections.rules.core.declarations import Amounts, Check, Dice, Hourly, Options, Recovery, Result, Throw
from projections.stored.events import Blow, Critical, Healed
from projections.workings import Rule, Workings

if TYPE_CHECKING:
    from projections.rules.damage.blows import Landing

# The vitality that the first level grants. With "never", no later level grants any either.
FirstLevel = Literal["none", "max", "roll", "never"]
C = TypeVar("C", bound=Character)


class Maxima(ABC, Generic[C]):
    """How a sheet becomes maxima."""

    @abstractmethod
    def first_level(self, work: Workings, c: C) -> FirstLevel: ...

    @abstractmethod
    def fit(self, work: Workings, c: C) -> int:
        """Sets every maximum but that of vitality, and returns the vitality that feats add."""

    def con_for_each_level(self, c: C) -> int:
        """The vitality that the Con score adds to each level that grants any."""
        return c.con_modifier

    def passing_con_for_each_level(self, options: Options, c: C) -> int:
        """The same for Con that comes and goes: bonuses, penalties and damage."""
        return c.con_shift - c.con_loss

    def follow_passing_con(self, work: Workings, c: C) -> None:
        """Moves any other maximum that it bears on."""

    def vitality_from(self, hit_points: int, hit_dice: int, con_modifier: int) -> int:
        """For a creature that is printed with ordinary hit points."""
        return hit_points

    def figures(self, c: C) -> list[str]:
        """Those that it works out, and that a player would write down."""
        return []


class Blows(ABC, Generic[C]):
    """How an attack is decided, how its blow is thrown, and how that lands."""

    once_a_turn: tuple[str, ...] = ()  # flags that only the first hit of an action has

    @abstractmethod
    def throws(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        """The dice for a blow, in the order in which their faces are given, from its typed main part and extras."""

    @abstractmethod
    def strike(self, work: Workings, c: C, blow: Blow) -> "Landing | None":
        """Lands a blow, with the steps of `Landing`. None if it misses."""

    def decide(self, work: Workings, aim: Aim) -> Verdict:
        return against_armor_class(work, aim, aim.action.threat)

    def throws_of_an_action(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        """Nobody can be asked to roll it at the table instead, as they can for `throws`."""
        return self.throws(options, blow, typed, attacker_level)

    def land(self, work: Workings, c: C, landing: "Landing") -> None:
        """Damage that is past the defences, and owes no check: that of an effect, or a share of another's."""
        landing.take()
        landing.finish()

    def is_a_critical(self, blow: Blow) -> bool:
        return isinstance(blow, Critical)

    def repeats_modifier(self, options: Options) -> bool:
        """Whether dice that are thrown again for a critical count their modifier again."""
        return True

    def enlarges_dice(self, options: Options, blow: Blow) -> bool:
        """Whether even the first throw of this critical is more than a hit's."""
        return False

    def has_the_shared_regeneration(self, c: C) -> bool:
        """Otherwise it only restores vitality, and what it does to damage is for `strike` to say."""
        return True


class Conditions(ABC, Generic[C]):
    """What follows from the pools: conditions, checks and death."""

    checks: tuple[str, ...]  # those that it can make someone owe
    dice_on_failing: Mapping[str, Dice] = {}  # by check. They are thrown with it, since a refold never rolls
    worked_out: tuple[str, ...]  # conditions that the GM cannot give or remove

    @abstractmethod
    def endurance(self, c: C) -> int:
        """How many more points of wounds a living character can take and live."""

    @abstractmethod
    def settle(self, work: Workings, c: C, before: C, damaged: bool) -> None:
        """Judges a living character's conditions again, after a pool or a maximum has moved."""

    @abstractmethod
    def of(self, c: C) -> list[str]:
        """Those of `worked_out` that hold for a character who is not dead."""

    @abstractmethod
    def check(self, options: Options, c: C, name: str) -> Check:
        """An owed check, as it stands."""

    @abstractmethod
    def checked(self, work: Workings, c: C, result: Result) -> None:
        """What follows a check, which is no longer owed."""

    @abstractmethod
    def needs_first_aid(self, c: C) -> bool: ...

    @abstractmethod
    def first_aid(self, work: Workings, c: C) -> None: ...

    def owed(self, options: Options, c: C) -> list[Check]:
        return [self.check(options, c, name) for name in c.owed]

    def begin(self, work: Workings) -> None:
        """Anything that a GM should know at `init`."""

    def act(self, work: Workings, c: C) -> None: ...

    def surprise(self, work: Workings, c: C) -> None: ...

    def begin_turn(self, work: Workings, c: C) -> None: ...

    def leave_combat(self, work: Workings, c: C) -> None: ...


class Healing(ABC, Generic[C]):
    """What magic, rest and time restore."""

    recovery_rules: tuple[Rule, Rule, Rule]  # a night, a full day, care
    hourly: Hourly | None = None

    @abstractmethod
    def heal(self, work: Workings, c: C, spell: Healed) -> None: ...

    @abstractmethod
    def recovery(self, c: C) -> Recovery: ...

    def rolls_healing(self, spell: Healed) -> bool:
        return True

    def needs_a_source(self, spell: Healed) -> bool:
        """Whether a plain number leaves it unclear what this heals."""
        return "vp-only" not in spell.flags

    def heal_by_a_number(self, c: C, points: int) -> Amounts:
        return {"vp": points}

    def regains_each_hour(self, c: C) -> int:
        """Of what `hourly` names."""
        return c.level
