"""From a command to the line that would type it."""

import re
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ledger.commands.declaring import catalogue
from ledger.commands.declaring.declaration import Field, Request, fields_of, given_in, verb_of
from projections.refusal import Advice
from projections.words import many

_SAFE_IN_A_SHELL = re.compile(r"[\w%+=:,./-]+")
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'["$`!]|\\(?:\\|\Z)')


def quote(word: str) -> str:
    """One word of a command, safe to paste into a shell or a script. cmd.exe knows only double quotes."""
    if _SAFE_IN_A_SHELL.fullmatch(word):
        return word
    if not _SPECIAL_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    if sys.platform == "win32":
        return '"' + word.replace('"', '\\"') + '"'
    return "'" + word.replace("'", "'\\''") + "'"


def as_data(request: Request) -> dict[str, Any]:
    """As the JSON API takes it."""
    given = {name: as_data(value) if isinstance(value, Request) else value for name, value in given_in(request).items()}
    return {"verb": verb_of(type(request)), **given}


def advice_line(advice: Advice, campaign: str | None = None, common: Sequence[str] = ()) -> str:
    campaign = advice.command.get("campaign", campaign)
    program = "wounds" if campaign is None else f"wounds -c {quote(campaign)}"
    return f"{advice.text}: {program} {line(advice.command, advice.asks, common)}"


def line(command: Mapping[str, Any], blanks: Sequence[str] = (), common: Sequence[str] = ()) -> str:
    """Without the program's name. Each of `blanks` is shown by a word in capitals, for the user to replace.

    `common` are flags that belong to no verb, such as a dry run's."""
    kind = catalogue.find(command["verb"])
    assert kind is not None
    arguments: list[str] = []
    flags = list(common)
    inner: list[str] = []
    for field in fields_of(kind):
        if field.name not in command and field.name not in blanks:
            continue
        if field.kind == "command":
            inner = ["--", line(command[field.name], blanks)]
            continue
        values = [_blank(field)] if field.name in blanks else _typed(field, command)
        if field.joined_to:
            arguments[-1] += f"={values[0]}"
        elif field.is_argument:
            arguments += values
        else:
            flags += _with_flags(field, values)
    if any(word.lstrip("\"'").startswith("-") for word in arguments) and not kind._arguments_may_start_with_a_dash:
        return " ".join([verb_of(kind), *flags, "--", *arguments])
    return " ".join([verb_of(kind), *arguments, *flags, *inner])


def _blank(field: Field) -> str:
    return "NAME" if field.kind == "initiatives" else field.placeholder.partition("[")[0]


def _typed(field: Field, command: Mapping[str, Any]) -> list[str]:
    value = command[field.name]
    if field.kind == "contents":
        words = [command.get("source", "-")]
    elif field.kind == "initiatives":
        words = [who if initiative is None else f"{who}={initiative}" for who, initiative in value.items()]
    elif isinstance(value, Mapping):
        words = [",".join(f"{who}={'-' if face is None else face}" for who, face in value.items())]
    elif field.kind == "duration" and isinstance(value, int):
        words = [f"{value}s"]
    elif field.repeats:
        words = [value] if isinstance(value, int) else list(many(value))
    elif isinstance(value, list | tuple):
        words = [",".join("-" if each is None else str(each) for each in value)]
    else:
        words = [value]
    return [quote(str(word)) for word in words]


def _with_flags(field: Field, values: list[str]) -> list[str]:
    if field.switches:
        return [f"--{value}" for value in values if value in field.switches]
    if field.kind == "switch":
        return [field.flags[0]]
    return [f"{field.flags[0]} {value}" for value in values if field.flags]
