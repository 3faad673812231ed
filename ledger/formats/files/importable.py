"""From a file to the text that an import reads."""

import os

from ledger.formats.files.textfiles import decoded, read_bytes
from ledger.store.database import Location
from projections.words import quoted


def text_in(data: bytes, name: str) -> str:
    if data.startswith(b"PK\x03\x04"):
        from ledger.formats.files import portfolios

        return portfolios.as_xml(data, quoted(name))
    return decoded(data, quoted(name))


def text_at(path: Location) -> str:
    return text_in(read_bytes(path), os.fspath(path))
