"""What each chapter of the history came to: a cache, so that no command on the past folds all that lies before it."""

from contextlib import suppress

from msgspec import DecodeError, Struct, msgpack

from ledger.store.snapshots import Snapshots, checksum, code_key
from projections.state import Archive

_STREAM = "checkpoint"
_PAGE = 32  # chapters that are read at once


def chapter_of(anchor: int, length: int) -> int:
    return (anchor - 1) // length + 1


class Consulted(Struct, frozen=True, array_like=True):
    """What a chapter looked up in the archive, and found. None where it found nothing."""

    retired: dict[str, bytes | None]
    names: dict[str, str | None]
    numbers: dict[str, int | None]


class Checkpoint(Struct, frozen=True, array_like=True):
    """It holds in any history that gives its chapter the same premise, and the same answers from the archive."""

    premise: bytes  # a digest of the state before the chapter, and of the corrections that bear on its entries
    consulted: Consulted
    state: bytes  # after it, without the archive
    gained: Archive  # only what the chapter put there
    recalled: list[str]
    began: int
    now: int
    # So that a search can pass the chapter by:
    touched: list[str]
    verbs: list[str]
    words: bytes | None  # of its entries, packed. None until they are needed

    def is_the_same_fold_as(self, other: "Checkpoint") -> bool:
        return (self.premise, self.consulted) == (other.premise, other.consulted)


class Checkpoints:
    """By the number of their chapter. Without `snapshots`, they are kept in memory alone.

    A chapter has two at most: one for the corrected history, and one for telling how an entry was first recorded."""

    def __init__(self, snapshots: Snapshots | None) -> None:
        self._snapshots = snapshots
        self._known: dict[int, list[Checkpoint]] = {}
        self._unsaved: dict[int, list[Checkpoint]] = {}
        self._pages_read: set[int] = set()
        # Of the last correction that was worked out, so that confirming it or trying again need not repeat the work.
        self.tried: dict[int, Checkpoint] = {}

    def of(self, number: int) -> list[Checkpoint]:
        page = number // _PAGE
        if self._snapshots and page not in self._pages_read and not self._snapshots.is_locked():
            self._pages_read.add(page)
            with self._snapshots.or_do_without():
                self._known |= self._read(self._snapshots, page) | self._unsaved
        return self._known.get(number, [])

    def read_again(self) -> None:
        self._pages_read = set()

    def add(self, laid: dict[int, Checkpoint], *, as_it_was: bool = False) -> None:
        for number, new in laid.items():
            old = [each for each in self._known.get(number, []) if not each.is_the_same_fold_as(new)]
            self._known[number] = [*old[:1], new] if as_it_was else [new, *old[-1:]]
            if self._snapshots:
                self._unsaved[number] = self._known[number]

    def stored_count(self) -> int:
        """How far they reach in the store."""
        sql = "SELECT MAX(originator_version) FROM {snapshots} WHERE originator_id = ?"
        if self._snapshots:
            with self._snapshots.or_do_without(), suppress(TypeError, ValueError):
                return int(self._snapshots.database.query(sql, _STREAM)[0][0])
        return 0

    def _read(self, snapshots: Snapshots, page: int) -> dict[int, list[Checkpoint]]:
        """Each names the newest entry that it was made under, and so is of this campaign only if that is there."""
        sql = "SELECT originator_version, topic, {state} FROM {snapshots} WHERE originator_id = ?"
        sql += " AND originator_version >= ? AND originator_version < ?"
        decode, found = msgpack.Decoder(list[Checkpoint]).decode, []
        for version, topic, stored in snapshots.database.query(sql, _STREAM, page * _PAGE, (page + 1) * _PAGE):
            with suppress(ValueError, TypeError, DecodeError):
                (key, digest, newest, number), data = str(topic).split(), memoryview(stored)
                if key == code_key() and int(number) == version and data[:4] == checksum(topic, data[4:]):
                    found.append((version, decode(data[4:]), int(newest), digest))
        hashes = snapshots.journal.hashes_of({newest for _, _, newest, _ in found})
        return {number: each for number, each, newest, digest in found if hashes.get(newest) == digest}

    def save(self, newest: int, digest: str) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        if not (self._snapshots and unsaved) or self._snapshots.is_locked():
            return
        rows, database = [], self._snapshots.database
        for number, pair in unsaved.items():
            topic, data = f"{code_key()} {digest} {newest} {number}", msgpack.encode(pair)
            rows.append((_STREAM, number, topic, checksum(topic, data) + data))
        numbers = ", ".join(map(str, unsaved))
        replaced = "DELETE FROM {snapshots} WHERE originator_id = ? AND originator_version IN (" + numbers + ")"
        with self._snapshots.or_do_without(), database.transaction():
            database.query(replaced, _STREAM)
            database.insert(rows, snapshots=True)
