"""A campaign in one SQLite file."""

import os
import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore

from ledger.store.codec import Row
from ledger.store.database import LOCK_SECONDS, Database, Location
from ledger.store.errors import Collision, Damaged, Lost, StoreError
from projections.refusal import Refusal

_NAMES = {
    "events": "stored_events",
    "snapshots": "snapshots",
    "position": "rowid",
    # A row edited by hand may hold text or NULL.
    "state": "CAST(COALESCE(state, '') AS BLOB)",
}
_TROUBLES = {
    sqlite3.SQLITE_BUSY: (f"is locked, and was for {LOCK_SECONDS} seconds", "Close whatever holds it, and try again."),
    sqlite3.SQLITE_READONLY: ("is read-only, or its folder is", "Allow writing to both, or copy it elsewhere."),
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened", "Check that you may read it, and write to its folder."),
    sqlite3.SQLITE_FULL: ("cannot grow: the disk is full", "Nothing was written. Free some space, and try again."),
    sqlite3.SQLITE_IOERR: ("cannot be written or read: the disk is full or failing", "Check the disk, and try again."),
    sqlite3.SQLITE_NOTADB: (
        "is not a campaign, or its start is damaged",
        "Name another file with -c, or restore a backup.",
    ),
}


class _Recorder(SQLiteApplicationRecorder):
    """Works within our transaction, so that a script is all or nothing and can read what it has written."""

    def create_in(self, cursor: SQLiteCursor) -> None:
        self._create_table(cursor)

    def insert_in(self, cursor: SQLiteCursor, rows: Sequence[Row]) -> None:
        self._insert_events(cursor, [StoredEvent(*row) for row in rows])


class SQLite(Database):
    def __init__(self, path: Path, name: str, mode: str) -> None:
        self.name = name
        self._open = ExitStack()
        # Left to the collector, the library's pool may close before its connection is given back, and complain.
        weakref.finalize(self, self._open.close)
        with _troubles(name):
            uri = f"{path.absolute().as_uri()}?mode={mode}"
            datastore = SQLiteDatastore(uri, lock_timeout=LOCK_SECONDS, originator_id_type="text")
            self._open.callback(datastore.close)
            self._cursor = self._open.enter_context(datastore.get_connection(commit=False)).cursor()
        self._cursor.sqlite_cursor.row_factory = None
        self._recorders = [_Recorder(datastore, _NAMES[table]) for table in ("events", "snapshots")]

    @classmethod
    def connect(cls, location: Location) -> "SQLite":
        path, name = Path(location), os.fspath(location)
        if os.path.isdir(path):
            raise StoreError(f"{name!r} is a folder, not a campaign.", "Name a file with -c, such as -c campaign.db")
        if not os.path.lexists(path):
            raise Refusal(
                f"There is no campaign at {name!r}.", "Start one with `wounds init`, or name one with -c FILE."
            )
        # The library would switch any database to WAL on opening it, so first see that this one is ours.
        uri, tables = f"{path.absolute().as_uri()}?mode=ro", "SELECT 1 FROM sqlite_master WHERE name = 'stored_events'"
        with _troubles(name), closing(sqlite3.connect(uri, LOCK_SECONDS, uri=True)) as probe:
            if not (os.path.isfile(path) and probe.execute(tables).fetchall()):
                raise StoreError(f"{name!r} is not a campaign.", "Name another file with -c, or restore a backup.")
            return cls(path, name, "rw")

    @classmethod
    @contextmanager
    def create(cls, location: Location) -> Iterator["SQLite"]:
        path, name = Path(location), os.fspath(location)
        taken = Refusal(f"{name!r} already exists, and is never overwritten.", "Name a new file with -c FILE.")
        if os.path.lexists(path):
            raise taken
        if not os.path.isdir(path.parent):
            raise StoreError(f"There is no folder {str(path.parent)!r}.", "Make it first, or name another with -c.")
        if os.path.exists(f"{path}-wal") and not os.path.lexists(path):
            raise Refusal(
                f"{name + '-wal'!r} is left from an earlier campaign, and would mix with a new one.", "Move it away."
            )
        draft = path.with_name(f".wounds-{os.urandom(6).hex()}.new")
        try:
            with closing(cls(draft, name, "rwc")) as database:
                with database.transaction():
                    for recorder in database._recorders:
                        recorder.create_in(database._cursor)
                    yield database
                # Only the main file is linked, so a failure to fill it must not pass in silence.
                database.query("PRAGMA wal_checkpoint(TRUNCATE)")
            try:
                os.link(draft, path)
            except FileExistsError:
                raise taken from None
            except OSError as error:
                raise StoreError(f"Cannot make {name!r}: {error.strerror}.", "Choose another folder.") from None
        finally:
            for suffix in ("", "-wal", "-shm"):
                if os.path.exists(f"{draft}{suffix}"):
                    os.unlink(f"{draft}{suffix}")

    def query(self, sql: str, *values: object) -> list[Any]:
        # After some failures SQLite rolls back by itself, and would then commit each later statement alone.
        if self.in_transaction and not self._cursor.sqlite_cursor.connection.in_transaction:
            raise Lost
        with _troubles(self.name):
            return self._cursor.sqlite_cursor.execute(sql.format_map(_NAMES), values).fetchall()

    def insert(self, rows: Sequence[Row], *, snapshots: bool = False) -> None:
        with _troubles(self.name):
            self._recorders[snapshots].insert_in(self._cursor, rows)

    @contextmanager
    def _outer(self) -> Iterator[None]:
        self.query("BEGIN IMMEDIATE")
        self.in_transaction = True
        try:
            yield
            self.query("COMMIT")
        finally:
            self.in_transaction = False
            if self._cursor.sqlite_cursor.connection.in_transaction:
                self.query("ROLLBACK")

    def check(self) -> None:
        if (found := self.query("PRAGMA integrity_check({events})")) != [("ok",)]:
            raise Damaged(f"SQLite finds fault with the file ({str(found[0][0])[:200]!r})")

    def close(self) -> None:
        self._open.close()


@contextmanager
def _troubles(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError:
        raise Collision from None
    except (sqlite3.Error, PersistenceError) as error:
        cause = error if isinstance(error, sqlite3.Error) else error.__cause__
        if known := _TROUBLES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF):
            raise StoreError(f"{name!r} {known[0]}.", known[1]) from None
        raise Damaged(f"{name!r} is cut short or partly overwritten ({str(error)[:200]!r})") from None
