"""Damage to abilities, and negative levels."""

from projections.character import Character
from projections.gametime.durations import DAY
from projections.lasting import Drain
from projections.refusal import is_dead, refusal_of
from projections.rules.core import pools
from projections.rules.core.rule_set import plays_3_5
from projections.stored.events import AbilityDamaged, Drained
from projections.stored.sheet import ABILITIES, Sheet, modifier
from projections.words import counted
from projections.workings import CORE, RULING, Rule, Workings

DAMAGE = Rule(
    "abilities.damage", CORE,
    "Each 2 points of Dex damage give -1 on Reflex saves, and of Wis damage on Will saves. A character is unconscious "
    "while damage is at least a score that their sheet gives. The unliving take no Str, Dex or Con damage, and a "
    "construct none at all.",
)  # fmt: skip
MENDING = Rule(
    "abilities.mending", CORE,
    "Each ability heals as Con does. Rest heals no ability that a poison or disease still in force can damage.",
)  # fmt: skip
DRAIN = Rule(
    "abilities.drain", CORE,
    "A negative level is -5 on the VP maximum and -1 on saves, Con checks and caster level, and as many as the "
    "character's level kill. With a DC, each owes a Fortitude save 24 hours later: a pass removes it, and a failure "
    "makes it permanent. Only permanent ones outlast death.",
)  # fmt: skip
NO_DRAIN = Rule("abilities.no-drain", RULING, "The unliving take no negative levels.")
SAVES = Rule(
    "abilities.saves", CORE,
    "A new Con, Dex or Wis moves a given Fortitude, Reflex or Will bonus by the change in its modifier.",
)  # fmt: skip
RULES = (DAMAGE, MENDING, SAVES, DRAIN, NO_DRAIN)

_SAVE_OF = {"con": "fort", "dex": "ref", "wis": "will"}


def is_immune(c: Character, ability: str) -> bool:
    return c.has_trait("construct") or (not c.living and ability in ("str", "dex", "con"))


def change(work: Workings, c: Character, ability: str, points: int) -> None:
    """Damage, or with negative points its healing."""
    before, was = c.copy(), c.damage_to(ability)
    c.set_damage_to(ability, max(0, was + points))
    rule = pools.CON_DAMAGE if ability == "con" else DAMAGE
    if ability == "con" and points > 0:
        c.con_damage_lowers_the_score = plays_3_5(work)
    work.explain(rule, "{} damage {} {:+} = {}", ability.title(), was, points, c.damage_to(ability))
    if ability == "con" and c.con_damage_lowers_the_score:
        work.explain(pools.CON_SCORE, "Con {} stands at {}: {:+}", c.con, c.con - c.con_damage, -c.con_loss)
    if c.knocked_out and not before.knocked_out:
        work.explain(DAMAGE, "unconscious: the damage is at least {} {}", ability.title(), c.sheet.score(ability))
    if not was and points > 0 and c.sheet.score(ability) is None:
        work.announce(DAMAGE, "their sheet gives no {}, so this cannot knock them out", ability.title())
    pools.shift(work, c, before)


def damage(work: Workings, c: Character, event: AbilityDamaged) -> None:
    title, points = event.ability.title(), event.roll.total()
    if is_immune(c, event.ability):
        kind = "a construct" if c.has_trait("construct") else "unliving"
        raise refusal_of(c.name, f"is {kind}, and takes no {title} damage", code="unliving")
    if event.restore and not c.damage_to(event.ability):
        raise refusal_of(c.name, f"has no {title} damage", code="nothing-to-do")
    work.explain(DAMAGE, "{} {}: {:roll}", title, points, (event.roll, 1))
    change(work, c, event.ability, -points if event.restore else points)


def able_to_mend(c: Character) -> list[str]:
    """The damaged abilities that rest can heal."""
    if not (c.con_damage or c.ability_damage):
        return []
    afflictions = [effect.terms for effect in c.effects if effect.terms.kind in ("poison", "disease")]
    held = {harm.type for terms in afflictions for harm in terms.damage}
    return [ability for ability in ABILITIES if c.damage_to(ability) and ability not in held]


def mend(c: Character, points: int) -> dict[str, int]:
    """By rest. The caller settles."""
    healed = {ability: min(points, c.damage_to(ability)) for ability in able_to_mend(c)}
    for ability, each in healed.items():
        c.set_damage_to(ability, c.damage_to(ability) - each)
    return healed


def saves_that_follow(work: Workings, old: Sheet, given: Sheet) -> dict[str, int]:
    """The new bonus of each save whose score is changed without it."""
    moved = {}
    for ability, save in _SAVE_OF.items():
        was, now, bonus = old.score(ability), given.score(ability), getattr(old, save)
        if was is None or now is None or bonus is None or getattr(given, save) is not None:
            continue
        if change := modifier(now) - modifier(was):
            moved[save] = bonus + change
            work.announce(SAVES, "{} {:+} follows {} to {:+}", save.title(), bonus, ability.title(), moved[save])
    return moved


def end_passing_levels(work: Workings, c: Character) -> None:
    over = [drain for drain in c.drains if drain.until is not None and drain.until <= work.state.now]
    if over:
        before, c.drains = c.copy(), tuple(drain for drain in c.drains if drain not in over)
        work.announce(DRAIN, "the negative level from #{} is gone", over[0].entry)
        pools.shift(work, c, before)


def drain(work: Workings, c: Character, event: Drained) -> None:
    before = c.copy()
    if c.dead and not (event.restore and work.follows("levels-outlast-death")):
        raise is_dead(c.name)
    if not c.living:
        raise refusal_of(c.name, "is unliving, and takes no negative levels", code="unliving")
    if event.restore and not c.drains:
        raise refusal_of(c.name, "has no negative level", code="nothing-to-do")
    if event.restore:
        c.drains = c.drains[: -event.levels]
    else:
        save_due = work.state.now + DAY if event.dc else None
        c.drains += (Drain(work.place, event.dc, save_due, event.permanent),) * event.levels
    work.explain(DRAIN, "{}, at level {}", counted(len(c.drains), "negative level"), c.level)
    if c.dead:
        pools.follow_what_passes(work, c)
        return
    if len(c.drains) >= c.level:
        work.announce(DRAIN, "dead: as many negative levels as levels")
        pools.die(work, c, of_damage=False)
        return
    if event.dc:
        work.announce(DRAIN, "a Fortitude save for each is due at {:time}", work.state.now + DAY)
    pools.shift(work, c, before)
