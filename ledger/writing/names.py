"""From what a GM types to the characters meant."""

from collections.abc import Sequence

from ledger.writing import limits
from projections.character import Character
from projections.refusal import Refusal, advise
from projections.sheet import Sheet
from projections.state import State, in_order
from projections.words import listed, many, name_key, nearest, shown, split_number

Targets = str | Sequence[str]


class Identity(str):
    """A character's id, given where a name is asked for. A stored entry means the same one whatever their name."""


def _identified(state: State, who: Identity) -> Character:
    """One whose adding was voided gets a stand-in, so that the fold can strand what is aimed at them."""
    return state.find(who) or Character(str(who), state.name_of(who), "npc", 0, Sheet(), (0,), 0, 0, 0, dead=True)


def one(state: State, typed: str) -> Character:
    """An exact match, then a unique prefix, then a unique prefix with the name's closing number."""
    if isinstance(typed, Identity):
        return _identified(state, typed)
    key = name_key(limits.text(typed, "a name", needed=True))
    if exact := state.named(key):
        return exact
    if key in limits.GROUPS or "*" in key or "," in key or not key:
        raise Refusal(f"This takes one character, and {shown(typed)} is not one.")
    keyed = [(name_key(c.name), c) for c in state.active.values()]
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
    names = [c.name for c in state.everyone()]
    near = nearest(typed, names[:500])
    hint = f"The characters are {listed(names, most=12)}." if names else "Add someone first."
    if typed.strip()[:1].isdigit():
        hint = "A name comes first. An amount goes after it, and a length or a number of days after its flag."
    raise Refusal(
        f"Nobody is called {shown(typed)}." + (f" Did you mean {near}?" if near else ""), hint, code="unknown-name"
    )


def words_of(targets: Targets | None) -> list[str]:
    """Each name, pattern and group by itself."""
    words: list[str] = []
    for each in many(targets or ()):
        words += [each] if isinstance(each, Identity) else [word for word in each.split(",") if word.strip()]
    return words


def several(state: State, targets: Targets) -> tuple[list[Character], set[str]]:
    """The characters in the order typed, and the ids of those who came only with a group or a pattern."""
    words = words_of(targets)
    limits.number(len(words), "a number of targets", 0, limits.MOST_TARGETS)
    found: dict[str, Character] = {}
    named = set()
    for word in dict.fromkeys(words):
        key = name_key(limits.text(word, "a name"))
        if key in limits.GROUPS:
            found |= {c.id: c for c in state.everyone() if c.role in limits.GROUPS[key]}
        elif "*" in key:
            fitting = {c.id: c for c in state.everyone() if _fits(name_key(c.name), key.split("*"))}
            if not fitting:
                raise Refusal(
                    f"No name fits {shown(word)}.", advise("See who is in play", "status"), code="unknown-name"
                )
            found |= fitting
        else:
            c = one(state, word)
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


def chosen(state: State, targets: Targets | None, excepting: Targets | None = None) -> list[Character]:
    """For reading: no targets means everyone in play."""
    left_out = {c.id for c in several(state, excepting or ())[0]}
    return [c for c in in_order(several(state, targets or "all")[0]) if c.id not in left_out]
