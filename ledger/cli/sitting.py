"""What a run of commands shares: which campaign, and how much of it the user has seen."""

import os

from ledger.campaign import Campaign
from ledger.checked_calls import Progress, unwatched
from ledger.cli import terminal
from ledger.cli.progress import progress
from ledger.commands.declaring.declaration import verb_of
from ledger.store.errors import StoreError
from ledger.text import answers
from ledger.text.result import Answer
from ledger.text.typed.verbs import Line
from projections import effort
from projections.refusal import LedgerError

_SLOW = {"import": "Importing", "verify": "Verifying", "odds": "Working out the odds", "simulate": "Fighting"}


class Rehearsal(Exception):
    """Rolls a dry run back."""


class Sitting:
    def __init__(self, named: str | None) -> None:
        usual = os.environ.get("WOUNDS_CAMPAIGN") or "campaign.db"
        self.named, self.location = named, named or usual
        self._is_elsewhere = self.location != usual
        self.opened: Campaign | None = None
        self.seen: int | None = None  # the newest entry that the user has been shown, where that is known

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            self.opened = Campaign.open(self.location)
        return self.opened

    def close(self) -> None:
        if self.opened:
            self.opened.close()

    def answer(self, line: Line) -> Answer:
        if effort.is_watched():
            answer = self._answer(line, unwatched)
        else:
            label = _SLOW.get(verb_of(type(line.request)), "Working it out")
            # Not while the user may be pasting into standard input.
            with progress(label, self._amount_of_work(line), shown="-" not in line.words) as done:
                answer = self._answer(line, done)
        if self.seen and answer.entry:
            self.seen = answer.entry
        return answer

    def _answer(self, line: Line, done: Progress) -> Answer:
        if answers.is_for_the_bestiary(line):
            return answers.of_the_bestiary(line, terminal.read_file)
        return answers.answer(self.campaign, line, self.seen, done)

    def _amount_of_work(self, line: Line) -> int | None:
        return self.campaign.newest if verb_of(type(line.request)) == "verify" else getattr(line.request, "runs", None)

    def complaint(self, error: LedgerError, line: Line | None) -> str:
        from ledger.text.errors import complaint

        # At our own prompt the campaign is already chosen, but advice on a damaged store is for a terminal.
        names_it = isinstance(error, StoreError) or (line is not None and line.campaign is not None)
        return complaint(error, line, self.location if self._is_elsewhere and names_it else None)
