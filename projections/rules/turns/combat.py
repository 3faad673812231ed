"""Rounds, surprise, and what happens as a turn begins."""

from projections.character import Character
from projections.gametime.durations import ROUND
from projections.refusal import Refusal
from projections.rules.core import checks, withdrawal
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage import ticks
from projections.rules.effects import effects, spans
from projections.rules.recovery import mending
from projections.rules.turns import clock, endings
from projections.rules.turns.turn_order import ORDER, current
from projections.state import Combat, State
from projections.stored.entries import TurnStarted
from projections.workings import RULING, Rule, Workings

FALLEN = Rule(
    "combat.fallen", RULING,
    "The dead get no turn, nor do unconscious mooks that do not regenerate. A combat's end retires its fallen mooks.",
)  # fmt: skip
RULES = (FALLEN,)


def fallen(rules: RuleSet, c: Character) -> bool:
    return c.dead or (c.role == "mook" and rules.is_unconscious(c))


def gets_turn(rules: RuleSet, c: Character, round_: int) -> bool:
    if round_ == 0 and "surprised" in c.marks:
        return False
    if c.dead:
        return False
    return c.role != "mook" or not rules.is_unconscious(c) or c.regeneration is not None


def following(rules: RuleSet, state: State) -> TurnStarted | None:
    """The turn after the marker, or None if nobody is left standing."""
    combat = current(state)
    order = combat.order()
    for who in order:
        if combat.positions[who] > combat.at and gets_turn(rules, state.active[who], combat.round):
            return TurnStarted(combat.round, who)
    for who in order:
        if gets_turn(rules, state.active[who], combat.round + 1):
            return TurnStarted(combat.round + 1, who)
    return None


def open_combat(work: Workings) -> None:
    combats = work.state.own_archive().combats
    combats.append(work.place)
    work.state.combat = Combat(len(combats))
    _reschedule_ticks(work)


def _reschedule_ticks(work: Workings) -> None:
    for who in list(work.state.timed):
        if any(effect.terms.ticks for effect in work.state.active[who].effects):
            c = work.working_copy(who)
            ticks.reschedule(work, c)
            work.keep(c)


def _end_the_round(work: Workings, combat: Combat) -> None:
    """Whoever had no turn in it ticks as it ends."""
    state = work.state
    for who in list(state.timed):
        missed = [effect for effect in state.active[who].effects if ticks.goes_by_the_turns(effect)]
        if missed and who not in combat.begun:
            c = work.working_copy(who)
            for effect in missed:
                effects.update(c, effect, next_tick=state.now + ROUND)
            work.keep(c)
    clock.pass_time(work, state.now + ROUND)
    combat.begun = ()


def first_turn(work: Workings) -> None:
    """Once everyone has joined."""
    combat = current(work.state)
    if any("surprised" in work.state.active[who].marks for who in combat.positions):
        combat.round = 0
    for who in combat.order():
        if gets_turn(work.rules, work.state.active[who], combat.round):
            begin_turn(work, TurnStarted(combat.round, who))
            return


def begin_turn(work: Workings, turn: TurnStarted) -> None:
    """Passes the rounds and moves the marker, even if the turn itself is then refused."""
    state, combat = work.state, current(work.state)
    if turn.round != combat.round:
        for _ in range(turn.round - combat.round):
            _end_the_round(work, combat)
        if combat.round == 0:
            _end_surprise(work, combat)
        combat.round, combat.begun = turn.round, ()
    place = combat.positions.get(turn.who)
    combat.turn, combat.at, combat.spent = turn.who, place or combat.at, ()
    has_mended = turn.who in state.timed and turn.who not in combat.begun and mending.for_the_last_time(work, turn.who)
    if state.timed and (work.changes or endings.is_anything_due(state)):
        endings.stop_watching_the_untimed(state)
        endings.end_what_is_over(work)
    if turn.who not in combat.positions or not gets_turn(work.rules, state.active[turn.who], turn.round):
        raise Refusal(f"{state.name_of(turn.who)} gets no turn in round {turn.round}.", code="no-turn")
    if turn.who in combat.yet_to_act:
        combat.yet_to_act = tuple(who for who in combat.yet_to_act if who != turn.who)
    # Someone who delays does not heal, or owe a save, twice in one round.
    if turn.who not in combat.begun:
        combat.begun += (turn.who,)
        c = work.working_copy(turn.who)
        if (c.has_a_protective_effect or c.sheet.fast_healing or c.sheet.regeneration or c.marks) and not has_mended:
            mending.at_their_turn(work, c)
        if c.effects:
            ticks.at_their_turn(work, c)
        if not c.dead:
            work.rules.conditions.begin_turn(work, c)
            for feature in work.rules.features_with["begin_turn"]:
                feature.begin_turn(c)
        if c.owed:
            checks.note_those_due(work, c)
        work.keep(c)
        if c.effects or c.dead or c.retired:
            effects.end_what_cannot_go_on(work)


def _end_surprise(work: Workings, combat: Combat) -> None:
    for who in combat.positions:
        if "surprised" in work.state.active[who].marks:
            c = work.working_copy(who)
            c.unmark("surprised")
            work.explain(ORDER, "the surprise round is over")
            work.keep(c)


def end(work: Workings, keep: bool) -> None:
    state, combat = work.state, current(work.state)
    for who in list(state.timed):
        if any(span.round is not None for span in spans.all_of(state.active[who])):
            c = work.working_copy(who)
            spans.put_on_the_clock(c)
            work.keep(c)
    _end_the_round(work, combat)
    state.combat = None
    if state.timed:
        endings.end_what_is_over(work)
        _reschedule_ticks(work)
    for who in dict.fromkeys((*combat.positions, *combat.left)):
        if who in state.active:
            c = work.working_copy(who)
            if who in combat.positions:
                withdrawal.withdraw(work, c)
            for feature in work.rules.features_with["end_combat"]:
                feature.end_combat(c)
            if not keep and c.role == "mook" and fallen(work.rules, c):
                work.explain(FALLEN, "a fallen mook is retired")
                c.retired = True
            work.keep(c)
    if state.timed:
        effects.end_what_cannot_go_on(work)
