"""Coming back from death: by the GM's word, by a spell that raises the dead, or by breath of life."""

from msgspec.structs import replace

from projections.character import Character
from projections.gametime.durations import DAY, ROUND
from projections.lasting import Drain
from projections.refusal import Refusal, advise, advise_with_blanks, is_dead, refusal_of
from projections.rules.core import abilities, pools
from projections.stored.events import Healed, Revived
from projections.stored.sheet import Sheet
from projections.words import counted
from projections.workings import CORE, RULING, Rule, Workings

RAISING = Rule(
    "revival.spells", CORE,
    "Raise dead gives 2 permanent negative levels, and then as many VP or hit points as the character's level. "
    "Resurrection gives 1, and full pools. Nobody comes back who has as many negative levels as levels.",
)  # fmt: skip
FRAIL = Rule(
    "revival.frail", RULING,
    "Raise dead leaves 1 WP. If a spell would leave as many negative levels as levels, Con falls by 2 in their place.",
)  # fmt: skip
BREATH = Rule(
    "revival.breath", CORE,
    "Breath of life heals someone who died of damage at most 6 seconds ago, from where they fell. If that is no longer "
    "death they live, with one negative level for a day.",
)  # fmt: skip
LAST_BREATH = Rule(
    "revival.last-breath", RULING, "Whoever it brings back is stable, and its negative level does not kill them again."
)
RULES = (RAISING, FRAIL, BREATH, LAST_BREATH)

_NEGATIVE_LEVELS = {"raise-dead": 2, "resurrection": 1}


def revive(work: Workings, c: Character, event: Revived) -> None:
    _require_revivable(c)
    c.dead, c.con_damage, c.ability_damage = False, 0, ()
    if event.spell:
        _pay_for_the_spell(work, c, event.spell)
    pools.follow_what_passes(work, c)
    for pool in work.rules.healable:
        pool.set_damage(c, 0)
    if event.spell == "resurrection":
        work.explain(RAISING, "every pool is full")
    else:
        _leave_barely_alive(work, c)
    if event.spell == "raise-dead":
        c.vp_damage = max(0, c.vp_max - c.level)
        work.explain(RAISING, "{} {}, at level {}", c.vp, work.rules.vitality.label, c.level)
    c.last_busy = work.moment("was revived")
    work.explain(pools.DEATH, "revived")


def _require_revivable(c: Character) -> None:
    if not c.dead:
        raise Refusal(f"{c.name} is not dead.", code="nothing-to-do")
    if not (c.con if c.living else c.vp_max):
        raise Refusal(
            f"{c.name} would die again at once.",
            advise_with_blanks("First raise their sheet", "set", "con" if c.living else "vp_max", name=c.name),
            code="not-allowed",
        )
    if len(c.drains) >= c.level:
        raise refusal_of(
            c.name,
            f"has {counted(len(c.drains), 'permanent negative level')} at level {c.level}, and would die again at once",
            advise("First restore some", "drain", targets=c.name, levels=len(c.drains) - c.level + 1, restore=True),
            code="not-allowed",
        )


def _pay_for_the_spell(work: Workings, c: Character, spell: str) -> None:
    if not c.living:
        raise refusal_of(c.name, f"is unliving, and {spell} does not bring them back", code="unliving")
    levels = _NEGATIVE_LEVELS[spell]
    if len(c.drains) + levels < c.level:
        work.explain(RAISING, "{} gives {}", spell, counted(levels, "permanent negative level"))
        c.drains += (Drain(work.place, is_permanent=True),) * levels
        return
    if c.con <= 2:
        raise refusal_of(c.name, f"has neither the levels nor the Con that {spell} takes", code="not-allowed")
    work.announce(FRAIL, "too few levels to lose, so Con {} falls to {}", c.con, c.con - 2)
    c.sheet = replace(c.sheet, con=c.con - 2, **abilities.saves_that_follow(work, c.sheet, Sheet(con=c.con - 2)))
    pools.fit(work, c)


def _leave_barely_alive(work: Workings, c: Character) -> None:
    c.vp_damage = c.vp_max
    last_pool = work.rules.wounds if c.living else work.rules.vitality
    last_pool.set_damage(c, max(0, last_pool.maximum(c) - 1))


def require_within_a_breath(work: Workings, c: Character) -> None:
    raise_them = advise("To raise them", "revive", name=c.name, spell="raise-dead")
    if not c.living:
        raise is_dead(c.name)
    if c.fell_at is None:
        raise refusal_of(c.name, "is dead, and not of damage that breath-of-life can heal", raise_them, code="dead")
    if work.state.now - c.fell_at > ROUND:
        said = f"died at {work.when(c.fell_at)}, and breath-of-life must come within 6 seconds"
        raise refusal_of(c.name, said, raise_them, code="dead")


def breathe_life(work: Workings, c: Character, spell: Healed) -> None:
    fell_at, c.dead = c.fell_at, False
    _keep_their_points_as_the_maxima_settle(work, c)
    work.rules.healing.heal(work, c, spell)
    _judge_as_if_just_struck_down(work, c)
    if c.dead:
        could_be_aimed = "to" not in work.rules.lacking and not spell.to
        work.announce(BREATH, "that is still death{}", ": aim it at WP" if could_be_aimed else "")
        c.fell_at = fell_at
        return
    work.announce(BREATH, "lives, with a negative level until {:time}", work.state.now + DAY)
    c.drains += (Drain(work.place, until=work.state.now + DAY),)
    pools.follow_what_passes(work, c)
    pools.move_the_excess(work, c)
    if (past_death := -work.rules.conditions.endurance(c)) > 0:
        work.announce(LAST_BREATH, "the negative level stops one point short of death")
        work.rules.wounds.set_damage(c, work.rules.wounds.damage(c) - past_death)
    _judge_as_if_just_struck_down(work, c)
    if "dying" in c.marks:
        work.rules.conditions.first_aid(work, c)
    c.last_busy = work.moment("was revived")


def _keep_their_points_as_the_maxima_settle(work: Workings, c: Character) -> None:
    """The effects that moved them ended with death."""
    left = [pool.left(c) for pool in work.rules.pools]
    pools.follow_what_passes(work, c)
    for pool, points in zip(work.rules.pools, left, strict=True):
        pool.set_damage(c, max(0, pool.maximum(c) - points))


def _judge_as_if_just_struck_down(work: Workings, c: Character) -> None:
    """Death cleared their conditions, and a rule set gives those only as a pool falls."""
    unhurt = c.copy()
    for pool in work.rules.healable:
        pool.set_damage(unhurt, 0)
    pools.settle(work, c, unhurt, damaged=True)
