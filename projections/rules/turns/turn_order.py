"""Places in the turn order: joining, moving and leaving.

A place is minus the initiative, then the order of joining, then 0. One beside another has, in place of that last 0,
the side that it is on and a number that puts the latest comer nearest."""

from projections.character import Character
from projections.lasting import Position
from projections.refusal import Refusal, advise, advise_with_blanks, refusal_of
from projections.rules.core import modifiers, withdrawal
from projections.state import Combat, State
from projections.stored.events import Joined, Left, Moved
from projections.workings import CORE, Rule, Workings

ORDER = Rule(
    "combat.order", CORE,
    "Higher initiative goes first. Ties go to the higher initiative bonus, and then to the order given. A round takes "
    "6 seconds. With anyone surprised, the combat opens with round 0, in which only the others have turns.",
)  # fmt: skip
BESIDE = Rule(
    "combat.beside", CORE,
    "Someone who moves next to another takes their initiative. A readied action goes before the one whose turn it is, "
    "and so gets no further turn in that round. A move does not change when a duration in rounds ends.",
)  # fmt: skip
RULES = (ORDER, BESIDE)


def current(state: State) -> Combat:
    if state.combat is None:
        raise Refusal("No combat is open.", advise("Start one", "combat start"), code="no-combat")
    return state.combat


def join(work: Workings, c: Character, event: Joined) -> None:
    combat = current(work.state)
    if c.id in combat.positions:
        raise refusal_of(
            c.name,
            "is already in the combat",
            advise_with_blanks("Move them in the order", "combat move", "initiative", name=c.name),
            code="in-combat",
        )
    bonus = c.sheet.init or 0
    initiative = _rolled(work, c, event.face, bonus) if event.initiative is None else event.initiative
    if event.face:
        work.explain(ORDER, "initiative d20 [{}] {:+} = {}", event.face, initiative - event.face, initiative)
    else:
        work.explain(ORDER, "initiative {}", initiative)
    combat.yet_to_act += (c.id,)
    slower = _first_who_is_slower(work.state, combat, initiative, bonus) if work.follows("initiative-ties") else None
    if slower:
        with work.secretly(slower.role != "party"):
            work.explain(ORDER, "goes before {}, by the higher bonus of {:+}", slower.name, bonus)
        combat.positions[c.id] = _beside(combat, combat.positions[slower.id], is_before=True)
    else:
        combat.positions[c.id] = _last_at(combat, initiative)
    c.last_busy, c.rested_until = work.moment("was in a combat"), None
    if event.surprised:
        c.mark("surprised")
        work.rules.conditions.surprise(work, c)


def _rolled(work: Workings, c: Character, face: int, bonus: int) -> int:
    if not work.follows("conditions-move-numbers"):
        return face + bonus
    from_dex = modifiers.of_an_ability(c, modifiers.on(work.rules, c), "dex")
    modifiers.explain(work, "initiative", from_dex)
    return face + bonus + modifiers.total(from_dex)


def _first_who_is_slower(state: State, combat: Combat, initiative: int, bonus: int) -> Character | None:
    tied = [who for who, place in combat.positions.items() if place[0] == -initiative]
    if not tied:
        return None
    slower = [who for who in tied if (state.active[who].sheet.init or 0) < bonus]
    return state.active[min(slower, key=combat.positions.__getitem__)] if slower else None


def _last_at(combat: Combat, initiative: int) -> Position:
    combat.joined += 1
    return (-initiative, combat.joined, 0)


def _beside(combat: Combat, other: Position, *, is_before: bool) -> Position:
    combat.joined += 1
    return (*other[:-1], -1, combat.joined, 0) if is_before else (*other[:-1], 1, -combat.joined, 0)


def move(work: Workings, c: Character, event: Moved) -> None:
    combat = _combat_of(work, c)
    if not event.beside:
        work.announce(ORDER, "initiative {} becomes {}", -combat.positions[c.id][0], event.initiative)
        combat.positions[c.id] = _last_at(combat, event.initiative)
        return
    other = work.state.name_of(event.beside)
    if event.beside not in combat.positions:
        raise refusal_of(other, "is not in the combat", code="not-in-combat")
    place = _beside(combat, combat.positions[event.beside], is_before=event.is_before)
    with work.secretly(work.is_an_npc(event.beside)):
        side = "before" if event.is_before else "after"
        work.announce(BESIDE, "now just {} {}, at initiative {}", side, other, -place[0])
    combat.positions[c.id] = place


def leave(work: Workings, c: Character, _: Left) -> None:
    _combat_of(work, c)
    withdrawal.stand_down(work, c)


def _combat_of(work: Workings, c: Character) -> Combat:
    combat = current(work.state)
    if c.id not in combat.positions:
        raise refusal_of(
            c.name,
            "is not in the combat",
            advise("Bring them in", "combat join", initiatives={c.name: None}),
            code="not-in-combat",
        )
    return combat
