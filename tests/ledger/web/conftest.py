import pytest

import ledger as w
from ledger.web.serving.network import ServedTable


@pytest.fixture
def table(ana):
    with w.Campaign.open(ana.location) as campaign:
        yield ServedTable(campaign)
