"""What the terminal can show, and showing it."""

import os
import sys
from typing import TextIO

import click

from ledger.store.commits import watch
from ledger.store.errors import Unconfirmed
from ledger.text.layout import Layout
from ledger.text.result import Answer

_NARROWEST = 40


def is_terminal(stream: TextIO | None) -> bool:
    return _columns_of(stream) is not None


def _columns_of(stream: TextIO | None) -> int | None:
    """On Windows NUL claims to be a terminal, but has no size."""
    try:
        return os.get_terminal_size(stream.fileno()).columns or 80 if stream and stream.isatty() else None
    except OSError:
        return None


def layout() -> Layout:
    """Off a terminal, prose is left whole for whatever reads it."""
    stated = os.environ.get("COLUMNS", "")
    columns = int(stated) if stated.isascii() and stated.isdigit() and len(stated) < 6 else _columns_of(sys.__stdout__)
    return Layout(
        columns=None if columns is None else max(_NARROWEST, columns),
        colour=is_terminal(sys.stdout) and not os.environ.get("NO_COLOR"),
        unicode="utf" in (getattr(sys.stdout, "encoding", None) or "utf").lower(),
    )


def show(answer: Answer, as_json: bool) -> None:
    text = answer.text(as_json)
    # JSON is UTF-8 whatever the terminal is.
    click.echo(text.encode() if as_json and hasattr(sys.stdout, "buffer") else text)
    if answer.failure:
        raise answer.failure


def read_file(path: str) -> str:
    """One to import."""
    # Reading a file's encoding is slow to import.
    from ledger.formats.files.importable import text_at

    return text_at(path)


def interruption() -> str:
    """What became of a command that a signal cut into."""
    if watch.head is None:
        return "Interrupted. Nothing was recorded."
    if watch.confirmed:
        return f"It was too late to stop: entry #{watch.head[0]} was recorded."
    from ledger.text.errors import complaint

    return complaint(Unconfirmed(*watch.head, "It was interrupted as it was being stored."))
