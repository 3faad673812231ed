"""A calendar as Foundry's Simple Calendar module exports it."""

from typing import Any

from msgspec import DecodeError, Struct, convert, field, json
from msgspec.structs import replace

from ledger.writing import limits
from projections.gametime.calendar import Calendar, Month
from projections.refusal import Refusal
from projections.words import name_key, shown

_MOST_MONTHS = 200
_HINT = "Export it again from Simple Calendar, or choose a built-in calendar."


class _Month(Struct, rename="camel"):
    name: str
    number_of_days: int
    number_of_leap_year_days: int | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    numeric_representation: int | None = None
    numeric_representation_offset: int | None = None
    starting_weekday: int | None = None


class _Weekday(Struct):
    name: str


class _LeapYear(Struct, rename="camel"):
    rule: str = "none"
    custom_mod: int = 0
    starting_year: int | None = None


class _Time(Struct, rename="camel"):
    hours_in_day: int = 24
    minutes_in_hour: int = 60
    seconds_in_minute: int = 60


class _Year(Struct, rename="camel"):
    numeric_representation: int = 1
    first_weekday: int = 0
    year_zero: int = 0


class _Date(Struct):
    year: int
    month: int = 0  # both count from 0
    day: int = 0


class _Export(Struct, rename="camel"):
    months: list[_Month]
    weekdays: list[_Weekday] = []
    leap_year: _LeapYear = field(default_factory=_LeapYear)
    time: _Time = field(default_factory=_Time)
    year: _Year = field(default_factory=_Year)
    current_date: _Date | None = None


def read_calendar(text: str, name: str) -> Calendar:
    try:
        return _calendar(_export(json.decode(text)), limits.printable(name))
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"{name!r} is not a Simple Calendar export in JSON: {error}.", _HINT, code="bad-file") from None
    except Refusal as refusal:
        raise Refusal(f"{name!r}: {refusal.message}", *(refusal.details or (_HINT,)), code="bad-file") from None


def _export(data: Any) -> _Export:
    if isinstance(data, dict) and isinstance(data.get("calendars"), list):
        if len(data["calendars"]) != 1:
            raise Refusal(f"It holds {len(data['calendars'])} calendars.", "Export just the one that you play in.")
        data = data["calendars"][0]
    return convert(data.get("calendar", data) if isinstance(data, dict) else data, _Export, strict=False)


def _calendar(export: _Export, name: str) -> Calendar:
    time, leap = export.time, export.leap_year
    if time != _Time():
        raise Refusal(
            f"Its day has {time.hours_in_day} hours of {time.minutes_in_hour} minutes of {time.seconds_in_minute} "
            "seconds, which the 24-hour rest rules do not fit.",
            "Use plain day numbers, by leaving out `calendar`.",
        )
    every = {"none": 0, "gregorian": 4, "custom": leap.custom_mod}.get(leap.rule.lower())
    if every is None:
        raise Refusal(f"Its leap rule {leap.rule[:40]!r} is not none, gregorian or custom.")
    limits.number(len(export.months), "its number of months", 1, _MOST_MONTHS)
    _require_playable(export, every)
    months = tuple(_month(month, leaps=bool(limits.number(every, "its leap interval"))) for month in export.months)
    if not all(sum(lengths) for lengths in zip(*((month.days, month.leap_days) for month in months), strict=True)):
        raise Refusal("Its year has no days.")
    if len({name_key(month.name) for month in months}) < len(months):
        raise Refusal("Two of its months have one name, so a date could not say which is meant.")
    limits.number(len(export.weekdays), "its number of weekdays", 0, _MOST_MONTHS)
    weekdays = tuple(limits.word(day.name, "a weekday") for day in export.weekdays)
    calendar = Calendar(name, months, weekdays, leap_every=every, gregorian=leap.rule.lower() == "gregorian")
    # The file gives the weekday on which its own year zero begins.
    before = calendar.day_number(limits.signed(export.year.year_zero, "its year zero"), 0, 1, weekdays_only=True)
    today = export.current_date or _Date(export.year.numeric_representation)
    month = limits.number(today.month, "its current month", 0, len(months) - 1)
    year = limits.number(today.year, "its current year")
    day = limits.number(today.day, "its current day", 0, max(0, calendar.lengths(year)[month] - 1))
    first = calendar.day_number(year, month, day + 1)
    return replace(
        calendar, first_weekday=(export.year.first_weekday - before) % max(1, len(weekdays)), first_day=first
    )


def _require_playable(export: _Export, leap_every: int) -> None:
    """Settings that would move a date or a weekday, and that our calendars cannot follow."""
    start = export.leap_year.starting_year or 0
    # From a multiple of the interval, no later than the year that weekdays count from, they are the same years.
    if leap_every and start and (start % leap_every or start > export.year.year_zero):
        raise Refusal(
            f"Its leap years count from the year {start} (leapYear.startingYear), and ours only from year 0.",
            "If the leap years are the multiples of the interval, set that to 0. Otherwise use plain day numbers.",
        )
    ordinary = [month for month in export.months if not month.intercalary]
    for month in export.months:
        name, way_out = shown(month.name), "Clear that setting, if you can do without it, or use plain day numbers."
        if offset := month.numeric_representation_offset:
            said = f"The days of {name} count from {offset + 1} (numericRepresentationOffset), and ours only from 1."
            raise Refusal(said, way_out)
        if month.starting_weekday is not None:
            raise Refusal(f"{name} always starts on one weekday (startingWeekday), and our weeks run on.", way_out)
    for number, month in enumerate(ordinary, 1):
        if month.numeric_representation not in (None, number):
            said = f"{shown(month.name)} is month {number}, but is numbered {month.numeric_representation}."
            raise Refusal(said, "Number the months in order (numericRepresentation).")


def _month(month: _Month, leaps: bool) -> Month:
    days = limits.number(month.number_of_days, "a month's days")
    leap_days = month.number_of_leap_year_days if leaps else None
    name = limits.word(month.name, "a month's name")
    if not any(map(str.isalpha, name)):
        raise Refusal(f"The month {name!r} has no letter in its name, so a date could not be read.")
    return Month(
        name,
        days,
        days if leap_days is None else limits.number(leap_days, "a month's days"),
        festival=month.intercalary,
        outside_week=month.intercalary and not month.intercalary_include,
    )
