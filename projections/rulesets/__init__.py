"""The rule sets. A new one is a `RuleSet` in its own module, listed here."""

from projections.refusal import Refusal
from projections.rules import blows, checks, combat, effects, healing, pools, rest, roster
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
    "Combat": (*combat.RULES, *effects.RULES),
}


def rule_set(name: str) -> RuleSet:
    for rules in RULE_SETS.values():
        if word_key(rules.name) == word_key(name):
            return rules
    raise Refusal(f"There is no rule set {shown(name)}.", f"Choose {listed(RULE_SETS, 'or')}.")


def having(feature: str) -> list[str]:
    return [name for name, rules in RULE_SETS.items() if feature in rules.features]


def require(rules: RuleSet, feature: str) -> None:
    """Refuses a verb or flag that belongs to other rule sets."""
    if feature not in rules.features and (owners := having(feature)):
        raise Refusal(
            f"This campaign plays {rules.name}, which has no {feature}: it belongs to {listed(owners)}.",
            "See what this one has: wounds rules",
        )
