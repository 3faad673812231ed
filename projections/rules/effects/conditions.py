"""Temporary points and the GM's conditions."""

from projections.character import Character
from projections.lasting import Condition, Temp
from projections.refusal import refusal_of
from projections.rules.core import modifiers, pools
from projections.rules.effects import spans
from projections.stored.events import ConditionGiven, TempGranted
from projections.stored.sheet import CONDITION_IMMUNITIES
from projections.words import word_key
from projections.workings import CORE, RULING, Rule, Workings

DURATION = Rule(
    "effects.duration", CORE,
    "What is given for N rounds ends just before the turn on which it was given comes round for the Nth time. "
    "In a combat, a length of time counts as that many rounds, rounded up. Outside one it runs by the clock.",
)  # fmt: skip
AGAIN = Rule("effects.again", RULING, "A condition that is given again keeps whichever end is later.")
GIVEN = Rule(
    "effects.given", RULING,
    "Given unconscious stops all that unconsciousness stops, and ends only by its duration or by being removed.",
)  # fmt: skip
IMMUNITY = Rule(
    "effects.immunity", CORE,
    "Immunity to paralysis, sleep, stun, fatigue or fear stops those conditions from being given. The undead and "
    "constructs have all five.",
)  # fmt: skip
WORKED_OUT = Rule("effects.worked-out", RULING, "Such an immunity does not stop what the rule set works out by itself.")
RULES = (DURATION, AGAIN, GIVEN, IMMUNITY, WORKED_OUT)

_IMMUNITY_TO = {condition: immunity for immunity, stopped in CONDITION_IMMUNITIES.items() for condition in stopped}


def immunity(work: Workings, c: Character, condition: str) -> str:
    """Why they cannot be given it, if they cannot."""
    needed = _IMMUNITY_TO.get(word_key(condition))
    if needed is None or not work.follows("condition-immunity"):
        return ""
    if needed in (c.defences.immune or ()):
        return f"is immune to {needed}"
    for trait in ("undead", "construct"):
        if c.has_trait(trait):
            return f"is {'undead' if trait == 'undead' else 'a construct'}, and immune to {needed}"
    return ""


def grant_temp(work: Workings, c: Character, event: TempGranted) -> None:
    amount, source = event.roll.total(), (word_key(event.source), event.only)
    same = next((temp for temp in c.temps if (word_key(temp.source), temp.only) == source), None)
    if same and same.left >= amount:
        work.announce(pools.TEMP, "keeps the {} left from the same source, since {} is no higher", same.left, amount)
        return
    work.explain(pools.TEMP, "{} temporary points: {:roll}", amount, (event.roll, 1))
    span = spans.from_now(work.state, event.rounds, event.seconds)
    c.temps = (*(temp for temp in c.temps if temp is not same), Temp(event.source, amount, span, event.only))


def give_condition(work: Workings, c: Character, event: ConditionGiven) -> None:
    if why := immunity(work, c, event.condition):
        raise refusal_of(c.name, why, code="immune")
    span = spans.from_now(work.state, event.rounds, event.seconds, event.turn_of, event.turn_end)
    with work.secretly(event.secret):
        give(work, c, Condition(event.condition, span, event.secret, work.state.now), keep_later=event.keep_later)


def give(work: Workings, c: Character, new: Condition, *, keep_later: bool) -> None:
    old = find(c, new.name)
    if old and keep_later and spans.later(work.state, old.span, new.span) != new.span:
        with work.secretly(old.secret):
            work.announce(AGAIN, "already has {} for longer, and keeps that", old.name)
        return
    work.explain(DURATION, "gains the condition {}", new.name)
    modifiers.tell_of(work, new.name)
    c.conditions = (*(each for each in c.conditions if each is not old), new)


def find(c: Character, name: str) -> Condition | None:
    key = word_key(name)
    return next((each for each in c.conditions if word_key(each.name) == key), None)


def end_what_is_over(work: Workings, c: Character) -> None:
    over = [condition for condition in c.conditions if spans.is_over(work.state, condition.span)]
    for condition in over:
        with work.secretly(condition.secret):
            work.announce(DURATION, "{} ends", condition.name)
    c.conditions = tuple(condition for condition in c.conditions if condition not in over)
    run_out = [temp for temp in c.temps if spans.is_over(work.state, temp.span)]
    for temp in run_out:
        work.announce(pools.TEMP, "{} temporary points ({}) run out", temp.left, temp.source or "no source")
    c.temps = tuple(temp for temp in c.temps if temp not in run_out)
