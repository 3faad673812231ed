"""`run`, `demo`, `export` and the saved replay, which read or write another file."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile

import click
from msgspec.structs import replace

from ledger.campaign import Campaign
from ledger.cli import terminal
from ledger.cli.progress import progress
from ledger.cli.scripts import Script
from ledger.cli.sitting import Sitting
from ledger.commands.declaring.spelling import quote
from ledger.commands.questions.tasks import Export, Run
from ledger.formats.exports import outfiles
from ledger.store.database import without_password
from ledger.store.errors import Damaged
from ledger.text.result import Answer
from ledger.text.typed import values
from ledger.text.typed.verbs import Line
from projections.words import counted, quoted

_PACKAGE = Path(__file__).parents[1]
# A wheel has the campaigns inside the package, and a checkout beside it.
_CAMPAIGNS = _PACKAGE / "campaigns" if (_PACKAGE / "campaigns").is_dir() else _PACKAGE.parent / "campaigns"
_DEMO = "the-ford.txt"


def run(sitting: Sitting, task: Run, line: Line) -> Answer:
    from ledger.formats.files.textfiles import read_text

    text = read_text(task.file)
    # Its output is held back until all of it is recorded, or it would tell of entries that never were.
    with SpooledTemporaryFile(2**20, "w+", encoding="utf-8") as held:
        script = Script(text, values.file_name(task.file), line, lambda said: held.write(f"{said}\n"))
        with progress("Running", None):
            script.run(sitting)
        if not (task.quiet or line.as_json):
            held.seek(0)
            shutil.copyfileobj(held, sys.stdout)
    entries = script.entries
    if sitting.seen and not line.dry_run:
        sitting.seen = entries.stop - 1
    span = f", #{entries[0]} to #{entries[-1]}" if entries else ""
    said = f"{'Would record' if line.dry_run else 'Recorded'} {len(entries):,} of {counted(script.commands, 'command')}"
    summary = {"commands": script.commands, "entries": len(entries), "entry": entries.stop - 1, "dry_run": line.dry_run}
    return Answer(summary, lambda _: [f"{said}{span}."])


def demo(sitting: Sitting, line: Line) -> Answer:
    stage = Sitting(sitting.named or outfiles.free_name("demo"))
    text, write = (_CAMPAIGNS / _DEMO).read_text("utf-8"), (lambda _: None) if line.as_json else click.echo
    script = Script(text, _DEMO, replace(line, author="GM"), write, narrate=True)
    script.run(stage)
    where = without_password(stage.location)
    hints = [f"  wounds -c {quote(where)} {verb}" for verb in ("replay", "audit", "serve")]
    return Answer(
        {"campaign": where, "entry": script.entries[-1]}, lambda _: ["", "It is all in the new campaign. Try:", *hints]
    )


def export(sitting: Sitting, task: Export) -> Answer | None:
    named = None if task.format is None else task.format.lower()
    if named not in (None, "jsonl", "csv"):
        raise values.UsageError("The formats are jsonl and csv.")
    campaign = sitting.opened = sitting.opened or Campaign.open(sitting.location, salvage=True)
    output = task.output or "-"
    format = named or ("csv" if output.lower().endswith(".csv") else "jsonl")
    total = None
    with suppress(Damaged):
        total = campaign.newest
    if output == "-":
        _export_to_standard_output(campaign, format, total)
        return None
    ending = ", in place of the old file." if os.path.isfile(output) else "."
    with progress("Exporting", total) as done:
        entries = campaign.export(output, format, progress=done, force=task.force)
    return Answer(
        {"file": output, "entries": entries}, lambda _: [f"Exported {entries:,} entries to {quoted(output)}{ending}"]
    )


def _export_to_standard_output(campaign: Campaign, format: str, total: int | None) -> None:
    try:
        with progress("Exporting", total, shown=not terminal.is_terminal(sys.stdout)) as done:
            campaign.export(sys.stdout.buffer, format, progress=done)
        sys.stdout.flush()
    except BrokenPipeError as error:
        # A backup that is cut short must not look like a success.
        raise OSError(0, error.strerror) from None
