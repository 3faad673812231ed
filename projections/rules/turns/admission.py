"""The limits on a new command that a refold does not judge again."""

from projections.character import Character
from projections.gametime.durations import ROUND
from projections.refusal import LimitRefusal, Refusal, advise, advise_with_blanks
from projections.rules.core import checks
from projections.state import State
from projections.stored import entries as a
from projections.words import listed


def admit(state: State, entry: a.Entry) -> list[a.Limit]:
    """Returns the limits that its override lifted."""
    if state.combat and isinstance(entry.happening, a.CombatStarted):
        raise Refusal(
            f"A combat is already open, in round {state.combat.round}.",
            advise_with_blanks("Bring someone in", "combat join", "initiatives"),
            advise("End it first", "combat end"),
            code="in-combat",
        )
    if not isinstance(entry.happening, a.TimePassed):
        return []
    if state.combat:
        raise Refusal(
            "In a combat, only turns move the clock.",
            advise("Go on to the next turn", "next"),
            advise("End the combat", "combat end"),
            code="in-combat",
        )
    party = [c for c in state.active.values() if c.role == "party"]
    perils: dict[a.Limit, LimitRefusal | None] = {"dying": _dying(party), "bleeding": _bleeding(party)}
    for limit, refusal in perils.items():
        if refusal and not entry.may_lift(limit):
            raise refusal
    return [limit for limit, refusal in perils.items() if refusal]


def _dying(party: list[Character]) -> LimitRefusal | None:
    dying = [c for c in party if "dying" in c.marks]
    if not dying:
        return None
    return LimitRefusal(
        f"{listed(c.name for c in dying)} {'is' if len(dying) == 1 else 'are'} dying, so time cannot just pass.",
        *checks.ways_to_stabilise(dying[0]),
        code="dying",
    )


def _bleeding(party: list[Character]) -> LimitRefusal | None:
    for c in party:
        for effect in c.effects:
            terms = effect.terms
            has_an_end = terms.save or terms.times or effect.span.until is not None
            if terms.damage and terms.period == ROUND and not (has_an_end or effect.is_held):
                ways = [advise("Give first aid", "first-aid", name=c.name)] if terms.kind == "bleed" else []
                return LimitRefusal(
                    f"{c.name} takes damage from {terms.name} every round, so time cannot just pass.",
                    *ways,
                    advise("End it", "effect", targets=c.name, effect=terms.name, remove=True),
                    code="bleeding",
                )
    return None
