"""Sorts the words after a blow's target into amounts and types. One that might be either is never guessed at."""

import re
from collections.abc import Sequence

from ledger.writing import defences, lookup
from ledger.writing.dice import Amount, looks_like_dice
from ledger.writing.lookup import Targets
from projections.refusal import Refusal
from projections.rules.core.rule_set import RuleSet
from projections.state import State
from projections.stored.events import Target
from projections.words import listed, shown, word_key

_ENHANCEMENT = re.compile(r"\+\d+")


def amounts_and_types(
    state: State, targets: Targets, first: Amount, more: Sequence[Amount]
) -> tuple[list[Amount], list[str]]:
    _require_an_amount_first(state, targets, first)
    amounts, words = [first], list[str]()
    for word in more:
        if isinstance(word, str) and not _is_an_amount(word):
            words.append(word)
        elif words:
            raise Refusal(
                f"The amount {word} comes after a type.",
                "For a full attack, give all the amounts first, as in: 12 9 fire",
                "For a part of another type, use `extras`, as in 6:fire.",
            )
        else:
            amounts.append(word)
    _require_no_split_name(state, targets, amounts)
    last = str(amounts[-1]).lower()
    if words and _ENHANCEMENT.fullmatch(words[0]) and re.fullmatch(r"\d*d\d+", last):
        raise Refusal(
            f"{words[0]} after {last} might be a bonus to the roll, or the weapon's.",
            f"For the roll, type {last}{words[0]}. For the weapon, give it with `types`.",
            code="conflict",
        )
    return amounts, [_as_a_type(state, word) for word in defences.with_pairs_joined(words)]


def is_nonlethal(word: str) -> bool:
    return word_key(word) == "nonlethal"


def _is_an_amount(word: str) -> bool:
    return looks_like_dice(word) and not _ENHANCEMENT.fullmatch(word.partition(",")[0].strip())


def _is_a_name(state: State, word: str) -> bool:
    try:
        lookup.several(state, word)
    except Refusal as refusal:
        return refusal.code == "ambiguous-name"
    return True


def _require_an_amount_first(state: State, targets: Targets, first: Amount) -> None:
    if not isinstance(first, str) or looks_like_dice(first) or not isinstance(targets, str):
        return
    if looks_like_dice(targets) and _is_a_name(state, first):
        raise Refusal("The target comes before the amount.", f"Type it as: {first} {targets}", code="usage")
    if defences.usual_type(first):
        raise Refusal("The amount comes before its type.", f"Type it as: {targets} 7 {first}", code="usage")
    if _is_a_name(state, first):
        raise Refusal(f"{shown(first)} is a name, where the amount should be.", f"Join names as {targets},{first}.")


def _require_no_split_name(state: State, targets: Targets, amounts: list[Amount]) -> None:
    """`goblin 2 7` might be one blow on Goblin 2, or two on a goblin."""
    if len(amounts) < 2 or not isinstance(targets, str) or not str(amounts[0]).isdecimal():
        return
    last_name = targets.rpartition(",")[2]
    is_a_number = last_name[-1:].isdigit()
    if "*" not in last_name and not is_a_number and _is_a_name(state, f"{last_name}{amounts[0]}"):
        raise Refusal(
            f"{last_name} {amounts[0]} might be a name, or a name and an amount.",
            f"For the name, type {last_name}{amounts[0]}. For the amount, type it as {amounts[0]}+0.",
            code="ambiguous-name",
        )


def _as_a_type(state: State, word: str) -> str:
    if (
        not is_nonlethal(word)
        and not defences.is_known_type(state, defences.usual_type(word) or word_key(word))
        and _is_a_name(state, word)
    ):
        hint = "Give the attacker with `by`, or join another target to the first with a comma."
        raise Refusal(f"{shown(word)} is a name, where a type should be.", hint)
    return word


def aimed_at(rules: RuleSet, typed: str | None) -> Target:
    """The pool that a spell is aimed at, as it is stored."""
    if typed is None:
        return ""
    pool = rules.pool_called(typed)
    if pool is None:
        raise Refusal(f"`to` is {listed(rules.labels, 'or')}, not {shown(typed)}.")
    return "" if pool is rules.vitality else "wp"
