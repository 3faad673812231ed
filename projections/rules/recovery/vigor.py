"""Magic, rest and second wind as the first article has them. Dragon Heresy borrows all three."""

from projections.character import Character, Moment, Pool, WithWounds
from projections.refusal import LimitRefusal, refusal_of
from projections.rules.core import checks, pools
from projections.rules.core.declarations import CON, Recovery
from projections.rules.core.judges import judges
from projections.rules.core.nights import next_night
from projections.rules.core.protocol import RuleSet, Workings
from projections.stored.events import Healed, SecondWindTaken
from projections.workings import ARTICLE, RULING, Rule

MAGIC = Rule(
    "heal.magic", ARTICLE,
    "A spell's roll restores VP. It restores WP equal to its number of dice + caster level / 5, "
    "and at most twice the number of dice.", home="bloodied",
)  # fmt: skip
HEAL_SPELL = Rule("heal.heal", RULING, "The heal spell has no dice, and restores WP equal to the caster level.")
NIGHT = Rule("rest.night", ARTICLE, "A night restores all VP, 1 WP and every second wind.", home="bloodied")
FULL_DAY = Rule("rest.full-day", ARTICLE, "A full day restores Con modifier WP, at least 2.", home="bloodied")
CARE = Rule("rest.care", ARTICLE, "A day of care restores 3 WP, plus a positive Con modifier.", home="bloodied")
TOTALS = Rule("rest.totals", RULING, "The totals for a full day and for care include the night's point.")
SECOND_WIND = Rule(
    "second-wind", ARTICLE,
    "A second wind takes 5 minutes outside combat, and restores level + Con modifier VP, at least level. Uses equal "
    "the Con modifier, at least 1, and only a night renews them. Only one follows each fight.", home="bloodied",
)  # fmt: skip
NEXT_WIND = Rule(
    "second-wind.again", RULING,
    "A further second wind needs a combat to have ended, or damage taken, since the last. At full VP it is refused.",
)  # fmt: skip
RULES = (MAGIC, HEAL_SPELL, NIGHT, FULL_DAY, CARE, TOTALS, SECOND_WIND, NEXT_WIND)
RECOVERY_RULES = (NIGHT, FULL_DAY, CARE)
SECOND_WINDS = Pool("second_winds", "second winds", "winds_max", "winds_used")


class WithSecondWind(WithWounds):
    winds_max: int = 0
    winds_used: int = 0
    last_wind: Moment | None = None
    winded: bool = False  # has had the one second wind that follows a fight


def heal(work: Workings, c: Character, spell: Healed) -> None:
    vitality, wounds = work.rules.vitality, work.rules.wounds
    amounts = {vitality.key: spell.roll.total() if spell.roll else 0}
    if c.living and "vp-only" not in spell.flags:
        if spell.dice:
            amounts[wounds.key] = min(spell.dice + spell.caster_level // 5, 2 * spell.dice)
            words = "{} for the dice + caster level {} / 5, at most {}: {} {}"
            work.explain(
                MAGIC, words, spell.dice, spell.caster_level, 2 * spell.dice, amounts[wounds.key], wounds.label
            )
        else:
            amounts[wounds.key] = spell.caster_level
            work.explain(HEAL_SPELL, "caster level {0}: {0} {1}", spell.caster_level, wounds.label)
    pools.heal(work, c, amounts)


def recovery(rules: RuleSet, c: Character) -> Recovery:
    vitality, wounds = rules.vitality.key, rules.wounds.key
    return Recovery(
        night={vitality: c.vp_max, wounds: 1, CON: 1},
        full_day={vitality: c.vp_max, wounds: max(2, c.con_modifier), CON: 2},
        care={vitality: c.vp_max, wounds: 3 + max(0, c.con_modifier), CON: 4},
    )


def breather(c: Character) -> int:
    """The VP of a second wind."""
    return c.level + max(0, c.con_modifier)


@judges(SecondWindTaken)
def second_wind(work: Workings, c: WithSecondWind, _: SecondWindTaken) -> None:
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
