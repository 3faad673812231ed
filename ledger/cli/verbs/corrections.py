from typing import Any

import click

from ledger.cli import completion, kit
from ledger.cli.root import MODULES, perform
from ledger.cli.session import Session
from ledger.commands.base import Command
from ledger.commands.history import Amend, Dispute, Insert, Note, Redo, Resolve, Undo, Void
from projections.refusal import Refusal

_reason = click.option("--reason", default="", metavar="TEXT", help="Why. Shows in `why` and `audit`.")
_steps = kit.stacked(
    click.argument("steps", metavar="[N]", type=int, default=1),
    kit.number("--if-newest", "Refuse unless this is still the newest entry.", "newest"),
)
_WRITING_MODULES = ("characters", "blows", "care", "combat", "clock")


def _seen(newest: int | None) -> int | None:
    session: Session = click.get_current_context().obj
    return session.seen if newest is None else newest


def _inner(words: tuple[str, ...]) -> Command:
    """The command after `--`. Its --note, --json and the like count as the correction's own."""
    ctx = click.get_current_context()
    session: Session = ctx.obj
    words = words[1:] if words[0] == "wounds" and len(words) > 1 else words
    name = words[0].lower()
    writes = (MODULES.get(name) in _WRITING_MODULES and name != "forecast") or name in ("house-rule", "import")
    if name in MODULES and not writes:
        raise Refusal(
            f"`{name}` cannot be put into the past.", "Only commands that record play can, such as hit or rest."
        )
    outer, session.catch = session.words, []
    try:
        perform(session, list(words))
        caught = session.catch
    finally:
        session.words, session.catch = outer, None
    if not caught:
        ctx.exit()
    ctx.meta["writing"].update({key: value for key, value in caught[0][1].items() if value})
    return caught[0][0]


@kit.write("undo", "undo", "undo 3")
@_steps
def undo(steps: int, newest: int | None) -> Undo:
    """Take back the last N entries, corrections included."""
    return Undo(steps, _seen(newest))


@kit.write("redo", "redo")
@_steps
def redo(steps: int, newest: int | None) -> Redo:
    """Bring back what was just undone."""
    return Redo(steps, _seen(newest))


@kit.write("void", 'void 7 --reason "he had cover"')
@kit.entry()
@_reason
def void(**given: Any) -> Void:
    """Strike out an entry, and work out all that follows again.

    Voiding a correction cancels that correction.
    """
    return Void(**given)


@kit.write(
    "amend", 'amend 7 --amount 4 --reason "DR forgotten"', 'amend 7 --reason "it was a critical" -- crit ish 19 -x 3'
)
@kit.entry()
@click.argument("command", metavar="[-- COMMAND...]", nargs=-1)
@click.option("--amount", metavar="AMOUNT", help="The same command with this amount, total or duration.")
@click.option("--target", metavar="TARGETS", shell_complete=completion.targets, help="The same command on these.")
@kit.number("--crit", "The same blow as a critical with this multiplier.")
@kit.numbers("--faces", "The same blow with all of its faces given anew.")
@_reason
def amend(command: tuple[str, ...], **given: Any) -> Amend:
    """Correct an entry, and work out all that follows again.

    The same dice keep their faces. What was first recorded stays on file: see `wounds why ENTRY`.
    Try it first with --dry-run, which rolls any new dice as the real one will.
    """
    return Amend(command=_inner(command) if command else None, **given)


@kit.write("insert", 'insert --after 6 --reason "she drank first" -- heal ana potion 5')
@click.option("--after", type=kit.entry_number, required=True, metavar="ENTRY", help="Where it belongs.")
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@_reason
def insert(command: tuple[str, ...], **given: Any) -> Insert:
    """Add what was forgotten, and work out all that follows again."""
    return Insert(command=_inner(command), **given)


@kit.write("dispute", 'dispute 7 "that should have met my DR"', 'dispute ana "I had cover"')
@click.argument("entry", metavar="ENTRY_OR_NAME", shell_complete=completion.names)
@click.argument("text", nargs=-1, required=True)
def dispute(entry: str, text: tuple[str, ...]) -> Dispute:
    """Challenge an entry, or a character's newest."""
    return Dispute(kit.entry_number(entry) if entry.lstrip("#").isdecimal() else entry, " ".join(text))


@kit.write("resolve", 'resolve 12 "upheld: amended in 13"')
@kit.entry("dispute")
@click.argument("text", nargs=-1, required=True)
def resolve(dispute: int, text: tuple[str, ...]) -> Resolve:
    """Rule on a dispute."""
    return Resolve(dispute, " ".join(text))


@kit.write("note", 'note "The party reaches the ford"')
@click.argument("text", nargs=-1, required=True)
def note(text: tuple[str, ...]) -> Note:
    """Put a remark in the log. The players' page never shows it."""
    return Note(" ".join(text))
