"""The newest entries that fit, with their results."""

from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from itertools import islice
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ledger.reading.states.searching import aimed_at, are_among, headline_of, searchable, texts_of, touched_by
from ledger.reading.states.timeline import Timeline
from ledger.reading.states.view import View
from ledger.store.checkpoints import Checkpoint
from projections import effort
from projections.fold import fold
from projections.history import JUMPS, Survey
from projections.refusal import Refusal
from projections.rules.core import doubts
from projections.state import State
from projections.stored.entries import Recorded
from projections.views import accounts
from projections.views.accounts import Account, Standing
from projections.views.own_accounts import OwnAccounts
from projections.vocabulary import VERBS
from projections.words import listed, shown, word_key
from projections.workings import Workings

_Made = TypeVar("_Made")
_ALSO_CALLED = {"travel": "downtime", "critical": "crit"}


class Filter(Struct, frozen=True):
    who: set[str] | None = None
    verb: str | None = None
    since: int = 0
    everything: bool = False  # also what was undone, voided or replaced
    by: set[str] | None = None
    search: str = ""  # as `searchable` gives it
    until: int | None = None
    session: int | None = None
    before: int | None = None  # an entry
    in_any_order: bool = False  # the words of the search
    turns: bool = True  # also those at which nothing befell a hero

    @property
    def phrases(self) -> list[str]:
        return self.search.split() if self.in_any_order else [self.search]

    def fits(self, verb: str, touched: Iterable[str]) -> bool:
        return self.verb in (None, verb) and (self.who is None or not self.who.isdisjoint(touched))

    def is_found_in(self, recorded: Recorded, headline: str) -> bool:
        texts = "\n".join(map(searchable, texts_of(recorded, headline)))
        return all(phrase in texts for phrase in self.phrases)

    def may_be_in(self, chapter: Checkpoint) -> bool:
        """False only if none of its entries can fit."""
        if self.verb is not None and self.verb not in chapter.verbs:
            return False
        if self.who is not None and self.who.isdisjoint(chapter.touched):
            return False
        if chapter.now < self.since or (self.until is not None and chapter.began > self.until):
            return False
        return not self.search or chapter.words is None or are_among(self.phrases, chapter.words)


def anchors_of(timeline: Timeline, session: int) -> tuple[int, int]:
    """The first and the last that can hold an entry of a session."""
    begun = timeline.present.archive.sessions
    if not 0 <= session <= len(begun):
        hint = "What comes before the first is session 0."
        raise Refusal(f"There is no session {session}: the newest is {len(begun)}.", hint, code="no-entry")
    anchors = [1, *map(timeline.history.anchor, begun[: session + 1]), timeline.newest]
    return anchors[session], anchors[session + 1]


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
    view: View,
    span: tuple[int, int, State | None],
    wanted: Callable[[Workings], bool],
    most: int,
    make: Callable[[Workings], _Made],
) -> list[_Made]:
    """What `make` gives for the last `most` entries of a span that are wanted.

    The span is folded twice, which is cheaper than keeping a state for every entry that might be among the last."""
    floor, through, state = span
    if state is None:
        return []
    slots, ahead = list(view.slots(floor, through)), state.copy()
    with effort.part(0, 1, 2):
        places = [place for place, recorded in slots if wanted(fold(ahead, recorded, place, explains=False))][-most:]
    made, waiting = [], set(places)
    with effort.part(1, 2, 2):
        for place, recorded in slots:
            if not waiting:
                break
            work = fold(state, recorded, place, explains=place in waiting)
            if place in waiting:
                waiting.remove(place)
                made.append(make(work))
    return made


def log(timeline: Timeline, wanted: Filter, last: int, own: OwnAccounts | None = None) -> list[Account]:
    """With `own`, as that player is told it."""
    first, last_anchor = (1, timeline.newest) if wanted.session is None else anchors_of(timeline, wanted.session)
    too_late: set[int] = set()
    if wanted.before is not None:
        anchor, too_late = _from_there_on(timeline, wanted.before)
        last_anchor = min(last_anchor, anchor)

    def is_wanted(work: Workings) -> bool:
        if work.place in too_late or work.state.now < wanted.since or not _is_wanted(wanted, work):
            return False
        return own is None or (own.shows(work) and (wanted.verb is None or own.is_open(work)))

    def with_its_anchor(work: Workings) -> tuple[int, Account]:
        return timeline.history.anchor(work.place), own.account(work) if own else accounts.account(work)

    view, found = timeline.view(), list[Account]()
    if wanted.search:
        view.walk().needs_words = True
    for floor, through, state in view.backwards(last_anchor, wanted.may_be_in):
        missing, reaches_back_far_enough = last - len(found), state is not None and state.now < wanted.since
        with effort.part(last_anchor - through, last_anchor - floor, last_anchor):
            folded = latest(view, (floor, through, state), is_wanted, missing, with_its_anchor)
        # A correction keeps the time at which it was made, which may be later than its place has now.
        lowest = first - 1 if reaches_back_far_enough else max(floor, first - 1)
        unfolded = () if own else _not_folded(timeline, wanted, lowest, through)
        others = [
            (each.entry, each) for each in islice((each for each in unfolded if each.entry not in too_late), missing)
        ]
        found[:0] = [account for _, account in merge(reversed(others), folded, key=lambda pair: pair[0])]
        if len(found) >= last or floor < first or reaches_back_far_enough:
            break
    return found[-last:]


def _from_there_on(timeline: Timeline, place: int) -> tuple[int, set[int]]:
    """An entry's anchor, and the entries at that anchor that do not come before it."""
    anchor = timeline.history.place_anchor(timeline.existing(place))
    at_anchor = replace(timeline.history.survey(anchor - 1), voided={}).places(anchor)
    return anchor, set(at_anchor[at_anchor.index(place) :] if place in at_anchor else at_anchor)


def _is_wanted(wanted: Filter, work: Workings) -> bool:
    state, recorded = work.state, work.recorded
    if not wanted.fits(recorded.entry.verb, touched_by(work)):
        return False
    if recorded.entry.verb == "next" and not (wanted.turns or _befalls_a_hero(work)):
        return False
    if wanted.session not in (None, len(state.archive.sessions)):
        return False
    if wanted.until is not None and accounts.time_of(work) > wanted.until:
        return False
    if wanted.by is not None and wanted.by.isdisjoint(doubts.doers(state, recorded)):
        return False
    if wanted.search:
        return wanted.is_found_in(recorded, headline_of(work))
    return True


def _befalls_a_hero(work: Workings) -> bool:
    """As a tick does, or a save that is rolled for them."""
    for before, after in work.changes.values():
        if before and after.role == "party":
            is_moved = any(each.damage(before) != each.damage(after) for each in work.rules.healable)
            is_sapped = (before.con_damage, before.ability_damage) != (after.con_damage, after.ability_damage)
            if is_moved or is_sapped or before.saves:
                return True
    return False


def _that_may_concern(timeline: Timeline, ids: set[str], numbers: set[int]) -> set[int]:
    aims = {number: link.aims if (link := timeline.history.link(number)) else () for number in numbers}
    naming = timeline.journal.naming(ids, numbers.union(*aims.values()))
    return {number for number in numbers if not naming.isdisjoint((number, *aims[number]))}


def _not_folded(timeline: Timeline, wanted: Filter, floor: int, through: int) -> Iterator[Account]:
    """Newest first: corrections and disputes, and if asked, what no longer stands."""
    survey = timeline.history.survey(floor)
    numbers = {link.entry for link in survey.links if link.entry not in survey.voided}
    if wanted.everything or wanted.verb in JUMPS:
        numbers |= {*survey.voided, *survey.amended}
        numbers |= {number for first, last in survey.gaps for number in range(first, last + 1)}
    numbers = {number for number in numbers if floor < number <= through}
    if wanted.who is not None and numbers:
        numbers = _that_may_concern(timeline, wanted.who, numbers)
    for number in sorted(numbers, reverse=True):
        recorded = timeline.journal.entry(number)
        entry, reference = recorded.entry, recorded.entry.reference
        is_a_jump = reference is not None and reference.kind in JUMPS
        touched = aimed_at(recorded) + [outcome.who for outcome in entry.outcome]
        if wanted.who is not None and reference and not is_a_jump:
            for target in reference.entries or (reference.target,):
                touched += aimed_at(timeline.journal.entry(target))
        is_in_time = entry.clock_after >= wanted.since and (wanted.until is None or entry.clock <= wanted.until)
        if not (is_in_time and wanted.fits(reference.kind if reference else entry.verb, touched)):
            continue
        # Whose turn it was is not known here, so only a named doer counts.
        if wanted.by is not None and (reference or wanted.by.isdisjoint(doubts.doers(State(), recorded))):
            continue
        account = accounts.as_stored(timeline.present, recorded, "stands" if is_a_jump else standing_of(survey, number))
        if wanted.is_found_in(recorded, account.headline):
            yield account
