"""Completes an error for whoever called: its advice becomes commands to record, and lines to type."""

import re
from typing import Any

from msgspec import Struct

from ledger.commands.declaring import catalogue, decoding, spelling
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import fields_of, given_in
from projections.refusal import Advice, LedgerError, LimitRefusal
from projections.words import many

_REASON = "allowed by the GM"
# For refusals that come from no one reader.
_FIELDS_BY_CODE = {"name-taken": ("new_name", "as_name", "name"), "bad-file": ("text",), "total": ("total",)}


class Suggestion(Struct, frozen=True):
    """A way forward. `command` can be recorded as it is, and `asks` names fields that the user may want to fill in."""

    text: str
    command: Command
    asks: tuple[str, ...] = ()


def complete(error: LedgerError, refused: Command | None = None) -> None:
    if refused:
        error.field = _field_at_fault(error, refused)
    if isinstance(error, LimitRefusal) and refused and (overridden := _overridden(refused, error.code)):
        error.advice += (Advice("To allow it anyway", overridden, ("override",)),)
    error.hints = (*error.details, *map(spelling.advice_line, error.advice))
    error.suggestions = tuple(
        Suggestion(advice.text, decoding.command_from(advice.command), advice.asks)
        for advice in error.advice
        if advice.ready and is_a_command(advice)
    )


def _field_at_fault(error: LedgerError, command: Command) -> str:
    """The one whose value a reader refused, or else the first that the message marks with backticks."""
    given, declared = given_in(command), [field.name for field in fields_of(type(command))]
    if isinstance(inner := given.get("command"), Command) and (found := _field_at_fault(error, inner)):
        return f"command.{found}"
    for unread in error._unread:
        for name, value in given.items():
            if not _parts(unread).isdisjoint(_parts(value)):
                return name
    said = " ".join([error.message, *error.details]) if error.code == "missing-field" else error.message
    named = (*_FIELDS_BY_CODE.get(error.code, ()), *re.findall(r"`(\w+)`", said))
    return next((name for name in named if name in declared), "")


def _parts(value: object) -> set[str]:
    return {str(each) for each in (value if isinstance(value, list | tuple | dict) else [value])}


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
