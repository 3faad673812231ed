"""A prompt for the same commands, with the campaign kept open."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click
from click.shell_completion import ShellComplete
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from ledger.cli.root import perform, wounds
from ledger.cli.session import Session, complaint, interruption
from ledger.store.commits import watch
from ledger.text import lines
from ledger.text.history import log
from ledger.text.layout import is_terminal
from projections.refusal import LedgerError


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self.clicks = ShellComplete(wounds, {"obj": session}, "wounds", "")

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        before, _, typed = document.text_before_cursor.rpartition(" ")
        try:
            words = lines.split(before, comments=False)
            # After `amend 7 --` comes a whole command.
            offers = self.clicks.get_completions(words[words.index("--") + 1 :] if "--" in words else words, typed)
        except LedgerError:
            return
        for offer in offers:
            if offer.type == "file":
                yield from PathCompleter().get_completions(Document(typed), complete_event)
            else:
                word = offer.value.replace("\\", "\\\\").replace('"', '\\"')
                # The only fit is finished, so the next word can follow at once.
                word += " " * (len(offers) == 1 and not word.endswith("="))
                yield Completion("\\" * word.startswith("'") + word, -len(typed), display_meta=offer.help)


def _history() -> History:
    folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state") / "wounds"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "history").touch(0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(folder / "history")


def _prompt(session: Session) -> str:
    """Also shows what others have written since the last prompt."""
    campaign, now = session.campaign, session.campaign.status(excepting="all")
    if news := campaign._news_of_replacement():
        click.echo(f"{news[0]} It has {now.entry:,} entries.")
        campaign._timeline.missing = None
    elif session.seen and now.entry > session.seen:
        others = campaign.log(last=min(10, now.entry - session.seen), everything=True)
        click.echo("\n".join(["Meanwhile:", *log(others)]))
    session.seen = now.entry
    turn = f" | round {now.combat.round}: {now.combat.turn or 'nobody'}" if now.combat else ""
    return f"{now.clock.text}{turn} > "


def converse(session: Session) -> None:
    session.prompting, prompt = True, _prompt(session)
    ask: Callable[[str], str] = input
    sys.stdin.reconfigure(errors="surrogateescape")  # type: ignore[union-attr]
    if sys.stdin.isatty() and is_terminal(sys.stdout):
        ask = PromptSession[str](history=_history(), completer=_Completer(session), complete_while_typing=False).prompt
    click.echo("Type commands without `wounds`. Tab completes, `help` lists the verbs, and `quit` or Ctrl-D leaves.")
    while True:
        try:
            session.words = []
            words = lines.split(ask(prompt), comments=False)
            if [word.lower() for word in words] in (["quit"], ["exit"]):
                return
            if words:
                perform(session, words)
        except EOFError:
            return
        except (KeyboardInterrupt, click.Abort):
            if session.words:
                click.echo(interruption(), err=True)
        except (LedgerError, click.ClickException) as error:
            click.echo(complaint(error, session.words), err=True)
        watch.next_command()
        try:
            prompt = _prompt(session)
        except LedgerError as error:
            click.echo(complaint(error, []), err=True)
