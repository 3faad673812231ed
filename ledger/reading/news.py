"""What the whole party is told when an entry arrives."""

from msgspec.structs import replace

from ledger.reading import own_history
from ledger.reading.states.timeline import Timeline
from projections.fold import fold
from projections.stored.entries import Recorded, Reference
from projections.views import changes, status
from projections.views.accounts import Account
from projections.views.changes import Change
from projections.views.own_accounts import OwnAccounts
from projections.words import listed

_MOST_NAMED = 20
_DONE = {"undo": "took back", "redo": "brought back", "void": "struck out", "amend": "corrected"}


def of_entry(timeline: Timeline, number: int, party: OwnAccounts) -> Account | None:
    """None if they cannot tell that anything has happened."""
    recorded = timeline.journal.entry(number)
    reference = recorded.entry.reference
    if reference is None:
        return own_history.standing(timeline, number, party)
    if reference.kind in ("dispute", "resolve"):
        headline = _of_a_dispute(timeline, recorded, reference, party)
        return _told(timeline, recorded, party, headline, []) if headline else None
    changed, now = _changes(timeline, number, party), own_history.standing(timeline, number, party)
    aimed_at = () if reference.kind == "insert" else (reference.entries or (reference.target,))[:_MOST_NAMED]
    known = [said for each in aimed_at if (said := _as_it_was_shown(timeline, each, party))]
    if not (changed or known or now):
        return None
    headline = f"The GM {_DONE[reference.kind]} {listed(known)}" if known else "The GM corrected the past"
    if now:
        headline += f". It now reads: {now.headline}" if known else f", which now has: {now.headline}"
    return _told(timeline, recorded, party, headline, changed)


def _as_it_was_shown(timeline: Timeline, number: int, party: OwnAccounts) -> str:
    """Empty if it was not. One that was amended is named by its number alone, since that may have made it a secret."""
    work = None if timeline.history.kind(number) else fold(*timeline.view(number).reach(number), number)
    if work is None or not party.shows(work):
        return ""
    if any((link.kind, link.target) == ("amend", number) for link in timeline.history.links):
        return f"#{number}"
    return f"#{number} ({party.account(work).headline})"


def _changes(timeline: Timeline, number: int, party: OwnAccounts) -> list[Change]:
    old, new = (party.sight.state(timeline.view(newest).end()) for newest in (number - 1, number))
    pairs = [(old.active[c.id], c) for c in new.everyone() if c.role == "party" and c.id in old.active]
    found = [changes.change(old, new, pair) for pair in pairs if pair[0].role == "party"]
    return [replace(each, before=None, after=None) for each in found if each.summary]


def _of_a_dispute(timeline: Timeline, recorded: Recorded, reference: Reference, party: OwnAccounts) -> str:
    """Only a player's is news. Its words are between them and the GM."""
    dispute = recorded if reference.kind == "dispute" else timeline.journal.entry(reference.target)
    player, disputed = party.author_of(dispute.entry), dispute.entry.reference
    if player != dispute.entry.author or disputed is None:
        return ""
    if reference.kind == "dispute":
        return f"{player} disputes #{disputed.target}"
    ruled = f"The GM has ruled on {player}'s dispute of #{disputed.target}"
    return f"{ruled}: {reference.text}" if reference.for_players else ruled


def _told(timeline: Timeline, recorded: Recorded, party: OwnAccounts, headline: str, changed: list[Change]) -> Account:
    entry, clock = recorded.entry, status.clock(timeline.present, recorded.entry.clock_after)
    assert entry.reference
    return Account(
        entry=entry.number,
        verb=entry.reference.kind,
        headline=headline,
        standing="stands",
        clock=clock,
        clock_after=clock,
        changes=changed,
        source=entry.number,
        command="",
        author=party.author_of(entry),
        recorded=entry.utc,
        note="",
        override="",
    )
