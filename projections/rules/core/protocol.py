"""What a rule set must say, and the questions that the shared rules ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from projections.character import Character, Pool, Tally
from projections.refusal import Refusal
from projections.rules.core.declarations import (
    Amounts,
    Check,
    Dice,
    Feat,
    Hourly,
    Option,
    Options,
    Recovery,
    Result,
    Throw,
)
from projections.stored.entries import Setting
from projections.stored.events import Blow, Critical, Healed
from projections.words import listed, shown, word_key
from projections.workings import Rule, WorkingsUnder

Workings: TypeAlias = WorkingsUnder["RuleSet"]
Landing: TypeAlias = Any  # a `blows.Landing`, whose own module needs this one
# The vitality that the first level grants. With "never", no later level grants any either.
FirstLevel = Literal["none", "max", "roll", "never"]
C = TypeVar("C", bound=Character)


class Rules(ABC, Generic[C]):
    """One article's rules. Methods change the working copy `c`, and leave their steps in `work`."""

    name: str
    article: str
    summary: str
    character: type[C]  # with the fields of its pools, and whatever else it must remember
    pools: tuple[Pool, ...]  # the first is vitality, which every rule set has and which is all that the unliving have
    counters: tuple[Pool, ...] = ()  # what else is spent and renewed
    tallies: tuple[Tally, ...] = ()
    hourly: Hourly | None = None
    options: tuple[Option, ...]
    features: frozenset[str]  # the verbs and flags that it has, of those in `features.INSTEAD`
    instead: Mapping[str, str] = {}  # what to use for one that it lacks, where the usual answer does not fit
    feats: tuple[Feat, ...] = ()
    checks: tuple[str, ...]  # those that it can make someone owe
    dice_on_failing: Mapping[str, Dice] = {}  # by check. They are thrown with it, since a refold never rolls
    worked_out: tuple[str, ...]  # conditions that the GM cannot give or remove
    liftable: tuple[str, ...] = ()  # those of them that the GM can remove all the same
    rules: tuple[Rule, ...]  # its own, in the article's order
    recovery_rules: tuple[Rule, Rule, Rule]  # a night, a full day, care
    in_place_of: Mapping[Rule, Rule] = {}  # the shared rules that it sets aside, each with its own
    not_played: tuple[str, ...] = ()  # of its source

    @cached_property
    def vitality(self) -> Pool:
        return self.pools[0]

    @cached_property
    def wounds(self) -> Pool:
        """Where damage goes once vitality is gone. With a single pool, that is the same one, below zero."""
        return next(pool for pool in self.pools if pool.holds_wounds)

    @cached_property
    def healable(self) -> tuple[Pool | Tally, ...]:
        return (*self.pools, *self.tallies)

    @cached_property
    def labels(self) -> dict[str, str]:
        return {pool.key: pool.label for pool in self.pools}

    def pool_called(self, word: str) -> Pool | None:
        return next((pool for pool in self.pools if word_key(word) in (pool.key, *pool.also_called)), None)

    def pools_of(self, c: Character) -> tuple[Pool, ...]:
        return self.pools if c.living else self.pools[:1]

    def counters_of(self, c: Character) -> tuple[Pool, ...]:
        return self.counters if c.living else ()

    def tallies_of(self, c: Character) -> tuple[Tally, ...]:
        return self.tallies if c.living else ()

    def is_hurt(self, c: Character) -> bool:
        for each in self.healable:
            if each.damage(c):
                return True
        return False

    def is_unconscious(self, c: C) -> bool:
        return "unconscious" in self.conditions(c) or c.knocked_out

    def option(self, name: str) -> Option:
        for option in self.options:
            if word_key(option.name) == word_key(name):
                return option
        known = listed(option.name for option in self.options)
        raise Refusal(f"{self.name} has no option {shown(name)}.", f"Its options are {known}.", code="not-in-rules")

    def options_as_played(self, stored: Options) -> dict[str, Setting]:
        """A campaign that is older than an option has the value that it was played under."""
        lacking = {
            option.name: option.default if option.before_it_existed is None else option.before_it_existed
            for option in self.options
        }
        return {**lacking, **stored}

    def feat(self, name: str) -> Feat | None:
        key = word_key(name)
        return next((feat for feat in self.feats if key and key in map(word_key, (feat.name, feat.also_typed))), None)

    @abstractmethod
    def first_level(self, work: Workings, c: C) -> FirstLevel: ...

    @abstractmethod
    def fit(self, work: Workings, c: C) -> int:
        """Sets every maximum but that of vitality, and returns the vitality that feats add."""

    @abstractmethod
    def throws(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        """The dice for a blow, in the order in which their faces are given, from its typed main part and extras."""

    @abstractmethod
    def strike(self, work: Workings, c: C, blow: Blow) -> None:
        """Lands a blow, with the steps of `blows.Landing`."""

    @abstractmethod
    def endurance(self, c: C) -> int:
        """How many more points of wounds a living character can take and live."""

    @abstractmethod
    def settle(self, work: Workings, c: C, before: C, damaged: bool) -> None:
        """Judges a living character's conditions again, after a pool or a maximum has moved."""

    @abstractmethod
    def conditions(self, c: C) -> list[str]:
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

    @abstractmethod
    def heal(self, work: Workings, c: C, spell: Healed) -> None: ...

    @abstractmethod
    def recovery(self, c: C) -> Recovery: ...

    # The rest do what is usual, or nothing, unless a rule set says otherwise.

    def con_for_each_level(self, c: C) -> int:
        """The vitality that the Con score adds to each level that grants any."""
        return c.con_modifier

    def passing_con_for_each_level(self, options: Options, c: C) -> int:
        """The same for Con that comes and goes: bonuses, penalties and damage."""
        if options.get("con_damage") == "vitality":
            return c.con_shift - c.con_loss
        return c.con_shift

    def is_of_3_5(self, options: Options) -> bool:
        """Whether the shared rules are those of the Player's Handbook v.3.5, where they differ from Pathfinder's."""
        return False

    def follow_passing_con(self, work: Workings, c: C) -> None:
        """Moves any other maximum that it bears on."""
        return

    def vitality_from(self, hit_points: int, hit_dice: int, con_modifier: int) -> int:
        """For a creature that is printed with ordinary hit points."""
        return hit_points

    def marks_on_the_sheet(self, c: C) -> list[str]:
        """Figures that it works out, and that a player would write down."""
        return []

    def owed(self, options: Options, c: C) -> list[Check]:
        return [self.check(options, c, name) for name in c.owed]

    def rolls_healing(self, spell: Healed) -> bool:
        return True

    def needs_a_source(self, spell: Healed) -> bool:
        """Whether a plain number leaves it unclear what this heals."""
        return "vp-only" not in spell.flags

    def heal_by_a_number(self, c: C, points: int) -> Amounts:
        return {self.vitality.key: points}

    def require_treatment(self, options: Options) -> None:
        """Refuses if an option rules out treating deadly wounds."""
        return

    def treatment(self, work: Workings, c: C, margin: int) -> Amounts:
        """What treating deadly wounds restores, where that is one of its `features`."""
        raise NotImplementedError

    def has_the_shared_regeneration(self, c: C) -> bool:
        """Otherwise it only restores vitality, and what it does to damage is for `strike` to say."""
        return True

    def regains_each_hour(self, c: C) -> int:
        """Of what `hourly` names."""
        return c.level

    def begin(self, work: Workings) -> None:
        """Anything that a GM should know at `init`."""
        return

    def repeats_modifier(self, options: Options) -> bool:
        """Whether dice that are thrown again for a critical count their modifier again."""
        return True

    def is_a_critical(self, blow: Blow) -> bool:
        return isinstance(blow, Critical)

    def enlarges_dice(self, options: Options, blow: Blow) -> bool:
        """Whether even the first throw of this critical is more than a hit's."""
        return False

    def land(self, work: Workings, c: C, landing: Landing) -> None:
        """Damage that is past the defences, and owes no check: that of an effect, or a share of another's."""
        landing.take()
        landing.finish()

    def lift(self, work: Workings, c: C, condition: str) -> None:
        """One of `liftable`."""
        raise NotImplementedError

    def damaged(self, c: C) -> None:
        return

    def act(self, work: Workings, c: C) -> None:
        return

    def surprise(self, work: Workings, c: C) -> None:
        return

    def begin_turn(self, work: Workings, c: C) -> None:
        return

    def leave_combat(self, work: Workings, c: C) -> None:
        return

    def end_combat(self, work: Workings, c: C) -> None:
        """After `leave_combat`, for everyone who was in it."""
        return

    def night(self, work: Workings, c: C) -> None:
        return


RuleSet: TypeAlias = Rules[Any]


def plays_3_5(work: Workings) -> bool:
    return work.rules.is_of_3_5(work.state.options) and work.follows("as-in-3.5")
