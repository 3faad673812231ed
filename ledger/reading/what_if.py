"""The campaign as it would be, had an option always had another value."""

from ledger.reading.states.timeline import Timeline
from projections.fold import fold
from projections.refusal import Refusal, advise
from projections.rulesets import RULE_SETS
from projections.state import State
from projections.stored.entries import Setting
from projections.views import accounts, changes, status
from projections.views.reports import Divergence, WhatIf
from projections.workings import Workings

_MOST_EXAMPLES = 10


def what_if(timeline: Timeline, name: str, value: Setting) -> WhatIf:
    option = RULE_SETS[timeline.present.rules].option(name)
    value = option.read(value)
    if option.changes_dice:
        raise Refusal(
            f"{option.name} changes which dice are rolled, and the past cannot be rolled again.",
            advise("Change it from now on", "house-rule", option=option.name, value=value),
            code="not-allowed",
        )
    actual, otherwise = State(), State(pinned={option.name: value})
    differing, examples = [], list[Divergence]()
    for place, recorded in timeline.view().slots(0, timeline.newest):
        both = fold(actual, recorded, place), fold(otherwise, recorded, place)
        if _result(both[0]) != _result(both[1]):
            differing.append(place)
            if len(examples) < _MOST_EXAMPLES:
                examples.append(Divergence(*map(accounts.account, both)))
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
