"""The entry point: exit codes, and errors on standard error."""

import gc
import os
import sys
from contextlib import suppress

import click

from ledger.cli.root import perform, wounds
from ledger.cli.session import Session, complaint
from ledger.store.errors import StoreError
from projections.refusal import LedgerError


def run(arguments: list[str]) -> int:
    session = Session()
    try:
        try:
            perform(session, arguments, top=True)
            sys.stdout.flush()
        finally:
            session.close()
    except (LedgerError, click.ClickException) as error:
        with suppress(OSError):
            click.echo(complaint(error, session.words), err=True)
        return 3 if isinstance(error, StoreError) else getattr(error, "exit_code", 1)
    except (KeyboardInterrupt, click.Abort):
        return 0 if session.committed else _fail("Interrupted.", 130)
    except OSError as error:
        # Standard output is gone. Left as it is, Python would complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if session.committed or isinstance(error, BrokenPipeError):
            return 0
        return _fail(f"Cannot write the output: {error.strerror}.", 1)
    return 0


def _fail(message: str, code: int) -> int:
    with suppress(OSError):
        click.echo(message, err=True)
    return code


def main() -> None:
    if "_WOUNDS_COMPLETE" in os.environ:
        wounds.main(prog_name="wounds", obj=Session())
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    # Few of our objects form cycles, so collecting as often as Python does by default is wasted time.
    gc.set_threshold(50_000)
    code = run(sys.argv[1:])
    # Nor need the collector go through everything on the way out.
    gc.freeze()
    sys.exit(code)
