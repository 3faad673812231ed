"""Width, colour, bars and wrapping. Nothing is said by colour alone."""

from contextvars import ContextVar

import click
from msgspec import Struct

_UNWRAPPED = 10_000
GLUE = "\x1f"  # a space at which `wrap` does not break
_BEFORE_A_COMMAND = ": wounds "


class Layout(Struct, frozen=True):
    """What the reader's screen can show."""

    columns: int | None = None
    colour: bool = False
    unicode: bool = True


_PLAIN = Layout()
# Each thread has its own, so a terminal's width never reaches a page.
_layout = ContextVar("layout", default=_PLAIN)


def use(layout: Layout) -> None:
    _layout.set(layout)


def style(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    if not (text and _layout.get().colour):
        return text
    return click.style(text, fg=colour, bold=bold or None, dim=dim or None)


def width(default: int = _UNWRAPPED) -> int:
    return _layout.get().columns or default


def cells(text: str) -> int:
    if "\x1b" in text:
        text = click.unstyle(text)
    if text.replace("█", "").replace("░", "").isascii():
        return len(text)
    # rich is slow to import, and only a name in another script needs it.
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
    prose, mark, command = text.partition(_BEFORE_A_COMMAND)
    words = [*f"{prose}:".split(" "), f"wounds {command}"] if mark else text.split(" ")
    used = cells(head)
    for word in (each.replace(GLUE, " ") for each in words):
        if used + cells(word) > room and line != margin:
            lines.append(line.rstrip())
            line, used = margin, len(margin)
        if word or line != margin:
            line, used = f"{line}{word} ", used + cells(word) + 1
    return [*lines, line.rstrip()]


def bar(value: int, most: int, size: int) -> str:
    filled = _filled(value, most, size)
    colour = "red"
    if 2 * value > most:
        colour = "green"
    elif 4 * value > most:
        colour = "yellow"
    full, empty = "█░" if _layout.get().unicode else "#."
    return style(full * filled, colour) + style(empty * (size - filled), dim=True)


def share_bar(share: float, size: int, colour: str = "cyan") -> str:
    filled = min(size, round(share * size))
    full, empty = "█░" if _layout.get().unicode else "#."
    return style(full * filled, colour) + style(empty * (size - filled), dim=True)


def _filled(value: int, most: int, size: int) -> int:
    """Full only at the maximum, and empty only at 0 or less."""
    if value <= 0:
        return 0
    if value >= most:
        return size
    return min(size - 1, max(1, round(size * value / most)))


def columns(rows: list[list[str]]) -> list[str]:
    sizes = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(pad, row, sizes)).rstrip() for row in rows]
