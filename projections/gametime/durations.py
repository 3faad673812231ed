"""Lengths of time, read and written."""

import re

from projections.refusal import Refusal
from projections.words import shown

ROUND = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MOST_DAYS = 365_250

_UNITS = {
    spelling: seconds
    for spellings, seconds in {
        "s sec second": 1,
        "r rd rnd round": ROUND,
        "m min minute": MINUTE,
        "h hr hour": HOUR,
        "d day": DAY,
        "w wk week": 7 * DAY,
        "tenday": 10 * DAY,
        "y yr year": 365 * DAY,
    }.items()
    for spelling in spellings.split()
}
_TERM = re.compile(r"(\d{1,15})(?:\.(\d{1,6}))? ?([a-z]{1,10}),? ?(?:and )?")
_EXAMPLE = 'Type a number and a unit, such as 8h, 90m, 1d12h, "3 rounds" or "2 weeks".'


def read_duration(text: str) -> int:
    typed = " ".join(text.lower().split())
    seconds = at = 0
    while at < len(typed):
        term = _TERM.match(typed, at)
        if not term:
            raise Refusal(f"{shown(text)} is not a length of time.", _EXAMPLE)
        whole, fraction, unit = term.groups("")
        if unit.startswith("mo"):
            raise Refusal("Months differ in length.", "Give days or weeks, or a date with `until`.")
        size = _UNITS.get(unit.removesuffix("s") if len(unit) > 2 else unit)
        if size is None:
            raise Refusal(f"{shown(unit)} is not a unit of time.", _EXAMPLE)
        seconds += int(whole + fraction) * size // 10 ** len(fraction)
        at = term.end()
    return check_duration(seconds)


def check_duration(seconds: int) -> int:
    if seconds < 1:
        raise Refusal("A length of time must be at least one second.", _EXAMPLE)
    if seconds > MOST_DAYS * DAY:
        raise Refusal("The limit for a length of time is 1,000 years.", code="past-limit")
    return seconds


def write_duration(seconds: int) -> str:
    parts = []
    for unit, size in (("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count}{unit}")
    return " ".join(parts) or "0s"
