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


def test_a_player_is_not_told_an_npcs_level_or_the_reason_for_an_adjustment(campaign):
    campaign.record(w.Adjust("Ana", "wp=3", "a cursed ring"))
    campaign.record(w.Heal("Ana", "cure-light", by="Lich"))
    for asker, is_told in ((None, True), (ANA, False)):
        shown = json.encode(campaign.log(asker=asker)).decode()
        assert ("cursed" in shown, "level 17" in shown) == (is_told, is_told)


def test_a_secret_effect_is_never_named_to_its_bearers_player(campaign):
    first = campaign.newest + 1
    campaign.record(w.Define("lycanthropy", save="fort:30", damage="1:wis", temp=2, dr="1/-", absorbs=9, secret=True))
    campaign.record(w.Hit("Ana", 1, inflicts="lycanthropy"))
    campaign.record(w.Condition("Ana", "lycanthrope", rounds=1, secret=True))
    answers = [campaign.record(w.Check("Ana", roll=2), asker=ANA)]
    for command in (w.Hit("Ana", 5), w.Next(), w.Next(), w.Next(), w.Next(), w.Next(), w.Next()):
        campaign.record(command)
    answers += [campaign.status(asker=ANA), campaign.character("Ana", asker=ANA), campaign.status(asker=w.Player())]
    with pytest.raises(w.Refusal):
        campaign.why_value("Ana", "lycanthropy", asker=ANA)
    campaign.record(w.Effect("Ana", "lycanthropy", remove=True))
    answers += [
        campaign.log(asker=ANA),
        campaign.why(first + 1, asker=ANA),
        campaign.why_value("Ana", "wis", asker=ANA),
    ]
    assert "lycanthrop" in json.encode(campaign.log()).decode()
    assert "lycanthrop" not in json.encode(answers).decode()
    assert answers[2].ability_damage["wis"] > 0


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


def test_a_player_is_told_of_their_own_dispute_and_not_the_reason_for_a_correction(campaign):
    campaign.record(w.Dispute(7, "I had cover"), asker=ANA)
    campaign.record(w.Dispute(7, "the phylactery"))
    entry = campaign.record(w.Amend(7, w.Hit("Ana", 1), reason="the phylactery")).entry
    shown = json.encode([campaign.why(each, asker=ANA) for each in (7, entry)]).decode()
    assert ("I had cover" in shown, "phylactery" in shown) == (True, False)


def test_a_shield_is_not_said_to_have_ended_and_a_secret_one_is_not_told_of(campaign):
    campaign.record(w.Effect("Ana", "shield-other", by="Lich", secret=True))
    campaign.record(w.Hit("Ana", 4))
    to_the_gm, to_ana = (json.encode(campaign.why_value("Ana", "vp", asker=each)).decode() for each in (None, ANA))
    assert ("and shares 2" in to_the_gm, "is gone" in to_the_gm, "shares" in to_ana) == (True, False, False)


def test_a_player_is_not_told_the_reason_for_an_override(ana):
    ana.play("hit ana 9\nsecond-wind ana\nhit ana 9\nsecond-wind ana --override 'a secret boon'")
    with w.Campaign.open(ana.location) as campaign:
        assert "a secret boon" in repr(campaign.why(6))
        assert "a secret boon" not in repr(
            [campaign.why(6, asker=w.Player("Ana")), campaign.log(asker=w.Player("Ana"))]
        )


def test_a_player_plays_on_when_their_character_is_renamed(ana):
    with w.Campaign.open(ana.location) as campaign:
        by_name, by_id = w.Player("Ana"), w.Player(campaign.character("Ana").id)
        campaign.record(w.Rename("Ana", "Anastasia"))
        for player in (by_name, by_id):
            assert campaign.record(w.Dispute("Anastasia", "why?"), asker=player).author == "Anastasia"


def test_nobody_gets_a_recap_as_a_player_who_is_not_there(ana):
    with w.Campaign.open(ana.location) as campaign, pytest.raises(w.Refusal, match="Only the GM"):
        campaign.recap(asker=w.Player("Nobody"))
