"""Stretches of rest, nights, full days and the 24-hour limit."""

from msgspec import Struct

from projections.character import Character
from projections.events import DaysSpent, Rested
from projections.gametime.durations import DAY, HOUR, write_duration
from projections.refusal import Refusal
from projections.rules import pools
from projections.rules.protocol import Amounts, Option, Options
from projections.words import quote
from projections.workings import ARTICLE, RULING, Rule, Workings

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
RULES = (LIMIT, STRETCH, DAYS, NO_REST)
OPTIONS = (
    Option("night_gap", 24, "Hours that must pass between two nights in different stretches", span=(8, 24)),
    Option("bedtime", 22, "The hour at which `sleep` and ordinary downtime start to rest", span=(0, 23)),
)

NIGHT = 8 * HOUR
REGIMENS = ("ordinary", "bed", "care")


class Recovered(Struct, frozen=True, gc=False):
    """The value of a step of rest: one night or day, or `times` of them once there is nothing left to heal."""

    kind: str  # night, full day or day of care
    time: int
    healed: Amounts
    wp: int  # afterwards
    hurt: bool
    times: int = 1


def next_night(options: Options, c: Character, start: int) -> int:
    """When a rest that starts at this moment would be granted a night."""
    begun = c.stretch_from if c.rested_until == start else start
    due = max(start, begun + NIGHT)
    if last := c.last_night:
        due = max(due, last.time + (DAY if last.time > begun else int(options["night_gap"]) * HOUR))
    return due


def barred(c: Character) -> Refusal | None:
    """Why this character cannot rest at all."""
    if not c.living:
        return Refusal(f"{c.name} is unliving, and does not rest.", "Only magic heals the unliving.")
    if "dying" in c.marks:
        name = quote(c.name)
        return Refusal(
            f"{c.name} is dying, and cannot rest.", f"First: wounds check {name}, or wounds first-aid {name}"
        )
    return None


def rest(work: Workings, c: Character, event: Rested) -> None:
    if refusal := barred(c):
        raise refusal
    if work.state.combat:
        raise Refusal("Nobody rests during a combat.", "End it first: wounds combat end")
    start, end = work.began + event.after - event.meanwhile, work.ends
    if event.meanwhile and c.last_busy and c.last_busy.time > start:
        free = write_duration(work.began - c.last_busy.time).replace(" ", "")
        hints = [f"The most that fits: wounds rest {quote(c.name)} --meanwhile --for {free}"] if free != "0s" else []
        raise Refusal(f"{c.name} {c.last_busy.what} within that time {work.cite(c.last_busy)}.", *hints)
    if event.fresh:
        c.rested_until = c.last_night = None
    nights, steps = c.nights, len(work.steps)
    _stretch(work, c, start, end, event.care)
    if c.nights == nights:
        _explain_no_night(work, c, end, "no night earned" if len(work.steps) == steps else "no new night")


def spend_days(work: Workings, c: Character, event: DaysSpent) -> None:
    if refusal := barred(c):
        raise refusal
    if event.regimen != "ordinary":
        _stretch(work, c, work.began, work.ends, event.regimen == "care")
        return
    # The last bedtime, since the days may begin in the middle of a night.
    bed = work.began - (work.began - work.number("bedtime") * HOUR) % DAY
    while bed < work.ends:
        start, end, nights = max(bed, work.began), min(bed + NIGHT, work.ends), c.nights
        if start < end:
            _stretch(work, c, start, end, care=False)
        in_step = c.nights > nights and c.last_night and c.last_night.time == bed + NIGHT
        if in_step and _whole(c) and (more := (work.ends - end) // DAY):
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
    recovery, (night_rule, day_rule, care_rule) = work.rules.recovery(c), work.rules.recovery_rules
    total, one = recovery.care if care else recovery.full_day, recovery.night
    top_up = Amounts(total.vp - one.vp, total.wp - one.wp, total.dp - one.dp, total.con - one.con)
    while True:
        night, day = next_night(work.state.options, c, start), c.days_from + DAY
        if min(night, day) > end:
            break
        if day < night:
            _recover(work, c, care_rule if care else day_rule, "day of care" if care else "full day", day, top_up)
            c.days_from = day
            continue
        _recover(work, c, night_rule, "night", night, one)
        c.last_night, c.nights, c.winds_used = work.moment(time=night), c.nights + 1, 0
        work.rules.night(work, c)
        if _whole(c):
            if more := (end - night) // DAY:
                _skip_nights(work, c, night, more)
            c.days_from += (end - c.days_from) // DAY * DAY
    _rested_until(work, c, end)


def _rested_until(work: Workings, c: Character, end: int) -> None:
    c.rested_until, c.last_busy = end, work.moment("was already resting", end)


def _whole(c: Character) -> bool:
    return not (c.hurt or c.con_damage)


def _recover(work: Workings, c: Character, rule: Rule, kind: str, time: int, amounts: Amounts) -> None:
    before = c.copy()
    healed = pools.restore(c, amounts)
    work.explain(rule, "{:rest}", Recovered(kind, time, healed, c.wp, c.hurt))
    pools.settle(work, c, before)


def _skip_nights(work: Workings, c: Character, after: int, nights: int) -> None:
    """Counts nights that have nothing to heal, so that a century costs no more than a day."""
    work.explain(
        work.rules.recovery_rules[0], "{:rest}", Recovered("night", after + DAY, Amounts(), c.wp, False, nights)
    )
    c.nights += nights
    c.last_night = work.moment(time=after + nights * DAY)


def _explain_no_night(work: Workings, c: Character, end: int, verdict: str) -> None:
    due = next_night(work.state.options, c, end)
    if c.last_night and due > max(end, c.stretch_from + NIGHT):
        words = "{}: the last was #{}, {:time}. {:span} more would earn one, at {:time}"
        work.announce(LIMIT, words, verdict, c.last_night.entry, c.last_night.time, due - end, due)
    else:
        words = "{}: {:span} of unbroken rest so far. {:span} more would earn one, at {:time}"
        work.announce(STRETCH, words, verdict, end - c.stretch_from, due - end, due)
