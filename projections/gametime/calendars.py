"""The built-in calendars."""

from msgspec.structs import replace

from projections.gametime.calendar import Calendar, Month


def _months(names: str, days: int) -> tuple[Month, ...]:
    return tuple(Month(name, days, days) for name in names.split())


def _like_ours(names: str) -> tuple[Month, ...]:
    lengths = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
    return tuple(Month(name, days, max(days, 29)) for name, days in zip(names.split(), lengths, strict=True))


def _festival(name: str, days: int = 1) -> Month:
    return Month(name, days, days or 1, festival=True, outside_week=True)


def _from_year(year: int, calendar: Calendar) -> Calendar:
    return replace(calendar, first_day=calendar.day_number(year, 0, 1))


_GREGORIAN = Calendar(
    "gregorian",
    _like_ours("January February March April May June July August September October November December"),
    ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"),
    first_weekday=6,
    leap_every=4,
    gregorian=True,
)
_GOLARION = Calendar(
    "golarion",
    _like_ours("Abadius Calistril Pharast Gozran Desnus Sarenith Erastus Arodus Rova Lamashan Neth Kuthona"),
    ("Moonday", "Toilday", "Wealday", "Oathday", "Fireday", "Starday", "Sunday"),
    first_weekday=6,
    leap_every=8,
)
_HARPTOS = Calendar(
    "harptos",
    (
        *_months("Hammer", 30),
        _festival("Midwinter"),
        *_months("Alturiak Ches Tarsakh", 30),
        _festival("Greengrass"),
        *_months("Mirtul Kythorn Flamerule", 30),
        _festival("Midsummer"),
        _festival("Shieldmeet", days=0),
        *_months("Eleasis Eleint", 30),
        _festival("Highharvestide"),
        *_months("Marpenoth Uktar", 30),
        _festival("Feast of the Moon"),
        *_months("Nightal", 30),
    ),
    ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th", "10th"),
    leap_every=4,
)
_GREYHAWK = Calendar(
    "greyhawk",
    (
        _festival("Needfest", 7),
        *_months("Fireseek Readying Coldeven", 28),
        _festival("Growfest", 7),
        *_months("Planting Flocktime Wealsun", 28),
        _festival("Richfest", 7),
        *_months("Reaping Goodmonth Harvester", 28),
        _festival("Brewfest", 7),
        *_months("Patchwall Ready'reat Sunsebb", 28),
    ),
    ("Starday", "Sunday", "Moonday", "Godsday", "Waterday", "Earthday", "Freeday"),
)

CALENDARS = {
    "days": Calendar("days"),
    "gregorian": _from_year(2000, _GREGORIAN),
    "golarion": _from_year(4707, _GOLARION),
    "harptos": _from_year(1372, _HARPTOS),
    "greyhawk": _from_year(591, _GREYHAWK),
}
