"""An action in words, as a stat block would put it."""

from projections.gametime.durations import ROUND, write_duration
from projections.stored.actions import Action
from projections.stored.terms import SAVE_NAMES, Terms
from projections.words import counted


def in_words(action: Action) -> str:
    """Such as "2 x +8 melee, 1d6+5 slashing, 19-20/x2, rend 1d6+7"."""
    if action.routine:
        return ", then ".join(action.routine) + "".join(f", not played: {each}" for each in action.not_played)
    said = [*_to_hit(action), *_to_harm(action)]
    for gift in action.gives:
        does = _does(gift.defined) if gift.defined and not gift.defined.secret else list(map(str, gift.harm))
        said.append(f"gives {gift.name}" + (f" ({'; '.join(does)})" if does else ""))
    if action.heals:
        said.append(
            f"heals {action.heal or action.heal_dice}" + (f", augment {action.augment}" if action.augment else "")
        )
    said += [flag for flag in action.flags if not (flag == "touch" and action.attack)]
    if action.at_wounds:
        said.append("aimed at wounds")
    if action.caster_level:
        said.append(f"CL {action.caster_level}")
    if action.spend:
        said.append(f"spends {action.spend}")
    if action.recharge:
        said.append(f"recharges in {action.recharge} rounds")
    if action.not_played:
        said.append(f"not played: {', '.join(action.not_played)}")
    return ", ".join(said)


def _does(terms: Terms) -> list[str]:
    if terms.rolled_rounds is None:
        return terms.phrases()
    unit = "rounds" if terms.rounds_for_each <= 1 else f"x {write_duration(terms.rounds_for_each * ROUND)}"
    return [*terms.phrases(), f"for {terms.rolled_rounds} {unit}"]


def _to_hit(action: Action) -> list[str]:
    if action.save:
        return [f"{SAVE_NAMES[action.save[0]]} DC {action.save[1]} {'negates' if action.negates else 'for half'}"]
    if not action.attack:
        return []
    said = "/".join(f"{bonus:+}" for bonus in action.attack) + (" ranged" if action.ranged else " melee")
    said += " touch" if "touch" in action.flags else ""
    return [f"{action.count} x {said}" if action.count > 1 else said]


def _to_harm(action: Action) -> list[str]:
    said = []
    if action.damage:
        kinds = [f"({kind} weapon)" if kind.startswith("+") else kind for kind in action.types]
        said.append(str(action.damage) if action.damage.type else " ".join([str(action.damage.amount), *kinds]))
    if (action.threat, action.multiplier) != (20, 2):
        said.append(f"{f'{action.threat}-' if action.threat < 20 else ''}20/x{action.multiplier}")
    said += [f"plus {extra}" for extra in action.extras]
    if action.rend:
        said.append(f"rend {action.rend}")
    if action.drain:
        said.append(counted(action.drain, "negative level") + (f" (DC {action.drain_dc})" if action.drain_dc else ""))
    return said
