"""Stretches of rest, nights, full days and the 24-hour limit."""

from typing import get_args

from projections.character import Character
from projections.gametime.durations import DAY, HOUR, write_duration
from projections.refusal import Refusal, advise, refusal_of
from projections.rules.core import abilities, checks, nights, pools, uses
from projections.rules.core.declarations import CON, Amounts
from projections.rules.core.nights import NIGHT, next_night
from projections.rules.recovery import fatigue, hours, mending
from projections.rules.recovery.recovered import Recovered, RestKind, recovered
from projections.stored.events import DaysSpent, Regimen, Rested
from projections.workings import ARTICLE, RULING, Resting, Rule, Workings

LIMIT = Rule(
    "rest.limit", ARTICLE, "A night's rest takes 8 hours, and counts no more than once in 24 hours.", home="bloodied"
)
STRETCH = Rule(
    "rest.stretch", RULING,
    "A stretch is rest unbroken by time awake, damage, acting or combat. A night is granted at the first moment "
    "when the stretch is 8 hours long and 24 hours have passed since that character's last night.",
)  # fmt: skip
DAYS = Rule(
    "rest.days", RULING,
    "Each 24 hours of a stretch is a full day, and tops its night up to the day's total. Going into or out of care "
    "restarts that count. In ordinary downtime a character rests for the 8 hours from bedtime.",
)  # fmt: skip
NO_REST = Rule(
    "rest.barred", RULING,
    "Nobody rests in a combat or while dying. While a party member is dying, time passes only with an override.",
)  # fmt: skip
DAILY = Rule(
    "rest.daily", RULING,
    "With night_limit=daily, a night in a new stretch needs only that none has been granted since the last noon. "
    "Nights within one stretch stay 24 hours apart.",
)  # fmt: skip
RULES = (LIMIT, STRETCH, DAILY, DAYS, NO_REST, fatigue.EASING)
OPTIONS = (nights.GAP, nights.LIMIT, nights.BEDTIME, mending.BY_CLOCK)

REGIMENS: tuple[Regimen, ...] = get_args(Regimen)


def barred(c: Character) -> Refusal | None:
    """Why this character cannot rest at all."""
    if not c.living:
        return refusal_of(c.name, "is unliving, and does not rest", "Only magic heals the unliving.", code="unliving")
    if "dying" in c.marks:
        return refusal_of(c.name, "is dying, and cannot rest", *checks.ways_to_stabilise(c), code="dying")
    return None


def rest(work: Workings, c: Character, event: Rested) -> None:
    if refusal := barred(c):
        raise refusal
    _require_time_to_rest(work, c, event)
    start = work.began + event.after - event.meanwhile
    if event.fresh:
        if next_night(work.state.options, c, start) != start + NIGHT:
            work.lifts("night")
        c.rested_until = c.last_night = None
    _begin(work, c, Resting(start, start, "care" if event.care else "bed", c.nights, len(work.steps)), event)


def spend_days(work: Workings, c: Character, event: DaysSpent) -> None:
    if refusal := barred(c):
        raise refusal
    _require_time_to_rest(work, c, event)
    start = work.began - event.meanwhile
    _begin(work, c, Resting(start, start, event.regimen, nights_before=None), event)


def _begin(work: Workings, c: Character, resting: Resting, event: Rested | DaysSpent) -> None:
    if not event.meanwhile:
        work.resting[c.id] = resting
        return
    # It is over already, so the clock has nothing to do for it.
    go_on(work, c, resting, work.ends)
    if resting.regimen == "care":
        hours.count_again_for_care(work, c, resting.begins, work.ends)
    finish(work, c, resting)
    c.last_busy = work.moment("was already resting")


def _require_time_to_rest(work: Workings, c: Character, event: Rested | DaysSpent) -> None:
    if work.state.combat:
        raise Refusal("Nobody rests during a combat.", advise("End it first", "combat end"), code="in-combat")
    busy = c.last_busy
    if event.meanwhile and busy and busy.time > work.began - event.meanwhile:
        free, ways = work.began - busy.time, []
        if isinstance(event, DaysSpent) and free >= DAY:
            ways.append(advise("Spend the days that fit", "downtime", targets=c.name, days=free // DAY, meanwhile=True))
        elif free > 0:
            length = write_duration(free).replace(" ", "")
            ways.append(advise("Rest for the most that fits", "rest", targets=c.name, duration=length, meanwhile=True))
        raise refusal_of(c.name, f"{busy.what} within that time {work.cite(busy)}", *ways, code="busy")


def go_on(work: Workings, c: Character, resting: Resting, until: int) -> None:
    """Grants the nights and days that fall due up to a moment. Cutting a rest into pieces changes nothing."""
    if until < resting.reached and until < work.ends:
        return
    if resting.regimen == "ordinary":
        _each_bedtime(work, c, resting.reached, until)
    else:
        _stretch(work, c, resting.reached, until, resting.regimen == "care")
    resting.reached = until


def finish(work: Workings, c: Character, resting: Resting) -> None:
    """A rest that was taken for a night, and earned none, says why."""
    if not c.heals_by_itself:
        work.announce(STRETCH, "rest heals nothing while an effect forbids it")
    if c.nights == resting.nights_before:
        gains = [recovered(step) for step in work.steps[resting.first_step :] if step.who == c.id]
        had_a_day = any(each and each.kind != "hour" for each in gains)
        _explain_no_night(work, c, work.ends, "no new night" if had_a_day else "no night earned")


def _each_bedtime(work: Workings, c: Character, begins: int, ends: int) -> None:
    # The last bedtime, since the days may begin in the middle of a night.
    bed = begins - (begins - nights.BEDTIME.number(work.state.options) * HOUR) % DAY
    while bed < ends:
        start, end, nights_before = max(bed, begins), min(bed + NIGHT, ends), c.nights
        if start < end:
            _stretch(work, c, start, end, care=False)
        woke_on_time = c.nights > nights_before and c.last_night and c.last_night.time == bed + NIGHT
        if woke_on_time and _has_nothing_to_gain(work, c) and (more := (ends - end) // DAY):
            _skip_nights(work, c, end, more)
            bed += more * DAY
            c.stretch_from = c.days_from = bed
            _rested_until(work, c, bed + NIGHT)
        bed += DAY


def _stretch(work: Workings, c: Character, start: int, end: int, care: bool) -> None:
    if c.rested_until != start:
        c.stretch_from = c.days_from = c.rested_until = start
    elif care != c.under_care:
        c.days_from = start
    c.under_care = care
    if c.conditions and work.follows("rest-ends-fatigue"):
        fatigue.ease(work, c, end)
    while True:
        night, day = next_night(work.state.options, c, start), c.days_from + DAY
        if min(night, day) > end:
            break
        if day < night:
            _grant_day(work, c, day, care)
            continue
        _grant_night(work, c, night)
        if _has_nothing_to_gain(work, c):
            if more := (end - night) // DAY:
                _skip_nights(work, c, night, more)
            c.days_from += (end - c.days_from) // DAY * DAY
    _rested_until(work, c, end)


def _grant_night(work: Workings, c: Character, time: int) -> None:
    _recover(work, c, work.rules.healing.recovery_rules[0], "night", time, work.rules.healing.recovery(c).night)
    c.last_night, c.nights = work.moment(time=time), c.nights + 1
    for feature in work.rules.features_with["night"]:
        feature.night(c)
    if c.uses:
        uses.renew(work, c)


def _grant_day(work: Workings, c: Character, time: int, care: bool) -> None:
    """A day's total includes its night, which has been granted already."""
    recovery, (_, day_rule, care_rule) = work.rules.healing.recovery(c), work.rules.healing.recovery_rules
    total = recovery.care if care else recovery.full_day
    top_up = {key: points - recovery.night.get(key, 0) for key, points in total.items()}
    _recover(work, c, care_rule if care else day_rule, "day of care" if care else "full day", time, top_up)
    c.days_from = time


def _rested_until(work: Workings, c: Character, end: int) -> None:
    c.rested_until, c.last_busy = end, work.moment("was already resting", end)


def _has_nothing_to_gain(work: Workings, c: Character) -> bool:
    return not (c.heals_by_itself and (work.rules.is_hurt(c) or abilities.able_to_mend(c)))


def _recover(work: Workings, c: Character, rule: Rule, kind: RestKind, time: int, amounts: Amounts) -> None:
    before = c.copy()
    restored = {}
    if c.heals_by_itself:
        restored = pools.restore(work, c, amounts)
        if c.con_damage or c.ability_damage:
            restored |= abilities.mend(c, amounts[CON])
    if work.explains:
        healed = {key: points for key, points in restored.items() if points}
        work.explain(rule, "{:rest}", Recovered(kind, time, healed, work.rules.wounds.left(c), work.rules.is_hurt(c)))
    pools.shift(work, c, before)


def _skip_nights(work: Workings, c: Character, after: int, nights: int) -> None:
    """Counts nights that have nothing to heal, so that a century costs no more than a day."""
    skipped = Recovered("night", after + DAY, {}, work.rules.wounds.left(c), work.rules.is_hurt(c), nights)
    work.explain(work.rules.healing.recovery_rules[0], "{:rest}", skipped)
    c.nights += nights
    c.last_night = work.moment(time=after + nights * DAY)


def _explain_no_night(work: Workings, c: Character, end: int, verdict: str) -> None:
    due = next_night(work.state.options, c, end)
    if c.last_night and due > max(end, c.stretch_from + NIGHT):
        words = "{}: the last was #{}, {:time}, and only one counts in a day. {:span} more would earn one, at {:time}"
        work.announce(
            DAILY if nights.LIMIT.is_set_to("daily", work.state.options) else LIMIT,
            words,
            verdict,
            c.last_night.entry,
            c.last_night.time,
            due - end,
            due,
        )
    else:
        words = "{}: {:span} of unbroken rest so far, and a night takes 8h. {:span} more would earn one, at {:time}"
        work.announce(STRETCH, words, verdict, end - c.stretch_from, due - end, due)
