"""Temporary points and the GM's conditions, and their running out."""

from collections.abc import Callable

from projections.character import Character, Condition, Temp
from projections.events import ConditionGiven, ConditionRemoved, TempGranted
from projections.gametime.durations import ROUND
from projections.refusal import Refusal
from projections.rules import pools
from projections.state import Combat
from projections.words import listed, word_key
from projections.workings import CORE, Rule, Workings

DURATION = Rule(
    "effects.duration", CORE,
    "A condition given for N rounds ends just before the turn on which it was given comes round for the Nth time. "
    "Outside a combat it runs by the clock. Giving it again replaces its duration.",
)  # fmt: skip
RULES = (DURATION,)


def grant_temp(work: Workings, c: Character, event: TempGranted) -> None:
    amount, source = event.roll.total(), (word_key(event.source), event.only)
    same = next((temp for temp in c.temps if (word_key(temp.source), temp.only) == source), None)
    if same and same.left >= amount:
        work.announce(pools.TEMP, "keeps the {} left from the same source, since {} is no higher", same.left, amount)
        return
    work.explain(pools.TEMP, "{} temporary points: {:roll}", amount, (event.roll, 1))
    until = work.state.now + event.seconds if event.seconds else None
    c.temps = (*(temp for temp in c.temps if temp is not same), Temp(event.source, amount, until, event.only))


def give_condition(work: Workings, c: Character, event: ConditionGiven) -> None:
    combat, name = work.state.combat, event.condition
    seconds = event.seconds or event.rounds * ROUND
    if event.turn_of:
        if combat is None or event.turn_of not in combat.places:
            raise Refusal(f"{work.state.name_of(event.turn_of)} is not in a combat, and has no next turn.")
        place, sits_out = combat.places[event.turn_of], "surprised" in work.state.active[event.turn_of].marks
        round_ = combat.round + (place <= combat.at or sits_out)
        condition = Condition(name, work.state.now, round_, place, event.turn_of, event.turn_end)
    elif event.rounds and combat:
        condition = Condition(name, work.state.now + seconds, combat.round + event.rounds, combat.at)
    else:
        condition = Condition(name, work.state.now + seconds if seconds else None)
    work.explain(DURATION, "is {}", name)
    c.conditions = (*_without(c, name), condition)


def remove_condition(work: Workings, c: Character, event: ConditionRemoved) -> None:
    others = _without(c, event.condition)
    if len(others) == len(c.conditions):
        hints = [f"They are {listed(each.name for each in others)}."] if others else []
        raise Refusal(f"{c.name} is not {event.condition}.", *hints)
    work.explain(DURATION, "is no longer {}", event.condition)
    c.conditions = others


def _without(c: Character, name: str) -> tuple[Condition, ...]:
    return tuple(condition for condition in c.conditions if word_key(condition.name) != word_key(name))


def expire(work: Workings) -> None:
    """Ends what has run out, by the clock or by the turns."""
    now, combat = work.state.now, work.state.combat

    def over(condition: Condition) -> bool:
        if condition.round is not None and combat:
            return _turn_has_come(combat, condition)
        return condition.until is not None and condition.until <= now

    for who in list(work.state.timed):
        c = work.state.active[who]
        if not (c.temps or c.conditions):
            del work.state.timed[who]
        elif any(map(over, c.conditions)) or any(temp.until is not None and temp.until <= now for temp in c.temps):
            work.keep(_end(work, work.working_copy(who), over))


def _turn_has_come(combat: Combat, condition: Condition) -> bool:
    ends = (condition.round or 0, combat.places.get(condition.turn_of, condition.place))
    return (combat.round, combat.at) > ends if condition.turn_end else (combat.round, combat.at) >= ends


def _end(work: Workings, c: Character, over: Callable[[Condition], bool]) -> Character:
    for condition in filter(over, c.conditions):
        work.announce(DURATION, "{} ends", condition.name)
    c.conditions = tuple(condition for condition in c.conditions if not over(condition))
    ended = [temp for temp in c.temps if temp.until is not None and temp.until <= work.state.now]
    for temp in ended:
        work.announce(pools.TEMP, "{} temporary points ({}) run out", temp.left, temp.source or "no source")
    c.temps = tuple(temp for temp in c.temps if temp not in ended)
    return c


def put_on_the_clock(c: Character) -> None:
    """The turns that these conditions were counting are gone."""
    c.conditions = tuple(Condition(condition.name, condition.until) for condition in c.conditions)
