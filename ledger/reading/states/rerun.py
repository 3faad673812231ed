"""A campaign lived through again, entry by entry, with nothing taken on trust from the store's caches."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from math import isqrt

from ledger.reading.states.view import View
from ledger.store.checkpoints import Checkpoint, Checkpoints
from ledger.store.journal import Journal
from ledger.store.snapshots import Label
from projections.fold import fold
from projections.history import CORRECTIONS, JUMPS, History
from projections.state import State
from projections.stored.entries import Recorded
from projections.workings import Workings

FORESIGHT = 400  # entries
_MOST_STATES = 16
_SHORTEST_STRETCH = 20


class Rerun:
    """It reads ahead, and keeps the very states to which an undo or a correction is about to return.

    One that reaches further back goes through checkpoints, which are laid for it in memory."""

    is_stored = False

    def __init__(self, journal: Journal, history: History, present: State) -> None:
        """It goes on from there."""
        self.journal, self.checkpoints = journal, Checkpoints(None)
        # In memory alone they can lie closer, so that each correction has less to fold again.
        self.chapter_length, self.reach = max(_SHORTEST_STRETCH, isqrt(journal.newest())), FORESIGHT + 1
        self.newest, self.present = history.newest, present
        self.history = history  # as far as it has read
        self._last_return: dict[int, int] = {}  # by anchor, the latest entry that returns to it
        self._states: list[tuple[Label, State]] = []
        if self.newest:
            self.remember(self.view().label(self.newest, present), present)

    def through(self, entries: Iterable[Recorded]) -> Iterator[tuple[Recorded, Workings | None]]:
        """Gives each once `present` has taken it in, with its work unless it refers to another."""
        coming: deque[Recorded] = deque()
        for recorded in entries:
            self._foresee(recorded)
            coming.append(recorded)
            if len(coming) > FORESIGHT:
                oldest = coming.popleft()
                yield oldest, self._follow(oldest)
        for recorded in coming:
            yield recorded, self._follow(recorded)

    def _foresee(self, recorded: Recorded) -> None:
        self.history.add(recorded.entry)
        number = recorded.entry.number
        if reference := recorded.entry.reference:
            if reference.kind in JUMPS:
                self._last_return[reference.target] = number
            elif reference.kind in CORRECTIONS:
                self._last_return[self.history.anchor(number) - 1] = number

    def _follow(self, recorded: Recorded) -> Workings | None:
        self.newest, reference, work = recorded.entry.number, recorded.entry.reference, None
        if reference is None:
            work = fold(self.present, recorded, self.newest, explains=False)
        elif reference.kind in JUMPS + CORRECTIONS:
            self.present = self.view().end()
        if self.newest in self._last_return:
            self.remember(self.view().label(self.newest, self.present), self.present)
        return work

    def view(self, newest: int | None = None) -> View:
        return View(self, self.history, self.newest if newest is None else newest)

    def known_states(self) -> list[tuple[Label, Callable[[], State | None]]]:
        return [(label, state.copy) for label, state in self._states]

    def remember(self, label: Label, state: State, *, store: bool = True) -> None:
        self._states.append((label, state.copy()))
        if len(self._states) > _MOST_STATES:
            self._states.sort(key=lambda kept: self._last_return.get(kept[0].through, 0))
            del self._states[0]

    def keep_checkpoints(self, laid: dict[int, Checkpoint], *, as_it_was: bool) -> None:
        self.checkpoints.add(laid, as_it_was=as_it_was)
