"""From what was typed to a filter for the log."""

from ledger.reading.log import Filter
from ledger.reading.states import moments
from ledger.reading.states.searching import searchable
from ledger.writing import limits, lookup
from ledger.writing.lookup import Targets
from projections.state import State


def log_filter(
    state: State,
    targets: Targets | None,
    excepting: Targets | None,
    by: str | None,
    search: str | None,
    since: str | None,
    until: str | None,
) -> Filter:
    who = None
    if targets or excepting:
        who = lookup.past_or_present(state, targets or "all") - lookup.past_or_present(state, excepting or ())
    return Filter(
        who=who,
        by=None if by is None else lookup.past_or_present(state, limits.text(by, "a name", needed=True)),
        search="" if search is None else searchable(limits.text(search, "the text to find", 200, needed=True)),
        since=0 if since is None else moments.past_moment(state, since),
        until=None if until is None else moments.last_moment_of(state, until),
    )
