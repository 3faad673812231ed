"""Reading the history back: the log, a replay, the audit, and the state at another time."""

from collections import deque
from collections.abc import Callable, Iterator
from heapq import merge

from msgspec.structs import replace

from ledger.reading.timeline import Timeline, View
from projections.entries import Recorded, Setting, TimePassed
from projections.fold import finish_time, fold
from projections.gametime.dates import read_time
from projections.gametime.durations import DAY
from projections.history import CORRECTIONS, JUMPS, Standing
from projections.refusal import Refusal
from projections.rules.protocol import Workings
from projections.rulesets import RULE_SETS
from projections.state import State, in_order
from projections.views import accounts, changes, status
from projections.views.accounts import Account
from projections.views.reports import Audit, Divergence, Frame, Replay, WhatIf
from projections.vocabulary import VERBS
from projections.words import listed, shown, word_key

_MOST_EXAMPLES = 10
_MOST_FRAMES = 10_000


def latest(
    view: View, wanted: Callable[[Workings], bool], most: int, since: int = 0
) -> Iterator[tuple[int, list[Workings]]]:
    """Stretch by stretch, the latest first: its floor, and the last `most` of its tables that are wanted."""
    for floor, through, state in view.backwards():
        began, found = state.now, deque[Workings](maxlen=most)
        for table in view.play(state, floor, through):
            if state.now >= since and wanted(table):
                table.state = state.copy()
                found.append(table)
        yield floor, list(found)
        if began < since:
            return


def standing_of(line: Standing, number: int) -> str:
    if not line.holds(number):
        return "undone"
    return "voided" if number in line.voided else "replaced" if number in line.amended else "stands"


def verb(typed: str | None) -> str | None:
    """The verb that an entry is filed under."""
    if typed is None:
        return None
    key = word_key(typed.strip().partition(" ")[0] if typed.startswith("combat ") else typed)
    if found := [each for each in VERBS if word_key(each) == {"travel": "downtime", "critical": "crit"}.get(key, key)]:
        return found[0]
    raise Refusal(f"No entry is of the kind {shown(typed)}.", f"The kinds are {listed(VERBS, most=50)}.")


def log(
    timeline: Timeline, who: set[str] | None, last: int, kind: str | None, since: int, everything: bool
) -> list[Account]:
    view, history, present = timeline.view(), timeline.history, timeline.present

    def concerns(recorded: Recorded, verb: str, touched: set[str]) -> bool:
        touched |= {event.who for event in recorded.events}
        return kind in (None, verb) and (who is None or not who.isdisjoint(touched))

    def wanted(work: Workings) -> bool:
        return concerns(work.recorded, work.recorded.entry.verb, set(work.changes))

    def unfolded(floor: int, through: int, most: int) -> Iterator[Account]:
        """Newest first: the entries that are in no slot of their own."""
        line = history.line(floor)
        numbers = {link.entry for link in line.links if link.entry not in line.voided}
        if everything or kind in JUMPS:
            numbers |= {*line.voided, *line.amended, *(n for low, high in line.gaps for n in range(low, high + 1))}
        for number in sorted((number for number in numbers if floor < number <= through), reverse=True):
            recorded = view.entry(number)
            entry, reference = recorded.entry, recorded.entry.reference
            touched = {outcome.who for outcome in entry.outcome}
            if who is not None and reference and reference.kind not in JUMPS:
                touched |= {event.who for event in view.entry(reference.target).events}
            if (
                most
                and entry.clock_after >= since
                and concerns(recorded, reference.kind if reference else entry.verb, touched)
            ):
                most -= 1
                jump = history.kind(number) in JUMPS
                yield accounts.as_stored(present, recorded, "stands" if jump else standing_of(line, number))

    found: list[Account] = []
    through = view.newest
    for floor, tables in latest(view, wanted, last, since):
        most = last - len(found)
        folded = [(history.anchor(work.place), accounts.account(work)) for work in tables[-most:]]
        others = [(account.entry, account) for account in unfolded(floor, through, most)][::-1]
        found[:0] = [account for _, account in merge(others, folded, key=lambda pair: pair[0])]
        if len(found) >= last:
            break
        through = floor
    return found[-last:]


def past_moment(state: State, typed: str, date_alone: int = 0) -> int:
    return read_time(typed, state.calendar, state.start, state.now, past=True, date_alone=date_alone)


def moment_on(state: State, typed: str) -> int:
    """A date alone is the end of that day, or now if that is today."""
    opens, probe = (past_moment(state, typed, at) for at in (0, 1))
    ends = opens if probe == opens else opens + DAY - 1
    if opens > state.now or ends < state.start:
        asked, first, last = map(state.calendar.write, (opens, state.start, state.now))
        raise Refusal(f"{asked} is outside the campaign, which runs from {first} to {last}.")
    return min(ends, state.now)


def state_on(view: View, moment: int) -> tuple[State, int]:
    """The corrected state at a game time, and the last entry that it takes in."""
    floor, state = next(view.starts(lambda label: label.now <= moment))
    reached = floor
    for place, recorded in view.slots(floor, view.newest):
        action = recorded.entry.action
        if state.rules and finish_time(state, action) > moment:
            if isinstance(action, TimePassed) and state.now < moment:
                fold(state, recorded, place, stop=moment)
                reached = place
            break
        fold(state, recorded, place)
        reached = place
    state.now = moment
    return state, reached


def replay(timeline: Timeline, combat: int | None, first: int | None, last: int | None) -> Replay:
    history, present, view = timeline.history, timeline.present, timeline.view()
    starts = present.archive.combats
    if combat is not None and (first, last) != (None, None):
        raise Refusal("--combat does not go with --from or --to.", "Give one or the other.")
    if first is None and last is None:
        if not starts:
            raise Refusal("There has been no combat.", "Replay any entries: wounds replay --from 2 --to 10")
        combat = len(starts) if combat is None else combat
        if not 1 <= combat <= len(starts):
            raise Refusal(f"There is no combat {combat}: they run from 1 to {len(starts)}.")
        first, title = starts[combat - 1], f"Combat {combat}"
    else:
        first, last = (
            timeline.existing(1 if first is None else first),
            timeline.existing(view.newest if last is None else last),
        )
        title = f"Entries {first} to {last}"
    low, high = (
        history.place_anchor(first),
        view.newest if last in (None, view.newest) else history.place_anchor(last or 0),
    )
    if low > high:
        raise Refusal(f"#{first} comes after #{last}.", "Swap --from and --to.")
    state, _ = view.play_from(low)
    frames: list[Frame] = []
    cast: dict[str, None] = {}
    for work in view.play(state, low - 1, high):
        if not frames and work.place != first and (combat or first != low) and history.anchor(work.place) == low:
            continue
        going_on = state.combat is not None and state.combat.number == combat
        if combat and not going_on and work.recorded.entry.verb == "combat" and work.recorded.events:
            break
        cast |= dict.fromkeys(work.changes)
        seen = in_order(
            c for who in cast if (c := state.find(who)) and (combat or who in work.changes or not c.retired)
        )
        frames.append(Frame(accounts.account(work), [status.character(state, c) for c in seen]))
        if len(frames) > _MOST_FRAMES:
            raise Refusal(f"The limit for a replay is {_MOST_FRAMES:,} entries.", "Choose fewer with --from and --to.")
        if (combat and not going_on) or (work.place == last and last != high):
            break
    return Replay(title, combat, dict(RULE_SETS[present.rules].labels), frames)


def audit(timeline: Timeline) -> Audit:
    history, present, line = timeline.history, timeline.present, timeline.history.line()
    live = [link for link in reversed(line.links) if link.entry not in line.voided]
    referring = {link.entry: accounts.as_stored(present, timeline.journal.entry(link.entry)) for link in live}
    deeds: dict[int, Account] = {}
    for number in history.audited:
        link = history.link(number)
        place = link.target if link and link.kind == "amend" else number
        if line.holds(number) and place not in line.voided and line.amended.get(place, place) == number:
            deeds[place] = replace(accounts.as_stored(present, timeline.journal.entry(number), deed=True), entry=place)
    disputes = [link.entry for link in live if link.kind == "dispute"]
    ruled = {link.target for link in live if link.kind == "resolve"}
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
    )


def what_if(timeline: Timeline, name: str, value: Setting) -> WhatIf:
    option = RULE_SETS[timeline.present.rules].option(name)
    value = option.read(value)
    if option.changes_dice:
        raise Refusal(
            f"{option.name} changes which dice are rolled, and the past cannot be rolled again.",
            f"To change it from now on: wounds house-rule {option.name}={value}",
        )
    actual, otherwise = State(), State(pinned={option.name: value})
    differing, examples = [], list[Divergence]()
    for place, recorded in timeline.view().slots(0, timeline.newest):
        tables = fold(actual, recorded, place), fold(otherwise, recorded, place)
        if _result(tables[0]) != _result(tables[1]):
            differing.append(place)
            if len(examples) < _MOST_EXAMPLES:
                examples.append(Divergence(*map(accounts.account, tables)))
    return WhatIf(
        option.name,
        value,
        differing,
        examples,
        changes.compare(actual, otherwise, changes.differing(actual, otherwise)),
        changes.surroundings(actual, otherwise),
        status.status(otherwise, timeline.newest, otherwise.everyone()),
    )


def _result(work: Workings) -> object:
    return len(work.refused), [
        (status.outcome(work.state, c), status.owed(work.state, c)) for _, c in work.changes.values()
    ]
