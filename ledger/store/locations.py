"""Chooses the kind of store for a location."""

from importlib.util import find_spec
from os import fspath

from ledger.store.database import Database, Location, is_url
from ledger.store.errors import StoreError
from ledger.store.sqlite.database import SQLite
from projections.refusal import Refusal


def database_at(location: Location) -> Database:
    if fspath(location) == ":memory:":
        raise Refusal("A campaign cannot be kept in memory.", "Name a file, in a temporary folder if you like.")
    if not is_url(location):
        return SQLite.at(location)
    url = fspath(location)
    if not url.startswith(("postgresql://", "postgres://")):
        raise Refusal(
            # It is not repeated: there is no telling where its password is.
            "The campaign's location is not a kind of URL that can hold one.",
            "Name a file, or postgresql://HOST/DATABASE?campaign=NAME",
        )
    try:
        # The driver is an extra, and slow to import.
        from ledger.store.postgres.database import Postgres
    except ImportError as error:
        installed = find_spec("psycopg") and find_spec("psycopg_pool")
        trouble = f"is too old or is broken ({str(error).splitlines()[0][:200]})" if installed else "is not installed"
        raise StoreError(
            f"PostgreSQL needs the extra `postgres`, which {trouble}.",
            'Install the versions that it needs: pip install "campaign-ledger[postgres]"',
        ) from None
    return Postgres(url)
