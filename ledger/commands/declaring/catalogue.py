"""Finds a verb's declaration. A module is imported only if the search reaches it, since start-up time matters."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import Request, Section, verb_of
from projections.words import word_key

# With the section of the help that each is listed in. What is typed most comes first.
_MODULES: dict[str, Section] = {
    "play.blows": "Play",
    "questions.questions": "History",
    "play.combat": "Play",
    "history.corrections": "History",
    "play.doing": "Play",
    "play.care": "Play",
    "play.checks": "Play",
    "play.conditions": "Play",
    "play.clock": "Time",
    "play.downtime": "Time",
    "play.effects": "Play",
    "play.losses": "Play",
    "questions.analysis": "Play",
    "characters.sheets": "Characters",
    "characters.actions": "Characters",
    "characters.changes": "Characters",
    "questions.bestiary": "Campaign",
    "characters.preparing": "Characters",
    "characters.importing": "Campaign",
    "questions.tasks": "Campaign",
}


# These are found without importing the modules before theirs.
_TYPED_MOST = {
    "do": "play.doing",
    "status": "questions.questions",
    "log": "questions.questions",
    "why": "questions.questions",
    "replay": "questions.questions",
    "next": "play.combat",
    "undo": "history.corrections",
}


@cache
def _declared_in(name: str) -> list[type[Request]]:
    module = import_module(f"ledger.commands.{name}")
    public = [value for key, value in vars(module).items() if not key.startswith("_") and isinstance(value, type)]
    own = [kind for kind in public if issubclass(kind, Request) and kind.__module__ == module.__name__]
    # A base class has no verb of its own, so its tag is its name.
    return [kind for kind in own if verb_of(kind) != kind.__name__]


def requests() -> Iterator[type[Request]]:
    for name in _MODULES:
        yield from _declared_in(name)


def commands() -> Iterator[type[Command]]:
    return (kind for kind in requests() if issubclass(kind, Command))


def spellings(kind: type[Request]) -> tuple[str, ...]:
    return (verb_of(kind), *kind._also_typed)


def find(verb: str) -> type[Request] | None:
    """`combat start` may also be written with a hyphen or an underscore."""
    if verb in _TYPED_MOST:
        return next(kind for kind in _declared_in(_TYPED_MOST[verb]) if verb_of(kind) == verb)
    return next((kind for kind in requests() if word_key(verb) in map(word_key, spellings(kind))), None)


def section_of(kind: type[Request]) -> Section:
    return kind._section or _MODULES[kind.__module__.removeprefix("ledger.commands.")]
