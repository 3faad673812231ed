"""The default rule set, from "Wounds and Vitality (ie: Vigor)"."""

from projections.character import Character, Pool
from projections.refusal import LimitRefusal, Refusal, advise, advise_with_blanks, refusal_of
from projections.rules.core import checks, pools
from projections.rules.core.attack_rolls import Aim, Verdict, against_armor_class
from projections.rules.core.declarations import Amounts, Check, Feat, Option, Options, Result, Throw
from projections.rules.core.features import Feature, Flags
from projections.rules.core.judges import Judge
from projections.rules.core.parts import Blows, Conditions, FirstLevel, Maxima
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage import criticals, traits
from projections.rules.damage.blows import ATTACKED_FOR, SURE, Landing
from projections.rules.recovery import rest, second_wind, treatment, vigor
from projections.stored.events import Blow, Healed, Lifted
from projections.workings import ARTICLE, RULING, Rule, Workings

POOLS = Rule("bloodied.pools", ARTICLE, "WP equal the Con score. VP come from every level after the first.")
CRITICAL = Rule(
    "bloodied.critical",
    ARTICLE,
    "A critical also takes WP equal to its multiplier, straight to WP, whatever DR stopped.",
)
CRITICAL_DICE = Rule(
    "bloodied.critical-dice", RULING,
    "A critical rolls its dice and modifiers as many times as the multiplier, and extras once. "
    "It takes no WP from a target that is immune to every part.",
)  # fmt: skip
SURPRISE = Rule(
    "bloodied.surprise", ARTICLE,
    "The surprised are flat-footed until their first turn, and the first blow to land on each of them "
    "in the surprise round is an automatic critical threat.",
)  # fmt: skip
BLOODIED = Rule(
    "bloodied.bloodied", ARTICLE,
    "At 0 WP or less a character is bloodied and staggered, and a mook is unconscious. "
    "At minus the Con score they are dead.",
)  # fmt: skip
ACTING = Rule(
    "bloodied.acting", ARTICLE,
    "Acting while bloodied costs 1 WP and a Con check, at DC 10 + all WP damage. Failure is unconsciousness.",
)  # fmt: skip
WAKING = Rule("bloodied.waking", RULING, "Healing to 1 WP or more wakes a character.")
FIRST_AID = Rule(
    "bloodied.first-aid",
    ARTICLE,
    "First aid wakes the bloodied, who stay staggered but act at no cost and with no check.",
)
MERCY = Rule(
    "bloodied.mercy",
    ARTICLE,
    "A mercy, from a paladin of level 6 or more, removes bloodied and staggered at 0 WP or less.",
)
RELIEF = Rule(
    "bloodied.relief", RULING,
    "First aid and a mercy wake the character, cancel a check owed, and last until they lose WP or reach 1 WP.",
)  # fmt: skip
TREAT = Rule(
    "bloodied.treat", ARTICLE,
    "Treating deadly wounds restores level + Con modifier VP, at least level, and 1 WP, "
    "plus 1 WP for each full 10 over the DC.",
)  # fmt: skip
DIEHARD = Rule("feat.diehard", ARTICLE, "Diehard: no check to stay conscious. Acting still costs 1 WP.")
FEROCITY = Rule("trait.ferocity", RULING, "Ferocity is as Diehard, and keeps even a mook on its feet.")
ENDURANCE = Rule("feat.combat-endurance", ARTICLE, "Combat Endurance: +3 VP, and +1 for each level past 3.")
MORE_WIND = Rule(
    "feat.improved-second-wind", ARTICLE, "Improved Second Wind: +1 use. Needs Con 14 and Combat Endurance. Stacks."
)
TOUGHNESS = Rule("feat.toughness", ARTICLE, "Toughness: +1 WP for each level. Death is still at minus Con.")
UNCANNY_DODGE = Rule("feat.uncanny-dodge", ARTICLE, "Uncanny Dodge: never flat-footed from surprise.")

_RELIEFS = ("first-aid", "mercy")
_UNSTRUCK = "unstruck"
FIRST_LEVEL_VP = Option(
    "first_level_vp", "none", "Whether the first level grants VP too",
    {"none": "No", "max": "Yes, with its hit die at its highest"},
)  # fmt: skip
CONSCIOUS_DC = Option(
    "conscious_dc", "total", "The DC to stay conscious after acting while bloodied",
    {"total": "10 + all WP damage, which few can pass", "below-zero": "10 + the points below zero"},
)  # fmt: skip


class BloodiedCharacter(second_wind.WithSecondWind):
    pass


class _Maxima(Maxima[BloodiedCharacter]):
    def first_level(self, work: Workings, c: BloodiedCharacter) -> FirstLevel:
        return "max" if FIRST_LEVEL_VP.is_set_to("max", work.state.options) else "none"

    def passing_con_for_each_level(self, options: Options, c: BloodiedCharacter) -> int:
        return vigor.passing_con(options, c)

    def fit(self, work: Workings, c: BloodiedCharacter) -> int:
        c.wp_max = c.con
        if c.living:
            work.explain(POOLS, "Con {0} gives {0} WP", c.con)
            if "Toughness" in c.feats:
                c.wp_max += c.level
                work.explain(TOUGHNESS, "Toughness adds {} WP", c.level)
        if "Combat Endurance" not in c.feats:
            return 0
        work.explain(ENDURANCE, "Combat Endurance adds {} VP", max(3, c.level))
        return max(3, c.level)


class _Blows(Blows[BloodiedCharacter]):
    def throws(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        return criticals.multiplied(blow, typed)

    def decide(self, work: Workings, aim: Aim) -> Verdict:
        if not _is_unstruck(aim.target):
            return super().decide(work, aim)
        work.explain(SURPRISE, "surprised, so a hit is a threat whatever its face")
        return against_armor_class(work, aim, threat=1)

    def strike(self, work: Workings, c: BloodiedCharacter, blow: Blow) -> Landing:
        multiplier = criticals.explained_multiplier(work, blow, CRITICAL_DICE)
        landing = Landing(work, c, blow, multiplier)
        landing.reduce()
        if landing.nonlethal:
            landing.bruise()
        else:
            landing.spill(sum(landing.amounts))
            criticals.wound_by_the_multiplier(landing, CRITICAL)
        landing.finish()
        if c.marks and _is_unstruck(c) and not _took_no_attack_roll(work, blow):
            c.unmark(_UNSTRUCK)
            if not (multiplier or ATTACKED_FOR in blow.flags or traits.against_criticals(c, blow)):
                _threaten(work, blow)
        return landing


class _Conditions(Conditions[BloodiedCharacter]):
    checks = ("conscious",)
    worked_out = ("bloodied", "staggered", "unconscious", "flat-footed", *_RELIEFS)

    def begin(self, work: Workings) -> None:
        if CONSCIOUS_DC.is_set_to("total", work.state.options):
            words = "As written, the check to stay conscious is out of reach for most characters."
            gentler = advise("For a gentler one", "house-rule", option=CONSCIOUS_DC.name, value="below-zero")
            work.announce(ACTING, words, advice=gentler)

    def surprise(self, work: Workings, c: BloodiedCharacter) -> None:
        if "Uncanny Dodge" in c.feats:
            work.explain(UNCANNY_DODGE, "Uncanny Dodge: surprised, but not flat-footed")
        else:
            work.explain(SURPRISE, "surprised, and flat-footed until their first turn")
            c.mark("flat-footed", _UNSTRUCK)

    def begin_turn(self, work: Workings, c: BloodiedCharacter) -> None:
        if c.marks:
            self.leave_combat(work, c)
        if _pays_to_act(c) and not work.rules.is_unconscious(c):
            checks.remind_of_acting(work, c, ACTING, "bloodied: an action costs 1 WP.")

    def leave_combat(self, work: Workings, c: BloodiedCharacter) -> None:
        c.unmark("flat-footed", _UNSTRUCK)

    def endurance(self, c: BloodiedCharacter) -> int:
        return c.wp + c.con - 1

    def settle(self, work: Workings, c: BloodiedCharacter, before: BloodiedCharacter, damaged: bool) -> None:
        wp = c.wp
        if wp > 0:
            if before.wp <= 0:
                work.explain(WAKING, "at {} WP: no longer bloodied, and awake", wp)
                c.unmark("unconscious", *_RELIEFS)
                c.cancel_check("conscious")
            return
        if wp <= -c.con:
            work.explain(BLOODIED, "dead: {} WP is minus Con ({}) or less", wp, -c.con)
            pools.die(work, c)
            return
        if before.wp > 0:
            work.explain(BLOODIED, "bloodied: {} WP is 0 or less. Death is at {}", wp, -c.con)
        if wp < before.wp and not _pays_to_act(c):
            work.explain(RELIEF, "lost WP, so first aid or a mercy no longer holds")
            c.unmark(*_RELIEFS)
        if c.role == "mook" and not c.has_trait("ferocity") and _pays_to_act(c) and "unconscious" not in c.marks:
            work.explain(BLOODIED, "a bloodied mook is unconscious")
            c.mark("unconscious")
        if "Diehard" in c.feats or c.has_trait("ferocity"):
            c.cancel_check("conscious")

    def of(self, c: BloodiedCharacter) -> list[str]:
        shown = [mark for mark in c.marks if mark in self.worked_out] if c.marks else []
        if c.wp_damage < c.wp_max or not c.living or "mercy" in c.marks:
            return shown
        if "unconscious" in c.marks:
            return ["bloodied", *shown]
        return ["bloodied", "staggered", *shown]

    def act(self, work: Workings, c: BloodiedCharacter) -> None:
        checks.require_settled(c, "conscious", "the check to stay conscious")
        if not _pays_to_act(c):
            return
        before = c.copy()
        pools.pay(work, c, ACTING, "acting while bloodied")
        if "Diehard" in c.feats:
            work.explain(DIEHARD, "Diehard needs no check")
        elif c.has_trait("ferocity"):
            work.explain(FEROCITY, "ferocity needs no check")
        else:
            c.owe("conscious")
        pools.note_damage(work, c)
        pools.settle(work, c, before, damaged=True)

    def check(self, options: Options, c: BloodiedCharacter, name: str) -> Check:
        if CONSCIOUS_DC.is_set_to("below-zero", options):
            return Check(name, "Con check", ACTING, 10 - c.wp, "con")
        return Check(name, "Con check", ACTING, 10 + c.wp_damage, "con", gentler=(CONSCIOUS_DC, "below-zero"))

    def checked(self, work: Workings, c: BloodiedCharacter, result: Result) -> None:
        if result.margin < 0:
            work.explain(ACTING, "falls unconscious")
            c.mark("unconscious")

    def needs_first_aid(self, c: BloodiedCharacter) -> bool:
        return _pays_to_act(c)

    def first_aid(self, work: Workings, c: BloodiedCharacter) -> None:
        work.explain(FIRST_AID, "awake, and acts at no cost until they next lose WP")
        _relieve(c, "first-aid")


class _Mercy(Feature):
    words = ("mercy",)
    liftable = ("bloodied",)

    def judges(self) -> tuple[Judge[Lifted]]:
        return (Judge(Lifted, self.lift),)

    def healed(self, work: Workings, c: BloodiedCharacter, spell: Healed) -> None:
        if "mercy" not in spell.flags:
            return
        if spell.source != "lay-on-hands":
            raise Refusal("A mercy comes only with lay-on-hands.", code="conflict")
        if spell.caster_level < 6 and not work.lifts("prerequisite"):
            raise LimitRefusal(
                f"A mercy needs a paladin of level 6 or more, not {spell.caster_level}.",
                "Give `caster_level`.",
                code="prerequisite",
            )
        if c.living and c.wp <= 0:
            work.explain(MERCY, "the mercy lifts bloodied and staggered")
            _relieve(c, "mercy")

    def lift(self, work: Workings, c: BloodiedCharacter, event: Lifted) -> None:
        if event.condition not in work.rules.conditions.of(c):
            raise refusal_of(c.name, f"is not {event.condition}", code="nothing-to-do")
        work.explain(MERCY, "as by a mercy, bloodied and staggered are lifted")
        _relieve(c, "mercy")


def _treated(work: Workings, c: Character, margin: int) -> Amounts:
    amounts = {"vp": second_wind.breather(c), "wp": 1 + margin // 10}
    work.explain(TREAT, "at level {}, and {} over the DC: {:points}", c.level, margin, amounts)
    return amounts


def _is_unstruck(c: Character) -> bool:
    return _UNSTRUCK in c.marks and "surprised" in c.marks


def _took_no_attack_roll(work: Workings, blow: Blow) -> bool:
    if ATTACKED_FOR in blow.flags or SURE in blow.flags:
        return SURE in blow.flags
    is_halved_for_anyone = any(isinstance(event, Blow) and event.half for event in work.recorded.events)
    return work.follows("damage-types") and ("area" in blow.flags or is_halved_for_anyone)


def _threaten(work: Workings, blow: Blow) -> None:
    if len(work.recorded.events) > 1:
        work.announce(
            SURPRISE, "a critical threat if it took an attack roll; record a confirmed one by itself, with crit"
        )
        return
    if blow.parts[0].faces:
        advice = advise("If confirmed", "amend", entry=work.place, crit=2)
    else:
        advice = advise_with_blanks("If confirmed", "amend", "amount", entry=work.place, crit=2)
    work.announce(SURPRISE, "an automatic critical threat.", advice=advice)


def _pays_to_act(c: BloodiedCharacter) -> bool:
    return c.wp_damage >= c.wp_max and c.living and "first-aid" not in c.marks and "mercy" not in c.marks


def _relieve(c: BloodiedCharacter, relief: str) -> None:
    c.unmark("unconscious", *_RELIEFS)
    c.mark(relief)
    c.cancel_check("conscious")


RULE_SET = RuleSet(
    name="bloodied",
    article="Wounds and Vitality (ie: Vigor)",
    summary="A 2013 Pathfinder house rule. Vitality soaks damage first; at 0 wound points every action costs one.",
    character=BloodiedCharacter,
    pools=(
        Pool("vp", "VP", "vp_max", "vp_damage", also_called=("vigor", "vitality")),
        Pool("wp", "WP", "wp_max", "wp_damage", goes_below_zero=True, holds_wounds=True, also_called=("wounds",)),
    ),
    options=(FIRST_LEVEL_VP, CONSCIOUS_DC, vigor.CON_DAMAGE, *rest.OPTIONS),
    features=(
        second_wind.SecondWind("Improved Second Wind"),
        treatment.Treatment(_treated),
        _Mercy(),
        Flags("multiplier"),
    ),
    feats=(
        Feat("Diehard", DIEHARD),
        Feat("Combat Endurance", ENDURANCE),
        Feat(
            "Improved Second Wind",
            MORE_WIND,
            stacks=True,
            needs_con=14,
            needs_feat="Combat Endurance",
            also_typed="Second Wind, Improved",
        ),
        Feat("Toughness", TOUGHNESS),
        Feat("Uncanny Dodge", UNCANNY_DODGE),
    ),
    rules=(
        *(POOLS, CRITICAL, CRITICAL_DICE, SURPRISE, BLOODIED, ACTING, WAKING, FIRST_AID, MERCY, RELIEF),
        *(*vigor.RULES, *second_wind.RULES, TREAT, treatment.LIMITS),
        *(DIEHARD, FEROCITY, ENDURANCE, MORE_WIND, TOUGHNESS, UNCANNY_DODGE),
    ),
    maxima=_Maxima(),
    blows=_Blows(),
    conditions=_Conditions(),
    healing=vigor.VigorHealing(),
)
