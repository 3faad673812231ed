"""Many fights' endings, counted, and the answer that is made of them."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, field

from projections.analysis.fight import Ending, Lineup
from projections.analysis.shares import margin_of


class HeroFate(Struct, frozen=True):
    name: str
    falls: float  # is unconscious or dead at any time
    dies: float


class Prospect(Struct, frozen=True):
    """How the fight goes under one rule set."""

    rules: str
    party_wins: float
    draws: float
    anyone_dies: float
    rounds: float  # the mean number of the one in which it ended
    margin: float  # the widest 95% margin of these shares
    characters: list[HeroFate]


class Simulation(Struct, frozen=True):
    runs: int  # so far
    results: list[Prospect]
    wanted: int  # runs
    seed: int
    foes: list[str]
    tactics: list[str]
    remarks: list[str]


class Endings(Struct):
    """Whole numbers alone, so that the order in which they are added makes no difference."""

    results: dict[str, int] = field(default_factory=Counter)
    fell: dict[str, int] = field(default_factory=Counter)
    died: dict[str, int] = field(default_factory=Counter)
    rounds: int = 0
    with_a_death: int = 0

    def count(self, endings: Iterable[Ending]) -> None:
        for ending in endings:
            self.rounds += ending.round
            self.with_a_death += bool(ending.died)
            self.results[ending.result] += 1
            for who in ending.fell:
                self.fell[who] += 1
            for who in ending.died:
                self.died[who] += 1

    def prospect(self, lineup: Lineup) -> Prospect:
        runs, state = sum(self.results.values()), lineup.state
        fates = [HeroFate(state.name_of(who), self.fell[who] / runs, self.died[who] / runs) for who in lineup.heroes]
        shares = [self.results["won"] / runs, self.results["drawn"] / runs, self.with_a_death / runs]
        margin = margin_of([*shares, *(share for fate in fates for share in (fate.falls, fate.dies))], runs)
        return Prospect(state.rules, shares[0], shares[1], shares[2], self.rounds / runs, margin, fates)
