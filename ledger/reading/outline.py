"""What a screen needs to find its way about a campaign, none of which folds the history."""

from msgspec import Struct
from msgspec.structs import replace

from ledger.reading.doubtful import unjudged
from ledger.reading.states.timeline import Timeline
from projections.views import accounts
from projections.views.accounts import Account
from projections.words import crowds

_NEAR = 10


class Outline(Struct, frozen=True):
    sessions: int
    fights: int
    open_disputes: list[int]
    stranded: list[int]
    doubtful: list[int]


def outline(timeline: Timeline) -> Outline:
    archive, survey = timeline.present.archive, timeline.history.survey()
    live = [link for link in reversed(survey.links) if link.entry not in survey.voided]
    ruled = {link.target for link in live if link.kind == "resolve"}
    disputes = [link.entry for link in live if link.kind == "dispute" and link.entry not in ruled]
    doubtful = unjudged(timeline.view(), archive.doubtful)
    return Outline(len(archive.sessions), len(archive.combats), disputes, sorted(archive.stranded), doubtful)


def heading_of(timeline: Timeline, place: int) -> Account:
    """As it was stored, or last amended."""
    source = timeline.history.survey(timeline.existing(place) - 1).amended.get(place, place)
    is_play = source != place or timeline.history.kind(place) == "insert"
    return accounts.as_stored(timeline.present, timeline.journal.entry(source), deed=is_play)


def fights_near(timeline: Timeline, number: int) -> list[tuple[int, Account]]:
    """The latest first."""
    combats = timeline.present.archive.combats
    numbers = range(min(len(combats), number + _NEAR), max(0, number - _NEAR), -1)
    return [(each, _against_whom(timeline, combats[each - 1])) for each in numbers]


def _against_whom(timeline: Timeline, place: int) -> Account:
    """The party is the same in every fight, and so does not tell them apart."""
    heading = heading_of(timeline, place)
    fighters = map(
        timeline.present.find, dict.fromkeys(each.who for each in timeline.journal.entry(heading.source).events)
    )
    foes = crowds([c.name for c in fighters if c and c.role != "party"])
    return replace(heading, headline=f"Against {foes}") if foes else heading
