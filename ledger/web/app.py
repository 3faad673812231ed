"""Puts the routes together. They hold no rules: all goes through `Campaign`."""

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import HTTPException

from ledger.store.errors import StoreError
from ledger.web import pages
from ledger.web.forms import uploads
from ledger.web.forms.wording import in_plain_words
from ledger.web.routes import api, box, dialogs, files, openapi, rooms, seat, shared, start, writes
from ledger.web.serving import assets, guard
from ledger.web.serving.network import ServedTable
from projections.refusal import Code, LedgerError

MOST_BYTES = 2**20
_CODES: dict[int | None, Code] = {403: "forbidden", 413: "past-limit", 429: "past-limit", 503: "locked"}


def make_app(table: ServedTable) -> Flask:
    app, keeper = Flask(__name__), guard.Guard(table)
    app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=MOST_BYTES, MAX_FORM_PARTS=5000)
    app.config["TABLE"] = table
    app.before_request(keeper.before)
    app.before_request(_make_room_for_uploads)
    app.after_request(keeper.after)
    for part in (rooms, dialogs, writes, files, start, shared, seat, box, api):
        app.register_blueprint(part.routes(table))
    app.register_blueprint(assets.routes())
    app.add_url_rule("/api/openapi.json", "openapi", lambda: api.as_json(openapi.description()))
    app.register_error_handler(LedgerError, _refused)
    app.register_error_handler(HTTPException, _denied)
    table.seats()
    return app


def _make_room_for_uploads() -> None:
    if request.endpoint in uploads.ROUTES:
        request.max_content_length = uploads.MOST_UPLOADED


def _refused(error: LedgerError) -> Response:
    if isinstance(error, StoreError) and (guard.seat() or request.blueprint == "shared"):
        # Its words may name a file or a server.
        error = StoreError("The campaign cannot be read just now.")
    if request.path.startswith("/api/"):
        return api.problem(error)
    if error.code == "stopped" and request.accept_mimetypes.best == "text/html":
        # The browser then stays on the page where Stop was pressed.
        return Response(status=204)
    return _in_words(in_plain_words(" ".join([error.message, *error.details])), api.status_of(error))


def _denied(error: HTTPException) -> Response:
    said = str(error.description)
    if error.code == 413:
        said = f"That is too large. The limit is 1 MB of text, or a file of {uploads.MOST_UPLOADED // 10**6} MB."
    elif error.code == 404:
        said = "There is no such page."
    if request.path.startswith("/api/"):
        return api.as_json(api.Problem(_CODES.get(error.code, "usage"), said), error.code or 500)
    return _in_words(said, error.code or 500)


def _in_words(said: str, status: int) -> Response:
    """A page if the browser is to show it whole, and else text for a script to show."""
    if request.method == "GET" and "X-Part" not in request.headers:
        is_a_stranger, is_public = status in (403, 404), current_app.config["TABLE"].network.public
        return Response(pages.render("trouble", said=said, is_a_stranger=is_a_stranger, is_public=is_public), status)
    return Response(said, status, mimetype="text/plain")
