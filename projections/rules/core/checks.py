"""Acting, and settling a check that is owed."""

from msgspec.structs import replace

from projections.character import Character
from projections.lasting import OwedSave
from projections.refusal import Advice, Refusal, advise, refusal_of
from projections.rules.core import modifiers
from projections.rules.core.declarations import Check, Result
from projections.rules.core.rule_set import RuleSet
from projections.state import State
from projections.stored.entries import TurnStarted
from projections.stored.events import Acted, Checked
from projections.stored.revisions import BROUGHT_BY
from projections.stored.terms import SAVE_NAMES
from projections.workings import CORE, RULING, Rule, Workings

CHECK = Rule("check.roll", CORE, "A check is d20 + bonus against the DC as it stands when rolled. Meeting it passes.")
ONCE_A_ROUND = Rule(
    "check.once-a-round", RULING, "A check that is due once a round is still taken a second time, with a warning."
)
SAVE = Rule(
    "action.save", RULING,
    "An action's damage is rolled once for all. A pass halves or negates it, and stops its effects and drain. An NPC "
    "saves at once. A party member owes the save, as they do one that negates an effect, and one that is still owed "
    "is rolled for them before the next turn or any time passes.",
)  # fmt: skip
RULES = (CHECK, ONCE_A_ROUND)


def with_its_bonus(rules: RuleSet, state: State, c: Character, owed: Check) -> Check:
    """As the table was told it at that point."""
    if owed.plain:
        return owed
    causes = modifiers.on(rules, c, with_conditions=state.revision >= BROUGHT_BY["conditions-move-numbers"])
    moved_by = modifiers.on_a_check(c, causes, owed.kind)
    return replace(owed, bonus=modifiers.own_bonus(c, owed.kind) + modifiers.total(moved_by))


def against(owed: OwedSave) -> Check:
    return Check(
        owed.name, f"{SAVE_NAMES[owed.save]} save against {owed.name}", SAVE, owed.dc, owed.save, naturals=True
    )


def settle_a_save(work: Workings, c: Character, owed: OwedSave, face: int = 0, total: int | None = None) -> bool:
    """Whether it passes. With neither a face nor a total, it is rolled from its sealed dice."""
    is_sealed = not face and total is None
    how = ", rolled for them" if is_sealed and c.role == "party" else ""
    check = against(owed)

    def throw() -> tuple[int, str]:
        return outcome(work, c, check, work.dice.faces(owed.key, [20])[0] if is_sealed else face, total)

    with work.secretly(owed.secret):
        margin, working = work.dice.settle(owed.key, throw, lambda result: result[0] >= 0)
        work.announce(SAVE, "{}{}: {}", check.title, how, working)
    return margin >= 0


def settle_it(c: Character) -> Advice:
    return advise("Settle the check", "check", "roll", name=c.name)


def ways_to_stabilise(c: Character) -> tuple[Advice, Advice]:
    return settle_it(c), advise("Give first aid", "first-aid", name=c.name)


def require_settled(c: Character, check: str, title: str) -> None:
    if check in c.owed:
        raise Refusal(f"{c.name} must first make {title}.", settle_it(c), code="check-owed")


def require_living(c: Character, or_else: str) -> None:
    if not c.living:
        raise refusal_of(c.name, f"is unliving, and {or_else}", code="unliving")


def require_conscious(work: Workings, c: Character, to: str) -> None:
    if work.rules.is_unconscious(c):
        raise refusal_of(
            c.name, f"is unconscious, and cannot {to}", "Healing or first aid may wake them.", code="unconscious"
        )


def remind_of_acting(work: Workings, c: Character, rule: Rule, cost: str) -> None:
    """As a turn begins in which an action would cost them."""
    turn = work.recorded.entry.happening
    if isinstance(turn, TurnStarted) and turn.who != c.id:
        # It only goes by.
        return
    when = "If they take one that is not on their sheet" if c.actions else "If they take one"
    work.announce(rule, cost, advice=advise(when, "act", name=c.name))


def act(work: Workings, c: Character, _: Acted) -> None:
    require_conscious(work, c, "act")
    c.last_busy, c.rested_until = work.moment("acted"), None
    c.last_acted = work.state.now if work.state.combat else None
    work.rules.conditions.act(work, c)


def check(work: Workings, c: Character, event: Checked) -> None:
    if event.check not in c.owed:
        raise Refusal(f"{c.name} owes no {event.check} check.", code="no-check-owed")
    owed = work.rules.conditions.check(work.state.options, c, event.check)
    face = event.total if owed.plain and event.total is not None else event.face
    if owed.plain and not 1 <= face <= 20:
        raise Refusal(f"A {owed.title} is a plain d20, so its total is 1 to 20.")
    margin, working = outcome(work, c, owed, face, event.total)
    work.announce(CHECK, "{}: {}", owed.title, working)
    if owed.once_a_round and (combat := work.state.combat):
        if combat.check_made_in.get(c.id) == combat.round:
            work.announce(ONCE_A_ROUND, "that is a second one in round {}, where one is due", combat.round)
        combat.check_made_in = combat.check_made_in | {c.id: combat.round}
    c.cancel_check(event.check)
    work.rules.conditions.checked(work, c, Result(event.check, face, margin, event.then))


def has_rolled_this_round(work: Workings, c: Character) -> bool:
    """Whether all that they owe is a check that is next due in another round."""
    combat, owed = work.state.combat, work.rules.conditions.owed(work.state.options, c)
    if combat is None or combat.check_made_in.get(c.id) != combat.round:
        return False
    owes_a_save = c.coups or c.saves or any(effect.owes_save for effect in c.effects)
    return all(each.once_a_round for each in owed) and not owes_a_save


def note_those_due(work: Workings, c: Character) -> None:
    """As their turn begins."""
    combat, due = work.state.combat, work.rules.conditions.owed(work.state.options, c)
    owed = next((each for each in due if each.once_a_round), None)
    if combat is None or owed is None:
        return
    last_round = combat.round - 1
    if combat.check_due_in.get(c.id) == last_round and combat.check_made_in.get(c.id, -1) < last_round:
        work.announce(ONCE_A_ROUND, "the {} of round {} was never rolled", owed.title, last_round)
    combat.check_due_in = combat.check_due_in | {c.id: combat.round}


def outcome(work: Workings, c: Character, owed: Check, face: int, total: int | None) -> tuple[int, str]:
    """The margin, which is 0 or more if it passed, and its working. `face` is 0 if only a total is known."""
    bonus = 0
    if total is None and not owed.plain:
        causes = modifiers.on(work.rules, c, with_conditions=work.follows("conditions-move-numbers"))
        moved_by = modifiers.on_a_check(c, causes, owed.kind)
        modifiers.explain(work, "the check" if owed.kind == "con" else "the save", moved_by)
        bonus = modifiers.own_bonus(c, owed.kind) + modifiers.total(moved_by)
    total = face + bonus if total is None else total
    margin = total - owed.dc
    if margin < 0:
        natural = face == 20 and (owed.naturals or owed.twenty_passes)
    else:
        natural = face == 1 and owed.naturals
    if natural:
        margin = 0 if face == 20 else -1
    rolled = f"d20 [{face}] {bonus:+} = " if face and not owed.plain else ""
    verdict = ("passes" if margin >= 0 else "fails") + (f" on a natural {face}" if natural else "")
    return margin, f"{rolled}{total} against DC {owed.dc} {verdict}"
