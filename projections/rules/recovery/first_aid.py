"""First aid with the Heal skill."""

from projections.character import Character
from projections.refusal import Refusal
from projections.rules.core.checks import require_living
from projections.rules.effects import effects
from projections.stored.events import FirstAidGiven
from projections.workings import CORE, Rule, Workings

FIRST_AID = Rule("check.first-aid", CORE, "First aid is a Heal check at DC 15.")


def give(work: Workings, c: Character, event: FirstAidGiven) -> None:
    require_living(c, "the Heal skill does nothing for them")
    is_bleeding = any(effect.terms.kind == "bleed" for effect in c.effects)
    if not (is_bleeding or work.rules.conditions.needs_first_aid(c)):
        raise Refusal(
            f"First aid has nothing to do for {c.name}.", "It restores no points: healing does.", code="nothing-to-do"
        )
    if event.total is not None and event.total < 15:
        work.announce(FIRST_AID, "Heal {} against DC 15 fails", event.total)
        return
    work.explain(FIRST_AID, "Heal {}against DC 15 passes", "" if event.total is None else f"{event.total} ")
    effects.end_bleeds(work, c)
    if work.rules.conditions.needs_first_aid(c):
        work.rules.conditions.first_aid(work, c)
