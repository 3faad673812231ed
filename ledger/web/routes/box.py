"""The command box, which is answered in words."""

from flask import Blueprint, Response, request
from msgspec import Struct, json

from ledger.store.errors import StoreError
from ledger.table.table import Table
from ledger.text import answers, box, errors
from ledger.text.typed.verbs import HelpWanted, Line
from ledger.web.pages import stop_if_abandoned
from projections.refusal import LedgerError

_PLACE = "the web table"


class Reply(Struct, frozen=True):
    ok: bool
    output: str
    entry: int | None = None  # the one that was written
    code: str | None = None


def routes(table: Table) -> Blueprint:
    typed = Blueprint("box", __name__)

    @typed.post("/command")
    def command() -> Response:
        token, seen = request.form.get("token", "")[:200], request.form.get("seen", type=int)
        reply, status = _reply(table, request.form.get("line", ""), token, seen)
        return Response(json.encode(reply), status, mimetype="application/json")

    return typed


def _reply(table: Table, typed: str, token: str, seen: int | None) -> tuple[Reply, int]:
    line: Line | None = None
    try:
        line = box.read(typed, _PLACE)
        if box.takes_long(line):
            with table.aside() as campaign:
                return Reply(True, answers.answer(campaign, line, seen, stop_if_abandoned).text(line.as_json)), 200
        with table.locked():
            return table.answered("box", token, typed) or _answered(table, line, typed, token, seen), 200
    except HelpWanted as wanted:
        return Reply(True, wanted.text), 200
    except LedgerError as error:
        reply = Reply(False, errors.complaint(error, line), code=error.code)
        return reply, 503 if isinstance(error, StoreError) else 400


def _answered(table: Table, line: Line, typed: str, token: str, seen: int | None) -> Reply:
    answer = box.answer(table.campaign, line, _PLACE, seen, token and f"box {token}")
    reply = Reply(True, answer.text(line.as_json), answer.entry)
    if answer.entry:
        table.note_answer("box", token, typed, answer.entry, reply)
    return reply
