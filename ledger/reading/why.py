"""How an entry came out as it did, and what has been done about it since."""

from msgspec.structs import replace

from ledger.reading.log import standing_of
from ledger.reading.states.timeline import Timeline
from ledger.reading.states.view import View
from projections.fold import fold
from projections.history import JUMPS, History, Link
from projections.views import accounts
from projections.views.accounts import Account, Standing
from projections.views.reports import Explanation


def of_entry(timeline: Timeline, number: int) -> Explanation:
    history, present, journal = timeline.history, timeline.present, timeline.journal
    survey, kind, recorded = history.survey(number - 1), history.kind(number), journal.entry(number)
    standing: Standing = "stands" if kind in JUMPS else standing_of(survey, number)
    related = _related(timeline, number)
    if kind not in ("", "insert"):
        account, target = accounts.as_stored(present, recorded, standing), recorded.entry.reference
        if kind == "amend" and target:
            put_in = _worked_out(timeline.view(number), target.target)
            account = replace(account, steps=put_in.steps, changes=put_in.changes, attacks=put_in.attacks)
        if kind not in JUMPS and target:
            aimed_at = map(journal.entry, target.entries or (target.target,))
            related[:0] = [accounts.as_stored(present, each, "first recorded") for each in aimed_at]
        return Explanation(number, standing, account, None, related)
    now = _worked_out(timeline.view(), number) if standing in ("stands", "replaced") else None
    anchor = history.anchor(number)
    untouched = now and history.stamp(anchor) == history.stamp(anchor, number)
    first = None if untouched else _worked_out(timeline.view(number), number)
    return Explanation(number, now.standing if now else standing, now, None if first == now else first, related)


def _worked_out(view: View, place: int) -> Account:
    state, recorded = view.reach(place)
    return accounts.account(fold(state, recorded, place))


def _related(timeline: Timeline, number: int) -> list[Account]:
    """All that aims at an entry, or at something that does, and the undo that took it back."""
    survey, aimed, found = timeline.history.survey(number - 1), {number}, []
    for link in timeline.history.links:
        if link.entry <= number:
            continue
        if link.kind not in JUMPS and not aimed.isdisjoint(link.aims):
            aimed.add(link.entry)
            found.append(
                accounts.as_stored(
                    timeline.present, timeline.journal.entry(link.entry), standing_of(survey, link.entry)
                )
            )
        elif not survey.holds(number) and _could_have_undone(timeline.history, link, number):
            recorded = timeline.journal.entry(link.entry)
            if recorded.entry.reference and number in recorded.entry.reference.entries:
                found.append(accounts.as_stored(timeline.present, recorded))
    return found


def _could_have_undone(history: History, link: Link, number: int) -> bool:
    return link.kind == "undo" and link.target < number <= history.head(link.entry - 1)
