"""What time alone heals, in the rule sets that have such a thing. Hours count from a character's last damage."""

from projections.character import Character
from projections.gametime.durations import HOUR
from projections.rules.core import pools
from projections.rules.recovery.recovered import Recovered
from projections.workings import Workings


def who_may_heal(work: Workings, until: int) -> list[str]:
    """A tick may hurt anyone who is timed, on the way."""
    state, hourly = work.state, work.rules.healing.hourly
    if hourly is None:
        return []
    return [
        who
        for who, c in state.active.items()
        if who in state.timed or (hourly.heals.damage(c) and _hours_between(work, c, state.now, until))
    ]


def healed_at_the_soonest(work: Workings, c: Character) -> int | None:
    """The clock stops there, so that the record says when they were whole."""
    hourly, each_hour = work.rules.healing.hourly, _each_hour(work, c)
    if hourly is None or not each_hour:
        return None
    if _care_begins(work, c) is not None:
        each_hour *= 2
    hours_needed = -(-hourly.heals.damage(c) // each_hour)
    return _last_full_hour(work, c, work.state.now) + hours_needed * HOUR


def between(work: Workings, who: str, earlier: int, moment: int) -> None:
    c = work.state.active.get(who)
    if c is None or not (_each_hour(work, c) and (hours := _hours_between(work, c, earlier, moment))):
        return
    care_begins = _care_begins(work, c)
    under_care = 0 if care_begins is None else max(0, _hours_between(work, c, max(earlier, care_begins), moment))
    c = work.working_copy(who)
    _heal(work, c, hours, hours + under_care, moment)
    work.keep(c)


def count_again_for_care(work: Workings, c: Character, start: int, end: int) -> None:
    """For care in time that has gone, whose hours the clock has counted once."""
    hourly = work.rules.healing.hourly
    if hourly and hourly.care_counts_twice and _each_hour(work, c) and (hours := _hours_between(work, c, start, end)):
        _heal(work, c, hours, hours, end)


def _heal(work: Workings, c: Character, hours: int, worth: int, until: int) -> None:
    rules, before = work.rules, c.copy()
    assert rules.healing.hourly
    healed = pools.restore(work, c, {rules.healing.hourly.heals.key: worth * _each_hour(work, c)})
    step = Recovered("hour", _last_full_hour(work, c, until), healed, rules.wounds.left(c), rules.is_hurt(c), hours)
    work.explain(rules.healing.hourly.rule, "{:rest}", step)
    pools.settle(work, c, before)


def _each_hour(work: Workings, c: Character) -> int:
    """0 if there is nothing that it can heal."""
    hourly = work.rules.healing.hourly
    if hourly and hourly.heals.damage(c) and c.living and not c.dead and c.heals_by_itself:
        return work.rules.healing.regains_each_hour(c)
    return 0


def _care_begins(work: Workings, c: Character) -> int | None:
    resting, hourly = work.resting.get(c.id), work.rules.healing.hourly
    return resting.begins if resting and resting.regimen == "care" and hourly and hourly.care_counts_twice else None


def _last_full_hour(work: Workings, c: Character, moment: int) -> int:
    since = c.last_damage.time if c.last_damage else work.state.start
    return moment - (moment - since) % HOUR


def _hours_between(work: Workings, c: Character, earlier: int, later: int) -> int:
    return (_last_full_hour(work, c, later) - _last_full_hour(work, c, earlier)) // HOUR
