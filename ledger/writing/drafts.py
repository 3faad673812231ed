"""An entry that has been judged and is ready to append."""

import os
import time
from collections.abc import Callable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from ledger.reading import receipts
from ledger.reading.states.timeline import Timeline
from ledger.store.checkpoints import Checkpoint
from ledger.writing import limits
from ledger.writing.context import Context, Leniency, Plan
from ledger.writing.dice import DiceRoller
from ledger.writing.version import VERSION
from projections.fold import fold
from projections.refusal import LimitRefusal, Refusal, advise
from projections.rules.core import doubts
from projections.rules.turns.admission import admit
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.entries import FORMAT, Entry, Recorded, Reference
from projections.stored.events import Healed
from projections.stored.revisions import REVISION
from projections.views import accounts
from projections.views.reports import Receipt
from projections.words import counted, listed
from projections.workings import Workings

Planner = Callable[[Context], Plan]
_MOST_REASONS = 8


class Signature(Struct, frozen=True):
    """Who records an entry, and how."""

    author: str
    command: str
    note: str
    dry_run: bool
    id: str = ""  # if it is not to be random

    def entry(self, number: int, now: int, plan: Plan, reference: Reference | None = None) -> Recorded:
        entry = Entry(
            number,
            id=self.id or os.urandom(12).hex(),
            utc=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            program=VERSION,
            author=self.author,
            verb=plan.verb,
            command=self.command,
            clock=now,
            clock_after=now,
            happening=plan.happening,
            reference=reference,
            note=" / ".join(text for text in (plan.note, self.note) if text),
            override=plan.override,
            lifts=plan.lifts,
            format=FORMAT,
            revision=REVISION,
            resolved=plan.resolved,
        )
        return Recorded(entry, [replace(event, entry=number, clock=now) for event in plan.events])


class Writer(Struct, frozen=True):
    """What one attempt at writing an entry has to hand."""

    timeline: Timeline
    signature: Signature
    roller: DiceRoller


class Draft(Struct):
    recorded: Recorded
    present: State
    receipt: Receipt
    laid: dict[int, Checkpoint] | None = None  # by a refold. Not None: worth a snapshot at once
    work: Workings | None = None  # None for an entry that refers to another


def judged(state: State, recorded: Recorded, place: int, leniency: Leniency) -> Workings:
    """Folds a new entry onto a copy of the state. A refusal stops it, except for those to whom it is lenient."""
    lifted = admit(state, recorded.entry)
    if state.rules and doubts.doer_who_is_down(RULE_SETS[state.rules], state, recorded):
        recorded = Recorded(replace(recorded.entry, doer_was_down=True), recorded.events)
    work = _without_those_skipped(state, recorded, place, leniency)
    work.lifted = (*lifted, *work.lifted)
    if recorded.entry.verb == "do":
        work.recorded = Recorded(replace(recorded.entry, attacks=work.decided()), work.recorded.events)
    return work


def _without_those_skipped(state: State, recorded: Recorded, place: int, leniency: Leniency) -> Workings:
    work = fold(state.copy(), recorded, place)
    skipped = set()
    for event, refusal in work.refused:
        # It is the caster who lacks the use, so no target is left out for it.
        if refusal.code == "uses" and isinstance(event, Healed) and event.who not in leniency.stranded:
            raise refusal.within(f"After {counted(event.nth, 'healing')}") if event.nth else refusal
        if event is None or event.who not in leniency.skippable | leniency.stranded:
            raise refusal
        if event.who not in leniency.stranded:
            skipped.add(event.who)
    if not skipped:
        return work
    if len(work.refused) == len(recorded.events) and not leniency.stranded:
        raise _for_all(work)
    events = [replace(event, skipped=event.who in skipped) for event in recorded.events]
    return fold(state.copy(), Recorded(recorded.entry, events), place)


def _for_all(work: Workings) -> Refusal:
    refusals = [refusal for _, refusal in work.refused]
    if len(refusals) == 1:
        return refusals[0]
    reasons = accounts.in_few_lines(accounts.omissions(work, skipped=False))[:_MOST_REASONS]
    if limits_met := [refusal for refusal in refusals if isinstance(refusal, LimitRefusal)]:
        return LimitRefusal("It applies to none of them.", *reasons, *limits_met[0].details, code=limits_met[0].code)
    return Refusal("It applies to none of them.", *reasons, code="none-apply")


def at_the_end(writer: Writer, planner: Planner) -> Draft:
    """An entry that follows the newest, as all do but corrections."""
    present = writer.timeline.present
    context = Context(present, present, writer.roller)
    draft = from_plan(present, writer.timeline.newest + 1, planner(context), writer.signature, context.leniency)
    assert draft.work
    draft.receipt.remarks.extend([*context.remarks, *on_the_override(draft.work, context)])
    draft.receipt.advice.extend(context.advice)
    return draft


def from_plan(state: State, number: int, plan: Plan, signature: Signature, leniency: Leniency) -> Draft:
    work = judged(state, signature.entry(number, state.now, plan), number, leniency)
    after = work.state
    entry = replace(work.recorded.entry, clock_after=after.now, outcome=accounts.outcome(work))
    return Draft(Recorded(entry, work.recorded.events), after, receipts.of_play(state, work), work=work)


def on_the_override(work: Workings, context: Context) -> list[str]:
    lifted = list(dict.fromkeys([*context.lifted, *work.lifted]))
    if not work.recorded.entry.override:
        return []
    if not lifted:
        return ["The override met no limit to lift."]
    return [f"The override lifts {'the limit' if len(lifted) == 1 else 'the limits'} {listed(lifted)}."]


def overtaken() -> Refusal:
    return Refusal(
        "Someone else has just written an entry, so this was not done.", advise("Look first", "log"), code="stale"
    )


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
