"""The rule sets. A new one is a `RuleSet` in its own module, listed here."""

from projections.refusal import Refusal, advise
from projections.rules import (
    abilities,
    blows,
    checks,
    combat,
    conditions,
    effects,
    healing,
    known_effects,
    mending,
    pools,
    rest,
    roster,
    ticks,
    traits,
    turn_order,
    uses,
)
from projections.rules.protocol import RuleSet
from projections.rulesets.bloodied import Bloodied
from projections.rulesets.dragon_heresy import DragonHeresy
from projections.rulesets.dying_points import DyingPoints
from projections.words import listed, shown, word_key

RULE_SETS: dict[str, RuleSet] = {rules.name: rules for rules in (Bloodied(), DyingPoints(), DragonHeresy())}
DEFAULT = Bloodied.name
SHARED_RULES = {
    "Pools": (*pools.RULES, *roster.RULES),
    "A blow, in order": blows.RULES,
    "Rest": rest.RULES,
    "Checks and healing": (*checks.RULES, *healing.RULES),
    "Traits": traits.RULES,
    "Combat": (*turn_order.RULES, *combat.RULES, *mending.RULES),
    "Conditions and effects": (*conditions.RULES, *effects.RULES, *ticks.RULES),
    "Abilities, levels and uses": (*abilities.RULES, *uses.RULES),
    "Known effects": known_effects.RULES,
}


def rule_set(name: str) -> RuleSet:
    for rules in RULE_SETS.values():
        if word_key(rules.name) == word_key(name):
            return rules
    raise Refusal(f"There is no rule set {shown(name)}.", f"Choose {listed(RULE_SETS, 'or')}.")


_OWNERS: dict[str, list[str]] = {}
for _rules in RULE_SETS.values():
    for _feature in _rules.features:
        _OWNERS.setdefault(_feature, []).append(_rules.name)


def having(feature: str) -> list[str]:
    """The rule sets that have a verb or a flag. None are listed if every one has it."""
    return _OWNERS.get(feature, [])


def lacks(rules: RuleSet, feature: str) -> bool:
    return feature in _OWNERS and feature not in rules.features


def require(rules: RuleSet, feature: str) -> None:
    """Refuses a verb, or a command's field, that belongs to other rule sets."""
    dashed = feature.replace("_", "-")
    if lacks(rules, dashed):
        raise Refusal(
            f"This campaign plays {rules.name}, which has no `{feature}`: it belongs to {listed(having(dashed))}.",
            advise("See what this one has", "rules"),
            code="not-in-rules",
        )


def pool_called(word: str) -> str | None:
    """The key of the pool that some rule set calls by this word."""
    every_pool = (pool for rules in RULE_SETS.values() for pool in rules.pools)
    return next((pool.key for pool in every_pool if word_key(word) in (pool.key, *pool.also_called)), None)
