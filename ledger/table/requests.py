"""What players have asked the GM for. It moves everyone's clock, so they cannot record it themselves."""

import os

from msgspec import Struct

from ledger.table.notes import Note
from projections.views.status import Status

KINDS = {"second-wind": "a second wind", "rest": "a night's rest"}


class Request(Struct):
    verb: str
    elapsed: int  # game time at which it was asked
    is_declined: bool = False


class Requests:
    """By character. One lapses when time passes or a fight begins, since it was about that moment."""

    def __init__(self, campaign: str) -> None:
        self._note, self.edition = Note("requests", campaign, dict[str, Request]), ""

    @property
    def open(self) -> dict[str, str]:
        return {who: each.verb for who, each in self._note.value.items() if not each.is_declined}

    @property
    def declined(self) -> dict[str, str]:
        return {who: each.verb for who, each in self._note.value.items() if each.is_declined}

    def ask(self, who: str, verb: str, status: Status) -> None:
        self._note.value[who] = Request(verb, status.clock.elapsed)
        self._changed()

    def close(self, who: str, *, declined: bool = False) -> None:
        if declined and who in self._note.value:
            self._note.value[who].is_declined = True
        else:
            self._note.value.pop(who, None)
        self._changed()

    def let_lapse(self, status: Status) -> None:
        for who, each in list(self._note.value.items()):
            if status.combat or each.elapsed != status.clock.elapsed:
                self.close(who)

    def _changed(self) -> None:
        self.edition = os.urandom(4).hex()
        self._note.save()
