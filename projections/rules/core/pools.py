"""Maxima, losing and regaining points, and death."""

from msgspec.structs import replace

from projections.character import Character, Moment
from projections.rules.core import thresholds
from projections.rules.core.declarations import Amounts
from projections.rules.core.rule_set import plays_3_5
from projections.workings import ARTICLE, CORE, RULING, Rule, Workings

LEVELS = Rule(
    "pools.levels", ARTICLE,
    "A level that grants vitality grants its hit die result + the Con modifier, at least 1. "
    "Each favored class level grants 1 more.",
)  # fmt: skip
GIVEN = Rule(
    "pools.given", RULING,
    "A given total (typed in, or the hit points of a stat block) is the maximum, feats included. "
    "Later changes move it by the difference that the rules give.",
)  # fmt: skip
DAMAGE = Rule(
    "pools.damage", ARTICLE,
    "Damage taken is what is kept, so a pool moves with its maximum. VP stop at 0, and healing at the maximum.",
)  # fmt: skip
DEATH = Rule(
    "pools.death", RULING,
    "Death clears temporary points and conditions. `revive` leaves 0 VP and 1 WP, or with one pool 1 point.",
)  # fmt: skip
CON_DAMAGE = Rule(
    "pools.con-damage", ARTICLE, "Con damage moves no pool. Con drain is a lower score.", home="dying-points"
)
CON_PENALTY = Rule(
    "pools.con-penalty", CORE,
    "Each 2 points of Con damage give -1 on Con checks and Fortitude saves, and it kills on reaching the score. "
    "A night removes 1 point, a full day 2 and a day of care 4.",
)  # fmt: skip
UNLIVING = Rule(
    "pools.unliving", RULING,
    "The unliving have no Con and no WP. Every level grants vitality, all damage comes off it, and they are "
    "destroyed at 0. They ignore nonlethal damage, poison and disease, and only magic heals them.",
)  # fmt: skip
TEMP = Rule(
    "pools.temp", CORE,
    "Temporary points go first, the oldest first. Those of different sources add up; "
    "one source's replace each other, if higher. They cannot be healed.",
)  # fmt: skip
PASSING_CON = Rule(
    "pools.passing-con", ARTICLE,
    "Each full 2 points of a Con bonus or penalty move Fortitude saves and Con checks by 1, and the VP maximum by 1 "
    "for each level that grants vitality. Only a permanent change of Con moves any other pool.", home="bloodied",
)  # fmt: skip
EXCESS = Rule(
    "pools.excess", RULING,
    "When an effect, Con damage or a negative level lowers the VP maximum below the damage taken, the excess "
    "moves to WP for good, past temporary points. It can kill, but owes no check.",
)  # fmt: skip
CON_SCORE = Rule(
    "pools.con-score", CORE,
    "Under 3.5 rules Con damage lowers the score, so the maximum and the saves move with its modifier.",
)  # fmt: skip
BREAKING_UP = Rule(
    "pools.breaking-up", CORE, "A swarm or a summoned creature is dead at 0 WP or less, or with no WP at 0 hit points."
)
DEADLY_CON = Rule("pools.deadly-con", RULING, "Con damage kills even a creature that regenerates.")
RULES = (
    *(LEVELS, GIVEN, DAMAGE, DEATH, CON_DAMAGE, CON_PENALTY, CON_SCORE, DEADLY_CON, PASSING_CON, EXCESS),
    *(UNLIVING, BREAKING_UP, TEMP),
)
_VP_PER_DRAIN = 5


def fit(work: Workings, c: Character, given: int | None = None) -> None:
    """Works out every maximum again. With `given`, that becomes the VP maximum."""
    c.con_damage_lowers_the_score = plays_3_5(work)
    thresholds.fit(work.state.options, c)
    for feature in work.rules.features_with["fit"]:
        feature.fit(c)
    worked_out = work.rules.maxima.fit(work, c) + _from_levels(work, c)
    if given is not None:
        c.vp_offset = given - worked_out
    c.vp_max, c.vp_shift = max(0, worked_out + c.vp_offset), 0
    if given is not None:
        work.explain(GIVEN, "{} maximum given as {}", work.rules.vitality.label, given)
    elif c.has_a_given_maximum:
        work.explain(
            GIVEN, "{} maximum {}: the given total, and what has changed since", work.rules.vitality.label, c.vp_max
        )
    follow_what_passes(work, c)
    if not work.rules.vitality.goes_below_zero:
        c.vp_damage = min(c.vp_damage, c.vp_max)
    if not c.living:
        for pool in (*work.rules.pools[1:], *work.rules.counters):
            setattr(c, pool.maximum_field, 0)


def shift(work: Workings, c: Character, before: Character) -> None:
    """After a change of effects, ability damage or negative levels, which may move a maximum."""
    if c.dead:
        return
    if c.effects or c.drains or c.con_damage or before.effects or before.con_damage or c.vp_shift:
        follow_what_passes(work, c)
    settle(work, c, before, damaged=move_the_excess(work, c))


def move_the_excess(work: Workings, c: Character) -> bool:
    """False if the maximum has room for the damage."""
    excess, wounds = c.vp_damage - c.vp_max, work.rules.wounds
    if excess <= 0 or work.rules.vitality.goes_below_zero:
        return False
    work.announce(EXCESS, "{} damage is past the new maximum, and moves to {}", excess, wounds.label)
    c.vp_damage = c.vp_max
    wounds.set_damage(c, wounds.damage(c) + excess)
    return True


def follow_what_passes(work: Workings, c: Character) -> None:
    """Moves the maxima with effects, Con damage and negative levels."""
    if c.living:
        work.rules.maxima.follow_passing_con(work, c)
    per_level = work.rules.maxima.passing_con_for_each_level(work.state.options, c)
    if not (per_level or c.drains or c.vp_shift):
        return
    levels = {"never": 0, "none": c.level - 1}.get(work.rules.maxima.first_level(work, c), c.level)
    own, was = c.vp_max - c.vp_shift, c.vp_max
    c.vp_max = max(0, own + per_level * levels - _VP_PER_DRAIN * len(c.drains))
    c.vp_shift = c.vp_max - own
    if c.vp_max != was:
        label, drained = work.rules.vitality.label, -_VP_PER_DRAIN * len(c.drains)
        if per_level:
            words = "{} maximum {}, {:+} for Con at each of {} levels, and {:+} for negative levels: {}"
            work.explain(PASSING_CON, words, label, own, per_level, levels, drained, c.vp_max)
        else:
            work.explain(DAMAGE, "{} maximum {}, and {:+} for negative levels: {}", label, own, drained, c.vp_max)


def _from_levels(work: Workings, c: Character) -> int:
    first, results = work.rules.maxima.first_level(work, c), list(c.rolls)
    if first == "never":
        return 0
    if first == "none" and c.living:
        del results[0]
    elif first == "max" and results[0]:
        results[0] = c.first_die
    rolled, for_con = [result for result in results if result], work.rules.maxima.con_for_each_level(c)
    total = sum(max(1, result + for_con) for result in rolled) + c.favored
    if rolled or c.rolls[0]:
        words = "hit die results {}, each {:+} for Con, and {} favored: {} {}"
        work.explain(LEVELS, words, rolled, for_con, c.favored, total, work.rules.vitality.label)
    return total + (len(results) - len(rolled)) * (for_con - c.given_modifier)


def spend_temp(work: Workings, c: Character, amount: int, only: str = "") -> int:
    """Takes what it can from temporary points, and returns the rest."""
    kept = []
    for temp in c.temps:
        spent = min(amount, temp.left) if temp.only == only else 0
        if spent:
            amount -= spent
            work.explain(TEMP, "temporary points ({}) take {}, and {} are left", temp.source or "no source", spent,
                  temp.left - spent)  # fmt: skip
        if spent < temp.left:
            kept.append(replace(temp, left=temp.left - spent))
    c.temps = tuple(kept)
    return amount


def spend_vitality(work: Workings, c: Character, amount: int, rule: Rule) -> int:
    """Takes what it can from temporary points and VP, and returns the rest."""
    if c.temps:
        amount = spend_temp(work, c, amount)
    vp = c.vp_max - c.vp_damage
    if vp <= 0 or not amount:
        return amount
    spent = amount if amount < vp else vp
    c.vp_damage += spent
    if work.explains:
        work.explain(rule, "{} {} - {} = {}", work.rules.vitality.label, vp, spent, vp - spent)
    return amount - spent


def restore(work: Workings, c: Character, amounts: Amounts) -> dict[str, int]:
    """Heals, and returns what there was room for. The caller settles."""
    healed = {}
    for pool in work.rules.healable:
        if pool.key in amounts:
            damage = pool.damage(c)
            healed[pool.key] = min(amounts[pool.key], damage)
            pool.set_damage(c, damage - healed[pool.key])
    return healed


def heal(work: Workings, c: Character, amounts: Amounts) -> Amounts:
    before = c.copy()
    healed = restore(work, c, amounts)
    work.explain(
        DAMAGE, "healed: {:points}" if healed == amounts else "healing stops at the maximum: {:points}", healed
    )
    settle(work, c, before)
    return healed


def pay(work: Workings, c: Character, rule: Rule, what_for: str) -> None:
    """A point that is no blow's, straight off the pool that holds wounds. The caller settles."""
    pool = work.rules.wounds
    work.explain(rule, "{}: {} {} - 1 = {}", what_for, pool.label, pool.left(c), pool.left(c) - 1)
    pool.set_damage(c, pool.damage(c) + 1)


def note_damage(work: Workings, c: Character) -> None:
    c.last_damage = c.last_busy = Moment(work.state.now, work.place, "was damaged")
    c.rested_until = None
    for feature in work.rules.features_with["damaged"]:
        feature.damaged(c)


def settle(work: Workings, c: Character, before: Character, damaged: bool = False) -> None:
    """Judges conditions again. Whatever moves a pool or a maximum ends here."""
    if c.dead:
        return
    con = c.sheet.con
    if con is None:
        if c.vp <= 0:
            work.explain(UNLIVING, "destroyed at 0 {}", work.rules.vitality.label)
            die(work, c)
    elif c.con_damage >= con:
        rule = DEADLY_CON if c.regeneration else CON_PENALTY
        work.explain(rule, "dead: Con {} less {} Con damage leaves nothing", con, c.con_damage)
        die(work, c, of_damage=False)
    elif (c.sheet.traits or c.effects) and c.health[0] <= 0 and _breaks_up(work, c):
        work.announce(BREAKING_UP, "{} is gone at 0 {}", _what_breaks_up(c), work.rules.wounds.label)
        _stop_at_the_floor(work, c)
        die(work, c)
    else:
        work.rules.conditions.settle(work, c, before, damaged)
    if c.for_each_threshold:
        thresholds.tell_of_a_change(work, c, before)


def _what_breaks_up(c: Character) -> str:
    if c.has_trait("swarm"):
        return "a swarm"
    return "a summoned creature" if c.is_summoned else ""


def _breaks_up(work: Workings, c: Character) -> bool:
    return bool(_what_breaks_up(c)) and work.follows("breaking-up")


def _stop_at_the_floor(work: Workings, c: Character) -> None:
    wounds = work.rules.wounds
    wounds.set_damage(c, wounds.maximum(c) - wounds.left(c))


def die(work: Workings, c: Character, *, of_damage: bool = True) -> None:
    """Their effects are ended once the rules have done with them, since an ending may do more."""
    c.dead, c.fell_at = True, work.state.now if of_damage else None
    c.temps = c.conditions = c.marks = c.owed = c.coups = c.saves = ()
    c.drains = tuple(drain for drain in c.drains if drain.is_permanent and work.follows("levels-outlast-death"))
    # Points below zero are what they died of, and so stay as they were.
    if c.vp >= 0:
        own = c.vp_max - c.vp_shift
        c.vp_max = max(0, own - _VP_PER_DRAIN * len(c.drains))
        c.vp_shift = c.vp_max - own
        c.vp_damage = min(c.vp_damage, c.vp_max)
    c.rested_until = None
