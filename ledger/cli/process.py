"""One command line, from its words to its exit code, with errors on standard error."""

import os
import sys
from contextlib import suppress

import click

from ledger.cli import terminal
from ledger.cli.sitting import Sitting
from ledger.store.commits import Stopped, watch
from ledger.store.errors import StoreError
from ledger.text import layout
from ledger.text.typed import parsing
from ledger.text.typed.completion import Completing
from ledger.text.typed.values import UsageError
from ledger.text.typed.verbs import HelpWanted, Line
from projections.refusal import LedgerError, Refusal


def run_as_process() -> int:
    if asked := os.environ.get("_WOUNDS_COMPLETE"):
        parsing.wounds.main(
            prog_name="wounds", obj=Completing(lambda named: Sitting(named).campaign, asked.split("_")[0])
        )
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    watch.take_over_signals()
    code = run(sys.argv[1:])
    watch.prepare_to_exit()
    return code


def run(arguments: list[str]) -> int:
    sitting, line = Sitting(None), None
    watch.next_command()
    layout.use(terminal.layout())
    try:
        try:
            line = _read(arguments)
            if line:
                sitting = Sitting(line.campaign)
                _perform(sitting, line)
            sys.stdout.flush()
        finally:
            sitting.close()
    except LedgerError as error:
        return _failed(sitting, error, line)
    except (KeyboardInterrupt, click.Abort, Stopped) as stop:
        return _interrupted(stop)
    except OSError as error:
        return _without_output(error)
    return _end_with(terminal.interruption(), 0) if watch.postponed else 0


def _read(arguments: list[str]) -> Line | None:
    try:
        line = parsing.parse(arguments, terminal.read_file)
    except HelpWanted as wanted:
        click.echo(wanted.text)
        return None
    if line.campaign == "":
        raise Refusal("`campaign` needs a file or a URL.")
    return line


def _perform(sitting: Sitting, line: Line) -> None:
    if line.request._reaches_outside():
        # These are typed seldom, and need much that the others do not.
        from ledger.cli import tasks

        tasks.perform(sitting, line)
    else:
        terminal.show(sitting.answer(line), line.as_json)


def _failed(sitting: Sitting, error: LedgerError, line: Line | None) -> int:
    if isinstance(error, UsageError):
        code = 2
    else:
        code = 3 if isinstance(error, StoreError) else 1
    return _end_with(sitting.complaint(error, line), code)


def _interrupted(stop: BaseException) -> int:
    if watch.head:
        return _end_with(terminal.interruption(), 0 if watch.confirmed else 3)
    return stop.exit_code if isinstance(stop, Stopped) else _end_with(terminal.interruption(), 130)


def _without_output(error: OSError) -> int:
    # Standard output is gone. Left as it is, Python would complain again on the way out.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    if isinstance(error, BrokenPipeError):
        return 0
    if watch.head and watch.confirmed:
        return _end_with(f"Entry #{watch.head[0]} was recorded, but the answer cannot be shown: {error.strerror}.", 0)
    return _end_with(f"Cannot write the output: {error.strerror}.", 1)


def _end_with(message: str, code: int) -> int:
    try:
        click.echo(message, err=True)
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    return code
