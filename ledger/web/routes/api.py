"""The JSON routes. Each builds a command or a question, and hands it over."""

from typing import Annotated, Any, TypeVar

from flask import Blueprint, Response, request
from msgspec import DecodeError, Meta, Struct, ValidationError, convert, json

from ledger.bestiary import Bestiary
from ledger.commands.declaring import decoding, spelling
from ledger.commands.declaring.declaration import Field, Request, fields_of, verb_of
from ledger.commands.questions.analysis import Simulate
from ledger.commands.questions.bestiary import ListBestiary
from ledger.commands.questions.questions import (
    Question,
    ShowAudit,
    ShowEncounters,
    ShowLog,
    ShowRecap,
    ShowSheet,
    ShowStatus,
    Why,
)
from ledger.store.errors import StoreError
from ledger.table.table import Busy, Table
from ledger.text import questions
from ledger.text.typed import values as typed_values
from ledger.web.pages import stop_if_abandoned
from ledger.web.serving.guard import seat
from projections.refusal import Code, LedgerError, Refusal
from projections.views.recap import Recap
from projections.views.reports import Audit, Log, Receipt
from projections.views.sheets import Sheets
from projections.views.status import Encounters, Status

# By route: the question, whose flags are its query parameters, and what it is answered with.
READINGS: dict[str, tuple[type[Question], type]] = {
    "/api/status": (ShowStatus, Status),
    "/api/log": (ShowLog, Log),
    "/api/audit": (ShowAudit, Audit),
    "/api/recap": (ShowRecap, Recap),
    "/api/sheet": (ShowSheet, Sheets),
    "/api/encounters": (ShowEncounters, Encounters),
}
_Body = TypeVar("_Body", bound=Struct)
_Request = TypeVar("_Request", bound=Request)
_STATUSES = {"forbidden": 403, "stale": 409}


class Submission(Struct, frozen=True, forbid_unknown_fields=True):
    """A command to record."""

    command: Any
    dry_run: Annotated[bool, Meta(description="Answer with the receipt, and write nothing.")] = False
    seen: Annotated[int | None, Meta(description="Refuse unless this is still the newest entry.")] = None
    token: Annotated[
        Annotated[str, Meta(max_length=200)] | None,
        Meta(description="Any unique text. A retry with it gets the first answer, and is not recorded again."),
    ] = None
    note: Annotated[str, Meta(description="A remark to keep with the entry.")] = ""
    author: Annotated[str | None, Meta(description="Default: whoever started the server.")] = None


class Supposition(Struct, frozen=True, forbid_unknown_fields=True):
    """A hit, crit or do, which is not recorded."""

    command: Any


class Stocking(Struct, frozen=True, forbid_unknown_fields=True):
    """Creatures for the bestiary."""

    text: Annotated[str, Meta(description="Anything that import reads.")]
    source: Annotated[str, Meta(description="What to call the text in messages.")] = "text"
    skip_bad: Annotated[bool, Meta(description="Leave out and list what cannot be read.")] = False


class Way(Struct, frozen=True):
    """A command that would help, and can be submitted as it is. `asks` names fields that a user may want to fill in."""

    text: str
    command: Any
    asks: list[str]


class Problem(Struct, frozen=True):
    """Why nothing was done."""

    code: Code
    message: str
    details: list[str] = []
    suggestions: list[Way] = []


def as_json(value: object, status: int = 200) -> Response:
    return Response(json.encode(value), status, mimetype="application/json")


def status_of(error: LedgerError) -> int:
    return 503 if isinstance(error, StoreError | Busy) else _STATUSES.get(error.code, 400)


def problem(error: LedgerError) -> Response:
    ways = [Way(each.text, spelling.as_data(each.command), list(each.asks)) for each in error.suggestions]
    return as_json(Problem(error.code, error.message, list(error.details), ways), status_of(error))


def routes(table: Table) -> Blueprint:
    api = Blueprint("api", __name__)

    def ask(question: Question) -> Response:
        with table.held(for_a_player=seat() is not None) as campaign:
            asker = table.asker(seat()) or (
                table.anyone if isinstance(question, ShowStatus) and question.players else None
            )
            return as_json(questions.answer(campaign, question, asker=asker).view)

    @api.post("/api/commands")
    def record() -> Response:
        return as_json(_record(table, _body(request.get_data(), Submission)))

    for route, (kind, _) in READINGS.items():
        api.add_url_rule(route, verb_of(kind), lambda kind=kind: ask(_question(kind)))

    @api.get("/api/why/<entry>")
    def why(entry: str) -> Response:
        decoding.require_known("why", request.args, [])
        if not (entry.isascii() and entry.isdigit() and len(entry) < 12):
            raise Refusal("An entry is given by its number.", code="wrong-type")
        return ask(Why(int(entry)))

    @api.post("/api/odds")
    def odds() -> Response:
        command = decoding.command_from(_body(request.get_data(), Supposition).command)
        with table.aside() as campaign:
            return as_json(campaign.odds(command))

    @api.get("/api/simulate")
    def simulate() -> Response:
        with table.aside() as campaign:
            return as_json(questions.answer(campaign, _question(Simulate), stop_if_abandoned).view)

    @api.get("/api/bestiary")
    def creatures() -> Response:
        wanted = _question(ListBestiary)
        return as_json(Bestiary().list(wanted.text, cr=wanted.cr))

    @api.post("/api/bestiary")
    def stock() -> Response:
        given = _body(request.get_data(), Stocking)
        return as_json(Bestiary().add({given.source: given.text}, skip_bad=given.skip_bad))

    @api.route("/api/bestiary/<path:name>", methods=["GET", "DELETE"])
    def creature(name: str) -> Response:
        return as_json(Bestiary().remove(name) if request.method == "DELETE" else Bestiary().show(name))

    return api


def _body(body: bytes, kind: type[_Body]) -> _Body:
    try:
        data = json.decode(body)
    except (DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise Refusal(f"The body is not JSON: {error}.", code="bad-json") from None
    if not isinstance(data, dict):
        raise Refusal('The body is an object, such as {"command": {"verb": "next"}}.', code="wrong-type")
    decoding.require_known("The body", data, list(kind.__struct_fields__))
    if (needed := kind.__struct_fields__[0]) not in data:
        raise Refusal(f"The body needs the field `{needed}`.", code="missing-field")
    try:
        return convert(data, kind)
    except ValidationError as error:
        raise Refusal(f"In the body, a field has the wrong type. {error}.", code="wrong-type") from None


def _record(table: Table, given: Submission) -> Receipt:
    command = decoding.command_from(given.command)

    token, owner = "" if given.dry_run else given.token or "", f"api {seat()}"
    table.require_writing(seat())
    with table.held(for_a_player=seat() is not None) as campaign:
        receipt: Receipt | None = table.answered(owner, token, command)
        if receipt is None:
            receipt = campaign.record(
                command,
                note=given.note,
                author=given.author,
                dry_run=given.dry_run,
                typed=spelling.line(spelling.as_data(command)),
                seen=given.seen,
                asker=table.asker(seat()),
                token=token and f"api {token}",
            )
            table.note_answer(owner, token, command, receipt.entry, receipt)
        return receipt


def parameter_name(field: Field) -> str:
    """That of its flag."""
    return field.flags[0].lstrip("-") if field.flags else field.name


def _question(kind: type[_Request]) -> _Request:
    by_name = {name: field for field in fields_of(kind) for name in (parameter_name(field), field.name)}
    decoding.require_known(verb_of(kind), request.args, list(by_name))
    given: dict[str, str | list[str]] = {}
    for name, values in request.args.lists():
        field = by_name[name]
        if len(values) > 1 and field.kind != "targets" and not field.repeats:
            raise Refusal(f"`{name}` is given twice.", code="conflict")
        is_a_bare_switch = field.kind == "switch" and not values[0]
        given[field.name] = values if field.repeats else "true" if is_a_bare_switch else ",".join(values)
        if field.kind == "number-or-all":
            given |= typed_values.read(field, values[0], ())
    return decoding.request_from(kind, given, from_text=True)
