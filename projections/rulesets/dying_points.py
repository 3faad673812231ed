"""Three pools, from "Hit Points (Wound and Vitality)"."""

from msgspec.structs import replace

from projections.character import Pool, WithWounds
from projections.refusal import LimitRefusal, refusal_of
from projections.rules.core import pools
from projections.rules.core.declarations import CON, Amounts, Check, Feat, Option, Options, Recovery, Result, Throw
from projections.rules.core.features import Flags
from projections.rules.core.parts import Blows, Conditions, FirstLevel, Healing, Maxima
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage.blows import Landing
from projections.rules.damage.dice_sizes import can_be_enlarged, enlarged
from projections.rules.recovery import rest
from projections.stored.events import Blow, Critical, Healed
from projections.workings import ARTICLE, CORE, RULING, Rule, Workings

POOLS = Rule(
    "dying-points.pools", ARTICLE,
    "VP come from every level, the first at its highest except for a mook. WP are Con + Str modifier (at least 1) "
    "+ 1 for each level. Dying points (DP) equal Con.",
)  # fmt: skip
FIRST_LEVEL = Rule("dying-points.first-level", RULING, "The first level counts towards WP too.")
CRITICAL = Rule(
    "dying-points.critical", ARTICLE,
    "A critical's main part is rolled once and goes straight to WP; extras go to VP. Each step of the multiplier "
    "above 2 rolls it again for VP, or moves its dice up a size.",
)  # fmt: skip
WOUNDED = Rule(
    "dying-points.wounded", ARTICLE,
    "The wounded make a Will save each turn, at DC 5 + wound damage. Failure leaves only a partial action.",
)  # fmt: skip
DYING = Rule(
    "dying-points.dying", ARTICLE,
    "Wound damage past the WP maximum is dying damage, and leaves a character unconscious and dying. "
    "They are dead when it is more than their DP.",
)  # fmt: skip
BOTH_COUNT = Rule(
    "dying-points.unconscious", RULING,
    "A character stays unconscious while wound damage and dying damage together are more than the WP maximum.",
)  # fmt: skip
SAVE = Rule(
    "dying-points.save", ARTICLE,
    "The dying make a Fortitude save at DC 15 each round. Failure adds 1 dying damage, and success is stable.",
)  # fmt: skip
UNEARTHED = Rule(
    "dying-points.unearthed", RULING,
    "With dying_save=unearthed the DC is 10, +1 for each earlier save. Failure is death, "
    "passing by 5 is stable, and by 10 stable and awake.",
)  # fmt: skip
STABLE = Rule(
    "dying-points.stable", CORE,
    "First aid, or any healing of wound or dying damage, makes the dying stable. On a save a 1 fails and a 20 passes.",
)  # fmt: skip
NIGHT = Rule(
    "dying-points.night",
    ARTICLE,
    "A night heals level + a positive Con modifier VP, 1 wound damage and 1 dying damage.",
)
FULL_DAY = Rule("dying-points.full-day", ARTICLE, "A full day heals twice that in all.")
CARE = Rule("dying-points.care", CORE, "A day of care heals four times that in all.")
MAGIC = Rule("dying-points.magic", ARTICLE, "A spell rolls nothing: it heals a day's amount for each spell level.")
AUGMENT = Rule(
    "dying-points.augment", ARTICLE,
    "Augmented once, a cure's VP heal wound damage instead. Augmented twice, they heal as much dying damage too.",
)  # fmt: skip
SHARES = Rule(
    "dying-points.shares", RULING,
    "A day's amount is a night's, unless day_of_healing=full-day. An augmented share comes on top of the usual one. "
    "Lay on hands and channel count as first-level spells.",
)  # fmt: skip
DIEHARD = Rule("feat.diehard", ARTICLE, "Diehard: owes no Will save, and is stable in place of dying.")
TOUGHNESS = Rule("feat.toughness", ARTICLE, "Toughness: +1 VP for each level, +1 WP and +1 DP. Stacks.")
GREAT_HEALER = Rule("feat.great-healer", ARTICLE, "Great Healer: may augment a cure twice.")

BIG_CRITS = Option(
    "big_crits", "vitality", "What a multiplier above 2 does",
    {"vitality": "It adds rolls that go to VP", "size": "It makes the dice larger"}, changes_dice=True,
)  # fmt: skip
DYING_SAVE = Option(
    "dying_save", "fortitude", "Which save the dying make",
    {"fortitude": "The article's", "unearthed": "Unearthed Arcana's"},
)  # fmt: skip
DAY_OF_HEALING = Option(
    "day_of_healing", "night", "How much one spell level heals",
    {"night": "As much as a night", "full-day": "As much as a full day of rest"},
)  # fmt: skip
_AWAKE = "awake"


class DyingPointsCharacter(WithWounds):
    dp_max: int = 0
    dp_damage: int = 0
    saves_made: int = 0  # since they last became dying


class _Maxima(Maxima[DyingPointsCharacter]):
    def first_level(self, work: Workings, c: DyingPointsCharacter) -> FirstLevel:
        return "roll" if c.role == "mook" else "max"

    def passing_con_for_each_level(self, options: Options, c: DyingPointsCharacter) -> int:
        return c.con_shift

    def fit(self, work: Workings, c: DyingPointsCharacter) -> int:
        tough, wp = c.feats.count("Toughness"), max(1, c.con + c.str_modifier) + c.level
        c.wp_max, c.dp_max = wp + tough, c.con + tough
        if c.living:
            work.explain(
                POOLS, "Con {0}, {1:+} for Str and level {2} give {3} WP and {0} DP", c.con, c.str_modifier, c.level, wp
            )
        if tough:
            work.explain(TOUGHNESS, "Toughness adds {0} VP, {1} WP and {1} DP", tough * c.level, tough)
        return tough * c.level


class _Blows(Blows[DyingPointsCharacter]):
    def throws(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        main, steps = typed[0], blow.multiplier - 2 if isinstance(blow, Critical) else 0
        if not (steps and main.dice.terms):
            return typed
        if BIG_CRITS.is_set_to("size", options):
            return [replace(main, dice=enlarged(main.dice, steps)), *typed[1:]]
        return [main, replace(main, kind="repeat", times=steps), *typed[1:]]

    def throws_of_an_action(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        if isinstance(blow, Critical) and not can_be_enlarged(typed[0].dice, blow.multiplier - 2):
            options = {**options, BIG_CRITS.name: "vitality"}
        return self.throws(options, blow, typed, attacker_level)

    def enlarges_dice(self, options: Options, blow: Blow) -> bool:
        return BIG_CRITS.is_set_to("size", options) and isinstance(blow, Critical) and blow.multiplier > 2

    def strike(self, work: Workings, c: DyingPointsCharacter, blow: Blow) -> Landing:
        multiplier = blow.multiplier if isinstance(blow, Critical) else 0
        landing = Landing(work, c, blow, multiplier)
        landing.reduce()
        if landing.nonlethal:
            landing.bruise()
        elif multiplier:
            work.explain(CRITICAL, "a critical: the main part, {}, goes straight to WP", landing.amounts[0])
            landing.wound(landing.amounts[0], CRITICAL)
            landing.spill(sum(landing.amounts[1:]))
        else:
            landing.spill(sum(landing.amounts))
        if multiplier > 2 and not blow.parts[0].faces:
            sized = BIG_CRITS.is_set_to("size", work.state.options)
            words = "roll dice that are larger by {}" if sized else "add {} more of the same roll as extra parts"
            work.announce(
                CRITICAL, "a typed number is not multiplied: for a x{} critical, " + words, multiplier, multiplier - 2
            )
        landing.finish()
        return landing


class _Conditions(Conditions[DyingPointsCharacter]):
    checks = ("will", "fortitude")
    worked_out = ("wounded", "partial-action", "unconscious", "dying", "stable")

    def endurance(self, c: DyingPointsCharacter) -> int:
        return c.wp + c.dp_max - c.dp_damage

    def settle(self, work: Workings, c: DyingPointsCharacter, before: DyingPointsCharacter, damaged: bool) -> None:
        if c.wp < 0:
            work.explain(DYING, "{} past the WP maximum is dying damage: DP {}", -c.wp, self.endurance(c))
            c.dp_damage, c.wp_damage = c.dp_damage - c.wp, c.wp_max
        if c.dp_damage > c.dp_max:
            work.explain(DYING, "dead: {} dying damage is more than {} DP", c.dp_damage, c.dp_max)
            pools.die(work, c)
            return
        if _excess(c) <= 0:
            if _excess(before) > 0:
                work.explain(BOTH_COUNT, "awake: the damage is no longer more than {} WP", c.wp_max)
            c.unmark("dying", "stable", _AWAKE)
            c.cancel_check("fortitude")
        elif damaged or _excess(c) > _excess(before):
            self._start_dying(work, c)
        elif "dying" in c.marks and c.wp_damage + c.dp_damage < before.wp_damage + before.dp_damage:
            _stabilise(work, c, STABLE)
        if "Diehard" in c.feats:
            c.cancel_check("will")
            if "dying" in c.marks:
                _stabilise(work, c, DIEHARD)
        if not c.wp_damage or _unconscious(c):
            _shake_off(c)

    def _start_dying(self, work: Workings, c: DyingPointsCharacter) -> None:
        if "dying" not in c.marks:
            words = "unconscious and dying: {} wound and {} dying damage are more than {} WP"
            work.explain(DYING, words, c.wp_damage, c.dp_damage, c.wp_max)
            c.unmark("stable", _AWAKE)
            c.mark("dying")
            c.saves_made = 0
            c.owe("fortitude")

    def of(self, c: DyingPointsCharacter) -> list[str]:
        shown = ["wounded"] if c.wp_damage else []
        if _unconscious(c):
            shown.append("unconscious")
        return shown + [mark for mark in c.marks if mark in self.worked_out]

    def begin_turn(self, work: Workings, c: DyingPointsCharacter) -> None:
        if c.wp_damage and not work.rules.is_unconscious(c) and "Diehard" not in c.feats:
            work.explain(WOUNDED, "wounded: owes a Will save at DC 5 + {}", c.wp_damage)
            c.unmark("partial-action")
            c.owe("will")

    def act(self, work: Workings, c: DyingPointsCharacter) -> None:
        if not work.is_fighting(c):
            self.begin_turn(work, c)

    def leave_combat(self, work: Workings, c: DyingPointsCharacter) -> None:
        _shake_off(c)

    def check(self, options: Options, c: DyingPointsCharacter, name: str) -> Check:
        if name == "will":
            return Check(name, "Will save", WOUNDED, 5 + c.wp_damage, "will", naturals=True)
        rule, dc = (UNEARTHED, 10 + c.saves_made) if DYING_SAVE.is_set_to("unearthed", options) else (SAVE, 15)
        return Check(
            name,
            "Fortitude save",
            rule,
            dc,
            "fort",
            naturals=True,
            once_a_round=True,
            remark="once a round",
        )

    def checked(self, work: Workings, c: DyingPointsCharacter, result: Result) -> None:
        if result.name == "will":
            if result.margin < 0:
                work.explain(WOUNDED, "only a partial action")
                c.mark("partial-action")
            return
        c.saves_made += 1
        c.owe("fortitude")
        if DYING_SAVE.is_set_to("unearthed", work.state.options):
            _unearthed_save(work, c, result.margin)
        elif result.margin >= 0:
            _stabilise(work, c, SAVE)
        else:
            before = c.copy()
            c.dp_damage += 1
            work.explain(SAVE, "1 more dying damage: DP {}", c.dp_max - c.dp_damage)
            pools.settle(work, c, before)

    def needs_first_aid(self, c: DyingPointsCharacter) -> bool:
        return "dying" in c.marks

    def first_aid(self, work: Workings, c: DyingPointsCharacter) -> None:
        _stabilise(work, c, STABLE)


class _Healing(Healing[DyingPointsCharacter]):
    recovery_rules = (NIGHT, FULL_DAY, CARE)

    def recovery(self, c: DyingPointsCharacter) -> Recovery:
        return Recovery(_nights(c, 1), _nights(c, 2), _nights(c, 4))

    def rolls_healing(self, spell: Healed) -> bool:
        return False

    def heal(self, work: Workings, c: DyingPointsCharacter, spell: Healed) -> None:
        caster = work.state.find(spell.by)
        lacks_the_feat = not spell.by or (caster and "Great Healer" not in caster.feats)
        if spell.augment == 2 and lacks_the_feat and not work.lifts("prerequisite"):
            hint = f"{caster.name} lacks that feat." if caster else "Name the caster with `by`."
            raise LimitRefusal("`augment` 2 needs a caster with Great Healer.", hint, code="prerequisite")
        if spell.augment and not c.living:
            raise refusal_of(c.name, "is unliving, and has no wounds for an augmented cure to heal", code="unliving")
        share = _nights(c, spell.spell_level * (2 if DAY_OF_HEALING.is_set_to("full-day", work.state.options) else 1))
        healed_pools = ("vp",) if "vp-only" in spell.flags or not c.living else ("vp", "wp", "dp")
        amounts = {key: share[key] for key in healed_pools}
        work.explain(MAGIC, "{} at spell level {}: {:points}", spell.source, spell.spell_level, amounts)
        if spell.augment:
            amounts = {"wp": share["wp"] + share["vp"], "dp": share["dp"]}
            if spell.augment == 2:
                amounts["dp"] += share["vp"]
            work.explain(AUGMENT, "augmented: {:points}", amounts)
        pools.heal(work, c, amounts)


def _nights(c: DyingPointsCharacter, count: int) -> Amounts:
    return {"vp": count * (c.level + max(0, c.con_modifier)), "wp": count, "dp": count, CON: count}


def _excess(c: DyingPointsCharacter) -> int:
    return c.wp_damage + c.dp_damage - c.wp_max


def _unconscious(c: DyingPointsCharacter) -> bool:
    return _excess(c) > 0 and _AWAKE not in c.marks


def _shake_off(c: DyingPointsCharacter) -> None:
    c.unmark("partial-action")
    c.cancel_check("will")


def _stabilise(work: Workings, c: DyingPointsCharacter, rule: Rule) -> None:
    work.explain(rule, "stable")
    c.unmark("dying")
    c.mark("stable")
    c.cancel_check("fortitude")


def _unearthed_save(work: Workings, c: DyingPointsCharacter, margin: int) -> None:
    if margin < 0:
        work.explain(UNEARTHED, "dead")
        pools.die(work, c)
    elif margin < 5:
        work.announce(UNEARTHED, "passed by less than 5: still dying")
    else:
        _stabilise(work, c, UNEARTHED)
        if margin >= 10:
            work.explain(UNEARTHED, "passed by 10 or more: awake until damaged again")
            c.mark(_AWAKE)


RULE_SET = RuleSet(
    name="dying-points",
    article="Hit Points (Wound and Vitality)",
    summary="A variant of Unearthed Arcana's. Criticals go straight to wounds, and a third pool holds off death.",
    character=DyingPointsCharacter,
    pools=(
        Pool("vp", "VP", "vp_max", "vp_damage", also_called=("vigor", "vitality")),
        Pool("wp", "WP", "wp_max", "wp_damage", goes_below_zero=True, holds_wounds=True, also_called=("wounds",)),
        Pool("dp", "DP", "dp_max", "dp_damage", goes_below_zero=True, holds_wounds=True),
    ),
    options=(BIG_CRITS, DYING_SAVE, DAY_OF_HEALING, *rest.OPTIONS),
    features=(Flags("augment", "spell-level", "multiplier"),),
    instead={"to": "An augmented cure heals wounds: give `augment`."},
    feats=(Feat("Diehard", DIEHARD), Feat("Toughness", TOUGHNESS, stacks=True), Feat("Great Healer", GREAT_HEALER)),
    rules=(
        *(POOLS, FIRST_LEVEL, CRITICAL, WOUNDED, DYING, BOTH_COUNT, SAVE, UNEARTHED, STABLE),
        *(NIGHT, FULL_DAY, CARE, MAGIC, AUGMENT, SHARES, DIEHARD, TOUGHNESS, GREAT_HEALER),
    ),
    maxima=_Maxima(),
    blows=_Blows(),
    conditions=_Conditions(),
    healing=_Healing(),
)
