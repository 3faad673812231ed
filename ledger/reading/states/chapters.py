"""Goes through the history a chapter at a time, and folds only those for which no checkpoint holds.

So after a correction, the chapters are folded again only until the state is as it was before."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from hashlib import sha256
from typing import Any, TypeVar

from msgspec import msgpack
from msgspec.structs import replace

from ledger.reading.states import searching
from ledger.store.checkpoints import Checkpoint, Checkpoints, Consulted, chapter_of
from projections import effort
from projections.fold import fold
from projections.history import History
from projections.rulesets import RULE_SETS
from projections.state import Archive, PackedState, State, unpacked
from projections.stored.entries import Recorded

_CHAPTERS_WITH_WORDS = 10
_Value = TypeVar("_Value")
Slots = Callable[[int, int], Iterable[tuple[int, Recorded]]]
# With the counts of combats and sessions, which is all that the fold reads of them.
_Packed = tuple[PackedState, int, int]


class _ByKey(MutableMapping[str, _Value]):
    """A part of the archive as one chapter's fold is given it. It notes which keys were asked for and changed.

    A checkpoint holds wherever those keys give the same, so the fold may depend on nothing else of it."""

    def __init__(self, whole: dict[str, _Value]) -> None:
        self._whole = whole
        self.asked: dict[str, _Value | None] = {}
        self.changed: dict[str, None] = {}

    def __getitem__(self, key: str) -> _Value:
        if key not in self.changed:
            self.asked[key] = self._whole.get(key)
        return self._whole[key]

    def __setitem__(self, key: str, value: _Value) -> None:
        self.changed[key], self._whole[key] = None, value

    def __delitem__(self, key: str) -> None:
        self.changed[key] = None
        del self._whole[key]

    def __iter__(self) -> Iterator[str]:
        raise AssertionError("The fold may look the archive up by key, and may not go through it.")

    def __len__(self) -> int:
        raise AssertionError("The fold may look the archive up by key, and may not count it.")

    def gained(self) -> dict[str, _Value]:
        return {key: self._whole[key] for key in self.changed if key in self._whole}


def _still_gives(part: dict[str, Any], answers: dict[str, Any]) -> bool:
    return list(map(part.get, answers)) == list(answers.values())


class Walk:
    """Through one view of the history. Chapter 1 is the first `length` anchors."""

    def __init__(self, history: History, newest: int, slots: Slots, length: int, checkpoints: Checkpoints) -> None:
        self.length, self.count = length, newest // length
        self.laid: dict[int, Checkpoint] = {}  # those that had to be worked out
        self.offered = checkpoints.tried.copy()  # by an earlier try, or by another core. Any may not hold
        self.last_folded = 0  # by this walk itself
        self._slots, self._known = slots, checkpoints.of
        self._corrections = _by_chapter(history, newest, length)
        self._passed: list[Checkpoint] = []
        self._archive = Archive()
        self.gathers_words = False  # in the newest chapters, if it folds them
        self.needs_words = False  # in all, so that one without them is folded again

    def checkpoint(self, number: int) -> Checkpoint:
        while len(self._passed) < number:
            self._passed.append(self._next(len(self._passed) + 1))
        return self._passed[number - 1]

    def state_after(self, number: int) -> State:
        if not number:
            return State()
        packed, archive = self.checkpoint(number).state, Archive()
        for checkpoint in self._passed[:number]:
            _take_in(archive, checkpoint)
        return _opened(packed, archive)

    def supposing(self, state: State, first: int, last: int) -> Iterator[tuple[int, Checkpoint]]:
        """What those chapters come to if they begin with that state. This walk is then of no further use."""
        packed, self._archive = _closed(state), state.archive
        for number in range(first, last + 1):
            found = self._folded(number, packed, self._premise(number, packed))
            packed = found.state
            yield number, found

    def _premise(self, number: int, packed: bytes) -> bytes:
        return sha256(msgpack.encode((self.length, packed, self._corrections.get(number)))).digest()

    def _next(self, number: int) -> Checkpoint:
        packed = self._passed[-1].state if self._passed else b""
        premise = self._premise(number, packed)
        for known in self._known(number):
            if self._can_stand_in(known, premise):
                _take_in(self._archive, known)
                return known
        found = self.offered.get(number)
        if found and self._can_stand_in(found, premise):
            _take_in(self._archive, found)
        else:
            with effort.part(number - 1, number, self.count):
                found = self._folded(number, packed, premise)
            self.last_folded = number
        self.laid[number] = found
        return found

    def _can_stand_in(self, checkpoint: Checkpoint, premise: bytes) -> bool:
        consulted = checkpoint.consulted
        return (
            checkpoint.premise == premise
            and (checkpoint.words is not None or not self.needs_words)
            and _still_gives(self._archive.retired, consulted.retired)
            and _still_gives(self._archive.names, consulted.names)
            and _still_gives(self._archive.numbers, consulted.numbers)
        )

    def _folded(self, number: int, packed: bytes, premise: bytes) -> Checkpoint:
        whole = self._archive
        gathers_words = self.gathers_words and (self.needs_words or number > self.count - _CHAPTERS_WITH_WORDS)
        retired, names, numbers = _ByKey(whole.retired), _ByKey(whole.names), _ByKey(whole.numbers)
        # The fold only ever adds to what is stranded, doubtful or rejudged, so it need not be given those.
        archive = replace(whole, retired=retired, names=names, numbers=numbers, stranded={}, doubtful={}, rejudged={})
        combats, sessions = len(archive.combats), len(archive.sessions)
        state = _opened(packed, archive) if packed else State(archive=archive)
        began, touched, verbs, texts = state.now, set[str](), set[str](), set[str]()
        for place, recorded in self._slots((number - 1) * self.length, number * self.length):
            work = fold(state, recorded, place, explains=False)
            touched.update(searching.touched_by(work))
            verbs.add(recorded.entry.verb)
            if gathers_words:
                texts.update(searching.texts_of(recorded, searching.headline_of(work)))
        # A copy of it would not have been watched.
        assert state.archive is archive
        return Checkpoint(
            premise=premise,
            consulted=Consulted(retired.asked, names.asked, numbers.asked),
            state=_closed(state),
            gained=Archive(
                retired=retired.gained(),
                names=names.gained(),
                numbers=numbers.gained(),
                combats=archive.combats[combats:],
                stranded=archive.stranded.copy(),
                doubtful=archive.doubtful.copy(),
                rejudged=archive.rejudged.copy(),
                sessions=archive.sessions[sessions:],
            ),
            recalled=[who for who in retired.changed if who not in whole.retired],
            began=began,
            now=state.now,
            touched=list(touched),
            verbs=list(verbs),
            words=searching.packed(texts) if gathers_words else None,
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
    archive.rejudged.update(gained.rejudged)


def _closed(state: State) -> bytes:
    archive = state.archive
    packed: _Packed = (
        replace(state, archive=Archive(waiting=archive.waiting)).packed(),
        len(archive.combats),
        len(archive.sessions),
    )
    return zlib.compress(msgpack.encode(packed), 1)


def _opened(packed: bytes, archive: Archive) -> State:
    found, _, _ = msgpack.decode(zlib.decompress(packed), type=_Packed)
    archive.waiting = found[0].archive.waiting
    found[0].archive = archive
    return unpacked(found, RULE_SETS[found[0].rules].character)


def _by_chapter(history: History, newest: int, length: int) -> dict[int, list[object]]:
    """All that makes the entries of each chapter other than they were stored."""
    survey, found = history.survey(0, newest), defaultdict[int, list[object]](list)
    for first, last in survey.gaps:
        for number in range(chapter_of(first, length), chapter_of(last, length) + 1):
            found[number].append(("undone", first, last))
    for how, places in (("voided", survey.voided), ("amended", survey.amended), ("followed", survey.inserted)):
        for place, by in places.items():
            found[chapter_of(history.place_anchor(place), length)].append((how, place, by))
    return found
