"""What one blow or action can come to, over all the dice that were not typed."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from projections.analysis import caveats
from projections.analysis.every_way import TooManyWays, every_way
from projections.analysis.shares import margin_of
from projections.character import Character, pack
from projections.dice import SealedDice
from projections.fold import fold
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage import saves, traits
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.entries import Recorded
from projections.stored.events import Blow, Critical, Did, Event, Part, Saved
from projections.stored.sheet import ABILITIES
from projections.views import status
from projections.workings import Workings

_MOST_SAMPLES, _FEWEST_SAMPLES = 10_000, 100
_MOST_LANDINGS_SAMPLED = 60_000
_PLACES = 12  # beyond which a sum of chances is only noise


class Spread(Struct, frozen=True):
    """Points lost. Healing makes them negative."""

    min: int
    max: int
    mean: float
    chances: dict[int, float]


class TargetOdds(Struct, frozen=True):
    name: str
    hit: float  # at least once, as is the next
    critical: float
    vp_lost: Spread
    wp_lost: Spread | None
    conditions: dict[str, float]  # that they would have afterwards
    owes: dict[str, float]  # the checks that would be left owed
    also_lost: dict[str, Spread]  # whatever else it may take, such as "Str" or "temporary points"


class Odds(Struct, frozen=True):
    exact: bool
    targets: list[TargetOdds]
    pools: dict[str, str]
    samples: int = 0
    margin: float = 0.0  # the widest 95% margin of a sampled chance
    remarks: list[str] = []


class _Sample(SealedDice):
    def __init__(self, number: int) -> None:
        self.number = number

    def faces(self, key: str, dice: Sequence[int]) -> list[int]:
        return super().faces(f"{self.number}:{key}", dice)


class _Trial:
    """The entry, ready to be played with any dice. A blow comes with its faces, which are thrown again unless typed."""

    def __init__(self, state: State, recorded: Recorded, *, faces_were_typed: bool) -> None:
        self.state, self.recorded, self.faces_were_typed = state.copy(), recorded, faces_were_typed
        self.events = [event for event in recorded.events if not event.skipped]
        first = self.events[0]
        aimed_at = first.targets if isinstance(first, Did) and first.targets else [each.who for each in self.events]
        self.targets = [state.active[who] for who in dict.fromkeys(aimed_at)]
        for c in self.targets:
            # So that any save that is owed afterwards is the action's own.
            self.state.put(replace(c, saves=()))
        self.is_cut_short = isinstance(first, Critical) and any(
            traits.against_criticals(c, first) for c in self.targets
        )

    def play(self, dice: SealedDice) -> Workings:
        is_to_throw = isinstance(self.events[0], Blow) and not self.faces_were_typed
        work = self._fold(self.state.copy(), self._thrown(dice) if is_to_throw else self.events, dice)
        for target in self.targets:
            while (c := work.state.active.get(target.id)) and c.saves:
                if self._fold(work.state, [Saved(c.saves[0].name, who=c.id)], dice).refused:
                    break
        return work

    def _fold(self, state: State, events: Sequence[Event], dice: SealedDice) -> Workings:
        entry = replace(self.recorded.entry, attacks=None)
        return fold(state, Recorded(entry, list(events)), entry.number, explains=False, dice=dice)

    def _thrown(self, dice: SealedDice) -> list[Blow]:
        """The targets of each blow of a full attack share its roll."""
        blows = [event for event in self.events if isinstance(event, Blow)]
        parts: dict[int, tuple[Part, ...]] = {}

        def so_far() -> list[Blow]:
            return [replace(blow, parts=parts[blow.nth]) for blow in blows if blow.nth in parts]

        def as_they_stand() -> Hashable:
            return tuple(pack(after) for _, after in self._fold(self.state.copy(), so_far(), dice).changes.values())

        for blow in blows:
            if blow.nth not in parts:
                dice.pause(f"blow {blow.nth}", as_they_stand)
                parts[blow.nth] = tuple(self._part(dice, f"{blow.nth}:{at}", it) for at, it in enumerate(blow.parts))
        return so_far()

    def _part(self, dice: SealedDice, key: str, part: Part) -> Part:
        """One who takes no criticals takes the first throw alone, so then its own total matters too."""
        first = len(part.sides) // (part.repeats + 1) if self.is_cut_short else len(part.sides)
        faces = dice.faces(key, part.sides[:first]) + dice.faces(f"{key}:again", part.sides[first:])
        return replace(part, faces=tuple(faces))

    def samples(self) -> int:
        landings = max(len(self.targets), len(self.events), len(self.recorded.entry.attacks or ()))
        return max(_FEWEST_SAMPLES, min(_MOST_SAMPLES, _MOST_LANDINGS_SAMPLED // landings))


class _Chances:
    """Of one target, added up way by way."""

    def __init__(self, state: State, before: Character) -> None:
        self.before, self.rules = before, RULE_SETS[state.rules]
        self.hit = self.critical = 0.0
        self.had = _all_that_can_be_lost(self.rules, before)
        self.lost = {key: defaultdict[int, float](float) for key in self.had}
        self.conditions, self.owes = defaultdict[str, float](float), defaultdict[str, float](float)

    def add(self, work: Workings, chance: float) -> None:
        after, results = work.state.find(self.before.id) or self.before, self._results(work)
        if "hit" in results or "critical" in results:
            self.hit += chance
        if "critical" in results:
            self.critical += chance
        for key, left in _all_that_can_be_lost(self.rules, after).items():
            self.lost[key][self.had[key] - left] += chance
        for condition in status.conditions(work.state, after):
            self.conditions[condition] += chance
        for title in {check.title for check in saves.all_owed(self.rules, work.state, after)}:
            self.owes[title] += chance

    def _results(self, work: Workings) -> list[str]:
        """What needs no attack roll is a hit."""
        if work.attacks:
            return [attack.result for attack in work.attacks if attack.target == self.before.id]
        event = work.recorded.events[0]
        return [
            "critical" if isinstance(event, Critical) and not traits.against_criticals(self.before, event) else "hit"
        ]

    def odds(self) -> TargetOdds:
        lost = {key: _spread(chances) for key, chances in self.lost.items()}
        vp, wp = lost.pop("vp"), lost.pop("wp", None)
        others = {self.rules.labels.get(key, key): each for key, each in lost.items() if each.min or each.max}
        hit, critical = round(self.hit, _PLACES), round(self.critical, _PLACES)
        conditions, owes = _likeliest_first(self.conditions), _likeliest_first(self.owes)
        return TargetOdds(self.before.name, hit, critical, vp, wp, conditions, owes, others)


def _all_that_can_be_lost(rules: RuleSet, c: Character) -> dict[str, int]:
    left = {pool.key: pool.left(c) for pool in rules.pools_of(c)}
    left |= {f"points to {tally.label} damage": -tally.damage(c) for tally in rules.tallies}
    left |= {"temporary points": c.temp, "levels": -len(c.drains), "Con": -c.con_damage}
    damage = dict(c.ability_damage)
    return left | {ability.title(): -damage.get(ability, 0) for ability in ABILITIES if ability != "con"}


def _spread(chances: dict[int, float]) -> Spread:
    mean = sum(points * chance for points, chance in chances.items())
    in_order = {points: round(chances[points], _PLACES) for points in sorted(chances)}
    return Spread(min(chances), max(chances), round(mean, _PLACES - 3), in_order)


def _likeliest_first(chances: dict[str, float]) -> dict[str, float]:
    return {word: round(chances[word], _PLACES) for word in sorted(chances, key=lambda word: -chances[word])}


def odds(state: State, recorded: Recorded, *, faces_were_typed: bool) -> Odds:
    """`recorded` is the entry as the rules have already accepted it, with any dice."""
    trial, pools = _Trial(state, recorded, faces_were_typed=faces_were_typed), dict(RULE_SETS[state.rules].labels)
    remarks = caveats.of_the_incorporeal(state, trial.targets)
    try:
        return Odds(True, _added_up(trial, every_way(trial.play)), pools, remarks=remarks)
    except TooManyWays:
        samples = trial.samples()
        return Odds(
            False, _added_up(trial, _sampled(trial, samples)), pools, samples, margin_of([0.5], samples), remarks
        )


def _sampled(trial: _Trial, samples: int) -> Iterator[tuple[Workings, float]]:
    for number in range(samples):
        yield trial.play(_Sample(number)), 1 / samples


def _added_up(trial: _Trial, ways: Iterable[tuple[Workings, float]]) -> list[TargetOdds]:
    targets = [_Chances(trial.state, c) for c in trial.targets]
    for work, chance in ways:
        for target in targets:
            target.add(work, chance)
    return [target.odds() for target in targets]
