"""Gathers the recap of one session."""

from ledger.reading.log import anchors_of
from ledger.reading.searching import searchable
from ledger.reading.timeline import Timeline
from projections.character import Character
from projections.entries import SessionBegun
from projections.fold import fold
from projections.history import CORRECTIONS
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.views import secrecy, status
from projections.views.chronicle import Chronicle
from projections.views.recap import Deeds, Recap
from projections.words import counted


def recap(timeline: Timeline, session: int | None, for_players: bool) -> Recap:
    present = timeline.present
    session = len(present.archive.sessions) if session is None else session
    first, last = anchors_of(timeline, session)
    unseen = [c for c in (*present.everyone(), *present.out_of_play()) if c.unseen] if for_players else []
    chronicle, title, began = Chronicle(for_players, {c.id for c in unseen}), "", None
    state, slots = timeline.view().play_from(first)
    for place, recorded in slots:
        action = recorded.entry.action
        if isinstance(action, SessionBegun) and state.rules and len(state.archive.sessions) == session:
            break
        work = fold(state, recorded, place)
        if len(state.archive.sessions) == session:
            began = state.now if began is None else began
            title = action.title if isinstance(action, SessionBegun) else title
            chronicle.follow(work)
    party = [c for c in state.everyone() if c.role == "party"]
    return Recap(
        session=session,
        title=title,
        for_players=for_players,
        began=status.clock(state, state.now if began is None else began),
        ended=status.clock(state, state.now),
        fights=list(chronicle.fights.values()),
        between=chronicle.between,
        hardest_blow=chronicle.hardest,
        heroes=list(({c.id: Deeds(c.name) for c in party} | chronicle.deeds).values()),
        rulings=[
            *_rulings(timeline, first, last, chronicle, [c.name for c in unseen]),
            *chronicle.house_rules,
            *chronicle.overrides,
        ],
        notes=chronicle.notes,
        party=[_shown(state, c, for_players) for c in party],
        pools=dict(RULE_SETS[state.rules].labels),
    )


def _shown(state: State, c: Character, for_players: bool) -> status.CharacterStatus:
    found = status.character(state, c)
    return secrecy.character(found) if for_players else found


def _rulings(timeline: Timeline, first: int, last: int, chronicle: Chronicle, unseen: list[str]) -> list[str]:
    """Those made during the session. Players get only those on its entries that they could see for themselves."""
    survey = timeline.history.survey(first - 1)
    live = [link for link in reversed(survey.links) if link.entry not in survey.voided]
    ruled, said = {link.target for link in live if link.kind == "resolve"}, []

    def text_of(number: int) -> str:
        reference = timeline.journal.entry(number).entry.reference
        return reference.text if reference else ""

    for link in (each for each in live if each.entry <= last):
        dispute = timeline.history.link(link.target) if link.kind == "resolve" else link
        if link.kind == "dispute" and link.entry not in ruled:
            about, words = link.target, f'"{text_of(link.entry)}" awaits a ruling.'
        elif link.kind == "resolve" and dispute and dispute.kind == "dispute":
            about, words = dispute.target, f'"{text_of(dispute.entry)}" Ruled: {text_of(link.entry)}'
        elif link.kind == "resolve" and not chronicle.for_players:
            about, words = link.target, f"It was doubtful, and stands: {text_of(link.entry)}"
        else:
            continue
        names_the_unseen = any(searchable(name) in searchable(words) for name in unseen)
        if not chronicle.for_players or (about in chronicle.open_entries and not names_the_unseen):
            said.append(f"On #{about}: {words}")
    corrections = [link for link in live if link.kind in CORRECTIONS and link.entry <= last]
    if corrections and not chronicle.for_players:
        reasons = "; ".join(dict.fromkeys(filter(None, (text_of(link.entry) for link in corrections[:20]))))
        said.append(f"{counted(len(corrections), 'correction')}{f': {reasons}' if reasons else '.'}")
    return said
