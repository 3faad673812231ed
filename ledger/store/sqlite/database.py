"""A campaign in one SQLite file.

The file is opened anew for each call and each write. So one that was copied over, moved or put back by a sync
client is always read as it now is, and between calls nothing holds it."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger.store import disk
from ledger.store.codec import Row
from ledger.store.commits import watch
from ledger.store.database import LOCK_SECONDS, Database, Location
from ledger.store.errors import Damaged, Gone, Lost, Replaced, StoreError
from ledger.store.sqlite.errors import explaining
from ledger.store.sqlite.files import OpenFile, holds_a_campaign, leftover_of_another, make_durable
from ledger.store.sqlite.paths import beside, uri, version_of
from projections.refusal import Refusal, advise
from projections.words import quoted

if TYPE_CHECKING:
    from eventsourcing.sqlite import SQLiteApplicationRecorder

_SMALLEST_PAGE = 512
_NAMES = {
    "events": "stored_events",
    "snapshots": "snapshots",
    "position": "rowid",
    # A row edited by hand may hold text or NULL.
    "state": "CAST(COALESCE(state, '') AS BLOB)",
}


def _recorder(connection: sqlite3.Connection, table: str) -> "SQLiteApplicationRecorder":
    # The library is slow to import, so reading entries does without it.
    from ledger.store.sqlite.recorder import recorder

    return recorder(connection, _NAMES[table])


class SQLite(Database):
    # What is read back may be in memory alone, if it was a sync that failed.
    shows_only_what_is_safe = False

    def __init__(self, path: Path, name: str, *, is_draft: bool = False) -> None:
        self.name, self._path = name, path.absolute()
        self.location = os.fspath(self._path)
        self._is_draft = is_draft  # nobody else knows of it, so it may be written to before the commit
        self._file: OpenFile | None = None

    @classmethod
    def at(cls, location: Location) -> "SQLite":
        return cls(Path(location), os.fspath(location))

    def require_campaign(self) -> None:
        if not os.path.lexists(self._path):
            raise Refusal(
                f"There is no campaign at {quoted(self.name)}.",
                "Use `campaign` to name the one that you mean.",
                advise("Or start one", "init"),
                code="no-campaign",
            )
        self._opened()

    @contextmanager
    def founding(self) -> Iterator[Database]:
        path = self._path
        taken = Refusal(
            f"{quoted(self.name)} already exists, and is never overwritten.",
            "Use `campaign` to name a new file.",
            code="exists",
        )
        if os.path.lexists(path):
            raise taken
        if not os.path.isdir(path.parent):
            raise StoreError(f"There is no folder {quoted(str(path.parent))}.", "Make it first, or name another.")
        draft = path.with_name(f".wounds-{os.urandom(6).hex()}.new")
        with self._explaining():
            if (left := leftover_of_another(path)) and not os.path.lexists(path):
                raise Refusal(
                    f"{quoted(left.name)} is left from an earlier campaign, and would mix with a new one.",
                    "If you moved that campaign, move this file beside it too: it may hold its last entries.",
                    "If you deleted that campaign, delete this file too.",
                    code="exists",
                )
        try:
            with self._explaining():
                _make_empty_campaign(draft)
            with closing(SQLite(draft, self.name, is_draft=True)) as database:
                yield database
            with self._explaining():
                try:
                    disk.move_to_new_name(draft, path)
                except FileExistsError:
                    raise taken from None
        finally:
            for unfinished in (draft, beside(draft, "-journal")):
                if os.path.exists(unfinished):
                    unfinished.unlink()

    def _explaining(self) -> AbstractContextManager[None]:
        return explaining(self.name, LOCK_SECONDS)

    def _opened(self) -> OpenFile:
        if self._file is not None:
            return self._file
        # SQLite follows a link, and keeps its journal beside the file itself.
        path = Path(os.path.realpath(self._path))
        if not os.path.exists(path):
            raise Gone(self.name)
        if os.path.isdir(path):
            raise StoreError(
                f"{quoted(self.name)} is a folder, not a campaign.", "Name a file in it, such as campaign.db."
            )
        not_ours = StoreError(
            f"{quoted(self.name)} is not a campaign.", "Use `campaign` to name another file, or restore a backup."
        )
        with self._explaining():
            # SQLite would take an empty file for a new database, and delete a log that lay beside it.
            if not (path.is_file() and path.stat().st_size):
                raise not_ours
            self._file = OpenFile(path, LOCK_SECONDS)
            try:
                if not holds_a_campaign(self._file.connection):
                    raise not_ours
            except BaseException:
                self.close()
                raise
        return self._file

    def query(self, sql: str, *values: object) -> list[Any]:
        connection = self._opened().connection
        # After some failures SQLite rolls back by itself, and would then commit each later statement alone.
        if self.in_transaction and not connection.in_transaction:
            raise Lost
        with self._explaining():
            return connection.execute(sql.format_map(_NAMES), values).fetchall()

    def insert(self, rows: Sequence[Row], *, snapshots: bool = False) -> None:
        from eventsourcing.persistence import StoredEvent

        with self._explaining():
            recorder = _recorder(self._opened().connection, "snapshots" if snapshots else "events")
            recorder.insert_events([StoredEvent(*row) for row in rows])

    def stream(self, name: str) -> list[Row]:
        with self._explaining():
            found = _recorder(self._opened().connection, "events").select_events(name)
        return [(name, each.originator_version, each.topic, each.state) for each in found]

    @contextmanager
    def _outer(self) -> Iterator[None]:
        self.close()
        file = self._opened()
        try:
            with self._explaining():
                if file.cannot_write:
                    raise file.cannot_write
                # SQLite reads the missing end of a page as zeros, and would write on after them.
                if version_of(file.path)[0] % _SMALLEST_PAGE:
                    raise Damaged(f"{quoted(self.name)} is cut short")
                if not self._is_draft:
                    # The file then stays as it was until the commit, however long the transaction.
                    self.query("PRAGMA cache_spill = OFF")
                self.query("BEGIN IMMEDIATE")
                self.in_transaction, version = True, version_of(file.path)
            yield
            with self._explaining():
                if not file.is_still_there():
                    raise Replaced(self.name)
                if version_of(file.path) != version and not self._is_draft:
                    raise Replaced(self.name)
                if self.copy_before_commit:
                    _copy(file.path, self.copy_before_commit)
            with watch.committing():
                self.query("COMMIT")
                file.empty_the_log()
            if not file.is_still_there():
                raise Replaced(self.name)
        finally:
            # Closing takes back whatever was not committed.
            self.in_transaction, self.copy_before_commit = False, None
            self.close()

    def name_for_a_copy(self, label: str) -> Path | None:
        labels = (f"{label}-{number}" if number > 1 else label for number in count(1))
        names = (self._path.with_name(f"{self._path.stem}.{each}{self._path.suffix}") for each in labels)
        return next(name for name in names if not os.path.lexists(name))

    def check(self) -> None:
        # It looks each row up in the index, which is slow once that outgrows the usual 2 MB.
        self.query("PRAGMA cache_size = -128000")
        if (found := self.query("PRAGMA integrity_check({events})")) != [("ok",)]:
            raise Damaged(f"SQLite finds fault with the file ({str(found[0][0])[:200]!r})")

    def rescued_entries(self) -> list[tuple[list[Row], str]]:
        from ledger.store.sqlite import pages

        self.close()
        with self._explaining():
            return pages.entries_in(self._path.read_bytes())

    def end_call(self) -> None:
        self.close()

    def close(self) -> None:
        if self._file is not None:
            file, self._file = self._file, None
            file.connection.close()


def _copy(path: Path, copy: Path) -> None:
    """Through SQLite, since closing the file any other way would drop this process's locks on it."""
    draft = copy.with_name(f".wounds-{os.urandom(6).hex()}.new")
    try:
        with (
            closing(sqlite3.connect(f"{uri(path)}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(f"{uri(draft)}?mode=rwc", uri=True)) as target,
        ):
            make_durable(target)
            source.backup(target)
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        disk.move_to_new_name(draft, copy)
    finally:
        draft.unlink(missing_ok=True)


def _make_empty_campaign(path: Path) -> None:
    with closing(sqlite3.connect(f"{uri(path)}?mode=rwc", isolation_level=None, uri=True)) as connection:
        make_durable(connection)
        connection.execute("BEGIN")
        for table in ("events", "snapshots"):
            _recorder(connection, table).create_table()
        connection.execute("COMMIT")
