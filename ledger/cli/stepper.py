"""`replay --step`: one entry on the screen at a time."""

import click

from ledger.text.history import frame
from projections.views.reports import Replay

_FORWARD = ("\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "\xe0M", " ", "\r", "\n", "n", "l", "j")
_BACK = ("\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\x7f", "p", "b", "h", "k")


def step_through(fight: Replay) -> None:
    at, last = 0, len(fight.frames) - 1
    while True:
        click.clear()
        lines = frame(fight, fight.frames[at], everyone=True)
        keys = "Right or space: on   Left: back   g, G: first, last   q: quit"
        click.echo("\n".join([f"{fight.title}: {at + 1} of {last + 1}", "", *lines, "", keys]))
        try:
            key = click.getchar()
        except (KeyboardInterrupt, EOFError):
            return
        if key in ("q", "Q", "\x1b"):
            return
        at = {"g": 0, "G": last}.get(key, min(last, max(0, at + (key in _FORWARD) - (key in _BACK))))
