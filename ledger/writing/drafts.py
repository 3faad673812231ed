"""An entry that has been judged and is ready to append."""

import os
import time
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from ledger.commands.base import Context, Plan
from ledger.store.snapshots import Label
from ledger.writing import limits
from ledger.writing.version import VERSION
from projections.entries import Entry, Recorded, Reference, TurnStarted
from projections.fold import admit, fold
from projections.refusal import LimitRefusal, Refusal
from projections.rules.protocol import Workings
from projections.state import State
from projections.views import accounts, status
from projections.views.accounts import Account
from projections.views.downtime import convalescence
from projections.views.reports import Receipt


class Signature(Struct, frozen=True):
    """Who records an entry, and how."""

    author: str
    command: str
    note: str
    dry_run: bool

    def entry(self, number: int, now: int, plan: Plan, reference: Reference | None = None) -> Recorded:
        utc = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        note = " / ".join(text for text in (plan.note, self.note) if text)
        entry = Entry(
            number, os.urandom(12).hex(), utc, VERSION, self.author, plan.verb, self.command, now, now,
            plan.action, reference, note, plan.override,
        )  # fmt: skip
        return Recorded(entry, [replace(event, entry=number, clock=now) for event in plan.events])


class Draft(Struct):
    recorded: Recorded
    present: State
    receipt: Receipt
    trail: list[tuple[Label, State]] | None = None  # not None: worth a snapshot at once


def judged(state: State, recorded: Recorded, place: int, optional: set[str]) -> Workings:
    """Folds a new entry onto a copy of the state. A refusal stops it, unless a group can skip that character."""
    admit(state, recorded.entry)
    table = fold(state.copy(), recorded, place)
    if not table.refused:
        return table
    for event, refusal in table.refused:
        if event is None or event.who not in optional:
            raise refusal
    refusals = [refusal for _, refusal in table.refused]
    if len(refusals) == len(recorded.events):
        kind = LimitRefusal if any(isinstance(refusal, LimitRefusal) for refusal in refusals) else Refusal
        reasons = [refusal.message for refusal in refusals[:8]]
        raise refusals[0] if len(refusals) == 1 else kind("It applies to none of them.", *reasons)
    skipped = {event.who for event, _ in table.refused if event}
    events = [replace(event, skipped=event.who in skipped) for event in recorded.events]
    return fold(state.copy(), Recorded(recorded.entry, events), place)


def receipt(account: Account, state: State, signed: Signature, **more: Any) -> Receipt:
    owing = [status.character(state, c) for c in state.active.values() if c.owed]
    return Receipt(**{**asdict(account), "combat": None, **more}, dry_run=signed.dry_run, owing=owing)


def ordinary(state: State, number: int, plan: Plan, signed: Signature, context: Context | None = None) -> Draft:
    table = judged(state, signed.entry(number, state.now, plan), number, context.optional if context else set())
    after = table.state
    entry = replace(table.recorded.entry, clock_after=after.now, outcome=accounts.outcome(table))
    answer = receipt(
        accounts.account(table),
        after,
        signed,
        combat=status.combat_status(after) if plan.verb == "combat" else None,
        up=status.character(after, after.active[plan.action.who]) if isinstance(plan.action, TurnStarted) else None,
        downtime=convalescence(table) if plan.verb == "downtime" else [],
        remarks=context.remarks if context else [],
    )
    return Draft(Recorded(entry, table.recorded.events), after, answer)


def overtaken(kind: str) -> Refusal:
    return Refusal(f"Someone else has just written an entry, so this {kind} was not made.", "Look first: wounds log")


def signature_of(author: str | None, typed: str, note: str, dry_run: bool) -> Signature:
    if author is None:
        author = os.environ.get("WOUNDS_AUTHOR") or _login()
    return Signature(limits.word(author, "an author"), limits.printable(typed), limits.text(note, "a note"), dry_run)


@cache
def _login() -> str:
    from getpass import getuser

    try:
        return getuser()
    except (KeyError, OSError):
        return "unknown"
