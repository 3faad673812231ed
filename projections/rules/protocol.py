"""What a rule set must say, and the questions that the shared rules ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from projections.character import Character
from projections.entries import Setting
from projections.events import Blow, Event, Healed
from projections.refusal import Refusal
from projections.words import listed, shown, word_key
from projections.workings import Rule, Workings

Options = Mapping[str, Setting]
Judge = Callable[[Workings, Character, Any], None]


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
    kind: str = ""
    type: str = ""
    times: int = 1


class Amounts(Struct, frozen=True, gc=False):
    """Points of healing."""

    vp: int = 0
    wp: int = 0
    dp: int = 0
    con: int = 0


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
    remark: str = ""  # when it is due, and how it stands
    way_out: str = ""  # said when no roll can pass


class RuleSet(ABC):
    """One article's rules. Methods change the working copy `c` and leave steps on the table `t`."""

    name: str
    article: str
    summary: str
    pools: Mapping[str, str]  # those it has of vp, wp and dp, with its own words for them
    options: tuple[Option, ...]
    features: frozenset[str]  # the verbs and flags that it has, of those that some rule set lacks
    feats: tuple[Feat, ...] = ()
    checks: tuple[str, ...]  # those that it can make someone owe
    worked_out: tuple[str, ...]  # conditions that the GM cannot give or remove
    rules: tuple[Rule, ...]  # its own, in the article's order
    recovery_rules: tuple[Rule, Rule, Rule]  # a night, a full day, care
    judges: Mapping[type[Event], Judge] = {}  # for the events that only some rule sets have
    rolls_healing = True

    def option(self, name: str) -> Option:
        for option in self.options:
            if word_key(option.name) == word_key(name):
                return option
        known = listed(option.name for option in self.options)
        raise Refusal(f"{self.name} has no option {shown(name)}.", f"Its options are {known}.")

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
    def first_level(self, work: Workings, c: Character) -> str:
        """What the first level grants: "none", "max" or "roll"."""

    @abstractmethod
    def fit(self, work: Workings, c: Character) -> int:
        """Sets every maximum but VP, and returns the VP that feats add."""

    @abstractmethod
    def throws(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        """The dice for a blow, in the order of `--faces`, from its typed main part and extras."""

    @abstractmethod
    def strike(self, work: Workings, c: Character, blow: Blow) -> None:
        """Lands a blow, with the steps of `blows.Landing`."""

    @abstractmethod
    def endurance(self, c: Character) -> int:
        """How many more points of wounds a living character can take and live."""

    @abstractmethod
    def settle(self, work: Workings, c: Character, before: Character, damaged: bool) -> None:
        """Judges a living character's conditions again, after a pool or a maximum has moved."""

    @abstractmethod
    def conditions(self, c: Character) -> list[str]:
        """Those of `worked_out` that hold for a character who is not dead."""

    @abstractmethod
    def check(self, options: Options, c: Character, name: str) -> Check:
        """An owed check, as it stands."""

    @abstractmethod
    def checked(self, work: Workings, c: Character, name: str, face: int, margin: int) -> None:
        """What follows a check. A margin of 0 or more passed; `face` is 0 if only a total was given."""

    @abstractmethod
    def needs_first_aid(self, c: Character) -> bool: ...

    @abstractmethod
    def first_aid(self, work: Workings, c: Character) -> None: ...

    @abstractmethod
    def heal(self, work: Workings, c: Character, spell: Healed) -> None: ...

    @abstractmethod
    def recovery(self, c: Character) -> Recovery: ...

    # The rest do nothing unless a rule set says so.

    def begin(self, work: Workings) -> None:
        """Anything that a GM should know at `init`."""
        return

    def act(self, work: Workings, c: Character) -> None:
        return

    def surprise(self, work: Workings, c: Character) -> None:
        return

    def begin_turn(self, work: Workings, c: Character) -> None:
        return

    def leave_combat(self, work: Workings, c: Character) -> None:
        return

    def end_combat(self, work: Workings, c: Character) -> None:
        """After `leave_combat`, for everyone who was in it."""
        return

    def night(self, work: Workings, c: Character) -> None:
        return
