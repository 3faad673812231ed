"""Bounds on what can be typed, checked on the way in."""

import re

from projections.gametime.durations import check_duration, read_duration
from projections.refusal import Refusal, reader
from projections.words import name_key, shown

MOST = 1_000_000
MOST_COUNT = 1000
MOST_TARGETS = 10_000
MOST_TEXT = 10_000
MOST_NAME = 80
MOST_BYTES = 50_000_000
GROUPS = {"party": ("party",), "npcs": ("npc", "mook"), "all": ("party", "npc", "mook")}

# Controls, lone surrogates, and the marks that break or reorder a line on a terminal.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069]"


@reader
def number(value: int, what: str, low: int = 0, high: int = MOST) -> int:
    if type(value) is not int:
        raise Refusal(f"{what} must be a whole number, not {shown(str(value))}.")
    if value > high:
        raise Refusal(f"The limit for {what} is {high:,}.", code="past-limit")
    if value < low:
        raise Refusal(f"The lowest limit for {what} is {low:,}.", code="past-limit")
    return value


def signed(value: int, what: str) -> int:
    return number(value, what, -MOST)


@reader
def read_number(typed: str, what: str, low: int = -MOST, high: int = MOST) -> int:
    plain = typed.strip().replace("–", "-").replace("−", "-")
    digits = plain[1:] if plain[:1] in ("+", "-") else plain
    if not (digits.isascii() and digits.isdigit()):
        raise Refusal(f"Give a whole number for {what}, not {shown(typed)}.")
    size = int(digits.lstrip("0")[:12] or "0")
    return number(-size if plain[0] == "-" else size, what, low, high)


def optional(value: int | None, what: str, low: int = 0, high: int = MOST) -> int | None:
    return None if value is None else number(value, what, low, high)


def optional_signed(value: int | None, what: str) -> int | None:
    return optional(value, what, -MOST)


def at_most_one(**fields: object) -> None:
    given = [name for name, value in fields.items() if value is not None and value is not False]
    if len(given) > 1:
        raise Refusal(f"`{given[0]}` and `{given[1]}` do not go together.", "Give one of them.", code="conflict")


@reader
def seconds(duration: int | str) -> int:
    if isinstance(duration, str):
        return read_duration(text(duration, "a duration"))
    return check_duration(duration)


def override(reason: str | None) -> str:
    return "" if reason is None else text(reason, "an override's reason", needed=True)


@reader
def text(value: str, what: str, most: int = MOST_TEXT, *, needed: bool = False) -> str:
    if len(value) > most:
        raise Refusal(f"The limit for {what} is {most:,} characters.", code="past-limit")
    if not value.isprintable() and re.search(_UNPRINTABLE, value):
        raise Refusal(f"There is a control character in {what}: {shown(value)}.", "Keep it to one line of plain text.")
    if needed and not value.strip():
        raise Refusal(f"Give {what}: it cannot be empty.", code="missing-field")
    return value.strip()


def printable(value: str) -> str:
    return value if value.isprintable() else re.sub(_UNPRINTABLE, " ", value)


def word(value: str, what: str) -> str:
    return " ".join(text(value, what, MOST_NAME, needed=True).split())


@reader
def name(value: str) -> str:
    value = word(value, "a name")
    key = name_key(value)
    if not key or any(mark in key for mark in ",*="):
        raise Refusal(f"{shown(value)} cannot be a name.", "A name needs a letter or digit, and has no comma, * or =.")
    if key in GROUPS:
        raise Refusal(f"{shown(value)} names a group, so it cannot name a character.")
    return value
