"""What the table is told of an entry: as it is written, and again for whoever follows the campaign."""

from typing import Any

from msgspec.structs import asdict, replace

from ledger.reading.doubtful import in_words, unjudged
from ledger.reading.states.timeline import Timeline
from ledger.reading.states.view import View
from projections.fold import fold
from projections.refusal import advise
from projections.rules.core import checks
from projections.state import State
from projections.stored.entries import Recorded, Reference, TurnStarted
from projections.stored.events import Did
from projections.views import accounts, attacks, changes, status
from projections.views.accounts import Account, Standing
from projections.views.attacks import Rejudged
from projections.views.downtime import convalescence
from projections.views.reports import Receipt
from projections.workings import Workings

_MOST_SHOWN = 20
_LEAVES_THEM: dict[str, Standing] = {"undo": "undone", "void": "voided"}


def of_stored(timeline: Timeline, number: int, before: State) -> tuple[Receipt, State]:
    """With the state that it led to."""
    recorded, view = timeline.journal.entry(number), timeline.view(number)
    reference = recorded.entry.reference
    if reference is None:
        work = fold(before.copy(), recorded, number)
        return of_play(before, work), work.state
    if reference.kind in ("amend", "insert"):
        place = reference.target if reference.kind == "amend" else number
        about = [accounts.account(fold(*view.reach(place), place))]
    else:
        about = aimed_at(timeline.view(number - 1), before, reference)
    after = view.end()
    return of_reference(view, recorded, before, after, about), after


def of_play(before: State, work: Workings) -> Receipt:
    after, entry = work.state, work.recorded.entry
    up = after.find(entry.happening.who) if isinstance(entry.happening, TurnStarted) else None
    receipt = _receipt(
        accounts.account(work),
        before,
        after,
        combat=status.combat_status(after) if entry.verb == "combat" else None,
        up=status.character(after, up) if up else None,
        downtime=convalescence(work) if entry.verb == "downtime" else [],
    )
    roller = after.find(work.recorded.events[0].who) if entry.verb == "check" else None
    if roller and checks.has_rolled_this_round(work, roller):
        others = [name for name in receipt.prompted if name != roller.name]
        return replace(receipt, prompted=others, rolled_this_round=True)
    return receipt


def aimed_at(view: View, state: State, reference: Reference) -> list[Account]:
    """The entries that a reference is about. Unless it is undone or redone, one that was amended is shown so."""
    numbers, found = (reference.entries or (reference.target,))[:_MOST_SHOWN], []
    amended = {} if reference.kind in ("undo", "redo") else view.history.survey(min(numbers) - 1, view.newest).amended
    for number in numbers:
        recorded, standing = view.entry(amended.get(number, number)), _LEAVES_THEM.get(reference.kind, "stands")
        found.append(replace(accounts.as_stored(state, recorded, standing, deed=number in amended), entry=number))
    return found


def of_reference(view: View, recorded: Recorded, old: State, new: State, about: list[Account]) -> Receipt:
    """`view` ends with this entry."""
    was, now = old.archive.stranded, new.archive.stranded
    no_longer = was.keys() - now.keys()
    survey = view.history.survey(min(no_longer, default=view.newest) - 1, view.newest)
    doubtful = unjudged(view, new.archive.doubtful.keys() - old.archive.doubtful.keys())
    strike_out = advise("What is doubtful keeps its effect. To strike it out", "void", entry=doubtful)
    return _receipt(
        accounts.as_stored(new, recorded),
        old,
        new,
        about=about,
        changes=changes.compare(old, new, changes.differing(old, new)),
        shifts=changes.surroundings(old, new),
        stranded=accounts.stranded(new, [place for place in now if now[place] != was.get(place)]),
        freed=sorted(place for place in no_longer if survey.holds(place) and place not in survey.voided),
        doubtful=in_words(view, new, doubtful),
        rejudged=_rejudged(view, old, new),
        advice=[strike_out] if doubtful else [],
    )


def _rejudged(view: View, old: State, new: State) -> list[Rejudged]:
    """Of the entries that stand in the same form on both sides."""
    was, now, found = old.archive.rejudged, new.archive.rejudged, []
    places = sorted(place for place in was.keys() | now.keys() if was.get(place) != now.get(place))
    sides = [view.history.survey(places[0] - 1, newest) for newest in (view.newest - 1, view.newest)] if places else []
    for place in places:
        stands = all(place <= side.newest and side.holds(place) and place not in side.voided for side in sides)
        if stands and sides[0].amended.get(place) == sides[1].amended.get(place):
            as_told = (was.get(place) or now[place])[0]
            before, after = (side[place][1] if place in side else as_told for side in (was, now))
            # Only a critical calls for reading the entry, and a deep correction may change thousands.
            has_a_critical = any(result == "critical" for *_, result in (*before, *after))
            is_typed = has_a_critical and _has_typed_damage(view.entry(sides[1].amended.get(place, place)))
            found += attacks.rejudged(new, place, before, after, damage_was_typed=is_typed)
    return found


def _has_typed_damage(recorded: Recorded) -> bool:
    return any(isinstance(event, Did) and any(event.amounts) for event in recorded.events)


def _receipt(account: Account, before: State, after: State, **more: Any) -> Receipt:
    owing = [status.character(after, c) for c in after.active.values() if status.owed(after, c)]
    touched = {change.name for change in account.changes}
    if account.verb == "next" and account.turn:
        touched.add(account.turn)
    prompted = [c.name for c in owing if c.name in touched or _owes_anew(before, c)]
    return Receipt(**{**asdict(account), "combat": None, "prompted": prompted, **more}, dry_run=False, owing=owing)


def _owes_anew(before: State, now: status.CharacterStatus) -> bool:
    def checks_in(owes: list[status.Owed]) -> list[status.Owed]:
        return [replace(each, rolled_this_round=False) for each in owes]

    return now.id not in before.active or checks_in(status.owed(before, before.active[now.id])) != checks_in(now.owes)
