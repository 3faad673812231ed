"""When a character can next be granted a night."""

from projections.character import Character
from projections.gametime.durations import DAY, HOUR
from projections.rules.core.declarations import Option, Options

NIGHT = 8 * HOUR
_NOON = 12 * HOUR
GAP = Option("night_gap", 24, "Hours that must pass between two nights in different stretches", bounds=(8, 24))
LIMIT = Option(
    "night_limit", "rolling", "How often rest can count as a night",
    {"rolling": "When enough hours have passed since the last", "daily": "Once from noon to noon"},
)  # fmt: skip
BEDTIME = Option("bedtime", 22, "The hour at which everyone goes to bed", bounds=(0, 23))


def next_night(options: Options, c: Character, start: int) -> int:
    """For a rest that starts at this moment."""
    begun = c.stretch_from if c.rested_until == start else start
    due = max(start, begun + NIGHT)
    if last := c.last_night:
        due = max(due, last.time + DAY if last.time > begun else _soonest_after(options, last.time))
    return due


def _soonest_after(options: Options, last_night: int) -> int:
    """In another stretch."""
    if LIMIT.is_set_to("daily", options):
        return last_night + DAY - (last_night - _NOON) % DAY
    return last_night + GAP.number(options) * HOUR
