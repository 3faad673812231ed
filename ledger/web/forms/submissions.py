"""From the fields of a form to a command."""

import re
from typing import Any

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import Field, fields_of, verb_of
from ledger.text.typed import values as typed_values
from ledger.web.forms.forms import Values, kind_of
from ledger.web.forms.uploads import uploaded_texts
from ledger.web.forms.wording import INNER
from ledger.writing import limits
from projections.refusal import LedgerError, Refusal


class WrongField(Refusal):
    def __init__(self, field: str, message: str, *hints: str) -> None:
        super().__init__(message, *hints)
        self.field = field


def command_of(values: Values, prefix: str = "") -> Command:
    kind = kind_of(values.get(f"{prefix}verb", ""))
    given: dict[str, Any] = {}
    for field in fields_of(kind):
        name = prefix + field.name
        try:
            value = _changed(field, values) if "was.vp_max" in values else _value_of(field, name, values)
        except WrongField:
            raise
        except LedgerError as error:
            raise WrongField(name, error.message, *error.details) from None
        if value is not None:
            given[field.name] = value
        elif field.required:
            raise WrongField(name, "Choose someone." if field.kind in ("character", "targets") else "Fill this in.")
    if verb_of(kind) == "import":
        given["text"], given["source"] = given["text"]
    if "initiatives" in given and given.get("encounter"):
        given["excepting"] = [name for name in values.getlist(f"{prefix}listed") if name not in given["initiatives"]]
    return kind(**given)


def _value_of(field: Field, name: str, values: Values) -> Any:
    """None if it was left empty."""
    if field.kind == "command":
        return command_of(values, INNER) if f"{INNER}verb" in values and not name.startswith(INNER) else None
    if field.kind == "contents":
        return _contents(name, values.get(name, ""))
    typed = [each.strip() for each in values.getlist(name) if each.strip()]
    if not typed:
        if name in values and field.is_argument and field.kind in ("targets", "initiatives"):
            raise Refusal("Choose someone.")
        return None
    if field.kind == "switch":
        return True
    if field.kind == "initiatives":
        numbers = {who: values.get(f"{name}.{who}", "").strip() for who in typed}
        return {who: limits.read_number(each, f"{who}'s initiative") if each else None for who, each in numbers.items()}
    if field.kind in ("targets", "retired"):
        return typed
    if field.repeats:
        return [part.strip() for each in typed for part in each.split(";") if part.strip()]
    text = ",".join(typed)
    if field.kind == "duration" and values.get(name.replace(field.name, "verb")) == "rest" and text.isdigit():
        text += "h"
    if field.name == "hit_die":
        text = re.sub(r"(?i)^1?d", "", text)
    return text if field.takes_the_rest else typed_values.read(field, text, ())[field.name]


def _changed(field: Field, values: Values) -> Any:
    """A sheet opens filled in, and only what the GM has changed on it is set."""
    now, was = _value_of(field, field.name, values), _value_of(field, f"was.{field.name}", values)
    if now == was:
        return None
    is_emptied = now is None and (field.repeats or field.name == "regeneration")
    if now is None and not is_emptied:
        raise Refusal("This cannot be emptied. Give it a new value, such as 0.")
    return "none" if is_emptied else now


def _contents(name: str, pasted: str) -> tuple[str, str] | None:
    """The text, and what to call it."""
    texts = uploaded_texts(name) | ({"The pasted text": pasted} if pasted.strip() else {})
    if len(texts) > 1:
        raise Refusal("Paste a text or choose a file, but not both.")
    return next(((text, source) for source, text in texts.items()), None)
