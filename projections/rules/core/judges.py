"""Which function judges a kind of event."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from projections.stored.events import Event
from projections.workings import Share, Workings

_Event = TypeVar("_Event", bound=Event)


class Judge(Struct, Generic[_Event], frozen=True):
    kind: type[_Event]
    # It changes a working copy of the character, and returns any damage that others are to share.
    function: Callable[[Workings, Any, _Event], Sequence[Share] | None]
    for_the_dead: bool = False
    gradual: bool = False  # halfway through its time it has done part of its work, where any other has done none


def by_kind(*judges: Judge[Any]) -> dict[type[Event], Judge[Any]]:
    return {judge.kind: judge for judge in judges}
