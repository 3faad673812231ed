"""The entry point: exit codes, and errors on standard error."""

import gc
import os
import sys
from contextlib import suppress

import click

from ledger.cli.root import perform, wounds
from ledger.cli.session import Session, complaint, interruption
from ledger.store.commits import Stopped, watch
from ledger.store.errors import StoreError
from projections.refusal import LedgerError


def run(arguments: list[str]) -> int:
    session = Session()
    watch.next_command()
    try:
        try:
            perform(session, arguments, top=True)
            sys.stdout.flush()
        finally:
            session.close()
    except (LedgerError, click.ClickException) as error:
        code = 3 if isinstance(error, StoreError) else getattr(error, "exit_code", 1)
        return _end_with(complaint(error, session.words), code)
    except (KeyboardInterrupt, click.Abort, Stopped) as stop:
        return _interrupted(stop)
    except OSError as error:
        return _without_output(error)
    return _end_with(interruption(), 0) if watch.postponed else 0


def _interrupted(stop: BaseException) -> int:
    if watch.head:
        return _end_with(interruption(), 0 if watch.confirmed else 3)
    return stop.exit_code if isinstance(stop, Stopped) else _end_with(interruption(), 130)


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


def main() -> None:
    if "_WOUNDS_COMPLETE" in os.environ:
        wounds.main(prog_name="wounds", obj=Session())
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    # Few of our objects form cycles, so collecting as often as Python does by default is wasted time.
    gc.set_threshold(50_000)
    watch.take_over_signals()
    code = run(sys.argv[1:])
    watch.ignore_signals()
    # Nor need the collector go through everything on the way out.
    gc.freeze()
    sys.exit(code)
