"""A rule set: what it declares, its four parts, and its features."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct

from projections.character import Character, Pool, Tally
from projections.refusal import Refusal, reader
from projections.rules.core import thresholds
from projections.rules.core.declarations import Feat, Option, Options
from projections.rules.core.features import INSTEAD, Feature
from projections.rules.core.judges import Judge, by_kind
from projections.rules.core.parts import Blows, Conditions, Healing, Maxima
from projections.stored import events as e
from projections.stored.entries import Setting
from projections.words import listed, shown, word_key
from projections.workings import Rule, Workings


class RuleSet(Struct, kw_only=True, dict=True):
    name: str
    article: str
    summary: str
    character: type[Character]  # with the fields of its pools and features, and whatever else it must remember
    pools: tuple[Pool, ...]  # the first is vitality, which every rule set has and which is all that the unliving have
    tallies: tuple[Tally, ...] = ()
    options: tuple[Option, ...]
    feats: tuple[Feat, ...] = ()
    maxima: Maxima[Any]
    blows: Blows[Any]
    conditions: Conditions[Any]
    healing: Healing[Any]
    features: tuple[Feature, ...]
    instead: Mapping[str, str] = {}  # what to use for a feature that it lacks, where the usual answer does not fit
    rules: tuple[Rule, ...]  # its own, in the article's order
    in_place_of: Mapping[Rule, Rule] = {}  # the shared rules that it sets aside, each with its own
    not_played: tuple[str, ...] = ()  # of its source
    edition: Option | str = "pathfinder"  # of the core rules under it, or the option that chooses that

    def __post_init__(self) -> None:
        self.options += tuple(option for feature in self.features for option in feature.options)
        self.options += (thresholds.OPTION,)

    @cached_property
    def vitality(self) -> Pool:
        return self.pools[0]

    @cached_property
    def wounds(self) -> Pool:
        """Where damage goes once vitality is gone. With a single pool, that is the same one, below zero."""
        return next(pool for pool in self.pools if pool.holds_wounds)

    @cached_property
    def healable(self) -> tuple[Pool | Tally, ...]:
        return (*self.pools, *self.tallies)

    @cached_property
    def labels(self) -> dict[str, str]:
        return {pool.key: pool.label for pool in self.pools}

    @cached_property
    def counters(self) -> tuple[Pool, ...]:
        return tuple(counter for feature in self.features for counter in feature.counters)

    @cached_property
    def liftable(self) -> tuple[str, ...]:
        return tuple(condition for feature in self.features for condition in feature.liftable)

    @cached_property
    def judges(self) -> dict[type[e.Event], Judge[Any]]:
        return by_kind(*(judge for feature in self.features for judge in feature.judges()))

    @cached_property
    def lacking(self) -> frozenset[str]:
        """The verbs and flags of other rule sets."""
        return frozenset(INSTEAD.keys() - {word for feature in self.features for word in feature.words})

    def lacked_by(self, event: e.Event) -> str:
        """What an event of a shared kind needs and this lacks, if anything."""
        if isinstance(event, e.Adjusted):
            known = [each.key for each in (*self.healable, *self.counters)]
            return next((key for key, _, _ in event.changes if key not in known), "")
        if isinstance(event, e.ActionGiven | e.Did):
            return next((word for word in _words_in(event) if word in self.lacking), "")
        if isinstance(event, e.Healed) and event.augment and "augment" in self.lacking:
            return "augment"
        if isinstance(event, (e.Blow, e.Healed)) and (event.flags or event.to):
            needed = (*event.flags, "to") if event.to else event.flags
            return next((word for word in needed if word in self.lacking), "")
        return ""

    def pool_called(self, word: str) -> Pool | None:
        return next((pool for pool in self.pools if word_key(word) in (pool.key, *pool.also_called)), None)

    def pools_of(self, c: Character) -> tuple[Pool, ...]:
        return self.pools if c.living else self.pools[:1]

    def counters_of(self, c: Character) -> tuple[Pool, ...]:
        return self.counters if c.living else ()

    def tallies_of(self, c: Character) -> tuple[Tally, ...]:
        return self.tallies if c.living else ()

    def is_hurt(self, c: Character) -> bool:
        for each in self.healable:
            if each.damage(c):
                return True
        return False

    def is_unconscious(self, c: Character) -> bool:
        return "unconscious" in self.conditions.of(c) or c.knocked_out

    @reader
    def option(self, name: str) -> Option:
        for option in self.options:
            if word_key(option.name) == word_key(name):
                return option
        known = listed(option.name for option in self.options)
        raise Refusal(f"{self.name} has no option {shown(name)}.", f"Its options are {known}.", code="not-in-rules")

    def options_as_played(self, stored: Options) -> dict[str, Setting]:
        """A campaign that is older than an option has the value that it was played under."""
        before = {each.name: each.before_it_existed for each in self.options if each.before_it_existed is not None}
        return {each.name: stored.get(each.name, before.get(each.name, each.default)) for each in self.options}

    def feat(self, name: str) -> Feat | None:
        key = word_key(name)
        return next((feat for feat in self.feats if key and key in map(word_key, (feat.name, feat.also_typed))), None)


def _words_in(event: e.ActionGiven | e.Did) -> list[str]:
    if isinstance(event, e.Did):
        return list(event.flags)
    others = {"to": event.action.at_wounds, "augment": event.action.augment}
    return [*event.action.flags, *(word for word, is_given in others.items() if is_given)]


def plays_3_5(work: Workings) -> bool:
    edition = work.rules.edition
    return (edition if isinstance(edition, str) else edition.of(work.state.options)) == "3.5" and work.follows(
        "as-in-3.5"
    )
