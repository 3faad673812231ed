"""The corrected state at a game time."""

from ledger.reading.states.view import View
from projections.fold import finish_time, fold
from projections.gametime.dates import read_time
from projections.gametime.durations import DAY, read_duration
from projections.refusal import Refusal
from projections.state import State
from projections.stored.entries import TimePassed

_AT_A_TIME = 20  # anchors


def past_moment(state: State, typed: str, date_alone: int = 0) -> int:
    words = typed[:200].lower().split()
    if words[-1:] == ["ago"]:
        return max(state.start, state.now - read_duration(" ".join(words[:-1])))
    return read_time(typed, state.calendar, state.start, state.now, past=True, date_alone=date_alone)


def last_moment_of(state: State, typed: str) -> int:
    """A date alone is the end of that day."""
    opens, probe = (past_moment(state, typed, at) for at in (0, 1))
    return opens if probe == opens else opens + DAY - 1


def moment_on(state: State, typed: str) -> int:
    """A date alone is the end of that day, or now if that is today."""
    opens, ends = past_moment(state, typed), last_moment_of(state, typed)
    if opens > state.now or ends < state.start:
        asked, first, last = map(state.calendar.write, (opens, state.start, state.now))
        raise Refusal(f"{asked} is outside the campaign, which runs from {first} to {last}.", code="no-entry")
    return min(ends, state.now)


def state_on(view: View, moment: int) -> tuple[State, int]:
    """The corrected state at a game time, and the last entry that it takes in."""
    floor, state = view.start_by(moment)
    reached = 0
    for place, recorded in view.slots(floor, view.newest):
        happening = recorded.entry.happening
        if state.rules and finish_time(state, happening) > moment:
            if isinstance(happening, TimePassed) and state.now < moment:
                fold(state, recorded, place, stop=moment)
                reached = place
            break
        fold(state, recorded, place, explains=False)
        reached = place
    state.now = moment
    return state, reached or _last_standing(view, floor)


def _last_standing(view: View, anchor: int) -> int:
    """The anchor itself may be a correction, be struck out, or have entries inserted after it."""
    for through in range(anchor, 0, -_AT_A_TIME):
        if slots := list(view.slots(max(0, through - _AT_A_TIME), through)):
            return slots[-1][0]
    return 0
