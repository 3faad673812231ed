"""A calendar, and the arithmetic between its dates and its day numbers."""

from projections.fact import Fact
from projections.gametime.durations import DAY, HOUR, MINUTE


class Month(Fact, frozen=True):
    name: str
    days: int
    leap_days: int  # its length in a leap year
    festival: bool = False  # between the months: it has no month number
    outside_week: bool = False


class Calendar(Fact, frozen=True):
    """Day 0 is the first day of year 0. With no months, days are just numbered, and day 0 is Day 1."""

    name: str
    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    first_weekday: int = 0  # of day 0
    leap_every: int = 0
    gregorian: bool = False  # century years leap only every 400 years
    first_day: int = 0  # where a campaign starts, unless told otherwise

    def leaps_before(self, year: int) -> int:
        def multiples(step: int) -> int:
            return -(-year // step)

        if not self.leap_every:
            return 0
        return multiples(self.leap_every) - (multiples(100) - multiples(400) if self.gregorian else 0)

    def lengths(self, year: int) -> list[int]:
        leap = self.leaps_before(year + 1) > self.leaps_before(year)
        return [month.leap_days if leap else month.days for month in self.months]

    def day_number(self, year: int, month: int, day: int, *, weekdays_only: bool = False) -> int:
        """`month` is an index into `months`, and `day` counts from 1."""
        leaps, lengths, number = self.leaps_before(year), self.lengths(year), day - 1
        for index, each in enumerate(self.months):
            if not (weekdays_only and each.outside_week):
                number += (year - leaps) * each.days + leaps * each.leap_days + (lengths[index] if index < month else 0)
        return number

    def date(self, number: int) -> tuple[int, int, int]:
        """The year, month index and day of a day number."""
        cycle = 400 * (self.leap_every or 1)
        year = number * cycle // self.day_number(cycle, 0, 1)
        while self.day_number(year + 1, 0, 1) <= number:
            year += 1
        while (day := number - self.day_number(year, 0, 1)) < 0:
            year -= 1
        lengths, month = self.lengths(year), 0
        while day >= lengths[month]:
            day -= lengths[month]
            month += 1
        return year, month, day + 1

    def weekday(self, time: int) -> str | None:
        if not self.weekdays:
            return None
        year, month, day = self.date(time // DAY)
        if self.months[month].outside_week:
            return None
        number = self.day_number(year, month, day, weekdays_only=True)
        return self.weekdays[(number + self.first_weekday) % len(self.weekdays)]

    def write_date(self, time: int) -> str:
        if not self.months:
            return f"Day {time // DAY + 1}"
        year, index, day = self.date(time // DAY)
        month = self.months[index]
        one_day = month.festival and max(month.days, month.leap_days) == 1
        return f"{month.name} {year}" if one_day else f"{day} {month.name} {year}"

    def write(self, time: int) -> str:
        seconds = f":{time % MINUTE:02}" if time % MINUTE else ""
        return f"{self.write_date(time)} {time % DAY // HOUR:02}:{time % HOUR // MINUTE:02}{seconds}"
