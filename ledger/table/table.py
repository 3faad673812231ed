"""A campaign with people round it: seats, retry tokens and news. Every way in that serves several at once has one."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from threading import Lock, RLock, Semaphore
from typing import Any, TypeVar

from msgspec import Struct

from ledger.access import Player, forbidden
from ledger.campaign import Campaign
from ledger.store.errors import StoreError
from ledger.table.foretelling import Foretelling
from ledger.table.keys import Keys
from ledger.table.long_work import LongWork
from ledger.table.requests import Requests
from projections import effort
from projections.history import CORRECTIONS, JUMPS
from projections.refusal import Refusal
from projections.views.accounts import Account
from projections.views.reports import Receipt
from projections.views.sight import PlayersStatus

_Value = TypeVar("_Value")
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "ghijklmnop")
_MOST_TOKENS = 200  # of each asker
_MOST_ASIDE = 4
_SO_FAR, _STILL_NEWS = 30, 3  # entries
_PLAYERS_PATIENCE = 2  # seconds


def in_letters(digest: str) -> str:
    """So that no digit in a player's page could pass for a secret number."""
    return digest.translate(_DIGITS_AS_LETTERS)


class Busy(Refusal):
    """Others have held the table for longer than a player should wait."""


class Seat(Struct, frozen=True):
    who: str
    name: str
    key: str


class Table:
    def __init__(
        self, campaign: Campaign | None, location: str = "", *, seats_write: bool = True, foe_health: bool = True
    ) -> None:
        self.opened, self.location, self.seats_write, self.foe_health = campaign, location, seats_write, foe_health
        self.keys, self.requests = Keys(), Requests("")
        self.foretelling: Foretelling | None = None
        self.long_work = LongWork()
        self.run = in_letters(os.urandom(8).hex())  # so that a page can tell that the server was restarted
        self.lock = RLock()  # held across the several calls of one page, and across a write and noting its token
        self._one_player, self._aside = Lock(), Semaphore(_MOST_ASIDE)
        self._answered: dict[str, dict[str, Any]] = {}
        self._kept: dict[str, Any] = {}
        self._news: Iterator[Receipt] | None = None
        self._changes, self.identity = 0, ""

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            raise Refusal("No campaign has been started yet.", code="no-campaign")
        return self.opened

    @contextmanager
    def locked(self) -> Iterator[None]:
        """For the GM, who can watch and stop whatever takes long."""
        with self.lock, effort.watched(self.long_work.note):
            yield

    @contextmanager
    def held(self, *, for_a_player: bool = False) -> Iterator[Campaign]:
        """Players queue among themselves, so that the GM never waits behind more than one."""
        if not for_a_player:
            with self.locked():
                yield self.campaign
            return
        with _within_patience(self._one_player), _within_patience(self.lock):
            yield self.campaign

    @contextmanager
    def aside(self) -> Iterator[Campaign]:
        """For odds and simulations, which take long and need no lock. Few run at once, so that threads stay free."""
        if not self._aside.acquire(blocking=False):
            raise Busy("Other simulations or odds are being worked out. Try again when one is done.", code="locked")
        try:
            yield self.campaign
        finally:
            self._aside.release()

    def edition(self) -> str:
        """It changes with anything that a page shows."""
        if self._has_news():
            # A page draws the present, so it need not be told of each entry between.
            self._news = self.campaign.follow(self.campaign.newest, timeout=0)
            self._changes, self._kept = self._changes + 1, {}
            if (identity := self.campaign.identity) != self.identity:
                self.identity, self.requests = identity, Requests(identity)
                self.keys.forget_the_seats()
            self.seats()
            self.requests.let_lapse(self.as_players_see_it())
        return in_letters(f"{self._changes}-{self.requests.edition}-{self.run}")

    def _has_news(self) -> bool:
        try:
            return self._news is None or next(self._news, None) is not None
        except StoreError as error:
            if error.code != "replaced":
                raise
            return True

    def kept(self, name: str, make: Callable[[], _Value]) -> _Value:
        """Worked out once for each entry, however many ask. Call `edition` first."""
        if name not in self._kept:
            self._kept[name] = make()
        value: _Value = self._kept[name]
        return value

    def as_players_see_it(self) -> PlayersStatus:
        return self.kept("players", lambda: self.campaign.status(asker=self.anyone))

    def fight_so_far(self) -> list[Account]:
        """As players have seen it: the newest first, back to where it began."""

        def read() -> list[Account]:
            entries = self.campaign.log(last=_SO_FAR, turns=False, for_players=True, asker=self.anyone)[::-1]
            of_the_fight = takewhile(lambda each: each.round is not None, entries)
            return [each for each in of_the_fight if each.verb != "action"]

        return self.kept("so far", read) if self.as_players_see_it().combat else []

    def latest_correction(self) -> Account | None:
        """One changes a player's numbers, with nothing else to show for it. An earlier one may no longer hold."""

        def read() -> Account | None:
            latest = range(self.campaign.newest, 1, -1)[:_STILL_NEWS]
            news = (self.campaign.news(entry, asker=self.anyone) for entry in latest)
            return next((each for each in news if each and each.verb in JUMPS + CORRECTIONS), None)

        return self.kept("correction", read)

    @property
    def anyone(self) -> Player:
        return Player(None, self.foe_health)

    def foretell(self, encounter: str | None, rules: str | None = None) -> None:
        """It stops the one that is running, and with no encounter does no more."""
        if self.foretelling:
            self.foretelling.is_over = True
        if encounter:
            self.foretelling = Foretelling(encounter, self.campaign.newest)
            self.foretelling.begin(self.campaign, rules)

    def seats(self) -> list[Seat]:
        if self.opened is None:
            return []
        with self.lock:
            self.edition()
            party = self.as_players_see_it().characters
        return [Seat(c.id, c.name, self.keys.seat(self.identity, c.id)) for c in party]

    def replace_key(self, who: str) -> None:
        self.keys.replace_seat(self.identity, who)

    def asker(self, seat: str | None) -> Player | None:
        """With the table held."""
        if seat is None:
            return None
        self.edition()
        for c in self.as_players_see_it().characters:
            if c.id == seat:
                return Player(c.id, self.foe_health)
        raise Refusal("This seat's character is not in play.", code="forbidden")

    def has_acted(self, asker: Player) -> bool:
        """Whether they have done an action in their own turn, which it still is. The rules do not count actions."""
        status = self.as_players_see_it()
        name = next(c.name for c in status.characters if c.id == asker.character)
        if status.combat is None or status.combat.turn != name:
            return False
        deeds = self.campaign.log(kind="do", since=status.clock.text, asker=asker)
        return any((each.author, each.turn, each.clock) == (name, name, status.clock) for each in deeds)

    def require_writing(self, seat: str | None) -> None:
        if seat is not None and not self.seats_write:
            raise forbidden("record anything at this table")

    def answered(self, asker: str, token: str, request: object) -> Any:
        """The first answer to a request that is sent again with its token, or else None.

        After a restart, `Campaign.record` still knows the token, but not the answer's every word."""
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
        raise Busy("The table is busy. Try again in a moment.", code="locked")
    try:
        yield
    finally:
        lock.release()
