"""What a seat's key opens, and how keys are kept."""

import json
import re
import stat

import pytest

import ledger as w
from ledger.commands.declaring import catalogue
from ledger.commands.declaring.declaration import fields_of, verb_of
from ledger.table.keys import Keys
from ledger.web.app import make_app
from ledger.web.serving import network
from ledger.web.serving.network import ServedTable
from tests.ledger.web.visiting import as_gm, as_player

OWN = [
    {"verb": "check", "name": "Ana", "roll": 20},
    {"verb": "act", "name": "Ana"},
    {"verb": "use", "name": "Ana", "counter": "rage"},
    {"verb": "heal", "targets": "Ana", "source": "potion"},
    {"verb": "dispute", "entry": 5, "text": "I had cover"},
]
SOUND = {"number": 1, "amount": 1, "entry": 5, "entries": 5, "entry-or-character": 5, "duration": 60,
         "initiatives": {"Ana": 1}, "command": {"verb": "act", "name": "Ana"}}  # fmt: skip


@pytest.fixture
def client(table, ana):
    ana.play("add Anabel --level 1 --con 10 --vp 5\nuses ana rage 2\nhit ana 35\nhit anabel 16\nact anabel\nact ana")
    return make_app(table).test_client()


def send(client, table, command, **more):
    return client.post("/api/commands", json={"command": command, **more}, headers=as_player(table, "Ana"))


def least_of(kind):
    given = {
        field.name: field.choices[0] if field.choices else SOUND.get(field.kind, "Ana")
        for field in fields_of(kind)
        if field.required
    }
    return {"verb": verb_of(kind), **given}


def test_a_seat_is_refused_every_declared_command_but_those_listed(client, table):
    listed = {each["verb"] for each in OWN} | {"do", "action"}
    for kind in catalogue.commands():
        if verb_of(kind) not in listed:
            # Fresh, so that the limit on requests is not what refuses it.
            response = send(make_app(table).test_client(), table, least_of(kind))
            assert (response.status_code, response.json["code"]) == (403, "forbidden"), response.json
    assert table.campaign.newest == 8


def test_a_verb_is_closed_to_seats_unless_it_says_otherwise():
    assert w.Command._players_may is False


@pytest.mark.parametrize("command", OWN, ids=lambda command: command["verb"])
def test_a_seat_records_for_its_own_character_under_its_own_name(client, table, command):
    if command["verb"] == "act":
        table.campaign.record(w.Heal("Ana", "heal"))
    entry = send(client, table, command, author="GM").json["entry"]
    assert table.campaign.why(entry).now.author == "Ana"


@pytest.mark.parametrize("command", OWN, ids=lambda command: command["verb"])
def test_a_seat_is_refused_any_other_character_and_any_override(client, table, command):
    others = ["Anabel", "party", "all", "Ana*", "Ana,Anabel", "Nobody"]
    whom = next(field for field in ("name", "targets", "entry") if field in command)
    attempts = [{**command, whom: other} for other in ([6, 1] if whom == "entry" else others)]
    fields = {field.name for field in fields_of(catalogue.find(command["verb"]))}
    for field, value in {"override": "please", "by": "Anabel", "restore": True}.items():
        if field in fields:
            attempts.append({**command, field: value})
    assert {send(client, table, each).status_code for each in attempts} == {403}
    assert table.campaign.newest == 8


def test_a_seat_reaches_none_of_the_gms_routes(client, table):
    for_seats = ("/seat", "/players", "/static", "/api/status", "/api/log", "/api/why", "/api/recap", "/api/openapi",
                 "/api/commands", "/api/sheet")  # fmt: skip
    rules = [
        r
        for r in client.application.url_map.iter_rules()
        if r.rule.startswith("/seats") or not r.rule.startswith(for_seats)
    ]
    assert len(rules) > 25
    for rule in rules:
        route = re.sub("<.*?>", "1", re.sub(r"<any\((\w+).*?>", r"\1", rule.rule))
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            assert client.open(route, method=method, headers=as_player(table, "Ana")).status_code == 403, route


def test_seats_that_only_read_record_and_ask_nothing(client, table):
    table.seats_write = False
    assert send(client, table, OWN[0]).status_code == 403
    for route, fields in (("/seat/do", OWN[0]), ("/seat/ask", {"verb": "rest"})):
        assert client.post(route, data=fields, headers=as_player(table, "Ana")).json["code"] == "forbidden"
    assert "Roll it" not in client.get("/seat", headers=as_player(table, "Ana")).text


def test_a_request_lapses_when_time_passes_and_cannot_then_be_granted(client, table, ana):
    client.post("/seat/ask", data={"verb": "rest"}, headers=as_player(table, "Ana"))
    [who] = table.requests.open
    ana("rest party")
    reply = client.post("/do", data={"verb": "rest", "targets": "party", "granting": who}, headers=as_gm()).json
    assert (reply["ok"], "lapsed" in reply["message"]) == (False, True)


def test_a_paladin_lays_on_hands_at_his_level_and_from_his_counter(client, table, ana):
    ana.play("add Pal --level 6 --con 12 --vp 40\nuses pal lay-on-hands 4\nuses pal potion 2\nhit pal 19")
    heal = {"verb": "heal", "targets": "Pal", "source": "lay-on-hands"}
    entry = client.post("/seat/do", data=heal, headers=as_player(table, "Pal")).json["entry"]
    assert table.campaign.character("Pal").uses == {"lay-on-hands": 3, "potion": 2}
    assert "3d6" in ana(f"why {entry}")


def test_a_player_finds_the_ruling_on_their_dispute_and_a_blow_that_dr_stopped(client, table, ana):
    ana.play("set ana --dr 5/-\nhit ana 3")
    blow, seat = table.campaign.newest, as_player(table, "Ana")
    assert "hit for 3" in client.get("/seat/history", headers=seat).text
    dispute = client.post("/seat/do", data={"verb": "dispute", "entry": blow, "text": "no"}, headers=seat).json["entry"]
    ana(f"resolve {dispute} 'it stands' --players")
    page = client.get(f"/seat/why/{blow}", headers=seat).text
    assert ("it stands" in page, "the GM" in page) == (True, True)


def test_a_seat_that_floods_is_refused_and_nobody_else_is(client, table):
    ana, anabel = as_player(table, "Ana"), as_player(table, "Anabel")
    assert 429 in (client.get("/api/status", headers=ana).status_code for _ in range(5000))
    assert [client.get("/api/status", headers=who).status_code for who in (anabel, as_gm())] == [200, 200]


def test_a_seat_is_told_when_it_can_lie_down(table, ana):
    ana.play("hit ana 5\nrest\nhit ana 5")
    page = make_app(table).test_client().get("/seat", headers=as_player(table, "Ana")).text
    assert "Day 2 08:00" in page
    assert "Day 2 16:00" not in page


def links_of(game, *flags):
    with game.start("serve", "--port", "0", "--json", *flags) as server:
        links = json.loads(server.stdout.readline())
        server.kill()
    return links["key"], links["seats"]["Ana"]["key"]


def test_keys_outlive_a_restart_until_they_are_replaced(ana):
    first = links_of(ana)
    assert links_of(ana) == first
    assert not set(links_of(ana, "--new-keys")) & set(first)


def test_keys_are_the_users_alone_and_in_no_campaign_or_export(ana):
    keys = links_of(ana)
    folder = Keys().folder
    assert {stat.S_IMODE(each.stat().st_mode) for each in (folder, *folder.iterdir())} == {0o700, 0o600}
    with open(ana.location, "rb") as file:
        stored = file.read() + ana("export").encode()
    assert not [key for key in keys if key.encode() in stored]


def test_a_seats_key_does_not_open_another_campaign(client, table):
    with w.Campaign.create("other.db") as other:
        other.record(w.Add("Ana", 1, con=10, vp=5))
        response = make_app(ServedTable(other)).test_client().get("/seat", headers=as_player(table, "Ana"))
    assert response.status_code == 403


def test_on_every_address_the_links_use_one_that_a_phone_can_reach(table, monkeypatch):
    monkeypatch.setattr(network, "own_address", lambda: "192.168.1.20")
    table.network.listening_on("0.0.0.0")
    assert table.link(table.seats()[0]).startswith("http://192.168.1.20:80/seat?key=")


def test_with_no_word_for_health_a_seat_still_marks_the_fallen_and_lists_them_last(table, ana):
    ana.play("add Orc --level 1 --con 10 --vp 5 --mook --count 2\naction ana sword --attack +1 --damage 1\nhit o1 16")
    table.foe_health = False
    page = make_app(table).test_client().get("/seat", headers=as_player(table, "Ana")).text
    assert re.findall(r"<b>(Orc \d)</b> <small>(\w*)</small></label>", page) == [
        ("Orc 2", ""),
        ("Orc 1", "unconscious"),
    ]
