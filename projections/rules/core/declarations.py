"""The plain values in which a rule set declares itself, and answers the shared rules."""

from collections.abc import Mapping

from msgspec import Struct

from projections.character import Pool, Tally
from projections.refusal import Refusal, reader
from projections.stored.entries import Setting
from projections.stored.events import PartKind, Roll
from projections.words import listed, shown, word_key
from projections.workings import Rule

Options = Mapping[str, Setting]
Amounts = Mapping[str, int]  # points of healing, by the key of a pool, a tally or an ability
CON = "con"  # in a recovery, what each ability regains


class Option(Struct, frozen=True):
    """A house option: one of `choices`, or else a number within `bounds`."""

    name: str
    default: Setting
    text: str
    choices: Mapping[str, str] = {}  # each as it is typed, and as a page puts it
    bounds: tuple[int, int] = (-1_000_000, 1_000_000)
    changes_dice: bool = False
    before_it_existed: Setting | None = None  # how older campaigns were played, if that is not the default

    def of(self, options: Options) -> Setting:
        return options[self.name]

    def number(self, options: Options) -> int:
        return int(options[self.name])

    def is_set_to(self, choice: str, options: Options) -> bool:
        assert choice in self.choices
        return options[self.name] == choice

    def in_words(self, value: Setting) -> str:
        return self.choices.get(str(value), str(value))

    def allows(self, value: Setting) -> bool:
        if self.choices:
            return value in self.choices
        return isinstance(value, int) and self.bounds[0] <= value <= self.bounds[1]

    @reader
    def read(self, value: Setting) -> Setting:
        text = str(value).strip()
        for choice in self.choices:
            if word_key(choice) == word_key(text):
                return choice
        if self.choices:
            raise Refusal(f"{self.name} is {listed(self.choices, 'or')}, not {shown(text)}.")
        low, high = self.bounds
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
    stacks_under: tuple[Option, str] | None = None

    def stacks_in(self, options: Options) -> bool:
        if self.stacks_under:
            option, value = self.stacks_under
            return option.is_set_to(value, options)
        return self.stacks


class Dice(Struct, frozen=True):
    """An amount as typed: (count, sides) terms and a bonus. A number has no terms."""

    text: str
    terms: tuple[tuple[int, int], ...]
    bonus: int

    @property
    def sides(self) -> tuple[int, ...]:
        """Of each die."""
        found: tuple[int, ...] = ()
        for count, sides in self.terms:
            found += (sides,) * count
        return found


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


class Hourly(Struct, frozen=True):
    """What time alone heals, for each full hour since the last damage."""

    heals: Pool | Tally
    rule: Rule
    care_counts_twice: bool = False


class Check(Struct, frozen=True):
    name: str
    title: str
    rule: Rule
    dc: int
    kind: str  # a save, con, or empty for a plain d20
    naturals: bool = False  # a 1 fails and a 20 passes
    once_a_round: bool = False
    remark: str = ""  # when it is due, and how it stands
    gentler: tuple[Option, str] | None = None  # for when no roll can pass
    twenty_passes: bool = False  # though a 1 does not fail by itself
    is_deadly: bool = False  # a failure kills
    bonus: int = 0  # filled in by `checks.with_its_bonus`

    @property
    def plain(self) -> bool:
        """It has no bonus at all, so a total is a face."""
        return not self.kind


class Result(Struct, frozen=True):
    """How a check went."""

    name: str
    face: int  # 0 if only a total was given
    margin: int  # 0 or more passed
    then: Roll | None  # the dice that a failure calls for
