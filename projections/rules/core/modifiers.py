"""What moves attacks, AC, saves and damage: one table of conditions, and the bonuses of effects."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from projections.character import Character
from projections.rules.core import thresholds
from projections.stored.sheet import modifier
from projections.stored.terms import SCORE_NAMES
from projections.words import listed, word_key
from projections.workings import CORE, RULING, Rule, Source, Workings

if TYPE_CHECKING:
    from projections.rules.core.rule_set import RuleSet


class Row(Struct, frozen=True):
    """Its words count once between them."""

    words: tuple[str, ...]
    bonuses: Mapping[str, int] = {}
    is_denied: bool = False  # their Dex
    cannot_act: bool = False
    misses: int = 0  # the chance that a hit of theirs is lost
    is_missed: int = 0  # and that one on them is
    denies: bool = False  # their targets' Dex
    in_place_of: str = ""
    source: Source = CORE

    def phrases(self) -> list[str]:
        said = [f"{_NAMES[score]} {amount:+}" for score, amount in self.bonuses.items()]
        facts = {
            "denied their Dex": self.is_denied,
            f"{self.misses}% of their hits are lost": self.misses,
            f"{self.is_missed}% of hits on them are lost": self.is_missed,
            "their targets are denied their Dex": self.denies,
            "cannot act": self.cannot_act,
            f"in place of {self.in_place_of}": self.in_place_of,
        }
        return said + [fact for fact, holds in facts.items() if holds]

    @property
    def rule(self) -> Rule:
        text = f"{listed(self.words, 'or').capitalize()}: {', '.join(self.phrases())}."
        return Rule(f"condition.{self.words[0]}", self.source, text)


_NAMES = {
    **{str(score): name for score, name in SCORE_NAMES.items()},
    "melee": "melee attacks",
    "against-melee": "AC against melee",
    "against-ranged": "AC against ranged",
    "con-checks": "Con checks",
}
TABLE = (
    Row(("shaken", "frightened", "panicked"), {"attack": -2, "saves": -2, "con-checks": -2}),
    Row(("panicked",), cannot_act=True),
    Row(("sickened",), {"attack": -2, "saves": -2, "con-checks": -2, "damage": -2}),
    Row(("fatigued",), {"str": -2, "dex": -2}),
    Row(("exhausted",), {"str": -6, "dex": -6}, in_place_of="fatigued"),
    Row(("entangled",), {"attack": -2, "dex": -4}),
    Row(("grappled",), {"attack": -2, "dex": -4}),
    Row(("pinned",), {"ac": -4}, is_denied=True, cannot_act=True, in_place_of="grappled", source=RULING),
    Row(("prone",), {"melee": -4, "against-melee": -4, "against-ranged": 4}),
    Row(("dazzled",), {"attack": -1}),
    Row(("blinded",), {"ac": -2}, is_denied=True, misses=50),
    Row(("invisible",), {"attack": 2}, is_missed=50, denies=True),
    Row(("flat-footed", "surprised"), is_denied=True),
    Row(("stunned", "cowering"), {"ac": -2}, is_denied=True, cannot_act=True),
    Row(("dazed", "nauseated"), cannot_act=True),
    Row(
        ("helpless", "paralyzed", "asleep", "unconscious"), {"ac": -5, "against-melee": -4},
        is_denied=True, cannot_act=True, source=RULING,
    ),
)  # fmt: skip

ADDING_UP = Rule(
    "modifiers.adding-up", RULING,
    "The words of one row count once, and rows and effects add up, whatever kind of bonus they are. They move every "
    "save that is owed. Each negative level is -1 on attacks. Fear that worsens, and fear or sickness on initiative, "
    "are not played.",
)  # fmt: skip
ABILITIES = Rule(
    "modifiers.abilities", RULING,
    "Bonuses, penalties and damage to Str or Dex are summed, and each full 2 points count 1. Str moves melee attacks "
    "and their main part, if that meets DR. Dex moves ranged attacks, initiative rolls, Reflex, AC and touch AC.",
)  # fmt: skip
DENIED = Rule(
    "modifiers.denied", CORE,
    "Someone who is denied their Dex, as all are until their first turn, has their flat-footed AC, and a touch AC "
    "lower by as much. Uncanny Dodge keeps it then, when surprised, and against the invisible.",
)  # fmt: skip
_RULE_OF = {row.words: row.rule for row in TABLE}
RULES = (ADDING_UP, ABILITIES, DENIED, *_RULE_OF.values(), thresholds.THRESHOLDS)
_ROWS_OF: dict[str, list[Row]] = {}
for _row in TABLE:
    for _word in _row.words:
        _ROWS_OF.setdefault(word_key(_word), []).append(_row)


class Cause(Struct, frozen=True):
    """A row or an effect, as one character has it."""

    name: str
    row: Row
    rule: Rule
    secret: bool


class Modifier(Struct, frozen=True):
    cause: str
    amount: int
    rule: Rule = ADDING_UP
    secret: bool = False

    def __str__(self) -> str:
        return f"{self.amount:+} {self.cause}"


def total(modifiers: list[Modifier]) -> int:
    return sum(each.amount for each in modifiers) if modifiers else 0


def explain(work: Workings, what: str, modifiers: list[Modifier]) -> None:
    for each in modifiers:
        with work.secretly(each.secret):
            work.explain(each.rule, "{} {:+}: {}", what, each.amount, each.cause)


def tell_of(work: Workings, condition: str) -> None:
    """Where a condition is given."""
    if work.follows("conditions-move-numbers"):
        for row in _ROWS_OF.get(word_key(condition), ()):
            work.announce(_RULE_OF[row.words], "{}: {}", condition, ", ".join(row.phrases()))


def has_uncanny_dodge(c: Character) -> bool:
    return "uncannydodge" in map(word_key, c.feats)


def conditions_of(rules: "RuleSet", c: Character) -> list[str]:
    """Whether they were given, come with an effect, or are worked out."""
    words = rules.conditions.of(c)
    if not (c.conditions or c.effects or c.marks or c.ability_damage):
        return words
    words += c.given_words()
    if "surprised" in c.marks and not has_uncanny_dodge(c):
        words.append("surprised")
    return [*words, "unconscious"] if c.knocked_out else words


def on(rules: "RuleSet", c: Character, *, with_conditions: bool = True) -> list[Cause]:
    """All that bears on their numbers."""
    words = conditions_of(rules, c) if with_conditions else []
    causes = (
        [Cause(word, row, _RULE_OF[row.words], c.has_the_secret(word)) for word, row in _rows_for(*words)]
        if words
        else []
    )
    for effect in c.effects:
        terms = effect.terms
        bonuses: dict[str, int] = {}
        for score, amount in terms.bonuses:
            bonuses[score] = bonuses.get(score, 0) + amount
        causes.append(Cause(terms.name, Row((), bonuses, is_missed=terms.miss_chance), ADDING_UP, terms.secret))
    if c.for_each_threshold and c.wound_penalty:
        row = Row((), dict.fromkeys(thresholds.SCORES, -c.wound_penalty))
        causes.append(Cause(thresholds.name_for(c), row, thresholds.THRESHOLDS, secret=False))
    return causes


@lru_cache(maxsize=256)
def _rows_for(*words: str) -> list[tuple[str, Row]]:
    """Each row that counts, with the first word that brings it."""
    rows = {row.words: (word, row) for word in reversed(words) for row in _ROWS_OF.get(word_key(word), ())}
    replaced = {row.in_place_of for _, row in rows.values()}
    return [(word, row) for word, row in rows.values() if row.words[0] not in replaced]


def unable_by(words: list[str]) -> str:
    """The first of these conditions under which nobody can act, if any."""
    return next((word for word, row in _rows_for(*words) if row.cannot_act), "")


def is_unmoved(c: Character, causes: list[Cause]) -> bool:
    """As most are, most of the time, which spares working anything out."""
    return not (causes or c.ability_damage or c.drains)


def to(causes: list[Cause], *scores: str) -> list[Modifier]:
    """Each cause's bonuses to these scores, as one."""
    found = []
    for cause in causes:
        amount = 0
        for score in scores:
            amount += cause.row.bonuses.get(score, 0)
        if amount:
            found.append(Modifier(cause.name, amount, cause.rule, cause.secret))
    return found


def of_an_ability(c: Character, causes: list[Cause], ability: str) -> list[Modifier]:
    if is_unmoved(c, causes):
        return []
    parts = to(causes, ability)
    if damage := c.damage_to(ability):
        parts.append(Modifier("damage", -damage))
    amount = int(total(parts) / 2)
    cause = f"{ability.title()} ({', '.join(map(str, parts))})" if amount else ""
    return [Modifier(cause, amount, ABILITIES, any(each.secret for each in parts))] if amount else []


def of_negative_levels(c: Character) -> list[Modifier]:
    return [Modifier("negative levels", -len(c.drains))] if c.drains else []


def on_an_attack(c: Character, causes: list[Cause], *, ranged: bool) -> list[Modifier]:
    if is_unmoved(c, causes):
        return []
    found = to(causes, "attack") if ranged else to(causes, "attack", "melee")
    return found + of_an_ability(c, causes, "dex" if ranged else "str") + of_negative_levels(c)


def on_damage(c: Character, causes: list[Cause], *, ranged: bool) -> list[Modifier]:
    """Of an attack whose main part meets DR."""
    if is_unmoved(c, causes):
        return []
    return to(causes, "damage") + ([] if ranged else of_an_ability(c, causes, "str"))


def own_bonus(c: Character, check: str) -> int:
    """On a save or a Con check, before anything moves it."""
    if check == "ref":
        from_dex = 0 if c.sheet.dex is None else modifier(c.sheet.dex)
        return from_dex if c.sheet.ref is None else c.sheet.ref
    if check == "will":
        return c.sheet.will or 0
    return c.sheet.fort if check == "fort" and c.sheet.fort is not None else c.con_modifier


def on_a_check(c: Character, causes: list[Cause], check: str) -> list[Modifier]:
    """`check` is a save, or con."""
    found = to(causes, "con-checks") if check == "con" else to(causes, check, "saves")
    if check == "ref":
        found += of_an_ability(c, causes, "dex")
    elif check == "will":
        found.append(Modifier("Wis damage", -(c.damage_to("wis") // 2)))
    else:
        is_secret = any(each.secret for each in to(causes, "con"))
        found += [Modifier("effects on Con", c.con_shift, secret=is_secret), Modifier("Con damage", -c.con_loss)]
    return [each for each in found if each.amount] + of_negative_levels(c)
