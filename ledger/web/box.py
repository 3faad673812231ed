"""The command box and the box for stat blocks, which are answered in words."""

from collections.abc import Callable

from flask import Blueprint, Response, request
from msgspec import Struct, json

from ledger.commands import spelling, suggestions
from ledger.commands.importing import Import
from ledger.store.errors import StoreError
from ledger.text import answers, errors, layout, lines, parsing
from ledger.text.verbs import HelpWanted, Line
from ledger.web.table import Table
from projections.refusal import Advice, LedgerError, Refusal

_PLACE = "the web table"


class Button(Struct, frozen=True):
    text: str
    line: str
    complete: bool  # False if the GM has something to fill in first


class Reply(Struct, frozen=True):
    ok: bool
    output: str
    entry: int | None = None  # the one that was written
    code: str | None = None
    buttons: list[Button] = []


def routes(table: Table) -> Blueprint:
    box = Blueprint("box", __name__)

    def respond(read: Callable[[], Line]) -> Response:
        token, seen = request.form.get("token", ""), request.form.get("seen", type=int)
        reply, status = table.once("box", token, lambda: _reply(table, read, seen), lambda done: done[0].entry)
        return Response(json.encode(reply), status, mimetype="application/json")

    @box.post("/command")
    def command() -> Response:
        return respond(lambda: _typed_line(request.form.get("line", "")))

    @box.post("/import")
    def paste() -> Response:
        form = request.form
        pasted = Import(form.get("text", ""), "pasted", form.get("count", type=int), "mook" in form, "skip_bad" in form)
        return respond(lambda: Line(request=pasted, words=["import", pasted.source]))

    return box


def _typed_line(text: str) -> Line:
    words = lines.split(text, comments=False)
    if "\n" in text.strip() or not words:
        raise Refusal("Type one command, such as: hit ana 6", code="usage")
    line = parsing.parse_at_a_prompt(words, parsing.no_files(_PLACE))
    if line.request._reaches_outside():
        raise parsing.reaches_outside(line.words[0], _PLACE)
    return line


def _reply(table: Table, read: Callable[[], Line], seen: int | None) -> tuple[Reply, int]:
    line: Line | None = None
    layout.use(layout.Layout())
    try:
        line = read()
        if answers.is_for_the_bestiary(line):
            answer = answers.of_the_bestiary(line, parsing.no_files(_PLACE))
        else:
            answer = answers.answer(table.campaign, line, seen)
        if answer.failure:
            raise answer.failure
    except HelpWanted as wanted:
        return Reply(True, wanted.text), 200
    except LedgerError as error:
        reply = Reply(False, errors.complaint(error, line), code=error.code, buttons=_buttons(error.advice, line))
        return reply, 503 if isinstance(error, StoreError) else 400
    return Reply(True, answer.text(line.as_json), answer.entry), 200


def _buttons(advice: tuple[Advice, ...], line: Line | None) -> list[Button]:
    return [
        Button(
            each.text,
            spelling.line(each.command, each.asks, errors.common_flags(each, line)),
            complete=each.ready and not each.asks,
        )
        for each in advice
        if suggestions.is_a_command(each)
    ]
