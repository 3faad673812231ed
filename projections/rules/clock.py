"""The one loop that moves the clock. Waiting, rest, downtime and the ends of rounds all go through it."""

from projections.rules import effects, rest
from projections.rules.protocol import Workings


def pass_time(work: Workings, until: int) -> None:
    """Jumps from one moment at which something falls due to the next. At each, healing comes before endings."""
    state = work.state
    effects.stop_watching_the_untimed(state)
    if not (work.resting or state.timed):
        state.now = until
        return
    order, first_step = [*work.changes, *state.timed], len(work.steps)
    while True:
        moment = effects.next_ending(work, until)
        _rest_up_to(work, moment, last=moment == until)
        state.now = moment
        effects.end_what_is_over(work)
        if moment == until:
            break
    work.group_by_character(order, first_step)


def _rest_up_to(work: Workings, moment: int, last: bool) -> None:
    """One character's nights do not bear on another's, so each is taken up to the moment in turn."""
    for who, resting in work.resting.items():
        c = work.working_copy(who)
        rest.go_on(work, c, resting, moment)
        if last:
            rest.finish(work, c, resting)
        work.keep(c)
