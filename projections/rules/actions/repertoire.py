"""Which actions a character has, and the steps that one comes to."""

from msgspec import Struct

from projections.character import Character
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
    key = name_key(title)
    return next((each for each in c.actions if name_key(each.title) == key), None)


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
    parts = [named(c, title) for title in action.routine]
    for part in parts:
        if part.routine:
            raise Refusal(f"The routine {action.title} cannot have the routine {part.title} in it.", code="conflict")
    return parts or [action]


def kept_to_one_attack(rules: RuleSet, c: Character) -> str:
    """The condition that does so, if they have one."""
    return next((word for word in modifiers.conditions_of(rules, c) if word in _ONE_ATTACK_ONLY), "")


def strokes(rules: RuleSet, c: Character, action: Action, *, once: bool) -> list[Stroke]:
    made: list[tuple[Action, int | None]] = []
    for part in parts_of(c, action):
        made += [(part, bonus) for bonus in part.attack * part.count] or [(part, None)]
    if once or kept_to_one_attack(rules, c):
        del made[1:]
    elif any(effect.terms.extra_attack for effect in c.effects):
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
