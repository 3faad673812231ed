"""`init` and `restore`, which make a campaign."""

import os
import sys
from contextlib import AbstractContextManager, suppress
from functools import partial

from msgspec.structs import asdict, replace

from ledger.campaign import Campaign
from ledger.checked_calls import unwatched
from ledger.cli.progress import progress
from ledger.cli.sitting import Rehearsal, Sitting
from ledger.commands.questions.tasks import Init, Restore
from ledger.text import answers
from ledger.text.result import Answer
from ledger.text.shown import analysis, receipts
from ledger.text.typed import values
from ledger.text.typed.verbs import Line
from projections import effort
from projections.refusal import Refusal, advise_with_blanks
from projections.words import quoted

_NEXT = "    Next: wounds add NAME --level 3 --con 14 --hit-die 8"


def founding(location: str, task: Init, line: Line) -> AbstractContextManager[Campaign]:
    return Campaign.founding(
        location,
        task.rules,
        options=dict(values.pair(setting, "OPTION=VALUE") for setting in task.settings),
        calendar=os.path.expanduser(task.calendar),
        start=task.start,
        note=line.note or "",
        author=line.author,
        typed="init --from CAMPAIGN" if task.carry_from else answers.typed(line),  # a URL may hold a password
        carry_from=task.carry_from,
    )


def first_receipt(campaign: Campaign, line: Line) -> Answer:
    receipt, carried = replace(next(campaign.follow(0)), dry_run=line.dry_run), campaign.carried
    if carried is None:
        return Answer(receipt, receipts.receipt)
    return Answer(
        {**asdict(receipt), "carried": carried}, lambda _: [*receipts.receipt(receipt), *analysis.carried(carried)]
    )


def init(sitting: Sitting, task: Init, line: Line) -> Answer:
    with suppress(Rehearsal), founding(sitting.location, task, line) as campaign:
        answer = first_receipt(campaign, line)
        if line.dry_run:
            raise Rehearsal
    return answer if task.carry_from else Answer(answer.view, lambda view: [*receipts.receipt(view), _NEXT])


def restore(sitting: Sitting, task: Restore, line: Line) -> Answer:
    if line.note or line.author:
        raise Refusal(
            "A restore writes no entry of its own, so it takes no note or author.",
            advise_with_blanks("Afterwards", "note", "text"),
            code="conflict",
        )
    size = os.path.getsize(task.file) if os.path.isfile(task.file) else None
    source = sys.stdin.buffer if task.file == "-" else task.file
    done = partial(effort.report, total=size) if size else unwatched
    with (
        suppress(Rehearsal),
        progress("Restoring", None),
        Campaign.restoring(sitting.location, source, name=task.file, progress=done, salvage=task.salvage) as campaign,
    ):
        entries = campaign.newest
        if line.dry_run:
            raise Rehearsal
    where, left = campaign.location, campaign.salvaged
    said = [f"{'Would restore' if line.dry_run else 'Restored'} {entries:,} entries into {quoted(where)}."]
    if left:
        said += left.in_words()
    return Answer({"campaign": where, "entry": entries, "dry_run": line.dry_run, "salvaged": left}, lambda _: said)
