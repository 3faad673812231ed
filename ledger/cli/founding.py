"""`init` and `restore`, which make a campaign."""

import os
import sys
from contextlib import suppress

from ledger.campaign import Campaign
from ledger.cli.progress import progress
from ledger.cli.sitting import Rehearsal, Session
from ledger.commands.questions.tasks import Init, Restore
from ledger.store import backup
from ledger.store.database import without_password
from ledger.text import answers
from ledger.text.result import Answer
from ledger.text.shown import receipts
from ledger.text.typed import values
from ledger.text.typed.verbs import Line
from ledger.writing.drafts import signature_of
from projections.refusal import Refusal, advise_with_blanks
from projections.words import quoted

_NEXT = "    Next: wounds add NAME --level 3 --con 14 --hit-die 8"


def begin(campaign: Campaign, init: Init, line: Line) -> Answer:
    options = dict(values.pair(setting, "OPTION=VALUE") for setting in init.settings)
    signature = signature_of(line.author, answers.typed(line), line.note or "", line.dry_run)
    calendar = os.path.expanduser(init.calendar)
    return Answer(campaign._begin(init.rules, options, calendar, init.start, signature), receipts.receipt)


def init(session: Session, task: Init, line: Line) -> Answer:
    with suppress(Rehearsal), Campaign._founding(session.location) as campaign:
        answer = begin(campaign, task, line)
        if line.dry_run:
            raise Rehearsal
    return Answer(answer.view, lambda view: [*receipts.receipt(view), _NEXT])


def restore(session: Session, task: Restore, line: Line) -> Answer:
    if line.note or line.author:
        raise Refusal(
            "A restore writes no entry of its own, so it takes no note or author.",
            advise_with_blanks("Afterwards", "note", "text"),
            code="conflict",
        )
    size = os.path.getsize(task.file) if os.path.isfile(task.file) else None
    with suppress(Rehearsal), progress("Restoring", size) as done, Campaign._founding(session.location) as campaign:
        entries = campaign._fill(sys.stdin.buffer if task.file == "-" else task.file, task.file, done, task.salvage)
        if line.dry_run:
            raise Rehearsal
    where, left = without_password(session.location), campaign.salvaged
    said = [f"{'Would restore' if line.dry_run else 'Restored'} {entries:,} entries into {quoted(where)}."]
    if left:
        said += backup.describe(left)
    return Answer({"campaign": where, "entry": entries, "dry_run": line.dry_run, "salvaged": left}, lambda _: said)
