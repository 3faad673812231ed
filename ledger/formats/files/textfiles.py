"""From a file's bytes to its text, for every format that people save by hand."""

import os

from charset_normalizer import from_bytes

from ledger.store.database import Location
from ledger.writing.limits import MOST_BYTES
from projections.refusal import Refusal
from projections.words import quoted


def read_bytes(path: Location) -> bytes:
    """`-` is standard input."""
    name = quoted(os.fspath(path))
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.", "Check the path.", code="bad-file") from None
    if len(data) > MOST_BYTES:
        raise Refusal(
            f"{name} is past the limit of {MOST_BYTES // 10**6} MB.", "Split it into smaller files.", code="past-limit"
        )
    return data


def read_text(path: Location) -> str:
    return decoded(read_bytes(path), quoted(os.fspath(path)))


def decoded(data: bytes, name: str) -> str:
    # Invented names look like noise to the library, so it is given no sample to judge: the first that decodes wins.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100, steps=1, chunk_size=1).best()
    if best is None or "\0" in str(best):
        raise Refusal(
            f"{name} is not text in UTF-8, UTF-16 or Windows-1252.",
            "Save it as plain text or CSV, in UTF-8.",
            code="bad-file",
        )
    return str(best)
