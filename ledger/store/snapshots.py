"""Stored states: a cache, so that no command on the present reads the whole history."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import msgspec
from msgspec import Struct, msgpack

import projections
from ledger.store.errors import Collision, StoreError
from ledger.store.journal import Journal
from projections.history import History
from projections.state import State

KEPT = 20
# These stay even if a correction has put them off the line, since undoing it brings them back.
_ALWAYS_KEPT = 8
_STREAM = "snapshot"


class Label(Struct, frozen=True):
    """A state is the history through an anchor, and fits any history with the same mark there."""

    through: int
    mark: int
    now: int


class Stored(Struct, frozen=True):
    version: int
    topic: str
    label: Label
    newest: int  # the entry that its index of the history reaches, and that entry's hash
    hash: str


@cache
def code_key() -> str:
    """Changes with the code that works a state out."""
    digest = zlib.crc32(msgspec.__version__.encode())
    for folder, folders, files in os.walk(projections.__path__[0]):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(files):
            with open(os.path.join(folder, name), "rb", buffering=0) as source:
                digest = zlib.crc32(source.read(), digest)
    return f"{digest:08x}"


def worth_keeping(labels: list[Label], fits: Callable[[Label], bool]) -> list[int]:
    """The positions to keep, of labels listed newest first."""
    ranked = sorted(range(len(labels)), key=lambda at: at >= _ALWAYS_KEPT and not fits(labels[at]))
    return sorted(ranked[:KEPT])


class Snapshots:
    """Nothing here fails: a snapshot that cannot be read or written is done without."""

    def __init__(self, journal: Journal) -> None:
        self.journal, self.database = journal, journal.database

    def listed(self) -> list[Stored]:
        """Newest first."""
        found = []
        with suppress(StoreError):
            for version, topic in self.database.query("SELECT originator_version, topic FROM {snapshots}"):
                with suppress(ValueError):
                    key, digest, *numbers = str(topic).split()
                    newest, through, mark, now = map(int, numbers)
                    if key == code_key():
                        found.append(Stored(int(version), topic, Label(through, mark, now), newest, digest))
        return sorted(found, key=lambda stored: -stored.version)

    def load(self, stored: Stored) -> tuple[History, State] | None:
        with suppress(StoreError, IndexError, msgspec.DecodeError):
            sql = "SELECT {state} FROM {snapshots} WHERE originator_id = ? AND originator_version = ?"
            data = memoryview(self.database.query(sql, _STREAM, stored.version)[0][0])
            if data[:4] == _checksum(stored.topic, data[4:]) and self.journal.hash_of(stored.newest) == stored.hash:
                return msgpack.decode(data[4:], type=tuple[History, State])
        return None

    def save(
        self, states: list[tuple[Label, State]], history: History, digest: str, fits: Callable[[Label], bool]
    ) -> None:
        """`states` are oldest first."""
        with suppress(StoreError, Collision), self.database.transaction():
            listed = self.listed()
            version = listed[0].version if listed else 0
            new = [label for label, _ in reversed(states)]
            older = [stored for stored in listed if stored.label not in new]
            kept = worth_keeping(new + [stored.label for stored in older], fits)
            versions = ", ".join(str(older[at - len(new)].version) for at in kept if at >= len(new)) or "-1"
            self.database.query("DELETE FROM {snapshots} WHERE originator_version NOT IN (" + versions + ")")
            for label, state in states:
                version += 1
                topic = f"{code_key()} {digest} {history.newest} {label.through} {label.mark} {label.now}"
                data = msgpack.encode((history, state))
                self.database.insert([(_STREAM, version, topic, _checksum(topic, data) + data)], snapshots=True)


def _checksum(topic: str, data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(topic.encode())).to_bytes(4)
