"""What a rule set must say, and the questions that the shared rules ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Generic, Literal, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from projections.character import Character, Pool
from projections.entries import Setting
from projections.events import Blow, Critical, Healed, PartKind
from projections.refusal import Refusal
from projections.words import listed, shown, word_key
from projections.workings import Rule, WorkingsUnder

Options = Mapping[str, Setting]
Amounts = Mapping[str, int]  # points of healing, by the key of a pool, or of an ability
CON = "con"  # in a recovery, what each ability regains
Workings: TypeAlias = WorkingsUnder["RuleSet"]
FirstLevel = Literal["none", "max", "roll"]  # the vitality that the first level grants
C = TypeVar("C", bound=Character)


class Option(Struct, frozen=True):
    """A house option: one of `choices`, or else a number within `span`."""

    name: str
    default: Setting
    text: str
    choices: tuple[str, ...] = ()
    span: tuple[int, int] = (-1_000_000, 1_000_000)
    changes_dice: bool = False
    before_it_existed: Setting | None = None  # how older campaigns were played, if that is not the default

    def allows(self, value: Setting) -> bool:
        if self.choices:
            return value in self.choices
        return isinstance(value, int) and self.span[0] <= value <= self.span[1]

    def read(self, value: Setting) -> Setting:
        text = str(value).strip()
        for choice in self.choices:
            if word_key(choice) == word_key(text):
                return choice
        if self.choices:
            raise Refusal(f"{self.name} is {listed(self.choices, 'or')}, not {shown(text)}.")
        low, high = self.span
        if not (text.removeprefix("-").isdecimal() and len(text) < 12 and low <= int(text) <= high):
            raise Refusal(f"{self.name} is a whole number from {low:,} to {high:,}, not {shown(text)}.")
        return int(text)


class Feat(Struct, frozen=True):
    name: str
    rule: Rule
    stacks: bool = False
    needs_con: int = 0
    needs_feat: str = ""
    also_typed: str = ""


class Dice(Struct, frozen=True):
    """An amount as typed: (count, sides) terms and a bonus. A number has no terms."""

    text: str
    terms: tuple[tuple[int, int], ...]
    bonus: int


class Throw(Struct, frozen=True):
    """A part of a blow that is still to be rolled."""

    dice: Dice
    kind: PartKind = ""
    type: str = ""
    times: int = 1


class Recovery(Struct, frozen=True):
    """What rest gives. The two day totals include the night."""

    night: Amounts
    full_day: Amounts
    care: Amounts


class Check(Struct, frozen=True):
    name: str
    title: str
    rule: Rule
    dc: int
    bonus: int
    naturals: bool = False  # a 1 fails and a 20 passes
    plain: bool = False  # no bonus at all, so a total is a face
    once_a_round: bool = False
    remark: str = ""  # when it is due, and how it stands
    gentler: tuple[str, Setting] | None = None  # an option and its value, for when no roll can pass


class Landed(Protocol):
    """What this module knows of a `blows.Landing`, whose own module needs this one."""

    def take(self) -> None: ...

    def finish(self) -> None: ...


class Rules(ABC, Generic[C]):
    """One article's rules. Methods change the working copy `c`, and leave their steps in `work`."""

    name: str
    article: str
    summary: str
    character: type[C]  # with the fields of its pools, and whatever else it must remember
    pools: tuple[Pool, ...]  # the first is vitality, which every rule set has and which is all that the unliving have
    counters: tuple[Pool, ...] = ()  # what else is spent and renewed
    options: tuple[Option, ...]
    features: frozenset[str]  # the verbs and flags that it has, of those that some rule set lacks
    feats: tuple[Feat, ...] = ()
    checks: tuple[str, ...]  # those that it can make someone owe
    worked_out: tuple[str, ...]  # conditions that the GM cannot give or remove
    liftable: tuple[str, ...] = ()  # those of them that the GM can remove all the same
    rules: tuple[Rule, ...]  # its own, in the article's order
    recovery_rules: tuple[Rule, Rule, Rule]  # a night, a full day, care
    rolls_healing = True

    @cached_property
    def vitality(self) -> Pool:
        return self.pools[0]

    @cached_property
    def wounds(self) -> Pool:
        """Where damage goes once vitality is gone. With a single pool, that is the same one, below zero."""
        return next(pool for pool in self.pools if pool.holds_wounds)

    @cached_property
    def labels(self) -> dict[str, str]:
        return {pool.key: pool.label for pool in self.pools}

    def pools_of(self, c: Character) -> tuple[Pool, ...]:
        return self.pools if c.living else self.pools[:1]

    def counters_of(self, c: Character) -> tuple[Pool, ...]:
        return self.counters if c.living else ()

    def is_hurt(self, c: Character) -> bool:
        return bool(c.vp_damage or self.wounds_taken(c))

    def is_unconscious(self, c: C) -> bool:
        return "unconscious" in self.conditions(c) or (bool(c.conditions or c.ability_damage) and c.knocked_out)

    def wounds_taken(self, c: Character) -> int:
        taken = 0
        for field in self._wound_fields:
            taken += getattr(c, field)
        return taken

    @cached_property
    def _wound_fields(self) -> list[str]:
        return [pool.damage_field for pool in self.pools if pool.holds_wounds]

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
    def checked(self, work: Workings, c: C, name: str, face: int, margin: int) -> None:
        """What follows a check. A margin of 0 or more passed; `face` is 0 if only a total was given."""

    @abstractmethod
    def needs_first_aid(self, c: C) -> bool: ...

    @abstractmethod
    def first_aid(self, work: Workings, c: C) -> None: ...

    @abstractmethod
    def heal(self, work: Workings, c: C, spell: Healed) -> None: ...

    @abstractmethod
    def recovery(self, c: C) -> Recovery: ...

    # The rest do nothing unless a rule set says so.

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

    def land_a_tick(self, work: Workings, c: C, landing: Landed) -> None:
        """Damage that is past the defences and is no blow: that of an effect, or a share of another's."""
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
