"""The little that the store asks of a database."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from os import PathLike, fspath
from typing import Any

from ledger.store.codec import Row
from ledger.store.errors import StoreError

Location = str | PathLike[str]
LOCK_SECONDS = 10
# Mistyped ones too, which would otherwise become the name of a file, password and all.
_URL = re.compile(r"(?i)\w\w://|^\s*postgres(ql)?:|password=|\?campaign=")


class Database(ABC):
    """Queries are written with `?`, and with {events}, {snapshots}, {position} and {state} for what differs."""

    name: str  # for messages
    in_transaction = False

    @abstractmethod
    def query(self, sql: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def insert(self, rows: Sequence[Row], *, snapshots: bool = False) -> None:
        """Within `transaction`. Raises Collision if a stream already has one of these versions."""

    def transaction(self) -> AbstractContextManager[None]:
        """Holds the write lock, and commits unless an exception passes. One inside another can fail alone."""
        return self._inner() if self.in_transaction else self._outer()

    @abstractmethod
    def _outer(self) -> AbstractContextManager[None]:
        """Raises Lost if the database has given the transaction up, even where the caller caught the cause."""

    @contextmanager
    def _inner(self) -> Iterator[None]:
        self.query("SAVEPOINT part")
        try:
            yield
        except BaseException:
            with suppress(StoreError):
                self.query("ROLLBACK TO part")
                self.query("RELEASE part")
            raise
        self.query("RELEASE part")

    @abstractmethod
    def check(self) -> None:
        """Raises Damaged if the database finds fault with itself."""

    @abstractmethod
    def close(self) -> None: ...


def is_url(location: Location) -> bool:
    return bool(_URL.search(fspath(location)))


def without_password(text: str) -> str:
    """Errs on hiding too much: a password may hold any character, unescaped."""
    text = re.sub(r"(?is)(password=).*?(?=&campaign=|'\.?$|$)", r"\1***", text)
    if "://" not in text:
        return text
    head, _, rest = text.partition("://")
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
