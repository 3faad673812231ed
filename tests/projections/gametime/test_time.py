from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import Refusal
from projections.gametime.calendars import CALENDARS
from projections.gametime.dates import read_time
from projections.gametime.durations import DAY, HOUR, read_duration


def read(text, name="golarion"):
    calendar = CALENDARS[name]
    start = calendar.first_day * DAY + 8 * HOUR
    return calendar.write(read_time(text, calendar, start, start))


@pytest.mark.parametrize("calendar", CALENDARS.values(), ids=CALENDARS)
@given(day=st.integers(0, 3_000_000), second=st.integers(0, DAY - 1))
def test_a_written_time_reads_back_the_same(calendar, day, second):
    assert read_time(calendar.write(day * DAY + second), calendar, 0, 0) == day * DAY + second


@pytest.mark.parametrize("calendar", CALENDARS.values(), ids=CALENDARS)
def test_every_day_of_a_leap_year_reads_back_the_same(calendar):
    first = calendar.day_number(1600, 0, 1) * DAY
    times = list(range(first, first + 367 * DAY, DAY))
    assert [read_time(calendar.write(time), calendar, 0, 0) for time in times] == times


@given(st.integers(0, 3_600_000))
def test_gregorian_agrees_with_datetime(days):
    calendar, date = CALENDARS["gregorian"], datetime(1, 1, 1) + timedelta(days)
    time = (calendar.day_number(1, 0, 1) + days) * DAY
    assert (calendar.write_date(time), calendar.weekday(time)) == (f"{date.day} {date:%B} {date.year}", f"{date:%A}")


@pytest.mark.parametrize(
    "text",
    ["1 Rova 4707 22:00", "Rova 1, 4707 10pm", "1st of rova at 10 p.m.", "4707-09-01 22:00", "4707-09-01T22:00",
     "10pm, the 1st of ROVA, 4707 AR", "Fireday, 1 Rov 4707 22.00", "Day 244 22:00"],
)  # fmt: skip
def test_dates_are_read_as_people_type_them(text):
    assert read(text) == "1 Rova 4707 22:00"


@pytest.mark.parametrize(
    ("text", "calendar", "time"),
    [
        ("8am", "days", "Day 2 08:00"),
        ("12am", "days", "Day 2 00:00"),
        ("noon", "days", "Day 1 12:00"),
        ("29 Calistril", "golarion", "29 Calistril 4712 08:00"),
        ("feast of the moon", "harptos", "Feast of the Moon 1372 08:00"),
        ("1372-02-01", "harptos", "1 Alturiak 1372 08:00"),
        ("3 readyreat 592", "greyhawk", "3 Ready'reat 592 08:00"),
    ],
)
def test_what_is_left_out_is_the_next_that_fits(text, calendar, time):
    assert read(text, calendar) == time


@pytest.mark.parametrize(
    ("text", "calendar", "cause"),
    [
        ("1/9/4707", "golarion", "either order"),
        ("1 A 4707", "golarion", "Abadius or Arodus"),
        ("29 Calistril 4708", "golarion", "1 to 28"),
        ("Rova 4707", "golarion", "one day of Rova"),
        ("Shieldmeet 1373", "harptos", "no Shieldmeet in 1373"),
        ("25:00", "days", "no 25:00"),
        ("1 Rova 4707", "days", "plain day numbers"),
    ],
)
def test_an_unclear_date_is_refused_with_an_example(text, calendar, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        read(text, calendar)
    assert "Type it like" in refusal.value.hints[0]


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("8h", 8 * HOUR), ("1d12h", 36 * HOUR), ("2 Weeks", 14 * DAY), ("3 rounds", 18), ("1.5 hours", 5400),
     ("1 day, 2 hrs and 5 s", 26 * HOUR + 5), ("1000 years", 365_000 * DAY)],
)  # fmt: skip
def test_durations(text, seconds):
    assert read_duration(text) == seconds


@pytest.mark.parametrize("text", ["8", "0h", "-1h", "", "2 months", "5ms", "1001 years"])
def test_a_bare_empty_negative_or_endless_duration_is_refused(text):
    with pytest.raises(Refusal):
        read_duration(text)
