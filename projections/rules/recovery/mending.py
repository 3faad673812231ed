"""Fast healing and regeneration."""

from projections.character import REGENERATION_OFF, Character
from projections.gametime.durations import ROUND
from projections.rules.core import pools
from projections.rules.core.declarations import Option
from projections.rules.damage.blows import REGENERATION
from projections.state import State
from projections.words import counted
from projections.workings import CORE, RULING, Rule, Workings

FAST_HEALING = Rule(
    "combat.fast-healing", CORE, "Fast healing and regeneration restore their VP at the start of the creature's turn."
)
REGROWTH = Rule("combat.regrowth", RULING, "Regeneration also restores 1 WP a turn.")
BY_THE_CLOCK = Rule(
    "combat.healing-by-clock", CORE,
    "With healing_by_clock=yes, both also work as time passes outside a combat, once for each round.",
)  # fmt: skip
LAST_TURN = Rule(
    "combat.last-healing", RULING,
    "An effect's fast healing or regeneration still heals on the turn at whose start it ends, so 10 rounds heal 10 "
    "times.",
)  # fmt: skip
RULES = (FAST_HEALING, REGROWTH, BY_THE_CLOCK, LAST_TURN)
BY_CLOCK = Option(
    "healing_by_clock", "yes", "Whether fast healing and regeneration also work outside a combat",
    {"yes": "Yes", "no": "No"}, before_it_existed="no",
)  # fmt: skip


def at_their_turn(work: Workings, c: Character) -> None:
    if fast_healing := _fast_healing(work, c):
        work.announce(FAST_HEALING, "fast healing {}", fast_healing)
        pools.heal(work, c, _worth(work, c, fast_healing))
    if REGENERATION_OFF in c.marks:
        c.unmark(REGENERATION_OFF)
        if c.regeneration:
            work.announce(REGENERATION, "regeneration heals nothing this turn, and now works again")
    elif c.regeneration and c.heals_by_itself and work.rules.is_hurt(c):
        work.announce(FAST_HEALING, "regeneration {}", c.regeneration.amount)
        _regenerate(work, c, c.regeneration.amount, 1)


def for_the_last_time(work: Workings, who: str) -> bool:
    """Before anything ends as their turn begins. False unless an effect that heals them is about to."""
    combat = work.state.combat
    if combat is None or who not in combat.positions or not work.follows("healing-on-the-last-turn"):
        return False
    for effect in work.state.active[who].effects:
        defences, span = effect.terms.defences, effect.span
        ends_now = (span.round, combat.positions.get(span.turn_of, span.place)) == (combat.round, combat.at)
        if defences and (defences.fast_healing or defences.regeneration) and ends_now and not span.turn_end:
            c = work.working_copy(who)
            with work.secretly(effect.terms.secret):
                work.explain(LAST_TURN, "{} heals once more before it ends", effect.name)
            at_their_turn(work, c)
            work.keep(c)
            return True
    return False


def _fast_healing(work: Workings, c: Character) -> int:
    """0 if it has nothing to heal."""
    points = c.defences.fast_healing
    if not (points and c.heals_by_itself):
        return 0
    healed = _worth(work, c, points)
    return points if any(each.damage(c) for each in work.rules.healable if each.key in healed) else 0


def _worth(work: Workings, c: Character, points: int) -> dict[str, int]:
    if work.follows("mending-removes-nonlethal"):
        return dict(work.rules.healing.heal_by_a_number(c, points))
    return {work.rules.vitality.key: points}


def _regenerate(work: Workings, c: Character, points: int, rounds: int) -> None:
    amounts, wounds = _worth(work, c, points * rounds), work.rules.wounds
    if wounds is not work.rules.vitality and wounds.damage(c) and work.rules.blows.has_the_shared_regeneration(c):
        work.explain(REGROWTH, "and {} {}", rounds, wounds.label)
        amounts[wounds.key] = rounds
    pools.heal(work, c, amounts)


def by_the_clock(state: State) -> list[str]:
    """Those who may heal as time passes now."""
    if state.combat or BY_CLOCK.is_set_to("no", state.options):
        return []
    return [
        who
        for who, c in state.active.items()
        if c.regeneration or c.sheet.fast_healing or (c.effects and c.defences.fast_healing)
    ]


def between(work: Workings, who: str, earlier: int, moment: int) -> None:
    """Rounds are counted from the campaign's start, so that time in pieces heals as much as time at once."""
    state, c = work.state, work.state.active.get(who)
    rounds = (moment - state.start) // ROUND - (earlier - state.start) // ROUND
    if not rounds or c is None or c.dead or not (c.heals_by_itself and work.rules.is_hurt(c)):
        return
    c = work.working_copy(who)
    if fast_healing := _fast_healing(work, c):
        work.explain(BY_THE_CLOCK, "fast healing {} for {}", fast_healing, counted(rounds, "round"))
        pools.heal(work, c, _worth(work, c, fast_healing * rounds))
    if c.regeneration:
        work.explain(BY_THE_CLOCK, "regeneration {} for {}", c.regeneration.amount, counted(rounds, "round"))
        _regenerate(work, c, c.regeneration.amount, rounds)
    work.keep(c)
