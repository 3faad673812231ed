"""Temporary points and the GM's conditions, and their running out."""

from projections.character import Character, Condition, Temp
from projections.events import ConditionGiven, ConditionRemoved, TempGranted
from projections.gametime.durations import ROUND
from projections.refusal import Refusal, refusal_of
from projections.rules import pools
from projections.rules.judges import judges
from projections.rules.protocol import Workings
from projections.state import Combat, State
from projections.words import listed, word_key
from projections.workings import CORE, Rule

DURATION = Rule(
    "effects.duration", CORE,
    "A condition given for N rounds ends just before the turn on which it was given comes round for the Nth time. "
    "Outside a combat it runs by the clock. Giving it again replaces its duration.",
)  # fmt: skip
RULES = (DURATION,)


@judges(TempGranted)
def grant_temp(work: Workings, c: Character, event: TempGranted) -> None:
    amount, source = event.roll.total(), (word_key(event.source), event.only)
    same = next((temp for temp in c.temps if (word_key(temp.source), temp.only) == source), None)
    if same and same.left >= amount:
        work.announce(pools.TEMP, "keeps the {} left from the same source, since {} is no higher", same.left, amount)
        return
    work.explain(pools.TEMP, "{} temporary points: {:roll}", amount, (event.roll, 1))
    until = work.state.now + event.seconds if event.seconds else None
    c.temps = (*(temp for temp in c.temps if temp is not same), Temp(event.source, amount, until, event.only))


@judges(ConditionGiven)
def give_condition(work: Workings, c: Character, event: ConditionGiven) -> None:
    combat, name = work.state.combat, event.condition
    seconds = event.seconds or event.rounds * ROUND
    if event.turn_of:
        if combat is None or event.turn_of not in combat.places:
            raise Refusal(
                f"{work.state.name_of(event.turn_of)} is not in a combat, and has no next turn.", code="not-in-combat"
            )
        place, sits_out = combat.places[event.turn_of], "surprised" in work.state.active[event.turn_of].marks
        has_had_their_turn = place <= combat.at or sits_out
        round_ = combat.round + 1 if has_had_their_turn else combat.round
        condition = Condition(name, work.state.now, round_, place, event.turn_of, event.turn_end, combat.number)
    elif event.rounds and combat:
        condition = Condition(
            name, work.state.now + seconds, combat.round + event.rounds, combat.at, combat=combat.number
        )
    else:
        condition = Condition(name, work.state.now + seconds if seconds else None)
    work.explain(DURATION, "gains the condition {}", name)
    c.conditions = (*_without(c, name), condition)


@judges(ConditionRemoved)
def remove_condition(work: Workings, c: Character, event: ConditionRemoved) -> None:
    others = _without(c, event.condition)
    if len(others) == len(c.conditions):
        hints = [f"They have {listed(each.name for each in others)}."] if others else []
        raise refusal_of(c.name, f"does not have the condition {event.condition}", *hints, code="nothing-to-do")
    work.explain(DURATION, "loses the condition {}", event.condition)
    c.conditions = others


def _without(c: Character, name: str) -> tuple[Condition, ...]:
    return tuple(condition for condition in c.conditions if word_key(condition.name) != word_key(name))


def next_ending(work: Workings, latest: int) -> int:
    """The next moment at which the clock ends something, or `latest` if that comes first."""
    state, soonest = work.state, latest
    for who in state.timed:
        c = state.active[who]
        by_the_clock: list[Condition | Temp] = [each for each in c.conditions if not _counts_turns(each, state.combat)]
        by_the_clock += c.temps
        for each in by_the_clock:
            if each.until is not None and state.now < each.until < soonest:
                soonest = each.until
    return soonest


def stop_watching_the_untimed(state: State) -> None:
    """So that a turn costs nothing for those who have nothing left to end."""
    for who in list(state.timed):
        if not (state.active[who].temps or state.active[who].conditions):
            del state.timed[who]


def end_what_is_over(work: Workings) -> None:
    """By the clock or by the turns."""
    state = work.state
    for who in list(state.timed):
        c = state.active[who]
        if any(_is_over(state, each) for each in c.conditions) or any(_has_run_out(state, each) for each in c.temps):
            c = work.working_copy(who)
            _end(work, c)
            work.keep(c)


def catch_up(work: Workings, c: Character) -> None:
    """For someone who was out of play while combats ended and time passed."""
    combat = work.state.combat
    if any(each.round is not None and (combat is None or each.combat != combat.number) for each in c.conditions):
        put_on_the_clock(c)
    _end(work, c)


def _counts_turns(condition: Condition, combat: Combat | None) -> bool:
    return condition.round is not None and combat is not None


def _is_over(state: State, condition: Condition) -> bool:
    combat = state.combat
    if condition.round is None or combat is None:
        return _has_run_out(state, condition)
    ends = (condition.round, combat.places.get(condition.turn_of, condition.place))
    return (combat.round, combat.at) > ends if condition.turn_end else (combat.round, combat.at) >= ends


def _has_run_out(state: State, timed: Condition | Temp) -> bool:
    return timed.until is not None and timed.until <= state.now


def _end(work: Workings, c: Character) -> None:
    over = [condition for condition in c.conditions if _is_over(work.state, condition)]
    for condition in over:
        work.announce(DURATION, "{} ends", condition.name)
    c.conditions = tuple(condition for condition in c.conditions if condition not in over)
    run_out = [temp for temp in c.temps if _has_run_out(work.state, temp)]
    for temp in run_out:
        work.announce(pools.TEMP, "{} temporary points ({}) run out", temp.left, temp.source or "no source")
    c.temps = tuple(temp for temp in c.temps if temp not in run_out)


def put_on_the_clock(c: Character) -> None:
    """The turns that these conditions were counting are gone."""
    c.conditions = tuple(Condition(condition.name, condition.until) for condition in c.conditions)
