"""Which actions a character has, and the steps that one comes to."""

from functools import lru_cache

from msgspec import Struct

from projections.character import Character, unpacked_actions
from projections.refusal import Refusal, advise_with_blanks, refusal_of
from projections.rules.core import modifiers
from projections.rules.core.rule_set import RuleSet
from projections.stored.actions import MOST_ACTIONS, MOST_ATTACKS, Action
from projections.stored.events import ActionGiven, ActionRemoved
from projections.words import listed, name_key
from projections.workings import CORE, Rule, Workings

FULL_ATTACK = Rule(
    "action.full-attack", CORE,
    "Each attack goes at the first target who is still conscious, and else at the last. Those on the dead are passed "
    "over. The staggered, the disabled and those with a partial action make only the first. Haste's comes last.",
)  # fmt: skip
_ONE_ATTACK_ONLY = ("staggered", "disabled", "partial-action")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class Stroke(Struct, frozen=True):
    """One attack, or the one landing of an action that makes none."""

    action: Action
    bonus: int | None
    label: str  # such as "second claw"


def find(c: Character, title: str) -> Action | None:
    return _by_key(c.packed_actions).get(name_key(title)) if c.packed_actions else None


@lru_cache(maxsize=256)
def _by_key(packed: bytes) -> dict[str, Action]:
    return {name_key(each.title): each for each in reversed(unpacked_actions(packed))}


def named(c: Character, title: str) -> Action:
    if action := find(c, title):
        return action
    hints = [f"They have {listed((each.title for each in c.actions), most=20)}."] if c.actions else []
    give_it = advise_with_blanks("Give it", "action", "attack", "damage", targets=c.name, title=title)
    raise refusal_of(c.name, f"has no action called {title}", *hints, give_it, code="unknown-name")


def give(work: Workings, c: Character, event: ActionGiven) -> None:
    new, old = event.action, find(c, event.action.title)
    c.set_actions(tuple(new if each == old else each for each in c.actions) if old else (*c.actions, new))
    if len(c.actions) > MOST_ACTIONS:
        raise Refusal(f"The limit for one character's actions is {MOST_ACTIONS}.", code="past-limit")
    parts_of(c, new)
    for routine in _routines_with(c, new.title):
        parts_of(c, routine)
    work.explain(FULL_ATTACK, "{}: {:action}", new.title, new)


def remove(work: Workings, c: Character, event: ActionRemoved) -> None:
    gone = named(c, event.title)
    for routine in _routines_with(c, gone.title):
        work.announce(FULL_ATTACK, "{} cannot be done without it", routine.title)
    c.set_actions(tuple(each for each in c.actions if each != gone))


def _routines_with(c: Character, title: str) -> list[Action]:
    return [each for each in c.actions if name_key(title) in map(name_key, each.routine)]


def parts_of(c: Character, action: Action) -> list[Action]:
    if not action.routine:
        return [action]
    parts = [named(c, title) for title in action.routine]
    for part in parts:
        if part.routine:
            raise Refusal(f"The routine {action.title} cannot have the routine {part.title} in it.", code="conflict")
    return parts


def kept_to_one_attack(rules: RuleSet, c: Character) -> str:
    """The condition that does so, if they have one."""
    for word in modifiers.conditions_of(rules, c):
        if word in _ONE_ATTACK_ONLY:
            return word
    return ""


def strokes(rules: RuleSet, c: Character, action: Action, *, once: bool) -> list[Stroke]:
    is_hasted = bool(c.effects) and any(effect.terms.extra_attack for effect in c.effects)
    return _strokes(tuple(parts_of(c, action)), once or bool(kept_to_one_attack(rules, c)), is_hasted)


@lru_cache(maxsize=256)
def _strokes(parts: tuple[Action, ...], once: bool, is_hasted: bool) -> list[Stroke]:
    made: list[tuple[Action, int | None]] = []
    for part in parts:
        made += [(part, bonus) for bonus in part.attack * part.count] or [(part, None)]
    if once:
        del made[1:]
    elif is_hasted:
        made += [each for each in made if each[1] is not None][:1]
    if len(made) > MOST_ATTACKS:
        raise Refusal(f"The limit for the attacks of one action is {MOST_ATTACKS}.", code="past-limit")
    titles = [part.title for part, _ in made]
    return [
        Stroke(part, bonus, _label(part, titles[: at + 1].count(part.title), titles.count(part.title)))
        for at, (part, bonus) in enumerate(made)
    ]


def _label(action: Action, number: int, of: int) -> str:
    if of == 1:
        return action.title
    is_a_plural = action.count > 1 and action.title.endswith("s") and not action.title.endswith("ss")
    one = action.title[:-1] if is_a_plural else action.title
    return f"{_ORDINALS[number - 1]} {one}" if number <= len(_ORDINALS) else f"{one} {number}"
