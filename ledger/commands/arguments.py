"""Holds the API's arguments to their annotations: a bot's come from chat, and "no" would count as true."""

from collections.abc import Callable
from functools import cache, wraps
from io import TextIOBase
from os import PathLike
from types import UnionType
from typing import Any, BinaryIO, TypeVar, cast, get_type_hints

from msgspec import ValidationError, convert, structs

from ledger.commands.base import Command
from ledger.store.database import Location
from projections.refusal import Refusal

Function = TypeVar("Function", bound=Callable[..., Any])
Progress = Callable[[int], None]


def _is_binary_file(value: object) -> bool:
    return not isinstance(value, TextIOBase) and (hasattr(value, "write") or hasattr(value, "readline"))


# What msgspec cannot judge.
_OWN_TESTS: dict[object, tuple[Callable[[object], bool], str]] = {
    Command: (lambda value: isinstance(value, Command), 'a command, such as Hit("Ana", 6) or Next()'),
    Command | None: (lambda value: isinstance(value, Command | None), 'a command, such as Hit("Ana", 6)'),
    Location: (lambda value: isinstance(value, str | PathLike), "a string or a path"),
    BinaryIO: (_is_binary_file, 'a file opened in binary mode, with "rb" or "wb"'),
    Progress: (callable, "a function"),
}


def checked(function: Function) -> Function:
    names, kinds = function.__code__.co_varnames, function.__annotations__

    @wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        for name, value in (*zip(names[1 : function.__code__.co_argcount], values[1:], strict=False), *named.items()):
            if name in kinds:
                _check(function.__name__, name, value, kinds[name])
        return function(*values, **named)

    return cast(Function, call)


_fields = cache(get_type_hints)


def _check(owner: str, name: str, value: object, kind: Any) -> None:
    if kind in _OWN_TESTS:
        fits, wanted = _OWN_TESTS[kind]
        if not fits(value):
            raise Refusal(f"In {owner}, `{name}` must be {wanted}. It was given `{type(value).__name__}`.")
    elif type(value) not in (kind.__args__ if isinstance(kind, UnionType) else (kind,)):
        try:
            convert(value, kind)
        except ValidationError as error:
            raise Refusal(f"In {owner}, `{name}` has the wrong type. {error}.") from None
    if isinstance(value, Command):
        kinds = _fields(type(value))
        for field, given in structs.asdict(value).items():
            _check(type(value).__name__, field, given, kinds[field])
