"""Checks the ledger against a paper sheet."""

from collections.abc import Sequence

from ledger.writing import limits
from projections.refusal import Refusal
from projections.views.status import CharacterStatus
from projections.words import listed, quote, shown, word_key

_NUMBERS = ("vp", "vp_max", "wp", "wp_max", "dp", "dp_max", "temp", "con_damage", "second_winds", "level", "nights")


def expect(c: CharacterStatus, facts: Sequence[str]) -> None:
    if not facts:
        raise Refusal("There is nothing to check.", "Give facts such as vp=2, +bloodied or -dead.")
    if failures := [failure for fact in facts if (failure := _failure(c, limits.text(fact, "a fact", 200)))]:
        raise Refusal(f"{c.name} is not as expected.", *failures, f"See how it came about: wounds log {quote(c.name)}")


def _failure(c: CharacterStatus, fact: str) -> str | None:
    if len(fact) > 1 and fact[0] in "+-–":
        holds = word_key(fact[1:]) in map(word_key, c.conditions)
        return (
            None
            if holds == (fact[0] == "+")
            else f"expected {fact}, actual: {', '.join(c.conditions) or 'no conditions'}"
        )
    name, _, typed = fact.lower().partition("=")
    if name == "owes":
        owed = [f"{each.check}:{each.dc}" if ":" in typed else each.check for each in c.owes]
        return (
            None if typed == (",".join(owed) or "none") else f"expected {fact}, actual owes={','.join(owed) or 'none'}"
        )
    key = next((key for key in _NUMBERS if word_key(key) == word_key(name)), None)
    if key is None:
        raise Refusal(
            f"Cannot read {shown(fact)} as a fact.",
            f"Give +CONDITION, -CONDITION, owes=CHECK or a value of {listed(_NUMBERS, 'or', 12)}.",
        )
    expected, actual = None if typed in ("null", "none") else limits.read_number(typed, key), getattr(c, key)
    if expected == actual:
        return None
    gap = "" if expected is None or actual is None else f" ({actual - expected:+})"
    return f"expected {key}={typed}, actual {key}={'null' if actual is None else actual}{gap}"
