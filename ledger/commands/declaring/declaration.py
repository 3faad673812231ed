"""How a verb is declared. Its flags, help, completion, JSON, schema and reference are all made from that."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, get_type_hints

from msgspec import Meta, Struct, structs

from ledger.writing.lookup import Targets
from projections.stored.entries import LIMITS

Kind = Literal[
    "character", "targets", "amount", "duration", "time", "type", "number", "numbers", "entry", "entry-or-character",
    "switch", "text", "choice", "feat", "option", "initiatives", "command", "path", "contents",
    "effect", "counter", "entries", "creature", "encounter", "retired", "action", "faces", "number-or-all",
]  # fmt: skip
Section = Literal["Campaign", "Characters", "Play", "Time", "History"]

_NO_DEFAULT = object()


class Field(Struct, frozen=True, kw_only=True):
    kind: Kind
    help: str
    label: str = ""  # on a page, if its name would not do
    is_argument: bool = False  # typed by its position
    flags: tuple[str, ...] = ()
    shown_as: str = ""  # what stands for its value in the help
    repeats: bool = False  # it is a list, and each is typed by itself
    takes_the_rest: bool = False  # it is all the remaining words, so that it needs no quotes
    choices: tuple[str, ...] = ()  # offered, though other words may do too
    switches: dict[str, str] = {}  # values that are typed as flags of their own, with the help of each
    joined_to: str = ""  # it is typed after that field and an equals sign
    is_the_amount: bool = False  # an amendment of the amount replaces it
    in_every_rule_set: bool = False  # though a verb of its name is not
    # The rest is filled in from the class.
    name: str = ""
    type: Any = None
    default: Any = _NO_DEFAULT

    @property
    def required(self) -> bool:
        return self.default is _NO_DEFAULT

    @property
    def feature(self) -> str:
        """What a rule set may lack it as."""
        return "" if self.in_every_rule_set else self.name.replace("_", "-")

    @property
    def placeholder(self) -> str:
        return self.shown_as or _PLACEHOLDERS.get(self.kind, self.kind.upper())


_PLACEHOLDERS = {"character": "NAME", "number": "N", "numbers": "N,N,...", "path": "FILE", "contents": "FILE"}
_OWN_NAME = "--"


def argument(kind: Kind, help: str, *flags: str, **more: Any) -> Meta:
    """A field that is typed by its position, or else with any of these flags."""
    return _annotation(Field(kind=kind, help=help, is_argument=True, flags=flags, **more))


def flag(kind: Kind, help: str, *flags: str, **more: Any) -> Meta:
    """A field that is typed with a flag, by default its own name."""
    return _annotation(Field(kind=kind, help=help, flags=flags or (_OWN_NAME,), **more))


def implied(kind: Kind, help: str, **more: Any) -> Meta:
    """A field with no word of its own on a line."""
    return _annotation(Field(kind=kind, help=help, **more))


def _annotation(field: Field) -> Meta:
    return Meta(description=field.help, extra_json_schema={"x-kind": field.kind}, extra={"field": field})


class Request(
    Struct, frozen=True, tag_field="verb", forbid_unknown_fields=True, omit_defaults=True, repr_omit_defaults=True
):
    """Anything that can be asked for. A subclass's tag is its verb, and its docstring its help."""

    _examples: ClassVar[tuple[str, ...]] = ()
    _title: ClassVar[str] = ""  # on a page, if its verb would not do
    _also_typed: ClassVar[tuple[str, ...]] = ()
    _section: ClassVar[Section | None] = None  # of the help, if it is not that of the rest of its module
    _writes: ClassVar[bool] = False  # and so takes a note, an author and a dry run
    _arguments_may_start_with_a_dash: ClassVar[bool] = False

    def _reaches_outside(self) -> bool:
        """Of the campaign, which a script and the browser may not."""
        return False


def verb_of(kind: type[Request]) -> str:
    return str(kind.__struct_config__.tag)


@cache
def fields_of(kind: type[Request]) -> tuple[Field, ...]:
    annotations, found = get_type_hints(kind, include_extras=True), []
    for each in structs.fields(kind):
        annotation = annotations[each.name]
        field: Field = annotation.__metadata__[0].extra["field"]
        flags = ("--" + each.name.replace("_", "-"),) if field.flags == (_OWN_NAME,) else field.flags
        default = _NO_DEFAULT if each.required else each.default
        label = field.label or each.name.replace("_", " ").capitalize()
        found.append(
            structs.replace(
                field, name=each.name, label=label, type=annotation.__origin__, default=default, flags=flags
            )
        )
    return tuple(found)


def given_in(request: Request) -> dict[str, Any]:
    """The fields that are not at their defaults."""
    values = {field.name: (getattr(request, field.name), field.default) for field in fields_of(type(request))}
    return {name: value for name, (value, default) in values.items() if value != default}


# Fields that many verbs have.
Name = Annotated[str, argument("character", "The character, by any unique start of their name.")]
Whom = Annotated[Targets, argument("targets", "Names joined by commas, a pattern, or party, npcs or all.", label="Who")]
Excepting = Annotated[Targets | None, flag("targets", "Leave these out.", "--except", label="Except")]
ForEncounter = Annotated[str | None, flag("encounter", "They wait out of play for this encounter.", shown_as="NAME")]
Hidden = Annotated[bool, flag("switch", "Hide them from the players until they are revealed, or do something.")]
Override = Annotated[
    str | None,
    flag("text", "Lift a limit. It is recorded, and shows in audit.", shown_as="REASON", label="Reason to allow it"),
]
Lift = Annotated[
    str | Sequence[str],
    flag(
        "choice",
        "The override lifts only this limit.",
        shown_as="LIMIT",
        choices=LIMITS,
        repeats=True,
        label="Limits lifted",
    ),
]
