"""Runs a script: many commands, one transaction."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import click

from ledger.campaign import Campaign
from ledger.cli.root import perform
from ledger.cli.session import Rehearsal, Session, complaint
from ledger.store.errors import StoreError
from ledger.text import lines
from ledger.text.layout import style
from projections.refusal import LedgerError, Refusal


class Script:
    def __init__(
        self, session: Session, text: str, name: str, signature: dict[str, Any], narrate: bool = False
    ) -> None:
        self.session, self.text, self.name, self.narrate = session, text, name, narrate
        self.signature, self.commands = signature, 0
        self.entries = range(0)

    def run(self, dry_run: bool, progress: Callable[[int], None]) -> None:
        inner = Session()
        inner.location, inner.shared, inner.confined = self.session.location, self.signature, "a script"
        try:
            with ExitStack() as stack:
                before = 0
                for number, line, done in self._lines():
                    words = self._words(number, line)
                    if words and inner.opened is None:
                        inner.founding = [word.lower() for word in words if word.lower() != "wounds"][:1] == ["init"]
                        before = self._open(inner, stack)
                    if self.narrate:
                        _narrate(line, words)
                    if words:
                        self._perform(inner, number, line, words)
                    progress(done)
                if inner.opened is None:
                    raise Refusal(
                        f"{self.name} has no commands.", "A script has one command a line, such as: hit Ana 6"
                    )
                self.entries = range(before + 1, inner.opened.newest + 1)
                if dry_run:
                    raise Rehearsal
            self.session.seen = self.session.seen and self.entries.stop - 1
        except Rehearsal:
            pass

    def _lines(self) -> Iterator[tuple[int, str, int]]:
        done = 0
        for number, line in enumerate(io.StringIO(self.text, newline=None), 1):
            done += len(line)
            # A spreadsheet pads rows with empty cells.
            if (line := line.strip().rstrip(";,\t ")) or self.narrate:
                yield number, line, done

    def _open(self, inner: Session, stack: ExitStack) -> int:
        if inner.founding:
            inner.opened = stack.enter_context(Campaign._founding(inner.location))
            return 0
        inner.opened = self.session.campaign
        stack.enter_context(inner.opened.transaction())
        return inner.opened.newest

    def _words(self, number: int, line: str) -> list[str]:
        try:
            return lines.split(line)
        except Refusal as refusal:
            raise self._at(number, line, refusal.message, *refusal.hints) from None

    def _perform(self, inner: Session, number: int, line: str, words: list[str]) -> None:
        self.commands += 1
        must_fail = words[0] == "!"
        try:
            perform(inner, words[must_fail:])
        except StoreError:
            raise
        except (LedgerError, click.ClickException) as error:
            if must_fail and isinstance(error, Refusal):
                click.echo(complaint(error, inner.words))
                return
            first, *hints = click.unstyle(complaint(error, inner.words)).partition(": ")[2].splitlines() or [""]
            raise self._at(number, line, first, *hints) from None
        if must_fail:
            raise self._at(number, line, "A line that starts with ! must be refused, and this one was not.")

    def _at(self, number: int, line: str, message: str, *hints: str) -> Refusal:
        where = f"{self.name}:{number}: {message}"
        return Refusal(where, f"{number:>5} | {line[:300]}", *hints, "Nothing in the script was recorded.")


def _narrate(line: str, words: list[str]) -> None:
    if not words:
        click.echo(style(line.lstrip("# "), "cyan"))
    elif words[0] != "expect":
        click.echo(style(f"$ wounds {line.removeprefix('! ')}", bold=True))
