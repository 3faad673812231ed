"""A replay that is stepped through with the keys, or saved as a page."""

import sys

import click

from ledger.cli import terminal
from ledger.cli.sitting import Sitting
from ledger.commands.questions.questions import ShowReplay
from ledger.formats.exports import outfiles
from ledger.text.result import Answer
from ledger.text.shown import history
from ledger.text.typed.verbs import Line
from projections.refusal import Refusal
from projections.views.reports import Replay
from projections.words import quoted

_FORWARD = ("\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "\xe0M", " ", "\r", "\n", "n", "l", "j")
_BACK = ("\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\x7f", "p", "b", "h", "k")
_KEYS = "Right or space: on   Left: back   g, G: first, last   q: quit"


def replay(sitting: Sitting, question: ShowReplay, line: Line) -> Answer | None:
    has_a_terminal = sys.stdin.isatty() and terminal.is_terminal(sys.stdout)
    if question.step and (question.html is not None or line.as_json or not has_a_terminal):
        raise Refusal(
            "`step` needs a terminal, and goes with neither `html` nor JSON.", "Leave it out.", code="conflict"
        )
    is_saved = question.html is not None
    fight = sitting.campaign.replay(question.combat, first=question.first, last=question.last, for_players=is_saved)
    if question.html is not None:
        return _save(fight, question.html, sitting.location)
    if not fight.frames:
        return Answer(fight, history.replay)
    _step_through(fight)
    return None


def _save(fight: Replay, path: str, campaign: str) -> Answer:
    # Jinja is slow to import.
    from ledger.formats.exports.html import fight_page

    with outfiles.replacing(path, campaign, outfiles.if_it_is_a_backup, "Name another file.") as file:
        file.write(fight_page(fight).encode())
    return Answer(
        {"file": path, "entries": len(fight.frames)}, lambda _: [f"Wrote {fight.title.lower()} to {quoted(path)}."]
    )


def _step_through(fight: Replay) -> None:
    at, last = 0, len(fight.frames) - 1
    while True:
        click.clear()
        lines = history.frame(fight, fight.frames[at], everyone=True)
        click.echo("\n".join([f"{fight.title}: {at + 1} of {last + 1}", "", *lines, "", _KEYS]))
        try:
            key = click.getchar()
        except (KeyboardInterrupt, EOFError):
            return
        if key in ("q", "Q", "\x1b"):
            return
        if key in _FORWARD:
            at = min(last, at + 1)
        elif key in _BACK:
            at = max(0, at - 1)
        else:
            at = {"g": 0, "G": last}.get(key, at)
