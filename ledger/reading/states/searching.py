"""What an entry can be found by."""

import zlib
from collections.abc import Iterable
from functools import cache

from projections.stored import events as e
from projections.stored.entries import Recorded
from projections.views.headlines import Headline
from projections.words import name_key
from projections.workings import Workings


def searchable(text: str) -> str:
    """Without its case or accents, and with single spaces."""
    return " ".join(map(name_key, text.split()))


def packed(texts: Iterable[str]) -> bytes:
    key_of = cache(name_key)
    return zlib.compress("\n".join(" ".join(map(key_of, text.split())) for text in texts).encode(errors="replace"))


def is_among(search: str, packed_texts: bytes) -> bool:
    return search.encode(errors="replace") in zlib.decompress(packed_texts)


def texts_of(recorded: Recorded, headline: str) -> tuple[str, ...]:
    entry = recorded.entry
    return headline, entry.command, entry.note, entry.override, entry.reference.text if entry.reference else ""


def headline_of(work: Workings) -> str:
    return Headline(work.state, work.recorded, work.ends - work.began, folded=True).of_deed()


def aimed_at(recorded: Recorded) -> list[str]:
    return e.aimed_at(recorded.events)


def touched_by(work: Workings) -> list[str]:
    return [*work.changes, *aimed_at(work.recorded)]
