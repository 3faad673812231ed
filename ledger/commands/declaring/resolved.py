"""A command as it is stored with its entry: characters by id, and its dice apart. An amendment changes its fields."""

from typing import Any

from msgspec import Raw, Struct, json

from ledger.commands.declaring.declaration import Field, Request, fields_of, given_in, verb_of
from ledger.writing import lookup
from ledger.writing.context import Context, Plan
from ledger.writing.dice import Thrown
from projections.stored.events import aimed_at

# The targets already leave these out, and the dice already hold these.
_ABSORBED = ("excepting", "faces")


class Resolved(Struct, omit_defaults=True):
    command: dict[str, Any] = {}  # empty for an import, whose file is not kept
    dice: Thrown = []


def stored(command: Request, plan: Plan, context: Context) -> Raw:
    fields, given, touched = fields_of(type(command)), given_in(command), set(aimed_at(plan.events))
    data: dict[str, Any] = {}
    if not any(field.kind == "contents" for field in fields):
        data["verb"] = verb_of(type(command))
        for field in fields:
            value = getattr(command, field.name)
            means_a_group = field.kind == "targets" and value == "party"
            if (field.name in given or means_a_group) and field.name not in _ABSORBED:
                left_out = context.ids(given.get("excepting")) if field.name == "targets" else set()
                data[field.name] = _by_id(field, value, context, touched - left_out)
    return Raw(json.encode(Resolved(data, context.roller.thrown), enc_hook=_plain))


def _by_id(field: Field, value: Any, context: Context, touched: set[str]) -> object:
    match field.kind:
        case "character" if value:
            return context.one(value).id
        case "targets" | "retired":
            among = lookup.retired(context.state) if field.kind == "retired" else None
            return [c.id for c in lookup.several(context.state, value, among)[0] if c.id in touched]
        case "faces":
            return {context.one(name).id: face for name, face in lookup.faces_by_name(value).items()}
        case "initiatives":
            groups_first = sorted(value.items(), key=lambda each: not lookup.is_a_group(each[0]))
            return {who: number for word, number in groups_first for who in sorted(context.ids(word) & touched)}
    return value


def _plain(value: Any) -> object:
    """For a program's own kinds of word, number and list."""
    if isinstance(value, str):
        return str(value)
    return int(value) if isinstance(value, int) else list(value)


def with_identities(field: Field, value: Any) -> object:
    match field.kind:
        case "character":
            return lookup.Identity(value) if value else None
        case "targets" | "retired":
            return [lookup.Identity(who) for who in value]
        case "initiatives" | "faces":
            return {lookup.Identity(who): number for who, number in value.items()}
    return value
