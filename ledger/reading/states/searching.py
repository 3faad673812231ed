"""What an entry can be found by."""

import zlib
from collections.abc import Iterable

from projections.stored import events as e
from projections.stored.entries import Recorded
from projections.views.headlines import Headline
from projections.words import name_key
from projections.workings import Workings


def searchable(text: str) -> str:
    """Without its case or accents, and with single spaces."""
    return " ".join(map(name_key, text.split()))


def packed(texts: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(map(searchable, texts)).encode(errors="replace"))


def are_among(phrases: list[str], packed_texts: bytes) -> bool:
    texts = zlib.decompress(packed_texts)
    return all(phrase.encode(errors="replace") in texts for phrase in phrases)


def texts_of(recorded: Recorded, headline: str) -> tuple[str, ...]:
    entry = recorded.entry
    return headline, entry.command, entry.note, entry.override, entry.reference.text if entry.reference else ""


def headline_of(work: Workings) -> str:
    return Headline(work.state, work.recorded, work.ends - work.began, folded=True).of_deed()


def aimed_at(recorded: Recorded) -> list[str]:
    return e.aimed_at(recorded.events)


def touched_by(work: Workings) -> list[str]:
    return [*work.changes, *aimed_at(work.recorded)]
