"""The command box, which is answered in words."""

from flask import Blueprint, Response, request
from msgspec import Struct, json

from ledger.commands.questions.analysis import ShowOdds, Simulate
from ledger.store.errors import StoreError
from ledger.table.table import Table
from ledger.text import answers, errors, layout
from ledger.text.typed import lines, parsing
from ledger.text.typed.verbs import HelpWanted, Line
from ledger.web.pages import stop_if_abandoned
from projections.refusal import LedgerError, Refusal

_PLACE = "the web table"


class Reply(Struct, frozen=True):
    ok: bool
    output: str
    entry: int | None = None  # the one that was written
    code: str | None = None


def routes(table: Table) -> Blueprint:
    box = Blueprint("box", __name__)

    @box.post("/command")
    def command() -> Response:
        token, seen = request.form.get("token", "")[:200], request.form.get("seen", type=int)
        reply, status = _reply(table, request.form.get("line", ""), token, seen)
        return Response(json.encode(reply), status, mimetype="application/json")

    return box


def _typed_line(text: str) -> Line:
    words = lines.split(text, comments=False)
    if "\n" in text.strip() or not words:
        raise Refusal("Type one command, such as: hit ana 6", code="usage")
    line = parsing.parse_at_a_prompt(words, parsing.no_files(_PLACE))
    if line.request._reaches_outside():
        raise parsing.reaches_outside(line.words[0], _PLACE)
    return line


def _reply(table: Table, typed: str, token: str, seen: int | None) -> tuple[Reply, int]:
    line: Line | None = None
    layout.use(layout.Layout())
    try:
        line = _typed_line(typed)
        if isinstance(line.request, ShowOdds | Simulate):
            with table.aside() as campaign:
                return Reply(True, answers.answer(campaign, line, seen, stop_if_abandoned).text(line.as_json)), 200
        with table.lock:
            return table.answered("box", token, typed) or _answered(table, line, typed, token, seen), 200
    except HelpWanted as wanted:
        return Reply(True, wanted.text), 200
    except LedgerError as error:
        reply = Reply(False, errors.complaint(error, line), code=error.code)
        return reply, 503 if isinstance(error, StoreError) else 400


def _answered(table: Table, line: Line, typed: str, token: str, seen: int | None) -> Reply:
    if answers.is_for_the_bestiary(line):
        answer = answers.of_the_bestiary(line, parsing.no_files(_PLACE))
    else:
        answer = answers.answer(table.campaign, line, seen, token=token and f"box {token}")
    if answer.failure:
        raise answer.failure
    reply = Reply(True, answer.text(line.as_json), answer.entry)
    if answer.entry:
        table.note_answer("box", token, typed, answer.entry, reply)
    return reply
