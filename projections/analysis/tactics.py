"""What a simulated character does, and to whom. It is simple on purpose, and is printed with every answer."""

from collections.abc import Callable
from typing import Literal, get_args

from projections.character import Character
from projections.refusal import Refusal
from projections.rules.actions import loads, repertoire
from projections.rules.core.rule_set import RuleSet
from projections.stored.actions import Action
from projections.stored.sheet import ABILITIES

Chance = Callable[[], float]  # gives a number from 0 up to 1, as `random.random` does

Aiming = Literal["spread", "focus"]
AIMINGS: tuple[Aiming, ...] = get_args(Aiming)
_POINTS_FOR_AN_ABILITY = 5
_WHOM = {"spread": "any conscious foe", "focus": "the conscious foe with the fewest points"}


def in_words(aiming: Aiming) -> list[str]:
    return [
        f"Each heals a dying ally if they can, and else does their most harmful action on {_WHOM[aiming]}.",
        "A full attack stays on its target, fallen or not. A burst catches half the foes. Nobody flees.",
    ]


def harmful(c: Character) -> list[Action]:
    """The highest mean damage first, and on a tie the first given."""
    able = [(action, parts) for action in c.actions if (parts := _parts(c, action)) and any(it.harms for it in parts)]
    return [action for action, parts in sorted(able, key=lambda each: -sum(map(_mean_damage, each[1])))]


def healing(c: Character) -> list[Action]:
    """The one that heals most first."""
    return sorted((each for each in c.actions if each.heals), key=lambda each: -loads.healing_of(c, each)[1].average)


def _parts(c: Character, action: Action) -> list[Action]:
    try:
        return repertoire.parts_of(c, action)
    except Refusal:
        # A routine that has lost one of its actions.
        return []


def _mean_damage(action: Action) -> float:
    """With every attack hitting, and before any defence."""
    harms = [harm for harm in (action.damage, *action.extras) if harm]
    once = sum(harm.amount.average * (_POINTS_FOR_AN_ABILITY if harm.type in ABILITIES else 1) for harm in harms)
    attacks = max(1, len(action.attack) * action.count)
    return once * attacks + (action.rend.average if action.rend and attacks > 1 else 0)


def targets(rules: RuleSet, action: Action, foes: list[Character], aiming: Aiming, chance: Chance) -> list[Character]:
    """`foes` are the conscious ones."""
    count = (len(foes) + 1) // 2 if action.is_a_burst else 1
    if aiming == "focus":
        return sorted(foes, key=lambda c: c.temp + sum(pool.left(c) for pool in rules.pools_of(c)))[:count]
    left = foes.copy()
    return [left.pop(int(chance() * len(left))) for _ in range(count)]
