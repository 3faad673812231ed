"""The entries that a correction has put in doubt, and that the GM has yet to judge."""

from collections.abc import Iterable

from ledger.reading.states.view import View
from projections.rules.core import doubts
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.views.accounts import Doubt, as_stored


def unjudged(view: View, candidates: Iterable[int]) -> list[int]:
    """`candidates` are entries whose doer the fold finds down."""
    places = sorted(candidates)
    if not places:
        return []
    survey = view.history.survey(places[0] - 1, view.newest)
    let_stand = {link.target for link in survey.links if link.kind == "resolve" and link.entry not in survey.voided}
    return [
        place
        for place in places
        if place not in let_stand and not _was_so_when_written(view, place, survey.amended.get(place, place))
    ]


def in_words(view: View, state: State, places: list[int]) -> list[Doubt]:
    found, amended = [], view.history.survey(min(places, default=view.newest) - 1, view.newest).amended
    for place in places:
        who, how = state.archive.doubtful[place]
        headline = as_stored(state, view.entry(amended.get(place, place)), deed=True).headline
        doer = state.find(who)
        reason = f"{doer.name} was {how} by then." if doer else "The entry that added them no longer stands."
        found.append(Doubt(place, headline, state.name_of(who), reason))
    return found


def _was_so_when_written(view: View, place: int, source: int) -> bool:
    """Later releases store that, so only an entry of release 1.0.0 is worked out as it was."""
    if view.entry(source).entry.program != "1.0.0":
        return False
    anchor = view.history.anchor(place)
    if view.history.stamp(anchor, source) == view.history.stamp(anchor, view.newest):
        return True
    state, recorded = view.timeline.view(source).reach(place)
    return doubts.doer_who_is_down(RULE_SETS[state.rules], state, recorded) is not None
