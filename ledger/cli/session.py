"""What a run of commands shares: the campaign, who is typing, and what they may reach."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import click
from msgspec import json

from ledger.campaign import Campaign
from ledger.commands.base import Command
from ledger.store.commits import watch
from ledger.store.database import without_password
from ledger.store.errors import StoreError, Unconfirmed
from ledger.text.layout import style
from ledger.writing import limits
from projections.refusal import LedgerError, LimitRefusal, Refusal
from projections.views.reports import Receipt
from projections.words import quote


class Rehearsal(Exception):
    """Rolls a dry run back."""


class Session:
    def __init__(self) -> None:
        self.location = os.environ.get("WOUNDS_CAMPAIGN") or "campaign.db"
        self.chosen = False  # with -c
        self.opened: Campaign | None = None
        self.words: list[str] = []  # of the command being run
        self.confined = ""  # where commands may touch no other file: "a script"
        self.prompting = False
        self.as_json = False  # for every command of a shell
        self.founding = False  # a script's first line may be `init`
        self.shared: dict[str, Any] = {}  # a script's --author and --note, for each of its lines
        self.seen: int | None = None  # the newest entry that the user has been shown, where that is known
        self.catch: list[tuple[Command, dict[str, Any]]] | None = None  # takes the command inside amend or insert
        self.receipt: Receipt | None = None

    def choose(self, location: str, *, at_the_top: bool) -> None:
        if not at_the_top:
            raise Refusal("Another campaign cannot be opened from here.", "Leave out -c.")
        if not location:
            raise Refusal("-c needs a file or a URL.")
        self.location, self.chosen = location, True

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            self.opened = Campaign.open(self.location)
        return self.opened

    def close(self) -> None:
        if self.opened:
            self.opened.close()

    def typed(self) -> str:
        return " ".join(map(quote, self.words))

    def allow_files(self, what: str) -> None:
        if self.confined:
            raise Refusal(
                f"`{what}` reaches outside the campaign, so {self.confined} cannot run it.", "Type it in a terminal."
            )

    def record(
        self, command: Command, options: dict[str, Any], waiting: AbstractContextManager[object] | None = None
    ) -> None:
        if self.catch is not None:
            self.catch.append((command, options))
            return
        from ledger.text.receipts import receipt

        dry_run = options["dry_run"]
        with waiting or nullcontext():
            self.receipt = self.campaign.record(command, typed=self.typed(), dry_run=dry_run, **self.signature(options))
        if not dry_run:
            self.seen = self.seen and self.receipt.entry
        show(self.receipt, receipt, options["as_json"])

    def signature(self, options: dict[str, Any]) -> dict[str, Any]:
        given = {key: options[key] for key in ("author", "note") if options[key] is not None}
        return {"author": None, "note": "", **self.shared, **given}


def show(view: Any, render: Callable[[Any], list[str]], as_json: bool) -> None:
    if as_json or click.get_current_context().obj.as_json:
        data = json.encode(view)
        # As bytes where it can be, since JSON is UTF-8 whatever the terminal is.
        click.echo(data if hasattr(sys.stdout, "buffer") else data.decode())
    else:
        click.echo("\n".join(render(view)))


def interruption() -> str:
    """What became of a command that a signal cut into."""
    if watch.head is None:
        return "Interrupted. Nothing was recorded."
    if watch.confirmed:
        return f"It was too late to stop: entry #{watch.head[0]} was recorded."
    return complaint(Unconfirmed(*watch.head, "It was interrupted as it was being stored."), [])


def complaint(error: LedgerError | click.ClickException, words: list[str]) -> str:
    """An error, with its ways forward."""
    if isinstance(error, LedgerError):
        label, lines = "Error" if isinstance(error, StoreError) else "Refused", [error.message, *error.hints]
        tweaking = words[:1] == ["amend"] and "--" not in words
        if isinstance(error, LimitRefusal) and words and words[0] != "add" and not tweaking:
            lines.append(f"To allow it anyway: wounds {' '.join(map(quote, words))} --override REASON")
    else:
        ctx = getattr(error, "ctx", None)
        said = error.format_message()
        if isinstance(error, click.exceptions.NoArgsIsHelpError):
            return said
        label, lines = "Error", [said[:500], f"See: {ctx.command_path if ctx else 'wounds'} --help"]
        if "unexpected extra argument" in said:
            lines.insert(1, "What has spaces needs quotes, or leave them out: Goblin2, 1d8+3.")
        if isinstance(error, click.NoSuchOption) and words[:1] in (["amend"], ["insert"]) and "--" not in words:
            lines.insert(1, "Put -- before the command, so that its flags are its own.")
    lines = [" ".join(map(without_password, limits.printable(line).split(" "))) for line in lines]
    return "\n".join([f"{style(label + ':', 'red')} {lines[0]}", *lines[1:]])
