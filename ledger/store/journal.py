"""Reads and appends a campaign's entries, checking the hash chain both ways."""

from collections.abc import Iterator
from itertools import dropwhile
from operator import itemgetter

from msgspec.structs import replace

from ledger.store import codec
from ledger.store.codec import CAMPAIGN, Row
from ledger.store.database import Database
from ledger.store.errors import Damaged, StoreError
from projections.entries import Recorded

_LARGEST_PAGE = 2048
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
        raise Damaged(f"entry {number} is missing or out of place", number)

    def entry(self, number: int) -> Recorded:
        return next(self.read(number, number))

    def append(self, recorded: Recorded, previous: str) -> Recorded:
        """Writes an entry's rows in one transaction, after the entry whose hash is `previous`."""
        versions: dict[str, int] = {}
        places = []
        for event in recorded.events:
            versions[event.who] = (versions.get(event.who) or self.newest(event.who)) + 1
            places.append((event.who, versions[event.who]))
        entry = replace(recorded.entry, rows=tuple(places))
        rows = codec.encode(Recorded(entry, recorded.events), previous)
        digest, sent = codec.stored_hash(rows[0][3]), False
        try:
            with self.database.transaction():
                self.database.insert(rows)
                sent = True
        except StoreError:
            # A server may commit and then lose the line. The hash covers the entry's own id, so it tells.
            if not sent or self.hash_of(entry.number) != digest:
                raise
        return Recorded(entry, recorded.events, digest)
