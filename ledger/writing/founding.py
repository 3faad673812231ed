"""The first entry of a campaign."""

import os
from collections.abc import Mapping

from ledger.writing.context import Plan
from projections.gametime.calendar import Calendar
from projections.gametime.dates import MORNING, read_time
from projections.gametime.durations import DAY
from projections.rulesets import rule_set
from projections.stored.entries import FORMAT, Begun, Setting


def first_entry(rules_name: str, given: Mapping[str, Setting], calendar: Calendar, start: str | None) -> Plan:
    rules = rule_set(rules_name)
    options = {option.name: option.default for option in rules.options}
    for name, value in given.items():
        option = rules.option(name)
        options[option.name] = option.read(value)
    begun = Begun(FORMAT, os.urandom(16).hex(), rules.name, options, calendar, _start(calendar, start))
    return Plan("init", happening=begun)


def _start(calendar: Calendar, typed: str | None) -> int:
    midnight = calendar.first_day * DAY
    if typed is None:
        return midnight + MORNING
    # What is left out is the first day if that fits, and else the next that does.
    start = read_time(typed, calendar, midnight, midnight + DAY - 1, past=True)
    return start if start >= midnight else read_time(typed, calendar, midnight, midnight)
