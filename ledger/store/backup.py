"""The lossless export, in JSON Lines, and its way back in."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from typing import BinaryIO

from msgspec import DecodeError, Raw, Struct, json

from ledger.store import codec
from ledger.store.codec import Row
from ledger.store.errors import Damaged, Newer
from ledger.store.journal import Journal
from projections.refusal import Refusal

_VERSION = 1
_LONGEST_LINE = 256 * 2**20
_ROWS_AT_ONCE = 1000


class _Head(Struct, tag="wounds-export", forbid_unknown_fields=True):
    version: int


class _Row(Struct, forbid_unknown_fields=True):
    stream: str
    version: int
    topic: str
    state: Raw


class _Entry(Struct, tag="entry", forbid_unknown_fields=True):
    rows: list[_Row]


class _End(Struct, tag="end", forbid_unknown_fields=True):
    entries: int
    hash: str


def export(journal: Journal, out: BinaryIO, progress: Callable[[int], None]) -> int:
    """Returns the number of entries. At damage it closes the export properly, and then raises."""
    encode, count, last = json.Encoder().encode, 0, ""
    out.write(encode(_Head(_VERSION)) + b"\n")
    try:
        for rows, last in journal.sealed():  # noqa: B007
            out.write(encode(_Entry([_Row(*row[:3], Raw(row[3])) for row in rows])) + b"\n")
            count += 1
            progress(count)
    except Damaged:
        out.write(encode(_End(count, last)) + b"\n")
        raise
    out.write(encode(_End(count, last)) + b"\n")
    return count


def restore(journal: Journal, source: BinaryIO, name: str, progress: Callable[[int], None]) -> None:
    """Copies an export into an empty journal, checking each entry against its hash."""
    reader = _Reader(source, name, progress)
    lines, count, digest, waiting = reader.lines(), 0, "", list[Row]()
    head = next(lines, None)
    if not isinstance(head, _Head):
        raise reader.refusal("the first line of an export is missing")
    if head.version > _VERSION:
        raise Newer(1, f"export version {head.version}")
    for line in lines:
        if not isinstance(line, _Entry):
            if not count or line != _End(count, digest):
                raise reader.refusal(f"the export ends after entry {count}, which is not what its last line says")
            if next(lines, None):
                raise reader.refusal("there is more after the last line of the export")
            journal.database.insert(waiting)
            return
        rows = [(row.stream, row.version, row.topic, bytes(row.state)) for row in line.rows]
        try:
            [(_, digest)] = codec.chain(rows, count + 1, digest)
        except Damaged as damage:
            raise reader.refusal(damage.what) from None
        except ValueError:
            raise reader.refusal("the line does not hold one entry") from None
        count += 1
        waiting += rows
        if len(waiting) >= _ROWS_AT_ONCE:
            journal.database.insert(waiting)
            waiting = []
    raise reader.refusal(f"the export is cut short after entry {count}: its last line is missing")


class _Reader:
    def __init__(self, source: BinaryIO, name: str, progress: Callable[[int], None]) -> None:
        self.source, self.name, self.progress, self.line = source, name, progress, 0

    def refusal(self, why: str) -> Refusal:
        hint = "Restore needs the file in UTF-8, just as `wounds export -o FILE` wrote it. No campaign was made."
        return Refusal(f"{self.name}:{max(1, self.line)}: {why}.", hint)

    def lines(self) -> Iterator[_Head | _Entry | _End]:
        decode, done = json.Decoder(_Head | _Entry | _End).decode, 0
        while raw := self.source.readline(_LONGEST_LINE if self.line else 1000):
            self.line, done = self.line + 1, done + len(raw)
            self.progress(done)
            if not (text := raw.removeprefix(BOM_UTF8).strip()):
                continue
            try:
                yield decode(text)
            except (DecodeError, UnicodeDecodeError, RecursionError) as error:
                why = "it is in UTF-16" if b"\0" in raw[:8] else ascii(str(error)[:100])
                raise self.refusal(f"this is not a whole line of a JSON Lines export: {why}") from None
