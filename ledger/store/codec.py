"""Entries as rows of bytes, and the hash chain over them. See docs/stored-format.md."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from itertools import islice, product
from typing import Any

from msgspec import DecodeError, Struct, json

from ledger.store.errors import Damaged, Newer
from projections.refusal import Refusal
from projections.rulesets import NAMES, RULE_SETS
from projections.stored.entries import FORMAT, Begun, Entry, Recorded
from projections.stored.events import TOPICS
from projections.stored.revisions import REVISION
from projections.vocabulary import unknown_word

Row = tuple[str, int, str, bytes]  # stream, version, topic, state

CAMPAIGN = "campaign"
ENTRY_TOPIC = "entry.v1"
_TOPIC_OF = {kind: topic for topic, kind in TOPICS.items()}
# A campaign row is this, the entry's own bytes, and a closing brace: the hash lies outside what it covers.
_FRAME = b'{"hash":"%s","entry":'
_HASH, _BODY = slice(9, 73), slice(83, -1)
_MOST_TRIES = 1000
_encode = json.Encoder().encode


class StoredEvent(Struct, frozen=True):
    """One row of a character's stream. `data` holds the fields that docs/stored-format.md gives for its topic."""

    version: int
    entry: int
    topic: str
    data: dict[str, Any]


class _Listing(Struct):
    """Of an entry of any release."""

    rows: tuple[tuple[str, int], ...] = ()


@cache
def _decoder(topic: str) -> Any:
    return json.Decoder(Entry if topic == ENTRY_TOPIC else TOPICS[topic]).decode


def stored_hash(state: bytes) -> str:
    return state[_HASH].decode("latin-1")


@lru_cache(maxsize=1024)
def _template(stream: str, topic: str) -> bytes:
    """What the hash covers of a row, with gaps for its version and bytes. Each field follows its length."""
    framed = [b"%d:%s" % (len(field), field.replace(b"%", b"%%")) for field in (stream.encode(), topic.encode())]
    return framed[0] + b"%d:%s" + framed[1] + b"%d:%s"


def _digest(previous: str, rows: Sequence[Row], body: bytes) -> str:
    pieces = [previous.encode()]
    for stream, version, topic, state in rows:
        covered, number = body if stream == CAMPAIGN else state, b"%r" % version
        pieces.append(_template(stream, topic) % (len(number), number, len(covered), covered))
    return sha256(b"".join(pieces)).hexdigest()


def encode(recorded: Recorded, previous: str) -> list[Row]:
    entry = recorded.entry
    rows = [(CAMPAIGN, entry.number, ENTRY_TOPIC, _encode(entry))]
    for (stream, version), event in zip(entry.rows, recorded.events, strict=True):
        rows.append((stream, version, _TOPIC_OF[type(event)], _encode(event)))
    try:
        # Encoding checks no types, and a row that cannot be read back would shut the campaign.
        for _, _, topic, state in rows:
            _decoder(topic)(state)
    except DecodeError as error:
        raise Refusal(f"A value is of the wrong type: {error}.", code="wrong-type") from None
    body = rows[0][3]
    rows[0] = (*rows[0][:3], _FRAME % _digest(previous, rows, body).encode() + body + b"}")
    return rows


def _sealed(rows: Sequence[Row], previous: str) -> str | None:
    """The entry's hash, if it is the one stored."""
    state = rows[0][3]
    digest = _digest(previous, rows, state[_BODY])
    return digest if state.startswith(_FRAME % digest.encode()) and state.endswith(b"}") else None


def chain(rows: Iterable[Row], number: int, previous: str) -> Iterator[tuple[list[Row], str]]:
    """Groups rows into entries from `number` on, each with its hash, and stops at the first that is not sound."""
    group: list[Row] = []
    for row in rows:
        if row[0] != CAMPAIGN or not group:
            group.append(row)
            continue
        if group[0][1] != number or not (digest := _sealed(group, previous)):
            break
        yield group, digest
        group, number, previous = [row], number + 1, digest
    if not group:
        return
    if group[0][0] != CAMPAIGN or group[0][1] != number:
        raise Damaged(f"entry {number} is missing or out of place", number)
    if digest := _sealed(group, previous):
        yield group, digest
        return
    own = _own_rows(group)
    if own is not None and own < len(group) and (digest := _sealed(group[:own], previous)):
        yield group[:own], digest
        stray = f"row {group[own][1]} of stream {group[own][0]!r} belongs to no entry"
        raise Damaged(f"after entry {number}, {stray}, so it was added or entry {number + 1} is missing", number + 1)
    if own is not None and own > len(group):
        raise Damaged(f"entry {number} has lost a row", number)
    raise Damaged(f"entry {number} does not match its hash, so it was changed after it was written", number)


def chain_among(guesses: Mapping[tuple[str, int], list[Row]]) -> Iterator[tuple[list[Row], str]]:
    """From rows that may be stale, torn or no entry's at all, by stream and version. The hashes choose among them."""
    number, previous = 1, ""
    while found := _entry_among(guesses, number, previous):
        yield found
        number, previous = number + 1, found[1]


def _entry_among(
    guesses: Mapping[tuple[str, int], list[Row]], number: int, previous: str
) -> tuple[list[Row], str] | None:
    for first in guesses.get((CAMPAIGN, number), ()):
        choices = [guesses.get(place, []) for place in _places_of_its_rows(first) or ()]
        for others in islice(product(*choices), _MOST_TRIES):
            if digest := _sealed([first, *others], previous):
                return [first, *others], digest
    return None


def _places_of_its_rows(first: Row) -> tuple[tuple[str, int], ...] | None:
    try:
        return json.decode(first[3][_BODY], type=_Listing).rows
    except (DecodeError, UnicodeDecodeError):
        return None


def _own_rows(group: list[Row]) -> int | None:
    places = _places_of_its_rows(group[0])
    return None if places is None else 1 + len(places)


def decode(rows: list[Row], digest: str) -> Recorded:
    """The rows match their hash, so whatever cannot be read was written by something that knows more."""
    _, number, topic, state = rows[0]
    try:
        entry: Entry = _decoder(topic)(state[_BODY])
        events = [_decoder(topic)(state) for _, _, topic, state in rows[1:]]
    except KeyError as error:
        raise Newer(number, f"unknown topic {error}") from None
    except (DecodeError, UnicodeDecodeError) as error:
        raise Newer(number, str(error)) from None
    if entry.format > FORMAT:
        raise Newer(number, f"format {entry.format}")
    if entry.revision > REVISION:
        raise Newer(number, f"revision {entry.revision} of the rules")
    if number == 1:
        if not isinstance(entry.happening, Begun):
            raise Damaged("entry 1 does not start a campaign", 1)
        if entry.happening.format > FORMAT:
            raise Newer(1, f"format {entry.happening.format}")
    return Recorded(entry, events, digest)


def as_stored_event(row: Row) -> StoredEvent:
    stream, version, topic, state = row
    try:
        return StoredEvent(version, _decoder(topic)(state).entry, topic, json.decode(state))
    except (KeyError, TypeError, DecodeError, UnicodeDecodeError):
        raise Damaged(f"row {version} of stream {stream!r} cannot be read") from None


def require_known(recorded: Recorded, rules: str) -> None:
    """`rules` is the campaign's rule set, which the first entry gives itself."""
    if isinstance(recorded.entry.happening, Begun):
        rules = recorded.entry.happening.rules
    if rules not in NAMES:
        raise Newer(recorded.entry.number, f"rules {rules!r}")
    if word := unknown_word(recorded, RULE_SETS[rules]):
        raise Newer(recorded.entry.number, f"unknown {word}")
