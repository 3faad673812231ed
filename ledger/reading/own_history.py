"""What a player is told of one entry."""

from msgspec.structs import replace

from ledger.reading.log import standing_of
from ledger.reading.states.timeline import Timeline
from projections.fold import fold
from projections.stored.entries import Recorded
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
    related = []
    for dispute in (timeline.journal.entry(it.entry) for it in live if (it.kind, it.target) == ("dispute", place)):
        if dispute.entry.author == name:
            rulings = [it.entry for it in live if (it.kind, it.target) == ("resolve", dispute.entry.number)]
            related.append(accounts.as_stored(timeline.present, dispute))
            related += [_ruling(timeline, timeline.journal.entry(number), own) for number in rulings]
    return Explanation(place, now.standing, now, first, related)


def _ruling(timeline: Timeline, recorded: Recorded, own: OwnAccounts) -> Account:
    """Its words are the GM's own, unless they were marked for the players."""
    reference, account = recorded.entry.reference, accounts.as_stored(timeline.present, recorded)
    headline = f"The GM has ruled: {reference.text}" if reference and reference.for_players else "The GM has ruled."
    return replace(account, headline=headline, command="", note="", author=own.author_of(recorded.entry))
