"""Damage types, DR, resistance and regeneration, as they are typed."""

import re
from collections.abc import Iterable, Sequence

from ledger.writing import limits
from projections.refusal import Refusal, reader
from projections.state import State
from projections.stored.sheet import (
    ABILITIES,
    CONDITION_IMMUNITIES,
    CRITICAL_HITS,
    ENERGY,
    SIZES,
    TRAITS,
    UNLIVING_TRAITS,
    USUAL_TYPES,
    Ability,
    Reduction,
    Regeneration,
    Sheet,
    Size,
    Trait,
)
from projections.words import likely_slip, listed, many, nearest, shown, word_key

_SPELLINGS = {word_key(kind): kind for kind in USUAL_TYPES} | {
    "electric": "electricity",
    "lightning": "electricity",
    "negativeenergy": "negative",
    "positiveenergy": "positive",
    "magical": "magic",
    "silvered": "silver",
    "law": "lawful",
    "chaos": "chaotic",
    "fall": "falling",
}
_IMMUNITY_SPELLINGS = {
    **dict.fromkeys(("paralyzed", "paralysed", "paralyzation"), "paralysis"),
    **dict.fromkeys(("stunned", "stunning"), "stun"),
    "asleep": "sleep",
    "fatigued": "fatigue",
}
_NOTHING = frozenset({"", "none", "—"})
_MOST_WORDS = 24
_CRITICALS = ("critical", "criticals", "criticalhit", "criticalhits", "crit", "crits")
_ENHANCEMENT = re.compile(r"\+([1-9]|10)")
_ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
Words = str | Sequence[str] | None


def usual_type(typed: str) -> str | None:
    return _SPELLINGS.get(word_key(typed))


def damage_type(typed: str) -> str:
    """One spelling for each type, so that the rules can compare them as they are."""
    word = limits.word(typed, "a damage type")
    if _ENHANCEMENT.fullmatch(word):
        return word
    if not word_key(word) or not word_key(word).replace("'", "").isalpha():
        raise Refusal(f"{shown(typed)} is not a damage type.", 'Type one such as fire, silver or "cold iron".')
    return usual_type(word) or word_key(word)


@reader
def damage_types(values: Iterable[str]) -> tuple[str, ...]:
    words = [word for value in values for word in limits.text(value, "a list of types").split(",")]
    return tuple(dict.fromkeys(damage_type(word) for word in words if word_key(word) not in _NOTHING))


@reader
def immunities(values: Iterable[str]) -> tuple[str, ...]:
    found = (CRITICAL_HITS if kind in _CRITICALS else condition_immunity(kind) or kind for kind in damage_types(values))
    return tuple(dict.fromkeys(found))


def condition_immunity(typed: str) -> str | None:
    key = word_key(typed)
    return key if key in CONDITION_IMMUNITIES else _IMMUNITY_SPELLINGS.get(key)


@reader
def size(typed: str) -> Size:
    for known in SIZES:
        if word_key(typed) == known:
            return known
    raise Refusal(f"{shown(typed)} is not a size.", f"Choose {listed(SIZES, 'or', most=9)}.")


@reader
def challenge_rating(typed: str | int) -> str:
    word = limits.word(str(typed), "a CR").replace(" ", "")
    word = {"½": "1/2", "⅓": "1/3", "¼": "1/4", "0.5": "1/2"}.get(word, word)
    if not re.fullmatch(r"[0-9]{1,3}|1/[0-9]{1,2}", word):
        raise Refusal(f"{shown(str(typed))} is not a CR.", "Type it like 6 or 1/2.")
    return word


def _amount_and_rest(typed: str, what: str, example: str) -> tuple[int, str]:
    found = re.fullmatch(r"([0-9]+) ?/?(.*)", " ".join(limits.text(typed, what, 200).lower().split()))
    if not found:
        raise Refusal(f"Cannot read {shown(typed)} as {what}.", f"Type it like {example}.")
    return limits.read_number(found[1], what), found[2].strip()


@reader
def reduction(typed: str) -> Reduction:
    amount, rest = _amount_and_rest(typed, "DR", '5/-, 5/silver, "10/magic and silver" or "5/good or silver"')
    if word_key(rest) in _NOTHING:
        return Reduction(amount)
    # Commas take the word that ends the list.
    joiner = " or " if " or " in rest and " and " not in rest else " and "
    return Reduction(amount, _alternatives(re.sub(r" ?, ?(and |or )?", lambda at: f" {at[1] or joiner} ", rest)))


def _alternatives(typed: str) -> tuple[tuple[str, ...], ...]:
    """The word "and" binds first, and usual types side by side are all needed. An old edition's +3 is magic."""
    groups = []
    for alternative in re.split(r"\bor\b", typed):
        kinds: list[str] = []
        for needed in re.split(r"\band\b", alternative):
            words = with_pairs_joined(["magic" if _ENHANCEMENT.fullmatch(word) else word for word in needed.split()])
            are_side_by_side = words and all(map(usual_type, words))
            kinds += map(damage_type, words if are_side_by_side else [needed])
        groups.append(tuple(dict.fromkeys(kinds)))
    limits.number(sum(map(len, groups)), "the types in one defence", 1, _MOST_WORDS)
    return tuple(dict.fromkeys(groups))


def reductions(values: Iterable[str]) -> tuple[Reduction, ...]:
    return tuple(reduction(value) for value in values if word_key(value) != "none")


@reader
def resistances(values: Iterable[str]) -> tuple[tuple[str, int], ...]:
    found = []
    for typed in (word for value in values for word in limits.text(value, "a resistance").split(",")):
        if word_key(typed) != "none":
            kind = typed.strip().rstrip("0123456789")
            if kind == typed.strip() or not kind:
                raise Refusal(f"Cannot read {shown(typed)} as a resistance.", "Type it like fire:10.")
            amount = limits.read_number(typed.strip()[len(kind) :], "a resistance")
            found.append((damage_type(kind.rstrip(" :=/")), amount))
    return tuple(found)


@reader
def regeneration(typed: str) -> Regeneration:
    if word_key(typed) == "none":
        return Regeneration(0)
    amount, rest = _amount_and_rest(typed, "regeneration", "5/acid,fire")
    if word_key(rest) in _NOTHING:
        return Regeneration(amount)
    groups = _alternatives(re.sub(r", ?(?:(?:or|and) )?", " or ", rest.strip("(), ")))
    alone = tuple(group[0] for group in groups if len(group) == 1)
    return Regeneration(amount, alone, tuple(group for group in groups if len(group) > 1))


def is_known_type(state: State, kind: str) -> bool:
    is_usual = kind in USUAL_TYPES or _ENHANCEMENT.fullmatch(kind)
    return bool(is_usual) or any(kind in c.defence_types() for c in state.active.values())


def with_pairs_joined(words: Sequence[str]) -> list[str]:
    """`cold iron` is one type, and not cold."""
    joined: list[str] = []
    for word in words:
        if joined and usual_type(f"{joined[-1]} {word}"):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


@reader
def known_type(state: State, kind: str) -> str:
    """A blow's type must be a usual one, or in someone's defences. Otherwise it is probably a slip."""
    if is_known_type(state, kind):
        return kind
    near = nearest(kind, USUAL_TYPES)
    guess = f" Did you mean {near}?" if near else ""
    raise Refusal(
        f"{kind!r} is not a usual damage type, and is in nobody's defences.{guess}",
        f"Energy is {listed(ENERGY, 'or', most=9)}. Others are {listed(USUAL_TYPES[len(ENERGY) :], most=30)}.",
    )


def ability_called(typed: str) -> Ability | None:
    key = word_key(typed)
    return next((short for short, full in zip(ABILITIES, _ABILITY_NAMES, strict=True) if key in (short, full)), None)


@reader
def traits(values: Iterable[str]) -> tuple[Trait, ...]:
    found: list[Trait] = []
    for typed in (word for value in values for word in limits.text(value, "a list of traits").split(",")):
        if word_key(typed) in _NOTHING:
            continue
        trait = next((each for each in TRAITS if word_key(each) == word_key(typed)), None)
        if trait is None:
            raise Refusal(f"{shown(typed.strip())} is not a trait.", f"Choose {listed(TRAITS, 'or', most=12)}.")
        found.append(trait)
    return tuple(dict.fromkeys(found))


def require_passing(given: Iterable[Trait]) -> None:
    for trait in given:
        if trait in UNLIVING_TRAITS:
            raise Refusal(f"To be {trait} is to have no Con, which no effect can bring about.", code="not-allowed")


def sheet_of(
    dr: Words, resist: Words, immune: Words, vulnerable: Words, its_traits: Words, fast_healing: int | None
) -> Sheet:
    """The defences that both a sheet and an effect can have. Those that were not given stay None."""
    return Sheet(
        dr=None if dr is None else reductions(many(dr)),
        resist=None if resist is None else resistances(many(resist)),
        immune=None if immune is None else immunities(many(immune)),
        vulnerable=None if vulnerable is None else damage_types(many(vulnerable)),
        traits=None if its_traits is None else traits(many(its_traits)),
        fast_healing=limits.optional(fast_healing, "fast healing"),
    )


def remark_on_own_types(sheet: Sheet, remarks: list[str]) -> None:
    against_blows = (*(sheet.immune or ()), *(sheet.vulnerable or ()), *(kind for kind, _ in sheet.resist or ()))
    for kind in dict.fromkeys(sheet.types()):
        is_an_immunity = kind in (CRITICAL_HITS, *CONDITION_IMMUNITIES) and kind in (sheet.immune or ())
        if kind in USUAL_TYPES or is_an_immunity:
            continue
        guess = f" Did you mean {near}?" if (near := likely_slip(kind, (*USUAL_TYPES, *CONDITION_IMMUNITIES))) else ""
        if guess or kind in against_blows:
            remark = (
                f"{kind} is taken as a damage type of its own, so only blows of that very type will meet it.{guess}"
            )
            if remark not in remarks:
                remarks.append(remark)
