"""Commands about earlier entries. `ledger.writing.corrections` judges them."""

from collections.abc import Sequence

from ledger.commands.base import Command, Context, Plan
from ledger.writing import limits
from ledger.writing.dice import Amount
from ledger.writing.names import Targets


class HistoryCommand(Command, frozen=True):
    """None of these can be put into the past by an amendment or an insertion."""


class Undo(HistoryCommand, frozen=True):
    """With `newest`, it is refused unless that is still the newest entry."""

    steps: int = 1
    newest: int | None = None


class Redo(HistoryCommand, frozen=True):
    steps: int = 1
    newest: int | None = None


class Void(HistoryCommand, frozen=True):
    entry: int
    reason: str = ""


class Amend(HistoryCommand, frozen=True):
    """Puts `command` in an entry's place, or the same command with another amount, target, multiplier or faces."""

    entry: int
    command: Command | None = None
    amount: Amount | None = None
    target: Targets | None = None
    crit: int | None = None
    faces: Sequence[int] | None = None
    reason: str = ""


class Insert(HistoryCommand, frozen=True):
    after: int
    command: Command
    reason: str = ""


class Dispute(HistoryCommand, frozen=True):
    """Challenges an entry, or given a name, that character's newest."""

    entry: int | str
    text: str


class Resolve(HistoryCommand, frozen=True):
    dispute: int
    text: str


class Note(HistoryCommand, frozen=True):
    text: str

    def _plan(self, context: Context) -> Plan:
        return Plan("note", note=limits.text(self.text, "a note", needed=True))
