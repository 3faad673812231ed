"""The special attacks whose numbers are played: those that ride on an attack, rend, and a breath weapon."""

import re

from msgspec.structs import replace

from ledger.formats.offence import amounts
from ledger.writing import terms
from projections.stored.actions import Action, Gift
from projections.stored.sheet import ENERGY
from projections.stored.terms import Harm, Quantity, Terms

_DC = re.compile(r"\bDC (\d{1,3})\b")
_OTHER_SAVE = re.compile(r"(?i)\b(?:will|ref(?:lex)?)\b")
_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600}
_AREA = re.compile(r"(?i)\d+-? ?(?:ft\.?|foot)[- ]+(?:cone|line)(?: of [a-z]+)?")
_SAVE = re.compile(r"(?i)(?:(fort|ref|will)[a-z]*\.? )?(?:half )?DC \d+(?: (?:for )?(?:half|(negates)))?")
_RECHARGE = re.compile(rf"(?i)(?:usable )?(?:once )?every ({amounts.DICE}) rounds")


def with_rider(action: Action, name: str, numbers: str) -> Action | None:
    """None if those are not the numbers of such a rider. What is left over in them is noted as not played."""
    dc, (first, *others) = _DC.search(numbers), amounts.parts(numbers) or [""]
    harm, left_over = amounts.harm(first), tuple(f"{name}: {each}" for each in others if not _DC.fullmatch(each))
    action = replace(action, not_played=action.not_played + left_over)
    if name == "energy drain" and dc and (levels := re.fullmatch(r"(\d) levels?", first)):
        return replace(action, drain=int(levels[1]), drain_dc=int(dc[1]))
    if name == "bleed" and harm and harm.type in ("", "bleed"):
        return _giving(action, Gift("bleed", harm=(Harm(harm.amount),)))
    if name == "burn" and dc and harm and harm.type in ("", "fire"):
        # By the Bestiary, it is dealt with the hit, and again for 1d4 rounds unless a Reflex save passes.
        fire, rounds = Harm(harm.amount, "fire"), Quantity("1d4", sides=(4,))
        burning = Terms("burn", negates=("ref", int(dc[1])), damage=(fire,), rolled_rounds=rounds)
        return _giving(replace(action, extras=(*action.extras, fire)), Gift("burn", defined=burning))
    lasts = re.fullmatch(rf"({amounts.DICE}) (round|minute|hour)s?", first)
    is_fortitude = not _OTHER_SAVE.search(numbers)
    if name == "paralysis" and dc and lasts and is_fortitude and (length := amounts.quantity(lasts[1])):
        held = Terms(name, conditions=("paralyzed",), negates=("fort", int(dc[1])), rolled_rounds=length)
        return _giving(action, Gift(name, defined=replace(held, rounds_for_each=_ROUNDS_IN[lasts[2]])))
    return None


def _giving(action: Action, gift: Gift) -> Action:
    return replace(action, gives=(*action.gives, gift))


def with_rend(action: Action, numbers: str) -> Action | None:
    """None unless it is the attack that rends, with two hits."""
    found = re.fullmatch(rf"2 ([a-z ]+?),? ({amounts.DICE})(?: (?:plus|and) (.+))?", numbers)
    if not (found and action.title.endswith(found[1]) and len(action.attack) * action.count > 1):
        return None
    left_over = (f"rend: {found[3]}",) if found[3] else ()
    return replace(action, rend=amounts.quantity(found[2]), not_played=action.not_played + left_over)


def breath_weapon(numbers: str) -> Action | None:
    """Its parts come in any order. None unless it has one damage and one DC."""
    dcs, damage, not_played = set(_DC.findall(numbers)), [], []
    save, negates, recharge = "ref", False, None
    for part in amounts.parts(numbers):
        if (harm := amounts.harm(part)) and harm.type in ENERGY:
            damage.append(harm)
        elif found := _SAVE.fullmatch(part):
            save, negates = found[1] or save, bool(found[2])
        elif found := _RECHARGE.fullmatch(part):
            recharge = amounts.quantity(found[1])
        elif not _AREA.fullmatch(part):
            not_played.append(part)
    if len(dcs) != 1 or len(damage) != 1 or "0" in dcs:
        return None
    if not (recharge or re.search(r"/day|per (?:day|hour|minute)", numbers)):
        not_played.append("its recharge, which is not printed with it")
    return Action.with_no_attack(
        "breath weapon",
        save=terms.save(f"{save}:{dcs.pop()}"),
        negates=negates,
        damage=Harm(damage[0].amount),
        types=(damage[0].type,),
        flags=("area",),
        recharge=recharge,
        not_played=tuple(not_played),
        imported=True,
    )
