"""Opening a campaign's file so that it alone holds the campaign, whatever was left beside it.

We keep SQLite's rollback journal (`-journal`), which exists only during a write. Release 1.0.0 kept a write-ahead
log (`-wal`), which can hold entries that the file lacks, so it is folded in when it is found."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

from ledger.store import codec
from ledger.store.errors import StoreError
from ledger.store.sqlite import hot_journal
from ledger.store.sqlite.errors import code_of
from ledger.store.sqlite.paths import beside, first_bytes, uri
from projections.words import quoted

# From SQLite's "Database File Format".
_LOG_MODE = (slice(18, 20), b"\2\2")

_NO_ROOM_TO_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


class OpenFile:
    """A connection to the file that is at `path` now."""

    def __init__(self, path: Path, lock_seconds: float) -> None:
        self.path, self._lock_seconds = path, lock_seconds
        self.shared_log = False  # release 1.0.0 has it open too, so it must stay in that mode for now
        self.cannot_write: sqlite3.Error | None = None
        self._inode = path.stat().st_ino
        if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
            self.connection = self._for_writing()
        else:
            self.connection = self._for_reading()

    def is_still_there(self) -> bool:
        try:
            return self.path.stat().st_ino == self._inode
        except OSError:
            return False

    def empty_the_log(self) -> None:
        """Moves a shared log's entries into the file. If that fails they are still safe in the log."""
        if self.shared_log:
            with suppress(sqlite3.Error):
                self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _connect(self, parameters: str) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{uri(self.path)}?{parameters}",
            timeout=self._lock_seconds,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )

    def _for_writing(self) -> sqlite3.Connection:
        self._tidy_what_is_beside_it()
        self.connection = self._connect("mode=rw")
        try:
            make_durable(self.connection)
            if holds_a_campaign(self.connection):
                self._leave_log_mode()
        except sqlite3.Error as error:
            self.connection.close()
            if code_of(error) not in _NO_ROOM_TO_WRITE:
                raise
            self.cannot_write = error
            return self._for_reading()
        return self.connection

    def _leave_log_mode(self) -> None:
        try:
            self.connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:
            if code_of(error) != sqlite3.SQLITE_BUSY:
                raise
            self.shared_log = True
            self.empty_the_log()

    def _for_reading(self) -> sqlite3.Connection:
        """Makes no file. In log mode SQLite would make two, and fail where it cannot."""
        if not self._is_in_log_mode():
            return self._connect("mode=ro")
        if not _size(beside(self.path, "-wal")):
            return self._connect("mode=ro&immutable=1")
        # A connection that has the file to itself keeps the log's index in memory.
        connection = self._connect(f"mode=ro&vfs={_NO_LOCKS}")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        return connection

    def _is_in_log_mode(self) -> bool:
        where, mark = _LOG_MODE
        return first_bytes(self.path)[where] == mark

    def _tidy_what_is_beside_it(self) -> None:
        """SQLite would apply a journal or a log to whatever file now has the name, and so ruin it."""
        log, index = beside(self.path, "-wal"), beside(self.path, "-shm")
        for left in (log, index):
            _make_writable(left)
        hot_journal.discard_if_needless(self.path, _has_a_whole_chain, self._lock_seconds)
        if _size(log) and self._log_is_another_files():
            _set_aside(log)
            index.unlink(missing_ok=True)

    def _log_is_another_files(self) -> bool:
        """True if the file is sound by itself, and the log does not simply add to it."""
        try:
            with closing(self._connect("mode=ro&immutable=1")) as alone:
                last_row = alone.execute("SELECT rowid, * FROM stored_events ORDER BY rowid DESC").fetchone()
                if last_row is None or not hot_journal.is_sound(alone):
                    return False
        except sqlite3.Error:
            return False
        if not self._is_in_log_mode():
            return True
        try:
            with closing(self._connect("mode=ro")) as together:
                same_row = together.execute("SELECT rowid, * FROM stored_events WHERE rowid = ?", last_row[:1])
                return same_row.fetchone() != last_row or not hot_journal.is_sound(together)
        except sqlite3.Error as error:
            return code_of(error) == sqlite3.SQLITE_CORRUPT


def make_durable(connection: sqlite3.Connection) -> None:
    # On macOS a plain sync stops at the drive's cache. This comes first, since the next may take a write back.
    connection.execute("PRAGMA fullfsync = ON")
    # A commit is the removal of the journal, and only EXTRA syncs the folder after that.
    connection.execute("PRAGMA synchronous = EXTRA")


def holds_a_campaign(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'stored_events'").fetchall())


def leftover_of_another(path: Path) -> Path | None:
    """What an earlier campaign of this name left, which would mix with a new one."""
    if _size(beside(path, "-wal")):
        return beside(path, "-wal")
    if hot_journal.is_beside(path):
        return beside(path, "-journal")
    return None


def _has_a_whole_chain(connection: sqlite3.Connection) -> bool:
    every_row = "SELECT originator_id, originator_version, topic, state FROM stored_events ORDER BY rowid"
    return sum(1 for _ in codec.chain(connection.execute(every_row), 1, "")) > 0


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _make_writable(left: Path) -> None:
    """Reading a read-only campaign with release 1.0.0 left read-only files, which would block every write."""
    if left.exists() and not os.access(left, os.W_OK):
        try:
            left.chmod(left.stat().st_mode | 0o200)
        except PermissionError:
            raise StoreError(
                f"{quoted(str(left))} is read-only, and belongs to another user.",
                "Have them allow writing to it, or copy the campaign elsewhere together with its -wal file.",
            ) from None


def _set_aside(left: Path) -> None:
    """It is kept, since with its own file it may still hold entries."""
    with suppress(FileNotFoundError):
        left.rename(beside(left, f".of-a-replaced-file-{os.urandom(3).hex()}"))
