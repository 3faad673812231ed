"""An effect's values: as they are typed, and as a known effect has them."""

import re
from typing import TypeVar, get_args

from msgspec.structs import replace

from ledger.writing import defences, limits
from ledger.writing.context import Context
from ledger.writing.dice import Amount, read_dice, sides_of
from projections.character import REGENERATION_OFF, Character
from projections.gametime.durations import check_duration
from projections.refusal import Refusal, reader
from projections.rules.damage.saves import COUP, DRAIN
from projections.rules.effects.known_effects import KNOWN, Giving, Known, built_in
from projections.stored.sheet import ABILITIES, ENERGY, USUAL_CONDITIONS
from projections.stored.terms import Affliction, Harm, Onset, Quantity, Save, Score, Terms
from projections.words import likely_slip, listed, nearest, shown, word_key

_Word = TypeVar("_Word", bound=str)
_KNOWN_KEYS = {word_key(name): name for name in KNOWN}
_SPELT_OUT = {
    "constitution": "con",
    "strength": "str",
    "dexterity": "dex",
    "fortitude": "fort",
    "reflex": "ref",
    "attacks": "attack",
}
# Words that the GM may give as a condition, though some rule set also works them out.
ALSO_GIVEN = ("staggered", "unconscious", "flat-footed", "fatigued")


@reader
def as_word(typed: str, what: str) -> str:
    word = "-".join(limits.word(typed, what).lower().split())
    if not word_key(word):
        raise Refusal(f"{shown(typed)} is not {what}.")
    return word


def worked_out(context: Context, word: str) -> str | None:
    """The condition of that name that the rules work out, if there is one."""
    known = ("dead", "surprised", REGENERATION_OFF, *context.rules.conditions.worked_out)
    return next((each for each in known if word_key(each) == word_key(word)), None)


@reader
def condition(context: Context, typed: str, *, removing: bool = False) -> str:
    """One that the GM may give or remove."""
    word = as_word(typed, "a condition")
    word = next((each for each in ALSO_GIVEN if word_key(each) == word_key(word)), word)
    known = worked_out(context, word)
    if known and word not in ALSO_GIVEN and not (removing and known in context.rules.liftable):
        raise Refusal(
            f"The rules work out {known} themselves, so it cannot be {'removed' if removing else 'given'}.",
            "Adjust the pool behind it, or use another word, such as asleep.",
            code="not-allowed",
        )
    if word in ALSO_GIVEN or known:
        return known or word
    if not removing and word.partition(":")[0] in KNOWN:
        context.remarks.append(f"As a condition, {word} is only a word. For one that the rules play, use effect.")
    if word not in USUAL_CONDITIONS and not removing and (near := likely_slip(word, USUAL_CONDITIONS)):
        context.remarks.append(f"{word} is taken as a condition of its own. Did you mean {near}?")
    return word


@reader
def own_name(context: Context, typed: str) -> str:
    """Of an effect that is not a known one."""
    name = as_word(typed, "an effect's name")
    if worked_out(context, name) or word_key(name) in map(word_key, (*context.rules.conditions.checks, DRAIN, COUP)):
        raise Refusal(f"The rules use the word {name} themselves, so it cannot name an effect.", code="not-allowed")
    return name


def name_of(context: Context, typed: str) -> str:
    """As a bearer has it: bleed with no amount, but resist-energy with its type."""
    stem, _, argument = typed.partition(":")
    name = _KNOWN_KEYS.get(_key(stem))
    if name is None or word_key(typed) in context.state.defined:
        return as_word(typed, "an effect's name")
    if ability := defences.ability_called(argument.rpartition(":")[2]):
        return f"{name}:{ability}"
    return f"{name}:{energy(argument)}" if KNOWN[name].argument == "TYPE" and argument else name


def _key(name: str) -> str:
    return word_key(name).replace("'", "")


@reader
def known(context: Context, typed: str, bearer: Character, by: Character | None, level: int | None) -> Terms | None:
    """A campaign's own effects come before the built-in ones."""
    caster_level = level or level_of(by, bearer)
    if terms := context.state.defined.get(word_key(typed)):
        return replace(terms, by=by.id if by else "", caster_level=caster_level)
    stem, _, argument = limits.word(typed, "an effect's name").partition(":")
    if (name := _KNOWN_KEYS.get(_key(stem))) is None:
        return None
    return _built_in(name, KNOWN[name], argument.strip(), by, caster_level)


def level_of(by: Character | None, bearer: Character) -> int:
    return by.caster_level if by else bearer.level


@reader
def rounds(context: Context, typed: Amount) -> int:
    """Dice are rolled once, for all who are given it."""
    roll = context.roller.throw("rounds", read_dice(typed), None)
    if roll.faces:
        context.remarks.append(f"Rolled for the rounds: {roll.working()} = {roll.total()}.")
    return limits.number(roll.total(), "`rounds`", 1)


def _built_in(name: str, effect: Known, argument: str, by: Character | None, level: int) -> Terms:
    if argument and not effect.argument:
        raise Refusal(f"{name} takes nothing after a colon.")
    if effect.argument == "TYPE" and not argument:
        raise Refusal(f"{name} needs its energy, as in {name}:fire.", code="missing-field")
    if effect.needs_a_giver and by is None:
        raise Refusal(f"{name} needs its caster.", "Name them with `by`.", code="missing-field")
    kind = energy(argument) if effect.argument == "TYPE" else ""
    damage = (harm(argument),) if effect.argument == "AMOUNT" and argument else ()
    # A bleed of an ability runs beside one of points, so it has a name of its own.
    variety = kind or "".join(each.type for each in damage if each.type in ABILITIES)
    return built_in(Giving(f"{name}:{variety}" if variety else name, level, by.id if by else "", kind, damage))


def _all_known(context: Context) -> list[str]:
    return [*(terms.name for terms in context.state.defined.values()), *KNOWN]


def require_no_slip(context: Context, own: Terms) -> None:
    """An effect that does nothing, and is spelt almost as a known one is, was meant to be that one."""
    if not own.phrases() and likely_slip(own.name.partition(":")[0], _all_known(context)):
        raise unknown(context, own.name, "For a mere word of that spelling, give it as a condition.")


def unknown(context: Context, typed: str, *hints: str) -> Refusal:
    names = _all_known(context)
    guess = f" Did you mean {near}?" if (near := nearest(typed.partition(":")[0], names)) else ""
    return Refusal(
        f"{shown(typed)} is not a known effect.{guess}", *hints, f"The known ones are {listed(names, most=40)}."
    )


def require_sense(terms: Terms) -> Terms:
    """Refuses values that would silently do nothing."""
    if terms.kind == "bleed" and not terms.damage:
        raise Refusal("A bleed needs its amount, as in bleed:3.", code="missing-field")
    needs = {
        "`every`, `times` and `onset` need `damage` or `save`.": (terms.every or terms.times or terms.onset)
        and not terms.ticks,
        "`cure` needs `save`.": terms.cure and not terms.save,
        "`absorbs` needs `dr`.": terms.absorbs and not (terms.ward or (terms.defences and terms.defences.dr)),
    }
    for message, is_lacking in needs.items():
        if is_lacking:
            raise Refusal(message, code="missing-field")
    limits.number(len(terms.damage_dice), "the dice of one tick", 0, 100)
    return terms


def quantity(typed: Amount) -> Quantity:
    dice = read_dice(typed)
    if not (dice.terms or dice.bonus):
        raise Refusal("An amount must be at least 1.")
    return Quantity(dice.text, dice.bonus, tuple(sides_of(dice)))


@reader
def harm(typed: Amount) -> Harm:
    amount, colon, kind = str(typed).partition(":")
    if not colon:
        return Harm(quantity(amount))
    return Harm(quantity(amount), defences.ability_called(kind) or defences.damage_type(kind))


@reader
def energy(typed: str) -> str:
    kind = defences.damage_type(typed)
    if kind not in ENERGY:
        raise Refusal(f"{kind!r} is not an energy type.", f"Choose {listed(ENERGY, 'or', most=9)}.")
    return kind


@reader
def ward(typed: str) -> tuple[str, int]:
    kind, amount = _word_and_number(typed, "a ward", "fire:72")
    return energy(kind), limits.number(amount, "a ward", 1)


@reader
def bonus(typed: str) -> tuple[Score, int]:
    score, amount = _word_and_number(typed, "a bonus", "con+4 or will-2")
    return one_of(score, get_args(Score), "A bonus is to"), amount


@reader
def save(typed: str) -> tuple[Save, int]:
    kind, dc = _word_and_number(typed, "a save", "fort:14")
    return one_of(kind, get_args(Save), "A save is"), limits.number(dc, "a DC", 1)


def affliction(typed: str) -> Affliction:
    kind: Affliction = one_of(typed, get_args(Affliction)[1:], "An effect's kind is")
    return kind


@reader
def onset(typed: int | str) -> Onset:
    """A length, or dice and a unit: "1d3 days". With no space, 1d12h is a day and a half."""
    rolled = re.fullmatch(r"(\d*d\d+(?: ?[+-] ?\d+)?) +([a-z]+)", limits.text(str(typed), "an onset").lower())
    if not rolled:
        return Onset(Quantity(bonus=1), limits.seconds(typed))
    count, unit = quantity(rolled[1]), limits.seconds(f"1 {rolled[2]}")
    check_duration(max(1, sum(count.sides) + count.bonus) * unit)
    return Onset(count, unit)


def _word_and_number(typed: str, what: str, example: str) -> tuple[str, int]:
    found = re.fullmatch(r"([a-z ]+?)[ :=]*([+\-–−]?\d+)", limits.word(typed, what).lower())
    if not found:
        raise Refusal(f"Cannot read {shown(typed)} as {what}.", f"Type it like {example}.")
    return found[1], limits.read_number(found[2], what)


@reader
def one_of(typed: str, words: tuple[_Word, ...], start: str) -> _Word:
    for word in words:
        if word_key(word) == _SPELT_OUT.get(word_key(typed), word_key(typed)):
            return word
    raise Refusal(f"{start} {listed(words, 'or', most=12)}, not {shown(typed)}.")
