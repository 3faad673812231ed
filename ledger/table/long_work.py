"""How far the table's long work has got, for those who wait for it. It is asked without holding the table."""

from time import monotonic

from projections.effort import Abandoned

_FRESH_FOR = 2  # seconds. Neither a report nor a wish to stop may outlive the work that it was about


class LongWork:
    def __init__(self) -> None:
        self._share, self._reported, self._stop_by = 0.0, float("-inf"), float("-inf")

    def note(self, share: float) -> None:
        self._share, self._reported = share, monotonic()
        if self._reported < self._stop_by:
            self._reported = self._stop_by = float("-inf")
            raise Abandoned

    def share(self) -> float | None:
        return self._share if monotonic() < self._reported + _FRESH_FOR else None

    def stop(self) -> None:
        if self.share() is not None:
            self._stop_by = monotonic() + _FRESH_FOR
