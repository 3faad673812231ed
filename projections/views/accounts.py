"""An entry as `log`, `why`, `replay` and a write's own answer show it."""

from functools import partial
from typing import Any, Literal

from msgspec import Struct

from projections.refusal import Code
from projections.state import State
from projections.stored import events as e
from projections.stored.entries import Defined, Entry, Outcome, Recorded, TurnStarted
from projections.views import attacks, changes, status
from projections.views.attacks import AttackLine
from projections.views.changes import Change
from projections.views.headlines import Headline
from projections.views.status import Clock
from projections.views.steps import Reason, reasons
from projections.words import listed
from projections.workings import Workings


class Omission(Struct, frozen=True):
    """Why an event did nothing."""

    entry: int
    name: str  # "" where it concerns no one character
    reason: str
    code: Code


class Doubt(Struct, frozen=True):
    """Why an entry's doer could not have done it."""

    entry: int
    headline: str
    name: str
    reason: str


Standing = Literal["stands", "amended", "inserted", "stranded", "undone", "voided", "replaced", "first recorded"]


class Account(Struct, frozen=True, kw_only=True):
    entry: int
    verb: str
    headline: str
    standing: Standing
    clock: Clock
    clock_after: Clock
    round: int | None = None
    turn: str | None = None
    critical: bool = False
    changes: list[Change] = []
    steps: list[Reason] = []
    skipped: list[Omission] = []
    stranded: list[Omission] = []
    told: list[str] = []  # the stored outcome, for an entry that is not worked out here
    source: int  # the entry that holds the command: the amendment, if there is one
    command: str
    author: str
    recorded: str  # UTC
    note: str
    override: str
    secret: bool = False  # players are not shown its headline
    veiled: str = ""  # the headline that they are shown, where it names someone whom they cannot see
    turn_is_hidden: bool = False
    attacks: list[AttackLine] = []  # of an action
    sights: list[str] = []  # what players can see came of it for NPCs


def _facts(recorded: Recorded) -> dict[str, Any]:
    entry = recorded.entry
    return {
        "source": entry.number,
        "command": entry.command,
        "author": entry.author,
        "recorded": entry.utc,
        "note": entry.note,
        "override": entry.override,
    }


def account(work: Workings) -> Account:
    """Of an entry just folded, before the table's state moves on."""
    state, entry = work.state, work.recorded.entry
    left_out = {event.who for event, _ in work.refused if event and event.skipped}
    worded = partial(Headline, state, work.recorded, work.ends - work.began, folded=True, left_out=left_out)
    headline = worded()
    skipped, stranded_now = omissions(work, skipped=True), omissions(work, skipped=False)
    # An action's doer is named in its headline, and is often left as they were.
    aimed_at = {event.who for event in work.recorded.events if type(event) is not e.Did}
    unseen = {who for who in named_in(work.recorded) if (c := state.find(who)) and c.unseen}
    veiled = worded(unnamed=unseen) if unseen else None
    up = state.find(state.combat.turn) if state.combat else None
    every = {who: changes.change(state, state, pair) for who, pair in work.changes.items()}
    return Account(
        entry=work.place,
        verb=entry.verb,
        headline=headline.of_deed(),
        standing="stranded" if stranded_now else how_it_stands(entry),
        clock=status.clock(state, time_of(work)),
        clock_after=status.clock(state, state.now),
        round=state.combat.round if state.combat else None,
        turn=state.name_of(state.combat.turn) if state.combat and state.combat.turn else None,
        veiled=_as_a_sentence(veiled.of_deed()) if veiled else "",
        turn_is_hidden=bool(up and up.hidden),
        critical=any(harm.is_critical for harm in work.harms),
        secret=_is_secret(work),
        changes=[change for who, change in every.items() if change.summary or who in aimed_at],
        steps=reasons(state, work.steps),
        attacks=[attacks.line(state, each) for each in work.attacks],
        skipped=skipped,
        stranded=stranded_now,
        **_facts(work.recorded),
    )


def time_of(work: Workings) -> int:
    """When what takes time began, and for a turn or a combat's end the moment that it reached."""
    return work.began if work.recorded.entry.happening is None or work.ends > work.began else work.state.now


def named_in(recorded: Recorded) -> set[str]:
    return {*e.aimed_at(recorded.events), *filter(None, _also_named(recorded))}


def _also_named(recorded: Recorded) -> list[str]:
    """Those whom its headline may name, beside its targets."""
    match recorded.events[0] if recorded.events else recorded.entry.happening:
        case e.Blow(by=who) | e.Healed(by=who) | e.ConditionGiven(turn_of=who) | TurnStarted(who=who):
            return [who]
        case e.EffectGiven(terms):
            return [terms.by, terms.turn_of]
    return []


def _as_a_sentence(words: str) -> str:
    return words.replace("someone", "Someone", 1) if words.startswith("someone ") else words


def _is_secret(work: Workings) -> bool:
    match work.recorded.events[0] if work.recorded.events else work.recorded.entry.happening:
        case e.EffectGiven(terms) | Defined(terms):
            return terms.secret
        case e.ConditionGiven(secret=secret):
            return secret
        case e.EffectEnded() | e.ConditionRemoved() | e.Saved():
            # One that is stranded has no steps to tell by.
            return bool(work.refused) or any(step.secret for step in work.steps)
        case e.Adjusted() | e.Concealed() | e.ActionGiven():
            return True
    return False


def omissions(work: Workings, *, skipped: bool) -> list[Omission]:
    """Of those whom a group left out when it was written, or else of the others."""
    found = []
    for event, refusal in work.refused:
        if skipped == bool(event and event.skipped):
            name = _name_in(work, event.who) if event else ""
            found.append(Omission(work.place, name, refusal.message, refusal.code))
    return found


def _name_in(work: Workings, who: str) -> str:
    found = work.state.find(who)
    return found.name if found else Headline(work.state, work.recorded, 0).name(who)


def in_few_lines(found: list[Omission]) -> list[str]:
    """Those who were left out for the same reason share a line."""
    alike: dict[str, list[Omission]] = {}
    for each in found:
        alike.setdefault(each.reason.removeprefix(f"{each.name} "), []).append(each)
    lines = []
    for shared, group in alike.items():
        differ_by_name = len({each.reason for each in group}) > 1
        lines.append(f"Each of {listed(each.name for each in group)} {shared}" if differ_by_name else group[0].reason)
    return lines


def how_it_stands(entry: Entry) -> Standing:
    if entry.reference is None:
        return "stands"
    return "amended" if entry.reference.kind == "amend" else "inserted"


def as_stored(state: State, recorded: Recorded, standing: Standing = "stands", *, deed: bool = False) -> Account:
    """Of an entry that is not folded: a correction, a dispute, or one that no longer stands.

    With `deed`, an amendment or insertion is shown as the command that it puts in."""
    entry = recorded.entry
    headline = Headline(state, recorded, getattr(entry.happening, "seconds", 0) or entry.clock_after - entry.clock)
    reference = None if deed else entry.reference
    return Account(
        entry=entry.number,
        verb=reference.kind if reference else entry.verb,
        headline=headline.of_reference() if reference else headline.of_deed(),
        standing=standing,
        clock=status.clock(state, entry.clock),
        clock_after=status.clock(state, entry.clock_after),
        told=[changes.told(state, outcome) for outcome in entry.outcome],
        **_facts(recorded),
    )


def outcome(work: Workings) -> tuple[Outcome, ...]:
    """What is stored of a new entry's result: everyone whom it touched."""
    return tuple(status.outcome(work.state, after) for _, after in work.changes.values())


def stranded(state: State, entries: list[int]) -> list[Omission]:
    return [
        Omission(entry, state.name_of(who) if who else "", reason, code)
        for entry in sorted(entries)
        for who, reason, code in state.archive.stranded[entry]
    ]
