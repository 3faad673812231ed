"""Gathers the recap of one session."""

from typing import Literal

from ledger.reading.log import anchors_of
from ledger.reading.states.timeline import Timeline
from projections.character import Character
from projections.fold import fold
from projections.history import CORRECTIONS
from projections.rules.characters.challenge import xp_for
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.entries import Entry, SessionBegun
from projections.views import status
from projections.views.chronicle import Chronicle
from projections.views.recap import Deeds, Recap
from projections.views.sight import Sight
from projections.words import counted


def recap(timeline: Timeline, session: int | Literal["all"] | None, for_players: bool) -> Recap:
    present = timeline.present
    session = len(present.archive.sessions) if session is None else session
    first, last = (1, timeline.newest) if session == "all" else anchors_of(timeline, session)
    sight = Sight(present) if for_players else None
    chronicle, title, began = Chronicle(sight), "", None
    state, slots = timeline.view().play_from(first)
    for place, recorded in slots:
        happening = recorded.entry.happening
        if isinstance(happening, SessionBegun) and state.rules and len(state.archive.sessions) == session:
            break
        work = fold(state, recorded, place)
        if session in ("all", len(state.archive.sessions)):
            began = state.now if began is None else began
            title = happening.title if isinstance(happening, SessionBegun) else title
            chronicle.follow(work)
    chronicle.set_the_allies_apart()
    party = [c for c in state.everyone() if c.role == "party"]
    return Recap(
        session=session,
        title="" if session == "all" else title,
        for_players=for_players,
        began=status.clock(state, state.now if began is None else began),
        ended=status.clock(state, state.now),
        fights=list(chronicle.fights.values()),
        between=chronicle.between,
        hardest_blow=chronicle.hardest,
        heroes=list(({c.id: Deeds(c.name) for c in party} | chronicle.deeds).values()),
        rulings=[
            *_rulings(timeline, first, last, chronicle, [c.name for c in party]),
            *chronicle.house_rules,
            *chronicle.overrides,
        ],
        notes=chronicle.notes,
        party=[_shown(state, c, sight) for c in party],
        pools=dict(RULE_SETS[state.rules].labels),
        xp=sum(xp_for(c.sheet.cr) for c in chronicle.fallen.values()),
        sharing=sum(not c.is_summoned for c in party),
        without_cr=[c.name for c in chronicle.fallen.values() if c.sheet.cr is None],
    )


def _shown(state: State, c: Character, sight: Sight | None) -> status.CharacterStatus:
    return sight.hero(state, sight.state(state), c) if sight else status.character(state, c)


def _text_of(entry: Entry) -> str:
    return entry.reference.text if entry.reference else ""


def _of_a_dispute(challenge: Entry, ruling: Entry | None) -> str:
    verdict = f"Ruled: {_text_of(ruling)}" if ruling else "awaits a ruling."
    return f'"{_text_of(challenge)}" {verdict}'


def _for_the_players(challenge: Entry, ruling: Entry | None, heroes: list[str]) -> str:
    """Their own words, and of the GM's only a ruling that was marked for them."""
    is_marked = bool(ruling and ruling.reference and ruling.reference.for_players)
    if challenge.author not in heroes:
        return f"Ruled: {_text_of(ruling)}" if ruling and is_marked else ""
    if ruling and not is_marked:
        return f'"{_text_of(challenge)}" The GM has ruled.'
    return _of_a_dispute(challenge, ruling)


def _rulings(timeline: Timeline, first: int, last: int, chronicle: Chronicle, heroes: list[str]) -> list[str]:
    """Those made during the session. Players get only those on its entries that they could see for themselves."""
    survey = timeline.history.survey(first - 1)
    live = [link for link in reversed(survey.links) if link.entry not in survey.voided]
    ruled, said = {link.target for link in live if link.kind == "resolve"}, []

    def entry(number: int) -> Entry:
        return timeline.journal.entry(number).entry

    for link in (each for each in live if each.entry <= last):
        dispute = timeline.history.link(link.target) if link.kind == "resolve" else link
        if dispute and dispute.kind == "dispute" and link.entry not in ruled:
            challenge, ruling = entry(dispute.entry), entry(link.entry) if link is not dispute else None
            if not chronicle.for_players:
                said.append(f"On #{dispute.target}: {_of_a_dispute(challenge, ruling)}")
            elif dispute.target in chronicle.open_entries and (words := _for_the_players(challenge, ruling, heroes)):
                said.append(f"On #{dispute.target}: {words}")
        elif link.kind == "resolve" and not chronicle.for_players:
            said.append(f"On #{link.target}: It was doubtful, and stands: {_text_of(entry(link.entry))}")
    corrections = [link for link in live if link.kind in CORRECTIONS and link.entry <= last]
    if corrections and not chronicle.for_players:
        reasons = "; ".join(dict.fromkeys(filter(None, (_text_of(entry(link.entry)) for link in corrections[:20]))))
        said.append(f"{counted(len(corrections), 'correction')}{f': {reasons}' if reasons else '.'}")
    return said
