"""Who did an entry's deed, and whether they could have."""

from projections.rules.core.rule_set import RuleSet
from projections.state import State
from projections.stored.entries import Recorded
from projections.stored.events import Added, Blow, Did, EffectGiven, Healed
from projections.workings import RULING, Rule

DOUBT = Rule(
    "history.doubtful", RULING,
    "An entry is doubtful if a correction leaves its doer dead, unconscious or out of play at its place. A blow that "
    "names no doer is taken to be of whoever's turn it was, unless they are its target. It keeps its effect, since "
    "only the GM can judge.",
)  # fmt: skip
RULES = (DOUBT,)


def doer(state: State, recorded: Recorded) -> str:
    """Empty if nobody can be told. `state` is that just before the entry."""
    event = recorded.events[0] if recorded.events else None
    if isinstance(event, Blow):
        if event.by or event.by_nobody or state.combat is None:
            return event.by
        for each in recorded.events:
            if each.who == state.combat.turn:
                return ""
        return state.combat.turn
    if isinstance(event, Healed):
        return event.by
    if isinstance(event, Added):
        # Their summoner, if they have one.
        event = next((each for each in recorded.events if isinstance(each, EffectGiven)), None)
    return event.terms.by if isinstance(event, EffectGiven) else ""


def doers(state: State, recorded: Recorded) -> list[str]:
    """An action's too. Those are never in doubt, since one who cannot do it is stranded."""
    of_an_action = [event.who for event in recorded.events if type(event) is Did]
    return of_an_action or list(filter(None, [doer(state, recorded)]))


def doer_who_is_down(rules: RuleSet, state: State, recorded: Recorded) -> tuple[str, str] | None:
    """Who that is, and how they stand."""
    who = doer(state, recorded)
    if not who:
        return None
    c = state.active.get(who)
    if c is None:
        gone = state.find(who)
        return who, "dead" if gone and gone.dead else "not in play"
    if c.dead:
        return who, "dead"
    return (who, "unconscious") if rules.is_unconscious(c) else None
