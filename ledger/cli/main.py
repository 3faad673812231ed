"""The entry point. It imports the rest itself, so that Ctrl-C during start-up shows no traceback."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # Few of our objects form cycles, so collecting as often as Python does by default is wasted time.
    gc.set_threshold(200_000)
    try:
        from ledger.cli.process import run_as_process

        code = run_as_process()
    except KeyboardInterrupt:
        code = 130
    # The store is closed by now, and taking every module apart would be a twentieth of a command's time.
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()
    os._exit(code)


def run(arguments: list[str]) -> int:
    """One command line, within a program that has other things to do."""
    from ledger.cli.process import run

    return run(arguments)
