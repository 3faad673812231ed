"""Odds, simulations and a table that was carried over, in words and bars."""

from typing import TYPE_CHECKING

from ledger.text.layout import columns, share_bar, style, wrap
from projections.words import counted, crowds, listed, percent

if TYPE_CHECKING:
    from ledger.writing.carrying import Carried
    from projections.analysis.endings import Prospect, Simulation
    from projections.analysis.odds import Odds, Spread, TargetOdds

_MOST_BARS = 12
_MOST_DRAWN = 3  # targets whose spread is drawn
_BAR = 20


def odds(view: "Odds") -> list[str]:
    lines = []
    for target in view.targets:
        lines += [*_target(target, view.pools, is_drawn=len(view.targets) <= _MOST_DRAWN), ""]
    lines += [line for said in view.remarks for line in wrap("", said)]
    if view.exact:
        return [*lines, "Otherwise these odds are exact." if view.remarks else "These odds are exact."]
    said = f"These odds are from {view.samples:,} samples, give or take {percent(view.margin)}."
    return [*lines, *wrap("", f"{said} The dice can fall in too many ways to try them all.")]


def _target(target: "TargetOdds", pools: dict[str, str], *, is_drawn: bool) -> list[str]:
    attack = {"hit": target.hit, "a critical": target.critical} if 0 < target.hit < 1 or 0 < target.critical < 1 else {}
    heading = f": {_chances(attack)}" if attack else "" if target.hit else ": never hit"
    lines = [style(target.name, bold=True) + heading]
    spreads = {pools.get(key, ""): each for key, each in (("vp", target.vp_lost), ("wp", target.wp_lost)) if each}
    moved = {label.removesuffix(" left"): each for label, each in spreads.items() if each.min or each.max}
    moved |= {label[0].upper() + label[1:]: each for label, each in target.also_lost.items()}
    for label, spread in moved.items():
        lines += _spread(label, spread, is_drawn=is_drawn)
    if not moved:
        lines.append("  No points are lost.")
    if target.conditions:
        lines += wrap("  Afterwards: ", _chances(target.conditions))
    if target.owes:
        lines += wrap("  Left owing: ", _chances(target.owes))
    return lines


def _chances(chances: dict[str, float]) -> str:
    return ", ".join(f"{word} {percent(chance)}" for word, chance in chances.items() if chance)


def _spread(label: str, spread: "Spread", *, is_drawn: bool) -> list[str]:
    is_healing = spread.max <= 0
    chances = {abs(points) if is_healing else points: chance for points, chance in spread.chances.items()}
    least, most, mean = min(chances), max(chances), abs(spread.mean) if is_healing else spread.mean
    amount = f"{least} to {most}, and {mean:.1f} on average" if least != most else str(least)
    lines = [f"  {label} {'regained' if is_healing else 'lost'}: {amount}"]
    if is_drawn and least != most:
        bands = _bands(chances)
        tallest, room = max(bands.values()), max(map(len, bands))
        lines += [
            f"    {band:>{room}}  {share_bar(each / tallest, _BAR)}  {percent(each):>5}" for band, each in bands.items()
        ]
    return lines


def _bands(chances: dict[int, float]) -> dict[str, float]:
    """Nothing at all, as from a miss, has a band of its own."""
    bands = {"0": chances[0]} if 0 in chances else {}
    amounts = sorted(points for points in chances if points)
    size = -(-(amounts[-1] - amounts[0] + 1) // _MOST_BARS)
    for low in range(amounts[0], amounts[-1] + 1, size):
        if within := [points for points in amounts if low <= points < low + size]:
            label = f"{within[0]} to {within[-1]}" if len(within) > 1 else str(within[0])
            bands[label] = sum(chances[points] for points in within)
    return bands


def simulation(view: "Simulation") -> list[str]:
    stopped = f" (stopped short of {view.wanted:,})" if view.runs < view.wanted else ""
    under = f", under {view.results[0].rules}" if len(view.results) == 1 else ""
    heading = wrap("", f"{counted(view.runs, 'fight')}{stopped} against {crowds(view.foes)}{under}")
    body = _alone(view.results[0]) if len(view.results) == 1 else _side_by_side(view.results)
    margin = percent(max(each.margin for each in view.results))
    notes = [f"Each share is right to within {margin}, 19 times in 20. The seed was {view.seed}.", *view.remarks]
    small_print = [line for said in (*notes, *view.tactics) for line in wrap("", said, 2)]
    return [*(style(line, bold=True) for line in heading), "", *body, "", *(style(it, dim=True) for it in small_print)]


def _share(share: float, colour: str, size: int) -> str:
    return f"{share_bar(share, size, colour)} {percent(share):>5}"


def _alone(result: "Prospect") -> list[str]:
    rows = [["The party wins", _share(result.party_wins, "green", _BAR)]]
    if result.draws:
        rows.append(["A draw", _share(result.draws, "yellow", _BAR)])
    rows += [["A hero dies", _share(result.anyone_dies, "red", _BAR)], ["Rounds", f"{result.rounds:.1f} on average"]]
    heroes = [[c.name, _share(c.falls, "yellow", 10), _share(c.dies, "red", 10)] for c in result.characters]
    return [*columns(rows), "", *columns([["", "Falls", "Dies"], *heroes])]


def _side_by_side(results: list["Prospect"]) -> list[str]:
    rows = [["", "The party wins", "A hero dies", "Rounds", "Draws" if any(each.draws for each in results) else ""]]
    for each in results:
        shares = [_share(each.party_wins, "green", 10), _share(each.anyone_dies, "red", 10)]
        rows.append([each.rules, *shares, f"{each.rounds:6.1f}", percent(each.draws) if each.draws else ""])
    lines, heroes = columns(rows), results[0].characters
    for first in range(0, len(heroes), 4):
        rows = [["Falls / dies", *(c.name for c in heroes[first : first + 4])]]
        for each in results:
            fates = each.characters[first : first + 4]
            rows.append([each.rules, *(f"{percent(c.falls):>4} / {percent(c.dies):<5}" for c in fates)])
        lines += ["", *columns(rows)]
    return lines


def carried(everyone: list["Carried"]) -> list[str]:
    def pools(maxima: dict[str, int]) -> str:
        return ", ".join(f"{label} {most}" for label, most in maxima.items())

    if not everyone:
        return ["    There was nobody to carry over."]
    rows = [["", "Before", "Now"], *([c.name, pools(c.before), pools(c.after)] for c in everyone)]
    idle = [f"For {c.name}, these rules do nothing with {listed(c.idle, 'or', 20)}." for c in everyone if c.idle]
    return [*(f"    {line}" for line in columns(rows)), *(line for said in idle for line in wrap("    ", said))]
