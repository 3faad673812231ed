"""The eventsourcing library's recorder, which makes the tables, and writes and reads the streams in them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore


class _Datastore(SQLiteDatastore):
    """On our connection, so that a script is all or nothing. The library's own switch a file to a write-ahead log."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(":memory:", originator_id_type="text")
        self._connection = connection

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        with closing(self._connection.cursor()) as cursor:
            cursor.row_factory = sqlite3.Row
            yield SQLiteCursor(cursor)


def recorder(connection: sqlite3.Connection, table: str) -> SQLiteApplicationRecorder:
    return SQLiteApplicationRecorder(_Datastore(connection), table)
