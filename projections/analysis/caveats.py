"""What odds and simulations leave out that could change their answer."""

from collections.abc import Sequence

from projections.analysis import tactics
from projections.character import Character
from projections.rules.actions import repertoire
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.sheet import ENERGY
from projections.words import listed


def of_the_incorporeal(state: State, targets: Sequence[Character]) -> list[str]:
    """At the table the GM is reminded to roll that chance."""
    ghosts = [c.name for c in targets if c.has_trait("incorporeal")]
    if ghosts and RULE_SETS[state.rules].edition_under(state.options) == "3.5":
        return [f"Not counted: the 50% chance, in 3.5, that magic does nothing to {listed(ghosts, 'or')}."]
    return []


def of_wasted_actions(side: Sequence[Character], foes: Sequence[Character]) -> list[str]:
    """The tactics choose an action before any defence."""
    found = []
    for c in side:
        for best in tactics.harmful(c)[:1]:
            energies = [set(part.types).intersection(ENERGY) for part in repertoire.parts_of(c, best)]
            immune = [foe.name for foe in foes if all(each.intersection(foe.sheet.immune or ()) for each in energies)]
            if immune:
                found.append(f"{c.name} chooses {best.title} even against the immune: {listed(immune)}.")
    return found
