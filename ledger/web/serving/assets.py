"""The scripts and style sheets, at an address that changes when any of them does, so that a browser can keep them."""

from hashlib import sha256
from pathlib import Path

from flask import Blueprint, Response, abort, send_file

from ledger.formats.exports import html

_FILES = {path.name: path for path in sorted([*(Path(__file__).parents[1] / "static").iterdir(), html.STYLE_SHEET])}
_FINGERPRINT = sha256(b"".join(path.read_bytes() for path in _FILES.values())).hexdigest()[:12]
ADDRESS = f"/static/{_FINGERPRINT}"
_A_YEAR = 365 * 24 * 3600


def routes() -> Blueprint:
    assets = Blueprint("assets", __name__)

    @assets.get(f"{ADDRESS}/<name>")
    def kept(name: str) -> Response:
        if name not in _FILES:
            abort(404)
        return send_file(_FILES[name], max_age=_A_YEAR)

    @assets.get("/static/table.css")
    def style_sheet() -> Response:
        return send_file(html.STYLE_SHEET)

    return assets
