"""Healing over days: what a downtime entry gave, and what one would give."""

from msgspec import Struct

from projections.character import Character
from projections.fold import trial
from projections.gametime.durations import DAY, MOST_DAYS
from projections.rules.recovery.recovered import Recovered, recovered
from projections.rules.recovery.rest import REGIMENS
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.events import DaysSpent, Regimen
from projections.views.status import Clock, clock
from projections.workings import Workings

_CHART_POINTS = 60


class Convalescence(Struct, frozen=True):
    name: str
    regimen: str
    nights: int
    whole_on: Clock | None  # None if still hurt at the end
    wp_max: int
    wp_by_day: list[tuple[int, int]]  # day and WP, from day 0 to the day of being whole; thinned if that is long
    pool: str = "WP"  # what the rule set calls those points


class Outlook(Struct, frozen=True):
    """The fewest days of each regimen that leave every pool full. None: never."""

    name: str
    ordinary: int | None
    bed: int | None
    care: int | None
    dates: dict[Regimen, str]
    wp_max: int
    wp_by_day: dict[Regimen, list[tuple[int, int]]]
    why_never: str
    con_damage: int  # which is no pool, and may outlast the days
    ticks_left_out: bool = False
    pool: str = "WP"
    whole_on: dict[Regimen, str] = {}  # the moment itself, where `dates` has the end of the last whole day


class Healing(Struct, frozen=True):
    days: int | None  # None: never
    wp_by_day: list[tuple[int, int]] = []
    why_never: str = ""
    whole_on: Clock | None = None


class Forecast(Struct, frozen=True):
    clock: Clock
    characters: list[Outlook]


def convalescence(work: Workings) -> list[Convalescence]:
    """For each character of a downtime entry just folded."""
    rests: dict[str, list[Recovered]] = {}
    for step in work.steps:
        if each := recovered(step):
            rests.setdefault(step.who, []).append(each)
    found = []
    for event in work.recorded.events:
        before, after = work.changes.get(event.who, (None, None))
        if isinstance(event, DaysSpent) and before and after and not event.skipped:
            mine = rests.get(event.who, [])
            began = work.began - event.meanwhile
            whole = _whole_from(work, began, before, after, mine)
            days = _days_until(began, work.ends if whole is None else whole)
            on = None if whole is None else clock(work.state, whole)
            chart = _by_day(work.rules.wounds.left(before), mine, began, days)
            if whole is None:
                chart[-1] = (days, work.rules.wounds.left(after))
            nights, pool = after.nights - before.nights, work.rules.wounds
            found.append(Convalescence(after.name, event.regimen, nights, on, pool.maximum(after), chart, pool.label))
    return found


def _whole_from(work: Workings, began: int, before: Character, after: Character, rests: list[Recovered]) -> int | None:
    """A tick may hurt them again after they were first whole."""
    if work.rules.is_hurt(after) or after.dead:
        return None
    if after.last_damage and after.last_damage != before.last_damage:
        rests = [each for each in rests if each.time > after.last_damage.time]
    elif not work.rules.is_hurt(before):
        return began
    return next((each.time for each in rests if not each.hurt), work.ends)


def _days_until(start: int, end: int) -> int:
    return -((start - end) // DAY)


def _by_day(left: int, rests: list[Recovered], start: int, days: int) -> list[tuple[int, int]]:
    chart, at = [], 0
    for day in sorted({days * step // _CHART_POINTS for step in range(_CHART_POINTS + 1)}):
        while day and at < len(rests) and rests[at].time <= start + day * DAY:
            left, at = rests[at].wounds_left, at + 1
        chart.append((day, left))
    return chart


def days_to_heal(state: State, c: Character, regimen: Regimen) -> Healing:
    rules = RULE_SETS[state.rules]
    if not (rules.is_hurt(c) or c.dead):
        return Healing(0, [(0, rules.wounds.left(c))])
    work = trial(state, DaysSpent(regimen, who=c.id), MOST_DAYS * DAY)
    if work.refused:
        return Healing(None, why_never=work.refused[0][1].message)
    result, (_, after) = convalescence(work)[0], work.changes[c.id]
    if after.dead or "dying" in after.marks:
        return Healing(None, why_never=f"{c.name} would be dead or dying once an effect ends, so heal them first.")
    if not after.heals_by_itself:
        return Healing(None, result.wp_by_day, f"{c.name} has an effect under which rest heals nothing.")
    if result.whole_on is None:
        return Healing(None, result.wp_by_day, f"{c.name} would need more than 1,000 years.")
    return Healing(max(1, result.wp_by_day[-1][0]), result.wp_by_day, whole_on=result.whole_on)


def forecast(state: State, characters: list[Character]) -> Forecast:
    return Forecast(clock(state, state.now), [_outlook(state, c) for c in characters])


def _outlook(state: State, c: Character) -> Outlook:
    found = {regimen: days_to_heal(state, c, regimen) for regimen in REGIMENS}
    days = {regimen: each.days for regimen, each in found.items()}
    pool = RULE_SETS[state.rules].wounds
    return Outlook(
        c.name,
        days["ordinary"],
        days["bed"],
        days["care"],
        dates={regimen: state.calendar.write_date(state.now + n * DAY) for regimen, n in days.items() if n is not None},
        wp_max=pool.maximum(c),
        wp_by_day={regimen: each.wp_by_day for regimen, each in found.items()},
        why_never=found["ordinary"].why_never,
        con_damage=c.con_damage,
        ticks_left_out=any(effect.terms.ticks for effect in c.effects),
        pool=pool.label,
        whole_on={regimen: each.whole_on.text for regimen, each in found.items() if each.whole_on},
    )
