"""Fast healing and regeneration."""

from projections.character import REGENERATION_OFF, Character
from projections.gametime.durations import ROUND
from projections.rules import pools
from projections.rules.blows import REGENERATION
from projections.rules.protocol import Workings
from projections.state import State
from projections.words import counted
from projections.workings import CORE, RULING, Rule

FAST_HEALING = Rule(
    "combat.fast-healing", CORE, "Fast healing and regeneration restore their VP at the start of the creature's turn."
)
REGROWTH = Rule("combat.regrowth", RULING, "Regeneration also restores 1 WP a turn.")
BY_THE_CLOCK = Rule(
    "combat.healing-by-clock", CORE,
    "With healing_by_clock=yes, both also work as time passes outside a combat, once for each round.",
)  # fmt: skip
RULES = (FAST_HEALING, REGROWTH, BY_THE_CLOCK)


def at_their_turn(work: Workings, c: Character) -> None:
    if c.vp_damage and (fast_healing := c.defences.fast_healing) and c.heals_by_itself:
        work.announce(FAST_HEALING, "fast healing {}", fast_healing)
        pools.heal(work, c, {work.rules.vitality.key: fast_healing})
    if REGENERATION_OFF in c.marks:
        c.unmark(REGENERATION_OFF)
        work.announce(REGENERATION, "regeneration heals nothing this turn, and now works again")
    elif c.sheet.regeneration and c.heals_by_itself and work.rules.is_hurt(c):
        work.announce(FAST_HEALING, "regeneration {}", c.sheet.regeneration.amount)
        _regenerate(work, c, c.sheet.regeneration.amount, 1)


def _regenerate(work: Workings, c: Character, points: int, rounds: int) -> None:
    vitality, wounds = work.rules.vitality, work.rules.wounds
    amounts = {vitality.key: points * rounds}
    if wounds is not vitality and wounds.damage(c) and work.rules.has_the_shared_regeneration(c):
        work.explain(REGROWTH, "and {} {}", rounds, wounds.label)
        amounts[wounds.key] = rounds
    pools.heal(work, c, amounts)


def by_the_clock(state: State) -> list[str]:
    """Those who may heal as time passes now."""
    if state.combat or state.options["healing_by_clock"] == "no":
        return []
    return [
        who
        for who, c in state.active.items()
        if c.sheet.regeneration or c.sheet.fast_healing or (c.effects and c.defences.fast_healing)
    ]


def between(work: Workings, who: str, earlier: int, moment: int) -> None:
    """Rounds are counted from the campaign's start, so that time in pieces heals as much as time at once."""
    state, c = work.state, work.state.active.get(who)
    rounds = (moment - state.start) // ROUND - (earlier - state.start) // ROUND
    if not rounds or c is None or c.dead or not (c.heals_by_itself and work.rules.is_hurt(c)):
        return
    c = work.working_copy(who)
    if c.vp_damage and (fast_healing := c.defences.fast_healing):
        work.explain(BY_THE_CLOCK, "fast healing {} for {}", fast_healing, counted(rounds, "round"))
        pools.heal(work, c, {work.rules.vitality.key: fast_healing * rounds})
    if c.sheet.regeneration:
        work.explain(BY_THE_CLOCK, "regeneration {} for {}", c.sheet.regeneration.amount, counted(rounds, "round"))
        _regenerate(work, c, c.sheet.regeneration.amount, rounds)
    work.keep(c)
