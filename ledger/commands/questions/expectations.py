"""Checks the ledger against a paper sheet."""

from collections.abc import Sequence

from ledger.writing import limits
from projections.refusal import Refusal, advise
from projections.rules.core.rule_set import RuleSet
from projections.stored.sheet import ABILITIES
from projections.views.status import CharacterStatus
from projections.words import listed, shown, word_key

_NUMBERS = (
    "vp",
    "vp_max",
    "wp",
    "wp_max",
    "dp",
    "dp_max",
    "temp",
    "nonlethal",
    "con_damage",
    "second_winds",
    "level",
    "nights",
    "negative_levels",
)


def expect(rules: RuleSet, c: CharacterStatus, facts: Sequence[str]) -> None:
    if not facts:
        raise Refusal(
            "There is nothing to check.", "Give facts such as vp=2, +bloodied or -dead.", code="missing-field"
        )
    failures = []
    for fact in facts:
        if actual := _actual_if_not(rules, c, limits.text(fact, "a fact", 200)):
            failures.append(f"expected {fact}, {actual}")
    if failures:
        history = advise("See how it came about", "log", targets=c.name)
        raise Refusal(f"{c.name} is not as expected.", *failures, history, code="not-as-expected")


def _usual_name(rules: RuleSet, name: str) -> str:
    """A pool may be called by the rule set's own word. Wounds count up where points count down, so not by that."""
    stem = name.removesuffix("_max")
    pool = None if stem == "wounds" else rules.pool_called(stem)
    return name.replace(stem, pool.key) if pool else name


def _actual_if_not(rules: RuleSet, c: CharacterStatus, fact: str) -> str | None:
    if len(fact) > 1 and fact[0] in "+-–":
        has_it, should_have_it = word_key(fact[1:]) in map(word_key, c.conditions), fact[0] == "+"
        return None if has_it == should_have_it else f"actual: {', '.join(c.conditions) or 'no conditions'}"
    name, _, typed = fact.lower().partition("=")
    if name == "owes":
        owed = ",".join(f"{each.check}:{each.dc}" if ":" in typed else each.check for each in c.owes) or "none"
        return None if typed == owed else f"actual owes={owed}"
    others = dict.fromkeys(ABILITIES, 0) | c.ability_damage
    others = {word_key(f"{key}_damage"): points for key, points in others.items() if key != "con"}
    others |= {word_key(f"uses.{key}"): left for key, left in c.uses.items()}
    if (found := others.get(word_key(name))) is not None:
        return None if found == limits.read_number(typed, name) else f"actual {name}={found}"
    key = next((key for key in _NUMBERS if word_key(key) == word_key(_usual_name(rules, name))), None)
    if key is None:
        raise Refusal(
            f"Cannot read {shown(fact)} as a fact.",
            f"Give +CONDITION, -CONDITION, owes=CHECK, str_damage=N, uses.COUNTER=N "
            f"or a value of {listed(_NUMBERS, 'or', 20)}.",
        )
    expected, actual = None if typed in ("null", "none") else limits.read_number(typed, key), getattr(c, key)
    if expected == actual:
        return None
    if expected is None or actual is None:
        return f"actual {name}={'null' if actual is None else actual}"
    return f"actual {name}={actual} ({actual - expected:+})"
