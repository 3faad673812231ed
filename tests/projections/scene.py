"""Given, when, then: a state, and the fold. There is no command line here, and no store."""

import pytest

from ledger.writing import drafts
from ledger.writing.context import Context, Leniency
from ledger.writing.dice import DiceRoller, Thrown
from ledger.writing.founding import first_entry
from projections.gametime.calendars import CALENDARS
from projections.refusal import Refusal
from projections.state import State
from projections.views import status

_SIGNATURE = drafts.Signature("GM", "", "", dry_run=False)


class Scene:
    """A command serves only to spell the facts that are folded."""

    def __init__(self, rules, *commands, start=None):
        self.state, self.entries = State(), 0
        self._fold(first_entry(rules, {}, CALENDARS["days"], start), Leniency())
        self.given(*commands)

    def _fold(self, plan, leniency):
        draft = drafts.from_plan(self.state, self.entries + 1, plan, _SIGNATURE, leniency)
        self.state, self.entries = draft.present, self.entries + 1
        return draft.receipt

    def given(self, *commands):
        for command in commands:
            self.when(command)

    def when(self, command):
        context = Context(self.state, self.state, DiceRoller(self.entries + 1, Thrown()))
        return self._fold(command._checked_plan(context), context.leniency)

    def then(self, name, *, has=(), lacks=(), **numbers):
        [c] = [status.character(self.state, each) for each in self.state.active.values() if each.name == name]
        found = {key: getattr(c, key) for key in numbers}
        if "owes" in found:
            found["owes"] = [(each.check, each.dc) for each in c.owes]
        assert found == numbers
        assert set(has) <= set(c.conditions)
        assert not set(lacks) & set(c.conditions)

    def refuses(self, command, code):
        with pytest.raises(Refusal) as caught:
            self.when(command)
        assert caught.value.code == code, caught.value.message
