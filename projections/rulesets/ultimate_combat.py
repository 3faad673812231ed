"""Wounds and vigor, from Pathfinder's Ultimate Combat."""

from itertools import groupby

from projections.character import Pool, WithWounds
from projections.refusal import Refusal, refusal_of
from projections.rules.core import checks, pools
from projections.rules.core.declarations import CON, Check, Feat, Options, Recovery, Result, Throw
from projections.rules.core.features import Flags
from projections.rules.core.parts import Blows, Conditions, FirstLevel, Healing, Maxima
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage import criticals
from projections.rules.damage.blows import Landing
from projections.rules.recovery import rest
from projections.stored.events import Blow, Healed, Part
from projections.words import counted
from projections.workings import ARTICLE, RULING, Rule, Workings

POOLS = Rule(
    "ultimate-combat.pools", ARTICLE,
    "WP are twice the Con score, and the threshold is the Con score. Vigor is the hit die results, the first at its "
    "highest except for a mook, and 1 for each favored class level. Con never moves it.",
)  # fmt: skip
PRINTED = Rule(
    "ultimate-combat.printed", ARTICLE,
    "An imported creature's vigor is its printed hit points, less its Con modifier for each Hit Die.",
)  # fmt: skip
CRITICAL = Rule(
    "ultimate-combat.critical", ARTICLE,
    "A critical rolls its dice and modifiers as many times as the multiplier, and extras once. It also takes WP equal "
    "to its multiplier.",
)  # fmt: skip
PAST_DR = Rule(
    "ultimate-combat.past-dr", RULING, "DR does not stop those WP. A target that is immune to every part loses none."
)
WOUNDED = Rule(
    "ultimate-combat.wounded", ARTICLE,
    "At or below the threshold a character is wounded, and staggered while conscious. At 0 WP or less they are dead.",
)  # fmt: skip
ACTING = Rule(
    "ultimate-combat.acting", ARTICLE,
    "Acting while wounded costs 1 WP and a Con check at DC 10. Failure is unconsciousness.",
)  # fmt: skip
WAKING = Rule(
    "ultimate-combat.waking", RULING,
    "A wounded mook is unconscious. First aid wakes a character, and so does healing above the threshold.",
)  # fmt: skip
MAGIC = Rule(
    "ultimate-combat.magic", ARTICLE,
    "A spell heals one pool. To vigor it heals its roll. To WP it heals 1 for each die, or the caster level for heal.",
)  # fmt: skip
NEGATIVE = Rule(
    "ultimate-combat.negative", ARTICLE,
    "Negative energy comes off temporary points and vigor, and the excess is lost. Aimed at WP, it takes 1 for each "
    "die in place of its roll.",
)  # fmt: skip
NEGATIVE_SAVE = Rule(
    "ultimate-combat.negative-save",
    RULING,
    "A save and any defences apply to that count of dice. A critical does not multiply it.",
)
NIGHT = Rule("ultimate-combat.night", ARTICLE, "A night restores all vigor and 1 WP.")
FULL_DAY = Rule("ultimate-combat.full-day", RULING, "A full day restores level / 2 WP in all, at least 1.")
CARE = Rule("ultimate-combat.care", RULING, "A day of care restores twice that. Deadly wounds cannot be treated.")
LOST_CON = Rule(
    "ultimate-combat.con", ARTICLE,
    "Each point of Con damage lowers the WP maximum by 2, and each point of a penalty by 1. The threshold stays.",
)  # fmt: skip
MORE_CON = Rule(
    "ultimate-combat.con-bonus", RULING,
    "Each point of a Con bonus adds 2 to the WP maximum and 1 to the threshold. A bonus and a penalty each count in "
    "full. Each full 2 points of either move Fortitude saves and Con checks by 1.",
)  # fmt: skip
TOUGHNESS = Rule("feat.toughness", ARTICLE, "Toughness: +1 WP for each level.")
DIEHARD = Rule("feat.diehard", ARTICLE, "Diehard: no check to stay conscious. Acting still costs 1 WP.")
INITIATE = Rule("feat.deathless-initiate", ARTICLE, "Deathless Initiate: not staggered while wounded. Needs Diehard.")
MASTER = Rule("feat.deathless-master", ARTICLE, "Deathless Master: acting costs nothing. Needs Deathless Initiate.")

_IN_PLACE_OF = {pools.LEVELS: POOLS, pools.CON_DAMAGE: LOST_CON, pools.PASSING_CON: MORE_CON}


class VigorCharacter(WithWounds):
    threshold: int = 0

    @property
    def is_wounded(self) -> bool:
        return self.wp <= self.threshold and self.living

    @property
    def pays_to_act(self) -> bool:
        return self.is_wounded and "Deathless Master" not in self.feats


class _Maxima(Maxima[VigorCharacter]):
    def first_level(self, work: Workings, c: VigorCharacter) -> FirstLevel:
        return "roll" if c.role == "mook" else "max"

    def con_for_each_level(self, c: VigorCharacter) -> int:
        return 0

    def passing_con_for_each_level(self, options: Options, c: VigorCharacter) -> int:
        return 0

    def vitality_from(self, hit_points: int, hit_dice: int, con_modifier: int) -> int:
        return max(0, hit_points - con_modifier * hit_dice)

    def fit(self, work: Workings, c: VigorCharacter) -> int:
        c.wp_max, c.threshold = _own_wp(c), c.con
        if c.living:
            work.explain(POOLS, "Con {0} gives {1} WP and a threshold of {0}", c.con, 2 * c.con)
            if "Toughness" in c.feats:
                work.explain(TOUGHNESS, "Toughness adds {} WP", c.level)
        return 0

    def follow_passing_con(self, work: Workings, c: VigorCharacter) -> None:
        given = [points for effect in c.effects for score, points in effect.terms.bonuses if score == "con"]
        bonus, penalty = sum(points for points in given if points > 0), -sum(points for points in given if points < 0)
        maximum = max(0, _own_wp(c) + 2 * bonus - 2 * c.con_damage - penalty)
        if maximum != c.wp_max:
            words = "WP maximum {}, +{} for Con bonuses, -{} for damage and -{} for penalties: {}"
            work.explain(
                MORE_CON if bonus else LOST_CON, words, _own_wp(c), 2 * bonus, 2 * c.con_damage, penalty, maximum
            )
        c.wp_max, c.threshold = maximum, c.con + bonus

    def figures(self, c: VigorCharacter) -> list[str]:
        return [f"threshold {c.threshold}"]


class _Blows(Blows[VigorCharacter]):
    def throws(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        negative = [throw for throw in typed if _is_negative(blow, throw)]
        if blow.to and not negative:
            raise Refusal("Only negative energy can be aimed at WP.", "Give it the type negative.", code="conflict")
        if blow.to and not all(throw.dice.terms for throw in negative):
            raise Refusal("Aimed at WP it takes 1 for each die, so give its dice, such as 3d6.", code="conflict")
        return criticals.multiplied(blow, typed)

    def strike(self, work: Workings, c: VigorCharacter, blow: Blow) -> Landing:
        multiplier = criticals.explained_multiplier(work, blow, CRITICAL)
        landing = Landing(work, c, blow, multiplier, counted=_dice_aimed_at_wounds(work, c, blow))
        landing.reduce()
        self.land(work, c, landing)
        return landing

    def land(self, work: Workings, c: VigorCharacter, landing: Landing) -> None:
        if landing.nonlethal:
            landing.bruise()
        else:
            parts = zip(landing.amounts, landing.types, strict=True)
            for is_negative, alike in groupby(parts, key=lambda part: "negative" in part[1] and c.living):
                damage = sum(amount for amount, _ in alike)
                if not is_negative:
                    landing.spill(damage)
                elif landing.blow.to:
                    landing.wound(damage, NEGATIVE)
                else:
                    landing.scratch(damage, NEGATIVE, "negative energy takes vigor alone")
            criticals.wound_by_the_multiplier(landing, CRITICAL)
        landing.finish()


class _Conditions(Conditions[VigorCharacter]):
    checks = ("conscious",)
    worked_out = ("wounded", "staggered", "unconscious")

    def endurance(self, c: VigorCharacter) -> int:
        return c.wp - 1

    def settle(self, work: Workings, c: VigorCharacter, before: VigorCharacter, damaged: bool) -> None:
        if c.wp <= 0:
            work.explain(WOUNDED, "dead: {} WP is 0 or less", c.wp)
            pools.die(work, c)
        elif c.is_wounded:
            if not before.is_wounded:
                work.explain(WOUNDED, "wounded: {} WP is at or below the threshold of {}", c.wp, c.threshold)
            is_worse = c.wp < before.wp or not before.is_wounded
            if c.role == "mook" and is_worse and "unconscious" not in c.marks:
                work.explain(WAKING, "a wounded mook is unconscious")
                c.mark("unconscious")
            if "Diehard" in c.feats or "unconscious" in c.marks:
                c.cancel_check("conscious")
        elif before.is_wounded:
            work.explain(WAKING, "{} WP is above the threshold of {}: awake, and not wounded", c.wp, c.threshold)
            c.unmark("unconscious")
            c.cancel_check("conscious")

    def of(self, c: VigorCharacter) -> list[str]:
        if not c.is_wounded:
            return []
        if "unconscious" in c.marks:
            return ["wounded", "unconscious"]
        return ["wounded"] if "Deathless Initiate" in c.feats else ["wounded", "staggered"]

    def begin_turn(self, work: Workings, c: VigorCharacter) -> None:
        if c.pays_to_act and not work.rules.is_unconscious(c):
            checks.remind_of_acting(work, c, ACTING, "wounded: an action costs 1 WP.")

    def act(self, work: Workings, c: VigorCharacter) -> None:
        checks.require_settled(c, "conscious", "the check to stay conscious")
        if c.pays_to_act:
            before = c.copy()
            pools.pay(work, c, ACTING, "acting while wounded")
            if "Diehard" in c.feats:
                work.explain(DIEHARD, "Diehard needs no check")
            else:
                c.owe("conscious")
            pools.note_damage(work, c)
            pools.settle(work, c, before, damaged=True)

    def check(self, options: Options, c: VigorCharacter, name: str) -> Check:
        return Check(name, "Con check", ACTING, 10, "con")

    def checked(self, work: Workings, c: VigorCharacter, result: Result) -> None:
        if result.margin < 0:
            work.explain(ACTING, "falls unconscious")
            c.mark("unconscious")

    def needs_first_aid(self, c: VigorCharacter) -> bool:
        return "unconscious" in c.marks

    def first_aid(self, work: Workings, c: VigorCharacter) -> None:
        work.explain(WAKING, "awake, and still wounded")
        c.unmark("unconscious")


class _Healing(Healing[VigorCharacter]):
    recovery_rules = (NIGHT, FULL_DAY, CARE)

    def rolls_healing(self, spell: Healed) -> bool:
        return not spell.to

    def needs_a_source(self, spell: Healed) -> bool:
        return False

    def heal(self, work: Workings, c: VigorCharacter, spell: Healed) -> None:
        if spell.to and not c.living:
            raise refusal_of(c.name, "is unliving, and has no WP to heal", "Leave out `to`.", code="unliving")
        if spell.to:
            amounts = {"wp": spell.dice or spell.caster_level}
            work.explain(MAGIC, "1 for each {}: {:points}", "die" if spell.dice else "caster level", amounts)
        else:
            amounts = {"vp": spell.roll.total() if spell.roll else 0}
            if c.wp_damage and not c.vp_damage:
                work.announce(MAGIC, "their vigor is full, and WP heal only from a spell that is aimed at them")
        pools.heal(work, c, amounts)

    def recovery(self, c: VigorCharacter) -> Recovery:
        in_a_day = max(1, c.level // 2)
        return Recovery(
            night={"vp": c.vp_max, "wp": 1, CON: 1},
            full_day={"vp": c.vp_max, "wp": in_a_day, CON: 2},
            care={"vp": c.vp_max, "wp": 2 * in_a_day, CON: 4},
        )


def _own_wp(c: VigorCharacter) -> int:
    return 2 * c.con + (c.level if "Toughness" in c.feats else 0)


def _is_negative(blow: Blow, part: Part | Throw) -> bool:
    return "negative" in ((part.type,) if part.type else blow.types)


def _dice_aimed_at_wounds(work: Workings, c: VigorCharacter, blow: Blow) -> dict[Part, int]:
    """The unliving have no WP, so for them the roll counts."""
    if not (blow.to and c.living):
        return {}
    dice = {part: len(part.sides) // (part.repeats + 1) for part in blow.parts if _is_negative(blow, part)}
    for count in dice.values():
        work.announce(
            NEGATIVE, "aimed at WP, it takes {} for the dice as typed, whatever they roll", counted(count, "point")
        )
    return dice


RULE_SET = RuleSet(
    name="ultimate-combat",
    article="Wounds and Vigor",
    summary="The variant in Pathfinder's Ultimate Combat. Vigor, which the shared rules call VP, returns overnight.",
    character=VigorCharacter,
    pools=(
        Pool("vp", "Vigor", "vp_max", "vp_damage", also_called=("vigor", "vitality")),
        Pool("wp", "WP", "wp_max", "wp_damage", goes_below_zero=True, holds_wounds=True, also_called=("wounds",)),
    ),
    options=rest.OPTIONS,
    features=(Flags("multiplier", "to"),),
    instead={"augment": "To heal wound points, give `to` as wp."},
    feats=(
        Feat("Toughness", TOUGHNESS),
        Feat("Diehard", DIEHARD),
        Feat("Deathless Initiate", INITIATE, needs_feat="Diehard"),
        Feat("Deathless Master", MASTER, needs_feat="Deathless Initiate"),
    ),
    rules=(
        *(POOLS, PRINTED, CRITICAL, PAST_DR, WOUNDED, ACTING, WAKING, MAGIC, NEGATIVE, NEGATIVE_SAVE),
        *(NIGHT, FULL_DAY, CARE, LOST_CON, MORE_CON, TOUGHNESS, DIEHARD, INITIATE, MASTER),
    ),
    in_place_of=_IN_PLACE_OF,
    not_played=(
        "The other prerequisites of the Deathless feats.",
        "The harm spell. Record what it takes with adjust.",
        "Con drain as a thing apart from a lower score.",
    ),
    maxima=_Maxima(),
    blows=_Blows(),
    conditions=_Conditions(),
    healing=_Healing(),
)
