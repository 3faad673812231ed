"""The little that the store asks of a database."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ledger.store.codec import Row
from ledger.store.errors import StoreError

Location = str | PathLike[str]
LOCK_SECONDS = 10
# Mistyped ones too, which would otherwise become the name of a file, password and all.
_URL = re.compile(r"(?i)\w\w://|^\s*postgres(ql)?:|password=|\?campaign=")


class Database(ABC):
    """It connects when it is first used.

    Queries are written with `?`, and with {events}, {snapshots}, {position} and {state} for what differs."""

    name: str  # for messages
    location: str  # by which another process can open it
    in_transaction = False
    shows_only_what_is_safe = True  # so that after a commit has failed, finding its entry proves that it is stored
    copy_before_commit: Path | None = None  # where to keep the campaign as it is without the coming transaction

    @abstractmethod
    def require_campaign(self) -> None:
        """Refuses unless there is one here."""

    @abstractmethod
    def founding(self) -> AbstractContextManager["Database"]:
        """Where to write a new campaign, in one transaction. It is here, whole, when the block ends, or not at all."""

    @abstractmethod
    def query(self, sql: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def insert(self, rows: Sequence[Row], *, snapshots: bool = False) -> None:
        """Within `transaction`. Raises Collision if a stream already has one of these versions."""

    @abstractmethod
    def stream(self, name: str) -> list[Row]:
        """One stream's rows in order, as the library's recorder reads them."""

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

    def name_for_a_copy(self, label: str) -> Path | None:
        """A free name beside the campaign. None if it is not a file."""
        return None

    def rescued_entries(self) -> list[tuple[list[Row], str]]:
        """From the first on, as far as they can be read some other way, once queries have met damage."""
        return []

    @abstractmethod
    def end_call(self) -> None:
        """Before the next query, the store may be moved, replaced or restored."""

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
