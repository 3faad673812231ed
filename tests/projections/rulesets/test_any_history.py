"""Any history can be folded under any rule set, and what that lacks is stranded."""

import shutil

import pytest

import ledger as w
from projections.fold import fold
from projections.state import State
from projections.views import accounts, status
from tests.harness import ROOT, RULE_SETS

STORED = sorted((ROOT / "tests/released").glob("*/every-entry/*.db"))


def folded(stored, rules):
    state = State(rules)
    with w.Campaign.open(shutil.copy(stored, "copy.db")) as campaign:
        for place, recorded in campaign._fresh().view().slots(0, campaign.newest):
            yield accounts.account(fold(state, recorded, place))
    assert status.status(state, 0, state.everyone()).rules == rules


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_released_campaign_folds_under(rules):
    lacked = {
        each.reason
        for stored in STORED
        for told in folded(stored, rules)
        for each in told.stranded
        if each.code == "not-in-rules"
    }
    assert (f"{rules} has no attack." in lacked) == (rules != "dragon-heresy")
    assert (f"{rules} has no mercy." in lacked) == (rules != "bloodied")
    assert (f"{rules} has no second-wind." in lacked) == (rules not in ("bloodied", "dragon-heresy"))
