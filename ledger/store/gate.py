"""Lets one caller at a time use an open campaign, whose connection and cached states cannot be shared."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import RLock

from ledger.store.database import LOCK_SECONDS
from ledger.store.errors import StoreError
from projections.refusal import Refusal

WAIT_SECONDS = 3 * LOCK_SECONDS
# A lock cannot tell apart the asyncio tasks of one thread, but each has its own context.
_held: ContextVar[tuple[object, ...]] = ContextVar("held", default=())


class Gate:
    def __init__(self) -> None:
        self._lock = RLock()
        self._holder: object | None = None
        self.closed = False

    @contextmanager
    def entered(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=WAIT_SECONDS):
            raise StoreError(
                f"Another thread has been using this Campaign for {WAIT_SECONDS} seconds.", "Try again.", code="locked"
            )
        try:
            if self.closed:
                raise Refusal("This Campaign is closed.", "Open it again with Campaign.open.", code="closed")
            if self._holder and self._holder not in _held.get():
                raise Refusal(
                    "Another task is inside this Campaign's transaction, and could take this call back with it.",
                    "Do not await inside a transaction.",
                    code="conflict",
                )
            yield
        finally:
            self._lock.release()

    @contextmanager
    def held(self) -> Iterator[None]:
        """For as long as a transaction, during which the caller's own code runs."""
        with self.entered():
            holder, held = self._holder, _held.get()
            self._holder = object()
            _held.set((*held, self._holder))
            try:
                yield
            finally:
                self._holder = holder
                _held.set(held)
