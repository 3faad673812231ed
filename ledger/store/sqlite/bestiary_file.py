"""The bestiary's file: one SQLite table of checksummed rows. See docs/stored-format.md."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ledger.store import disk
from ledger.store.commits import watch
from ledger.store.database import LOCK_SECONDS, Location
from ledger.store.errors import Locked, StoreError
from ledger.store.sqlite import hot_journal
from ledger.store.sqlite.files import make_durable
from projections.words import quoted

FORMAT = 2
_APPLICATION = int.from_bytes(b"WBst")
_FILE_NAME = "bestiary.db"
_TABLE = "CREATE TABLE creatures (key TEXT PRIMARY KEY, checksum INTEGER NOT NULL, creature BLOB NOT NULL)"
_EVERY_ROW = "SELECT key, checksum, creature FROM creatures NOT INDEXED"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def _checksum(key: str, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(key.encode()))


def _is_sound(key: object, checksum: object, data: object) -> bool:
    return isinstance(key, str) and isinstance(data, bytes) and checksum == _checksum(key, data)


def _matches_its_checksums(connection: sqlite3.Connection) -> bool:
    return all(_is_sound(*row) for row in connection.execute(_EVERY_ROW))


class BestiaryFile:
    """Each call opens it afresh, and reading one that is not there makes none."""

    def __init__(self, location: Location | None) -> None:
        self.path = Path(
            location or os.environ.get("WOUNDS_BESTIARY") or disk.users_folders().user_data_path / _FILE_NAME
        )
        if self.path.is_dir():
            self.path /= _FILE_NAME

    def damaged(self, what: str) -> StoreError:
        hint = "Put a copy back, or move it away and add your creatures again. No campaign depends on it."
        return StoreError(
            f"The bestiary {quoted(str(self.path))} is damaged, and is left as it is: {what}.", hint, code="damaged"
        )

    def read(self) -> dict[str, bytes]:
        if not os.path.lexists(self.path):
            return {}
        with self._transaction("BEGIN") as connection:
            return self._rows(connection) if self._is_begun(connection) else {}

    def write(self, changes: Mapping[str, bytes | None]) -> set[str]:
        """All of them or none. None removes a row. Returns the keys of those that were there."""
        with self._transaction("BEGIN IMMEDIATE", makes_its_folder=True) as connection:
            if not self._is_begun(connection):
                connection.execute(_TABLE)
                connection.execute(f"PRAGMA application_id = {_APPLICATION}")
            # Format 2 only adds fields, so the older rows stay as they are.
            connection.execute(f"PRAGMA user_version = {FORMAT}")
            were_there = self._rows(connection).keys() & changes.keys()
            connection.executemany("DELETE FROM creatures WHERE key = ?", [(key,) for key in were_there])
            rows = [(key, _checksum(key, data), data) for key, data in changes.items() if data is not None]
            connection.executemany("INSERT INTO creatures VALUES (?, ?, ?)", rows)
        return were_there

    @contextmanager
    def _transaction(self, begin: str, *, makes_its_folder: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if makes_its_folder:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            path = Path(os.path.realpath(self.path))
            if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
                hot_journal.discard_if_needless(path, _matches_its_checksums, LOCK_SECONDS)
            connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
            try:
                make_durable(connection)
                connection.execute(begin)
                yield connection
                with watch.committing():
                    connection.execute("COMMIT")
            finally:
                connection.close()
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            raise self._explained(error) from None

    def _explained(self, error: Exception) -> StoreError:
        # The low byte is the kind of error.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            return Locked(str(self.path), LOCK_SECONDS)
        if code in _DAMAGE and not isinstance(error, OSError):
            return self.damaged(str(error))
        why = getattr(error, "strerror", None) or error
        return StoreError(
            f"Cannot use the bestiary {quoted(str(self.path))}: {why}.", "WOUNDS_BESTIARY can name another place."
        )

    def _is_begun(self, connection: sqlite3.Connection) -> bool:
        """False for an empty file, which is what a first write leaves if it is killed."""
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if application != _APPLICATION:
            is_empty = not (application or connection.execute("SELECT 1 FROM sqlite_master").fetchone())
            # SQLite takes a file of one byte for an empty one.
            if is_empty and self.path.stat().st_size != 1:
                return False
            raise self.damaged("it is some other file")
        if version > FORMAT:
            said = f"The bestiary {quoted(str(self.path))} was written by a newer release of wounds (format {version})."
            raise StoreError(said, "Install a newer version of wounds to use it.", code="newer")
        return True

    def _rows(self, connection: sqlite3.Connection) -> dict[str, bytes]:
        if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise self.damaged(" ".join(verdict.split()))
        rows = {}
        for key, checksum, data in connection.execute(_EVERY_ROW):
            if not _is_sound(key, checksum, data):
                raise self.damaged(f"the creature {str(key)[:80]!r} does not match its checksum")
            rows[key] = data
        return rows
