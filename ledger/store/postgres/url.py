"""Reads a PostgreSQL URL."""

import re
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from ledger.store.database import without_password
from projections.refusal import Refusal

_NAME = re.compile(r"[A-Za-z0-9_-]{1,36}")
_EXAMPLE = "Write it as postgresql://HOST/DATABASE?campaign=NAME, with %-escapes for any @ or / in a password."


def read_url(url: str) -> tuple[str, dict[str, Any]]:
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
