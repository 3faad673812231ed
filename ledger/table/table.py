"""What the routes of one app share."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, RLock
from typing import Any, TypeVar

from flask import abort
from msgspec import Struct

from ledger.access import Player, forbidden
from ledger.campaign import Campaign
from ledger.table.keys import Keys
from ledger.table.requests import Requests
from ledger.web.serving.network import Network
from projections.refusal import Refusal
from projections.views.sight import PlayersStatus

_Value = TypeVar("_Value")
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")
_MOST_TOKENS = 200  # of each asker
_PLAYERS_PATIENCE = 2  # seconds


def in_letters(digest: str) -> str:
    """So that no digit in a player's page could pass for a secret number."""
    return digest.translate(_DIGITS_AS_LETTERS)


class Seat(Struct, frozen=True):
    who: str
    name: str
    key: str
    url: str


class Table:
    def __init__(
        self, campaign: Campaign | None, location: str = "", network: Network | None = None, *, seats_write: bool = True
    ) -> None:
        self.opened, self.location, self.seats_write = campaign, location, seats_write
        self.network, self.keys, self.requests = network or Network(), Keys(), Requests()
        self.run = in_letters(os.urandom(8).hex())  # tokens are remembered only this long
        self.lock = RLock()  # held across the several calls of one page, and across a write and noting its token
        self._one_player = Lock()
        self._answered: dict[str, dict[str, Any]] = {}
        self._kept: dict[str, Any] = {}
        self._head, self._identity = (0, ""), ""

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            raise Refusal("No campaign has been started yet.", code="no-campaign")
        return self.opened

    @contextmanager
    def held(self, *, for_a_player: bool = False) -> Iterator[Campaign]:
        """Players queue among themselves, so that the GM never waits behind more than one."""
        if not for_a_player:
            with self.lock:
                yield self.campaign
            return
        with _within_patience(self._one_player), _within_patience(self.lock):
            yield self.campaign

    def edition(self) -> str:
        """It changes with anything that a page shows."""
        head = self.campaign._head
        if head != self._head:
            self._head, self._kept = head, {}
            if (identity := self.campaign._identity) != self._identity:
                self._identity = identity
                self.keys.forget_the_seats()
            self.seats()
        return in_letters(f"{head[1][:16]}-{self.requests.edition}-{self.run}")

    def kept(self, name: str, make: Callable[[], _Value]) -> _Value:
        """Worked out once for each entry, however many ask. Call `edition` first."""
        if name not in self._kept:
            self._kept[name] = make()
        value: _Value = self._kept[name]
        return value

    def as_players_see_it(self) -> PlayersStatus:
        status = self.kept("players", lambda: self.campaign.status(asker=Player()))
        assert isinstance(status, PlayersStatus)
        return status

    def seats(self) -> list[Seat]:
        if self.opened is None:
            return []
        with self.lock:
            self.edition()
            party = self.as_players_see_it().characters
        keys = {c.id: self.keys.seat(self._identity, c.id) for c in party}
        return [Seat(c.id, c.name, keys[c.id], f"{self.network.site}/seat?key={keys[c.id]}") for c in party]

    def replace_key(self, who: str) -> None:
        self.keys.replace_seat(self._identity, who)

    def asker(self, seat: str | None) -> Player | None:
        """With the table held."""
        if seat is None:
            return None
        self.edition()
        for c in self.as_players_see_it().characters:
            if c.id == seat:
                return Player(c.name)
        raise Refusal("This seat's character is not in play.", code="forbidden")

    def require_writing(self, seat: str | None) -> None:
        if seat is not None and not self.seats_write:
            raise forbidden("record anything at this table")

    def answered(self, asker: str, token: str, request: object) -> Any:
        """The first answer to a request that is sent again with its token, or else None."""
        if token not in self._answered.get(asker, {}):
            return None
        first_request, entry, answer = self._answered[asker][token]
        if first_request != request:
            raise Refusal(f"That token belongs to another command, which is entry #{entry}.", code="conflict")
        return answer

    def note_answer(self, asker: str, token: str, request: object, entry: int, answer: object) -> None:
        if token:
            answers = self._answered.setdefault(asker, {})
            answers[token] = (request, entry, answer)
            if len(answers) > _MOST_TOKENS:
                del answers[next(iter(answers))]


@contextmanager
def _within_patience(lock: Any) -> Iterator[None]:
    if not lock.acquire(timeout=_PLAYERS_PATIENCE):
        abort(503, "The table is busy. Try again in a moment.")
    try:
        yield
    finally:
        lock.release()
