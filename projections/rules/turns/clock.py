"""The one loop that moves the clock. Waiting, rest, downtime and the ends of rounds all go through it."""

from msgspec import Struct

from projections import effort
from projections.rules.core import uses
from projections.rules.damage import ticks
from projections.rules.effects import effects, spans
from projections.rules.recovery import hours, mending, rest
from projections.rules.turns import endings
from projections.workings import Workings

_REPORTS_EVERY = 50  # things that fall due. An ordinary night then leaves the bar to the work around it


class _Healing(Struct):
    """For those who heal as time passes, the moment up to which that has been counted."""

    by_the_round: dict[str, int]
    by_the_hour: dict[str, int]


def pass_time(work: Workings, until: int) -> None:
    _jump_to(work, until)
    # Nothing else that falls due bears on these, so the clock need not stop for them.
    for who in [who for who, c in work.state.active.items() if c.uses and uses.renewed_by_time(work, c)]:
        c = work.working_copy(who)
        uses.renew_with_time(work, c)
        work.keep(c)


def _jump_to(work: Workings, until: int) -> None:
    """Jumps from one moment at which something falls due to the next. At each come healing, ticks and endings.

    One character's healing does not bear on another's, so each is brought up only to their own moments."""
    state = work.state
    if state.timed:
        endings.stop_watching_the_untimed(state)
    by_the_round, by_the_hour = mending.by_the_clock(state), hours.who_may_heal(work, until)
    if not (work.resting or state.timed or by_the_round or by_the_hour):
        state.now = until
        return
    healing = _Healing(dict.fromkeys(by_the_round, state.now), dict.fromkeys(by_the_hour, state.now))
    order, first_step = [*work.changes, *state.timed], len(work.steps)
    due = {who: _next_due(work, who, until) for who in (*state.timed, *by_the_hour)}
    unreported = 0
    while (moment := min(due.values(), default=until)) < until:
        concerned = [who for who in due if due[who] == moment]
        unreported += len(concerned)
        if unreported >= _REPORTS_EVERY:
            effort.report(moment - work.began, until - work.began)
            unreported = 0
        _reach(work, moment, concerned, healing)
        due |= {who: _next_due(work, who, until) for who in concerned}
    everyone = list(dict.fromkeys([*by_the_round, *work.resting, *state.timed, *by_the_hour]))
    _reach(work, until, everyone, healing, is_the_last=True)
    if state.timed and state.combat is None:
        effects.remind_of_rages(work)
    if work.explains and (len(order) > 1 or len(work.changes) > 1):
        work.group_by_character(order, first_step)


def _next_due(work: Workings, who: str, latest: int) -> int:
    state, c = work.state, work.state.active.get(who)
    if c is None:
        return latest
    moments = [hours.healed_at_the_soonest(work, c)] if work.rules.healing.hourly else []
    for span in spans.all_of(c):
        if span.round is None or state.combat is None:
            moments.append(span.until)
    for effect in c.effects:
        if not effect.is_held:
            moments.append(effect.next_tick)
    for drain in c.drains:
        moments.append(drain.until)
    soonest = latest
    for moment in moments:
        if moment is not None and state.now < moment < soonest:
            soonest = moment
    return soonest


def _reach(work: Workings, moment: int, concerned: list[str], healing: _Healing, *, is_the_last: bool = False) -> None:
    for who in concerned:
        if who in healing.by_the_round:
            mending.between(work, who, healing.by_the_round[who], moment)
            healing.by_the_round[who] = moment
        if who in work.resting:
            _rest_up_to(work, who, moment, is_the_last)
        if who in healing.by_the_hour:
            hours.between(work, who, healing.by_the_hour[who], moment)
            healing.by_the_hour[who] = moment
    work.state.now = moment
    if timed := [who for who in concerned if who in work.state.timed]:
        for who in timed:
            _tick(work, who)
        endings.end_what_is_over(work, timed)


def _rest_up_to(work: Workings, who: str, moment: int, is_the_last: bool) -> None:
    c = work.state.active.get(who)
    if c is None or c.dead or rest.barred(c):
        del work.resting[who]
        return
    c = work.working_copy(who)
    rest.go_on(work, c, work.resting[who], moment)
    if is_the_last:
        rest.finish(work, c, work.resting[who])
    work.keep(c)


def _tick(work: Workings, who: str) -> None:
    for effect in work.state.active[who].effects:
        if effect.next_tick == work.state.now:
            c = work.working_copy(who)
            ticks.by_the_clock(work, c)
            work.keep(c)
            return
