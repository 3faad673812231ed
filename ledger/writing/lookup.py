"""From what a GM types to the characters meant."""

from collections.abc import Mapping, Sequence

from ledger.writing import limits
from projections.character import Character
from projections.refusal import Refusal, advise, reader
from projections.state import State, in_order
from projections.stored.sheet import Sheet
from projections.words import listed, many, name_key, nearest, shown, split_number

Targets = str | Sequence[str]


class Identity(str):
    """A character's id, given where a name is asked for. A stored entry means the same one whatever their name."""


def _identified(state: State, who: Identity) -> Character:
    """One whose adding was voided gets a stand-in, so that the fold can strand what is aimed at them."""
    return state.find(who) or Character(str(who), state.name_of(who), "npc", 0, Sheet(), (0,), 0, 0, 0, dead=True)


@reader
def one(state: State, typed: str, among: Sequence[Character] | None = None) -> Character:
    """An exact match, then a unique prefix, then a unique prefix with the name's closing number.

    A prefix finds only those in play, unless `among` gives others."""
    if isinstance(typed, Identity):
        return _identified(state, typed)
    key = name_key(limits.text(typed, "a name", needed=True))
    if exact := state.named(key):
        return exact
    if key in limits.GROUPS or "*" in key or "," in key or not key:
        raise Refusal(f"This takes one character, and {shown(typed)} is not one.")
    keyed = [(name_key(c.name), c) for c in (state.active.values() if among is None else among)]
    found = [c for name, c in keyed if name.startswith(key)]
    stem, number = split_number(key)
    if len(found) != 1 and stem and number is not None:
        numbered = [c for name, c in keyed if name.startswith(stem) and split_number(name)[1] == number]
        found = numbered if len(numbered) == 1 else found or numbered
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            f"{shown(typed)} could be {listed((c.name for c in in_order(found)), 'or')}.",
            "Type more of it.",
            code="ambiguous-name",
        )
    names = [c.name for c in (state.everyone() if among is None else among)]
    near = nearest(typed, names[:500])
    hint = "Add someone first." if among is None else "There is nobody to choose from."
    if names:
        hint = f"The characters are {listed(names, most=12)}."
    if typed.strip()[:1].isdigit():
        hint = "A name comes first. An amount goes after it, and a length or a number of days after its flag."
    raise Refusal(
        f"Nobody is called {shown(typed)}." + (f" Did you mean {near}?" if near else ""), hint, code="unknown-name"
    )


def is_a_group(word: str) -> bool:
    return "*" in word or name_key(word) in limits.GROUPS


def words_of(targets: Targets | None) -> list[str]:
    """Each name, pattern and group by itself."""
    words: list[str] = []
    for each in many(targets or ()):
        words += [each] if isinstance(each, Identity) else [word for word in each.split(",") if word.strip()]
    return words


@reader
def several(
    state: State, targets: Targets, among: Sequence[Character] | None = None
) -> tuple[list[Character], set[str]]:
    """The characters in the order typed, and the ids of those who came only with a group or a pattern."""
    words = words_of(targets)
    limits.number(len(words), "a number of targets", 0, limits.MOST_TARGETS)
    found: dict[str, Character] = {}
    named, everyone = set(), state.everyone() if among is None else among
    for word in dict.fromkeys(words):
        key = name_key(limits.text(word, "a name"))
        if key in limits.GROUPS:
            found |= {c.id: c for c in everyone if c.role in limits.GROUPS[key]}
        elif "*" in key:
            fitting = {c.id: c for c in everyone if _fits(name_key(c.name), key.split("*"))}
            if not fitting:
                raise Refusal(
                    f"No name fits {shown(word)}.", advise("See who is in play", "status"), code="unknown-name"
                )
            found |= fitting
        else:
            c = one(state, word, among)
            found[c.id] = c
            named.add(c.id)
    return list(found.values()), found.keys() - named


def _fits(name: str, pieces: list[str]) -> bool:
    first, *middle, last = pieces
    at = len(first)
    for piece in middle:
        at = name.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return name.startswith(first) and name.endswith(last) and at <= len(name) - len(last)


def chosen(
    state: State, targets: Targets | None, excepting: Targets | None = None, among: Sequence[Character] | None = None
) -> list[Character]:
    """For reading: no targets means everyone in play, or all of `among`."""
    left_out = {c.id for c in several(state, excepting or (), among)[0]}
    return [c for c in in_order(several(state, targets or "all", among)[0]) if c.id not in left_out]


def retired(state: State) -> list[Character]:
    return [c for c in state.out_of_play() if c.retired]


def past_or_present(state: State, targets: Targets) -> set[str]:
    """For the log. A group or a pattern takes in the retired, and a prefix does if it fits nobody in play."""
    found: set[str] = set()
    for word in words_of(targets):
        key = name_key(word)
        is_many = key in limits.GROUPS or "*" in key
        fits_at_once = not is_many and (state.named(key) or _starts_a_name_in_play(state, key))
        among = None if fits_at_once else [*state.everyone(), *retired(state)]
        found |= {c.id for c in several(state, [word], among)[0]}
    return found


def _starts_a_name_in_play(state: State, key: str) -> bool:
    try:
        one(state, key)
    except Refusal as refusal:
        return refusal.code == "ambiguous-name"
    return True


@reader
def encounter(state: State, typed: str) -> list[Character]:
    """Those who wait for it, by its name or a unique start of that."""
    key, known = name_key(limits.word(typed, "an encounter")), dict.fromkeys(state.archive.waiting.values())
    fitting = [name for name in known if name_key(name) == key] or [n for n in known if name_key(n).startswith(key)]
    if len(fitting) > 1:
        raise Refusal(f"{shown(typed)} could be {listed(fitting, 'or')}.", "Type more of it.", code="ambiguous-name")
    if not fitting:
        hint = f"Those that wait are {listed(known)}." if known else "None has been prepared."
        raise Refusal(f"Nobody waits for an encounter {shown(typed)}.", hint, code="unknown-name")
    return [c for c in state.waiting() if c.encounter == fitting[0]]


def encounter_to_wait_for(state: State, typed: str | None) -> str:
    """As it is already spelt, if others wait for it."""
    if typed is None:
        return ""
    name = limits.word(typed, "an encounter")
    return next((each for each in state.archive.waiting.values() if name_key(each) == name_key(name)), name)


@reader
def faces_by_name(typed: str | Mapping[str, int | None]) -> Mapping[str, int | None]:
    """From "ana=14,g2=3"."""
    if not isinstance(typed, str):
        return typed
    found: dict[str, int | None] = {}
    for piece in limits.text(typed, "the saves", needed=True).split(","):
        name, sign, face = piece.partition("=")
        if not sign:
            raise Refusal(f"Cannot read {shown(piece)} as a save.", "Type them like ana=14,g2=3.")
        found[name] = None if face.strip() in ("", "-") else limits.read_number(face, "the face of a d20", 1, 20)
    return found
