"""States of a stored campaign: the present, and any point of its history as corrected or as it was seen."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from ledger.reading.stretches import Walk, stretch_of
from ledger.store.checkpoints import Checkpoint, Checkpoints
from ledger.store.codec import require_known
from ledger.store.errors import Damaged, StoreError
from ledger.store.journal import Journal
from ledger.store.snapshots import KEPT, Label, Snapshots, Stored, worth_keeping
from projections.entries import Recorded
from projections.fold import fold
from projections.history import CORRECTIONS, JUMPS, History
from projections.refusal import Refusal, advise
from projections.rules.protocol import Workings
from projections.state import State

ROWS_PER_SNAPSHOT = 200
ENTRIES_PER_CHECKPOINT = 400
_ENOUGH = 20  # entries, for a screen of the log


class View:
    """The history as it stood just after one entry, with every correction made by then."""

    def __init__(self, timeline: "Timeline", history: History, newest: int, pending: Recorded | None = None) -> None:
        self.timeline, self.history, self.newest, self.pending = timeline, history, newest, pending
        self._walk: Walk | None = None
        self.entries_folded = 0

    def label(self, through: int, state: State) -> Label:
        return Label(through, self.history.mark(through, self.newest), state.now)

    def fits(self, label: Label) -> bool:
        return label.mark == self.history.mark(label.through, self.newest)

    def entry(self, number: int) -> Recorded:
        return self.pending if self.pending and number == self.newest else self.timeline.journal.entry(number)

    def walk(self) -> Walk:
        if self._walk is None:
            timeline = self.timeline
            self._walk = Walk(self.history, self.newest, self.slots, timeline.stretch, timeline.checkpoints.known())
            # A GM is waiting for a correction, and a search can gather the words later.
            self._walk.gathers_words = self._is_the_present() and timeline.is_stored
        return self._walk

    def _is_the_present(self) -> bool:
        return self.pending is None and self.newest == self.timeline.newest

    def laid(self) -> dict[int, Checkpoint]:
        """The checkpoints that had to be worked out."""
        return self._walk.laid if self._walk else {}

    def checkpoint(self, number: int) -> Checkpoint:
        walk = self.walk()
        found = walk.checkpoint(number)
        if walk.laid and self._is_the_present():
            self.timeline.keep_checkpoints(walk.laid)
            walk.laid = {}
        return found

    def _after_stretch(self, number: int) -> tuple[int, State]:
        if not number:
            return 0, State()
        self.checkpoint(number)
        return number * self.timeline.stretch, self.walk().state_after(number)

    def _known(self, wanted: Callable[[Label], bool]) -> tuple[int, State] | None:
        """The latest of the recent states that is wanted, and the anchor that it reaches."""
        for label, load in sorted(self.timeline.known_states(), key=lambda known: -known[0].through):
            if wanted(label) and self.fits(label) and (state := load()):
                return label.through, state
        return None

    def start_for(self, anchor: int) -> tuple[int, State]:
        """A state to fold on from, shortly before an anchor."""
        stretch = self.timeline.stretch
        earliest = anchor - max(stretch, ROWS_PER_SNAPSHOT)
        near = self._known(lambda label: earliest <= label.through <= anchor)
        return near or self._after_stretch(anchor // stretch)

    def start_by(self, moment: int) -> tuple[int, State]:
        """A state to fold on from, shortly before a game time."""
        stretch = self.timeline.stretch
        if near := self._known(lambda label: label.now <= moment and label.through >= self.newest - stretch):
            return near
        count = self.newest // stretch
        if count:
            self.checkpoint(count)
        return self._after_stretch(bisect_right(range(1, count + 1), moment, key=lambda at: self.checkpoint(at).now))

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
            fold(state, recorded, place, explains=False)

    def through(self, anchor: int) -> State:
        floor, state = self.start_for(anchor)
        self.entries_folded += anchor - floor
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

        Stretches that cannot hold what is sought come together as one span, with no state."""
        through, stretch = self.newest if last is None else last, self.timeline.stretch
        if near := self._recent_start_before(through):
            yield near[0], through, near[1]
            through = near[0]
        while through:
            number = stretch_of(through, stretch)
            while 0 < number <= self.newest // stretch and not may_hold(self.checkpoint(number)):
                number -= 1
            floor, state = (number * stretch, None) if number * stretch < through else self._after_stretch(number - 1)
            yield floor, through, state
            through = floor

    def _recent_start_before(self, through: int) -> tuple[int, State] | None:
        """Not the very nearest, if there is a choice, so that one span is likely to be enough."""
        earliest = through - self.timeline.stretch
        far_enough = self._known(lambda label: earliest <= label.through <= through - _ENOUGH)
        return far_enough or self._known(lambda label: earliest <= label.through < through)


class Timeline:
    def __init__(self, journal: Journal, *, use_snapshots: bool = True) -> None:
        self.journal, self.is_stored = journal, use_snapshots
        self._snapshots = Snapshots(journal) if use_snapshots else None
        self.stretch = ENTRIES_PER_CHECKPOINT
        self.missing: int | None = None  # an entry that was read, and is not in the store that is there now
        self.forget()

    def forget(self) -> None:
        """After a rollback."""
        self.history, self.hash = History(), ""
        self.checkpoints = Checkpoints(self._snapshots)
        self._present: State | None = State()
        self._states: list[tuple[Label, State]] = []  # newest first
        self._unsaved: list[tuple[Label, State]] = []
        self._rows = 0  # since a state was last kept

    @property
    def newest(self) -> int:
        return self.history.newest

    @property
    def present(self) -> State:
        """Shared: copy it before folding onto it."""
        if self._present is None:
            view = self.view()
            self._present = view.end()
            # A short way is not worth a snapshot, which the next entry would leave behind again.
            if view.entries_folded > ROWS_PER_SNAPSHOT // 2:
                self._keep()
        return self._present

    def existing(self, number: int) -> int:
        if not 1 <= number <= self.newest:
            raise Refusal(
                f"There is no entry #{number}: they run from 1 to {self.newest}.",
                advise("Find it", "log"),
                code="no-entry",
            )
        return number

    def view(self, newest: int | None = None) -> View:
        return View(self, self.history, self.newest if newest is None else newest)

    def view_with(self, pending: Recorded) -> View:
        """As it would be with one more entry."""
        return View(self, self.history.plus(pending.entry), pending.entry.number, pending)

    def refresh(self) -> None:
        # Within a transaction nobody else can write, but one inside it may have been rolled back.
        if not (self.journal.database.in_transaction and self.newest):
            self.catch_up()

    def news_of_replacement(self) -> str | None:
        if self.missing is None:
            return None
        return (
            f"The campaign was replaced or restored while it was open: entry #{self.missing}, as it was read here, "
            "is not in it now."
        )

    def catch_up(self) -> None:
        """Reads what others have written, or starts again if the store no longer holds what was read."""
        newest = self.journal.newest()
        if not newest:
            raise Damaged("it has no entries", 1)
        if self.newest and self.journal.hash_of(self.newest) != self.hash:
            self.missing = self.newest
            self.forget()
        if not self.newest:
            self._resume()
        behind = newest - self.newest
        # If so, the snapshots were missing, damaged, or made by another release.
        is_far_behind = behind > 2 * ROWS_PER_SNAPSHOT
        if is_far_behind:
            self._present = None
        for recorded in self.journal.read(self.newest + 1, newest):
            self.follow(recorded)
        if is_far_behind:
            self._keep()
            self.save()

    def _resume(self) -> None:
        for stored in self._snapshots.listed() if self._snapshots else ():
            if self._snapshots and (loaded := self._snapshots.load(stored)):
                self.history, self.hash = loaded[0], stored.hash
                self._present = loaded[1] if stored.label.through == stored.newest else None
                self.remember(stored.label, loaded[1], store=False)
                return

    def follow(self, recorded: Recorded) -> Workings | None:
        """Takes in the next stored entry. Returns its work, less the steps, unless it is an undo or a correction."""
        entry, work = recorded.entry, None
        require_known(recorded, self.history.rules)
        self.history.add(entry)
        self.hash = recorded.hash
        if entry.reference:
            if entry.reference.kind in JUMPS + CORRECTIONS:
                # Its writer may have stored new checkpoints.
                self._present, self.checkpoints.are_read = None, False
        elif self._present is not None:
            work = fold(self._present, recorded, entry.number, explains=False)
        self._rows += 1 + len(recorded.events)
        if self._present is not None and self._rows >= ROWS_PER_SNAPSHOT:
            self._keep()
        return work

    def append(self, recorded: Recorded, present: State, laid: dict[int, Checkpoint] | None = None) -> None:
        """Stores an entry that has been judged, with the state that it leads to, and any checkpoints of its refold."""
        stored = self.journal.append(recorded, self.hash)
        self.history.add(stored.entry)
        self.hash, self._present = stored.hash, present
        self._rows += 1 + len(recorded.events)
        self.checkpoints.add(laid or {})
        if laid is not None or self._rows >= ROWS_PER_SNAPSHOT:
            self._keep()
        if not self.journal.database.in_transaction:
            self.save()

    def _keep(self) -> None:
        present = self.present
        self.remember(self.view().label(self.newest, present), present)
        self._rows = 0

    def keep_checkpoints(self, laid: dict[int, Checkpoint]) -> None:
        self.checkpoints.add(laid)
        if not self.journal.database.in_transaction:
            self.checkpoints.save(self.newest, self.hash)

    def remember(self, label: Label, state: State, *, store: bool = True) -> None:
        known = (label, state.copy())
        states = [known, *(other for other in self._states if other[0] != label)]
        if len(states) > KEPT:
            states = [states[at] for at in worth_keeping([label for label, _ in states], self.view().fits)]
        self._states = states
        if store:
            self._unsaved = [*(other for other in self._unsaved[1 - KEPT :] if other[0] != label), known]

    def save(self) -> None:
        if self._snapshots and self._unsaved:
            self._snapshots.save(self._unsaved, self.history, self.hash, self.view().fits)
            self._lay_the_checkpoints_due()
        self.checkpoints.save(self.newest, self.hash)
        self._unsaved = []

    def _lay_the_checkpoints_due(self) -> None:
        due = self.newest // self.stretch
        if self._snapshots and not self._snapshots.is_locked() and due > self.checkpoints.stored_count():
            # Damage in the past is for whoever reads the past to report.
            with suppress(StoreError):
                self.view().checkpoint(due)

    def known_states(self) -> list[tuple[Label, Callable[[], State | None]]]:
        known: list[tuple[Label, Callable[[], State | None]]] = [(label, state.copy) for label, state in self._states]
        if snapshots := self._snapshots:
            known += [
                (stored.label, partial(self._load, snapshots, stored))
                for stored in snapshots.listed()
                if stored.newest <= self.newest
            ]
        return known

    def _load(self, snapshots: Snapshots, stored: Stored) -> State | None:
        if loaded := snapshots.load(stored):
            self.remember(stored.label, loaded[1], store=False)
        return loaded and loaded[1]
