"""Experience points, and how hard an encounter is, as in the Pathfinder Core Rulebook's chapter on gamemastering."""

from collections.abc import Iterable

from projections.character import Character

_XP_BELOW_ONE = {"1/8": 50, "1/6": 65, "1/4": 100, "1/3": 135, "1/2": 200}
_DIFFICULTIES = ("trivial", "easy", "average", "challenging", "hard", "epic", "overwhelming")


def xp_for(cr: str | None) -> int:
    """A fraction that the table lacks, such as 3.5's 1/10, is worth that part of CR 1."""
    if cr is None:
        return 0
    if "/" in cr:
        divisor = int(cr.partition("/")[2])
        return _XP_BELOW_ONE.get(cr, 400 // divisor if divisor else 0)
    doublings, is_even = divmod(int(cr) - 1, 2)
    return (600 if is_even else 400) << doublings if int(cr) else 0


def cr_for(xp: int) -> str | None:
    """The highest whose XP it reaches."""
    if xp < xp_for("1"):
        return next((cr for cr, least in reversed(_XP_BELOW_ONE.items()) if xp >= least), None)
    cr = 1
    while xp >= xp_for(str(cr + 1)):
        cr += 1
    return str(cr)


def party_level(everyone: Iterable[Character]) -> int | None:
    levels = [c.level for c in everyone if c.role == "party" and not (c.dead or c.is_summoned)]
    if not levels:
        return None
    mean = (2 * sum(levels) + len(levels)) // (2 * len(levels))
    if len(levels) >= 6:
        return mean + 1
    return mean - 1 if len(levels) <= 3 else mean


def difficulty(cr: str | None, level: int | None) -> str | None:
    if cr is None or level is None:
        return None
    steps_below_one = list(reversed(_XP_BELOW_ONE))
    rank = -steps_below_one.index(cr) if cr in steps_below_one else int(cr)
    at = _DIFFICULTIES.index("average") + rank - level
    return _DIFFICULTIES[max(0, min(at, len(_DIFFICULTIES) - 1))]
