"""A campaign in one pair of PostgreSQL tables."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresApplicationRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row

from ledger.store.codec import Row
from ledger.store.database import LOCK_SECONDS, Database, without_password
from ledger.store.errors import Collision, Lost, StoreError
from projections.refusal import Refusal

_NAME = re.compile(r"[A-Za-z0-9_-]{1,36}")
_EXAMPLE = "Write it as postgresql://HOST/DATABASE?campaign=NAME, with %-escapes for any @ or / in a password."
# Any number, as long as every `init` takes the same one: creating the library's shared type races.
_CREATION_LOCK = 0x776F756E6473


class _Snapshots(PostgresAggregateRecorder):
    """Works within our transaction, so that a script is all or nothing and can read what it has written."""

    def create_in(self, cursor: Any) -> None:
        for statement in self.sql_create_statements:
            # The library's insert function would be shared by every campaign's tables, and is not used.
            if statement.as_string().startswith(("CREATE TABLE", "CREATE UNIQUE INDEX")):
                cursor.execute(statement)

    def create_type_in(self, cursor: Any) -> None:
        if not cursor.execute("SELECT to_regtype(%s) AS found", [self.stored_event_type_name]).fetchone()["found"]:
            cursor.execute(next(each for each in self.sql_create_statements if "CREATE TYPE" in each.as_string()))

    def insert_in(self, cursor: Any, rows: Sequence[Row]) -> None:
        self._insert_stored_events(cursor, [StoredEvent(*row) for row in rows])


class _Events(_Snapshots, PostgresApplicationRecorder):
    def lock_in(self, cursor: Any) -> None:
        self._lock_table(cursor)


class Postgres(Database):
    def __init__(self, url: str) -> None:
        self.name = without_password(url)
        campaign, settings = _read_url(url)
        tables = {"events": f"{campaign}_events", "snapshots": f"{campaign}_snapshots"}
        self._names = {key: f'public."{table}"' for key, table in tables.items()}
        self._names |= {"position": "notification_id", "state": "COALESCE(state, '')"}
        self._connection: psycopg.Connection[Any] | None = None
        self._datastore = PostgresDatastore(
            "", "", "", "", "", pre_ping=True, lock_timeout=LOCK_SECONDS, originator_id_type="text"
        )
        pool: Any = self._datastore.pool
        pool.kwargs = {"row_factory": pool.kwargs["row_factory"], "connect_timeout": 5, **settings}
        with self._troubles():
            # The pool would retry for a long time, and then not say what was wrong.
            psycopg.connect(**pool.kwargs).close()
            self._events = _Events(self._datastore, events_table_name=tables["events"])
            self._snapshots = _Snapshots(self._datastore, events_table_name=tables["snapshots"])

    def _exists(self) -> bool:
        return bool(self.query("SELECT 1 FROM pg_tables WHERE schemaname = 'public' AND tablename = ?",
                               self._events.events_table_name))  # fmt: skip

    @classmethod
    def connect(cls, url: str) -> "Postgres":
        database = cls(url)
        if not database._exists():
            database.close()
            raise Refusal(f"There is no campaign at {database.name!r}.", "Start one there with `wounds init`.")
        return database

    @classmethod
    @contextmanager
    def create(cls, url: str) -> Iterator["Postgres"]:
        with closing(cls(url)) as database:
            with database._begin() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATION_LOCK])
                database._events.create_type_in(cursor)
            with database._troubles():
                database._datastore.register_type_adapters()
            with database._begin() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [database._names["events"]])
                if database._exists():
                    raise Refusal(
                        f"{database.name!r} already exists, and is never overwritten.", "Choose another name."
                    )
                database._events.create_in(cursor)
                database._snapshots.create_in(cursor)
                yield database

    @contextmanager
    def _begin(self) -> Iterator[Any]:
        with self._troubles(), self._datastore.transaction(commit=True) as cursor:
            self._connection, self.in_transaction = cursor.connection, True
            try:
                yield cursor
                # The driver would let a broken or aborted transaction end as if it had committed.
                if cursor.connection.info.transaction_status != TransactionStatus.INTRANS:
                    raise Lost
            finally:
                self._connection, self.in_transaction = None, False

    @contextmanager
    def _outer(self) -> Iterator[None]:
        with self._begin() as cursor:
            self._events.lock_in(cursor)
            yield

    def query(self, sql: str, *values: object) -> list[Any]:
        def run(connection: psycopg.Connection[Any]) -> list[Any]:
            statement = sql.format_map(self._names).replace("?", "%s").encode()
            cursor = connection.cursor(row_factory=tuple_row, binary=True).execute(statement, values)
            return cursor.fetchall() if cursor.description else []

        with self._troubles():
            if self._connection:
                return run(self._connection)
            with self._datastore.get_connection() as connection:
                return run(connection)

    def insert(self, rows: Sequence[Row], *, snapshots: bool = False) -> None:
        assert self._connection is not None
        with self._troubles():
            (self._snapshots if snapshots else self._events).insert_in(self._connection.cursor(), rows)

    def check(self) -> None:
        """The server looks after its own pages."""

    def close(self) -> None:
        self._datastore.close()

    @contextmanager
    def _troubles(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.IntegrityError, IntegrityError):
            raise Collision from None
        except (psycopg.Error, PersistenceError) as error:
            said = " ".join(str(error).split())
            raise StoreError(
                f"PostgreSQL at {self.name!r} is out of reach: {said}",
                "Check that the server is running, and that you may use that database.",
            ) from None


def _read_url(url: str) -> tuple[str, dict[str, Any]]:
    """The campaign's name, and the rest as the driver's settings."""
    place, _, query = url.partition("?")
    pairs = [pair for pair in query.split("&") if pair]
    names = [unquote(pair.removeprefix("campaign=")) for pair in pairs if pair.startswith("campaign=")]
    if len(names) != 1 or not _NAME.fullmatch(names[0]):
        raise Refusal("The URL needs one campaign name, of 1 to 36 ASCII letters, digits, - or _.", _EXAMPLE)
    others = "&".join(pair for pair in pairs if not pair.startswith("campaign="))
    try:
        settings = conninfo_to_dict(f"{place}?{others}" if others else place)
    except (psycopg.Error, UnicodeError):
        settings = None
    # An unescaped password spills into the host or the database's name, which the driver's messages show.
    if settings is None or any("@" in str(settings.get(key, "")) for key in ("host", "port", "dbname")):
        raise Refusal(f"{without_password(url)!r} is not a PostgreSQL URL.", _EXAMPLE)
    return names[0], settings
