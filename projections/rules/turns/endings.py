"""Ends whatever has run out, by the clock or by the turns."""

from projections.character import Character
from projections.lasting import Effect
from projections.rules.core import abilities
from projections.rules.damage import ticks
from projections.rules.effects import conditions, effects, spans
from projections.state import State
from projections.workings import Workings


def stop_watching_the_untimed(state: State) -> None:
    """So that a turn costs nothing for those who have nothing left to end."""
    for who in list(state.timed):
        if not state.active[who].is_timed:
            del state.timed[who]


def is_anything_due(state: State) -> bool:
    """As most turns begin, nothing is."""
    for who in state.timed:
        c = state.active[who]
        if not c.is_timed or _has_anything_run_out(state, c):
            return True
    return False


def end_what_is_over(work: Workings, concerned: list[str] | None = None) -> None:
    """By default, for everyone."""
    state = work.state
    concerned = list(state.timed) if concerned is None else concerned
    for who in concerned:
        if who in state.active and _has_anything_run_out(state, state.active[who]):
            c = work.working_copy(who)
            _end(work, c, is_in_play=True)
            work.keep(c)
    if work.changes:
        effects.end_what_cannot_go_on(work)


def _has_anything_run_out(state: State, c: Character) -> bool:
    for effect in c.effects:
        if effect.terms.for_a_fight and _fight_is_over(state, effect):
            return True
    for drain in c.drains:
        if drain.until is not None and drain.until <= state.now:
            return True
    for each in c.conditions + c.temps + c.effects:
        if each.span.until is not None and spans.is_over(state, each.span):
            return True
    return False


def catch_up(work: Workings, c: Character) -> None:
    """For someone who was out of play while combats ended and time passed."""
    combat = work.state.combat
    if any(span.round is not None and (combat is None or span.combat != combat.number) for span in spans.all_of(c)):
        spans.put_on_the_clock(c)
    _end(work, c, is_in_play=False)
    ticks.reschedule(work, c)


def _fight_is_over(state: State, effect: Effect) -> bool:
    combats_ended = len(state.archive.combats) - 1 if state.combat else len(state.archive.combats)
    return effect.combat <= combats_ended


def _end(work: Workings, c: Character, *, is_in_play: bool) -> None:
    conditions.end_what_is_over(work, c)
    abilities.end_passing_levels(work, c)
    for effect in c.effects:
        if effect.terms.for_a_fight and _fight_is_over(work.state, effect):
            effects.end(work, c, effect, effects.RAGE, "ends with the combat", dismissing=is_in_play)
        elif spans.is_over(work.state, effect.span):
            if effect.owes_save and is_in_play and not c.dead:
                ticks.roll_the_save(work, c, effect)
            if going_on := effects.find(c, effect.name):
                effects.end(work, c, going_on, conditions.DURATION, "ends", dismissing=is_in_play)
