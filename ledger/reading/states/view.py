"""One history of a campaign, and the quickest way to any point of it."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Protocol

from ledger.store.checkpoints import Checkpoint, Checkpoints, chapter_of
from ledger.store.journal import Journal
from ledger.store.snapshots import Label
from projections.fold import fold
from projections.history import History
from projections.state import State
from projections.stored.entries import Recorded
from projections.workings import Workings

if TYPE_CHECKING:
    from ledger.reading.states.chapters import Walk

_ENOUGH = 20  # entries, for a screen of the log


class Source(Protocol):
    """What a view needs of its timeline."""

    journal: Journal
    checkpoints: Checkpoints
    chapter_length: int
    reach: int
    is_stored: bool

    @property
    def newest(self) -> int: ...

    def view(self, newest: int | None = None) -> "View": ...

    def known_states(self) -> list[tuple[Label, Callable[[], State | None]]]: ...

    def remember(self, label: Label, state: State, *, store: bool = True) -> None: ...

    def keep_checkpoints(self, laid: dict[int, Checkpoint], *, as_it_was: bool) -> None: ...


class View:
    """The history as it stood just after one entry, with every correction made by then."""

    def __init__(self, timeline: Source, history: History, newest: int, pending: Recorded | None = None) -> None:
        self.timeline, self.history, self.newest, self.pending = timeline, history, newest, pending
        self._walk: Walk | None = None
        self.work_done = 0  # in entries, and steps such as ticks

    def label(self, through: int, state: State) -> Label:
        return Label(through, self.history.stamp(through, self.newest), state.now)

    def fits(self, label: Label) -> bool:
        return label.stamp == self.history.stamp(label.through, self.newest)

    def entry(self, number: int) -> Recorded:
        return self.pending if self.pending and number == self.newest else self.timeline.journal.entry(number)

    def walk(self) -> "Walk":
        if self._walk is None:
            # Commands on the present start sooner without it.
            from ledger.reading.states.chapters import Walk

            timeline = self.timeline
            self._walk = Walk(self.history, self.newest, self.slots, timeline.chapter_length, timeline.checkpoints)
            # A GM is waiting for a correction or an upgrade, and a search can gather the words later.
            self._walk.gathers_words = self._is_the_present() and timeline.is_stored
        return self._walk

    def _is_the_present(self) -> bool:
        return self.pending is None and self.newest == self.timeline.newest

    def laid(self) -> dict[int, Checkpoint]:
        """The checkpoints that had to be worked out."""
        return self._walk.laid if self._walk else {}

    def keep_for_another_try(self) -> None:
        """A premise names the pending entry only by its number, which another may take. So its chapters stay out."""
        length = self.timeline.chapter_length
        its_own = {chapter_of(self.newest, length), chapter_of(self.history.anchor(self.newest), length)}
        self.timeline.checkpoints.tried = {
            number: each for number, each in self.laid().items() if number not in its_own
        }

    def checkpoint(self, number: int) -> Checkpoint:
        walk = self.walk()
        found = walk.checkpoint(number)
        if walk.laid and self.pending is None:
            self.timeline.keep_checkpoints(walk.laid, as_it_was=not self._is_the_present())
            walk.laid = {}
        return found

    def _after_chapter(self, number: int) -> tuple[int, State]:
        if not number:
            return 0, State()
        self.checkpoint(number)
        return number * self.timeline.chapter_length, self.walk().state_after(number)

    def _known(self, wanted: Callable[[Label], bool]) -> tuple[int, State] | None:
        """The latest of the recent states that is wanted, and the anchor that it reaches."""
        for label, load in sorted(self.timeline.known_states(), key=lambda known: -known[0].through):
            if wanted(label) and self.fits(label) and (state := load()):
                return label.through, state
        return None

    def start_for(self, anchor: int) -> tuple[int, State]:
        """A state to fold on from, shortly before an anchor."""
        chapter = self.timeline.chapter_length
        earliest = anchor - self.timeline.reach
        near = self._known(lambda label: earliest <= label.through <= anchor)
        return near or self._after_chapter(anchor // chapter)

    def start_by(self, moment: int) -> tuple[int, State]:
        """A state to fold on from, shortly before a game time."""
        chapter = self.timeline.chapter_length
        if near := self._known(lambda label: label.now <= moment and label.through >= self.newest - chapter):
            return near
        number = 0
        while number < self.newest // chapter and self.checkpoint(number + 1).now <= moment:
            number += 1
        return self._after_chapter(number)

    def slots(self, floor: int, through: int) -> Iterator[tuple[int, Recorded]]:
        """What stands with an anchor in (floor, through], in order: its number, and the entry with its command."""
        survey = self.history.survey(floor, self.newest)
        special = {link.entry: link.kind for link in survey.links}
        unusual = {*special, *survey.voided, *survey.amended, *survey.inserted}
        gaps, last = survey.gaps.copy(), min(through, self.newest)
        pending = [self.pending] if self.pending and floor < self.newest == last else []
        for recorded in chain(self.timeline.journal.read(floor + 1, last - len(pending)), pending):
            number = recorded.entry.number
            while gaps and gaps[-1][1] < number:
                gaps.pop()
            if gaps and gaps[-1][0] <= number:
                continue
            if number not in unusual:
                yield number, recorded
            elif special.get(number) != "insert":
                for place in survey.places(number):
                    if special.get(place, "insert") == "insert":
                        source = survey.amended.get(place, place)
                        yield place, recorded if source == number else self.entry(source)

    def play(self, state: State, floor: int, through: int) -> Iterator[Workings]:
        for place, recorded in self.slots(floor, through):
            yield fold(state, recorded, place)

    def advance(self, state: State, floor: int, through: int) -> None:
        for place, recorded in self.slots(floor, through):
            self.work_done += 1 + len(fold(state, recorded, place, explains=False).steps)

    def through(self, anchor: int) -> State:
        floor, state = self.start_for(anchor)

        self.advance(state, floor, anchor)
        return state

    def end(self) -> State:
        return self.through(self.newest)

    def play_from(self, anchor: int) -> tuple[State, Iterator[tuple[int, Recorded]]]:
        """The state just before an anchor, and the slots from there on."""
        state = self.through(anchor - 1)
        if anchor > 1:
            self.timeline.remember(self.label(anchor - 1, state), state, store=False)
        return state, self.slots(anchor - 1, self.newest)

    def reach(self, place: int) -> tuple[State, Recorded]:
        """The state just before a standing entry, and the entry that holds its command."""
        state, slots = self.play_from(self.history.anchor(place))
        for number, recorded in slots:
            if number == place:
                return state, recorded
            fold(state, recorded, number)
        raise LookupError(place)

    def backwards(
        self, last: int | None = None, may_hold: Callable[[Checkpoint], bool] = lambda _: True
    ) -> Iterator[tuple[int, int, State | None]]:
        """The history in spans, the latest first: (floor, through, the state at the floor).

        Chapters that cannot hold what is sought come together as one span, with no state."""
        through, chapter = self.newest if last is None else last, self.timeline.chapter_length
        if near := self._recent_start_before(through):
            yield near[0], through, near[1]
            through = near[0]
        while through:
            number = chapter_of(through, chapter)
            while 0 < number <= self.newest // chapter and not may_hold(self.checkpoint(number)):
                number -= 1
            floor, state = (number * chapter, None) if number * chapter < through else self._after_chapter(number - 1)
            yield floor, through, state
            through = floor

    def _recent_start_before(self, through: int) -> tuple[int, State] | None:
        """Not the very nearest, if there is a choice, so that one span is likely to be enough."""
        earliest = through - self.timeline.chapter_length
        far_enough = self._known(lambda label: earliest <= label.through <= through - _ENOUGH)
        return far_enough or self._known(lambda label: earliest <= label.through < through)
