"""The JSON routes in OpenAPI 3.1, made from the declarations of the commands and from the views."""

from functools import cache
from typing import Any

from msgspec import json

from ledger.analysis.scripts import SimulatedRun
from ledger.bestiary import Beast, BeastInFull, Beasts, Stocked
from ledger.commands.declaring import catalogue
from ledger.commands.declaring.declaration import Field, fields_of, verb_of
from ledger.commands.questions.analysis import ShowOdds, Simulate
from ledger.commands.questions.bestiary import ListBestiary
from ledger.web.routes.api import READINGS, Problem, Stocking, Submission, Supposition, parameter_name
from ledger.writing.version import VERSION
from projections.analysis.endings import Simulation
from projections.analysis.odds import Odds
from projections.views.reports import Explanation, Receipt

Schema = dict[str, Any]
_PROBLEMS = {
    "400": "It was refused, and nothing was written.",
    "403": "The key is missing or wrong, or a seat may not do this.",
    "429": "A seat has asked too often.",
    "503": "The store is damaged, newer than the program, or out of reach.",
}
_PROBLEMS_OF_A_BODY = _PROBLEMS | {"413": "The body is larger than 1 MB."}
_PROBLEMS_OF_WRITING = _PROBLEMS_OF_A_BODY | {"409": "There is a newer entry than `seen`."}


def _reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _holding(name: str) -> Schema:
    return {"application/json": {"schema": _reference(name)}}


def _operation(name: str, summary: str | None, answer: type, problems: dict[str, str], **more: Any) -> Schema:
    responses = {status: {"description": text, "content": _holding("Problem")} for status, text in problems.items()}
    done = {"200": {"description": "It was done.", "content": _holding(answer.__name__)}}
    return {"operationId": name, "summary": (summary or "").partition("\n")[0], "responses": done | responses, **more}


def _query_parameter(field: Field) -> Schema:
    kind = {"number": "integer", "entry": "integer", "switch": "boolean"}.get(field.kind, "string")
    return {"name": parameter_name(field), "in": "query", "description": field.help, "schema": {"type": kind}}


def _bestiary_paths() -> Schema:
    search = [_query_parameter(field) for field in fields_of(ListBestiary)]
    body = {"required": True, "content": _holding("Stocking")}
    name = [{"name": "name", "in": "path", "required": True, "schema": {"type": "string"}}]
    return {
        "/api/bestiary": {
            "get": _operation("creatures", ListBestiary.__doc__, Beasts, _PROBLEMS, parameters=search),
            "post": _operation("stock", "Add to the bestiary.", Stocked, _PROBLEMS_OF_A_BODY, requestBody=body),
        },
        "/api/bestiary/{name}": {
            "get": _operation("creature", "Show a creature.", BeastInFull, _PROBLEMS, parameters=name),
            "delete": _operation("remove", "Remove a creature.", Beast, _PROBLEMS, parameters=name),
        },
    }


def _analysis_paths() -> Schema:
    body = {"required": True, "content": _holding("Supposition")}
    flags = [_query_parameter(field) for field in fields_of(Simulate)]
    simulate = _operation("simulate", Simulate.__doc__, Simulation, _PROBLEMS, parameters=flags)
    answers = {"anyOf": [_reference("Simulation"), _reference("SimulatedRun")]}
    simulate["responses"]["200"]["content"]["application/json"]["schema"] = answers
    return {
        "/api/odds": {"post": _operation("odds", ShowOdds.__doc__, Odds, _PROBLEMS_OF_A_BODY, requestBody=body)},
        "/api/simulate": {"get": simulate},
    }


def _paths() -> Schema:
    body = {"required": True, "content": _holding("Submission")}
    entry = {"name": "entry", "in": "path", "required": True, "schema": {"type": "integer", "minimum": 1}}
    this_page = {"200": {"description": "This description.", "content": {"application/json": {}}}}
    paths = {
        "/api/commands": {
            "post": _operation("record", "Record a command.", Receipt, _PROBLEMS_OF_WRITING, requestBody=body)
        },
        "/api/why/{entry}": {"get": _operation("why", "Explain an entry.", Explanation, _PROBLEMS, parameters=[entry])},
        **_analysis_paths(),
        **_bestiary_paths(),
        "/api/openapi.json": {"get": {"operationId": "openapi", "responses": this_page}},
    }
    for route, (question, answer) in READINGS.items():
        parameters = [_query_parameter(field) for field in fields_of(question)]
        paths[route] = {
            "get": _operation(verb_of(question), question.__doc__, answer, _PROBLEMS, parameters=parameters)
        }
    return paths


def _schemas() -> dict[str, Schema]:
    commands = list(catalogue.commands())
    answers = [answer for _, answer in READINGS.values()]
    kinds = [*commands, Submission, Problem, Receipt, Explanation, *answers, Stocking, Stocked, Beasts]
    kinds += [Supposition, Odds, Simulation, SimulatedRun]
    _, schemas = json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas["Command"] = {
        "oneOf": [_reference(kind.__name__) for kind in commands],
        "discriminator": {
            "propertyName": "verb",
            "mapping": {verb_of(kind): _reference(kind.__name__)["$ref"] for kind in commands},
        },
    }
    for holder in ("Submission", "Supposition", "Way"):
        schemas[holder]["properties"]["command"] = _reference("Command")
    return schemas


@cache
def description() -> Schema:
    return {
        "openapi": "3.1.0",
        "info": {"title": "wounds", "version": VERSION, "description": "A campaign ledger for d20 games."},
        "paths": _paths(),
        "components": {"schemas": _schemas(), "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
        "security": [{"key": []}],
    }
