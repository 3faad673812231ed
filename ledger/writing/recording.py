"""Appends an entry, judging it again if another writer gets in first."""

import random
import re
import time
from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from ledger.reading.states.timeline import Timeline
from ledger.store.database import LOCK_SECONDS
from ledger.store.errors import Collision, StoreError
from ledger.writing import drafts
from ledger.writing.dice import DiceRoller, Thrown
from ledger.writing.drafts import Draft, Signature, Writer
from projections.refusal import Refusal, advise
from projections.words import quoted

# What the user had in mind in giving a command. If that has changed unseen, it is refused and not judged again.
Dependence = Literal["nothing", "an entry", "the newest entry"]
_PATIENCE = 3 * LOCK_SECONDS


def record(
    timeline: Timeline,
    draft_with: Callable[[Writer], Draft],
    signature: Signature,
    seen: int | None,
    depends_on: Dependence,
    seed: str,
) -> Draft:
    if seen is not None:
        depends_on = "the newest entry"
    deadline, thrown = time.monotonic() + _PATIENCE, Thrown()
    while True:
        timeline.refresh()
        if depends_on != "nothing":
            _require_no_news(timeline, seen)
        roller = DiceRoller(timeline.newest + 1, thrown, seed)
        draft = draft_with(Writer(timeline, signature, roller))
        draft.receipt = replace(draft.receipt, dry_run=signature.dry_run)
        if news := timeline.news_of_replacement():
            draft.receipt.remarks.append(news)
        if timeline.history.older_release:
            _keep_the_way_back(timeline, draft, signature.dry_run)
        if signature.dry_run or _appended(timeline, draft):
            return draft
        timeline.journal.database.copy_before_commit = None
        if depends_on == "the newest entry":
            raise drafts.overtaken()
        nobody_else_wrote = timeline.journal.head() == (timeline.newest, timeline.hash)
        if nobody_else_wrote or time.monotonic() > deadline:
            raise StoreError(
                "The entry could not be appended, and nothing was written.", advise("Try again, or check", "verify")
            )
        thrown = roller.thrown
        time.sleep(random.uniform(0, 0.02))


def _keep_the_way_back(timeline: Timeline, draft: Draft, dry_run: bool) -> None:
    """This entry shuts out the release that wrote the one before it."""
    database = timeline.journal.database
    # It is read from the campaign, and goes into a file's name.
    release = re.sub(r"[^\w.]", "", timeline.history.older_release)[:20]
    said = f"Release {release} cannot open a campaign that has this entry."
    if copy := database.name_for_a_copy(f"as-of-{release}"):
        said += f" The file as it was {'would be' if dry_run else 'is'} kept beside it, as {quoted(copy.name)}."
        database.copy_before_commit = None if dry_run else copy
    draft.receipt.remarks.append(said)


def _require_no_news(timeline: Timeline, seen: int | None) -> None:
    if news := timeline.news_of_replacement():
        timeline.missing = None
        raise Refusal(f"{news} So this was not done.", advise("Look first", "log"), code="stale")
    if seen is not None and seen != timeline.newest:
        raise drafts.overtaken()


def _appended(timeline: Timeline, draft: Draft) -> bool:
    try:
        timeline.append(draft.recorded, draft.present, draft.laid, draft.work)
    except Collision:
        return False
    timeline.missing = None
    return True
