"""Putting a finished file in its place, so that it is still there after a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "darwin":
    import fcntl


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        # There, fsync stops at the drive's cache. Some file systems lack the fuller one.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """A file's name is kept in its folder. Windows cannot sync one, and nor can some file systems."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def move_over(draft: Path, path: Path) -> None:
    os.replace(draft, path)
    sync_folder(path.parent)


def move_to_new_name(draft: Path, path: Path) -> None:
    """Raises FileExistsError if the name is taken."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except (OSError, AttributeError):
        # A USB stick has no hard links, and Python on Android no `os.link`. An empty file claims the name.
        path.touch(exist_ok=False)
        try:
            os.replace(draft, path)
        except OSError:
            path.unlink()
            raise
    with suppress(OSError):
        draft.unlink()
    sync_folder(path.parent)
