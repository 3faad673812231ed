"""What rest does for fatigue that was given as a condition."""

from msgspec.structs import replace

from projections.character import Character
from projections.gametime.durations import HOUR
from projections.lasting import ENDLESS, Condition
from projections.rules.effects import conditions
from projections.workings import CORE, Rule, Workings

EASING = Rule(
    "rest.fatigue", CORE,
    "An hour of unbroken rest turns a given exhausted into fatigued, and 8 hours end a given fatigued, night or no "
    "night. One that was given with a duration only runs out.",
)  # fmt: skip


def ease(work: Workings, c: Character, rested_until: int) -> None:
    if exhausted := _rested_off(c, "exhausted", HOUR, rested_until):
        c.conditions = tuple(each for each in c.conditions if each is not exhausted)
        with work.secretly(exhausted.secret):
            work.explain(EASING, "an hour of rest: exhausted becomes fatigued")
            conditions.give(
                work, c, replace(exhausted, name="fatigued", since=exhausted.since + HOUR), keep_later=False
            )
    if fatigued := _rested_off(c, "fatigued", 8 * HOUR, rested_until):
        c.conditions = tuple(each for each in c.conditions if each is not fatigued)
        with work.secretly(fatigued.secret):
            work.explain(EASING, "8 hours of rest: no longer fatigued")


def _rested_off(c: Character, name: str, length: int, rested_until: int) -> Condition | None:
    condition = conditions.find(c, name)
    if condition is None or condition.span != ENDLESS:
        return None
    due = c.stretch_from + length
    was_given_later_than_that = condition.since >= due
    if was_given_later_than_that:
        due = condition.since + length
    return condition if due <= rested_until else None
