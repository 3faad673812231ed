"""A campaign in one pair of PostgreSQL tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresApplicationRecorder, PostgresDatastore
from psycopg.pq import TransactionStatus
from psycopg.rows import dict_row, tuple_row

from ledger.store.codec import Row
from ledger.store.database import LOCK_SECONDS, Database, without_password
from ledger.store.errors import Collision, Gone, Locked, Lost, StoreError
from ledger.store.postgres.url import read_url
from projections.refusal import Refusal, advise

Connection = psycopg.Connection[Any]

# Any number, as long as every `init` takes the same one: creating the library's shared type races.
_CREATION_LOCK = 0x776F756E6473
_SHARED_TYPE = "public.stored_event_text"
# A line that goes silent is given up in about 15 seconds, where the system would wait for hours.
_PATIENCE: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 6,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}


class _Datastore(PostgresDatastore):
    """On one connection of ours. The library's pool waits ever longer to reconnect, and hides why it cannot."""

    def __init__(self, connection: Connection) -> None:
        super().__init__("", "", "", "", "", lock_timeout=LOCK_SECONDS, originator_id_type="text")
        self._connection = connection

    @contextmanager
    def get_connection(self) -> Iterator[Connection]:
        yield self._connection


def _create(connection: Connection, recorder: PostgresAggregateRecorder, *kinds: str) -> None:
    """Not by `create_table`: that also makes an insert function, which every campaign's tables would share."""
    for statement in recorder.sql_create_statements:
        if any(kind in statement.as_string() for kind in kinds):
            connection.execute(statement)


class _Link:
    """A connection, with the library's recorders on it."""

    def __init__(self, connection: Connection, campaign: str) -> None:
        self.connection = connection
        # For reading too, which another session's LOCK TABLE would hold up for good.
        connection.execute(f"SET lock_timeout = {int(LOCK_SECONDS * 1000)}".encode())
        self._type = self.shared_type()
        datastore = _Datastore(connection)
        self.events = PostgresApplicationRecorder(datastore, events_table_name=f"{campaign}_events")
        self.snapshots = PostgresAggregateRecorder(datastore, events_table_name=f"{campaign}_snapshots")

    def shared_type(self) -> int | None:
        cursor = self.connection.cursor(row_factory=tuple_row)
        number: int | None = cursor.execute("SELECT to_regtype(%s)::oid", [_SHARED_TYPE]).fetchall()[0][0]
        return number

    def is_usable(self) -> bool:
        """The recorders know the type by its number, which restoring the database changes."""
        try:
            return self.shared_type() == self._type
        except psycopg.Error:
            return False


class Postgres(Database):
    def __init__(self, url: str) -> None:
        self.name, self.location = without_password(url), url
        self._campaign, self._settings = read_url(url)
        self._names = {table: f'public."{self._campaign}_{table}"' for table in ("events", "snapshots")}
        self._names |= {"position": "notification_id", "state": "COALESCE(state, '')"}
        self._link: _Link | None = None
        self._link_is_checked = False
        self._tables_are_to_be_made = False

    def _linked(self) -> _Link:
        if self._link and not self._link_is_checked and not self._link.is_usable():
            self.close()
        if self._link is None:
            with self._explaining():
                self._link = _Link(self._connect(), self._campaign)
        self._link_is_checked = True
        return self._link

    def _connect(self) -> Connection:
        try:
            return psycopg.connect(autocommit=True, row_factory=dict_row, **(_PATIENCE | self._settings))
        except psycopg.OperationalError as error:
            # The driver gives no code for these, only what the server or libpq said.
            if "FATAL" in str(error) or "no password supplied" in str(error):
                raise StoreError(
                    f"PostgreSQL at {self.name!r} refused the login: {_one_line(error)}",
                    "Check the user, the password and the database's name.",
                ) from None
            raise

    def _exists(self) -> bool:
        sql = "SELECT 1 FROM pg_tables WHERE schemaname = 'public' AND tablename = ?"
        return bool(self.query(sql, f"{self._campaign}_events"))

    def require_campaign(self) -> None:
        if not self._exists():
            raise Refusal(
                f"There is no campaign at {self.name!r}.", advise("Start one there", "init"), code="no-campaign"
            )

    @contextmanager
    def founding(self) -> Iterator[Database]:
        link = self._linked()
        with self._explaining(), link.connection.transaction():
            self.query("SELECT pg_advisory_xact_lock(?)", _CREATION_LOCK)
            if link.shared_type() is None:
                _create(link.connection, link.events, "CREATE TYPE")
        self.end_call()
        self._tables_are_to_be_made = True
        try:
            yield self
        finally:
            self.close()

    def _make_tables(self, link: _Link) -> None:
        self._tables_are_to_be_made = False
        if self._exists():
            raise Refusal(
                f"{self.name!r} already exists, and is never overwritten.", "Choose another name.", code="exists"
            )
        for recorder in (link.events, link.snapshots):
            _create(link.connection, recorder, "CREATE TABLE", "CREATE UNIQUE INDEX")

    @contextmanager
    def _outer(self) -> Iterator[None]:
        link = self._linked()
        try:
            self.query("BEGIN")
            self.in_transaction = True
            # This lock is there before the tables are, so it also makes us wait for an `init` under way.
            self.query("SELECT pg_advisory_xact_lock(hashtext(?))", self._names["events"])
            with self._explaining():
                if self._tables_are_to_be_made:
                    self._make_tables(link)
                for statement in link.events.lock_table_statements:
                    link.connection.execute(statement)
            yield
            # The driver would let a broken or aborted transaction end as if it had committed.
            if link.connection.info.transaction_status != TransactionStatus.INTRANS:
                raise Lost
            self.query("COMMIT")
        finally:
            self.in_transaction = False
            self.end_call()
            with suppress(psycopg.Error):
                link.connection.rollback()

    def query(self, sql: str, *values: object) -> list[Any]:
        connection = self._linked().connection
        if self.in_transaction and connection.closed:
            raise Lost
        with self._explaining():
            statement = sql.format_map(self._names).replace("?", "%s").encode()
            cursor = connection.cursor(row_factory=tuple_row, binary=True).execute(statement, values)
            return cursor.fetchall() if cursor.description else []

    def insert(self, rows: Sequence[Row], *, snapshots: bool = False) -> None:
        link = self._linked()
        with self._explaining():
            (link.snapshots if snapshots else link.events).insert_events([StoredEvent(*row) for row in rows])

    def stream(self, name: str) -> list[Row]:
        link = self._linked()
        with self._explaining():
            return [(name, each.originator_version, each.topic, each.state) for each in link.events.select_events(name)]

    def check(self) -> None:
        """The server looks after its own pages."""

    def end_call(self) -> None:
        self._link_is_checked = False

    def close(self) -> None:
        if self._link is not None:
            link, self._link = self._link, None
            link.connection.close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except psycopg.IntegrityError:
            raise Collision from None
        except psycopg.errors.InFailedSqlTransaction:
            raise Lost from None
        except psycopg.errors.LockNotAvailable:
            raise Locked(self.name, LOCK_SECONDS) from None
        except psycopg.errors.UndefinedTable:
            raise Gone(self.name) from None
        except (psycopg.Error, PersistenceError) as error:
            if self._link and not self._link.connection.closed:
                raise StoreError(
                    f"PostgreSQL at {self.name!r} refused: {_one_line(error)}",
                    "Check that you may use that database, and that the server has room.",
                ) from None
            raise StoreError(
                f"PostgreSQL at {self.name!r} is out of reach: {_one_line(error)}",
                "Check that the server is running, and the host and the port.",
            ) from None


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())
