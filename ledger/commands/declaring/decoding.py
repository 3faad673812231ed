"""From the JSON form of a command, {"verb": "hit", "targets": "ana", "amount": 7}, to the command."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec import ValidationError, convert
from msgspec.structs import replace

from ledger.commands.declaring import catalogue
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import Request, fields_of, verb_of
from projections.refusal import Refusal
from projections.words import listed, nearest, shown

_Request = TypeVar("_Request", bound=Request)


def command_from(data: object, *, inside_another: bool = False) -> Command:
    if not isinstance(data, dict):
        raise Refusal('A command is an object, such as {"verb": "next"}.', code="wrong-type")
    kind = _kind_of(data.get("verb"))
    fields = {name: value for name, value in data.items() if name != "verb"}
    inner = {}
    for field in fields_of(kind):
        if field.kind == "command" and fields.get(field.name) is not None:
            if inside_another:
                raise Refusal(f"`{verb_of(kind)}` cannot be put into the past.", code="not-allowed")
            inner[field.name] = command_from(fields[field.name], inside_another=True)
            fields[field.name] = {}  # decodes as a bare Command, which holds its place
    return replace(request_from(kind, fields), **inner)


def _kind_of(verb: object) -> type[Command]:
    if not isinstance(verb, str):
        raise Refusal('A command needs a `verb`, which is a word such as "hit".', code="missing-field")
    kind = catalogue.find(verb[:80])
    if kind is None:
        near = nearest(verb, map(verb_of, catalogue.commands()))
        guess = f" Did you mean {near}?" if near else ""
        raise Refusal(f"There is no verb {shown(verb)}.{guess}", code="unknown-verb")
    if not issubclass(kind, Command):
        raise Refusal(f"The verb {verb_of(kind)} records no entry, so it is not a command.", code="unknown-verb")
    return kind


def request_from(kind: type[_Request], fields: Mapping[str, Any], *, from_text: bool = False) -> _Request:
    """With `from_text`, "7" will do for 7, as in a URL."""
    require_known(verb_of(kind), fields, [field.name for field in fields_of(kind)])
    for field in fields_of(kind):
        if field.required and field.name not in fields:
            raise Refusal(f"{verb_of(kind)} needs the field `{field.name}`.", field.help, code="missing-field")
    try:
        return convert(fields, kind, strict=not from_text)
    except ValidationError as error:
        raise Refusal(f"In {verb_of(kind)}, a field has the wrong type. {error}.", code="wrong-type") from None


def require_known(owner: str, given: Iterable[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            near = nearest(name, known)
            raise Refusal(
                f"{owner} has no field {shown(name)}." + (f" Did you mean `{near}`?" if near else ""),
                f"Its fields are {listed(known, most=50)}." if known else "It has none.",
                code="unknown-field",
            )
