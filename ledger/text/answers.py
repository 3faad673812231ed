"""Puts a line to a campaign, and words the answer. The terminal and the browser's command box both come here."""

from collections.abc import Callable

from ledger.campaign import Campaign
from ledger.commands.declaring import spelling
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import verb_of
from ledger.text.result import Answer
from ledger.text.shown import receipts
from ledger.text.typed.verbs import Line


def answer(
    campaign: Campaign, line: Line, seen: int | None, progress: Callable[[int], None] = lambda _: None, token: str = ""
) -> Answer:
    """`seen` is the newest entry that the user has been shown, where that is known. An undo will not reach past it."""
    command = line.request
    if not isinstance(command, Command):
        # A blow should not pay for importing these.
        from ledger.text import questions

        return questions.answer(campaign, command, progress)
    names_its_own_newest = getattr(command, "newest", None) is not None
    receipt = campaign.record(
        command,
        note=line.note or "",
        author=line.author,
        dry_run=line.dry_run,
        typed=typed(line),
        token=token,
        seen=seen if command._depends_on == "the newest entry" and not names_its_own_newest else None,
    )
    return Answer(receipt, receipts.receipt, None if line.dry_run else receipt.entry)


def of_the_bestiary(line: Line, read_file: Callable[[str], str]) -> Answer:
    from ledger.commands.questions.bestiary import BestiaryRequest
    from ledger.text import bestiary

    assert isinstance(line.request, BestiaryRequest)
    return bestiary.answer(line.request, read_file)


def is_for_the_bestiary(line: Line) -> bool:
    return verb_of(type(line.request)).startswith("bestiary ")


def typed(line: Line) -> str:
    return " ".join(map(spelling.quote, line.words))
