"""Treating deadly wounds with the Heal skill."""

from projections.character import Character
from projections.events import Treated
from projections.gametime.durations import DAY
from projections.refusal import LimitRefusal
from projections.rules import checks, pools, vigor
from projections.rules.judges import judges
from projections.rules.protocol import Workings
from projections.workings import ARTICLE, CORE, Rule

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


@judges(Treated)
def treat(work: Workings, c: Character, event: Treated) -> None:
    checks.require_living(c, "the Heal skill does nothing for them")
    if not work.override:
        if c.last_damage is None:
            raise LimitRefusal(f"{c.name} has taken no damage to treat.", code="treat")
        if work.began > c.last_damage.time + DAY:
            raise LimitRefusal(
                f"{c.name} was last damaged more than 24 hours ago {work.cite(c.last_damage)}.", code="treat"
            )
        if c.last_treated and work.began < c.last_treated.time + DAY:
            raise LimitRefusal(
                f"{c.name} was treated less than 24 hours ago {work.cite(c.last_treated)}.",
                f"The next treatment can start at {work.when(c.last_treated.time + DAY)}.",
                code="treat",
            )
    c.last_busy = work.moment("was treated", work.ends)
    total = 20 if event.total is None else event.total
    if total < 20:
        work.announce(TREAT_LIMITS, "Heal {} against DC 20 fails, and the hour is gone", total)
        return
    amounts = {work.rules.vitality.key: vigor.breather(c), work.rules.wounds.key: 1 + (total - 20) // 10}
    work.explain(TREAT, "Heal {} against DC 20 passes, at level {}: {:points}", total, c.level, amounts)
    c.last_treated = work.moment()
    pools.heal(work, c, amounts)
