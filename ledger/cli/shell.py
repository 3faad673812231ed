"""A prompt for the same commands, with the campaign kept open."""

import sys
from collections.abc import Callable, Iterable

import click
from msgspec.structs import replace
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from ledger.cli import terminal
from ledger.cli.progress import progress
from ledger.cli.sitting import Sitting
from ledger.store.commits import watch
from ledger.store.disk import users_folders
from ledger.text import layout
from ledger.text.shown import history
from ledger.text.typed import lines, parsing
from ledger.text.typed.offers import offers_for
from ledger.text.typed.verbs import HelpWanted, Line
from projections.refusal import LedgerError

Perform = Callable[[Sitting, Line], None]
_MOST_NEWS = 10


class _Completer(Completer):
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor.rpartition(" ")[2]
        for offer in offers_for(document.text_before_cursor, lambda: self.sitting.campaign):
            if offer.is_any_file:
                yield from PathCompleter(expanduser=True).get_completions(Document(typed), complete_event)
            else:
                yield Completion(offer.word, -len(typed), display_meta=offer.help)


def _history() -> History:
    path = users_folders().user_state_path / "history"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def _prompt(sitting: Sitting) -> str:
    """Also shows what others have written since the last prompt."""
    campaign = sitting.campaign
    replaced, now = campaign.take_news(), campaign.status(excepting="all")
    if replaced:
        click.echo(f"{replaced} It has {now.entry:,} entries.")
    elif sitting.seen and now.entry > sitting.seen:
        others = campaign.log(last=min(_MOST_NEWS, now.entry - sitting.seen), everything=True)
        click.echo("\n".join(["Meanwhile:", *history.log(others)]))
    sitting.seen = now.entry
    turn = f" | round {now.combat.round}: {now.combat.turn or 'nobody'}" if now.combat else ""
    return f"{now.clock.text}{turn} > "


def converse(sitting: Sitting, as_json: bool, perform: Perform) -> None:
    with progress("Opening the campaign", None):
        prompt = _prompt(sitting)
    ask: Callable[[str], str] = input
    sys.stdin.reconfigure(errors="surrogateescape")  # type: ignore[union-attr]
    if sys.stdin.isatty() and terminal.is_terminal(sys.stdout):
        ask = PromptSession[str](history=_history(), completer=_Completer(sitting), complete_while_typing=False).prompt
    click.echo("Type commands without `wounds`. Tab completes, `help` lists the verbs, and `quit` or Ctrl-D leaves.")
    while True:
        try:
            text = ask(prompt)
        except EOFError:
            return
        except KeyboardInterrupt:
            continue
        if text.strip().lower() in ("quit", "exit"):
            return
        failure = _run_line(sitting, text, as_json, perform)
        watch.next_command()
        try:
            prompt = _prompt(sitting)
        except LedgerError as error:
            if error.message != failure:
                click.echo(sitting.complaint(error, None), err=True)


def _run_line(sitting: Sitting, text: str, as_json: bool, perform: Perform) -> str | None:
    """Returns the message of the error that it showed, if any."""
    line = None
    # The window may have been resized.
    layout.use(terminal.layout())
    try:
        if words := lines.split(text, comments=False):
            line = parsing.parse_at_a_prompt(words, terminal.read_file)
            perform(sitting, replace(line, as_json=as_json or line.as_json))
    except HelpWanted as wanted:
        click.echo(wanted.text)
    except (KeyboardInterrupt, click.Abort):
        click.echo(terminal.interruption(), err=True)
    except LedgerError as error:
        click.echo(sitting.complaint(error, line), err=True)
        return error.message
    return None
