"""The report of a downtime, and the forecast."""

from ledger.text.layout import cells, columns, pad, style, width, wrap
from ledger.text.receipts import INDENT
from projections.rules.rest import REGIMENS
from projections.views.downtime import Forecast
from projections.views.reports import Receipt
from projections.words import counted

_LEVELS = "▁▂▃▄▅▆▇█"
_CHART = 28
_TITLES = {"ordinary": "Ordinary days", "bed": "In bed", "care": "Under care"}


def _chart(points: list[tuple[int, int]], most: int) -> str:
    values = [wp for _, wp in points]
    values = (
        [values[at * (len(values) - 1) // (_CHART - 1)] for at in range(_CHART)] if len(values) > _CHART else values
    )
    low = min(0, *values)
    return "".join(_LEVELS[(len(_LEVELS) - 1) * (wp - low) // max(1, most - low)] for wp in values)


def convalescence(r: Receipt) -> list[str]:
    changes, lines = {change.name: change.summary for change in r.changes}, []
    size = min(18, max(cells(each.name) for each in r.downtime))
    for each in r.downtime:
        healed = [fact for fact in changes.get(each.name, ()) if "night" not in fact]
        whole = "not yet whole" if not each.whole_on else f"whole on {each.whole_on.text}"
        whole = "whole throughout" if each.whole_on == r.clock else whole
        head = f"{INDENT}{pad(each.name, size)}  "
        lines += wrap(head, f"{_TITLES[each.regimen].lower()}, {counted(each.nights, 'night')}: {whole}")
        margin = " " * (len(INDENT) + size + 2)
        lines += wrap(margin, "   ".join(healed)) if healed else []
        (_, first), (days, last) = each.wp_by_day[0], each.wp_by_day[-1]
        if first != last:
            chart = style(_chart(each.wp_by_day, each.wp_max), "green")
            lines.append(f"{margin}WP by day  {first} {chart} {last}  ({counted(days, 'day')})")
    return lines


def forecast(view: Forecast) -> list[str]:
    if not view.characters:
        return ["Nobody is here. Add someone: wounds add --help"]
    rows = [["", *(style(_TITLES[regimen], dim=True) for regimen in REGIMENS)]]
    for c in view.characters:
        days = [getattr(c, regimen) for regimen in REGIMENS]
        rows.append([c.name, *("never" if n is None else counted(n, "day") if n else "whole now" for n in days)])
        if any(days):
            rows.append(["", *(style(c.dates.get(regimen, ""), dim=True) for regimen in REGIMENS)])
    reasons = [line for c in view.characters if c.why_never for line in wrap("", c.why_never, room=width(80))]
    reasons += [f"{c.name}'s {c.con_damage} Con damage is not counted here." for c in view.characters if c.con_damage]
    return [f"Days until every pool is full, from {view.clock.text}", "", *columns(rows), *reasons]
