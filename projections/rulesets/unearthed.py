"""Vitality and wound points, from Unearthed Arcana."""

from msgspec.structs import replace

from projections.character import Pool, WithWounds
from projections.lasting import Condition
from projections.refusal import refusal_of
from projections.rules.core import checks, pools
from projections.rules.core.attack_rolls import Aim, Verdict, against_armor_class
from projections.rules.core.declarations import CON, Check, Dice, Feat, Hourly, Options, Recovery, Result, Throw
from projections.rules.core.features import Feature, Flags
from projections.rules.core.judges import Judge
from projections.rules.core.parts import Blows, Conditions, FirstLevel, Healing, Maxima
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage import blows
from projections.rules.damage.blows import ATTACKED_FOR, Landing
from projections.rules.damage.damage_types import counting_as
from projections.rules.effects import conditions, spans
from projections.rules.recovery import healing, mending, rest
from projections.stored.events import Blow, Critical, Healed, Lifted
from projections.stored.sheet import by_size
from projections.words import counted
from projections.workings import ARTICLE, CORE, RULING, Rule, Workings

POOLS = Rule(
    "unearthed.pools", ARTICLE,
    "VP come from every level, the first at its highest. A mook that is added with a hit die has an NPC class, and no "
    "VP. WP equal Con, times 1/8 if fine, 1/4 diminutive, 1/2 tiny, 2 huge, 4 gargantuan and 8 colossal. "
    "They stop at 0.",
)  # fmt: skip
CRITICAL = Rule(
    "unearthed.critical", ARTICLE,
    "A critical is rolled once, extras included, and goes straight to WP, ignoring DR. A multiplier changes no "
    "damage: each step above 2 widens the weapon's threat range by 1.",
)  # fmt: skip
NONLETHAL = Rule("unearthed.nonlethal", ARTICLE, "Nonlethal damage is ordinary damage.")
FATIGUE = Rule("unearthed.fatigue", ARTICLE, "Losing WP to damage fatigues, until a night or until WP are full.")
STUN = Rule(
    "unearthed.stun", ARTICLE,
    "Each blow that takes WP and leaves some owes a Fortitude save, at DC 5 + the WP that it took. Failure stuns for "
    "1d4 rounds, and of two the later end holds. First aid ends that.",
)  # fmt: skip
COLLAPSE = Rule(
    "unearthed.collapse", ARTICLE,
    "At 0 WP a character owes a Fortitude save at DC 15. A pass is disabled, and a failure unconscious and dying. A "
    "standard action by the disabled starts dying, and so does damage that reaches WP.",
)  # fmt: skip
AT_ZERO = Rule(
    "unearthed.at-zero", RULING,
    "Reaching 0 WP cancels the saves against stun, and so do full WP. A mook at 0 WP is unconscious with no roll, and "
    "further damage to WP kills it. Nobody acts while they owe the save at 0 WP.",
)  # fmt: skip
DYING = Rule(
    "unearthed.dying", ARTICLE,
    "The dying make a Fortitude save each round, at DC 10 and +1 for each earlier one. Failure is death, passing by 5 "
    "is stable, and by 10 awake and disabled. First aid makes them stable.",
)  # fmt: skip
TENDED = Rule(
    "unearthed.tended", RULING,
    "The stable are taken to be tended, and make no hourly roll. At 1 WP or more all these states end.",
)  # fmt: skip
NATURALS = Rule("unearthed.naturals", CORE, "On these saves a natural 1 fails and a 20 passes.")
HOURS = Rule(
    "unearthed.hours", RULING,
    "VP return at the character's level for each full hour since they were last damaged, resting or not. An hour that "
    "ends under care counts twice. The dying regain none.",
)  # fmt: skip
NIGHT = Rule("unearthed.night", ARTICLE, "A night restores 1 WP for each level.")
FULL_DAY = Rule("unearthed.full-day", ARTICLE, "A full day restores twice that in all.")
CARE = Rule("unearthed.care", ARTICLE, "A day of care restores four times that. Deadly wounds cannot be treated.")
MAGIC = Rule(
    "unearthed.magic", ARTICLE,
    "A spell's dice restore VP, and its bonus WP. The heal spell restores WP first, and VP with the rest.",
)  # fmt: skip
CURRENT_CON = Rule(
    "unearthed.con", ARTICLE,
    "Con is the current score. Each point of damage, bonus or penalty moves the WP maximum by 1, and each point of "
    "the modifier moves the VP maximum by the level, and Fortitude saves by 1.",
)  # fmt: skip
REGENERATION = Rule(
    "unearthed.regeneration", ARTICLE,
    "All damage to a creature that regenerates, a critical's too, comes off VP alone, and the excess is lost. It "
    "regains VP only, and is fatigued while it has none.",
)  # fmt: skip
LISTED_TYPES = Rule(
    "unearthed.listed-types", RULING,
    "A type that its regeneration lists goes straight to WP, with no save to turn it to VP, and switches nothing off. "
    "The unliving have one pool, and regenerate as under the other rule sets.",
)  # fmt: skip
TOUGHNESS = Rule("feat.toughness", ARTICLE, "Toughness: +3 WP. Stacks.")

_VP = Pool("vp", "VP", "vp_max", "vp_damage", also_called=("vigor", "vitality"))
_AT_ZERO = ("disabled", "unconscious", "dying", "stable")
_IN_PLACE_OF = {
    blows.NONLETHAL: NONLETHAL,
    blows.REGENERATION: LISTED_TYPES,
    mending.REGROWTH: REGENERATION,
    pools.CON_DAMAGE: CURRENT_CON,
    pools.PASSING_CON: CURRENT_CON,
}


class UnearthedCharacter(WithWounds):
    stuns: tuple[int, ...] = ()  # the DC of each save, while any is owed
    stunned_until: int | None = None  # by a wound, which first aid can end
    saves_made: int = 0  # since they last became dying


class _Maxima(Maxima[UnearthedCharacter]):
    def first_level(self, work: Workings, c: UnearthedCharacter) -> FirstLevel:
        if c.role != "mook":
            return "max"
        return "never" if c.living and c.first_die else "roll"

    def fit(self, work: Workings, c: UnearthedCharacter) -> int:
        c.wp_max = _own_wp(c)
        if c.living:
            work.explain(POOLS, "Con {}, {}: {} WP", c.con, c.sheet.size or "medium", by_size(c.con, c.sheet.size))
            if "Toughness" in c.feats:
                work.explain(TOUGHNESS, "Toughness adds {} WP", 3 * c.feats.count("Toughness"))
        if self.first_level(work, c) == "never":
            work.explain(POOLS, "a mook's levels give no VP")
        return 0

    def follow_passing_con(self, work: Workings, c: UnearthedCharacter) -> None:
        moved = c.bonus("con") - c.con_damage
        was, c.wp_max = c.wp_max, max(1, _own_wp(c) + moved)
        c.wp_damage = min(c.wp_damage, c.wp_max)
        if c.wp_max != was:
            work.explain(CURRENT_CON, "WP maximum {}, and {:+} for Con: {}", _own_wp(c), moved, c.wp_max)


class _Blows(Blows[UnearthedCharacter]):
    def throws(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        return typed

    def decide(self, work: Workings, aim: Aim) -> Verdict:
        threat = aim.action.threat - (aim.action.multiplier - 2)
        if threat != aim.action.threat:
            with work.secretly(True):
                work.explain(CRITICAL, "x{} widens the threat range to {}-20", aim.action.multiplier, max(2, threat))
        return against_armor_class(work, aim, threat)

    def strike(self, work: Workings, c: UnearthedCharacter, blow: Blow) -> Landing:
        multiplier = blow.multiplier if isinstance(blow, Critical) else 0
        if multiplier > 2 and ATTACKED_FOR not in blow.flags:
            words = "x{} adds no damage: it widens the weapon's threat range by {}"
            work.announce(CRITICAL, words, multiplier, multiplier - 2)
        landing = Landing(work, c, blow, multiplier)
        landing.reduce(ignoring_dr=multiplier > 0)
        self.land(work, c, landing)
        if landing.wounded and c.wp > 0 and not c.dead:
            taken = work.rules.wounds.left(landing.before) - c.wp
            work.explain(STUN, "owes a Fortitude save at DC 5 + {}", taken)
            c.stuns = (*_stuns_owed(c), 5 + taken)
            c.owe("stun")
        return landing

    def land(self, work: Workings, c: UnearthedCharacter, landing: Landing) -> None:
        damage = sum(landing.amounts)
        if c.living and (regeneration := c.regeneration):
            parts = zip(landing.amounts, landing.types, strict=True)
            listed = sum(amount for amount, types in parts if regeneration.stopping(counting_as(types)))
            landing.scratch(damage - listed, REGENERATION, "it regenerates, so this takes VP alone")
            landing.wound(listed, LISTED_TYPES)
        elif landing.multiplier:
            work.explain(CRITICAL, "a critical: {} goes straight to WP, past any DR", damage)
            landing.wound(damage, CRITICAL)
        else:
            landing.spill(damage)
        landing.finish()

    def has_the_shared_regeneration(self, c: UnearthedCharacter) -> bool:
        return not c.living


class _Conditions(Conditions[UnearthedCharacter]):
    checks = ("stun", "collapse", "fortitude")
    dice_on_failing = {"stun": Dice("1d4", ((1, 4),), 0)}
    worked_out = ("fatigued", *_AT_ZERO)

    def endurance(self, c: UnearthedCharacter) -> int:
        return c.wp

    def settle(self, work: Workings, c: UnearthedCharacter, before: UnearthedCharacter, damaged: bool) -> None:
        went_past_zero, c.wp_damage = c.wp < 0, min(c.wp_damage, c.wp_max)
        if damaged and c.wp_damage > before.wp_damage and "fatigued" not in c.marks:
            work.explain(FATIGUE, "has lost WP, and is fatigued")
            c.mark("fatigued")
        if not c.wp_damage:
            c.unmark("fatigued")
            c.cancel_check("stun")
        if c.wp > 0:
            if before.wp <= 0:
                work.explain(TENDED, "at {} WP: awake, and no longer disabled", c.wp)
                c.unmark(*_AT_ZERO)
                c.cancel_check("collapse", "fortitude")
        elif before.wp > 0:
            _reach_zero(work, c)
        elif went_past_zero and c.role == "mook":
            work.explain(AT_ZERO, "dead: a mook at 0 WP took more")
            pools.die(work, c)
        elif went_past_zero:
            _start_dying(work, c, "took damage at 0 WP")

    def of(self, c: UnearthedCharacter) -> list[str]:
        shown = [mark for mark in c.marks if mark in self.worked_out]
        is_spent = c.regeneration and c.vp <= 0 and c.living
        return ["fatigued", *shown] if is_spent and "fatigued" not in shown else shown

    def begin_turn(self, work: Workings, c: UnearthedCharacter) -> None:
        if "disabled" in c.marks:
            checks.remind_of_acting(work, c, COLLAPSE, "disabled: a standard action starts dying.")

    def act(self, work: Workings, c: UnearthedCharacter) -> None:
        checks.require_settled(c, "collapse", "the save for being at 0 WP")
        if "disabled" in c.marks:
            _start_dying(work, c, "acted while disabled")

    def owed(self, options: Options, c: UnearthedCharacter) -> list[Check]:
        found = super().owed(options, c)
        return [*found, *(replace(found[0], dc=dc) for dc in _stuns_owed(c)[1:])]

    def check(self, options: Options, c: UnearthedCharacter, name: str) -> Check:
        if name == "stun":
            return Check(name, "Fortitude save against stun", STUN, c.stuns[0], "fort", naturals=True)
        if name == "collapse":
            return Check(name, "Fortitude save at 0 WP", COLLAPSE, 15, "fort", naturals=True)
        dc, when = 10 + c.saves_made, "once a round"
        return Check(name, "Fortitude save", DYING, dc, "fort", naturals=True, once_a_round=True, remark=when)

    def checked(self, work: Workings, c: UnearthedCharacter, result: Result) -> None:
        if result.name == "stun":
            _after_a_stun_save(work, c, result)
        elif result.name == "fortitude":
            _after_a_dying_save(work, c, result.margin)
        elif result.margin >= 0:
            work.explain(COLLAPSE, "disabled")
            c.mark("disabled")
        else:
            _start_dying(work, c, "collapses")

    def needs_first_aid(self, c: UnearthedCharacter) -> bool:
        return "dying" in c.marks or _stun_from_a_wound(c) is not None

    def first_aid(self, work: Workings, c: UnearthedCharacter) -> None:
        if stun := _stun_from_a_wound(c):
            work.explain(STUN, "the stun ends")
            c.conditions = tuple(each for each in c.conditions if each is not stun)
        if "dying" in c.marks:
            _stabilise(work, c)


class _Healing(Healing[UnearthedCharacter]):
    hourly = Hourly(_VP, HOURS, care_counts_twice=True)
    recovery_rules = (NIGHT, FULL_DAY, CARE)

    def heal(self, work: Workings, c: UnearthedCharacter, spell: Healed) -> None:
        total = spell.roll.total() if spell.roll else 0
        heals_wounds = c.living and "vp-only" not in spell.flags
        if spell.dice and c.living:
            bonus = min(total, healing.bonus_of(spell))
            amounts = {"vp": total - bonus, "wp": bonus if heals_wounds else 0}
            work.explain(MAGIC, "the dice go to VP, and the bonus to WP: {:points}", amounts)
            if heals_wounds and c.wp_damage and not bonus:
                work.announce(MAGIC, "it has no bonus, so it heals no WP")
        elif heals_wounds:
            amounts = {"vp": max(0, total - c.wp_damage), "wp": min(total, c.wp_damage)}
            work.explain(MAGIC, "WP first, and VP with the rest: {:points}", amounts)
        else:
            amounts = {"vp": total}
        pools.heal(work, c, amounts)

    def regains_each_hour(self, c: UnearthedCharacter) -> int:
        return 0 if "dying" in c.marks else c.level

    def recovery(self, c: UnearthedCharacter) -> Recovery:
        return Recovery(*({"wp": nights * c.level, CON: nights} for nights in (1, 2, 4)))


class _Fatigue(Feature):
    liftable = ("fatigued",)

    def judges(self) -> tuple[Judge[Lifted]]:
        return (Judge(Lifted, self.lift),)

    def lift(self, work: Workings, c: UnearthedCharacter, event: Lifted) -> None:
        given = conditions.find(c, event.condition)
        if not (given or event.condition in c.marks):
            is_spent = event.condition in work.rules.conditions.of(c)
            why = "is fatigued until it has VP" if is_spent else f"is not {event.condition}"
            raise refusal_of(c.name, why, code="nothing-to-do")
        work.explain(FATIGUE, "the fatigue is lifted")
        c.unmark(event.condition)
        c.conditions = tuple(each for each in c.conditions if each is not given)

    def night(self, c: UnearthedCharacter) -> None:
        c.unmark("fatigued")


def _own_wp(c: UnearthedCharacter) -> int:
    return by_size(c.con, c.sheet.size) + 3 * c.feats.count("Toughness")


def _stuns_owed(c: UnearthedCharacter) -> tuple[int, ...]:
    return c.stuns if "stun" in c.owed else ()


def _after_a_stun_save(work: Workings, c: UnearthedCharacter, result: Result) -> None:
    c.stuns = c.stuns[1:]
    if c.stuns:
        c.owe("stun")
    if result.margin < 0 and result.then:
        rounds = result.then.total()
        work.announce(STUN, "stunned for {}: {:roll}", counted(rounds, "round"), (result.then, 1))
        stun = Condition("stunned", spans.from_now(work.state, rounds))
        conditions.give(work, c, stun, keep_later=True)
        if stun in c.conditions:
            c.stunned_until = stun.span.until


def _stun_from_a_wound(c: UnearthedCharacter) -> Condition | None:
    stun = conditions.find(c, "stunned")
    return stun if stun and c.stunned_until is not None and stun.span.until == c.stunned_until else None


def _reach_zero(work: Workings, c: UnearthedCharacter) -> None:
    c.cancel_check("stun")
    if c.role == "mook":
        work.explain(AT_ZERO, "a mook at 0 WP is unconscious")
        c.mark("unconscious")
    else:
        work.announce(COLLAPSE, "reaches 0 WP")
        c.owe("collapse")


def _start_dying(work: Workings, c: UnearthedCharacter, why: str) -> None:
    if "dying" not in c.marks:
        work.explain(COLLAPSE, "{}: unconscious and dying", why)
        c.unmark("disabled", "stable")
        c.mark("unconscious", "dying")
        c.owed, c.saves_made = ("fortitude",), 0


def _after_a_dying_save(work: Workings, c: UnearthedCharacter, margin: int) -> None:
    c.saves_made += 1
    if margin < 0:
        work.explain(DYING, "dead")
        pools.die(work, c)
    elif margin < 5:
        work.announce(DYING, "passed by less than 5: still dying")
        c.owe("fortitude")
    elif margin < 10:
        _stabilise(work, c)
    else:
        work.explain(DYING, "passed by 10 or more: awake and disabled")
        c.unmark("unconscious", "dying")
        c.mark("disabled")


def _stabilise(work: Workings, c: UnearthedCharacter) -> None:
    work.explain(DYING, "stable")
    c.unmark("dying")
    c.mark("stable")
    c.cancel_check("fortitude")


RULE_SET = RuleSet(
    name="unearthed",
    article="Vitality and Wound Points",
    summary="The variant in Unearthed Arcana, for 3.5. Criticals go straight to wounds, and vitality returns hourly.",
    character=UnearthedCharacter,
    pools=(_VP, Pool("wp", "WP", "wp_max", "wp_damage", holds_wounds=True, also_called=("wounds",))),
    options=rest.OPTIONS,
    features=(Flags("multiplier"), _Fatigue()),
    edition="3.5",
    instead={"second-wind": "VP return by the hour, so use wait or rest."},
    feats=(Feat("Toughness", TOUGHNESS, stacks=True),),
    rules=(
        *(POOLS, CRITICAL, NONLETHAL, FATIGUE, STUN, COLLAPSE, AT_ZERO, DYING, TENDED, NATURALS, HOURS),
        *(NIGHT, FULL_DAY, CARE, MAGIC, CURRENT_CON, REGENERATION, LISTED_TYPES, TOUGHNESS),
    ),
    in_place_of=_IN_PLACE_OF,
    not_played=(
        "The hourly rolls of a stable character whom nobody tends.",
        "The save by which a regenerating creature turns a listed type's damage to VP.",
        "That undead, constructs and plants take no criticals in 3.5. Give such a creature the trait no-criticals.",
        "Threat ranges, and the change to a monster's CR. Both are for the table.",
    ),
    maxima=_Maxima(),
    blows=_Blows(),
    conditions=_Conditions(),
    healing=_Healing(),
)
