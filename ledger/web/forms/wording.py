"""What the pages call commands and their fields, and a command as the fields of its form."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any
from urllib.parse import urlencode

from msgspec import Struct

from ledger.commands.declaring import catalogue, suggestions
from ledger.commands.declaring.declaration import fields_of
from projections.gametime.durations import write_duration
from projections.refusal import Advice

INNER = "inner."  # before the fields of a command inside a correction
_ROOMS = {"log": "/history", "audit": "/history?show=open", "rules": "/rules", "bestiary list": "/prepare"}


class Way(Struct, frozen=True):
    """Advice as a control. It has one of the three."""

    text: str
    do: str = ""  # fields to send as they are
    form: str = ""  # a form to open
    room: str = ""


def title_of(verb: str) -> str:
    kind = catalogue.find(verb)
    return (kind._title if kind else "") or verb.replace("-", " ").capitalize()


@cache
def _labels() -> dict[str, str]:
    """Where verbs differ, it is that of the one that is typed most."""
    return {field.name: field.label for kind in reversed(list(catalogue.commands())) for field in fields_of(kind)}


def in_plain_words(said: str) -> str:
    """A message names a field in backticks."""
    return re.sub(r"`([\w -]+)`", lambda found: f"“{_labels().get(found[1], found[1])}”", said)


def is_a_healing_potion(counter: str) -> bool:
    """By its name alone, so a potion of anything else is only counted."""
    return bool(re.fullmatch(r"(?i)(?:healing[ -])?potions?(?:[ -]of)?(?:[ -](?:healing|cure.*))?", counter))


def as_fields(command: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """From a command as the JSON API takes it."""
    kind = catalogue.find(command["verb"])
    declared = {field.name: field for field in fields_of(kind)} if kind else {}
    for name, value in command.items():
        field = declared.get(name)
        if value is None or value is False:
            continue
        if field and field.kind == "command":
            yield from as_fields(value, INNER)
        elif isinstance(value, Mapping) and field and field.kind == "faces":
            yield prefix + name, ",".join(f"{who}={'-' if face is None else face}" for who, face in value.items())
        elif isinstance(value, Mapping):
            yield from ((prefix + name, who) for who in value)
            yield from ((f"{prefix}{name}.{who}", str(each)) for who, each in value.items() if each is not None)
        elif field and field.kind == "duration" and isinstance(value, int):
            yield prefix + name, write_duration(value)
        elif isinstance(value, list | tuple):
            yield from ((prefix + name, str(each)) for each in value)
        else:
            yield prefix + name, "on" if value is True else str(value)


def as_query(verb: str, /, **fields: object) -> str:
    return urlencode(list(as_fields({"verb": verb, **fields})))


def way_of(advice: Advice) -> Way | None:
    """A correction is always shown before it is made, so it opens its form."""
    verb = advice.command["verb"]
    if not suggestions.is_a_command(advice):
        return Way(advice.text, room=_ROOMS[verb]) if verb in _ROOMS else None
    given = {name: value for name, value in advice.command.items() if name not in advice.asks}
    query = urlencode([*as_fields(given), *(("asks", name) for name in advice.asks)])
    if advice.ready and not advice.asks and verb not in ("void", "amend", "insert"):
        return Way(
            f"{advice.text}: {title_of(verb).lower()}" if advice.text.startswith("If") else advice.text, do=query
        )
    return Way(f"{advice.text}…", form=query)
