"""Treating deadly wounds with the Heal skill."""

from projections.character import Character
from projections.events import Treated
from projections.gametime.durations import DAY
from projections.refusal import LimitRefusal, Refusal
from projections.rules import pools, vigor
from projections.rules.protocol import Amounts
from projections.table import ARTICLE, CORE, Rule, Table

TREAT = Rule(
    "bloodied.treat", ARTICLE,
    "Treating deadly wounds restores level + Con modifier VP, at least level, and 1 WP, "
    "plus 1 WP for each full 10 over the DC.",
)  # fmt: skip
TREAT_LIMITS = Rule(
    "bloodied.treat-limits", CORE,
    "It is a Heal check at DC 20 that takes an hour, within 24 hours of the last damage, and works once in 24 hours.",
)  # fmt: skip
RULES = (TREAT, TREAT_LIMITS)


def treat(t: Table, c: Character, event: Treated) -> None:
    if not c.living:
        raise Refusal(f"{c.name} is unliving, and the Heal skill does nothing for them.")
    if not t.override:
        if c.last_damage is None:
            raise LimitRefusal(f"{c.name} has taken no damage to treat.")
        if t.began > c.last_damage.time + DAY:
            raise LimitRefusal(f"{c.name} was last damaged more than 24 hours ago {t.cite(c.last_damage)}.")
        if c.last_treated and t.began < c.last_treated.time + DAY:
            raise LimitRefusal(
                f"{c.name} was treated less than 24 hours ago {t.cite(c.last_treated)}.",
                f"The next treatment can start at {t.when(c.last_treated.time + DAY)}.",
            )
    c.last_busy = t.moment("was treated", t.ends)
    total = 20 if event.total is None else event.total
    if total < 20:
        t.tell(TREAT_LIMITS, "Heal {} against DC 20 fails, and the hour is gone", total)
        return
    amounts = Amounts(vigor.breather(c), 1 + (total - 20) // 10)
    t.say(TREAT, "Heal {} against DC 20 passes, at level {}: {:points}", total, c.level, amounts)
    c.last_treated = t.moment()
    pools.heal(t, c, amounts)
