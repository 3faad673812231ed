"""The usual d20 critical, for the rule sets that build on it."""

from msgspec.structs import asdict, replace

from projections.rules.core.declarations import Throw
from projections.rules.damage.blows import Landing
from projections.stored.events import Blow, Critical
from projections.workings import Rule, Workings


def as_critical(blow: Blow, multiplier: int) -> Blow:
    """With a multiplier of 0 it stays as it is."""
    return Critical(**asdict(blow), multiplier=multiplier) if multiplier else blow


def multiplied(blow: Blow, typed: list[Throw]) -> list[Throw]:
    """The main part is thrown as many times as the multiplier, and extras once."""
    return [replace(typed[0], times=blow.multiplier), *typed[1:]] if isinstance(blow, Critical) else typed


def explained_multiplier(work: Workings, blow: Blow, rule: Rule) -> int:
    """0 unless it is a critical."""
    if not isinstance(blow, Critical):
        return 0
    if blow.parts[0].faces:
        work.explain(rule, "a x{0} critical rolls its dice and modifier {0} times", blow.multiplier)
    return blow.multiplier


def wound_by_the_multiplier(landing: Landing, rule: Rule) -> None:
    if landing.multiplier and not landing.immune:
        landing.work.explain(rule, "a x{0} critical takes {0} more, straight to WP", landing.multiplier)
        landing.burn(landing.blow.types)
        landing.wound(landing.multiplier, rule)
