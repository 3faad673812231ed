"""Everything that departs from plain play: overrides, adjustments, corrections and disputes."""

from msgspec.structs import replace

from ledger.reading.doubtful import in_words, unjudged
from ledger.reading.states.timeline import Timeline
from projections.history import CORRECTIONS
from projections.views import accounts
from projections.views.accounts import Account
from projections.views.reports import Audit


def audit(timeline: Timeline) -> Audit:
    history, present, survey = timeline.history, timeline.present, timeline.history.survey()
    live = [link for link in reversed(survey.links) if link.entry not in survey.voided]
    referring = {link.entry: accounts.as_stored(present, timeline.journal.entry(link.entry)) for link in live}
    deeds: dict[int, Account] = {}
    for number in history.audited:
        link = history.link(number)
        place = link.target if link and link.kind == "amend" else number
        if survey.holds(number) and place not in survey.voided and survey.amended.get(place, place) == number:
            deeds[place] = replace(accounts.as_stored(present, timeline.journal.entry(number), deed=True), entry=place)
    disputes = [link.entry for link in live if link.kind == "dispute"]
    ruled = {link.target for link in live if link.kind == "resolve"}
    doubtful = unjudged(timeline.view(), present.archive.doubtful)
    return Audit(
        stranded=sorted(present.archive.stranded),
        overrides=sorted(place for place, deed in deeds.items() if deed.override),
        open_disputes=[number for number in disputes if number not in ruled],
        resolved_disputes=[number for number in disputes if number in ruled],
        adjustments=sorted(place for place, deed in deeds.items() if deed.verb == "adjust"),
        house_rules=sorted(place for place, deed in deeds.items() if deed.verb == "house-rule"),
        corrections=[link.entry for link in live if link.kind in CORRECTIONS],
        entries=sorted((*deeds.values(), *referring.values()), key=lambda account: account.entry),
        why_stranded=accounts.stranded(present, list(present.archive.stranded)),
        doubtful=doubtful,
        why_doubtful=in_words(timeline.view(), present, doubtful),
    )
