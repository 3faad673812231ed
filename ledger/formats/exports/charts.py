"""The geometry of the charts. The template draws it as SVG."""

from collections.abc import Iterable

from msgspec import Struct

from projections.stored.events import Regimen
from projections.views.accounts import Account
from projections.views.downtime import Outlook

LEFT, RIGHT, TOP, BOTTOM = 34, 470, 22, 150
_MARK_WIDTH = 14
_RESTS = ("rest", "sleep", "downtime")
_REGIMENS: dict[Regimen, str] = {"ordinary": "Ordinary days", "bed": "In bed", "care": "Under care"}


class Line(Struct):
    label: str
    points: str


class Mark(Struct):
    kind: str
    x: float
    title: str


class Chart(Struct):
    title: str
    lines: list[Line]
    marks: list[Mark]
    ticks: list[tuple[float, int]]
    ends: tuple[str, str]


def _chart(
    title: str, series: dict[str, list[tuple[int, int]]], marks: list[tuple[str, int, str]], ends: tuple[str, str]
) -> Chart:
    points = [point for line in series.values() for point in line]
    last = max(1, *(x for x, _ in points))
    low, high = min(0, *(y for _, y in points)), max(1, *(y for _, y in points))

    def across(x: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * x / last, 1)

    def up(y: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (y - low) / (high - low), 1)

    lines = []
    for label, line in series.items():
        # A pool holds its value until the next entry, so the line moves in steps.
        steps = [(x, y) for (x, now), (_, was) in zip(line, [line[0], *line], strict=False) for y in (was, now)]
        lines.append(Line(label, " ".join(f"{across(x)},{up(y)}" for x, y in [*steps, (last, line[-1][1])])))
    ticks: list[tuple[float, int]] = []
    for y in (0, high, low, *(line[at][1] for at in (-1, 0) for line in series.values())):
        if all(abs(up(y) - other) > 11 for other, _ in ticks):
            ticks.append((up(y), y))
    spaced: list[Mark] = []
    for kind, x, text in marks:
        if not spaced or across(x) - spaced[-1].x >= _MARK_WIDTH:
            spaced.append(Mark(kind, across(x), text))
    return Chart(title, lines, spaced, ticks, ends)


def pools(title: str, who: str, labels: dict[str, str], accounts: Iterable[Account]) -> Chart | None:
    """One character's pools, with a step for each entry that moved them. By the clock, a fight would be one pixel."""
    own = [
        (account, change)
        for account in accounts
        for change in account.changes
        if change.after and change.after.id == who and change.summary
    ]
    if not own:
        return None
    values = [(0, own[0][1].before or own[0][1].after)]
    values += [(at, change.after) for at, (_, change) in enumerate(own, 1)] + [(len(own) + 1, own[-1][1].after)]
    series = {
        label: [(x, getattr(each, pool)) for x, each in values]
        for pool, label in labels.items()
        if getattr(values[0][1], pool) is not None
    }
    marks = [
        (
            "critical" if account.critical else "rest",
            at,
            f"#{account.entry} {account.headline}",
        )
        for at, (account, _) in enumerate(own, 1)
        if account.critical or account.verb in _RESTS
    ]
    return _chart(title, series, marks, (own[0][0].clock.text, own[-1][0].clock_after.text))


def forecast(outlook: Outlook) -> Chart | None:
    series = {
        f"{label}: {getattr(outlook, regimen) or 'never'}": line
        for regimen, label in _REGIMENS.items()
        if len(line := outlook.wp_by_day[regimen]) > 1
    }
    if not series:
        return None
    return _chart(
        f"{outlook.pool} by day, and the days until whole",
        series,
        [],
        ("now", f"day {max(line[-1][0] for line in series.values())}"),
    )
