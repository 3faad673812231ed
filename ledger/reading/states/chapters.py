"""Goes through the history a stretch at a time, and folds only those for which no checkpoint holds.

So after a correction, the stretches are folded again only until the table is as it was before."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any, TypeVar

from msgspec import msgpack
from msgspec.structs import replace

from ledger.reading.states import searching
from ledger.store.checkpoints import Checkpoint, Consulted, stretch_of
from projections.fold import fold
from projections.history import History
from projections.rulesets import RULE_SETS
from projections.state import Archive, PackedState, State, unpacked
from projections.stored.entries import Recorded

_Value = TypeVar("_Value")
Slots = Callable[[int, int], Iterable[tuple[int, Recorded]]]
# With the counts of combats and sessions, which is all that the fold reads of them.
_Table = tuple[PackedState, int, int]


class _Watched(dict[str, _Value]):
    """A part of the archive, which notes what a stretch asks of it and does to it."""

    def watch(self) -> None:
        self.asked: dict[str, _Value | None] = {}
        self.changed: dict[str, None] = {}

    def get(self, key: str, default: Any = None) -> Any:
        found = super().get(key)
        if key not in self.changed:
            self.asked[key] = found
        return default if found is None else found

    def __contains__(self, key: Any) -> bool:
        return self.get(key) is not None

    def __getitem__(self, key: str) -> _Value:
        self.get(key)
        return super().__getitem__(key)

    def __setitem__(self, key: str, value: _Value) -> None:
        self.changed[key] = None
        super().__setitem__(key, value)

    def __delitem__(self, key: str) -> None:
        self.changed[key] = None
        super().__delitem__(key)

    def gained(self) -> dict[str, _Value]:
        return {key: self[key] for key in self.changed if key in self}

    def still_gives(self, answers: dict[str, Any]) -> bool:
        return list(map(super().get, answers)) == list(answers.values())


class Walk:
    """Through one view of the history. Stretch 1 is the first `length` anchors."""

    def __init__(
        self, history: History, newest: int, slots: Slots, length: int, known: dict[int, list[Checkpoint]]
    ) -> None:
        self.length, self.count = length, newest // length
        self.laid: dict[int, Checkpoint] = {}  # those that had to be worked out
        self._slots, self._known = slots, known
        self._corrections = _by_stretch(history, newest, length)
        self._passed: list[Checkpoint] = []
        self._retired, self._names, self._numbers = _Watched[bytes](), _Watched[str](), _Watched[int]()
        self._archive = Archive(self._retired, {}, self._names, self._numbers)
        self.gathers_words = False  # in the stretches that it folds
        self.needs_words = False  # in all, so that one without them is folded again

    def checkpoint(self, number: int) -> Checkpoint:
        while len(self._passed) < number:
            self._passed.append(self._next(len(self._passed) + 1))
        return self._passed[number - 1]

    def state_after(self, number: int) -> State:
        if not number:
            return State()
        table, archive = self.checkpoint(number).table, Archive()
        for checkpoint in self._passed[:number]:
            _take_in(archive, checkpoint)
        return _opened(table, archive)

    def _next(self, number: int) -> Checkpoint:
        table = self._passed[-1].table if self._passed else b""
        premise = sha256(msgpack.encode((self.length, table, self._corrections.get(number)))).digest()
        for known in self._known.get(number, ()):
            if known.premise == premise and self._can_stand_in(known):
                _take_in(self._archive, known)
                return known
        self.laid[number] = self._folded(number, table, premise)
        return self.laid[number]

    def _can_stand_in(self, checkpoint: Checkpoint) -> bool:
        consulted = checkpoint.consulted
        return (
            (checkpoint.words is not None or not self.needs_words)
            and self._retired.still_gives(consulted.retired)
            and self._names.still_gives(consulted.names)
            and self._numbers.still_gives(consulted.numbers)
        )

    def _folded(self, number: int, table: bytes, premise: bytes) -> Checkpoint:
        archive, retired, names, numbers = self._archive, self._retired, self._names, self._numbers
        for part in (retired, names, numbers):
            part.watch()
        archive.stranded, archive.doubtful = {}, {}  # the fold only ever adds to these
        combats, sessions = len(archive.combats), len(archive.sessions)
        state = _opened(table, archive) if table else State(archive=archive)
        began, touched, verbs, texts = state.now, set[str](), set[str](), set[str]()
        for place, recorded in self._slots((number - 1) * self.length, number * self.length):
            work = fold(state, recorded, place, explains=False)
            touched.update(searching.touched_by(work))
            verbs.add(recorded.entry.verb)
            if self.gathers_words:
                texts.update(searching.texts_of(recorded, searching.headline_of(work)))
        # A copy of it would not have been watched.
        assert state.archive is archive
        return Checkpoint(
            premise=premise,
            consulted=Consulted(retired.asked, names.asked, numbers.asked),
            table=_closed(state),
            gained=Archive(
                retired=retired.gained(),
                names=names.gained(),
                numbers=numbers.gained(),
                combats=archive.combats[combats:],
                stranded=archive.stranded.copy(),
                doubtful=archive.doubtful.copy(),
                sessions=archive.sessions[sessions:],
            ),
            recalled=[who for who in retired.changed if who not in retired],
            began=began,
            now=state.now,
            touched=list(touched),
            verbs=list(verbs),
            words=searching.packed(texts) if self.gathers_words else None,
        )


def _take_in(archive: Archive, checkpoint: Checkpoint) -> None:
    gained = checkpoint.gained
    for who in checkpoint.recalled:
        archive.retired.pop(who, None)
    archive.retired.update(gained.retired)
    archive.names.update(gained.names)
    archive.numbers.update(gained.numbers)
    archive.combats += gained.combats
    archive.sessions += gained.sessions
    archive.stranded.update(gained.stranded)
    archive.doubtful.update(gained.doubtful)


def _closed(state: State) -> bytes:
    archive = state.archive
    table: _Table = (
        replace(state, archive=Archive(waiting=archive.waiting)).packed(),
        len(archive.combats),
        len(archive.sessions),
    )
    return zlib.compress(msgpack.encode(table), 1)


def _opened(table: bytes, archive: Archive) -> State:
    packed, _, _ = msgpack.decode(zlib.decompress(table), type=_Table)
    archive.waiting = packed[0].archive.waiting
    packed[0].archive = archive
    return unpacked(packed, RULE_SETS[packed[0].rules].character)


def _by_stretch(history: History, newest: int, length: int) -> dict[int, list[object]]:
    """All that makes the entries of each stretch other than they were stored."""
    survey, found = history.survey(0, newest), defaultdict[int, list[object]](list)
    for first, last in survey.gaps:
        for number in range(stretch_of(first, length), stretch_of(last, length) + 1):
            found[number].append(("undone", first, last))
    for how, places in (("voided", survey.voided), ("amended", survey.amended), ("followed", survey.inserted)):
        for place, by in places.items():
            found[stretch_of(history.place_anchor(place), length)].append((how, place, by))
    return found
