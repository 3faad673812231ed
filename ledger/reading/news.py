"""What the whole party is told when an entry arrives."""

from ledger.reading import own_history
from ledger.reading.states.timeline import Timeline
from projections.fold import fold
from projections.stored.entries import Recorded, Reference
from projections.views import changes, status
from projections.views.accounts import Account
from projections.views.changes import Change
from projections.views.own_accounts import OwnAccounts
from projections.words import listed, word_key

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
    if now and not changed and reference.kind == "amend" and _was_told_alike(timeline, number, now, party):
        return None
    headline = f"The GM {_DONE[reference.kind]} {listed(known)}" if known else "The GM corrected the past"
    if reference.kind == "undo" and not known and any(map(timeline.history.kind, aimed_at)):
        headline = "The GM took back a correction"
    if now:
        headline += f". It now reads: {now.headline}" if known else f", which now has: {now.headline}"
    return _told(timeline, recorded, party, headline, changed)


def _was_told_alike(timeline: Timeline, amendment: int, now: Account, party: OwnAccounts) -> bool:
    """Then to speak of it would hint at something that they cannot see."""

    def gist(told: Account) -> object:
        return told.headline, told.attacks, told.sights, [change.summary for change in told.changes]

    work = fold(*timeline.view(amendment - 1).reach(now.entry), now.entry)
    return party.shows(work) and gist(party.account(work)) == gist(now)


def _tells_a_secret(timeline: Timeline, words: str) -> bool:
    """The GM may have given something openly by mistake, and then again in secret."""
    secrets = (secret for c in timeline.present.active.values() for secret in c.secrets())
    return any(word_key(secret) in word_key(words) for secret in secrets)


def _as_it_was_shown(timeline: Timeline, number: int, party: OwnAccounts) -> str:
    """Empty if it was not. One that was amended is named by its number alone, since that may have made it a secret."""
    work = None if timeline.history.kind(number) else fold(*timeline.view(number).reach(number), number)
    if work is None or not party.shows(work):
        return ""
    if any((link.kind, link.target) == ("amend", number) for link in timeline.history.links):
        return f"#{number}"
    headline = party.account(work).headline
    return f"#{number}" if _tells_a_secret(timeline, headline) else f"#{number} ({headline})"


def _changes(timeline: Timeline, number: int, party: OwnAccounts) -> list[Change]:
    old, new = (party.sight.state(timeline.view(newest).end()) for newest in (number - 1, number))
    pairs = [(old.active[c.id], c) for c in new.everyone() if c.role == "party" and c.id in old.active]
    found = [changes.change(old, new, pair) for pair in pairs if pair[0].role == "party"]
    told = [(each.name, [said for said in each.summary if not _tells_a_secret(timeline, said)]) for each in found]
    return [Change(name, summary, None, None) for name, summary in told if summary]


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
