"""From the words that were typed for a field to its value."""

import os
from typing import Any

from ledger.commands.declaring.declaration import Field
from ledger.writing import limits
from projections.refusal import Code, LedgerError


class UsageError(LedgerError):
    """The line is not one that the verb takes."""

    code: Code = "usage"


def read(field: Field, typed: Any, fields: tuple[Field, ...]) -> dict[str, Any]:
    """The field's value, and that of one that is joined to it."""
    for joined in fields:
        if joined.joined_to == field.name and (joined.required or "=" in typed):
            own, other = pair(typed, f"{field.placeholder}={joined.placeholder}")
            return {field.name: own, joined.name: _value(joined, other)}
    return {field.name: _value(field, typed)}


def _value(field: Field, typed: Any) -> Any:
    if field.takes_the_rest:
        return " ".join(typed)
    match field.kind:
        case "targets" if isinstance(typed, tuple):
            return ",".join(typed)
        case "number-or-all" if typed.lower() == "all":
            return "all"
        case "number" | "number-or-all" if isinstance(typed, str):
            return limits.read_number(typed, f"the {field.name}")
        case "numbers":
            words = limits.text(typed, f"`{field.name}`").replace(",", " ").split()
            return [limits.read_number(word, f"each of `{field.name}`") for word in words]
        case "entry":
            return _entry_number(typed)
        case "entries":
            numbers = [_entry_number(word) for word in limits.text(typed, "the entries").split(",") if word.strip()]
            return numbers[0] if len(numbers) == 1 else numbers
        case "entry-or-character" if typed.lstrip("#").isdecimal():
            return _entry_number(typed)
        case "initiatives":
            return _initiatives(typed)
        case "path" if field.repeats:
            return [os.path.expanduser(each) for each in typed]
        case "path":
            # A shell would have done this, but the prompt and Windows do not.
            return os.path.expanduser(typed)
    return typed


def pair(typed: str, form: str) -> tuple[str, str]:
    first, sign, second = typed.partition("=")
    if not sign:
        raise UsageError(f"Type it as {form}.")
    return first, second


def file_name(typed: str) -> str:
    return "stdin" if typed == "-" else typed


def _entry_number(typed: str) -> int:
    """As the log prints it, with or without the #."""
    return limits.read_number(typed.removeprefix("#"), "an entry number", -(10**11), 10**11)


def _initiatives(words: tuple[str, ...]) -> dict[str, int | None]:
    """`Ana=15,Bo=12` gives each their own, and `Ana,Bo=12` both the same."""
    found: dict[str, int | None] = {}
    for word in words:
        waiting: list[str] = []
        for piece in word.split(","):
            name, sign, value = piece.partition("=")
            if sign and not name.strip():
                raise UsageError(f"{piece} belongs to nobody. Type it with no space before it, as Ana{piece}.")
            waiting.append(name)
            if sign:
                if found.get(name) is not None:
                    raise UsageError(f"{name} is given two initiatives.")
                found |= dict.fromkeys(waiting, limits.read_number(value, "an initiative"))
                waiting = []
        found |= {name: found.get(name) for name in waiting}
    return found
