"""Puts the routes together. They hold no rules: all goes through `Campaign`."""

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from ledger.campaign import Campaign
from ledger.store.errors import StoreError
from ledger.web import api, box, openapi, pages
from ledger.web.guard import Guard
from ledger.web.table import Table
from projections.refusal import Code, LedgerError

MOST_BYTES = 2**20
_CODES: dict[int | None, Code] = {403: "forbidden", 413: "past-limit"}


def make_app(campaign: Campaign, key: str, names: set[str] | None = None) -> Flask:
    app, guard, table = Flask(__name__), Guard(key, names), Table(campaign)
    app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=MOST_BYTES)
    app.before_request(guard.before)
    app.after_request(guard.after)
    for part in (pages, box, api):
        app.register_blueprint(part.routes(table))
    app.add_url_rule("/api/openapi.json", "openapi", lambda: api.as_json(openapi.description()))
    app.register_error_handler(LedgerError, _refused)
    app.register_error_handler(HTTPException, _denied)
    return app


def _refused(error: LedgerError) -> Response:
    if request.path.startswith("/api/"):
        return api.problem(error)
    said = "The campaign cannot be read just now." if request.path.startswith("/players") else error.message
    return Response(said, 503 if isinstance(error, StoreError) else 400, mimetype="text/plain")


def _denied(error: HTTPException) -> Response:
    said = (
        "The limit for a request is 1 MB. Import more in a terminal." if error.code == 413 else str(error.description)
    )
    if request.path.startswith("/api/"):
        return api.as_json(api.Problem(_CODES.get(error.code, "usage"), said), error.code or 500)
    return Response(said, error.code, mimetype="text/plain")
