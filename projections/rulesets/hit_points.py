"""Plain hit points, as in Pathfinder and in 3.5."""

from projections.character import Character, Pool, Tally
from projections.refusal import Refusal
from projections.rules.core import checks, pools
from projections.rules.core.declarations import (
    CON,
    Amounts,
    Check,
    Feat,
    Hourly,
    Option,
    Options,
    Recovery,
    Result,
    Throw,
)
from projections.rules.core.features import INSTEAD, Flags
from projections.rules.core.parts import Blows, Conditions, FirstLevel, Healing, Maxima
from projections.rules.core.rule_set import RuleSet
from projections.rules.damage import blows, criticals
from projections.rules.damage.blows import Landing
from projections.rules.recovery import mending, rest, treatment
from projections.stored.events import Blow, Healed, Treated
from projections.workings import CORE, RULING, Rule, Workings

POOLS = Rule(
    "hit-points.pools", CORE,
    "Each level grants its hit die result + the Con modifier, at least 1, and the first its highest result except for "
    "a mook. Each favored class level grants 1 more. Where a shared rule speaks of VP or WP, read hit points.",
)  # fmt: skip
DAMAGE = Rule(
    "hit-points.damage", CORE,
    "Damage comes off temporary points and then hit points, which go below 0. Healing stops at the maximum.",
)  # fmt: skip
CRITICAL = Rule(
    "hit-points.critical", CORE,
    "A critical rolls its dice and modifiers as many times as the multiplier, and extras once.",
)  # fmt: skip
DOWN = Rule(
    "hit-points.down", CORE,
    "At exactly 0 a character is disabled, and a standard action costs them 1 hit point. Below 0 they are unconscious "
    "and dying. They are dead at minus their Con score, or in 3.5 at -10.",
)  # fmt: skip
STABILIZE = Rule(
    "hit-points.stabilize", CORE,
    "The dying make a Con check each round, at DC 10 + the points below 0, which a natural 20 passes. In 3.5 it is a "
    "plain d20 at DC 19, for the 10%. Failure costs 1 hit point.",
)  # fmt: skip
STABLE = Rule(
    "hit-points.stable", CORE, "A pass, first aid or any healing makes the dying stable. Damage starts dying again."
)
TENDED = Rule(
    "hit-points.tended", RULING,
    "The stable are taken to be tended, and wake at 0. A mook below 0 is unconscious, and owes nothing.",
)  # fmt: skip
NONLETHAL = Rule(
    "hit-points.nonlethal", CORE,
    "Nonlethal damage is counted by itself. Equal to the hit points left, with temporary ones, it staggers, and more "
    "is unconsciousness. In Pathfinder what goes past the maximum is lethal, unless the creature regenerates.",
)  # fmt: skip
HOURS = Rule(
    "hit-points.hours", RULING,
    "Temporary points absorb no nonlethal damage. It heals by the level for each full hour since the last damage.",
)  # fmt: skip
MAGIC = Rule("hit-points.magic", CORE, "A spell restores its roll, and removes as much nonlethal damage.")
NIGHT = Rule("hit-points.night", CORE, "A night restores 1 hit point for each level.")
FULL_DAY = Rule("hit-points.full-day", CORE, "A full day restores twice that in all.")
CARE = Rule("hit-points.care", CORE, "A day of care restores four times that.")
TREAT = Rule("hit-points.treat", CORE, "In Pathfinder, treating deadly wounds restores 1 hit point for each level.")
MAXIMUM = Rule(
    "hit-points.maximum", CORE,
    "Each full 2 points of Con damage, bonus or penalty move the maximum by the level, and saves and Con checks by 1. "
    "A maximum that moves takes the hit points left with it, below 0 too.",
)  # fmt: skip
REGROWTH = Rule(
    "hit-points.regeneration", CORE,
    "While regeneration works, hit points go on down and no loss of them kills. Damage of a listed type switches it "
    "off through the start of the creature's next turn, and kills it if it is then at or past its point of death. "
    "Regeneration and fast healing also remove as much nonlethal damage as their amount.",
)  # fmt: skip
MASSIVE = Rule(
    "hit-points.massive", CORE,
    "With massive_damage on, one blow that takes at least 50 hit points, and in Pathfinder at least half the maximum, "
    "makes a living survivor owe a Fortitude save at DC 15. Failure is death.",
)  # fmt: skip
DIEHARD = Rule("feat.diehard", CORE, "Diehard: below 0, stable and disabled in place of dying and unconscious.")
FEROCITY = Rule(
    "trait.ferocity", CORE,
    "Ferocity: below 0, staggered in place of dying and unconscious, and losing 1 hit point as each turn begins.",
)  # fmt: skip
STAYING_UP = Rule("hit-points.staying-up", RULING, "Either keeps even a mook on its feet. With both, Diehard counts.")
TOUGHNESS = Rule(
    "feat.toughness", CORE, "Toughness: +3 hit points, and +1 for each level past 3. In 3.5 it is +3, and stacks."
)

EDITION = Option(
    "edition", "pathfinder", "Whose core rules are played", {"pathfinder": "Pathfinder's", "3.5": "Those of 3.5"}
)
MASSIVE_DAMAGE = Option(
    "massive_damage", "off", "Whether a very hard blow calls for a save against death", {"off": "No", "on": "Yes"}
)
_NONLETHAL = Tally("nonlethal", "nonlethal")
_IN_PLACE_OF = {
    pools.LEVELS: POOLS,
    pools.DAMAGE: DAMAGE,
    blows.SPILL: DAMAGE,
    blows.NONLETHAL: NONLETHAL,
    blows.REGENERATION: REGROWTH,
    mending.REGROWTH: REGROWTH,
    **dict.fromkeys((pools.CON_DAMAGE, pools.PASSING_CON, pools.EXCESS), MAXIMUM),
}


class HitPointCharacter(Character):
    nonlethal: int = 0
    dead_at: int = 0
    massive_blows: int = 0  # against which a save is owed

    @property
    def is_diehard(self) -> bool:
        return "Diehard" in self.feats

    @property
    def is_ferocious(self) -> bool:
        return self.has_trait("ferocity") and not self.is_diehard

    @property
    def is_disabled(self) -> bool:
        return self.living and (self.vp == 0 or (self.vp < 0 and self.is_diehard))


class _Maxima(Maxima[HitPointCharacter]):
    def first_level(self, work: Workings, c: HitPointCharacter) -> FirstLevel:
        return "roll" if c.role == "mook" else "max"

    def fit(self, work: Workings, c: HitPointCharacter) -> int:
        c.dead_at = -c.con if _is_pathfinder(work.state.options) else -10
        if "Toughness" not in c.feats:
            return 0
        added = max(3, c.level) if _is_pathfinder(work.state.options) else 3 * c.feats.count("Toughness")
        work.explain(TOUGHNESS, "Toughness adds {} HP", added)
        return added

    def figures(self, c: HitPointCharacter) -> list[str]:
        return [f"dead at {c.dead_at}"]


class _Blows(Blows[HitPointCharacter]):
    def throws(self, options: Options, blow: Blow, typed: list[Throw], attacker_level: int) -> list[Throw]:
        return criticals.multiplied(blow, typed)

    def strike(self, work: Workings, c: HitPointCharacter, blow: Blow) -> Landing:
        landing = Landing(work, c, blow, criticals.explained_multiplier(work, blow, CRITICAL))
        landing.reduce()
        self.land(work, c, landing)
        if MASSIVE_DAMAGE.is_set_to("on", work.state.options) and c.living and not c.dead:
            _after_massive_damage(work, c, landing.before)
        return landing

    def land(self, work: Workings, c: HitPointCharacter, landing: Landing) -> None:
        lethal = sum(landing.amounts)
        if landing.nonlethal:
            can_turn_lethal = _is_pathfinder(work.state.options) and not c.regeneration
            nonlethal = min(lethal, max(0, c.vp_max - c.nonlethal)) if can_turn_lethal else lethal
            landing.tally(_NONLETHAL, nonlethal, NONLETHAL)
            lethal -= nonlethal
            if lethal:
                work.announce(NONLETHAL, "{} is past the maximum of {}, and so is lethal", lethal, c.vp_max)
        if c.living and c.temps:
            lethal = pools.spend_temp(work, c, lethal)
        landing.has_a_floor = not (c.living and work.follows("regeneration-without-a-floor"))
        landing.wound(lethal, DAMAGE)
        landing.finish()


class _Conditions(Conditions[HitPointCharacter]):
    checks = ("stabilize", "massive")
    worked_out = ("disabled", "staggered", "unconscious", "dying", "stable")

    def endurance(self, c: HitPointCharacter) -> int:
        return c.vp - c.dead_at - 1

    def settle(self, work: Workings, c: HitPointCharacter, before: HitPointCharacter, damaged: bool) -> None:
        if c.vp >= 0:
            if c.vp == 0 and before.vp:
                work.explain(DOWN, "at exactly 0: disabled")
            _stop_dying(c)
        elif c.vp <= c.dead_at and not self._regenerates_past_death(work, c, before):
            work.explain(DOWN, "dead: {} HP is {} or less", c.vp, c.dead_at)
            pools.die(work, c)
        elif rule := _why_not_dying(c):
            if before.vp >= 0:
                work.explain(rule, "below 0, but not dying")
            _stop_dying(c)
        elif c.vp < before.vp or (damaged and c.temp < before.temp) or not _is_dying_or_stable(c):
            _start_dying(work, c)
        elif c.vp_damage < before.vp_damage and "dying" in c.marks:
            self.first_aid(work, c)

    def _regenerates_past_death(self, work: Workings, c: HitPointCharacter, before: HitPointCharacter) -> bool:
        """One whom a correction has taken past it is not killed by the older entries that follow."""
        was_past_it = before.vp <= before.dead_at
        if not (
            blows.cannot_be_killed(work.rules, c) and (was_past_it or work.follows("regeneration-without-a-floor"))
        ):
            return False
        if not was_past_it:
            work.announce(REGROWTH, "past death at {}, but alive while it regenerates", c.dead_at)
        return True

    def of(self, c: HitPointCharacter) -> list[str]:
        if (c.vp > 0 and not c.nonlethal) or not c.living:
            return []
        stays_up, left = c.is_diehard or c.is_ferocious, c.vp + c.temp
        is_out = (c.vp < 0 and not stays_up) or c.nonlethal > max(0, left)
        is_reeling = (c.vp < 0 and c.is_ferocious) or 0 < c.nonlethal == left
        holding = {
            "disabled": c.is_disabled,
            "staggered": is_reeling and not (is_out or c.is_disabled),
            "unconscious": is_out,
            "dying": "dying" in c.marks,
            "stable": "stable" in c.marks or (c.vp < 0 and c.is_diehard),
        }
        return [condition for condition, holds in holding.items() if holds]

    def begin_turn(self, work: Workings, c: HitPointCharacter) -> None:
        if c.vp > 0:
            return
        if c.vp < 0 and c.is_ferocious:
            work.announce(FEROCITY, "ferocity costs 1 HP a turn")
            self._lose_a_point(work, c, FEROCITY, "fighting on")
        elif c.is_disabled and not work.rules.is_unconscious(c):
            checks.remind_of_acting(work, c, DOWN, "disabled: a standard action costs 1 HP.")

    def act(self, work: Workings, c: HitPointCharacter) -> None:
        if c.is_disabled:
            pools.note_damage(work, c)
            self._lose_a_point(work, c, DOWN, "acting while disabled")

    def _lose_a_point(self, work: Workings, c: HitPointCharacter, rule: Rule, what_for: str) -> None:
        has_a_floor = not work.follows("regeneration-without-a-floor")
        if has_a_floor and self.endurance(c) <= 0 and blows.cannot_be_killed(work.rules, c):
            work.announce(REGROWTH, "regeneration keeps them one point short of death")
            return
        before = c.copy()
        pools.pay(work, c, rule, what_for)
        pools.settle(work, c, before)

    def check(self, options: Options, c: HitPointCharacter, name: str) -> Check:
        if name == "massive":
            title = "Fortitude save against massive damage"
            return Check(name, title, MASSIVE, 15, "fort", naturals=True, is_deadly=True)
        title, when = "check to stabilise", "once a round"
        if _is_pathfinder(options):
            return Check(name, title, STABILIZE, 10 - c.vp, "con", once_a_round=True, remark=when, twenty_passes=True)
        return Check(name, title, STABILIZE, 19, "", once_a_round=True, remark=when)

    def checked(self, work: Workings, c: HitPointCharacter, result: Result) -> None:
        if result.name == "massive":
            _after_the_massive_save(work, c, passed=result.margin >= 0)
        elif result.margin >= 0:
            work.explain(STABILIZE, "the check to stabilise passes")
            self.first_aid(work, c)
        else:
            c.owe("stabilize")
            self._lose_a_point(work, c, STABILIZE, "still dying")

    def needs_first_aid(self, c: HitPointCharacter) -> bool:
        return "dying" in c.marks

    def first_aid(self, work: Workings, c: HitPointCharacter) -> None:
        work.explain(STABLE, "stable")
        _stop_dying(c)
        c.mark("stable")


class _Healing(Healing[HitPointCharacter]):
    hourly = Hourly(_NONLETHAL, HOURS)
    recovery_rules = (NIGHT, FULL_DAY, CARE)

    def needs_a_source(self, spell: Healed) -> bool:
        return False

    def heal_by_a_number(self, c: HitPointCharacter, points: int) -> Amounts:
        return {"vp": points, "nonlethal": min(points, c.nonlethal)}

    def heal(self, work: Workings, c: HitPointCharacter, spell: Healed) -> None:
        total = spell.roll.total() if spell.roll else 0
        if c.nonlethal:
            work.explain(MAGIC, "it also removes up to {} nonlethal", total)
        pools.heal(work, c, self.heal_by_a_number(c, total))

    def recovery(self, c: HitPointCharacter) -> Recovery:
        return Recovery(*({"vp": nights * c.level, CON: nights} for nights in (1, 2, 4)))


class _Treatment(treatment.Treatment):
    def treat(self, work: Workings, c: Character, event: Treated) -> None:
        if not _is_pathfinder(work.state.options):
            raise Refusal("In 3.5 deadly wounds cannot be treated.", INSTEAD["treat"], code="not-in-rules")
        super().treat(work, c, event)


def _treated(work: Workings, c: Character, margin: int) -> Amounts:
    work.explain(TREAT, "1 for each level: {} HP", c.level)
    return {"vp": c.level}


def _is_pathfinder(options: Options) -> bool:
    return EDITION.is_set_to("pathfinder", options)


def _after_massive_damage(work: Workings, c: HitPointCharacter, before: Character) -> None:
    taken = c.vp_damage - before.vp_damage + before.temp - c.temp
    is_half_the_maximum = 2 * taken >= before.vp_max
    if taken >= 50 and (is_half_the_maximum or not _is_pathfinder(work.state.options)):
        work.explain(MASSIVE, "{} in one blow is massive damage", taken)
        _owe_massive_saves(c, c.massive_blows + 1 if "massive" in c.owed else 1)


def _after_the_massive_save(work: Workings, c: HitPointCharacter, *, passed: bool) -> None:
    if passed:
        _owe_massive_saves(c, c.massive_blows - 1)
    else:
        work.explain(MASSIVE, "dead of massive damage")
        pools.die(work, c)


def _owe_massive_saves(c: HitPointCharacter, count: int) -> None:
    """They come before any check to stabilise."""
    c.massive_blows = count
    if count and "massive" not in c.owed:
        c.owed = ("massive", *c.owed)


def _why_not_dying(c: HitPointCharacter) -> Rule | None:
    if c.is_diehard:
        return DIEHARD
    if c.is_ferocious:
        return FEROCITY
    return TENDED if c.role == "mook" else None


def _is_dying_or_stable(c: HitPointCharacter) -> bool:
    return "dying" in c.marks or "stable" in c.marks


def _start_dying(work: Workings, c: HitPointCharacter) -> None:
    if "dying" not in c.marks:
        work.explain(DOWN, "unconscious and dying at {} HP. Death is at {}", c.vp, c.dead_at)
        c.unmark("stable")
        c.mark("dying")
        c.owe("stabilize")


def _stop_dying(c: HitPointCharacter) -> None:
    c.unmark("dying", "stable")
    c.cancel_check("stabilize")


RULE_SET = RuleSet(
    name="hit-points",
    article="Pathfinder Roleplaying Game Core Rulebook",
    summary="Plain hit points, with one pool. With edition=3.5 they are those of the Player's Handbook v.3.5.",
    character=HitPointCharacter,
    pools=(
        Pool(
            "vp", "HP", "vp_max", "vp_damage", goes_below_zero=True, holds_wounds=True, also_called=("hp", "hitpoints")
        ),
    ),
    tallies=(_NONLETHAL,),
    options=(EDITION, MASSIVE_DAMAGE, *rest.OPTIONS),
    edition=EDITION,
    features=(Flags("multiplier"), _Treatment(_treated)),
    instead={"to": "Leave it out: there is one pool."},
    feats=(Feat("Diehard", DIEHARD), Feat("Toughness", TOUGHNESS, stacks_under=(EDITION, "3.5"))),
    rules=(
        *(POOLS, DAMAGE, CRITICAL, DOWN, STABILIZE, STABLE, TENDED, NONLETHAL, HOURS, MAGIC, NIGHT, FULL_DAY, CARE),
        *(TREAT, treatment.LIMITS, MAXIMUM, REGROWTH, MASSIVE, DIEHARD, FEROCITY, STAYING_UP, TOUGHNESS),
    ),
    in_place_of=_IN_PLACE_OF,
    not_played=(
        "Regeneration and ferocity as 3.5 has them. Both editions play Pathfinder's.",
        "That undead, constructs and plants take no criticals in 3.5. Give such a creature the trait no-criticals.",
        "The hourly checks of a stable character whom nobody tends.",
        "The healer's Wis modifier in treating deadly wounds.",
        "A stabilising check that bleed fails by itself.",
        "Regeneration below 0 for the unliving, which stop at 1 hit point while it works.",
    ),
    maxima=_Maxima(),
    blows=_Blows(),
    conditions=_Conditions(),
    healing=_Healing(),
)
