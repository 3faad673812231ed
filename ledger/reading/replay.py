"""A fight, or any run of entries, with the pools after each."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile

from ledger.reading.states.timeline import Timeline
from projections.character import Character
from projections.refusal import Refusal, advise
from projections.rulesets import RULE_SETS
from projections.state import State, in_order
from projections.stored.entries import CombatStarted
from projections.views import accounts, status
from projections.views.own_accounts import OwnAccounts
from projections.views.reports import Frame, Replay
from projections.views.status import CharacterStatus
from projections.workings import Workings

_MOST_FRAMES = 10_000


def replay(timeline: Timeline, combat: int | None, first: int | None, last: int | None, *, for_players: bool) -> Replay:
    told = OwnAccounts(timeline.present, None) if for_players else None
    pools = dict(RULE_SETS[timeline.present.rules].labels)
    if first is None and last is None:
        combat = _existing_combat(timeline, combat)
        return Replay(
            f"Combat {combat}", combat, pools, _frames(_of_combat(timeline, combat), told, keep_the_retired=True)
        )
    if combat is not None:
        raise Refusal("`combat` does not go with `first` or `last`.", "Give one or the other.", code="conflict")
    first = timeline.existing(1 if first is None else first)
    last = timeline.existing(timeline.newest if last is None else last)
    frames = _frames(_of_range(timeline, first, last), told, keep_the_retired=False)
    return Replay(f"Entries {first} to {last}", None, pools, frames)


def _existing_combat(timeline: Timeline, number: int | None) -> int:
    count = len(timeline.present.archive.combats)
    if not count:
        raise Refusal("There has been no combat.", advise("Replay any entries", "replay", first=1), code="no-combat")
    if number is not None and not 1 <= number <= count:
        raise Refusal(f"There is no combat {number}: they run from 1 to {count}.", code="no-combat")
    return number or count


def _played_from(timeline: Timeline, first: int, last_anchor: int) -> Iterator[Workings]:
    """An entry that was inserted shares its anchor with others, and those before it are passed over."""
    view, history = timeline.view(), timeline.history
    anchor = history.place_anchor(first)
    state, _ = view.play_from(anchor)
    played = view.play(state, anchor - 1, last_anchor)
    if first == anchor:
        return played
    return dropwhile(lambda work: work.place != first and history.anchor(work.place) == anchor, played)


def _of_combat(timeline: Timeline, number: int) -> Iterator[Workings]:
    for work in _played_from(timeline, timeline.present.archive.combats[number - 1], timeline.newest):
        combat = work.state.combat
        is_over = combat is None or combat.number != number
        ended_by_the_next_one = is_over and isinstance(work.recorded.entry.happening, CombatStarted)
        if not ended_by_the_next_one:
            yield work
        if is_over:
            return


def _of_range(timeline: Timeline, first: int, last: int) -> Iterator[Workings]:
    history = timeline.history
    last_anchor = last if last == timeline.newest else history.place_anchor(last)
    if history.place_anchor(first) > last_anchor:
        raise Refusal(f"#{first} comes after #{last}.", "Swap `first` and `last`.", code="conflict")
    for work in _played_from(timeline, first, last_anchor):
        yield work
        is_the_last_and_was_inserted = work.place == last != last_anchor
        if is_the_last_and_was_inserted:
            return


def _frames(played: Iterable[Workings], told: OwnAccounts | None, *, keep_the_retired: bool) -> list[Frame]:
    frames: list[Frame] = []
    cast: dict[str, Character] = {}
    standing: dict[str, CharacterStatus] = {}  # frames share these, or their size would grow with the square of a fight
    surroundings = None
    for work in played:
        state, is_the_cast_the_same = work.state, cast.keys() >= work.changes.keys()
        cast |= {who: after for who, (_, after) in work.changes.items()}
        if not is_the_cast_the_same:
            cast = {c.id: c for c in in_order(cast.values())}
        if not keep_the_retired:
            cast = {who: c for who, c in cast.items() if who in work.changes or not c.retired}
        is_everyone_affected = surroundings != (state.now, state.options)
        surroundings = (state.now, dict(state.options))
        if told:
            if told.shows(work):
                frames.append(Frame(told.account(work), _in_view(told, state, cast)))
        else:
            for who in cast if is_everyone_affected else (*work.changes, *state.timed):
                if who in cast and (c := state.find(who)):
                    standing[who] = status.character(state, c)
            frames.append(Frame(accounts.account(work), [standing[who] for who in cast]))
        if len(frames) > _MOST_FRAMES:
            hint = "Choose fewer with `first` and `last`."
            raise Refusal(f"The limit for a replay is {_MOST_FRAMES:,} entries.", hint, code="past-limit")
    return frames


def _in_view(told: OwnAccounts, state: State, cast: Iterable[str]) -> list[CharacterStatus]:
    known = told.sight.state(state, also=cast)
    return [status.character(known, known.active[who]) for who in cast if who in known.active]
