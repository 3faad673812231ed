"""A journal that a dead writer left beside a SQLite file.

SQLite takes the write back by itself, under its own locks. But it would apply the journal to whatever file now has
the name, and so ruin a backup that was copied in. A file that is whole by itself needs nothing taken back, so its
journal is removed, with the locks and the syncs that SQLite would use. See "File Locking And Concurrency In SQLite"."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import Lock

from ledger.store import disk
from ledger.store.errors import Damaged, Locked
from ledger.store.sqlite.paths import beside, first_bytes, uri, version_of

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_MAGIC = bytes.fromhex("d9d505f920a163d7")
_LOCK_BYTES_AT, _LOCK_BYTES = 0x40000000, 512
# Locks on a file do not hold between the threads of one process.
_one_thread = Lock()


def is_beside(path: Path) -> bool:
    return first_bytes(beside(path, "-journal")).startswith(_MAGIC)


def discard_if_needless(path: Path, is_whole: Callable[[sqlite3.Connection], bool], lock_seconds: float) -> None:
    if not is_beside(path):
        return
    with _one_thread:
        journal = beside(path, "-journal")
        # The journal's header has a random number, which tells it from that of a write that began meanwhile.
        as_it_was = (first_bytes(journal), version_of(path))
        if not (_is_abandoned(path, lock_seconds) and _is_whole_alone(path, is_whole)):
            return
        with path.open("r+b", buffering=0) as file:
            _lock_out_everyone(file.fileno(), path, lock_seconds)
            if (first_bytes(journal), version_of(path)) == as_it_was:
                # The dead writer's pages may be in memory alone.
                disk.sync(file.fileno())
                journal.unlink()
                disk.sync_folder(path.parent)


def _is_abandoned(path: Path, lock_seconds: float) -> bool:
    """A reader waits for a live writer, and with a dead one's journal it fails, since it may not apply it."""
    try:
        with closing(sqlite3.connect(f"{uri(path)}?mode=ro", timeout=lock_seconds, uri=True)) as reader:
            reader.execute("SELECT 1 FROM sqlite_master").fetchall()
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _is_whole_alone(path: Path, is_whole: Callable[[sqlite3.Connection], bool]) -> bool:
    try:
        with closing(sqlite3.connect(f"{uri(path)}?mode=ro&immutable=1", uri=True)) as alone:
            return is_sound(alone) and is_whole(alone)
    except (sqlite3.Error, Damaged):
        return False


def is_sound(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def _lock_out_everyone(descriptor: int, path: Path, lock_seconds: float) -> None:
    """SQLite's exclusive lock, until the file is closed. SQLite itself would apply the journal in taking it."""
    deadline = time.monotonic() + lock_seconds
    while True:
        try:
            if sys.platform == "win32":
                os.lseek(descriptor, _LOCK_BYTES_AT, os.SEEK_SET)
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, _LOCK_BYTES)
            else:
                fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, _LOCK_BYTES, _LOCK_BYTES_AT, os.SEEK_SET)
            return
        except (BlockingIOError, PermissionError):
            if time.monotonic() > deadline:
                raise Locked(str(path), lock_seconds) from None
            time.sleep(0.01)
