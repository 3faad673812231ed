"""What the browser's pages ask of a campaign, beside the public API. None of it is promised."""

from typing import TYPE_CHECKING, Any

from ledger.connection import Connection, one_at_a_time
from ledger.writing import lookup
from projections.stored.entries import Begun
from projections.stored.sheet import Sheet
from projections.views.accounts import Account

if TYPE_CHECKING:
    from ledger.commands.history.standing import AsItStands
    from ledger.reading.outline import Outline


class ForPages(Connection):
    @property
    @one_at_a_time
    def _identity(self) -> str:
        """It stays the same in a copy, and through a backup."""
        begun = self._journal.entry(1).entry.action
        return begun.campaign if isinstance(begun, Begun) else ""

    @one_at_a_time
    def _outline(self) -> "Outline":
        from ledger.reading.outline import outline

        return outline(self._fresh())

    @one_at_a_time
    def _heading_of(self, entry: int) -> Account:
        from ledger.reading.outline import heading_of

        return heading_of(self._fresh(), entry)

    @one_at_a_time
    def _fights_near(self, number: int) -> list[tuple[int, Account]]:
        from ledger.reading.outline import fights_near

        return fights_near(self._fresh(), number)

    @one_at_a_time
    def _as_it_stands(self, entry: int, read_line: Any, *, after: bool) -> "AsItStands":
        from ledger.commands.history.standing import as_it_stands

        return as_it_stands(self._fresh(), entry, read_line, after)

    @one_at_a_time
    def _sheet_of(self, name: str) -> tuple[Sheet, int]:
        """With their own maximum, which no effect has moved."""
        c = lookup.one(self._fresh().present, name)
        return c.sheet, c.vp_max - c.vp_shift
