"""What an entry can be found by."""

from collections.abc import Iterable

from projections.entries import Recorded
from projections.rules.protocol import Workings
from projections.views.headlines import Headline
from projections.words import name_key


def searchable(text: str) -> str:
    """Without its case or accents, and with single spaces."""
    return " ".join(map(name_key, text.split()))


def words_in(texts: Iterable[str]) -> str:
    """Each word once. A search can only be found in the texts if each of its words is found in this."""
    return " ".join({name_key(word) for word in set(" ".join(texts).split())})


def texts_of(recorded: Recorded, headline: str) -> tuple[str, ...]:
    entry = recorded.entry
    return headline, entry.command, entry.note, entry.override, entry.reference.text if entry.reference else ""


def headline_of(work: Workings) -> str:
    return Headline(work.state, work.recorded, work.ends - work.began, folded=True).of_deed()


def aimed_at(recorded: Recorded) -> list[str]:
    return [event.who for event in recorded.events]


def touched_by(work: Workings) -> list[str]:
    return [*work.changes, *aimed_at(work.recorded)]
