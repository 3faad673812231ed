"""A typed line as words: like a shell, but forgiving of apostrophes and of a word processor's punctuation."""

import re

from projections.refusal import Refusal

_LONGEST = 1_000_000
_CLOSERS = {'"': '"', "'": "'", "“": '”"', "”": '”"', "„": '“”"', "‘": "’'"}
_PLAIN = re.compile(r"""[^\s\\"'“”„‘]+""")
# Before anything else a backslash is just a backslash, as in backups\x.jsonl.
_ESCAPABLE = frozenset(" \t\\#$`*?!&;|<>()[]{}~\"'“”„‘’")
# One that starts with a drive, a dot or a server keeps them all.
_WINDOWS_START = r"(?:[A-Za-z]:|\.\.?|\\\\[\w.?-]+)\\\w"
_WINDOWS_PATH = re.compile(rf'''({_WINDOWS_START}[^\s"]*)|"({_WINDOWS_START}[^"]*)"''')
_LONG_DASH = re.compile(r"^[–—](?=[a-zA-Z]{2}|$)")


def split(line: str, *, comments: bool = True) -> list[str]:
    """A single quote opens only where a word or a value starts, so D'Arcy needs no quoting.

    At a prompt `#7` is an entry, so only a whole line can be a comment there."""
    if len(line) > _LONGEST:
        raise Refusal(f"The limit for a line is {_LONGEST:,} characters.")
    words: list[str] = []
    pieces: list[str] = []
    at, may_open = 0, True
    while at < len(line):
        letter = line[at]
        if letter.isspace():
            if pieces:
                words.append("".join(pieces))
            pieces, at, may_open = [], at + 1, True
        elif letter == "#" and not pieces and (comments or not words):
            break
        elif may_open and (path := _WINDOWS_PATH.match(line, at)):
            pieces.append(path[1] or path[2])
            at = path.end()
        elif letter == "\\" and line[at + 1 : at + 2] in _ESCAPABLE:
            pieces.append(line[at + 1 : at + 2])
            at, may_open = at + 2, True
        elif letter in _CLOSERS and (may_open or letter not in "'‘"):
            at, may_open = _quoted(line, at, pieces), True
        else:
            plain = _PLAIN.match(line, at)
            piece = plain[0] if plain else letter
            pieces.append(piece if pieces else _LONG_DASH.sub("--", piece))
            at, may_open = at + len(piece), piece[-1] in "=,:"
    return [*words, "".join(pieces)] if pieces else words


def _quoted(line: str, start: int, pieces: list[str]) -> int:
    """Adds the text in quotes, and returns where it ends."""
    closers, single, at = _CLOSERS[line[start]], line[start] in "'‘", start + 1
    pieces.append("")
    while at < len(line):
        letter, following = line[at], line[at + 1 : at + 2]
        if letter in closers and not (single and following.isalpha()):
            return at + 1
        if not single and letter == "\\" and following in ('"', "\\", "$", "`"):
            at += 1
        pieces.append(line[at])
        at += 1
    raise Refusal(f"The quote {line[start]} at column {start + 1} is never closed.", "Close it, or put \\ before it.")
