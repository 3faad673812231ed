"""Tells a roster from stat blocks."""

from collections.abc import Iterator

from ledger.formats import roster, statblocks
from ledger.formats.records import Record
from ledger.writing import limits
from projections.refusal import Refusal


def read_records(text: str) -> Iterator[Record]:
    limits.number(len(text), "the characters of an import (50 MB)", 0, limits.MOST_BYTES)
    text = text.removeprefix("\ufeff")
    found = False
    for record in roster.records(text) or statblocks.records(text):
        found = True
        yield record
    if not found:
        raise Refusal(
            "This is neither stat blocks nor a roster with rows.",
            "A stat block keeps its line breaks, and starts with its name and CR or has a `Hit Dice:` line.",
            "A roster has a row of headings near the top: name, level, con, and vp or hit die.",
            code="bad-file",
        )
