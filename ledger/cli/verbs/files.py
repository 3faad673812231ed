import os
import shutil
import sys
from contextlib import redirect_stdout, suppress
from itertools import count
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any

import click

from ledger.campaign import Campaign
from ledger.cli import kit
from ledger.cli.progress import progress
from ledger.cli.scripts import Script
from ledger.cli.session import Rehearsal, Session, show
from ledger.commands.importing import Import
from ledger.formats import outfiles
from ledger.store import backup
from ledger.store.database import without_password
from ledger.store.errors import Damaged, PartlySaved, StoreError
from ledger.text.history import verdict
from ledger.text.layout import is_terminal
from projections.refusal import Refusal
from projections.words import counted, quote

DEMO = Path(__file__).parents[3] / "campaigns" / "the-toll-bridge.txt"
_file = click.argument("file", type=click.Path(allow_dash=True, readable=False))


def _read(session: Session, file: str) -> tuple[str, str]:
    from ledger.formats.textfiles import read_text

    session.allow_files(session.words[0])
    return read_text(file), "stdin" if file == "-" else file


def _play(script: Script, dry_run: bool, silent: bool) -> None:
    """Its output is held back until all of it is recorded, or it would tell of entries that never were."""
    with SpooledTemporaryFile(2**20, "w+", encoding="utf-8") as held:
        with redirect_stdout(held), progress("Running", len(script.text)) as done:
            script.run(dry_run, done)
        if not silent:
            held.seek(0)
            shutil.copyfileobj(held, sys.stdout)


@kit.verb("run", "run fight.txt", common=kit.writing)
@_file
@kit.flag("--quiet", "Print only the summary.")
def run(session: Session, file: str, quiet: bool, dry_run: bool, as_json: bool, **signature: Any) -> None:
    """Run a script of commands: all of it, or none.

    One command a line, without the leading `wounds`; # starts a comment, and FILE may be - for standard input.
    It may begin with `init`. A line that starts with `! ` must be refused.
    """
    script = Script(session, *_read(session, file), signature=session.signature(signature))
    _play(script, dry_run, quiet or as_json)
    entries = script.entries
    span = f", #{entries[0]} to #{entries[-1]}" if entries else ""
    said = (
        f"{'Would record' if dry_run else 'Recorded'} {len(entries):,} of {counted(script.commands, 'command')}{span}."
    )
    summary = {"commands": script.commands, "entries": len(entries), "entry": entries.stop - 1, "dry_run": dry_run}
    show(summary, lambda _: [said], as_json)


@kit.verb("demo", "demo")
def demo(session: Session, as_json: bool) -> None:
    """Play a short adventure into a new file.

    The file is demo.db, or the next free name after it, unless -c names one.
    """
    session.allow_files("demo")
    stage = Session()
    names = (f"demo-{number}.db" if number > 1 else "demo.db" for number in count(1))
    stage.location = session.location if session.chosen else next(name for name in names if not os.path.lexists(name))
    script = Script(stage, DEMO.read_text("utf-8"), DEMO.name, narrate=not as_json, signature={"author": "GM"})
    if as_json:
        _play(script, dry_run=False, silent=True)
    else:
        script.run(False, lambda _: None)
    where = without_password(stage.location)
    hints = [
        "",
        "It is all in the new campaign. Try:",
        *(f"  wounds -c {quote(where)} {verb}" for verb in ("replay", "audit", "serve")),
    ]
    show({"campaign": where, "entry": script.entries[-1]}, lambda _: hints, as_json)


@kit.verb("import", "import bestiary.txt --mook --count 4", "import party.csv", common=kit.writing)
@_file
@kit.number("--count", "Add this many of each, numbered.")
@kit.flag("--mook", "Add them as mooks.")
@kit.flag("--skip-bad", "Leave out and list what cannot be read, in place of refusing the file.")
def import_(session: Session, file: str, count: int | None, mook: bool, skip_bad: bool, **options: Any) -> None:
    """Add characters from stat blocks or a CSV roster.

    Stat blocks (Pathfinder first edition, or 3.5) become NPCs, and a roster the party. A roster needs the columns
    name, level, con, and vp or hit die. FILE may be - for standard input.
    """
    session.allow_files("import")
    session.record(Import(*_read(session, file), count, mook, skip_bad), options, progress("Importing", None))


@kit.verb("export", "export -o backup.jsonl", "export --format csv -o season.csv")
@click.option("--format", type=click.Choice(["jsonl", "csv"]), help="jsonl, the default, is the lossless backup.")
@click.option(
    "-o", "--output", type=click.Path(allow_dash=True, readable=False), metavar="FILE", help="Default: standard output."
)
@kit.flag("--force", "Replace FILE even if it is not an earlier backup of this campaign.")
def export(session: Session, format: str | None, output: str | None, force: bool, as_json: bool) -> None:
    """Write a backup, or a table for a spreadsheet.

    A backup replaces only an earlier backup that it extends. Of a damaged campaign, it saves the sound entries.
    """
    session.allow_files("export")
    campaign = session.opened = session.opened or Campaign.open(session.location, salvage=True)
    format = format or ("csv" if output and output.lower().endswith(".csv") else "jsonl")
    total = None
    with suppress(Damaged):
        total = campaign.newest
    if output is None or output == "-":
        try:
            with progress("Exporting", total, shown=not is_terminal(sys.stdout)) as done:
                campaign.export(sys.stdout.buffer, format, progress=done)
            sys.stdout.flush()
        except BrokenPipeError as error:
            # A backup that is cut short must not look like a success.
            raise OSError(0, error.strerror) from None
        return
    existed, damage = os.path.isfile(output), None
    objection = outfiles.unless_it_extends if format == "jsonl" else outfiles.unless_it_is_a_table
    way_out = "Name another file, or give --force to replace it."
    with (
        outfiles.replacing(output, session.location, None if force else objection, way_out) as file,
        progress("Exporting", total) as done,
    ):
        try:
            entries = campaign.export(file, format, progress=done)
        except PartlySaved as error:
            if not error.saved:
                raise StoreError(error.message, "No entry in it is sound. Restore a backup.") from None
            if existed and not force:
                hint = f"{output!r} is left as it was. Export what is sound to a new file."
                raise StoreError(error.message, hint) from None
            damage = error
    if damage:
        raise StoreError(
            damage.message,
            f"All that is sound, entries 1 to {damage.saved:,}, is saved in {output!r}. Any that came after are not.",
            f"To play on from there: wounds -c rescued.db restore {quote(output)}",
        )
    said = f"Exported {entries:,} entries to {output!r}" + (", in place of the old file." if existed else ".")
    show({"file": output, "entries": entries}, lambda _: [said], as_json)


@kit.verb("restore", "-c copy.db restore backup.jsonl", common=kit.writing)
@_file
@kit.flag("--salvage", "Keep the whole entries of a backup that is cut short or damaged.")
def restore(session: Session, file: str, salvage: bool, dry_run: bool, as_json: bool, **signature: Any) -> None:
    """Make a new campaign from a jsonl export."""
    session.allow_files("restore")
    if any(signature.values()):
        raise Refusal(
            "`restore` writes no entry of its own, so it takes no note or author.", "Afterwards: wounds note TEXT"
        )
    try:
        with (
            suppress(Rehearsal),
            click.open_file(file, "rb") as source,
            progress("Restoring", None if file == "-" else os.path.getsize(file)) as done,
            Campaign._founding(session.location) as campaign,
        ):
            entries = campaign._fill(source, file, done, salvage)  # type: ignore[arg-type]
            if dry_run:
                raise Rehearsal
    except OSError as error:
        raise Refusal(f"Cannot read {file!r}: {error.strerror}.", "Check the path.") from None
    where, left = without_password(session.location), campaign.salvaged
    said = [f"{'Would restore' if dry_run else 'Restored'} {entries:,} entries into {where!r}."]
    if left:
        said += backup.describe(left)
    show({"campaign": where, "entry": entries, "dry_run": dry_run, "salvaged": left}, lambda _: said, as_json)


@kit.verb("verify", "verify", "verify --hash 3f9a1c07 --outcomes")
@click.option("--hash", metavar="HASH", help="A hash noted earlier, which some entry must still have.")
@kit.flag("--outcomes", "Work every entry out again, and list those whose result is not the stored one.")
def verify(session: Session, as_json: bool, **given: Any) -> None:
    """Check the whole store, and print the newest hash."""
    with progress("Verifying", session.campaign.newest) as done:
        found = session.campaign.verify(progress=done, **given)
    show(found, verdict, as_json)
    if found.different_outcomes:
        raise Refusal(
            f"{len(found.different_outcomes):,} of the stored outcomes differ from what this release works out.",
            "The store itself is sound. Look into one with: wounds why ENTRY",
        )
