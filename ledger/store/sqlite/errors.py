"""SQLite's errors, as ours."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from ledger.store.errors import Collision, Damaged, Locked, Replaced, StoreError
from projections.words import quoted

_CAUSES = {
    sqlite3.SQLITE_READONLY: ("is read-only, or its folder is", "Allow writing to both, or copy it elsewhere."),
    sqlite3.SQLITE_READONLY_ROLLBACK: (
        "is read-only, and a write that was cut short must first be taken back",
        "Copy it to a folder that you may write to, together with the -journal file beside it.",
    ),
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened", "Check that you may read it, and write to its folder."),
    sqlite3.SQLITE_PERM: ("cannot be opened", "Check that you may read it, and write to its folder."),
    sqlite3.SQLITE_NOLFS: ("is too large for this file system", "Move it to another disk."),
    sqlite3.SQLITE_FULL: ("cannot grow: the disk is full", "Nothing was written. Free some space, and try again."),
    sqlite3.SQLITE_IOERR: ("cannot be written or read: the disk is full or failing", "Check the disk, and try again."),
}


def code_of(error: sqlite3.Error) -> int:
    """Without the part that says in which step it happened."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explained(error: sqlite3.Error, name: str, lock_seconds: float) -> StoreError:
    code, exact_code = code_of(error), getattr(error, "sqlite_errorcode", 0)
    if exact_code == sqlite3.SQLITE_READONLY_DBMOVED:
        return Replaced(name)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL):
        return Locked(name, lock_seconds)
    if code == sqlite3.SQLITE_NOTADB:
        return Damaged(f"{quoted(name)} is not a campaign, or its start is overwritten")
    if cause := _CAUSES.get(exact_code) or _CAUSES.get(code):
        return StoreError(f"{quoted(name)} {cause[0]}.", cause[1])
    return Damaged(f"{quoted(name)} is cut short or partly overwritten ({str(error)[:200]!r})")


@contextmanager
def explaining(name: str, lock_seconds: float) -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError:
        raise Collision from None
    except sqlite3.Error as error:
        raise explained(error, name, lock_seconds) from None
    except OSError as error:
        raise StoreError(
            f"Cannot use {quoted(str(error.filename or name))}: {error.strerror}.",
            "Check that you may read it and write to it.",
        ) from None
