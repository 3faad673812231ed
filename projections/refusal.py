"""The errors that a caller can meet, as data: a code, a message, and ways forward.

A message names a command's field in backticks, as `until`. It is for each way in to call that a flag or a box."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, ParamSpec, TypeVar

from msgspec import Struct

Code = Literal[
    # What was given cannot be used.
    "usage", "bad-json", "unknown-verb", "unknown-field", "missing-field", "wrong-type", "bad-value", "past-limit",
    "conflict", "bad-file", "unknown-name", "ambiguous-name", "name-taken", "nobody", "not-in-rules",
    # The rules do not allow it now.
    "dead", "retired", "waiting", "unliving", "immune", "unconscious", "dying", "check-owed", "no-check-owed",
    "nothing-to-do", "not-allowed", "no-combat", "in-combat", "not-in-combat", "no-turn", "time-passed", "busy",
    "none-apply",
    # Limits that an override lifts. So does "dying", when it holds the clock.
    "second-wind", "treat", "total", "prerequisite", "uses", "bleeding", "unable", "recharge",
    # The history, and who is asking.
    "no-entry", "bad-aim", "stale", "not-as-expected", "forbidden", "no-campaign", "exists", "closed", "stopped",
    # The store.
    "store", "damaged", "newer", "locked", "gone", "replaced", "lost", "unconfirmed",
]  # fmt: skip


# Those that advice may name. The rules cannot import the commands, so a test holds this to the catalogue.
Verb = Literal[
    "act", "action", "amend", "audit", "bestiary list", "bestiary remove", "check", "combat end", "combat join",
    "combat move", "combat start", "downtime", "drain", "effect", "enter", "export", "first-aid", "house-rule", "init",
    "log", "next", "note", "recall", "redo", "replay", "resolve", "rest", "restore", "revive", "rules", "set",
    "status", "undo", "use", "uses", "verify", "void", "why",
]  # fmt: skip


class Advice(Struct, frozen=True):
    """A way forward that is a command, which is given as the JSON API takes one."""

    text: str
    command: dict[str, Any]
    asks: tuple[str, ...] = ()  # fields for the user to fill in
    ready: bool = True  # it works even if they do not


def advise(text: str, verb: Verb, /, *asks: str, **fields: object) -> Advice:
    return Advice(text, {"verb": verb, **fields}, asks)


def advise_with_blanks(text: str, verb: Verb, /, *blanks: str, **fields: object) -> Advice:
    return Advice(text, {"verb": verb, **fields}, blanks, ready=False)


class LedgerError(Exception):
    """Something was not done. `code` says what kind of cause it had, and `message` names the cause.

    `details` are further sentences. `suggestions` are commands that would help, ready for `Campaign.record`.
    `hints` are both, as lines for a terminal. `field` is the field of the command that it is about, or empty."""

    code: Code = "bad-value"

    def __init__(self, message: str, *hints: str | Advice, code: Code | None = None) -> None:
        super().__init__(message)
        self.message, self.code = message, code or self.code
        self.details = tuple(hint for hint in hints if isinstance(hint, str))
        self.advice = tuple(hint for hint in hints if isinstance(hint, Advice))
        self._unread: list[object] = []  # see `reader`
        # `Campaign` completes these, since it knows the commands.
        self.field = ""
        self.hints = self.details
        self.suggestions: tuple[Any, ...] = ()


class Refusal(LedgerError):
    """The rules, or the input, do not allow it. Nothing was written."""

    def within(self, where: str, *more: str | Advice) -> "Refusal":
        """The same refusal, of one part of something larger. Its advice would be out of place there."""
        refusal = type(self)(f"{where}: {self.message}", *self.details, *more, code=self.code)
        refusal._unread = self._unread
        return refusal


class LimitRefusal(Refusal):
    """A refusal that an override would lift."""


_Arguments = ParamSpec("_Arguments")
_Read = TypeVar("_Read")


def reader(read: Callable[_Arguments, _Read]) -> Callable[_Arguments, _Read]:
    """For a function whose first plain argument is what a user gave. A refusal then leads back to that field."""

    @wraps(read)
    def call(*values: _Arguments.args, **named: _Arguments.kwargs) -> _Read:
        try:
            return read(*values, **named)
        except Refusal as refusal:
            refusal._unread += [each for each in values if isinstance(each, str | int | list | tuple)][:1]
            raise

    return call


def refusal_of(name: str, predicate: str, *hints: str | Advice, code: Code) -> Refusal:
    """Such as "Ana" and "is dead". The name comes first, so that a group can share one line."""
    return Refusal(f"{name} {predicate}.", *hints, code=code)


def is_dead(name: str) -> Refusal:
    return refusal_of(name, "is dead", advise("Bring them back to life", "revive", name=name), code="dead")
