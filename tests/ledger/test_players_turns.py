"""What a player may do on their turn, and what they are told of it."""

import pytest
from msgspec import json

import ledger as w
from tests.harness import RULE_SETS

ANA = w.Player("Ana")
FIGHT = """
    add Ana --level 3 --con 14 --vp 20 --ac 15
    add Bo --level 3 --con 14 --vp 20 --ac 15
    add Ogre --level 4 --con 16 --vp 40 --ac 17 --dr 3/- --npc
    add Spy --level 1 --con 10 --vp 5 --ac 10 --npc
    hide spy
    action party sword --attack +6 --damage 1d8+3
    action ana blast --damage 2d6 --save ref:13
    combat start ana=20 ogre=10 bo=5
"""


@pytest.fixture
def campaign(game):
    game.play(f"init\n{FIGHT}")
    with w.Campaign.open(game.location) as campaign:
        yield campaign


def refusal_of(campaign, command, **more):
    newest = campaign.newest
    with pytest.raises(w.Refusal) as refused:
        campaign.record(command, asker=ANA, **more)
    assert campaign.newest == newest
    return refused.value.code, refused.value.message


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_turn_is_theirs_and_tells_their_own_numbers_alone(game, rules):
    game.play(f"init --rules {rules}\n{FIGHT}")
    with w.Campaign.open(game.location) as campaign:
        told = campaign.record(w.Do("Ana", "sword", "Ogre", roll="12", amount="9"), asker=ANA)
        assert (told.author, told.attacks[0].result, "own dice" in told.headline) == ("Ana", "hit", True)
        assert "Ogre" not in [change.name for change in told.changes]
        assert "AC 17" not in json.encode(told).decode()
        assert "AC 17" in json.encode(campaign.why(told.entry)).decode()
        campaign.record(w.Next(), asker=ANA)
        assert refusal_of(campaign, w.Next())[0] == "forbidden"
        assert refusal_of(campaign, w.Do("Ana", "sword", "Ogre"))[0] == "forbidden"
        campaign.record(w.Do("Ana", "sword", "Ogre", free=True), asker=ANA)
        campaign.record(w.Undo(3))
        assert campaign.status(asker=ANA).others[0].health == "unhurt"


@pytest.mark.parametrize(
    "command",
    [
        *(w.Do("Ana", "sword", "Ogre", **{word: True}) for word in ("hit", "miss", "crit")),
        w.Do("Ana", "sword", "Ogre", seed=4),
        w.Do("Ana", "sword", "Ogre", override="I say so"),
        w.Do("Ana", "blast", "Ogre", saves={"Ogre": 1}),
        w.Do("Bo", "sword", "Ogre", free=True),
        w.Action("Bo", "axe", attack="+9", damage="1d12"),
        w.Next(to="Bo"),
    ],
)
def test_what_is_the_gms_is_forbidden(campaign, command):
    assert refusal_of(campaign, command)[0] == "forbidden"


def test_there_is_no_trying_out_against_an_npc(campaign):
    assert refusal_of(campaign, w.Do("Ana", "sword", "Ogre"), dry_run=True)[0] == "forbidden"
    with pytest.raises(w.Refusal, match="Only the GM"):
        campaign.odds(w.Do("Ana", "sword", "Ogre"), asker=ANA)


def test_a_hidden_target_is_as_an_unknown_one_and_no_pattern_reaches_it(campaign):
    hidden, unknown = (refusal_of(campaign, w.Do("Ana", "sword", name)) for name in ("Spy", "Spx"))
    assert (hidden[0], hidden[1].replace("Spy", "Spx")) == unknown
    campaign.record(w.Do("Ana", "blast", "npcs"), asker=ANA)
    assert campaign.character("Spy").vp == 5


@pytest.mark.parametrize(
    ("line", "read"),
    [("+1 rapier +8/+3 (1d6+4/18–20)", ([8, 3], 18, False)), ("light crossbow −1 (1d8/19-20)", ([-1], 19, True))],
)
def test_a_player_pastes_a_line_from_their_sheet(campaign, line, read):
    campaign.record(w.Action("Ana", line=line), asker=ANA)
    action = campaign.sheet(asker=ANA).characters[0].actions[-1]
    assert (action.attack, action.threat, action.ranged) == read


@pytest.mark.parametrize(("lost", "word"), [(0, "unhurt"), (1, "hurt"), (27, "hurt"), (28, "badly hurt"), (99, "down")])
def test_a_foes_health_is_a_word_for_both_pools_together(campaign, game, lost, word):
    campaign.record(w.Hit("Ogre", lost, types="fire"))
    assert [(each["name"], each["health"]) for each in game.json("status --players")["others"]] == [("Ogre", word)]
    assert campaign.status(asker=w.Player("Ana", sees_health=False)).others[0].health is None


def test_the_players_log_can_be_pasted_into_a_chat(campaign, game):
    game.play("hit ogre 33 --by ana\nhit spy 1\nhit bo 4 --by spy --note hush")
    told = game("log --players") + game("status --players")
    assert ("Ogre is badly hurt" in told, "Someone hits Bo for 4" in told) == (True, True)
    assert [word for word in ("Spy", "hush", "40", "DR") if word in told] == []
