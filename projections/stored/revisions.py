"""Each change to the rules, and the revision that brought it.

Every entry stores the revision under which it was written, and is always judged by that one. So a rule can be mended
without changing what a table was told. A rule asks by name: `work.follows("condition-immunity")`."""

from projections.stored.entries import Recorded
from projections.stored.events import Blow, Joined

REVISION = 3

BROUGHT_BY = {
    "damage-types": 2,
    "initiative-ties": 2,
    "regeneration-without-a-floor": 3,
    "mending-removes-nonlethal": 3,
    "breaking-up": 3,
    "missiles-miss-swarms": 3,
    "condition-immunity": 3,
    "the-helpless-do-not-evade": 3,
    "as-in-3.5": 3,
    "levels-outlast-death": 3,
    "heal-ends-afflictions": 3,
    "saves-follow-scores": 3,
    "healing-on-the-last-turn": 3,
    "immunity-holds-ticks": 3,
    "temporary-points-are-kept": 3,
    "no-rage-when-tired": 3,
    "rest-ends-fatigue": 3,
    "npcs-renew-uses": 3,
    "areas-stay-in-the-combat": 3,
    "conditions-move-numbers": 3,
    "hiding-those-who-wait": 3,
}


def revision_of(recorded: Recorded) -> int:
    """Releases 1.0.0 and 1.1.0 stored none. The second marked the events that it judged otherwise than the first."""
    if recorded.entry.revision:
        return recorded.entry.revision
    for event in recorded.events:
        if (isinstance(event, Blow) and event.revised) or (type(event) is Joined and event.wins_ties):
            return 2
    return 1
