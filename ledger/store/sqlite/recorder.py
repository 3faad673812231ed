"""Writes rows through the eventsourcing library, so that its other users can read them."""

import sqlite3
from collections.abc import Sequence
from functools import cache

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore

from ledger.store.codec import Row


class Recorder(SQLiteApplicationRecorder):
    """Works on our connection, so that a script is all or nothing and can read what it has written."""

    def create_in(self, connection: sqlite3.Connection) -> None:
        self._create_table(SQLiteCursor(connection.cursor()))

    def insert_in(self, connection: sqlite3.Connection, rows: Sequence[Row]) -> None:
        self._insert_events(SQLiteCursor(connection.cursor()), [StoredEvent(*row) for row in rows])


@cache
def recorder(table: str) -> Recorder:
    # This datastore is never connected: the library's connections switch a file to a write-ahead log.
    return Recorder(SQLiteDatastore(":memory:", originator_id_type="text"), table)
