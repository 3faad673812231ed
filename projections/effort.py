"""How long work tells of its progress, and is stopped. No result depends on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Onlooker = Callable[[float], None]  # is given the share that is done, and may raise `Abandoned`
_onlooker = ContextVar[Onlooker | None]("onlooker", default=None)


class Abandoned(Exception):
    """It is no `Refusal`, which the fold would take for a ruling and go on."""


def report(done: int, total: int) -> None:
    if onlooker := _onlooker.get():
        onlooker(min(1, done / max(1, total)))


@contextmanager
def part(begins: int, ends: int, total: int) -> Iterator[None]:
    """What is reported inside counts as that part of the whole, so that a long job's steps do not make its bar jump."""
    whole = _onlooker.get()
    if whole is None:
        yield
        return
    report(begins, total)
    with watched(lambda share: whole(min(1, (begins + share * (ends - begins)) / max(1, total)))):
        yield


def is_watched() -> bool:
    return _onlooker.get() is not None


@contextmanager
def watched(onlooker: Onlooker | None) -> Iterator[None]:
    before = _onlooker.set(onlooker)
    try:
        yield
    finally:
        _onlooker.reset(before)
