"""Dates and times of day, read as people type them."""

import re

from projections.gametime.calendar import Calendar
from projections.gametime.durations import DAY, HOUR, MINUTE
from projections.refusal import Refusal, reader
from projections.words import listed, name_key, nearest, shown

MORNING = 8 * HOUR
_LAST_YEAR = 1_000_000
_CLOCK = re.compile(r"(?<![\d:.])(\d\d?)(?:[:.](\d\d)(?::(\d\d))?(?: ?([ap])\.?m\b\.?)?| ?([ap])\.?m\b\.?)(?![\d.:])")
_ISO = re.compile(r"(\d{3,7})[-/.](\d\d?)[-/.](\d\d?)t?")
_PIECES = re.compile(r"([0-9]+)(st|nd|rd|th)?|([^\W\d]+)")
_FILLER = frozenset({"of", "the", "at", "on", "year", "ar", "dr", "cy", "yk", "ad", "ce"})


@reader
def read_time(
    text: str, calendar: Calendar, start: int, now: int, *, past: bool = False, date_alone: int = MORNING
) -> int:
    """What is left out (the date, or the year) is the next that fits after `now`, or with `past` the last."""
    try:
        if len(text) > 200:
            raise ValueError("it is too long")
        typed, clock = _split_clock(" ".join(text.lower().split()), calendar)
        if _words(typed):
            clock = date_alone if clock is None else clock
            days = _days(typed, calendar, start // DAY, now // DAY)
        elif clock is None:
            raise ValueError("it is empty")
        else:
            days = [now // DAY + step for step in (-1, 0, 1)]
    except ValueError as problem:
        example = calendar.write(now // DAY * DAY + DAY + 6 * HOUR)
        raise Refusal(
            f"Cannot read {shown(text)} as a time: {problem}.", f'Type it like 22:00, 10pm or "{example}".'
        ) from None
    times = [day * DAY + clock for day in days]
    if past:
        return max((time for time in times if time <= now), default=times[0])
    return min((time for time in times if time > now), default=times[-1])


def _split_clock(typed: str, calendar: Calendar) -> tuple[str, int | None]:
    for word, clock in (("midnight", "00:00"), ("noon", "12:00"), ("midday", "12:00")):
        if not any(word in month.name.lower() for month in calendar.months):
            typed = re.sub(rf"\b{word}\b", clock, typed)
    found = _CLOCK.search(typed)
    if not found:
        return typed, None
    hour, minute, second = (int(number or 0) for number in found.group(1, 2, 3))
    half = found[4] or found[5]
    if minute > 59 or second > 59 or not (1 <= hour <= 12 if half else hour < 24):
        raise ValueError(f"there is no {found[0]} on the clock")
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return f"{typed[: found.start()]} {typed[found.end() :]}".strip(" ,"), hour * HOUR + minute * MINUTE + second


def _words(text: str) -> list[str]:
    plain = " ".join(name_key(word) for word in text.replace("'", "").replace("’", "").split())
    return [piece[0] for piece in _PIECES.finditer(plain) if piece[0] not in _FILLER]


def _days(typed: str, calendar: Calendar, first: int, today: int) -> list[int]:
    """The days that the text could mean, in order."""
    if numbered := re.fullmatch(r"(?:on )?day ?(\d{1,9}),?(?: at)?", typed):
        if int(numbered[1]) < 1:
            raise ValueError("days count from Day 1")
        return [(first if calendar.months else 0) + int(numbered[1]) - 1]
    relative = {"yesterday": -1, "today": 0, "tomorrow": 1}
    if (word := " ".join(_words(typed))) in relative:
        return [max(0, today + relative[word])]
    if not calendar.months:
        raise ValueError("this campaign has plain day numbers")
    week = range(max(0, today - 14), today + 15)
    if word.isalpha() and (days := [day for day in week if name_key(calendar.weekday(day * DAY) or "") == word]):
        return days
    year, month, day = _date(typed, calendar)
    if year is not None and year > _LAST_YEAR:
        raise ValueError(f"the limit for a year is {_LAST_YEAR:,}")
    this_year = calendar.date(today)[0]
    years = range(max(0, this_year - 8), this_year + 9) if year is None else [year]
    days = [calendar.day_number(each, month, day) for each in years if 1 <= day <= calendar.lengths(each)[month]]
    if not days:
        name, length = calendar.months[month].name, calendar.lengths(years[0])[month]
        raise ValueError(f"{name} has days 1 to {length}" if length else f"there is no {name} in {years[0]}")
    return days


def _date(typed: str, calendar: Calendar) -> tuple[int | None, int, int]:
    if iso := _ISO.fullmatch(typed):
        ordinary = [index for index, month in enumerate(calendar.months) if not month.festival]
        if not 1 <= int(iso[2]) <= len(ordinary):
            raise ValueError(f"months are numbered 1 to {len(ordinary)}")
        return int(iso[1]), ordinary[int(iso[2]) - 1], int(iso[3])
    if re.search(r"(?:^| )-\d", typed):
        raise ValueError("days and years are not negative")
    month, before, after = _month(_words(typed), calendar)
    numbers = [int(word.rstrip("stndrh")) for word in before + after]
    named = calendar.months[month]
    if max(named.days, named.leap_days) == 1 and not before and len(after) < 2:
        return (numbers[0] if numbers else None), month, 1
    if len(numbers) == 1 and numbers[0] <= max(named.days, named.leap_days):
        return None, month, numbers[0]
    if len(numbers) != 2:
        raise ValueError(f"it needs one day of {named.name}, and at most one year")
    day, year = numbers
    if before and day > 99 >= year:
        day, year = year, day
    return year, month, day


def _month(words: list[str], calendar: Calendar) -> tuple[int, list[str], list[str]]:
    """The month, and the numbers typed before and after it."""
    names = [_words(month.name) for month in calendar.months]
    weekdays = {"".join(_words(day)) for day in calendar.weekdays}
    # The longest name first, and whole names before short forms: a name may hold a number, or another name.
    for index in sorted(range(len(names)), key=lambda index: -len(names[index])):
        for at in range(len(words)):
            end = at + len(names[index])
            others = [word for word in words[:at] + words[end:] if not word[0].isdigit()]
            if words[at:end] == names[index] and (not others or "".join(others) in weekdays):
                return index, _numbers(words[:at]), _numbers(words[end:])
    letters = [word for word in words if not word[0].isdigit() and word not in weekdays]
    if not letters:
        raise ValueError("it needs a month's name, since numbers alone could be in either order")
    typed = "".join(letters)
    fits = [index for index, name in enumerate(names) if "".join(name).startswith(typed)]
    if len(fits) > 1:
        raise ValueError(f"it could be {listed((calendar.months[index].name for index in fits), 'or')}")
    if not fits:
        near = nearest(typed, (month.name for month in calendar.months))
        raise ValueError(f"no month is called {shown(' '.join(letters))}" + (f" (is it {near}?)" if near else ""))
    at = words.index(letters[0])
    return fits[0], _numbers(words[:at]), _numbers(words[at:])


def _numbers(words: list[str]) -> list[str]:
    return [word for word in words if word[0] in "0123456789"]
