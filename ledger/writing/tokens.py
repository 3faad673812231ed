"""A retry's token becomes its entry's id, so that it is stored with the entry or not at all, and outlives a restart."""

from hashlib import sha256

from ledger.reading import receipts
from ledger.reading.states.timeline import Timeline
from ledger.writing.drafts import Draft
from projections.fold import fold

REMEMBERED_FOR = 500  # entries


def entry_id(asker: str, token: str) -> str:
    return sha256(f"{asker}:{token}".encode(errors="replace")).hexdigest()[:24]


def written_with(timeline: Timeline, its_id: str) -> Draft | None:
    """The entry as it was when it was written."""
    number = timeline.journal.number_with_id(its_id, after=timeline.newest - REMEMBERED_FOR)
    if number is None or number > timeline.newest:
        return None
    recorded, before = timeline.journal.entry(number), timeline.view(number - 1).end()
    receipt, after = receipts.of_stored(timeline, number, before)
    return Draft(
        recorded, after, receipt, work=None if recorded.entry.reference else fold(before.copy(), recorded, number)
    )
