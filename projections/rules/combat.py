"""The turn order, rounds, surprise, and what happens as a turn begins."""

from projections.character import Character
from projections.entries import TurnStarted
from projections.events import Joined, Left, Moved
from projections.gametime.durations import ROUND
from projections.refusal import Refusal
from projections.rules import effects, pools
from projections.rules.blows import REGENERATION, REGENERATION_OFF
from projections.rules.protocol import Amounts, RuleSet
from projections.state import Combat, State
from projections.table import CORE, RULING, Rule, Table
from projections.words import quote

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
        raise Refusal("No combat is open.", "Start one: wounds combat start")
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
    later = [who for who in order if combat.seats[who] > combat.at]
    for round_, candidates in ((combat.round, later), (combat.round + 1, order)):
        for who in candidates:
            if gets_turn(rules, state.active[who], round_):
                return TurnStarted(round_, who)
    return None


def open_combat(t: Table) -> None:
    combats = t.state.own_archive().combats
    combats.append(t.place)
    t.state.combat = Combat(len(combats))


def first_turn(t: Table) -> None:
    """Once everyone has joined."""
    combat = current(t.state)
    if any("surprised" in t.state.active[who].marks for who in combat.seats):
        combat.round = 0
    for who in combat.order():
        if gets_turn(t.rules, t.state.active[who], combat.round):
            begin_turn(t, TurnStarted(combat.round, who))
            return


def join(t: Table, c: Character, event: Joined) -> None:
    combat = current(t.state)
    if c.id in combat.seats:
        raise Refusal(f"{c.name} is already in the combat.", f"To move them: wounds combat move {quote(c.name)}=N")
    bonus = c.sheet.init or 0
    initiative = event.face + bonus if event.initiative is None else event.initiative
    t.say(ORDER, "initiative {}{}", f"d20 [{event.face}] {bonus:+} = " if event.face else "", initiative)
    _seat(combat, c, initiative)
    c.last_busy, c.rested_until = t.moment("was in a combat"), None
    if event.surprised:
        c.mark("surprised")
        t.rules.surprise(t, c)


def move(t: Table, c: Character, event: Moved) -> None:
    t.tell(ORDER, "initiative {} becomes {}", -_combat_of(t, c).seats[c.id][0], event.initiative)
    _seat(current(t.state), c, event.initiative)


def leave(t: Table, c: Character, _: Left) -> None:
    stand_down(t, c)


def _seat(combat: Combat, c: Character, initiative: int) -> None:
    combat.joined += 1
    combat.seats[c.id] = (-initiative, combat.joined)


def _combat_of(t: Table, c: Character) -> Combat:
    combat = current(t.state)
    if c.id not in combat.seats:
        raise Refusal(f"{c.name} is not in the combat.", f"To bring them in: wounds combat join {quote(c.name)}")
    return combat


def stand_down(t: Table, c: Character) -> None:
    combat = _combat_of(t, c)
    del combat.seats[c.id]
    combat.left += (c.id,)
    _withdraw(t, c)


def _withdraw(t: Table, c: Character) -> None:
    c.unmark("surprised", REGENERATION_OFF)
    c.last_busy = t.moment("was in a combat")
    t.rules.leave_combat(t, c)


def begin_turn(t: Table, turn: TurnStarted) -> None:
    """Passes the rounds and moves the marker, even if the turn itself is then refused."""
    state, combat = t.state, current(t.state)
    if turn.round != combat.round:
        state.now += ROUND * max(0, turn.round - combat.round)
        if combat.round == 0:
            _end_surprise(t, combat)
        combat.round, combat.begun = turn.round, ()
    place = combat.seats.get(turn.who)
    combat.turn, combat.at, combat.spent = turn.who, place or combat.at, ()
    if state.timed:
        effects.expire(t)
    if place is None or not gets_turn(t.rules, state.active[turn.who], turn.round):
        raise Refusal(f"{state.name_of(turn.who)} gets no turn in round {turn.round}.")
    # Someone who delays does not heal, or owe a save, twice in one round.
    if turn.who not in combat.begun:
        combat.begun += (turn.who,)
        c = t.take(turn.who)
        _mend(t, c)
        t.rules.begin_turn(t, c)
        t.keep(c)


def _end_surprise(t: Table, combat: Combat) -> None:
    for who in combat.seats:
        if "surprised" in t.state.active[who].marks:
            c = t.take(who)
            c.unmark("surprised")
            t.say(ORDER, "the surprise round is over")
            t.keep(c)


def _mend(t: Table, c: Character) -> None:
    if c.sheet.fast_healing and c.vp_damage:
        t.tell(FAST_HEALING, "fast healing {}", c.sheet.fast_healing)
        pools.heal(t, c, Amounts(vp=c.sheet.fast_healing))
    if REGENERATION_OFF in c.marks:
        c.unmark(REGENERATION_OFF)
        t.tell(REGENERATION, "regeneration heals nothing this turn, and now works again")
    elif c.sheet.regeneration and c.hurt:
        t.tell(FAST_HEALING, "regeneration {}", c.sheet.regeneration.amount)
        if c.wp_damage:
            t.say(REGROWTH, "and 1 {}", t.rules.pools["wp"])
        pools.heal(t, c, Amounts(vp=c.sheet.regeneration.amount, wp=min(1, c.wp_damage)))


def end(t: Table, keep: bool) -> None:
    state, combat = t.state, current(t.state)
    state.now += ROUND
    state.combat = None
    for who in list(state.timed):
        if any(condition.round is not None for condition in state.active[who].conditions):
            c = t.take(who)
            effects.put_on_the_clock(c)
            t.keep(c)
    effects.expire(t)
    for who in dict.fromkeys((*combat.seats, *combat.left)):
        if who in state.active:
            c = t.take(who)
            if who in combat.seats:
                _withdraw(t, c)
            c.winded = False
            t.rules.end_combat(t, c)
            if not keep and c.role == "mook" and fallen(t.rules, c):
                t.say(FALLEN, "a fallen mook is retired")
                c.retired = True
            t.keep(c)
