"""What a character's conditions and effects have left."""

from msgspec import Struct

from projections.gametime.durations import ROUND, write_duration
from projections.lasting import Effect, Span
from projections.state import State
from projections.words import counted, listed

_MOST_ROUNDS_COUNTED = 100  # more read better as a length of time


class EffectStatus(Struct, frozen=True):
    name: str
    left: int | None  # of what it absorbs
    entry: int  # that gave it
    does: list[str]
    remaining: list[str]


def time_left(state: State, span: Span) -> str:
    if span.turn_of:
        # Players read this too.
        if (whose := state.active.get(span.turn_of)) is None or whose.hidden:
            return f"until a turn in round {span.round}"
        return f"until {state.name_of(span.turn_of)}'s turn {'ends' if span.turn_end else 'starts'}"
    if span.round is None or state.combat is None:
        return write_duration(max(0, (span.until or 0) - state.now))
    rounds = span.round - state.combat.round
    if state.combat.at < span.place:
        rounds += 1
    return counted(rounds, "round") if rounds <= _MOST_ROUNDS_COUNTED else write_duration(rounds * ROUND)


def effect_status(state: State, effect: Effect) -> EffectStatus:
    return EffectStatus(effect.name, effect.left, effect.entry, effect.terms.phrases(), _remaining(state, effect))


def _remaining(state: State, effect: Effect) -> list[str]:
    terms, said = effect.terms, []
    if effect.left is not None:
        said.append(f"{effect.left} left")
    if terms.damage:
        said.append(listed(map(str, terms.damage)))
    if terms.save:
        said.append(f"DC {effect.dc}")
    # When a rolled onset ends would give its face away.
    if effect.is_held:
        said.append("held back")
    elif effect.incubating:
        said.append("incubating")
    elif effect.next_tick is not None and terms.period > ROUND:
        said.append(f"next in {write_duration(max(0, effect.next_tick - state.now))}")
    if terms.times:
        said.append(f"{effect.times - effect.counted} to go")
    if effect.passes and terms.cure:
        said.append(f"{effect.passes} of {terms.cure} saves")
    if terms.for_a_fight:
        said.append(f"round {effect.rounds}")
    if effect.span.until is not None:
        said.append(time_left(state, effect.span))
    return said
