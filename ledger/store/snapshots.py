"""Stored states: a cache, so that no command on the present reads the whole history."""

import os
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

import msgspec
from msgspec import Struct, msgpack

import projections
from ledger.store.errors import Collision, Locked, StoreError
from ledger.store.journal import Journal
from projections.history import History
from projections.rulesets import RULE_SETS
from projections.state import PackedState, State, unpacked

KEPT = 4
# These stay even if a correction has put them off the line, since undoing it brings them back.
_ALWAYS_KEPT = 2
# Two releases may take turns with one campaign, so each leaves the other's newest alone.
_OTHER_RELEASES, _KEPT_OF_EACH = 2, 2
_SECONDS_LEFT_ALONE = 60
_STREAM = "snapshot"


class Label(Struct, frozen=True):
    """A state is the history through an anchor, and fits any history with the same stamp there."""

    through: int
    stamp: int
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
    digest = 0
    for folder, folders, files in os.walk(projections.__path__[0]):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(name for name in files if name.endswith(".py")):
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
        self._locked_until = 0.0

    def is_locked(self) -> bool:
        return time.monotonic() < self._locked_until

    @contextmanager
    def or_do_without(self) -> Iterator[None]:
        try:
            yield
        except Locked:
            # Or one command would wait for the same lock again and again.
            self._locked_until = time.monotonic() + _SECONDS_LEFT_ALONE
        except (StoreError, Collision):
            pass

    def _by_code(self) -> dict[str, list[Stored]]:
        """Newest first, under the key of the code that made them."""
        found: dict[str, list[Stored]] = {}
        sql = "SELECT originator_version, topic FROM {snapshots} WHERE originator_id = ? ORDER BY 1 DESC"
        for version, topic in self.database.query(sql, _STREAM):
            with suppress(ValueError, TypeError):
                key, digest, *numbers = str(topic).split()
                newest, through, stamp, now = map(int, numbers)
                stored = Stored(int(version), topic, Label(through, stamp, now), newest, digest)
                found.setdefault(key, []).append(stored)
        return found

    def listed(self) -> list[Stored]:
        """Those that this code made, newest first."""
        if not self.is_locked():
            with self.or_do_without():
                return self._by_code().get(code_key(), [])
        return []

    def load(self, stored: Stored) -> tuple[History, State] | None:
        with self.or_do_without(), suppress(IndexError, msgspec.DecodeError):
            sql = "SELECT {state} FROM {snapshots} WHERE originator_id = ? AND originator_version = ?"
            data = memoryview(self.database.query(sql, _STREAM, stored.version)[0][0])
            if data[:4] == checksum(stored.topic, data[4:]) and self.journal.hash_of(stored.newest) == stored.hash:
                history, state = msgpack.decode(data[4:], type=tuple[History, PackedState])
                return history, unpacked(state, RULE_SETS[state[0].rules].character)
        return None

    def save(
        self, states: list[tuple[Label, State]], history: History, digest: str, fits: Callable[[Label], bool]
    ) -> None:
        """`states` are oldest first."""
        if self.is_locked():
            return
        with self.or_do_without(), self.database.transaction():
            version = self._make_room([label for label, _ in reversed(states)], fits)
            for label, state in states:
                version += 1
                topic = f"{code_key()} {digest} {history.newest} {label.through} {label.stamp} {label.now}"
                data = msgpack.encode((history, state.packed()))
                self.database.insert([(_STREAM, version, topic, checksum(topic, data) + data)], snapshots=True)

    def _make_room(self, new: list[Label], fits: Callable[[Label], bool]) -> int:
        """Deletes those that are not worth keeping beside the new ones, and returns the highest version."""
        by_code = self._by_code()
        highest = max((each[0].version for each in by_code.values()), default=0)
        older = [stored for stored in by_code.pop(code_key(), []) if stored.label not in new]
        positions = worth_keeping(new + [stored.label for stored in older], fits)
        kept = [older[at - len(new)] for at in positions if at >= len(new)]
        for theirs in list(by_code.values())[:_OTHER_RELEASES]:
            kept += theirs[:_KEPT_OF_EACH]
        versions = ", ".join(str(stored.version) for stored in kept) or "-1"
        others = "DELETE FROM {snapshots} WHERE originator_id = ? AND originator_version NOT IN (" + versions + ")"
        self.database.query(others, _STREAM)
        return highest


def checksum(topic: str, data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(topic.encode())).to_bytes(4)
