"""An entry as `log`, `why`, `replay` and a write's own answer show it."""

from typing import Any

from msgspec import Struct

from projections.entries import Outcome, Recorded
from projections.rules.protocol import Workings
from projections.state import State
from projections.views import changes, status
from projections.views.changes import Change
from projections.views.headlines import Headline
from projections.views.status import Clock
from projections.views.steps import Reason, reasons


class Omission(Struct, frozen=True):
    """Why an event did nothing."""

    entry: int
    name: str  # "" where it concerns no one character
    reason: str


class Account(Struct, frozen=True, kw_only=True):
    entry: int
    verb: str
    headline: str
    standing: str  # stands, amended, inserted, stranded, undone, voided or replaced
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
    headline = Headline(state, work.recorded, work.ends - work.began)
    omissions: dict[bool, list[Omission]] = {True: [], False: []}
    for event, refusal in work.refused:
        name = headline.name(event.who) if event else ""
        omissions[bool(event and event.skipped)].append(Omission(work.place, name, refusal.message))
    aimed_at = {event.who for event in work.recorded.events}
    every = {who: changes.change(state, state, pair) for who, pair in work.changes.items()}
    kind = entry.reference.kind if entry.reference else ""
    return Account(
        entry=work.place,
        verb=entry.verb,
        headline=headline.of_deed(),
        standing="stranded" if omissions[False] else {"amend": "amended", "insert": "inserted"}.get(kind, "stands"),
        clock=status.clock(state, work.began if entry.action is None or work.ends > work.began else state.now),
        clock_after=status.clock(state, state.now),
        round=state.combat.round if state.combat else None,
        turn=state.name_of(state.combat.turn) if state.combat and state.combat.turn else None,
        critical=work.critical,
        changes=[change for who, change in every.items() if change.summary or who in aimed_at],
        steps=reasons(state, work.steps),
        skipped=omissions[True],
        stranded=omissions[False],
        **_facts(work.recorded),
    )


def as_stored(state: State, recorded: Recorded, standing: str = "stands", *, deed: bool = False) -> Account:
    """Of an entry that is not folded: a correction, a dispute, or one that no longer stands.

    With `deed`, an amendment or insertion is shown as the command that it puts in."""
    entry = recorded.entry
    headline = Headline(state, recorded, getattr(entry.action, "seconds", 0) or entry.clock_after - entry.clock)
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
        Omission(entry, state.name_of(who) if who else "", reason)
        for entry in sorted(entries)
        for who, reason in state.archive.stranded[entry]
    ]
