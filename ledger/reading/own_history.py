"""What a player is told of one entry."""

from ledger.reading.log import standing_of
from ledger.reading.states.timeline import Timeline
from projections.fold import fold
from projections.views import accounts
from projections.views.accounts import Account
from projections.views.own_accounts import OwnAccounts
from projections.views.reports import Explanation


def standing(timeline: Timeline, number: int, own: OwnAccounts) -> Account | None:
    """None unless it is in their log. For an amendment, it is the entry that was amended."""
    history = timeline.history
    if not 1 <= number <= timeline.newest:
        return None
    link = history.link(number)
    place = link.target if link and link.kind == "amend" else number
    survey = history.survey(place - 1)
    stands = standing_of(survey, place) in ("stands", "replaced") and number in (place, survey.amended.get(place))
    if not stands or history.kind(place) not in ("", "insert"):
        return None
    work = fold(*timeline.view().reach(place), place)
    return own.account(work) if own.shows(work) else None


def explanation(timeline: Timeline, now: Account, own: OwnAccounts) -> Explanation:
    history, place, first = timeline.history, now.entry, None
    anchor = history.anchor(place)
    if history.stamp(anchor) != history.stamp(anchor, place):
        first = own.as_first_recorded(fold(*timeline.view(place).reach(place), place), now)
    name, survey = timeline.present.name_of(own.own or ""), history.survey(place)
    live = [link for link in reversed(survey.links) if link.entry not in survey.voided]
    disputes = [timeline.journal.entry(link.entry) for link in live if (link.kind, link.target) == ("dispute", place)]
    related = [accounts.as_stored(timeline.present, each) for each in disputes if each.entry.author == name]
    return Explanation(place, now.standing, now, first, related)
