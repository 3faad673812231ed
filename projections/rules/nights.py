"""When a character can next be granted a night."""

from projections.character import Character
from projections.gametime.durations import DAY, HOUR
from projections.rules.declarations import Options

NIGHT = 8 * HOUR


def next_night(options: Options, c: Character, start: int) -> int:
    """For a rest that starts at this moment."""
    begun = c.stretch_from if c.rested_until == start else start
    due = max(start, begun + NIGHT)
    if last := c.last_night:
        due = max(due, last.time + (DAY if last.time > begun else int(options["night_gap"]) * HOUR))
    return due
