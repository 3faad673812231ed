"""What odds and simulations leave out that could change their answer."""

from collections.abc import Sequence

from projections.analysis import tactics
from projections.character import Character
from projections.rules.actions import repertoire
from projections.rules.core.rule_set import RuleSet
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


def of_stat_blocks(fighters: Sequence[Character]) -> list[str]:
    if any(c.printed_in for c in fighters):
        return ["A spell or a special attack of a stat block counts only if it is among the actions."]
    return []


def of_typed_maxima(rules: RuleSet, fighters: Sequence[Character]) -> list[str]:
    """Hit points that were imported or rolled are worked out again under other rules, and these are not."""
    given = [c for c in fighters if c.has_a_given_maximum and not c.printed_points]
    if typed := [c.name for c in given if rules.maxima.con_for_each_level(c) < c.con_modifier]:
        return [f"Under {rules.name} Con adds no vitality, but the maximum typed for {listed(typed)} stays whole."]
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
