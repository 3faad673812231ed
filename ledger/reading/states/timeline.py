"""States of a stored campaign: the present, and any point of its history as corrected or as it was seen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ledger.reading.states.view import View
from ledger.store.checkpoints import Checkpoint, Checkpoints
from ledger.store.codec import require_known
from ledger.store.errors import Damaged, StoreError
from ledger.store.journal import Journal
from ledger.store.snapshots import KEPT, Label, Snapshots, Stored, worth_keeping
from projections import effort
from projections.fold import fold
from projections.history import CORRECTIONS, JUMPS, History
from projections.refusal import Refusal, advise, reader
from projections.state import State
from projections.stored.entries import Recorded
from projections.workings import Workings

ROWS_PER_SNAPSHOT = 200  # or steps: see `work_of`
ENTRIES_PER_CHECKPOINT = 400


def work_of(recorded: Recorded, work: Workings | None) -> int:
    """Roughly what it costs to fold again. One short row, such as a wait, can stand for thousands of ticks."""
    return 1 + len(recorded.events) + (sum(step.notable for step in work.steps) if work else 0)


class Timeline:
    is_stored = True

    def __init__(self, journal: Journal) -> None:
        self.journal, self._snapshots = journal, Snapshots(journal)
        self.chapter_length = ENTRIES_PER_CHECKPOINT
        # How far it is quicker to fold on from a recent state than to go through the checkpoints.
        self.reach = max(ENTRIES_PER_CHECKPOINT, ROWS_PER_SNAPSHOT)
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
            if view.work_done > ROWS_PER_SNAPSHOT // 2:
                self._keep()
        return self._present

    @reader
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
        if newest - self.newest <= 2 * ROWS_PER_SNAPSHOT:
            self._read_up_to(newest)
            return
        # The snapshots were missing, damaged, or made by another release.
        self._present = None
        with effort.part(0, 1, 4):
            self._read_up_to(newest)
        with effort.part(1, 4, 4):
            self._keep()
            self.save()

    def _read_up_to(self, newest: int) -> None:
        for recorded in self.journal.read(self.newest + 1, newest):
            self._follow(recorded)

    def _resume(self) -> None:
        for stored in self._snapshots.listed():
            if loaded := self._snapshots.load(stored):
                self.history, self.hash = loaded[0], stored.hash
                self._present = loaded[1] if stored.label.through == stored.newest else None
                self.remember(stored.label, loaded[1], store=False)
                return

    def _follow(self, recorded: Recorded) -> None:
        """Takes in the next stored entry."""
        entry, work = recorded.entry, None
        require_known(recorded, self.history.rules)
        self.history.add(entry)
        self.hash = recorded.hash
        if entry.reference:
            if entry.reference.kind in JUMPS + CORRECTIONS:
                # Its writer may have stored new checkpoints.
                self._present = None
                self.checkpoints.read_again()
        elif self._present is not None:
            work = fold(self._present, recorded, entry.number, explains=False)
        self._rows += work_of(recorded, work)
        if self._present is not None and self._rows >= ROWS_PER_SNAPSHOT:
            self._keep()

    def append(
        self,
        recorded: Recorded,
        present: State,
        laid: dict[int, Checkpoint] | None = None,
        work: Workings | None = None,
    ) -> None:
        """Stores an entry that has been judged, with the state that it leads to, and any checkpoints of its refold."""
        stored = self.journal.append(recorded, self.hash)
        self.history.add(stored.entry)
        self.hash, self._present = stored.hash, present
        self._rows += work_of(recorded, work)
        self.checkpoints.add(laid or {})
        if laid is not None or self._rows >= ROWS_PER_SNAPSHOT:
            self._keep()
        if not self.journal.database.in_transaction:
            self.save()

    def _keep(self) -> None:
        present = self.present
        self.remember(self.view().label(self.newest, present), present)
        self._rows = 0

    def keep_checkpoints(self, laid: dict[int, Checkpoint], *, as_it_was: bool) -> None:
        self.checkpoints.add(laid, as_it_was=as_it_was)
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
        if self._unsaved:
            self._snapshots.save(self._unsaved, self.history, self.hash, self.view().fits)
            self._lay_the_checkpoints_due()
        self.checkpoints.save(self.newest, self.hash)
        self._unsaved = []

    def _lay_the_checkpoints_due(self) -> None:
        due = self.newest // self.chapter_length
        if not self._snapshots.is_locked() and due > self.checkpoints.stored_count():
            # Damage in the past is for whoever reads the past to report. And the entry is stored by now.
            with suppress(StoreError, effort.Abandoned):
                self.view().checkpoint(due)

    def known_states(self) -> list[tuple[Label, Callable[[], State | None]]]:
        known: list[tuple[Label, Callable[[], State | None]]] = [(label, state.copy) for label, state in self._states]
        for stored in self._snapshots.listed():
            if stored.newest <= self.newest:
                known.append((stored.label, partial(self._load, stored)))
        return known

    def _load(self, stored: Stored) -> State | None:
        if loaded := self._snapshots.load(stored):
            self.remember(stored.label, loaded[1], store=False)
        return loaded and loaded[1]
