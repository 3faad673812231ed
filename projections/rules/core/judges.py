"""Which function judges each kind of event."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from projections.rules.core.protocol import Workings
from projections.stored.events import Event

Judging = Callable[[Workings, Any, Any], None]  # given a working copy of the character, and the event
_Judging = TypeVar("_Judging", bound=Judging)


class Judge(Struct, frozen=True):
    function: Judging
    for_the_dead: bool
    gradual: bool


JUDGES: dict[type[Event], Judge] = {}


def judges(*kinds: type[Event], for_the_dead: bool = False, gradual: bool = False) -> Callable[[_Judging], _Judging]:
    """A `gradual` event has done part of its work halfway through its time. Any other has done none."""

    def register(function: _Judging) -> _Judging:
        JUDGES.update(dict.fromkeys(kinds, Judge(function, for_the_dead, gradual)))
        return function

    return register
