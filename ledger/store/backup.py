"""The lossless export, in JSON Lines, and its way back in."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO

from msgspec import DecodeError, Raw, Struct, json

from ledger.store import codec
from ledger.store.codec import Row
from ledger.store.errors import Damaged, Newer, PartlySaved
from ledger.store.journal import Journal
from projections.refusal import Refusal
from projections.words import counted, quoted

_VERSION = 1
_LONGEST_LINE = 256 * 2**20
_LONGEST_FIRST_LINE = 100_000
_ROWS_AT_ONCE = 1000
_HEAD_BEGINS, _END_BEGINS = b'{"type":"wounds-export"', b'{"type":"end"'


class _Head(Struct, tag="wounds-export", omit_defaults=True):
    version: int
    entries: int | None = None  # so that one that is cut short can say how much is lost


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


class Salvage(Struct, frozen=True):
    """What was kept of a damaged backup, and what was left."""

    kept: int  # entries, from the first on
    line: int  # where the damage is
    damage: str
    lines_left: int  # that one, if it holds anything, and all after it
    entries_expected: int | None  # if the backup still says

    def in_words(self) -> list[str]:
        if self.entries_expected is None:
            extent = f"{self.kept:,} were saved, and it no longer says how many entries it had."
        else:
            extent = f"{self.kept:,} of {self.entries_expected:,} entries were saved."
        unread = (
            f"{counted(self.lines_left, 'line')} from there on" if self.lines_left else "nothing that is in the file"
        )
        return [f"The backup is damaged at line {self.line:,}: {self.damage}.", f"Left out: {unread}. {extent}"]


def export(journal: Journal, out: BinaryIO, progress: Callable[[int], None]) -> int:
    """Returns the number of entries. At damage it closes the export properly, and then raises PartlySaved."""
    encode, count, last = json.Encoder().encode, 0, ""
    head = _Head(_VERSION)
    with suppress(Damaged):
        head.entries = journal.newest()
    out.write(encode(head) + b"\n")
    try:
        for rows, last in journal.sound():  # noqa: B007
            out.write(encode(_Entry([_Row(*row[:3], Raw(row[3])) for row in rows])) + b"\n")
            count += 1
            progress(count)
        if not count:
            raise Damaged("it has no entries", 1)
    except Damaged as damage:
        out.write(encode(_End(count, last)) + b"\n")
        raise PartlySaved(damage.what, count) from None
    out.write(encode(_End(count, last)) + b"\n")
    return count


def is_backup(first_bytes: bytes) -> bool:
    return _plain(first_bytes).startswith(_HEAD_BEGINS)


def first_entry_lacking(old: BinaryIO, new: BinaryIO) -> int | None:
    """The first entry of an old backup that a new one does not hold. None if the new one extends it."""
    ours = _filled_lines(new)
    for number, line in enumerate(_filled_lines(old)):
        if number == 0 and is_backup(line) and is_backup(next(ours, b"")):
            continue
        # The old one's last line may be cut short.
        if not (line.startswith(_END_BEGINS) or _END_BEGINS.startswith(line) or next(ours, b"").startswith(line)):
            return number
    return None


def _plain(line: bytes) -> bytes:
    return line.removeprefix(BOM_UTF8).strip()


def _filled_lines(file: BinaryIO) -> Iterator[bytes]:
    while line := file.readline(_LONGEST_LINE):
        if _plain(line):
            yield _plain(line)


def restore(
    journal: Journal, source: BinaryIO, name: str, progress: Callable[[int], None], salvage: bool
) -> Salvage | None:
    """Copies an export into an empty journal. With `salvage` it stops at damage, and returns what it left."""
    reader, waiting, left = _Reader(source, progress), list[Row](), None
    try:
        for rows in reader.entries(forgive_the_head=salvage):
            waiting += rows
            if len(waiting) >= _ROWS_AT_ONCE:
                journal.database.insert(waiting)
                waiting = []
    except _Flaw as flaw:
        if not (salvage and reader.count):
            raise _refusal(name, reader, flaw) from None
        left = reader.what_is_left(str(flaw))
    journal.database.insert(waiting)
    return left


def restore_from_path(journal: Journal, path: str, progress: Callable[[int], None], salvage: bool) -> Salvage | None:
    try:
        with open(path, "rb") as source:
            return restore(journal, source, path, progress, salvage)
    except OSError as error:
        raise Refusal(f"Cannot read {quoted(path)}: {error.strerror}.", "Check the path.", code="bad-file") from None


class _Flaw(Exception):
    """What is wrong with the line that is being read."""


def _refusal(name: str, reader: "_Reader", flaw: _Flaw) -> Refusal:
    if reader.count:
        whole = "Its first entry is" if reader.count == 1 else f"Its first {reader.count:,} entries are"
        hint = f"No campaign was made. {whole} whole. To keep that much, restore it again with `salvage`."
    else:
        hint = "No campaign was made. Restore needs the file as it was exported. If an editor saved it, choose UTF-8."
    return Refusal(f"{name}:{max(1, reader.line)}: {flaw}.", hint, code="bad-file")


class _Reader:
    def __init__(self, source: BinaryIO, progress: Callable[[int], None]) -> None:
        self.line = self.count = 0
        self.expected: int | None = None
        self._source, self._progress = source, progress
        self._text = b""  # of the line being read
        self._lines = self._read_lines()
        self._decode = json.Decoder(_Head | _Entry | _End).decode

    def _read_lines(self) -> Iterator[bytes]:
        done = 0
        while raw := self._source.readline(_LONGEST_LINE if self.line else _LONGEST_FIRST_LINE):
            self.line, done = self.line + 1, done + len(raw)
            self._progress(done)
            if text := _plain(raw):
                yield text

    def _next(self) -> _Head | _Entry | _End | None:
        self._text = next(self._lines, b"")
        if not self._text:
            return None
        if self._text.startswith(b"SQLite format 3"):
            raise _Flaw("this is a campaign itself, not a backup of one. Use `campaign` to open it, or export it first")
        try:
            line: _Head | _Entry | _End = self._decode(self._text)
        except (DecodeError, UnicodeDecodeError, RecursionError) as error:
            is_utf_16 = self.line == 1 and b"\0" in self._text[:8]
            why = "it is in UTF-16" if is_utf_16 else ascii(str(error)[:100])
            raise _Flaw(f"this is not a whole line of a JSON Lines export: {why}") from None
        return line

    def _after_the_head(self, forgiving: bool) -> _Head | _Entry | _End | None:
        """The first line holds no entry, and the hashes show whether the others are sound without it."""
        try:
            head = self._next()
        except _Flaw:
            if forgiving and b"\0" not in self._text:
                return self._next()
            raise
        if isinstance(head, _Entry) and forgiving:
            return head
        if not isinstance(head, _Head):
            raise _Flaw("the first line of an export is missing. If that is all, `salvage` will restore it")
        if head.version > _VERSION:
            raise Newer(1, f"export version {head.version}")
        self.expected = head.entries
        return self._next()

    def entries(self, forgive_the_head: bool) -> Iterator[list[Row]]:
        """The rows of each entry, checked against its hash."""
        line, digest = self._after_the_head(forgive_the_head), ""
        while isinstance(line, _Entry):
            rows = [(row.stream, row.version, row.topic, bytes(row.state)) for row in line.rows]
            try:
                [(_, digest)] = codec.chain(rows, self.count + 1, digest)
            except Damaged as damage:
                raise _Flaw(damage.what) from None
            except ValueError:
                raise _Flaw("the line does not hold one entry") from None
            self.count += 1
            yield rows
            line = self._next()
        if line is None:
            raise _Flaw(f"the export is cut short after entry {self.count}: its last line is missing")
        if not self.count or line != _End(self.count, digest):
            raise _Flaw(f"the export ends after entry {self.count}, which is not what its last line says")
        if self._next():
            raise _Flaw("there is more after the last line of the export")

    def what_is_left(self, damage: str) -> Salvage:
        line, last, lines_left = self.line, self._text, int(bool(self._text))
        for last in self._lines:  # noqa: B007
            lines_left += 1
        with suppress(DecodeError, UnicodeDecodeError):
            self.expected = json.decode(last, type=_End).entries
        return Salvage(self.count, line, damage, lines_left, self.expected)
