"""Files that the GM sends."""

from flask import request

from ledger.formats.files.importable import text_in
from ledger.writing import limits

MOST_UPLOADED = limits.MOST_BYTES
ROUTES = ("writes.do", "writes.stock", "start.begin", "start.restore")


def uploaded_texts(field: str) -> dict[str, str]:
    """By the name of each file."""
    files = [(limits.printable(each.filename), each) for each in request.files.getlist(field) if each.filename]
    return {name[:200]: text_in(each.read(), name[:200]) for name, each in files}
