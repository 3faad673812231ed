"""What every call of the public API goes through: a check of its arguments, and the completing of its errors."""

from collections.abc import Callable
from functools import wraps
from io import TextIOBase
from os import PathLike
from types import UnionType
from typing import Any, BinaryIO, TypeVar, cast

from msgspec import ValidationError, convert

from ledger import access
from ledger.access import Player
from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import fields_of
from ledger.store.database import Location
from projections.effort import Abandoned
from projections.refusal import LedgerError, Refusal

Function = TypeVar("Function", bound=Callable[..., Any])
Progress = Callable[[int], None]
Watcher = Callable[[Any], None]
FileOrPath = BinaryIO | Location


def _is_file_or_path(value: object) -> bool:
    is_a_file = hasattr(value, "write") or hasattr(value, "readline")
    return isinstance(value, str | PathLike) or (is_a_file and not isinstance(value, TextIOBase))


# What msgspec cannot judge.
_OWN_TESTS: dict[object, tuple[Callable[[object], bool], str]] = {
    Command: (lambda value: isinstance(value, Command), 'a command, such as Hit("Ana", 6) or Next()'),
    Command | None: (lambda value: isinstance(value, Command | None), 'a command, such as Hit("Ana", 6)'),
    Player | None: (lambda value: isinstance(value, Player | None), 'None for the GM, or such as Player("Ana")'),
    Location: (lambda value: isinstance(value, str | PathLike), "a string or a path"),
    FileOrPath: (_is_file_or_path, 'a path, or a file opened in binary mode, with "rb" or "wb"'),
    Location | None: (lambda value: isinstance(value, str | PathLike | None), "a string or a path"),
    Progress: (callable, "a function"),
    Watcher: (callable, "a function"),
}


def unwatched(_: object) -> None:
    pass


def was_stopped() -> Refusal:
    return Refusal("It was stopped, and nothing was recorded.", code="stopped")


def public(function: Function) -> Function:
    """Holds arguments to their annotations, since a bot's come from chat and "no" would count as true."""
    code, kinds = function.__code__, function.__annotations__
    positional = code.co_varnames[: code.co_argcount]

    @wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        try:
            for name, value in (*zip(positional, values, strict=False), *named.items()):
                if name in kinds:
                    require_type(function.__name__, name, value, kinds[name])
            return function(*values, **named)
        except Abandoned:
            raise was_stopped() from None
        except LedgerError as error:
            from ledger.commands.declaring import suggestions

            command = next((each for each in (*values, *named.values()) if isinstance(each, Command)), None)
            suggestions.complete(error, command)
            if isinstance(error, Refusal) and named.get("asker"):
                raise access.refusal_for(error) from None
            raise

    return cast(Function, call)


def require_type(owner: str, name: str, value: object, kind: Any) -> None:
    plain_types = kind.__args__ if isinstance(kind, UnionType) else (kind,)
    if kind in _OWN_TESTS:
        fits, wanted = _OWN_TESTS[kind]
        if not fits(value):
            given = type(value).__name__
            raise Refusal(f"In {owner}, `{name}` must be {wanted}. It was given `{given}`.", code="wrong-type")
    elif type(value) not in plain_types:
        try:
            convert(value, kind)
        except ValidationError as error:
            raise Refusal(f"In {owner}, `{name}` has the wrong type. {error}.", code="wrong-type") from None
    if isinstance(value, Command):
        for field in fields_of(type(value)):
            if getattr(value, field.name) is not field.default:
                require_type(type(value).__name__, field.name, getattr(value, field.name), field.type)
