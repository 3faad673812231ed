"""Completes an error for whoever called: its advice becomes commands to record, and lines to type."""

from typing import Any

from msgspec import Struct

from ledger.commands.declaring import catalogue, decoding, spelling
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import fields_of
from projections.refusal import Advice, LedgerError, LimitRefusal
from projections.words import many

_REASON = "allowed by the GM"


class Suggestion(Struct, frozen=True):
    """A way forward. `command` can be recorded as it is, and `asks` names fields that the user may want to fill in."""

    text: str
    command: Command
    asks: tuple[str, ...] = ()


def complete(error: LedgerError, refused: Command | None = None) -> None:
    if isinstance(error, LimitRefusal) and refused and (overridden := _overridden(refused, error.code)):
        error.advice += (Advice("To allow it anyway", overridden, ("override",)),)
    error.hints = (*error.details, *map(spelling.advice_line, error.advice))
    error.suggestions = tuple(
        Suggestion(advice.text, decoding.command_from(advice.command), advice.asks)
        for advice in error.advice
        if advice.ready and is_a_command(advice)
    )


def is_a_command(advice: Advice) -> bool:
    kind = catalogue.find(advice.command["verb"])
    return kind is not None and issubclass(kind, Command)


def _overridden(command: Command, limit: str) -> dict[str, Any] | None:
    """The same command with this limit lifted too, or lifted for the command that it puts into the past."""
    for field in fields_of(type(command)):
        value = getattr(command, field.name)
        if field.name == "override":
            given = spelling.as_data(command)
            return {"override": _REASON, **given, "lift": [*many(given.get("lift", ())), limit]}
        if isinstance(value, Command) and (inner := _overridden(value, limit)):
            return {**spelling.as_data(command), field.name: inner}
    return None
