"""When something that is given for a time runs out."""

from msgspec.structs import replace

from projections.character import Character
from projections.gametime.durations import ROUND
from projections.lasting import ENDLESS, Span
from projections.refusal import Refusal
from projections.state import State

_BEFORE_ANY_TURN = (-(2**62), 0)


def from_now(state: State, rounds: int = 0, seconds: int = 0, turn_of: str = "", turn_end: bool = False) -> Span:
    """In a combat, `rounds` go by the turns."""
    combat, seconds = state.combat, seconds or rounds * ROUND
    if turn_of:
        if combat is None or turn_of not in combat.positions:
            raise Refusal(f"{state.name_of(turn_of)} is not in a combat, and has no next turn.", code="not-in-combat")
        place, sits_out = combat.positions[turn_of], "surprised" in state.active[turn_of].marks
        has_had_their_turn = place <= combat.at or sits_out
        round_ = combat.round + 1 if has_had_their_turn else combat.round
        return Span(state.now, round_, place, turn_of, turn_end, combat.number)
    if rounds and combat:
        return Span(state.now + rounds * ROUND, combat.round + rounds, combat.at, combat=combat.number)
    return Span(state.now + seconds) if seconds else ENDLESS


def rounds_in(seconds: int) -> int:
    """Rounded up."""
    return -(-seconds // ROUND)


def is_over(state: State, span: Span) -> bool:
    combat = state.combat
    if span.round is None or combat is None:
        return span.until is not None and span.until <= state.now
    ends = (span.round, combat.positions.get(span.turn_of, span.place))
    return (combat.round, combat.at) > ends if span.turn_end else (combat.round, combat.at) >= ends


def later(state: State, first: Span, second: Span) -> Span:
    def end(span: Span) -> tuple[object, ...]:
        if span.round is None or state.combat is None:
            return (span.until is None, span.until or 0, _BEFORE_ANY_TURN, False)
        time = state.now + ROUND * (span.round - state.combat.round)
        return (False, time, state.combat.positions.get(span.turn_of, span.place), span.turn_end)

    return max(second, first, key=end)


def all_of(c: Character) -> list[Span]:
    return [each.span for each in c.conditions + c.temps + c.effects]


def put_on_the_clock(c: Character) -> None:
    """The turns that they were counting are gone."""
    c.conditions = tuple(replace(each, span=Span(each.span.until)) for each in c.conditions)
    c.temps = tuple(replace(each, span=Span(each.span.until)) for each in c.temps)
    c.effects = tuple(replace(each, span=Span(each.span.until)) for each in c.effects)
