"""Runs a script: many commands, one transaction."""

import io
from collections.abc import Callable
from contextlib import ExitStack, suppress

from msgspec.structs import replace

from ledger.campaign import Campaign
from ledger.cli.founding import first_receipt, founding
from ledger.cli.sitting import Rehearsal, Sitting
from ledger.commands.questions.questions import Expect
from ledger.commands.questions.tasks import Init, built_in_calendar
from ledger.store.errors import StoreError
from ledger.text import answers, errors
from ledger.text.layout import style
from ledger.text.result import Answer
from ledger.text.typed import lines, parsing
from ledger.text.typed.verbs import HelpWanted, Line
from projections import effort
from projections.refusal import LedgerError, Refusal

_PLACE = "a script"


class Script:
    """`defaults` is the line that runs it, whose note and author hold for each of its own."""

    def __init__(
        self, text: str, name: str, defaults: Line, write: Callable[[str], object], narrate: bool = False
    ) -> None:
        self.text, self.name, self.defaults, self.write, self.narrate = text, name, defaults, write, narrate
        self.commands, self.entries = 0, range(0)
        self._campaign: Campaign | None = None
        self._first_entry = 1

    def run(self, sitting: Sitting) -> None:
        with suppress(Rehearsal), ExitStack() as transaction:
            line_count = self.text.count("\n")
            for number, text in enumerate(io.StringIO(self.text, newline=None), 1):
                with effort.part(number - 1, number, line_count):
                    # A spreadsheet pads rows with empty cells.
                    self._run_line(sitting, transaction, number, text.strip().rstrip(";,\t "))
            if not self.commands:
                hint = "A script has one command a line, such as: hit Ana 6"
                raise Refusal(f"{self.name} has no commands.", hint, code="bad-file")
            self.entries = range(self._first_entry, self._opened(sitting, transaction).newest + 1)
            if self.defaults.dry_run:
                raise Rehearsal

    def _opened(self, sitting: Sitting, transaction: ExitStack) -> Campaign:
        if self._campaign is None:
            self._campaign = sitting.campaign
            transaction.enter_context(self._campaign.transaction())
            self._first_entry = self._campaign.newest + 1
        return self._campaign

    def _run_line(self, sitting: Sitting, transaction: ExitStack, number: int, text: str) -> None:
        line: Line | None = None
        expected: str | None = None  # the code that it must be refused with, or "" for any
        try:
            words = lines.split(text)
            self._narrate(text, words)
            if not words:
                return
            self.commands += 1
            if words[0].startswith("!"):
                expected = words.pop(0).removeprefix("!")
            line = parsing.parse_at_a_prompt(words, parsing.no_files(_PLACE))
            self._show(self._answer(sitting, transaction, line), line)
        except HelpWanted as wanted:
            self.write(wanted.text)
        except StoreError:
            raise
        except LedgerError as error:
            if error.code in ("no-campaign", "exists"):
                raise
            if not isinstance(error, Refusal) or expected not in ("", error.code):
                raise self._at(number, text, error, line, expected) from None
            self.write(errors.complaint(error, line))
            return
        if expected is not None:
            not_refused = Refusal(
                "A line that starts with ! must be refused, and this one was not.", code="not-as-expected"
            )
            raise self._at(number, text, not_refused, line, None)

    def _answer(self, sitting: Sitting, transaction: ExitStack, line: Line) -> Answer:
        line = replace(
            line,
            note=self.defaults.note if line.note is None else line.note,
            author=self.defaults.author if line.author is None else line.author,
        )
        if not isinstance(line.request, Init):
            if line.request._reaches_outside():
                raise parsing.reaches_outside(" ".join(line.words[:1]), _PLACE)
            if answers.is_for_the_bestiary(line):
                return sitting.answer(line)
            return answers.answer(self._opened(sitting, transaction), line, None)
        if not built_in_calendar(line.request.calendar):
            raise parsing.reaches_outside("init with a calendar file", _PLACE)
        if self.commands > 1 or line.dry_run:
            hint = "In a script, `init` can only be the first command."
            raise Refusal("This campaign has already begun.", hint, code="not-allowed")
        self._campaign = transaction.enter_context(founding(sitting.location, line.request, line))
        return first_receipt(self._campaign, line)

    def _show(self, answer: Answer, line: Line) -> None:
        if answer.failure:
            raise answer.failure
        if line.as_json or not isinstance(line.request, Expect):
            self.write(answer.text(line.as_json))

    def _at(self, number: int, text: str, error: LedgerError, line: Line | None, expected: str | None) -> Refusal:
        first, *hints = errors.sentences(error, line)
        if expected:
            hints.append(f"It had to be refused as {expected}, and was as {error.code}.")
        shown = f"{number:>5} | {text[:300]}"
        return Refusal(
            f"{self.name}:{number}: {first}", shown, *hints, "Nothing in the script was recorded.", code=error.code
        )

    def _narrate(self, text: str, words: list[str]) -> None:
        if not self.narrate:
            return
        if not words:
            self.write(style(text.lstrip("# "), "cyan"))
        elif words[0] != "expect":
            command = text.partition(" ")[2] if words[0].startswith("!") else text
            self.write(style(f"$ wounds {command}", bold=True))
