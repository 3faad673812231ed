"""Con, magic and rest as the first article has them. Dragon Heresy borrows all three."""

from projections.character import Character
from projections.rules.core import pools
from projections.rules.core.declarations import CON, Option, Options, Recovery
from projections.rules.core.parts import Healing
from projections.stored.events import Healed
from projections.workings import ARTICLE, RULING, Rule, Workings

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
RULES = (MAGIC, HEAL_SPELL, NIGHT, FULL_DAY, CARE, TOTALS)


CON_DAMAGE = Option(
    "con_damage", "checks", "What Con damage lowers",
    {"checks": "Only checks and saves", "vitality": "The VP maximum too"},
)  # fmt: skip


def passing_con(options: Options, c: Character) -> int:
    return c.con_shift - c.con_loss if CON_DAMAGE.is_set_to("vitality", options) else c.con_shift


class VigorHealing(Healing[Character]):
    recovery_rules = (NIGHT, FULL_DAY, CARE)

    def heal(self, work: Workings, c: Character, spell: Healed) -> None:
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

    def recovery(self, c: Character) -> Recovery:
        return Recovery(
            night={"vp": c.vp_max, "wp": 1, CON: 1},
            full_day={"vp": c.vp_max, "wp": max(2, c.con_modifier), CON: 2},
            care={"vp": c.vp_max, "wp": 3 + max(0, c.con_modifier), CON: 4},
        )
