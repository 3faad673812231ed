"""An entry as a command again, for a form in which to amend it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct

from ledger.commands.declaring.command import Command
from ledger.commands.declaring.declaration import Field, fields_of, given_in
from ledger.commands.history.corrections import command_and_dice
from ledger.reading.states.timeline import Timeline
from ledger.writing import aims, lookup
from projections.fold import fold
from projections.refusal import Refusal
from projections.state import State
from projections.views import status
from projections.views.status import Encounter, Status
from projections.words import many


class AsItStands(Struct, frozen=True):
    command: Command | None  # None if it cannot be told
    status: Status
    encounters: list[Encounter] = []


def as_it_stands(
    timeline: Timeline, place: int, read_line: Callable[[str], Command | None] | None, after: bool
) -> AsItStands:
    """The status is that just before it, or with `after` just after."""
    if after:
        survey = aims.standing(timeline, place, "followed")
        is_folded = place not in survey.voided and timeline.history.kind(place) in ("", "insert")
        if not is_folded:
            state = timeline.view().through(timeline.history.place_anchor(place))
            return AsItStands(None, status.status(state, place, state.everyone()))
    else:
        aims.amendable(timeline, place)
    state, recorded = timeline.view().reach(place)
    command = (read_line(recorded.entry.command) if read_line else None) or command_and_dice(recorded, state)[0]
    if after:
        fold(state, recorded, place)
    then = status.status(state, place, state.everyone())
    return AsItStands(command and _by_whole_names(command, state), then, status.encounters(state).encounters)


def _by_whole_names(command: Command, state: State) -> Command:
    given = given_in(command)
    for field in fields_of(type(command)):
        if field.name in given:
            with suppress(Refusal):
                command = command._with(field.name, _whole(field, given[field.name], state))
    return command


def _whole(field: Field, value: Any, state: State) -> Any:
    match field.kind:
        case "character":
            return lookup.one(state, value).name
        case "targets":
            # A group skips whom it cannot touch, where a name would be refused, so it stays a group.
            return [
                word if lookup.is_a_group(word) else lookup.one(state, word).name for word in lookup.words_of(value)
            ]
        case "initiatives":
            return {c.name: each for word, each in value.items() for c in lookup.several(state, word)[0] if not c.dead}
        case "effect":
            found = [str(each) for each in many(value)]
            return found if field.repeats else found[0]
    return value
