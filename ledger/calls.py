"""What every call of the public API goes through."""

from functools import wraps
from typing import Any, cast

from ledger.commands import players
from ledger.commands.arguments import Function, checked
from ledger.commands.command import Command
from projections.refusal import LedgerError, Refusal


def unwatched(_: int) -> None:
    pass


def public(function: Function) -> Function:
    """Checks the types of its arguments, and makes an error fit for whoever is asking."""
    function = checked(function)

    @wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        try:
            return function(*values, **named)
        except LedgerError as error:
            from ledger.commands import suggestions

            if isinstance(error, Refusal) and named.get("asker"):
                raise players.refusal_for(error) from None
            suggestions.complete(
                error, next((each for each in (*values, *named.values()) if isinstance(each, Command)), None)
            )
            raise

    return cast(Function, call)
