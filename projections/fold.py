"""Applies one entry to a state. The same function serves a new command and a refold of the past."""

from projections import entries as a
from projections import events as e
from projections.character import Character
from projections.gametime.durations import ROUND
from projections.refusal import LimitRefusal, Refusal
from projections.rules import checks, combat, effects, healing, rest, roster
from projections.rules.protocol import Judge
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.words import listed, quote
from projections.workings import Workings


def _strike(work: Workings, c: Character, blow: e.Blow) -> None:
    work.rules.strike(work, c, blow)


_JUDGES: dict[type[e.Event], Judge] = {
    e.Blow: _strike,
    e.Critical: _strike,
    e.Attacked: _strike,
    e.Healed: healing.heal,
    e.Acted: checks.act,
    e.Checked: checks.check,
    e.FirstAidGiven: checks.first_aid,
    e.Rested: rest.rest,
    e.DaysSpent: rest.spend_days,
    e.TempGranted: effects.grant_temp,
    e.ConditionGiven: effects.give_condition,
    e.ConditionRemoved: effects.remove_condition,
    e.Joined: combat.join,
    e.Moved: combat.move,
    e.Left: combat.leave,
    e.SheetChanged: roster.change_sheet,
    e.LevelGained: roster.gain_level,
    e.FeatTaken: roster.take_feat,
    e.ConDamaged: roster.damage_con,
    e.Adjusted: roster.adjust,
    e.Renamed: roster.rename,
    e.Retired: roster.retire,
    e.Recalled: roster.recall,
    e.Revived: roster.revive,
}
_FOR_THE_DEAD = (e.Revived, e.SheetChanged, e.Renamed, e.Retired, e.Recalled)
# Stopped half way, these have done part of their work. Anything else that takes time has done none.
_GRADUAL = (e.Rested, e.DaysSpent)


def fold(state: State, recorded: a.Recorded, place: int, stop: int | None = None) -> Workings:
    """Changes `state`. What the rules refuse is stranded: it is noted, and the rest goes ahead.

    With `stop`, time that passes ends at that moment."""
    work, action, events = Workings(state, recorded, place), recorded.entry.action, recorded.events
    work.rules = RULE_SETS[action.rules if type(action) is a.Begun else state.rules]
    try:
        if action is not None:
            _open(work, action)
    except Refusal as refusal:
        work.refused.append((None, refusal))
    else:
        if stop is not None and work.ends > stop:
            work.ends, events = stop, [event for event in events if isinstance(event, _GRADUAL)]
        for event in events:
            judge(work, event)
        if type(action) is a.CombatStarted:
            combat.first_turn(work)
        elif type(action) is a.TimePassed:
            state.now = work.ends
            effects.expire(work)
    if work.refused and (
        lost := [(ev.who if ev else "", why.message) for ev, why in work.refused if not (ev and ev.skipped)]
    ):
        state.own_archive().stranded[place] = lost
    return work


def judge(work: Workings, event: e.Event) -> None:
    """One event, on a working copy of its character: either all of it happens or none."""
    steps, kind, work.who = len(work.steps), type(event), event.who
    try:
        if type(event) is e.Added:
            c = roster.add(work, event)
        else:
            c = _subject(work, event)
            (_JUDGES.get(kind) or work.rules.judges[kind])(work, c, event)
    except Refusal as refusal:
        del work.steps[steps:]
        work.refused.append((event, refusal.with_traceback(None)))
        work.who = ""
    else:
        work.keep(c)
        if kind is e.Recalled:
            effects.expire(work)


def trial(state: State, event: e.Event, seconds: int = 0) -> Workings:
    """Judges an event that is not recorded, with its character alone and no combat. `state` stays as it is."""
    alone = State(state.rules, state.options, calendar=state.calendar, start=state.start, now=state.now)
    if c := state.find(event.who):
        alone.put(c)
    entry = a.Entry(0, "", "", "", "", "", "", state.now, state.now, a.TimePassed(seconds))
    return fold(alone, a.Recorded(entry, [event]), 0)


def _subject(work: Workings, event: e.Event) -> Character:
    c = work.state.find(event.who)
    if c is None:
        raise Refusal("That character has not been added.")
    if c.retired and type(event) is not e.Recalled:
        raise Refusal(f"{c.name} is retired.", f"To bring them back: wounds recall {quote(c.name)}")
    if c.dead and not isinstance(event, _FOR_THE_DEAD):
        raise Refusal(f"{c.name} is dead.", f"To bring them back: wounds revive {quote(c.name)}")
    return c.copy()


def _open(work: Workings, action: a.Action) -> None:
    """What an entry does before its characters' events."""
    state = work.state
    if type(action) is a.TurnStarted:
        combat.begin_turn(work, action)
    elif type(action) is a.TimePassed:
        ends = finish_time(state, action)
        if ends < state.now + (ROUND if state.combat else 0) or (ends == state.now and action.until is not None):
            raise Refusal(f"{work.when(action.until or 0)} has already passed: it is {work.when(state.now)}.")
        if state.combat:
            combat.end(work, keep=False)
        work.began, work.ends = state.now, ends
    elif type(action) is a.CombatStarted:
        if state.combat:
            combat.end(work, keep=False)
        combat.open_combat(work)
    elif type(action) is a.CombatEnded:
        combat.end(work, action.keep)
    elif type(action) is a.OptionSet:
        state.options = {**state.options, action.option: action.value, **state.pinned}
        for who in list(state.active):
            steps, c = len(work.steps), work.working_copy(who)
            roster.refit(work, c, state.active[who])
            if c == state.active[who]:
                del work.steps[steps:]
            work.keep(c)
    elif type(action) is a.Begun:
        state.rules, state.calendar = action.rules, action.calendar
        state.options = work.rules.options_as_played(action.options) | state.pinned
        state.start = state.now = work.began = work.ends = action.start
        work.rules.begin(work)


def finish_time(state: State, action: a.Action | None) -> int:
    """Where the clock would stand after this action."""
    closing = ROUND if state.combat else 0
    if type(action) is a.TimePassed:
        return state.now + closing + action.seconds if action.until is None else action.until
    if type(action) is a.TurnStarted and state.combat:
        return state.now + ROUND * max(0, action.round - state.combat.round)
    return state.now + (closing if isinstance(action, a.CombatStarted | a.CombatEnded) else 0)


def admit(state: State, entry: a.Entry) -> None:
    """The limits on a new command that a refold does not judge again."""
    if state.combat and isinstance(entry.action, a.CombatStarted):
        raise Refusal(
            f"A combat is already open, in round {state.combat.round}.",
            "Bring someone in with `wounds combat join NAME`, or first end it: wounds combat end",
        )
    if not isinstance(entry.action, a.TimePassed):
        return
    if state.combat:
        raise Refusal("In a combat, only turns move the clock.", "Go on with `wounds next`, or: wounds combat end")
    dying = [c for c in state.active.values() if "dying" in c.marks and c.role == "party"]
    if dying and not entry.override:
        raise LimitRefusal(
            f"{listed(c.name for c in dying)} {'is' if len(dying) == 1 else 'are'} dying, so time cannot just pass.",
            f"{checks.hint(dying[0])}, or: wounds first-aid {quote(dying[0].name)}",
        )
