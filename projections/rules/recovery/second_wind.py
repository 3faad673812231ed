"""Second wind, a feature."""

from projections.character import Character, Moment, Pool, WithWounds
from projections.refusal import LimitRefusal, refusal_of
from projections.rules.core import checks, pools
from projections.rules.core.features import Feature
from projections.rules.core.judges import Judge
from projections.rules.core.nights import next_night
from projections.stored.events import SecondWindTaken
from projections.workings import ARTICLE, RULING, Rule, Workings

SECOND_WIND = Rule(
    "second-wind", ARTICLE,
    "A second wind takes 5 minutes outside combat, and restores level + Con modifier VP, at least level. Uses equal "
    "the Con modifier, at least 1, and only a night renews them. Only one follows each fight.", home="bloodied",
)  # fmt: skip
NEXT_WIND = Rule(
    "second-wind.again", RULING,
    "A further second wind needs a combat to have ended, or damage taken, since the last. At full VP it is refused.",
)  # fmt: skip
RULES = (SECOND_WIND, NEXT_WIND)
SECOND_WINDS = Pool("second_winds", "second winds", "winds_max", "winds_used")


class WithSecondWind(WithWounds):
    winds_max: int = 0
    winds_used: int = 0
    last_wind: Moment | None = None
    winded: bool = False  # has had the one second wind that follows a fight


class SecondWind(Feature):
    words = ("second-wind",)
    counters = (SECOND_WINDS,)

    def __init__(self, improved_by: str = "") -> None:
        self.improved_by = improved_by  # a feat, each taking of which gives one more

    def judges(self) -> tuple[Judge[SecondWindTaken]]:
        return (Judge(SecondWindTaken, _take),)

    def fit(self, c: WithSecondWind) -> None:
        c.winds_max = max(1, c.con_modifier) + c.feats.count(self.improved_by)

    def damaged(self, c: WithSecondWind) -> None:
        c.winded = False

    def end_combat(self, c: WithSecondWind) -> None:
        c.winded = False

    def night(self, c: WithSecondWind) -> None:
        c.winds_used = 0


def breather(c: Character) -> int:
    """The VP of a second wind."""
    return c.level + max(0, c.con_modifier)


def _take(work: Workings, c: WithSecondWind, _: SecondWindTaken) -> None:
    checks.require_living(c, "has no second wind")
    checks.require_conscious(work, c, "take a second wind")
    if c.effects and not c.heals_by_itself:
        raise refusal_of(c.name, "has an effect under which only magic heals them", code="not-allowed")
    if not c.vp_damage:
        raise refusal_of(
            c.name, f"is at full {work.rules.vitality.label}, so a second wind would be wasted", code="nothing-to-do"
        )
    last = f" {work.cite(c.last_wind)}" if c.last_wind else ""
    if not SECOND_WINDS.left(c) and not work.lifts("second-wind"):
        night = work.when(next_night(work.state.options, c, work.began))
        raise LimitRefusal(
            f"{c.name} has used {c.winds_max} of {c.winds_max} second winds{last}.",
            f"They renew with a night's rest, which can end no sooner than {night}.",
            code="second-wind",
        )
    if c.winded and not work.lifts("second-wind"):
        raise LimitRefusal(
            f"{c.name} has had the one second wind that follows a fight{last}.",
            "The next can follow more damage, or the end of another combat.",
            code="second-wind",
        )
    if SECOND_WINDS.left(c):
        c.winds_used += 1
    c.winded, c.last_wind = True, work.moment(time=work.ends)
    c.last_busy = work.moment("took a second wind", work.ends)
    amounts = {work.rules.vitality.key: breather(c)}
    work.explain(SECOND_WIND, "level {} + {} for Con: {:points}", c.level, breather(c) - c.level, amounts)
    pools.heal(work, c, amounts)
