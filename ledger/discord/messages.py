"""What the bot can say, within Discord's limits."""

from collections.abc import Iterable

from discord.utils import escape_markdown, escape_mentions
from msgspec import Struct

MOST_CHARACTERS = 2000
MOST_CHOICES = 25  # of a menu, of a completion, and of a message's buttons
LONGEST_CHOICE = 100
LONGEST_LABEL = 80
_LONGEST_LINE = 600
_MOST_MESSAGES = 5
_FENCE = "```"
_CUT_SHORT = "There is more. Ask for less, or use a terminal."


class Button(Struct, frozen=True):
    label: str
    id: str
    is_main: bool = False


class Menu(Struct, frozen=True):
    id: str
    choices: list[str]
    takes_several: bool


class Message(Struct, frozen=True):
    text: str
    pings: int | None = None  # the one member whom it may mention
    buttons: list[Button] = []
    menu: Menu | None = None


def size(text: str) -> int:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def cut(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    return text.encode("utf-16-le", errors="replace")[: 2 * most - 2].decode("utf-16-le", errors="ignore") + "…"


def plain(text: str, most: int = _LONGEST_LINE) -> str:
    """So that a name or a reason shows as it was typed. It may come out three times as long."""
    return escape_mentions(escape_markdown(cut(text, most), ignore_links=False)).replace("<", "\\<")


def packed(lines: Iterable[str], room: int = MOST_CHARACTERS) -> list[str]:
    """In as few messages as will hold them. No line is longer than one."""
    texts: list[str] = []
    for line in lines:
        if texts and size(texts[-1]) + 1 + size(line) <= room:
            texts[-1] += f"\n{line}"
        else:
            texts.append(line)
    return texts


def as_in_a_terminal(text: str) -> list[Message]:
    """In code blocks, which keep columns in line and show every character as it is."""
    room = MOST_CHARACTERS - 2 * len(f"{_FENCE}\n") - len(_CUT_SHORT)
    safe = escape_mentions(text).replace("``", "`\u200b`\u200b")
    # Half the room, since each character may count as two.
    pieces = [line[at : at + room // 2] for line in safe.split("\n") for at in range(0, len(line) or 1, room // 2)]
    blocks = [f"{_FENCE}\n{each}\n{_FENCE}" for each in packed(pieces, room)]
    if len(blocks) > _MOST_MESSAGES:
        blocks[_MOST_MESSAGES - 1] += _CUT_SHORT
    return [Message(each) for each in blocks[:_MOST_MESSAGES]]
