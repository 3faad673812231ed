"""What the routes of one app share."""

from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

from ledger.campaign import Campaign

_Answer = TypeVar("_Answer")
_MOST_TOKENS = 200


class Table:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.lock = Lock()  # held across the several calls of one page, and across a write and noting its token
        self._answered: dict[tuple[str, str], Any] = {}

    def once(self, route: str, token: str, write: Callable[[], _Answer], wrote: Callable[[_Answer], object]) -> _Answer:
        """A request that is sent again with its token gets the first answer, and is not done again."""
        with self.lock:
            if (route, token) in self._answered:
                first: _Answer = self._answered[route, token]
                return first
            answer = write()
            if token and wrote(answer):
                self._answered[route, token] = answer
                if len(self._answered) > _MOST_TOKENS:
                    del self._answered[next(iter(self._answered))]
            return answer
