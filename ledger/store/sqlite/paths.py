"""A SQLite file and its neighbours, as the file system has them."""

import os
from pathlib import Path, PurePath
from urllib.parse import quote


def uri(path: PurePath) -> str:
    """`Path.as_uri` makes the server of a UNC path the URI's host, which SQLite refuses."""
    plain = path.as_posix()
    if not plain.startswith("/"):
        plain = f"/{plain}"
    return "file://" + quote(os.fsencode(plain), safe="/:")


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def version_of(path: Path) -> tuple[int, int]:
    """Changes when something writes over the file without taking SQLite's lock, as `cp` does."""
    found = path.stat()
    return found.st_size, found.st_mtime_ns


def first_bytes(path: Path) -> bytes:
    try:
        with path.open("rb", buffering=0) as file:
            return file.read(32)
    except FileNotFoundError:
        return b""
