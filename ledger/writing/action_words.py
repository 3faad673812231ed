"""Reads the values of an action and of its doing, as they are typed."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.writing import defences, limits, terms
from ledger.writing.context import Context
from ledger.writing.dice import Amount
from projections.character import Character
from projections.refusal import Refusal, reader
from projections.rules.actions import repertoire
from projections.rules.characters.roster import MOST_LEVELS
from projections.stored.actions import MOST_ATTACKS, Gift, Thrown, Typed
from projections.stored.sheet import ABILITIES
from projections.stored.terms import Harm
from projections.words import listed, name_key, shown, word_key

Several = int | str | Sequence[int | str | None]  # a list, or one string with commas between


def pieces(typed: Several, separators: str = ",") -> list[str]:
    """With "-" for one that is missing."""
    values = [typed] if isinstance(typed, int | str) else typed
    texts = ["-" if each is None else limits.text(str(each), "a list") for each in values]
    found = [piece.strip() or "-" for text in texts for piece in re.split(f"[{separators}]", text)]
    limits.number(len(found), "the attacks of one action", 0, MOST_ATTACKS)
    return found


@reader
def title(typed: str) -> str:
    word = limits.word(typed, "a title")
    if not name_key(word) or "," in word:
        raise Refusal(f"{shown(typed)} cannot be a title.", "A title needs a letter or digit, and has no comma.")
    return word


@reader
def title_meant(c: Character, typed: str) -> str:
    """A whole title, or else the only one that starts so. If none does, it is left for the rules to refuse."""
    if action := repertoire.find(c, title(typed)):
        return action.title
    fitting = [each.title for each in c.actions if name_key(each.title).startswith(name_key(typed))]
    if len(fitting) > 1:
        raise Refusal(f"{shown(typed)} could be {listed(fitting, 'or')}.", "Type more of it.", code="ambiguous-name")
    return fitting[0] if fitting else title(typed)


@reader
def bonuses(typed: Several) -> tuple[int, ...]:
    return tuple(limits.read_number(each, "an attack bonus") for each in pieces(typed, ",/"))


@reader
def critical(typed: str) -> tuple[int, int]:
    """The lowest face that threatens, and the multiplier."""
    plain = limits.word(typed, "a critical").lower().replace(" ", "").replace("×", "x").replace("–", "-")
    found = re.fullmatch(r"/?(?:(\d{1,2})-20|20)?(?:/?x(\d{1,2}))?", plain)
    if not found or plain == "/":
        raise Refusal(f"Cannot read {shown(typed)} as a critical.", "Type it like 19-20, x3 or 18-20/x4.")
    threat = limits.number(int(found[1] or 20), "a threat range", 2, 20)
    return threat, limits.number(int(found[2] or 2), "a multiplier", 2, 20)


@reader
def damage(context: Context, typed: Amount) -> tuple[Harm, tuple[str, ...]]:
    """AMOUNT[:TYPE]. An ability stays with the amount, and other types are returned apart."""
    amount, _, kinds = str(typed).partition(":")
    if ability := defences.ability_called(kinds):
        return Harm(terms.quantity(amount), ability), ()
    return Harm(terms.quantity(amount)), types(context, [kinds] if kinds else [])


def types(context: Context, typed: Sequence[str]) -> tuple[str, ...]:
    found = defences.damage_types(typed)
    return tuple(kind if kind == "nonlethal" else defences.known_type(context.state, kind) for kind in found)


@reader
def extra(context: Context, typed: Amount) -> Harm:
    harm = terms.harm(typed)
    is_known = not harm.type or harm.type in ABILITIES
    return harm if is_known else replace(harm, type=defences.known_type(context.state, harm.type))


@reader
def gift(context: Context, typed: str, doer: Character) -> Gift:
    # At the highest level, so that only what no caster could give is refused.
    known = terms.known(context, typed, doer, doer, MOST_LEVELS)
    if known is None:
        raise terms.unknown(context, typed, "To give one of your own, define it first.")
    terms.require_sense(known)
    if defined := context.state.defined.get(word_key(typed)):
        return Gift(defined.name, defined=defined, is_a_boon=known.is_a_boon)
    harm = known.damage if known.kind == "bleed" else ()
    return Gift(known.name, known.name.partition(":")[2], harm, is_a_boon=known.is_a_boon)


@reader
def drain(typed: int | str) -> tuple[int, int]:
    levels, colon, dc = str(typed).partition(":")
    count = limits.read_number(levels, "negative levels", 1, MOST_LEVELS)
    return count, limits.read_number(dc, "a DC", 1) if colon else 0


def rolls(faces: Several | None, totals: Several | None) -> tuple[Typed, ...]:
    """For each attack, FACE[:CONFIRMATION] or the same of totals."""
    from_faces, from_totals = (
        _thrown(faces or (), are_totals=False),
        _thrown(() if totals is None else totals, are_totals=True),
    )
    found = []
    for at in range(max(len(from_faces), len(from_totals))):
        given = [each[at] for each in (from_faces, from_totals) if at < len(each) and each[at] != Typed()]
        if len(given) > 1:
            raise Refusal(
                f"Attack {at + 1} has both a `roll` and a `total`.", "Put - for one of them.", code="conflict"
            )
        found.append(given[0] if given else Typed())
    return tuple(found)


@reader
def _thrown(typed: Several, *, are_totals: bool) -> list[Typed]:
    def one(piece: str) -> Thrown | None:
        if piece.strip() in ("", "-"):
            return None
        if are_totals:
            return Thrown(total=limits.read_number(piece, "an attack total"))
        return Thrown(limits.read_number(piece, "the face of a d20", 1, 20))

    return [Typed(one(first), one(second)) for first, _, second in (each.partition(":") for each in pieces(typed))]


@reader
def amounts(typed: Several) -> tuple[int | None, ...]:
    return tuple(None if each == "-" else limits.read_number(each, "an amount", 0) for each in pieces(typed))
