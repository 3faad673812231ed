"""Drafts the entries that refer to earlier ones, and works out how the present changes."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from ledger.reading import receipts
from ledger.reading.doubtful import unjudged
from ledger.reading.states.timeline import ROWS_PER_SNAPSHOT
from ledger.reading.states.view import View
from ledger.store.checkpoints import chapter_of
from ledger.writing import aims, drafts, lookup
from ledger.writing.context import Context, Plan
from ledger.writing.drafts import Draft, Planner, Writer
from projections.fold import fold
from projections.history import CORRECTIONS
from projections.refusal import Refusal, advise
from projections.state import State
from projections.stored.entries import Recorded, Reference
from projections.stored.events import Added, aimed_at
from projections.views import accounts, changes, status
from projections.views.accounts import Account
from projections.words import counted, listed, name_key

_CHAPTERS_TO_HEAL = 2


class Corrector:
    def __init__(self, writer: Writer) -> None:
        self.timeline, self.signature, self.roller = writer.timeline, writer.signature, writer.roller
        # Until the next entry, a dry run then rolls what the correction itself will.
        self.roller.seed = self.roller.seed or self.timeline.hash
        self.history, self.present = self.timeline.history, self.timeline.present
        self.number = self.timeline.newest + 1

    def jump(self, kind: Literal["undo", "redo"], steps: int, if_newest: int | None) -> Draft:
        if if_newest is not None and if_newest != self.timeline.newest:
            raise drafts.overtaken()
        entries = self.history.undoable(steps) if kind == "undo" else self.history.redoable()[:steps]
        if len(entries) < steps:
            raise _too_few(kind, len(entries))
        target = self.history.head(entries[-1] - 1) if kind == "undo" else entries[-1]
        return self._bare(Reference(kind, target, entries=tuple(entries)))

    def void(self, targets: list[int], reason: str) -> Draft:
        surveys = {target: aims.correctable(self.timeline, target, "voided") for target in targets}
        draft = self._bare(Reference("void", targets[0], reason, tuple(targets) if len(targets) > 1 else ()))
        for target, survey in surveys.items():
            link = self.history.link(target)
            newest = survey.amended.get(link.target, 0) if link and link.kind == "amend" else 0
            if newest > target and newest not in targets:
                draft.receipt.remarks.append(f"The newer amendment #{newest} still stands, whole.")
                draft.receipt.advice.append(advise("To cancel it too", "void", entry=newest))
        return draft

    def amend(self, target: int, plan_in_place_of: Callable[[Recorded, Context], Plan], reason: str) -> Draft:
        survey = aims.amendable(self.timeline, target)
        state, old = self.timeline.view().reach(target)
        context = Context(state, self.present, self.roller)
        amendments = [link.entry for link in survey.links if link.kind == "amend" and link.target == target]
        for version in (old, *map(self.timeline.journal.entry, (*amendments, target))):
            for event in version.events:
                if isinstance(event, Added):
                    context.inherited.setdefault(name_key(event.name), event.who)
        if not self.signature.note:
            self.signature = replace(self.signature, note=old.entry.note)
        return self._put_in(context, lambda there: plan_in_place_of(old, there), Reference("amend", target, reason))

    def insert(self, after: int, planner: Planner, reason: str) -> Draft:
        aims.standing(self.timeline, after, "followed")
        context = Context(self._state_following(after), self.present, self.roller)
        return self._put_in(context, planner, Reference("insert", after, reason))

    def _state_following(self, after: int) -> State:
        """An insertion goes after everything that is already inserted there, voided or not."""
        anchor, view = self.history.place_anchor(after), self.timeline.view()
        with_the_voided = replace(self.history.survey(anchor - 1), voided={})
        at_anchor = with_the_voided.places(anchor)
        earlier = set(at_anchor[: at_anchor.index(with_the_voided.places(after)[-1]) + 1])
        state, _ = view.play_from(anchor)
        for place, recorded in view.slots(anchor - 1, anchor):
            if place in earlier:
                fold(state, recorded, place)
        return state

    def _put_in(self, context: Context, planner: Planner, reference: Reference) -> Draft:
        amending = reference.kind == "amend"
        place = reference.target if amending else self.number
        state = context.state
        try:
            plan = planner(context)
            recorded = self.signature.entry(self.number, self.present.now, plan, reference)
            work = drafts.judged(state, recorded, place, context.leniency)
        except Refusal as refusal:
            when = context.state.calendar.write(context.state.now)
            raise refusal.within(f"{'At' if amending else 'After'} #{reference.target} ({when})") from None
        draft = self._moving_the_present(work.recorded, [accounts.account(work)])
        draft.receipt.remarks.extend(context.remarks)
        draft.receipt.remarks.extend(drafts.on_the_override(work, context))
        if amending and self.roller.new and plan.verb not in ("add", "import", "spawn"):
            faces = listed(map(str, self.roller.new), most=13)
            draft.receipt.remarks.append(f"The program rolled the dice that are new: {faces}.")
        return draft

    def dispute(self, entry: int | str, text: str) -> Draft:
        target = self.timeline.existing(entry) if isinstance(entry, int) else self._newest_of(entry)
        return self._bare(Reference("dispute", target, text))

    def _newest_of(self, name: str) -> int:
        c, view = lookup.one(self.present, name), self.timeline.view()
        for floor, through, state in view.backwards(may_hold=lambda checkpoint: c.id in checkpoint.touched):
            for place, recorded in reversed(list(view.slots(floor, through)) if state else []):
                if c.id in aimed_at([event for event in recorded.events if not event.skipped]):
                    return place
        raise Refusal(f"{c.name} has no entry to dispute.", code="no-entry")

    def resolve(self, dispute: int, text: str, *, for_players: bool) -> Draft:
        if dispute in self.present.archive.doubtful and unjudged(self.timeline.view(), [dispute]):
            return self._bare(Reference("resolve", dispute, text, (dispute,)))
        aims.open_dispute(self.timeline, dispute)
        return self._bare(Reference("resolve", dispute, text, for_players=for_players))

    def _bare(self, reference: Reference) -> Draft:
        """An entry that holds no command."""
        recorded = self.signature.entry(self.number, self.present.now, Plan(reference.kind), reference)
        return self._moving_the_present(recorded, receipts.aimed_at(self.timeline.view(), self.present, reference))

    def _moving_the_present(self, recorded: Recorded, about: list[Account]) -> Draft:
        view, old = self.timeline.view_with(recorded), self.present
        kind = recorded.entry.reference.kind if recorded.entry.reference else ""
        new = old if kind in ("dispute", "resolve") else _refolded(view)
        outcome = tuple(status.outcome(new, after) for _, after in changes.differing(old, new) if after)
        recorded = Recorded(replace(recorded.entry, clock_after=new.now, outcome=outcome), recorded.events)
        answer = receipts.of_reference(view, recorded, old, new, about)
        view.keep_for_another_try()
        worth_a_snapshot = kind in CORRECTIONS or view.laid() or view.work_done > ROWS_PER_SNAPSHOT
        return Draft(recorded, new, answer, view.laid() if worth_a_snapshot else None)


def _refolded(view: View) -> State:
    """Most corrections soon heal. One that does not is followed on every core."""
    length = view.timeline.chapter_length
    here = chapter_of(view.history.anchor(view.newest), length) + _CHAPTERS_TO_HEAL
    if here < view.newest // length:
        view.checkpoint(here)
        if view.walk().last_folded == here:
            # Other commands start sooner without it.
            from ledger.reading.states import ahead

            ahead.walk_on(view, here)
    return view.end()


def _too_few(kind: str, left: int) -> Refusal:
    why = (
        "The start of the campaign cannot be undone." if kind == "undo" else "Only what was just undone can be redone."
    )
    if not left:
        return Refusal(f"There is nothing to {kind}.", why, code="nothing-to-do")
    return Refusal(f"There {'is' if left == 1 else 'are'} only {counted(left, 'step')} to {kind}.", why)
