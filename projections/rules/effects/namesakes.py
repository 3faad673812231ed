"""Poisons and diseases that share a name. Every stat block calls its own just poison, or disease."""

import re

from msgspec.structs import replace

from projections.character import Character
from projections.lasting import Effect
from projections.rules.effects import effects
from projections.state import State
from projections.stored.events import Dose, Saved
from projections.stored.terms import Terms
from projections.workings import RULING, Rule

ANOTHER = Rule(
    "action.another-affliction", RULING,
    "A poison or a disease that an action gives is a further dose only if it has the same name and numbers. One with "
    "other numbers runs its own course, under a name such as poison-2. A save stays with its own through a correction.",
)  # fmt: skip
_KINDS = ("poison", "disease")


def _stem(name: str) -> str:
    return re.sub(r"-\d+$", "", name)


def _called(c: Character, name: str) -> list[Effect]:
    return [effect for effect in c.effects if _stem(effect.name) == _stem(name)]


def _course_of(terms: Terms) -> tuple[object, ...]:
    return terms.kind, terms.save, terms.damage, terms.period, terms.times, terms.onset, terms.cure


def kept_apart(c: Character, terms: Terms) -> Terms:
    """Under the name that it is to have on this victim."""
    if terms.kind not in _KINDS:
        return terms
    held = [effect.terms for effect in _called(c, terms.name)]
    for other in held:
        if _course_of(other) == _course_of(terms):
            return replace(terms, name=other.name)
    name, number = terms.name, 1
    while effects.find(c, name):
        number += 1
        name = f"{_stem(terms.name)}-{number}"
    # Or its number would tell of a secret one.
    is_secret = terms.secret or (name != terms.name and any(other.secret for other in held))
    return replace(terms, name=name, secret=is_secret)


def dose_of(state: State, effect: Effect) -> Dose | None:
    """None unless an action gave it, since only then can a correction change its name."""
    terms, giver = effect.terms, state.find(effect.terms.by)
    gifts = [_stem(gift.name) for action in giver.actions for gift in action.gives] if giver else []
    return (terms.by, terms.save[1]) if terms.kind in _KINDS and terms.save and _stem(terms.name) in gifts else None


def saved_against(c: Character, event: Saved) -> Effect | None:
    """A correction may have changed its giver or its DC. If both differ, it is another."""
    if event.dose is None:
        return effects.find(c, event.against)
    by, dc = event.dose

    def likeness(effect: Effect) -> int:
        return (effect.terms.by == by) + (effect.terms.save is not None and effect.terms.save[1] == dc)

    alike = [effect for effect in _called(c, event.against) if likeness(effect)]
    return max(alike, key=lambda effect: (likeness(effect), effect.name == event.against), default=None)
