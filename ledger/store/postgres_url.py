"""Chooses the backend for a URL, without importing a driver that may not be installed."""

from typing import TYPE_CHECKING

from ledger.store.errors import StoreError
from projections.refusal import Refusal

if TYPE_CHECKING:
    from ledger.store.postgres import Postgres


def backend(url: str) -> "type[Postgres]":
    if not url.startswith(("postgresql://", "postgres://")):
        raise Refusal(
            # It is not repeated: there is no telling where its password is.
            "The campaign's location is not a kind of URL that can hold one.",
            "Name a file, or postgresql://HOST/DATABASE?campaign=NAME",
        )
    try:
        from ledger.store.postgres import Postgres
    except ImportError:
        raise StoreError(
            "PostgreSQL needs the extra `postgres`, which is not installed.",
            "Install it: pip install 'campaign-ledger[postgres]'",
        ) from None
    return Postgres
