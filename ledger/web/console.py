"""Commands from the browser. They are typed lines, run as a script's are."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout

import click
from msgspec import Struct

from ledger.campaign import Campaign
from ledger.cli.root import perform
from ledger.cli.session import Session, complaint
from ledger.commands.importing import Import
from ledger.store.errors import StoreError
from ledger.text import lines
from projections.refusal import LedgerError, Refusal

_REMEMBERED = 200


class Answer(Struct, frozen=True):
    ok: bool
    output: str
    entry: int | None  # the one written
    status: int


class Console:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._answered: dict[str, Answer] = {}

    def line(self, line: str, seen: int | None, token: str) -> Answer:
        def run(session: Session) -> None:
            if "\n" in line.strip() or not (words := lines.split(line, comments=False)):
                raise Refusal("Type one command, such as: hit ana 6")
            session.seen = seen
            perform(session, words)

        return self._once(token, run)

    def paste(self, command: Import, token: str) -> Answer:
        def run(session: Session) -> None:
            session.words = ["import", command.source]
            with click.Context(click.Command("import"), obj=session):
                session.record(command, {"dry_run": False, "as_json": False, "author": None, "note": None})

        return self._once(token, run)

    def _once(self, token: str, run: Callable[[Session], None]) -> Answer:
        """A request that is sent twice with one token is done once."""
        if token in self._answered:
            return self._answered[token]
        session = Session()
        session.opened, session.confined = self.campaign, "the web table"
        try:
            with redirect_stdout(io.StringIO()) as printed:
                run(session)
        except (LedgerError, click.ClickException) as error:
            said = click.unstyle(complaint(error, session.words))
            return Answer(False, said, None, 503 if isinstance(error, StoreError) else 400)
        written = session.receipt.entry if session.receipt and not session.receipt.dry_run else None
        answer = Answer(True, printed.getvalue().rstrip(), written, 200)
        if token and written:
            self._answered[token] = answer
            if len(self._answered) > _REMEMBERED:
                del self._answered[next(iter(self._answered))]
        return answer
