"""How often anyone but the GM may ask."""

import time
from threading import Lock

_MOST_ASKERS = 1000


class Throttle:
    """Each asker may make a `burst` of requests at once, and then `rate` of them a second."""

    def __init__(self, rate: float, burst: int) -> None:
        self.rate, self.burst = rate, burst
        self._allowances: dict[str, tuple[float, float]] = {}  # what is left, and as of when
        self._lock = Lock()

    def allows(self, asker: str) -> bool:
        with self._lock:
            now = time.monotonic()
            left, then = self._allowances.pop(asker, (self.burst, now))
            left = min(self.burst, left + (now - then) * self.rate)
            self._allowances[asker] = (left - 1 if left >= 1 else left, now)
            if len(self._allowances) > _MOST_ASKERS:
                del self._allowances[next(iter(self._allowances))]
            return left >= 1
