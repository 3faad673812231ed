"""When a character can next be granted a night."""

from projections.character import Character
from projections.gametime.durations import DAY, HOUR
from projections.rules.core.declarations import Options

NIGHT = 8 * HOUR
_NOON = 12 * HOUR


def next_night(options: Options, c: Character, start: int) -> int:
    """For a rest that starts at this moment."""
    begun = c.stretch_from if c.rested_until == start else start
    due = max(start, begun + NIGHT)
    if last := c.last_night:
        due = max(due, last.time + DAY if last.time > begun else _soonest_after(options, last.time))
    return due


def _soonest_after(options: Options, last_night: int) -> int:
    """In another stretch."""
    if options["night_limit"] == "daily":
        return last_night + DAY - (last_night - _NOON) % DAY
    return last_night + int(options["night_gap"]) * HOUR
