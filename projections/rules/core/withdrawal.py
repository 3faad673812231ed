"""Leaving a combat."""

from projections.character import REGENERATION_OFF, Character
from projections.workings import Workings


def stand_down(work: Workings, c: Character) -> None:
    """If they are in one."""
    combat = work.state.combat
    if combat and c.id in combat.positions:
        del combat.positions[c.id]
        combat.left += (c.id,)
        withdraw(work, c)


def withdraw(work: Workings, c: Character) -> None:
    c.unmark("surprised", REGENERATION_OFF)
    c.last_busy = work.moment("was in a combat")
    work.rules.conditions.leave_combat(work, c)
