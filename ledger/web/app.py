"""The routes. The pages hold no rules: all goes through `Campaign`."""

from collections.abc import Callable
from threading import Lock

from flask import Flask, Response, request
from msgspec import json
from werkzeug.exceptions import HTTPException

from ledger.campaign import Campaign
from ledger.commands.importing import Import
from ledger.store.errors import StoreError
from ledger.web import pages
from ledger.web.console import Answer, Console
from ledger.web.guard import Guard
from projections.refusal import LedgerError

MOST_BYTES = 2**20


def make_app(campaign: Campaign, key: str, names: set[str] | None = None) -> Flask:
    app, guard, console = Flask(__name__), Guard(key, names), Console(campaign)
    app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=MOST_BYTES)
    app.before_request(guard.before)
    app.after_request(guard.after)
    lock = Lock()
    drawn: dict[Callable[[Campaign], str], tuple[str, str]] = {}

    def following(draw: Callable[[Campaign], str]) -> Response:
        """Nothing unless there is news. It is drawn once for all who ask, and a poll never queues behind a write."""
        if not lock.acquire(timeout=0.05):
            return Response(status=204)
        try:
            newest, edition = pages.edition(campaign)
            if request.args.get("since", type=int) == newest and request.args.get("edition", edition) == edition:
                return Response(status=204)
            if drawn.get(draw, ("", ""))[0] != edition:
                drawn[draw] = (edition, draw(campaign))
            return Response(drawn[draw][1])
        finally:
            lock.release()

    def answer(given: Answer) -> Response:
        body = {"ok": given.ok, "output": given.output, "entry": given.entry}
        return Response(json.encode(body), given.status, mimetype="application/json")

    @app.get("/")
    def screen() -> str:
        with lock:
            return pages.screen(campaign)

    @app.get("/board")
    def board() -> Response:
        return following(pages.board)

    @app.get("/players")
    def players() -> str:
        with lock:
            return pages.players(campaign)

    @app.get("/players/board")
    def players_board() -> Response:
        return following(pages.players_board)

    @app.get("/why/<int:entry>")
    def why(entry: int) -> str:
        with lock:
            return pages.why(campaign, entry)

    @app.get("/fight")
    def fight() -> str:
        with lock:
            return pages.fight(campaign, request.args.get("combat", type=int))

    @app.get("/charts")
    def charts() -> str:
        with lock:
            return pages.charts(campaign, request.args.get("name", ""))

    @app.post("/command")
    def command() -> Response:
        form = request.form
        with lock:
            return answer(console.line(form.get("line", ""), form.get("seen", type=int), form.get("token", "")))

    @app.post("/import")
    def paste() -> Response:
        form = request.form
        pasted = Import(form.get("text", ""), "pasted", form.get("count", type=int), "mook" in form, "skip_bad" in form)
        with lock:
            return answer(console.paste(pasted, form.get("token", "")))

    @app.errorhandler(LedgerError)
    def refused(error: LedgerError) -> Response:
        said = "The campaign cannot be read just now." if request.path.startswith("/players") else error.message
        return Response(said, 503 if isinstance(error, StoreError) else 400, mimetype="text/plain")

    @app.errorhandler(HTTPException)
    def denied(error: HTTPException) -> Response:
        said = "The limit for a request is 1 MB. Use `wounds import`." if error.code == 413 else error.description
        return Response(said, error.code, mimetype="text/plain")

    return app
