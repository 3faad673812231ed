"""A rule set: what it declares, its four parts, and its features."""

from collections.abc import Mapping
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

_LATER: Any = None
_WITH_FLAGS = frozenset((e.Blow, e.Critical, e.Coup, e.Attacked, e.Healed, e.Did, e.ActionGiven))


class RuleSet(Struct, kw_only=True):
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

    # The rest follows from those.
    vitality: Pool = _LATER
    wounds: Pool = _LATER  # where damage goes once vitality is gone. With one pool, that is the same one, below zero
    healable: tuple[Pool | Tally, ...] = ()
    labels: dict[str, str] = {}
    counters: tuple[Pool, ...] = ()
    liftable: tuple[str, ...] = ()
    judges: dict[type[e.Event], Judge[Any]] = {}
    lacking: frozenset[str] = frozenset()  # the verbs and flags of other rule sets
    features_with: dict[str, list[Feature]] = {}  # by method, those that do anything in it

    def __post_init__(self) -> None:
        features = self.features
        self.options += (*(option for feature in features for option in feature.options), thresholds.OPTION)
        self.vitality, self.wounds = self.pools[0], next(pool for pool in self.pools if pool.holds_wounds)
        self.healable, self.labels = (*self.pools, *self.tallies), {pool.key: pool.label for pool in self.pools}
        self.counters = tuple(counter for feature in features for counter in feature.counters)
        self.liftable = tuple(condition for feature in features for condition in feature.liftable)
        self.judges = by_kind(*(judge for feature in features for judge in feature.judges()))
        self.lacking = frozenset(INSTEAD.keys() - {word for feature in features for word in feature.words})
        for name, usual in vars(Feature).items():
            self.features_with[name] = [each for each in features if getattr(type(each), name, usual) is not usual]

    def lacked_by(self, event: e.Event) -> str:
        """What an event of a shared kind needs and this lacks, if anything."""
        if type(event) is e.Adjusted:
            known = [each.key for each in (*self.healable, *self.counters)]
            return next((key for key, _, _ in event.changes if key not in known), "")
        for word in _words_in(event) if type(event) in _WITH_FLAGS else ():
            if word in self.lacking:
                return word
        return ""

    def pool_called(self, word: str) -> Pool | None:
        return next((pool for pool in self.pools if word_key(word) in (pool.key, *pool.also_called)), None)

    def pools_of(self, c: Character) -> tuple[Pool, ...]:
        return self.pools if c.living else self.pools[:1]

    def counters_of(self, c: Character) -> tuple[Pool, ...]:
        return self.counters if c.living else ()

    def tallies_of(self, c: Character) -> tuple[Tally, ...]:
        return self.tallies if c.living else ()

    def edition_under(self, options: Options) -> str:
        return self.edition if isinstance(self.edition, str) else str(self.edition.of(options))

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


def _words_in(event: Any) -> tuple[str, ...]:
    """Of a blow, a healing, a deed or an action that is given."""
    flags: tuple[str, ...]
    if type(event) is e.ActionGiven:
        flags, is_aimed, augment = event.action.flags, event.action.at_wounds, event.action.augment
    elif type(event) is e.Did:
        return event.flags
    else:
        flags, is_aimed, augment = event.flags, event.to, type(event) is e.Healed and event.augment
    if augment:
        flags += ("augment",)
    return (*flags, "to") if is_aimed else flags


def plays_3_5(work: Workings) -> bool:
    return work.rules.edition_under(work.state.options) == "3.5" and work.follows("as-in-3.5")
