"""A campaign as a backup or as a table, into an open file or under a name."""

import os
from collections.abc import Callable
from typing import BinaryIO

from ledger.formats.exports import outfiles, spreadsheet
from ledger.reading.states.timeline import Timeline
from ledger.store import backup
from ledger.store.errors import PartlySaved, StoreError
from projections.refusal import Refusal, advise
from projections.words import quoted

Progress = Callable[[int], None]


def into_file(timeline: Timeline, out: BinaryIO, format: str, progress: Progress) -> int:
    if format == "jsonl":
        return backup.export(timeline.journal, out, progress)
    if format == "csv":
        timeline.refresh()
        return spreadsheet.export(timeline, out, progress)
    raise Refusal("The formats are jsonl and csv.")


def under_name(timeline: Timeline, path: str, format: str, progress: Progress, force: bool) -> int:
    """Of a damaged campaign it keeps the sound entries, and then raises."""
    objection = outfiles.unless_it_extends if format == "jsonl" else outfiles.unless_it_is_a_table
    way_out = "Name another file, or give `force` to replace it."
    existed, damage = os.path.isfile(path), None
    with outfiles.replacing(path, timeline.journal.database.name, None if force else objection, way_out) as file:
        try:
            return into_file(timeline, file, format, progress)
        except PartlySaved as error:
            if not error.saved:
                raise StoreError(error.message, "No entry in it is sound. Restore a backup.", code="damaged") from None
            if existed and not force:
                hint = f"{quoted(path)} is left as it was. Export what is sound to a new file."
                raise StoreError(error.message, hint, code="damaged") from None
            damage = error
    raise StoreError(
        damage.message,
        f"All that is sound, entries 1 to {damage.saved:,}, is saved in {quoted(path)}. Any that came after are not.",
        advise("To play on from there", "restore", file=path, campaign=outfiles.free_name("rescued")),
        code="damaged",
    )
