"""Receipts as entries arrive, from any writer."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from ledger.reading import receipts
from ledger.reading.states.timeline import Timeline
from ledger.store.errors import StoreError
from projections.state import State
from projections.views.reports import Receipt

_PAUSE = 0.1  # seconds between looks. SQLite tells nobody of a write


class Following(Iterator[Receipt]):
    """It holds the campaign only while it looks. After a timeout has ended it, it can be iterated again."""

    def __init__(
        self, timeline: Timeline, turn: Callable[[], AbstractContextManager[None]], after: int, timeout: float | None
    ) -> None:
        self._timeline, self._turn, self._timeout = timeline, turn, timeout
        self._number, self._hash = after, timeline.journal.hash_of(after)
        self._state: State | None = None if after else State()

    def __next__(self) -> Receipt:
        began = time.monotonic()
        while True:
            with self._turn():
                if receipt := self._look():
                    return receipt
            if self._timeout is not None and time.monotonic() - began >= self._timeout:
                raise StopIteration
            time.sleep(_PAUSE)

    def _look(self) -> Receipt | None:
        timeline, journal = self._timeline, self._timeline.journal
        if journal.hash_of(self._number) != self._hash:
            said = f"The campaign was replaced or restored: entry #{self._number}, as it was followed, is not in it."
            raise StoreError(said, "Follow it again from its newest entry.", code="replaced")
        if journal.newest() == self._number:
            return None
        timeline.refresh()
        before = self._state or timeline.view(self._number).end()
        receipt, self._state = receipts.of_stored(timeline, self._number + 1, before)
        self._number += 1
        self._hash = journal.hash_of(self._number)
        return receipt
