"""Putting a finished file in its place, so that it is still there after a power cut."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if sys.platform == "darwin":
    import fcntl


if TYPE_CHECKING:
    from platformdirs import PlatformDirsABC


def users_folders() -> "PlatformDirsABC":
    """For the bestiary, the keys and the shell's history."""
    from platformdirs import PlatformDirs

    return PlatformDirs("wounds")


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        # There, fsync stops at the drive's cache. Some file systems lack the fuller one.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """A file's name is kept in its folder."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        # Windows cannot sync a folder, and nor can some file systems. Only a disk that fails is an error.
        if error.errno in (errno.EIO, errno.ENOSPC):
            raise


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
