"""The report of a downtime, and the forecast."""

from ledger.text.layout import cells, columns, pad, style, width, wrap
from ledger.text.shown.accounts import INDENT, NOBODY, WIDEST_NAME, results, step_text
from projections.rules.recovery.rest import REGIMENS
from projections.views.downtime import Convalescence, Forecast
from projections.views.reports import Receipt
from projections.words import counted, listed

_LEVELS = "▁▂▃▄▅▆▇█"
_CHART = 28
_TITLES = {"ordinary": "Ordinary days", "bed": "In bed", "care": "Under care"}


def _chart(points: list[tuple[int, int]], most: int) -> str:
    values = [wp for _, wp in points]
    if len(values) > _CHART:
        values = [values[at * (len(values) - 1) // (_CHART - 1)] for at in range(_CHART)]
    low = min(0, *values)
    return "".join(_LEVELS[(len(_LEVELS) - 1) * (wp - low) // max(1, most - low)] for wp in values)


def convalescence(answer: Receipt) -> list[str]:
    changes, lines = {change.name: change for change in answer.changes}, []
    size = min(WIDEST_NAME, max(cells(each.name) for each in answer.downtime))
    margin = " " * (len(INDENT) + size + 2)
    for each in answer.downtime:
        days = f"{_TITLES[each.regimen].lower()}, {counted(each.nights, 'night')}: {_when_whole(each, answer)}"
        change = changes[each.name]
        if change.after and (losses := change.after.losses()):
            days += f", and still has {listed(losses)}"
        lines += wrap(f"{INDENT}{pad(each.name, size)}  ", days)
        if healed := [fact for fact in change.summary if fact != change.nights]:
            lines += wrap(margin, "   ".join(healed))
        (_, first), (length, last) = each.wp_by_day[0], each.wp_by_day[-1]
        if first != last:
            chart = style(_chart(each.wp_by_day, each.wp_max), "green")
            lines.append(f"{margin}{each.pool} by day  {first} {chart} {last}  ({counted(length, 'day')})")
        for step in answer.steps:
            if step.notable and step.name == each.name:
                lines += wrap(margin, step_text(step), len(margin) + 2)
    resting = {each.name for each in answer.downtime}
    others = [change for change in answer.changes if change.name not in resting]
    return lines + results(others, [step for step in answer.steps if step.name not in resting], idle="")


def _when_whole(healing: Convalescence, answer: Receipt) -> str:
    if healing.whole_on is None:
        return "not yet whole"
    return "whole throughout" if healing.wp_by_day[-1][0] == 0 else f"whole on {healing.whole_on.text}"


def forecast(view: Forecast) -> list[str]:
    if not view.characters:
        return [NOBODY]
    rows = [["", *(style(_TITLES[regimen], dim=True) for regimen in REGIMENS)]]
    for c in view.characters:
        days = [getattr(c, regimen) for regimen in REGIMENS]
        rows.append([c.name, *map(_days, days)])
        if any(days):
            rows.append(["", *(style(c.whole_on.get(regimen, ""), dim=True) for regimen in REGIMENS)])
    reasons = [line for c in view.characters if c.why_never for line in wrap("", c.why_never, room=width(80))]
    reasons += [f"{c.name}'s {c.con_damage} Con damage is not counted here." for c in view.characters if c.con_damage]
    if ticking := [c.name for c in view.characters if c.ticks_left_out]:
        reasons.append(f"This leaves out the ticks of effects on {listed(ticking)}.")
    return [f"Days until every pool is full, from {view.clock.text}", "", *columns(rows), *reasons]


def _days(count: int | None) -> str:
    if count is None:
        return "never"
    return counted(count, "day") if count else "whole now"
