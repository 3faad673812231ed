"""The one loop that moves the clock. Waiting, rest, downtime and the ends of rounds all go through it."""

from projections.rules import effects, endings, mending, rest, spans, ticks
from projections.rules.protocol import Workings
from projections.state import State


def pass_time(work: Workings, until: int) -> None:
    """Jumps from one moment at which something falls due to the next. At each come healing, ticks and endings."""
    state = work.state
    endings.stop_watching_the_untimed(state)
    healing = mending.by_the_clock(state)
    if not (work.resting or state.timed or healing):
        state.now = until
        return
    order, first_step = [*work.changes, *state.timed], len(work.steps)
    while True:
        moment = _next_due(state, until)
        for who in healing:
            mending.up_to(work, who, moment)
        _rest_up_to(work, moment, last=moment == until)
        state.now = moment
        _tick(work)
        endings.end_what_is_over(work)
        if moment == until:
            break
    if state.combat is None:
        effects.remind_of_rages(work)
    work.group_by_character(order, first_step)


def _next_due(state: State, latest: int) -> int:
    soonest = latest
    for who in state.timed:
        c = state.active[who]
        moments = [span.until for span in spans.all_of(c) if span.round is None or state.combat is None]
        for moment in (*moments, *(effect.next_tick for effect in c.effects)):
            if moment is not None and state.now < moment < soonest:
                soonest = moment
    return soonest


def _rest_up_to(work: Workings, moment: int, last: bool) -> None:
    """One character's nights do not bear on another's, so each is taken up to the moment in turn."""
    for who, resting in list(work.resting.items()):
        c = work.state.active.get(who)
        if c is None or c.dead or rest.barred(c):
            del work.resting[who]
            continue
        c = work.working_copy(who)
        rest.go_on(work, c, resting, moment)
        if last:
            rest.finish(work, c, resting)
        work.keep(c)


def _tick(work: Workings) -> None:
    for who in list(work.state.timed):
        if any(effect.next_tick == work.state.now for effect in work.state.active[who].effects):
            c = work.working_copy(who)
            ticks.by_the_clock(work, c)
            work.keep(c)
