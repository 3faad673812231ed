"""Ticks in words, and a long run of them summed up."""

from collections import Counter

from msgspec.structs import replace

from projections.rules.damage.ticks import Ticked, ticked
from projections.state import State
from projections.words import counted, listed
from projections.workings import Step

_MOST_TOLD_SINGLY = 3


def one(state: State, tick: Ticked) -> str:
    said = f"{tick.effect} (#{tick.entry})"
    if tick.time != state.now:
        said += f" at {state.calendar.write(tick.time)}"
    if not tick.save:
        return f"{said} deals {_losses(tick.lost)}"
    said += f": the save was rolled for them, {tick.save}" if tick.sealed else f": {tick.save}"
    return f"{said}, for {_losses(tick.lost)}" if tick.lost else said


def run(ticks: list[Ticked]) -> str:
    lost: Counter[str] = Counter()
    for tick in ticks:
        lost.update(tick.lost)
    first, passes = ticks[0], sum(tick.passed for tick in ticks)
    what = counted(len(ticks), "tick")
    if first.save:
        what = f"{len(ticks)} saves were rolled for them, of which {passes} passed"
    return f"{first.effect} (#{first.entry}): {what}, for {_losses(lost)} in all"


def _losses(lost: dict[str, int]) -> str:
    return listed(f"{points} {key.title() or 'damage'}" for key, points in lost.items() if points) or "nothing"


def summed_up(steps: list[Step]) -> list[Step]:
    """A long run gets one step before it, which the short answer shows in its place."""
    runs: dict[tuple[str, str], list[Ticked]] = {}
    for step in steps:
        if tick := ticked(step):
            runs.setdefault((step.who, tick.effect), []).append(tick)
    if not runs:
        return steps
    told = []
    for step in steps:
        tick = ticked(step)
        its_run = runs[step.who, tick.effect] if tick else []
        if len(its_run) <= _MOST_TOLD_SINGLY:
            told.append(step)
            continue
        if tick is its_run[0]:
            told.append(replace(step, words="{:ticks}", values=(its_run,)))
        told.append(replace(step, notable=False))
    return told
