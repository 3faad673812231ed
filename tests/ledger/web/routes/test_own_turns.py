"""What a seat asks, warns of and tells, since a player cannot undo."""

import html
import re

import pytest

from ledger.web.app import make_app
from ledger.web.forms.blow import mode_for
from tests.ledger.web.visiting import as_gm, as_player


@pytest.fixture
def client(table, ana):
    ana.play("""add Ogre --level 4 --con 16 --vp 90 --npc --ac 5
        set ana --ac 10
        action ana sword --attack +10/+5 --damage 4 --crit 19-20
        action ana cure --heal cure-light --cl 1
        action ogre breath --damage 6:fire --save ref:40
        uses ana potion 1
        combat start ana=20 ogre=10""")
    return make_app(table).test_client()


def words_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def seen(client, table, path="/seat"):
    return words_of(client.get(path, headers=as_player(table, "Ana")).text)


def pressed(client, table, **fields):
    return client.post("/seat/do", data=fields, headers=as_player(table, "Ana")).json


def deed(title, target, **dice):
    return {"mode": mode_for(["Ana"], title), "targets": target, **dice}


@pytest.mark.parametrize(
    ("fields", "asked"),
    [
        (deed("sword", "Ogre", roll="19:2", dealt="8"), "That may be a critical"),
        (deed("sword", "Ogre", roll="3,19", dealt="4,8"), "That may be a critical"),
        (deed("cure", "Ogre"), "This may heal Ogre."),
        (deed("cure", "Ana"), "Ana is unhurt."),
        ({"verb": "heal", "targets": "Ana", "source": "potion"}, "Ana is unhurt."),
    ],
)
def test_what_looks_like_a_slip_waits_to_be_confirmed(client, table, fields, asked):
    reply = pressed(client, table, **fields)
    assert (asked in words_of(reply["html"]), reply["confirms"], table.campaign.newest) == (True, 9, 9)
    assert pressed(client, table, **fields, confirmed="yes", seen=9)["entry"] == 10


@pytest.mark.parametrize(
    "fields",
    [
        deed("sword", "Ogre", roll="18", dealt="8"),
        deed("sword", "Ogre", roll="19:12"),
        deed("cure", "Ana"),
        {"verb": "heal", "targets": "Ana", "source": "potion"},
    ],
)
def test_an_ordinary_deed_is_not_asked_about(client, table, ana, fields):
    ana("hit ana 1")
    assert pressed(client, table, **fields)["entry"] == 11


def test_the_wounded_are_told_on_their_turn_what_acting_costs(client, table, ana):
    assert "If you take an action" not in seen(client, table)
    ana("hit ana 35")
    wounds = table.campaign.character("Ana").wp
    assert f"If you take an action: WP {wounds} → {wounds - 1}" in seen(client, table)
    ana("next")
    assert "If you take an action" not in seen(client, table)


def test_one_who_is_kept_to_one_attack_is_told_why(client, table, ana):
    ana("condition ana staggered")
    reply = pressed(client, table, **deed("sword", "Ogre", roll="15,15"))
    assert "makes 1 attack, since Ana is staggered" in reply["message"]


def test_the_fight_so_far_has_a_save_that_was_rolled_for_them_and_no_bare_turn(client, table, ana):
    ana.play("next\ndo ogre breath ana\nnext")
    page = seen(client, table)
    assert [each.entry for each in table.fight_so_far() if each.verb == "next"] == [12]
    assert "Reflex save against breath, rolled for them" in page


def test_what_was_first_recorded_keeps_its_own_author(client, table, ana):
    ana("hit ana 9")
    entry = pressed(client, table, verb="heal", targets="Ana", source="potion", total=3)["entry"]
    ana(f"amend {entry} -- heal ana potion --total 5")
    now, _, first = seen(client, table, f"/seat/why/{entry}").partition("As first recorded")
    assert ("Recorded by the GM" in now, "Recorded by Ana" in first) == (True, True)


def test_a_ruling_is_the_gms_own_until_it_is_marked_for_the_players(client, table, ana):
    ana("hit ana 9")
    dispute = pressed(client, table, verb="dispute", entry=10, text="no")["entry"]
    page = client.get(f"/form?verb=resolve&dispute={dispute}", headers=as_gm()).text
    [box] = re.findall(r'<input[^>]*name="players"[^>]*>', page)
    assert "checked" not in box


def test_two_saves_of_one_name_have_one_button_since_they_are_settled_in_order(client, table, ana):
    ana.play("next\ndo ogre breath ana\ndo ogre breath ana")
    seat, gm = seen(client, table), words_of(client.get("/", headers=as_gm()).text)
    assert (seat.count("You owe a Reflex save"), "Then you owe 1 more." in seat) == (1, True)
    assert (gm.count("Roll: Reflex save"), "DC 40 and 1 more" in gm) == (1, True)


def test_the_gm_is_offered_no_second_way_to_pay_for_an_action(client, table, ana):
    ana.play("hit ana 35\nnext")
    said = client.post("/do", data={"verb": "next"}, headers=as_gm()).json["html"]
    assert ("an action costs 1 WP" in said, "verb=act" in said) == (True, False)
