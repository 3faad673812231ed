"""The first entry of a campaign."""

import os
from collections.abc import Mapping

from msgspec import Struct

from ledger.commands.base import Plan
from ledger.store.database import Location
from projections.entries import FORMAT, Begun, Setting
from projections.gametime.calendar import Calendar
from projections.gametime.dates import MORNING, read_time
from projections.gametime.durations import DAY
from projections.refusal import Refusal
from projections.rulesets import rule_set
from projections.words import listed, shown, word_key


class Init(Struct, frozen=True):
    rules: str
    options: Mapping[str, Setting] | None
    calendar: Location
    start: str | None

    def plan(self) -> Plan:
        rules, calendar = rule_set(self.rules), _calendar(self.calendar)
        options = {option.name: option.default for option in rules.options}
        for name, value in (self.options or {}).items():
            options[rules.option(name).name] = rules.option(name).read(value)
        midnight = calendar.first_day * DAY
        start = midnight + MORNING
        if self.start is not None:
            # What is left out is the first day if that fits, and else the next that does.
            start = read_time(self.start, calendar, midnight, midnight + DAY - 1, past=True)
            if start < midnight:
                start = read_time(self.start, calendar, midnight, midnight)
        return Plan("init", action=Begun(FORMAT, os.urandom(16).hex(), rules.name, options, calendar, start))


def built_in(calendar: Location) -> Calendar | None:
    from projections.gametime.calendars import CALENDARS

    return CALENDARS.get(word_key(calendar)) if isinstance(calendar, str) else None


def _calendar(calendar: Location) -> Calendar:
    from projections.gametime.calendars import CALENDARS

    if known := built_in(calendar):
        return known
    if not os.path.exists(calendar):
        raise Refusal(
            f"{shown(os.fspath(calendar))} is neither a calendar nor a file.", f"Built in are {listed(CALENDARS)}."
        )
    from ledger.formats.calendar import read_calendar
    from ledger.formats.textfiles import read_text

    return read_calendar(read_text(calendar), os.path.basename(calendar))
