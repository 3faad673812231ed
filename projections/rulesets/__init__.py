"""The rule sets. Each is the `RULE_SET` of the module that has its name."""

from importlib import import_module

from projections.character import Pool
from projections.refusal import Refusal, advise
from projections.rules.core.features import INSTEAD
from projections.rules.core.rule_set import RuleSet
from projections.words import listed, shown, word_key

NAMES = ("bloodied", "dying-points", "dragon-heresy", "ultimate-combat", "unearthed", "hit-points")
DEFAULT = NAMES[0]


class _Loaded(dict[str, RuleSet]):
    """Each is imported when it is first asked for, since a campaign needs only one."""

    def __missing__(self, name: str) -> RuleSet:
        self[name] = import_module(f"{__name__}.{name.replace('-', '_')}").RULE_SET
        return self[name]


RULE_SETS = _Loaded()


def every_rule_set() -> list[RuleSet]:
    return [RULE_SETS[name] for name in NAMES]


def rule_set(typed: str) -> RuleSet:
    for name in NAMES:
        if word_key(name) == word_key(typed):
            return RULE_SETS[name]
    raise Refusal(f"There is no rule set {shown(typed)}.", f"Choose {listed(NAMES, 'or')}.")


def having(feature: str) -> list[str]:
    """The rule sets that have a verb or a flag. None are listed if every one has it."""
    return [rules.name for rules in every_rule_set() if feature not in rules.lacking] if feature in INSTEAD else []


def require(rules: RuleSet, feature: str) -> None:
    """Refuses a verb, or a command's field, that belongs to other rule sets."""
    dashed = feature.replace("_", "-")
    if dashed in rules.lacking:
        raise Refusal(
            f"This campaign plays {rules.name}, which has no `{feature}`: it belongs to {listed(having(dashed))}.",
            rules.instead.get(dashed, INSTEAD[dashed]),
            advise("See what this one has", "rules"),
            code="not-in-rules",
        )


def pool_called(rules: RuleSet, word: str) -> Pool | None:
    """None if no rule set has a pool of that name. One that only others have is refused."""
    pool = rules.pool_called(word)
    if pool is None and any(other.pool_called(word) for other in every_rule_set()):
        own = listed(f"{each.label} ({each.key})" for each in rules.pools)
        raise Refusal(f"This campaign plays {rules.name}, which has no {word}.", f"It has {own}.", code="not-in-rules")
    return pool
