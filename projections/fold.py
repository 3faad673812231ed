"""Applies one entry to a state. The same function serves a new command and a refold of the past."""

from contextlib import suppress

from msgspec.structs import replace

from projections.character import Character
from projections.dice import SEALED, SealedDice
from projections.gametime.durations import ROUND
from projections.refusal import Refusal, advise, is_dead, refusal_of
from projections.rules.actions import landing
from projections.rules.characters import roster
from projections.rules.core import doubts
from projections.rules.damage import ticks
from projections.rules.damage.blows import FULL_ATTACK
from projections.rules.effects import effects
from projections.rules.shared import JUDGES
from projections.rules.turns import clock, combat
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored import entries as a
from projections.stored import events as e
from projections.stored.revisions import REVISION, revision_of
from projections.words import word_key
from projections.workings import Workings

_WHILE_WAITING = (
    e.SheetChanged,
    e.Renamed,
    e.Retired,
    e.Recalled,
    e.FeatTaken,
    e.Entered,
    e.ActionGiven,
    e.ActionRemoved,
    e.Updated,
)
_PASSING_TIME = (a.TurnStarted, a.TimePassed, a.CombatEnded)


def fold(
    state: State,
    recorded: a.Recorded,
    place: int,
    stop: int | None = None,
    *,
    explains: bool = True,
    dice: SealedDice = SEALED,
) -> Workings:
    """Changes `state`. What the rules refuse is stranded: it is noted, and the rest goes ahead.

    With `stop`, time that passes ends at that moment. Without `explains`, most steps are not kept.
    A state that names its rule set before the first entry folds the history under that one."""
    entry, events = recorded.entry, recorded.events
    happening, state.revision = entry.happening, entry.revision
    rules = RULE_SETS[happening.rules if type(happening) is a.Begun and not state.rules else state.rules]
    revision = entry.revision or revision_of(recorded)
    work = Workings(rules, state, recorded, place, explains, state.now, state.now, dice, revision)
    doubt = doubts.doer_who_is_down(rules, state, recorded) if events and happening is None else None
    try:
        if happening is not None:
            _open(work, happening)
    except Refusal as refusal:
        work.refused.append((None, refusal))
    else:
        if stop is not None and work.ends > stop:
            work.ends, events = stop, [event for event in events if _is_gradual(event)]
        for event in events:
            judge(work, event)
        if state.timed and work.changes:
            _follow_up(work)
        if type(happening) is a.CombatStarted:
            combat.first_turn(work)
        elif type(happening) is a.TimePassed:
            clock.pass_time(work, work.ends)
    if work.refused:
        _note_the_stranded(work)
    if entry.attacks is not None and work.decided() != entry.attacks:
        state.own_archive().rejudged[place] = (entry.attacks, work.decided())
    if doubt and not entry.doer_was_down and len(work.refused) < len(events):
        state.own_archive().doubtful[place] = doubt
    return work


def _is_gradual(event: e.Event) -> bool:
    return type(event) in JUDGES and JUDGES[type(event)].gradual


def _follow_up(work: Workings) -> None:
    """What the events of an entry bring on others, once all of them have had their own."""
    if work.shares:
        ticks.take_shares(work, work.shares)
    effects.end_what_cannot_go_on(work)


def _note_the_stranded(work: Workings) -> None:
    """One whom a group skipped when it was written does not count."""
    stranded = [
        (event.who if event else "", refusal.message, refusal.code)
        for event, refusal in work.refused
        if not (event and event.skipped)
    ]
    if stranded:
        work.state.own_archive().stranded[work.place] = stranded


def judge(work: Workings, event: e.Event) -> None:
    """One event, on a working copy of its character: either all of it happens or none."""
    steps, harms, attacks = len(work.steps), len(work.harms), len(work.attacks)
    work.who, kind = event.who, type(event)
    is_dead_by_now = event.who in work.changes and work.changes[event.who][1].dead
    if is_dead_by_now and (nth := getattr(event, "nth", 0)) and getattr(event, "source", "") != "breath-of-life":
        work.announce(FULL_ATTACK, "already dead, so number {} is passed over", nth + 1)
        work.who = ""
        return
    try:
        if type(event) is e.Added:
            c = roster.add(work, event)
        else:
            its_judge = JUDGES.get(kind) or work.rules.judges.get(kind)
            lacked = work.rules.lacked_by(event)
            if lacked or its_judge is None:
                raise Refusal(f"{work.rules.name} has no {lacked or e.VERBS_OF[kind][0]}.", code="not-in-rules")
            c = _subject(work, event, its_judge.for_the_dead)
            if shares := its_judge.function(work, c, event):
                work.shares += shares
    except Refusal as refusal:
        del work.steps[steps:], work.harms[harms:], work.attacks[attacks:]
        work.refused.append((event, refusal.with_traceback(None)))
        work.who = ""
    else:
        work.keep(c)
        work.done.append(event)


def trial(state: State, event: e.Event, seconds: int = 0) -> Workings:
    """Judges an event that is not recorded, with its character alone, no combat, no ticks and no sharing.

    `state` stays as it is."""
    alone = State(state.rules, state.options, calendar=state.calendar, start=state.start, now=state.now)
    if c := state.find(event.who):
        stilled = (replace(each, next_tick=None, terms=replace(each.terms, shares="")) for each in c.effects)
        alone.put(replace(c, encounter="", effects=tuple(stilled), saves=()))
    return fold(alone, unrecorded(state, a.TimePassed(seconds), event), 0)


def unrecorded(state: State, happening: a.Happening | None, *events: e.Event) -> a.Recorded:
    entry = a.Entry(0, "", "", "", "", "", "", state.now, state.now, happening, revision=REVISION)
    return a.Recorded(entry, list(events))


def _subject(work: Workings, event: e.Event, for_the_dead: bool) -> Character:
    c = work.state.active.get(event.who) or work.state.find(event.who)
    if c is None:
        raise Refusal("That character has not been added.", code="unknown-name")
    if c.retired and type(event) is not e.Recalled:
        raise refusal_of(c.name, "is retired", advise("Bring them back", "recall", name=c.name), code="retired")
    if c.encounter and not _is_for_those_who_wait(work, event) and c.id not in work.changes:
        bring_in = advise("Bring them in", "enter", encounter=c.encounter)
        raise refusal_of(c.name, f"waits for the encounter {c.encounter}", bring_in, code="waiting")
    if c.dead and not for_the_dead:
        raise is_dead(c.name)
    return c.copy()


def _is_for_those_who_wait(work: Workings, event: e.Event) -> bool:
    return type(event) in _WHILE_WAITING or (type(event) is e.Concealed and work.follows("hiding-those-who-wait"))


def _open(work: Workings, happening: a.Happening) -> None:
    """What an entry does before its characters' events."""
    state = work.state
    if state.timed and (type(happening) in _PASSING_TIME or (state.combat and type(happening) is a.CombatStarted)):
        landing.roll_those_overdue(work)
    if type(happening) is a.TurnStarted:
        for round_, who in happening.passing:
            # If a correction has taken their turn away, the others still go by.
            with suppress(Refusal):
                combat.begin_turn(work, a.TurnStarted(round_, who))
        combat.begin_turn(work, happening)
    elif type(happening) is a.TimePassed:
        ends = finish_time(state, happening)
        earliest = state.now + ROUND if state.combat else state.now
        if ends < earliest or happening.until == state.now:
            raise Refusal(
                f"{work.when(happening.until or 0)} has already passed: it is {work.when(state.now)}.",
                code="time-passed",
            )
        if state.combat:
            combat.end(work, keep=False)
        work.began, work.ends = state.now, ends
    elif type(happening) is a.CombatStarted:
        if state.combat:
            combat.end(work, keep=False)
        combat.open_combat(work)
    elif type(happening) is a.CombatEnded:
        combat.end(work, happening.keep)
    elif type(happening) is a.OptionSet:
        state.options = {**state.options, work.rules.option(happening.option).name: happening.value, **state.pinned}
        for who in list(state.active):
            steps, c = len(work.steps), work.working_copy(who)
            roster.refit(work, c, state.active[who])
            if c == state.active[who]:
                del work.steps[steps:]
            work.keep(c)
    elif type(happening) is a.SessionBegun:
        state.own_archive().sessions.append(work.place)
    elif type(happening) is a.Defined:
        state.defined = {**state.defined, word_key(happening.terms.name): happening.terms}
        work.announce(effects.EFFECT, "{:terms}", happening.terms)
    elif type(happening) is a.Begun:
        state.rules, state.calendar = work.rules.name, happening.calendar
        state.options = work.rules.options_as_played(happening.options) | state.pinned
        state.start = state.now = work.began = work.ends = happening.start
        work.rules.conditions.begin(work)


def finish_time(state: State, happening: a.Happening | None) -> int:
    """Where the clock would stand after this has happened."""
    closing = ROUND if state.combat else 0
    if type(happening) is a.TimePassed:
        return state.now + closing + happening.seconds if happening.until is None else happening.until
    if type(happening) is a.TurnStarted and state.combat:
        return state.now + ROUND * max(0, happening.round - state.combat.round)
    return state.now + (closing if isinstance(happening, a.CombatStarted | a.CombatEnded) else 0)
