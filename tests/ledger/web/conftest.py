import pytest

import ledger as w
from ledger.table.table import Table


@pytest.fixture
def table(ana):
    with w.Campaign.open(ana.location) as campaign:
        yield Table(campaign)
