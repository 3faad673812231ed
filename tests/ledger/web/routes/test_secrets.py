"""No marked secret reaches a seat or the shared screen."""

import pytest
from hypothesis import given, settings

from ledger.web.app import make_app
from ledger.web.serving import guard
from ledger.web.serving.network import ServedTable
from tests import generated_play as play
from tests import marked_secrets as secrets
from tests.harness import RULE_SETS
from tests.ledger.web.visiting import as_gm, as_player


def all_that_a_seat_gets(client, headers, newest):
    for command in secrets.ATTEMPTS:
        yield command, client.post("/api/commands", json={"command": command, "dry_run": True}, headers=headers)
        yield command, client.post("/seat/do", data=command, headers=headers)
    yield "JSON", client.post("/api/commands", json={"command": secrets.ATTEMPTS[8]}, headers=headers)
    routes = ["/players", "/seat", "/seat/history", "/api/status", "/api/log?all", "/api/log?search=z", "/api/recap"]
    routes += [f"/api/status?at={newest - 1}", "/api/status?retired", "/api/status?targets=Z", "/api/log?kind=effect"]
    routes += ["/api/log?players&last=99", "/api/sheet", "/api/sheet?targets=Ghoul", "/seat/action"]
    routes += [f"/seat/why?subject={each}" for each in ("vp", "wp", "temp", "rest", "second-wind", "dazed", "z")]
    routes += [f"/{way}/why/{entry}" for entry in range(5, newest + 9) for way in ("seat", "api")]
    for route in routes:
        yield route, client.get(route, headers=headers)


@pytest.fixture(autouse=True)
def _never_too_often(monkeypatch):
    monkeypatch.setattr(guard.Throttle, "allows", lambda *_: True)


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=12)
@given(commands=secrets.plays)
def test_no_secret_reaches_a_seat_or_the_shared_screen(rules, commands):
    with play.new_campaign(rules) as campaign:
        secrets.set_up(campaign)
        for command in commands:
            secrets.attempt(campaign, command)
        table = ServedTable(campaign)
        client = make_app(table).test_client()
        assert len(set(secrets.MARKED.findall(client.get("/api/log?last=200", headers=as_gm()).text))) > 3
        assert "zzhoard" in client.get("/api/sheet?targets=Ghoul", headers=as_gm()).text
        statuses = set()
        for asked, response in all_that_a_seat_gets(client, as_player(table, "Cy"), campaign.newest):
            statuses.add(response.status_code)
            secrets.require_none_in(response.text, asked)
        assert {200, 403} <= statuses <= {200, 400, 403}
