"""One attack of an action: its bonus, its dice, and whether it hits."""

from msgspec.structs import replace

from projections.character import Character
from projections.rules.core import armor, modifiers
from projections.rules.core.attack_rolls import ATTACK, D20, Aim, Verdict
from projections.rules.core.modifiers import Cause, Modifier, Row
from projections.stored.actions import Action, Thrown, Typed
from projections.stored.events import Did
from projections.workings import Workings

_BEFORE_THEIR_TURN = Cause("before their first turn", Row(()), modifiers.DENIED, secret=False)


def decide(
    work: Workings, doer: Character, target: Character, action: Action, bonus: int, did: Did, typed: Typed, key: str
) -> tuple[D20 | None, Verdict]:
    """The roll is None where the GM's word decided it. `key` is that of its sealed dice."""
    if did.word:
        return None, Verdict(did.word, "the GM's word")
    theirs, targets = modifiers.on(work.rules, doer), modifiers.on(work.rules, target)
    moved_by = modifiers.on_an_attack(doer, theirs, ranged=action.ranged)
    if did.bonus:
        moved_by.append(Modifier("for this time", did.bonus))
    is_a_total = typed.roll is not None and typed.roll.total is not None
    if moved_by and not is_a_total:
        work.who = doer.id
        work.explain(ATTACK, "{} {:+} as it was given", action.title, bonus)
        modifiers.explain(work, "attack", moved_by)
    bonus += modifiers.total(moved_by)
    against = "ranged" if action.ranged else "melee"
    normal, touch = armor.normal_and_touch(target, targets, _denied_by(work, theirs, target), against)
    work.who = target.id

    def confirm() -> D20 | None:
        if is_a_total and not typed.confirmation:
            return None
        return _d20(work, typed.confirmation, f"{key}:confirmation", bonus)

    def throw() -> tuple[D20, Verdict]:
        roll = _d20(work, typed.roll, f"{key}:attack", bonus)
        return roll, work.rules.blows.decide(work, Aim(action, target, roll, confirm, normal, touch))

    roll, verdict = work.dice.settle(key, throw, lambda thrown: thrown[1].result)
    if verdict.result != "miss" and _is_lost(work, theirs, targets, did.miss_chance, key):
        return roll, replace(verdict, result="lost")
    return roll, verdict


def _d20(work: Workings, typed: Thrown | None, key: str, bonus: int) -> D20:
    if typed and typed.total is not None:
        return D20(0, typed.total)
    face = typed.face if typed and typed.face else work.dice.faces(key, [20])[0]
    return D20(face, face + bonus)


def _denied_by(work: Workings, attackers: list[Cause], target: Character) -> Cause | None:
    combat, found = work.state.combat, None
    if combat and target.id in combat.yet_to_act and work.is_fighting(target):
        found = _BEFORE_THEIR_TURN
    elif attackers:
        found = next((replace(it, name=f"their attacker is {it.name}") for it in attackers if it.row.denies), None)
    return None if found and modifiers.has_uncanny_dodge(target) else found


def _is_lost(work: Workings, attackers: list[Cause], targets: list[Cause], this_time: int, key: str) -> bool:
    if not (this_time or attackers or targets):
        return False
    chances = [Modifier("for this time", this_time, ATTACK)]
    chances += [Modifier(f"their attacker is {it.name}", it.row.misses, it.rule, it.secret) for it in attackers]
    chances += [Modifier(it.name, it.row.is_missed, it.rule, it.secret) for it in targets]
    highest = max(chances, key=lambda each: each.amount)
    if not highest.amount:
        return False
    key = f"{key}:miss-chance"
    [face] = work.dice.settle(key, lambda: work.dice.faces(key, [100]), lambda faces: faces[0] <= highest.amount)
    with work.secretly(highest.secret):
        work.explain(highest.rule, "{}% miss chance ({}): d100 [{}]", highest.amount, highest.cause, face)
    return face <= highest.amount
