"""What the pages call commands and their fields, and a command as the fields of its form."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlencode

from msgspec import Struct

from ledger.commands.declaring import catalogue, suggestions
from ledger.commands.declaring.declaration import fields_of
from projections.gametime.durations import write_duration
from projections.refusal import Advice

INNER = "inner."  # before the fields of a command inside a correction
_TITLES = {
    "crit": "Critical", "coup": "Coup de grace", "combat start": "Start a fight", "combat join": "Join the fight",
    "combat leave": "Leave the fight", "combat move": "Delay or ready", "combat end": "End the fight",
    "next": "Next turn", "temp": "Temporary points", "treat": "Treat deadly wounds", "set": "Edit the sheet",
    "add": "Add a character", "drain": "Negative levels", "uses": "Set daily uses", "use": "Spend a use",
    "define": "Define an effect", "session": "Begin a session", "spawn": "Add a copy", "enter": "Bring into play",
    "adjust": "Adjust a pool", "void": "Strike out", "resolve": "Rule on it", "insert": "Insert what was forgotten",
    "check": "Roll what is owed", "import": "Import into the campaign",
}  # fmt: skip
_LABELS = {
    "targets": "Who", "excepting": "Except", "half": "Saved for half", "types": "Type", "extras": "Extra parts",
    "more": "Further amounts or types", "inflicts": "Inflicts", "initiatives": "Who fights", "strength": "Str",
    "intelligence": "Int", "dr": "DR", "dc": "DC", "threat_dc": "Threat DC", "hit_dc": "Hit DC", "halve_dr": "Halve DR",
    "vp": "maximum", "vp_max": "maximum", "vp_only": "Heals no wounds", "as_name": "Call them",
    "duration": "How long", "until_start": "Until the turn of", "until_end": "Through the turn of", "to": "Aimed at",
    "override": "Reason to allow it", "lift": "Limits lifted", "skip_bad": "Skip what cannot be read", "npc": "NPCs",
    "faces": "Faces of real dice", "roll": "Face", "init": "Initiative", "bed": "In bed", "care": "Under care",
    "players": "Players may read it",
}  # fmt: skip
_ROOMS = {"log": "/history", "audit": "/history?show=open", "rules": "/rules", "bestiary list": "/prepare"}


class Way(Struct, frozen=True):
    """Advice as a control. It has one of the three."""

    text: str
    do: str = ""  # fields to send as they are
    form: str = ""  # a form to open
    room: str = ""


def title_of(verb: str) -> str:
    return _TITLES.get(verb, verb.replace("-", " ").capitalize())


def label_of(field: str) -> str:
    return _LABELS.get(field, field.replace("_", " ").capitalize())


def in_plain_words(said: str) -> str:
    """A message names a field in backticks."""
    return re.sub(r"`([\w -]+)`", lambda found: f"“{label_of(found[1])}”", said)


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
