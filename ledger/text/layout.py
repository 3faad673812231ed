"""Width, colour, bars and wrapping. Nothing is said by colour alone."""

import os
import sys
from typing import TextIO

import click

_UNWRAPPED = 10_000
GLUE = "\x1f"  # a space at which `wrap` does not break


def style(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    if not text or os.environ.get("NO_COLOR"):
        return text
    return click.style(text, fg=colour, bold=bold or None, dim=dim or None)


def is_terminal(stream: TextIO | None) -> bool:
    """On Windows NUL claims to be one, but has no size."""
    try:
        return stream is not None and stream.isatty() and os.get_terminal_size(stream.fileno()) is not None
    except OSError:
        return False


def width(default: int = _UNWRAPPED) -> int:
    """Off a terminal, prose is left whole for whatever reads it."""
    columns = os.environ.get("COLUMNS", "")
    if columns.isascii() and columns.isdigit() and len(columns) < 6:
        return max(40, int(columns))
    stdout = sys.__stdout__
    return max(40, os.get_terminal_size(stdout.fileno()).columns or 80) if stdout and is_terminal(stdout) else default


def cells(text: str) -> int:
    if "\x1b" in text:
        text = click.unstyle(text)
    if text.isascii() or text.replace("█", "").replace("░", "").isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def pad(text: str, size: int) -> str:
    return text + " " * (size - cells(text))


def wrap(head: str, text: str, indent: int | None = None, room: int = 0) -> list[str]:
    """`text` after `head`, going on under itself. A command to type is kept on one line."""
    room, lines, line = room or width(), [], head
    if cells(head + text.replace(GLUE, " ")) <= room:
        return [(head + text).rstrip().replace(GLUE, " ")]
    margin = " " * min(cells(head) if indent is None else indent, room // 3)
    prose, mark, command = text.partition(": wounds ")
    words = [*f"{prose}:".split(" "), f"wounds {command}"] if mark else text.split(" ")
    used = cells(head)
    for word in words:
        size = cells(word := word.replace(GLUE, " "))
        if used + size > room and line != margin:
            lines.append(line.rstrip())
            line, used = margin, len(margin)
        if word or line != margin:
            line, used = f"{line}{word} ", used + size + 1
    return [*lines, line.rstrip()]


def bar(value: int, most: int, size: int) -> str:
    """Full only at the maximum, and empty only at 0 or less."""
    filled = 0 if value <= 0 else size if value >= most else min(size - 1, max(1, round(size * value / most)))
    colour = "green" if 2 * value > most else "yellow" if 4 * value > most else "red"
    full, empty = "█░" if "utf" in (getattr(sys.stdout, "encoding", None) or "utf").lower() else "#."
    return style(full * filled, colour) + style(empty * (size - filled), dim=True)


def columns(rows: list[list[str]]) -> list[str]:
    sizes = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(pad, row, sizes)).rstrip() for row in rows]
