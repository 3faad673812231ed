"""The little that the store asks of a database."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from os import PathLike, fspath
from typing import Any

from ledger.store.codec import Row

Location = str | PathLike[str]
LOCK_SECONDS = 10
_URL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]{1,30}://")


class Database(ABC):
    """Queries are written with `?`, and with {events}, {snapshots}, {position} and {state} for what differs."""

    name: str  # for messages
    in_transaction = False

    @abstractmethod
    def query(self, sql: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def insert(self, rows: Sequence[Row], *, snapshots: bool = False) -> None:
        """Within `transaction`. Raises Collision if a stream already has one of these versions."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[None]:
        """Holds the write lock, and commits unless an exception passes. One inside another is part of it."""

    @abstractmethod
    def check(self) -> None:
        """Raises Damaged if the database finds fault with itself."""

    @abstractmethod
    def close(self) -> None: ...


def is_url(location: Location) -> bool:
    return bool(_URL.match(fspath(location)))


def without_password(text: str) -> str:
    """Errs on hiding too much: a password may hold any character, unescaped."""
    if "://" not in text:
        return text
    head, _, rest = text.partition("://")
    rest = re.sub(r"(?i)(password=)[^&]*", r"\1***", rest)
    login, at, place = rest.rpartition("@")
    return f"{head}://{login.partition(':')[0]}:***@{place}" if at and ":" in login else f"{head}://{rest}"


def connect(location: Location) -> Database:
    if is_url(location):
        from ledger.store.postgres_url import backend

        return backend(fspath(location)).connect(fspath(location))
    from ledger.store.sqlite import SQLite

    return SQLite.connect(location)


def create(location: Location) -> AbstractContextManager[Database]:
    """A new campaign, in a transaction. It appears whole when the block ends, or not at all."""
    if is_url(location):
        from ledger.store.postgres_url import backend

        return backend(fspath(location)).create(fspath(location))
    from ledger.store.sqlite import SQLite

    return SQLite.create(location)
