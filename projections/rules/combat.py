"""The turn order, rounds, surprise, and what happens as a turn begins."""

from projections.character import Character
from projections.entries import TurnStarted
from projections.events import Joined, Left, Moved
from projections.gametime.durations import ROUND
from projections.refusal import Refusal, advise, advise_with_blanks, refusal_of
from projections.rules import clock, effects, pools
from projections.rules.blows import REGENERATION, REGENERATION_OFF
from projections.rules.judges import judges
from projections.rules.protocol import RuleSet, Workings
from projections.state import Combat, State
from projections.workings import CORE, RULING, Rule

ORDER = Rule(
    "combat.order", CORE,
    "Higher initiative goes first, ties in the order given. A round takes 6 seconds. With anyone surprised, "
    "the combat opens with round 0, in which only the others have turns.",
)  # fmt: skip
FALLEN = Rule(
    "combat.fallen", RULING,
    "The dead get no turn, nor do unconscious mooks that do not regenerate. A combat's end retires its fallen mooks.",
)  # fmt: skip
FAST_HEALING = Rule(
    "combat.fast-healing", CORE, "Fast healing and regeneration restore their VP at the start of the creature's turn."
)
REGROWTH = Rule("combat.regrowth", RULING, "Regeneration also restores 1 WP a turn.")
RULES = (ORDER, FALLEN, FAST_HEALING, REGROWTH)


def current(state: State) -> Combat:
    if state.combat is None:
        raise Refusal("No combat is open.", advise("Start one", "combat start"), code="no-combat")
    return state.combat


def fallen(rules: RuleSet, c: Character) -> bool:
    return c.dead or (c.role == "mook" and "unconscious" in rules.conditions(c))


def gets_turn(rules: RuleSet, c: Character, round_: int) -> bool:
    if round_ == 0 and "surprised" in c.marks:
        return False
    return not fallen(rules, c) or (not c.dead and c.sheet.regeneration is not None)


def following(rules: RuleSet, state: State) -> TurnStarted | None:
    """The turn after the marker, or None if nobody is left standing."""
    combat = current(state)
    order = combat.order()
    later = [who for who in order if combat.places[who] > combat.at]
    for round_, candidates in ((combat.round, later), (combat.round + 1, order)):
        for who in candidates:
            if gets_turn(rules, state.active[who], round_):
                return TurnStarted(round_, who)
    return None


def open_combat(work: Workings) -> None:
    combats = work.state.own_archive().combats
    combats.append(work.place)
    work.state.combat = Combat(len(combats))


def first_turn(work: Workings) -> None:
    """Once everyone has joined."""
    combat = current(work.state)
    if any("surprised" in work.state.active[who].marks for who in combat.places):
        combat.round = 0
    for who in combat.order():
        if gets_turn(work.rules, work.state.active[who], combat.round):
            begin_turn(work, TurnStarted(combat.round, who))
            return


@judges(Joined)
def join(work: Workings, c: Character, event: Joined) -> None:
    combat = current(work.state)
    if c.id in combat.places:
        raise refusal_of(
            c.name,
            "is already in the combat",
            advise_with_blanks("Move them in the order", "combat move", "initiative", name=c.name),
            code="in-combat",
        )
    bonus = c.sheet.init or 0
    initiative = event.face + bonus if event.initiative is None else event.initiative
    work.explain(ORDER, "initiative {}{}", f"d20 [{event.face}] {bonus:+} = " if event.face else "", initiative)
    _give_place(combat, c, initiative)
    c.last_busy, c.rested_until = work.moment("was in a combat"), None
    if event.surprised:
        c.mark("surprised")
        work.rules.surprise(work, c)


@judges(Moved)
def move(work: Workings, c: Character, event: Moved) -> None:
    work.announce(ORDER, "initiative {} becomes {}", -_combat_of(work, c).places[c.id][0], event.initiative)
    _give_place(current(work.state), c, event.initiative)


@judges(Left)
def leave(work: Workings, c: Character, _: Left) -> None:
    stand_down(work, c)


def _give_place(combat: Combat, c: Character, initiative: int) -> None:
    combat.joined += 1
    combat.places[c.id] = (-initiative, combat.joined)


def _combat_of(work: Workings, c: Character) -> Combat:
    combat = current(work.state)
    if c.id not in combat.places:
        raise refusal_of(
            c.name,
            "is not in the combat",
            advise("Bring them in", "combat join", initiatives={c.name: None}),
            code="not-in-combat",
        )
    return combat


def stand_down(work: Workings, c: Character) -> None:
    combat = _combat_of(work, c)
    del combat.places[c.id]
    combat.left += (c.id,)
    _withdraw(work, c)


def _withdraw(work: Workings, c: Character) -> None:
    c.unmark("surprised", REGENERATION_OFF)
    c.last_busy = work.moment("was in a combat")
    work.rules.leave_combat(work, c)


def begin_turn(work: Workings, turn: TurnStarted) -> None:
    """Passes the rounds and moves the marker, even if the turn itself is then refused."""
    state, combat = work.state, current(work.state)
    if turn.round != combat.round:
        clock.pass_time(work, state.now + ROUND * max(0, turn.round - combat.round))
        if combat.round == 0:
            _end_surprise(work, combat)
        combat.round, combat.begun = turn.round, ()
    place = combat.places.get(turn.who)
    combat.turn, combat.at, combat.spent = turn.who, place or combat.at, ()
    if state.timed:
        effects.stop_watching_the_untimed(state)
        effects.end_what_is_over(work)
    if place is None or not gets_turn(work.rules, state.active[turn.who], turn.round):
        raise Refusal(f"{state.name_of(turn.who)} gets no turn in round {turn.round}.", code="no-turn")
    # Someone who delays does not heal, or owe a save, twice in one round.
    if turn.who not in combat.begun:
        combat.begun += (turn.who,)
        c = work.working_copy(turn.who)
        _mend(work, c)
        work.rules.begin_turn(work, c)
        work.keep(c)


def _end_surprise(work: Workings, combat: Combat) -> None:
    for who in combat.places:
        if "surprised" in work.state.active[who].marks:
            c = work.working_copy(who)
            c.unmark("surprised")
            work.explain(ORDER, "the surprise round is over")
            work.keep(c)


def _mend(work: Workings, c: Character) -> None:
    if c.sheet.fast_healing and c.vp_damage:
        work.announce(FAST_HEALING, "fast healing {}", c.sheet.fast_healing)
        pools.heal(work, c, {work.rules.vitality.key: c.sheet.fast_healing})
    if REGENERATION_OFF in c.marks:
        c.unmark(REGENERATION_OFF)
        work.announce(REGENERATION, "regeneration heals nothing this turn, and now works again")
    elif c.sheet.regeneration and work.rules.is_hurt(c):
        vitality, wounds = work.rules.vitality, work.rules.wounds
        amounts = {vitality.key: c.sheet.regeneration.amount}
        work.announce(FAST_HEALING, "regeneration {}", c.sheet.regeneration.amount)
        if wounds is not vitality and wounds.damage(c):
            work.explain(REGROWTH, "and 1 {}", wounds.label)
            amounts[wounds.key] = 1
        pools.heal(work, c, amounts)


def end(work: Workings, keep: bool) -> None:
    state, combat = work.state, current(work.state)
    for who in list(state.timed):
        if any(condition.round is not None for condition in state.active[who].conditions):
            c = work.working_copy(who)
            effects.put_on_the_clock(c)
            work.keep(c)
    clock.pass_time(work, state.now + ROUND)
    state.combat = None
    for who in dict.fromkeys((*combat.places, *combat.left)):
        if who in state.active:
            c = work.working_copy(who)
            if who in combat.places:
                _withdraw(work, c)
            work.rules.end_combat(work, c)
            if not keep and c.role == "mook" and fallen(work.rules, c):
                work.explain(FALLEN, "a fallen mook is retired")
                c.retired = True
            work.keep(c)
