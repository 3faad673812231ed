"""Treating deadly wounds with the Heal skill."""

from collections.abc import Callable

from projections.character import Character
from projections.gametime.durations import DAY
from projections.refusal import LimitRefusal
from projections.rules.core import checks, pools
from projections.rules.core.declarations import Amounts
from projections.rules.core.features import Feature
from projections.rules.core.judges import Judge
from projections.stored.events import Treated
from projections.workings import CORE, Rule, Workings

LIMITS = Rule(
    "bloodied.treat-limits", CORE,
    "It is a Heal check at DC 20 that takes an hour, within 24 hours of the last damage, and works once in 24 hours.",
)  # fmt: skip


class Treatment(Feature):
    words = ("treat",)

    def __init__(self, restores: Callable[[Workings, Character, int], Amounts]) -> None:
        self.restores = restores  # given the margin over the DC

    def judges(self) -> tuple[Judge[Treated]]:
        return (Judge(Treated, self.treat),)

    def treat(self, work: Workings, c: Character, event: Treated) -> None:
        checks.require_living(c, "the Heal skill does nothing for them")
        if (refusal := _past_a_limit(work, c)) and not work.lifts("treat"):
            raise refusal
        c.last_busy = work.moment("was treated", work.ends)
        total = 20 if event.total is None else event.total
        if total < 20:
            work.announce(LIMITS, "Heal {} against DC 20 fails, and the hour is gone", total)
            return
        work.explain(LIMITS, "Heal {} against DC 20 passes", total)
        c.last_treated = work.moment()
        pools.heal(work, c, self.restores(work, c, total - 20))


def _past_a_limit(work: Workings, c: Character) -> LimitRefusal | None:
    if c.last_damage is None:
        return LimitRefusal(f"{c.name} has taken no damage to treat.", code="treat")
    if work.began > c.last_damage.time + DAY:
        return LimitRefusal(
            f"{c.name} was last damaged more than 24 hours ago {work.cite(c.last_damage)}.", code="treat"
        )
    if c.last_treated and work.began < c.last_treated.time + DAY:
        return LimitRefusal(
            f"{c.name} was treated less than 24 hours ago {work.cite(c.last_treated)}.",
            f"The next treatment can start at {work.when(c.last_treated.time + DAY)}.",
            code="treat",
        )
    return None
