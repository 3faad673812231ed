"""Reads and appends a campaign's entries, checking the hash chain both ways."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile
from operator import itemgetter

from msgspec.structs import replace

from ledger.store import codec
from ledger.store.codec import CAMPAIGN, Row, StoredEvent
from ledger.store.commits import watch
from ledger.store.database import Database
from ledger.store.errors import Collision, Damaged, Gone, Locked, StoreError, Unconfirmed
from projections import effort
from projections.stored.entries import Recorded

_LARGEST_PAGE = 256
_REPORTS_EVERY = 1000  # entries
_WITHOUT_POSITION = itemgetter(1, 2, 3, 4)


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database

    def newest(self, stream: str = CAMPAIGN) -> int:
        sql = "SELECT MAX(originator_version) FROM {events} WHERE originator_id = ?"
        found = self.database.query(sql, stream)[0][0] or 0
        if not isinstance(found, int):
            raise Damaged(f"a row of stream {stream!r} has no proper version")
        return found

    def head(self) -> tuple[int, str]:
        """The newest entry's number and hash, which together stand for the whole history."""
        newest = self.newest()
        return newest, self.hash_of(newest) or ""

    def _locate(self, number: int) -> tuple[int, str] | None:
        """An entry's position among all rows, and its stored hash."""
        sql = (
            "SELECT {position}, substr({state}, 1, 80) FROM {events} WHERE originator_id = ? AND originator_version = ?"
        )
        found = self.database.query(sql, CAMPAIGN, number)
        return (found[0][0], codec.stored_hash(found[0][1] or b"")) if found else None

    def hash_of(self, number: int) -> str | None:
        found = self._locate(number)
        return found and found[1]

    def hashes_of(self, numbers: set[int]) -> dict[int, str]:
        among = ", ".join(map(str, numbers)) or "0"
        sql = "SELECT originator_version, substr({state}, 1, 80) FROM {events} WHERE originator_id = ?"
        found = self.database.query(f"{sql} AND originator_version IN ({among})", CAMPAIGN)
        return {number: codec.stored_hash(state or b"") for number, state in found}

    def naming(self, ids: set[str], numbers: set[int]) -> set[int]:
        """Those of these entries whose own row names one of those characters. It is quicker than reading each."""
        among, wanted = ", ".join(map(str, numbers)) or "0", [each.encode() for each in ids]
        sql = "SELECT originator_version, {state} FROM {events} WHERE originator_id = ?"
        found = self.database.query(f"{sql} AND originator_version IN ({among})", CAMPAIGN)
        return {number for number, state in found for who in wanted if who in state}

    def number_with_id(self, its_id: str, after: int) -> int | None:
        """An entry's id comes just after its hash and its number."""
        sql = "SELECT originator_version, substr({state}, 84, 60) FROM {events} WHERE originator_id = ?"
        found, wanted = self.database.query(f"{sql} AND originator_version > ?", CAMPAIGN, after), its_id.encode()
        return next((number for number, start in found if wanted in bytes(start or b"")), None)

    def _rows(self, after: int, page: int) -> Iterator[Row]:
        sql = (
            "SELECT {position}, CAST(COALESCE(originator_id, '') AS TEXT), originator_version, "
            "CAST(COALESCE(topic, '') AS TEXT), {state} "
            "FROM {events} WHERE {position} > ? ORDER BY {position} LIMIT ?"
        )
        while True:
            try:
                found = self.database.query(sql, after, page)
            except Damaged:
                if page == 1:
                    raise
                # Go on row by row, so that all that lies before the damage is read.
                page = 1
                continue
            yield from map(_WITHOUT_POSITION, found)
            if len(found) < page:
                return
            after, page = found[-1][0], page if page == 1 else min(4 * page, _LARGEST_PAGE)

    def sealed(self, first: int = 1, page: int = 128) -> Iterator[tuple[list[Row], str]]:
        """The rows and hash of each entry from `first` on."""
        if first == 1:
            return codec.chain(self._rows(-(2**62), page), 1, "")
        found = self._locate(first - 1)
        if found is None:
            raise Damaged(f"entry {first - 1} is missing", first - 1)
        return codec.chain(dropwhile(lambda row: row[0] != CAMPAIGN, self._rows(found[0], page)), first, found[1])

    def sound(self) -> Iterator[tuple[list[Row], str]]:
        """As `sealed`, but at damage it first gives every further entry that can be rescued."""
        count = 0
        try:
            for entry in self.sealed():
                yield entry
                count += 1
            if self.hash_of(count + 1) and not any(self.sealed(count + 1)):
                raise Damaged(f"entry {count + 1} is missing or out of place", count + 1)
        except Damaged:
            yield from self.database.rescued_entries()[count:]
            raise

    def read(self, first: int, last: int) -> Iterator[Recorded]:
        if first > last:
            return
        number, entries = first, self.sealed(first, min(4 * (last - first + 3), _LARGEST_PAGE))
        for rows, digest in entries:
            yield codec.decode(rows, digest)
            if number == last:
                # A stray row shows only on looking past the entry before it.
                next(entries, None)
                return
            number += 1
            if (number - first) % _REPORTS_EVERY == 0:
                effort.report(number - first, last - first)
        raise Damaged(f"entry {number} is missing or out of place", number)

    def entry(self, number: int) -> Recorded:
        return next(self.read(number, number))

    def events(self, stream: str) -> list[StoredEvent]:
        """Each is checked against the entry that holds it, and so against the hash chain."""
        found = []
        for row in self.database.stream(stream):
            event = codec.as_stored_event(row)
            if row not in next(self.sealed(event.entry, page=8), ([], ""))[0]:
                raise Damaged(f"row {event.version} of stream {stream!r} belongs to no entry")
            found.append(event)
        return found

    def append(self, recorded: Recorded, previous: str) -> Recorded:
        """Writes an entry's rows in one transaction. Raises Collision unless the newest has the hash `previous`."""
        with self.transaction():
            if self.head() != (recorded.entry.number - 1, previous):
                raise Collision
            entry = replace(recorded.entry, rows=self._places(recorded))
            rows = codec.encode(Recorded(entry, recorded.events), previous)
            self.database.insert(rows)
        return Recorded(entry, recorded.events, codec.stored_hash(rows[0][3]))

    def _places(self, recorded: Recorded) -> tuple[tuple[str, int], ...]:
        """The stream and version of each of an entry's events."""
        versions: dict[str, int] = {}
        places = []
        for event in recorded.events:
            versions[event.who] = (versions.get(event.who) or self.newest(event.who)) + 1
            places.append((event.who, versions[event.who]))
        return tuple(places)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Fails only if nothing was stored, or else with `Unconfirmed`."""
        if self.database.in_transaction:
            with self.database.transaction():
                yield
            return
        committing = None
        try:
            with self.database.transaction():
                yield
                committing = self.head()
                watch.begin(committing)
        except Locked:
            watch.settle(stored=False)
            raise
        except StoreError as error:
            if committing is None or not self._was_stored(*committing, cause=error.message):
                raise
            if not self.database.shows_only_what_is_safe:
                watch.settle(stored=False)
                raise Unconfirmed(
                    *committing, f"It is in the file, but may not outlast a power cut: {error.message}"
                ) from None
        except (KeyboardInterrupt, SystemExit) as interruption:
            if committing and self._was_stored(*committing, cause="It was interrupted as it was being stored."):
                interruption.add_note(f"Entry #{committing[0]} was recorded before this.")
            raise
        else:
            watch.settle(stored=True)

    def _was_stored(self, number: int, digest: str, cause: str) -> bool:
        """A server may commit and then lose the line. The hash covers the entry's own random id, so it tells."""
        try:
            # Taking the write lock waits for a commit that is still on its way.
            with self.database.transaction():
                stored = self.hash_of(number) == digest
        except Gone:
            stored = False
        except StoreError:
            raise Unconfirmed(number, digest, cause) from None
        watch.settle(stored=stored)
        return stored
