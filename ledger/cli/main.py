"""The entry point. It imports the rest itself, so that Ctrl-C during start-up shows no traceback."""

import gc
import sys


def main() -> None:
    # Few of our objects form cycles, so collecting as often as Python does by default is wasted time.
    gc.set_threshold(200_000)
    try:
        from ledger.cli.process import run_as_process

        code = run_as_process()
    except KeyboardInterrupt:
        code = 130
    # Nor need the collector go through everything on the way out.
    gc.freeze()
    sys.exit(code)


def run(arguments: list[str]) -> int:
    """One command line, within a program that has other things to do."""
    from ledger.cli.process import run

    return run(arguments)
