"""Writing a file whole, and never onto a campaign or a backup that holds more."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from ledger.formats.exports import spreadsheet
from ledger.store import backup, disk
from projections.refusal import Refusal
from projections.words import quoted

Objection = Callable[[Path, Path], str | None]  # from the old file and the new: why the old one must stay
_FIRST_PAGES = 8192


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _is_a_database(file: Path, campaign: str) -> bool:
    if not file.is_file():
        return False
    if os.path.exists(campaign) and file.samefile(campaign):
        return True
    # One that has lost its start still names its table, and can be salvaged.
    with file.open("rb") as opened:
        start = opened.read(_FIRST_PAGES)
    return start.startswith(b"SQLite format 3\0") or (b"\0" in start and b"stored_events" in start)


def _require_no_campaign(path: str, target: Path, campaign: str) -> None:
    main = Path(re.sub(r"-(wal|shm|journal)$", "", str(target)))
    if _is_a_database(main, campaign):
        what = "is a campaign" if main == target else "is a name that a campaign keeps for itself"
        raise Refusal(f"{quoted(path)} {what}, and is never overwritten.", "Name another file.", code="exists")


def free_name(stem: str) -> str:
    """For a new campaign in this folder."""
    names = (f"{stem}-{number}.db" if number > 1 else f"{stem}.db" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def unless_it_extends(old: Path, new: Path) -> str | None:
    if not backup.is_backup(_first_bytes(old)):
        return "is not a backup"
    with old.open("rb") as before, new.open("rb") as after:
        lacking = backup.first_entry_lacking(before, after)
    if lacking is None:
        return None
    if lacking <= 1:
        return "is a backup of another campaign"
    return f"holds what this campaign does not, from entry {lacking:,} on"


def unless_it_is_a_table(old: Path, _: Path) -> str | None:
    if spreadsheet.is_export(_first_bytes(old)):
        return None
    return if_it_is_a_backup(old, _) or "is not a table that was exported"


def if_it_is_a_backup(old: Path, _: Path) -> str | None:
    return "is a backup" if backup.is_backup(_first_bytes(old)) else None


@contextmanager
def replacing(path: str, campaign: str, objection: Objection | None, way_out: str) -> Iterator[BinaryIO]:
    """The old file stays until the new one is complete, and for good if there is an objection."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".wounds-{os.urandom(6).hex()}.new"
    try:
        _require_no_campaign(path, target, campaign)
        if objection and target.is_file() and not os.access(target, os.W_OK):
            raise Refusal(f"{quoted(path)} is read-only, so it is left as it was.", way_out, code="exists")
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device cannot be replaced.
            with open(path, "wb") as file:
                yield file
            return
        with draft.open("xb") as file:
            if target.exists():
                _copy_permissions(target, draft)
            yield file
            file.flush()
            disk.sync(file.fileno())
        holds_something = target.exists() and target.stat().st_size
        if objection and holds_something and (why := objection(target, draft)):
            raise Refusal(f"{quoted(path)} {why}, so it is left as it was.", way_out, code="exists")
        disk.move_over(draft, target)
    except OSError as error:
        raise Refusal(
            f"Cannot write {quoted(path)}: {error.strerror}.", "Name another file.", code="bad-file"
        ) from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


def _copy_permissions(old: Path, new: Path) -> None:
    """A backup that only its owner could read stays so. A USB stick has no permissions to copy."""
    found = old.stat()
    with suppress(OSError):
        new.chmod(stat.S_IMODE(found.st_mode))
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(new, found.st_uid, found.st_gid)
