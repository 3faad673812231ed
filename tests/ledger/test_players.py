"""What `Campaign` lets a player do and see."""

import pytest
from msgspec import json

import ledger as w

ANA = w.Player("Ana")
SECRETS = ("7351", "6234", "1117", "947", "phylactery")


@pytest.fixture
def campaign(ana):
    ana.play(
        "add Bo --level 1 --con 10 --vp 5\nadd Lich --level 17 --con 83 --vp 7351 --npc\n"
        "combat start ana=1 lich=947\nhit lich 1117\nhit ana,lich 2 --note phylactery"
    )
    with w.Campaign.open(ana.location) as campaign:
        yield campaign


def test_a_player_records_for_their_own_character_and_signs_as_them(campaign):
    entry = campaign.record(w.Act("Ana"), asker=ANA, author="GM").entry
    assert campaign.why(entry).now.author == "Ana"


@pytest.mark.parametrize(
    "call",
    [
        lambda c: c.record(w.Act("Bo"), asker=ANA),
        lambda c: c.record(w.Act("Nobody"), asker=ANA),
        lambda c: c.record(w.Act("Ana"), asker=w.Player()),
        lambda c: c.record(w.Act("Lich"), asker=w.Player("Lich")),
        lambda c: c.record(w.Undo(), asker=ANA),
        lambda c: c.record(w.Hit("Lich", 5), asker=ANA),
        lambda c: c.record(w.SecondWind("Ana", override="please"), asker=ANA),
        lambda c: c.character("Lich", asker=ANA),
        lambda c: c.status("npcs", asker=ANA),
        lambda c: c.log("Lich", asker=ANA),
        lambda c: c.why(6, asker=ANA),
        lambda c: c.why_value("Lich", "vp", asker=ANA),
        lambda c: c.forecast("all", asker=ANA),
        lambda c: c.replay(asker=ANA),
        lambda c: c.audit(asker=ANA),
        lambda c: c.what_if("night_gap", 8, asker=ANA),
    ],
)
def test_all_else_is_forbidden(campaign, call):
    with pytest.raises(w.Refusal) as caught:
        call(campaign)
    assert (caught.value.code, campaign.newest) == ("forbidden", 7)


@pytest.mark.parametrize(
    "call",
    [
        lambda c, asker: c.status(asker=asker),
        lambda c, asker: c.log(asker=asker),
        lambda c, asker: c.why(7, asker=asker),
        lambda c, asker: c.why_value("Ana", "vp", asker=asker),
    ],
)
def test_a_player_sees_no_npcs_number_and_no_note_where_the_gm_does(campaign, call):
    def secrets_shown_to(asker):
        shown = json.encode(call(campaign, asker)).decode()
        assert "Ana" in shown
        return [secret for secret in SECRETS if f":{secret}" in shown or f'"{secret}' in shown or f" {secret}" in shown]

    assert secrets_shown_to(None)
    assert secrets_shown_to(ANA) == []
