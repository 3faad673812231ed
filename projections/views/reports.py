"""The answers of a write and of the history verbs."""

from collections.abc import Iterable

from msgspec import Struct

from projections.gametime.durations import ROUND, write_duration
from projections.refusal import Advice
from projections.rules.core.declarations import Options
from projections.rules.shared import SHARED_RULES
from projections.rulesets import RULE_SETS
from projections.stored.entries import Setting
from projections.stored.terms import Terms
from projections.views.accounts import Account, Doubt, Omission, Standing
from projections.views.attacks import Rejudged
from projections.views.changes import Change
from projections.views.downtime import Convalescence
from projections.views.status import CharacterStatus, CombatStatus, Status
from projections.views.steps import Reason
from projections.workings import RULING, Rule


class Receipt(Account, frozen=True, kw_only=True):
    """For an undo or a correction, `changes`, `stranded` and `freed` say how the present has changed."""

    dry_run: bool
    combat: CombatStatus | None  # where the turn order is new
    owing: list[CharacterStatus]
    up: CharacterStatus | None = None  # whose turn begins
    about: list[Account] = []  # what was undone, redone, voided or disputed, or the command put in
    shifts: list[str] = []  # of the clock, the turn and the options
    freed: list[int] = []
    downtime: list[Convalescence] = []
    remarks: list[str] = []
    advice: list[Advice] = []
    doubtful: list[Doubt] = []  # those that it has made so
    prompted: list[str] = []  # of those owing, the names of those who should roll now
    rolled_this_round: bool = False  # it settled a check that is next due in another round
    rejudged: list[Rejudged] = []  # the later attacks that a correction has made come out otherwise


class Log(Struct, frozen=True):
    entries: list[Account]
    more: bool  # whether earlier ones fit too


class Explanation(Struct, frozen=True):
    entry: int
    standing: Standing
    now: Account | None  # None if it no longer stands
    first: Account | None  # as first recorded, where that differs
    related: list[Account]  # its corrections, disputes and rulings


class Provenance(Struct, frozen=True):
    """How a present value or limit came about."""

    name: str
    subject: str
    answer: list[str]
    steps: list[Reason]
    entries: list[Account]
    complete: bool  # False if earlier entries bear on it too


class Frame(Struct, frozen=True):
    account: Account
    characters: list[CharacterStatus]  # afterwards: those fighting, and anyone else whom it touched


class Replay(Struct, frozen=True):
    title: str
    combat: int | None
    pools: dict[str, str]
    frames: list[Frame]


class Audit(Struct, frozen=True):
    stranded: list[int]
    overrides: list[int]
    open_disputes: list[int]
    resolved_disputes: list[int]
    adjustments: list[int]
    house_rules: list[int]
    corrections: list[int]
    entries: list[Account]  # all of those, and the rulings
    why_stranded: list[Omission]
    doubtful: list[int] = []
    why_doubtful: list[Doubt] = []


class Divergence(Struct, frozen=True):
    actual: Account
    otherwise: Account


class WhatIf(Struct, frozen=True):
    option: str
    value: Setting
    differing: list[int]
    examples: list[Divergence]  # the first few of those
    changes: list[Change]
    shifts: list[str]
    status: Status


class Verdict(Struct, frozen=True):
    entries: int
    hash: str
    noted_hash_entry: int | None
    outcomes_checked: bool
    different_outcomes: list[int]
    differences: list[str]


class Statement(Struct, frozen=True):
    section: str
    rule: str
    source: str
    text: str


class OptionStatus(Struct, frozen=True):
    name: str
    value: Setting
    default: Setting
    allowed: str
    text: str
    meanings: dict[str, str] = {}  # of its choices

    def explained(self) -> str:
        told = [f"{choice} ({words})" for choice, words in self.meanings.items() if words not in ("Yes", "No")]
        return f"{self.text}: {', or '.join(told)}" if told else self.text


class Rulebook(Struct, frozen=True):
    rules: str
    article: str
    summary: str
    options: list[OptionStatus]
    statements: list[Statement]
    not_played: list[str] = []  # of its source


def _what_it_does(terms: Terms) -> str:
    if terms.rolled_rounds:
        return "; ".join([*terms.phrases(), f"lasts {terms.rolled_rounds} rounds"])
    seconds = terms.seconds or terms.rounds * ROUND
    return "; ".join([*terms.phrases(), f"lasts {write_duration(seconds)}"] if seconds else terms.phrases())


def rulebook(name: str, options: Options, defined: Iterable[Terms] = ()) -> Rulebook:
    rules = RULE_SETS[name]
    own = [Rule(f"defined.{terms.name}", RULING, f"{terms.name}. {_what_it_does(terms)}.") for terms in defined]
    return Rulebook(
        name,
        rules.article,
        rules.summary,
        [
            OptionStatus(
                each.name,
                options.get(each.name, each.default),
                each.default,
                " or ".join(each.choices) or "{:,} to {:,}".format(*each.bounds),
                each.text,
                dict(each.choices),
            )
            for each in rules.options
        ],
        [
            Statement(section, rule.id, rule.source_in(name), rule.text)
            for section, group in {name: rules.rules, **SHARED_RULES, "This campaign's own effects": own}.items()
            for rule in group
            if rule not in rules.in_place_of
        ],
        list(rules.not_played),
    )
