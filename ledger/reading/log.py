"""The newest entries that fit, with their results."""

from collections import deque
from collections.abc import Callable, Iterator
from heapq import merge
from itertools import islice

from msgspec import Struct

from ledger.reading.timeline import Timeline, View
from projections.entries import Recorded
from projections.history import JUMPS, Survey
from projections.refusal import Refusal
from projections.rules.protocol import Workings
from projections.views import accounts
from projections.views.accounts import Account, Standing
from projections.vocabulary import VERBS
from projections.words import listed, shown, word_key

_ALSO_CALLED = {"travel": "downtime", "critical": "crit"}


class Filter(Struct, frozen=True):
    who: set[str] | None = None
    verb: str | None = None
    since: int = 0
    everything: bool = False  # also what was undone, voided or replaced

    def fits(self, verb: str, touched: set[str]) -> bool:
        return self.verb in (None, verb) and (self.who is None or not self.who.isdisjoint(touched))


def filed_under(typed: str | None) -> str | None:
    """The verb that entries of this kind are stored with."""
    if typed is None:
        return None
    key = "combat" if typed.startswith("combat ") else word_key(typed)
    for verb in VERBS:
        if word_key(verb) == _ALSO_CALLED.get(key, key):
            return verb
    raise Refusal(f"No entry is of the kind {shown(typed)}.", f"The kinds are {listed(VERBS, most=60)}.")


def standing_of(survey: Survey, number: int) -> Standing:
    if not survey.holds(number):
        return "undone"
    if number in survey.voided:
        return "voided"
    return "replaced" if number in survey.amended else "stands"


def latest(
    view: View, wanted: Callable[[Workings], bool], most: int, since: int = 0
) -> Iterator[tuple[int, list[Workings]]]:
    """Span by span, the latest first: its floor, and the last `most` of its entries that are wanted."""
    for floor, through, state in view.backwards():
        began, found = state.now, deque[Workings](maxlen=most)
        for work in view.play(state, floor, through):
            if state.now >= since and wanted(work):
                work.state = state.copy()
                found.append(work)
        yield floor, list(found)
        if began < since:
            return


def log(timeline: Timeline, wanted: Filter, last: int) -> list[Account]:
    def fits(work: Workings) -> bool:
        return wanted.fits(work.recorded.entry.verb, {*work.changes, *_aimed_at(work.recorded)})

    view, through, found = timeline.view(), timeline.newest, list[Account]()
    for floor, workings in latest(view, fits, last, wanted.since):
        missing = last - len(found)
        folded = [(timeline.history.anchor(work.place), accounts.account(work)) for work in workings[-missing:]]
        others = [(each.entry, each) for each in islice(_not_folded(timeline, wanted, floor, through), missing)]
        found[:0] = [account for _, account in merge(reversed(others), folded, key=lambda pair: pair[0])]
        if len(found) >= last:
            break
        through = floor
    return found[-last:]


def _aimed_at(recorded: Recorded) -> set[str]:
    return {event.who for event in recorded.events}


def _not_folded(timeline: Timeline, wanted: Filter, floor: int, through: int) -> Iterator[Account]:
    """Newest first: corrections and disputes, and if asked, what no longer stands."""
    survey = timeline.history.survey(floor)
    numbers = {link.entry for link in survey.links if link.entry not in survey.voided}
    if wanted.everything or wanted.verb in JUMPS:
        numbers |= {*survey.voided, *survey.amended}
        numbers |= {number for first, last in survey.gaps for number in range(first, last + 1)}
    for number in sorted((number for number in numbers if floor < number <= through), reverse=True):
        recorded = timeline.journal.entry(number)
        entry, reference = recorded.entry, recorded.entry.reference
        is_a_jump = reference is not None and reference.kind in JUMPS
        touched = _aimed_at(recorded) | {outcome.who for outcome in entry.outcome}
        if wanted.who is not None and reference and not is_a_jump:
            touched |= _aimed_at(timeline.journal.entry(reference.target))
        if entry.clock_after >= wanted.since and wanted.fits(reference.kind if reference else entry.verb, touched):
            yield accounts.as_stored(timeline.present, recorded, "stands" if is_a_jump else standing_of(survey, number))
