"""Goes through every way in which the dice of an entry can fall, by playing it again for each."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from math import prod
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from projections.dice import SealedDice

MOST_STEPS = 100_000
_STEPS_BEFORE_A_FORECAST = 500
_MOST_ADDITIONS = 3_000_000  # in working out the chances of one roll's totals
_Result = TypeVar("_Result")


class TooManyWays(Exception):
    pass


class _Paused(Exception):
    def __init__(self, key: str, so_far: Hashable) -> None:
        self.key, self.so_far = key, so_far


class _Way(Struct):
    """How the dice have fallen up to some point."""

    fallen: dict[str, list[int]]  # by key. Of all that have one total, these faces stand for the rest
    chance: float
    share: float  # of the work to be done, if every choice were as much work as its neighbours
    settled: frozenset[str] = frozenset()
    passed: frozenset[str] = frozenset()  # the pauses at which it was merged with its equals


class _Branching(SealedDice):
    """Where a way has yet to choose, it goes on with the first choice, and leaves the others `to_do`."""

    def __init__(self, way: _Way) -> None:
        self.way, self.to_do = way, [way]

    def each(self, play: Callable[[], _Result]) -> Iterator[_Result | _Paused]:
        """`way` is that of the result just given."""
        while self.to_do:
            self.way = self.to_do.pop()
            try:
                yield play()
            except _Paused as paused:
                yield paused

    def _choose(self, ways: list[_Way]) -> None:
        for way in ways:
            way.share = self.way.share / len(ways)
        self.way = ways[0]
        self.to_do += ways[1:]

    def faces(self, key: str, dice: Sequence[int]) -> list[int]:
        way = self.way
        if key not in way.fallen:
            totals = _totals(tuple(dice))
            self._choose([replace(way, fallen=way.fallen | {key: faces}, chance=way.chance * p) for faces, p in totals])
        return self.way.fallen[key]

    def settle(self, key: str, throw: Callable[[], _Result], gist: Callable[[_Result], Hashable] = bool) -> _Result:
        if key not in self.way.settled:
            way, to_do, by_gist = self.way, self.to_do, dict[Hashable, _Way]()
            self.to_do = [replace(way, settled=way.settled | {key})]
            for found in self.each(lambda: gist(throw())):
                _merge(by_gist, found, self.way)
            self.way, self.to_do = way, to_do
            self._choose(list(by_gist.values()))
        return throw()

    def pause(self, key: str, so_far: Callable[[], Hashable]) -> None:
        if key not in self.way.passed:
            raise _Paused(key, so_far())


def _merge(ways: dict[Hashable, _Way], key: Hashable, way: _Way) -> None:
    if key in ways:
        ways[key].chance += way.chance
    else:
        ways[key] = way


def every_way(play: Callable[[SealedDice], _Result]) -> Iterator[tuple[_Result, float]]:
    """Each result with its chance. It raises `TooManyWays` as soon as that is plain."""
    ways, steps = [_Way({}, 1.0, 1.0)], 0
    while ways:
        dice, merged, steps_before, share_done = _Branching(ways[0]), dict[Hashable, _Way](), steps, 0.0
        dice.to_do = [replace(way, share=1 / len(ways)) for way in ways]
        for result in dice.each(partial(play, dice)):
            steps, share_done = steps + 1, share_done + dice.way.share
            _require_few_enough(steps_before, steps - steps_before, share_done)
            if isinstance(result, _Paused):
                _merge(merged, (result.key, result.so_far), replace(dice.way, passed=dice.way.passed | {result.key}))
            else:
                yield result, dice.way.chance
        ways = list(merged.values())


def _require_few_enough(before: int, since_the_pause: int, share_done: float) -> None:
    is_far_from_done = since_the_pause > _STEPS_BEFORE_A_FORECAST and since_the_pause > 3 * MOST_STEPS * share_done
    if before + since_the_pause > MOST_STEPS or is_far_from_done:
        raise TooManyWays


@lru_cache(maxsize=64)
def _totals(dice: tuple[int, ...]) -> list[tuple[list[int], float]]:
    """For each total, faces that make it, and its chance."""
    if len(dice) * sum(dice) > _MOST_ADDITIONS:
        raise TooManyWays
    counts = [1]
    for sides in dice:
        sums = [0] * sides + list(accumulate(counts + [0] * (sides - 1)))
        counts = [sums[at + sides] - sums[at] for at in range(len(counts) + sides - 1)]
    every = prod(dice)
    return [(_faces_making(dice, above_the_least), count / every) for above_the_least, count in enumerate(counts)]


def _faces_making(dice: tuple[int, ...], above_the_least: int) -> list[int]:
    faces = []
    for sides in dice:
        faces.append(1 + min(above_the_least, sides - 1))
        above_the_least -= faces[-1] - 1
    return faces
