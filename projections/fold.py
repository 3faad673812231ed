"""Applies one entry to a state. The same function serves a new command and a refold of the past."""

from projections import entries as a
from projections import events as e
from projections.character import Character
from projections.gametime.durations import ROUND
from projections.refusal import LimitRefusal, Refusal
from projections.rules import RULE_SETS, checks, combat, effects, healing, rest, roster
from projections.rules.protocol import Judge
from projections.state import State
from projections.table import Table
from projections.words import listed, quote


def _strike(t: Table, c: Character, blow: e.Blow) -> None:
    t.rules.strike(t, c, blow)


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


def fold(state: State, recorded: a.Recorded, place: int, stop: int | None = None) -> Table:
    """Changes `state`. What the rules refuse is stranded: it is noted, and the rest goes ahead.

    With `stop`, time that passes ends at that moment."""
    t, action, events = Table(state, recorded, place), recorded.entry.action, recorded.events
    t.rules = RULE_SETS[action.rules if type(action) is a.Begun else state.rules]
    try:
        if action is not None:
            _open(t, action)
    except Refusal as refusal:
        t.refused.append((None, refusal))
    else:
        if stop is not None and t.ends > stop:
            t.ends, events = stop, [event for event in events if isinstance(event, _GRADUAL)]
        for event in events:
            judge(t, event)
        if type(action) is a.CombatStarted:
            combat.first_turn(t)
        elif type(action) is a.TimePassed:
            state.now = t.ends
            effects.expire(t)
    if t.refused and (
        lost := [(ev.who if ev else "", why.message) for ev, why in t.refused if not (ev and ev.skipped)]
    ):
        state.own_archive().stranded[place] = lost
    return t


def judge(t: Table, event: e.Event) -> None:
    """One event, on a working copy of its character: either all of it happens or none."""
    steps, kind, t.who = len(t.steps), type(event), event.who
    try:
        if type(event) is e.Added:
            c = roster.add(t, event)
        else:
            c = _subject(t, event)
            (_JUDGES.get(kind) or t.rules.judges[kind])(t, c, event)
    except Refusal as refusal:
        del t.steps[steps:]
        t.refused.append((event, refusal.with_traceback(None)))
        t.who = ""
    else:
        t.keep(c)
        if kind is e.Recalled:
            effects.expire(t)


def trial(state: State, event: e.Event, seconds: int = 0) -> Table:
    """Judges an event that is not recorded, with its character alone and no combat. `state` stays as it is."""
    alone = State(state.rules, state.options, calendar=state.calendar, start=state.start, now=state.now)
    if c := state.find(event.who):
        alone.put(c)
    entry = a.Entry(0, "", "", "", "", "", "", state.now, state.now, a.TimePassed(seconds))
    return fold(alone, a.Recorded(entry, [event]), 0)


def _subject(t: Table, event: e.Event) -> Character:
    c = t.state.find(event.who)
    if c is None:
        raise Refusal("That character has not been added.")
    if c.retired and type(event) is not e.Recalled:
        raise Refusal(f"{c.name} is retired.", f"To bring them back: wounds recall {quote(c.name)}")
    if c.dead and not isinstance(event, _FOR_THE_DEAD):
        raise Refusal(f"{c.name} is dead.", f"To bring them back: wounds revive {quote(c.name)}")
    return c.copy()


def _open(t: Table, action: a.Action) -> None:
    """What an entry does before its characters' events."""
    state = t.state
    if type(action) is a.TurnStarted:
        combat.begin_turn(t, action)
    elif type(action) is a.TimePassed:
        ends = finish_time(state, action)
        if ends < state.now + (ROUND if state.combat else 0) or (ends == state.now and action.until is not None):
            raise Refusal(f"{t.when(action.until or 0)} has already passed: it is {t.when(state.now)}.")
        if state.combat:
            combat.end(t, keep=False)
        t.began, t.ends = state.now, ends
    elif type(action) is a.CombatStarted:
        if state.combat:
            combat.end(t, keep=False)
        combat.open_combat(t)
    elif type(action) is a.CombatEnded:
        combat.end(t, action.keep)
    elif type(action) is a.OptionSet:
        state.options = {**state.options, action.option: action.value, **state.pinned}
        for who in list(state.active):
            steps, c = len(t.steps), t.take(who)
            roster.refit(t, c, state.active[who])
            if c == state.active[who]:
                del t.steps[steps:]
            t.keep(c)
    elif type(action) is a.Begun:
        state.rules, state.calendar = action.rules, action.calendar
        state.options = t.rules.options_as_played(action.options) | state.pinned
        state.start = state.now = t.began = t.ends = action.start
        t.rules.begin(t)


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
