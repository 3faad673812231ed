"""Writing a file whole, and never onto a campaign."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from projections.refusal import Refusal


def _is_a_database(path: str, campaign: str) -> bool:
    main = re.sub(r"-(wal|shm|journal)$", "", os.path.realpath(path))
    if not os.path.isfile(main):
        return False
    # Closing another handle on the open campaign would drop SQLite's locks on it.
    if os.path.exists(campaign) and os.path.samefile(main, campaign):
        return True
    with open(main, "rb") as file:
        return file.read(16) == b"SQLite format 3\0"


@contextmanager
def replacing(path: str, campaign: str) -> Iterator[BinaryIO]:
    """The old file stays until the new one is complete."""
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.new"
    try:
        if _is_a_database(path, campaign):
            raise Refusal(f"{path!r} is a campaign, and is never overwritten.", "Name another file.")
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device cannot be replaced.
            with open(path, "wb") as file:
                yield file
            return
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise Refusal(f"Cannot write {path!r}: {error.strerror}.", "Name another file.") from None
    finally:
        if os.path.exists(draft):
            os.unlink(draft)
