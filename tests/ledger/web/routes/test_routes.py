import errno
import io
import re
from pathlib import Path

import pytest

import ledger as w
from ledger.table.keys import Keys
from ledger.web.app import make_app
from ledger.web.serving.network import ServedTable
from tests.ledger.web.visiting import as_gm


@pytest.fixture
def client(ana):
    ana.play(
        "add Lich --level 17 --con 83 --vp 7351 --npc\ncombat start ana=1 lich=947\nhit lich 1117 --note phylactery"
    )
    with w.Campaign.open(ana.location) as campaign:
        yield make_app(ServedTable(campaign)).test_client()


def command(client, line, headers=None, **form):
    return client.post("/command", data={"key": Keys().gm(), "line": line, **form}, headers=headers)


@pytest.mark.parametrize("route", ["/", "/history", "/why/5", "/fights", "/sheet?name=lich", "/files/campaign.csv"])
def test_the_gms_data_needs_the_key(client, route):
    assert client.get(route).status_code == 403
    assert client.get("/?key=wrong").status_code == 403
    entering = client.get(f"/?key={Keys().gm()}")
    assert (entering.location, "HttpOnly" in entering.headers["Set-Cookie"]) == ("/", True)
    response = client.get(route)
    assert (response.status_code, "Lich" in response.text) == (200, True)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert response.headers["Cache-Control"] == "no-store"


def test_a_browser_may_keep_the_scripts_and_style_sheets_only_of_this_release(client):
    linked = re.findall(r'"(/static/.*?)"', client.get("/players").text)
    assert len(linked) == 6
    for address in linked:
        with client.get(address) as response:
            assert (response.status_code, response.cache_control.max_age) == (200, 365 * 24 * 3600)
    assert client.get("/static/0123456789ab/players.js").status_code == 404
    assert client.get(linked[0].replace("table.css", "nothing.css")).status_code == 404
    with client.get("/static/table.css") as released:
        assert (released.status_code, released.cache_control.no_store) == (200, True)


@pytest.mark.parametrize(
    ("headers", "form"),
    [({}, {"key": ""}), ({}, {"key": "clé"}), ({"Origin": "http://localhost:9"}, {}), ({"Origin": "null"}, {}),
     ({"Sec-Fetch-Site": "same-site"}, {}), ({"Host": "rebound.example"}, {})],
)  # fmt: skip
def test_no_write_without_the_key_or_from_another_site(client, ana, headers, form):
    assert command(client, "hit ana 1", headers, **form).status_code == 403
    ana("expect ana vp=20")


def test_another_sites_name_cannot_read_even_the_players_page(client):
    assert client.get("/players", headers={"Host": "rebound.example"}).status_code == 403


def test_the_players_get_the_damage_rolled_but_no_npcs_number_and_no_note(client):
    page = client.get("/players").text
    assert "Lich" in page
    assert "<b>20</b>" in page
    assert "Lich is hit for 1117" in page
    assert re.findall(r"\b(?:7351|6234|947|83|phylactery)\b", page) == []


@pytest.mark.parametrize(
    "line",
    ["export -o x", "export", "import campaign.db", "run x", "restore x", "demo", "shell", "serve", "replay --html x",
     "-c x init", "init --calendar campaign.db", "insert --after 2 -- import x", "hit ana 1\nhit ana 1", ""],
)  # fmt: skip
def test_the_command_box_reaches_no_file_and_no_other_campaign(client, ana, line):
    assert command(client, line).status_code == 400
    assert (Path("x").exists(), ana.json("status")["entry"]) == (False, 5)


def test_a_request_sent_twice_is_done_once(client):
    assert [command(client, "hit ana 1", token=token).json["entry"] for token in "aab"] == [6, 6, 7]


def test_undo_from_a_stale_page_is_refused(client):
    assert "Someone else" in command(client, "undo", seen=4).json["output"]
    assert command(client, "undo", seen=5).json["ok"]


def test_a_request_has_a_size_limit(client):
    assert command(client, "note " + "x" * 2**20).status_code == 413


def test_a_poll_is_empty_until_there_is_news(client, ana):
    edition = {"X-Edition": client.get("/players").text.partition('data-edition="')[2].partition('"')[0]}
    assert client.get("/players", headers=edition).status_code == 204
    ana("next")
    assert 'data-entry="6"' in client.get("/players", headers=edition).text


@pytest.mark.parametrize("route", ["/", "/nowhere", "/seat"])
def test_a_stranger_is_shown_the_way_to_the_players_page(client, route):
    assert 'href="/players"' in client.get(route).text
    assert client.get("/players/").location == "/players"


def test_one_token_with_two_lines_is_a_conflict(client):
    first, again, other = (command(client, line, token="t").json for line in ("hit ana 1", "hit ana 1", "hit ana 2"))
    assert (again, other["ok"], other["code"]) == (first, False, "conflict")
    forms = [{"verb": "hit", "targets": "Ana", "amount": amount, "token": "t"} for amount in (1, 2)]
    assert [client.post("/do", data=form, headers=as_gm()).json["code"] for form in forms] == ["", "conflict"]


def test_a_lone_number_will_do_where_a_list_of_amounts_may_stand(client):
    given = {"verb": "effect", "targets": "Ana", "effect": "acid", "damage": 3}
    assert client.post("/api/commands", json={"command": given}, headers=as_gm()).json["command"].endswith("--damage 3")


def test_keys_that_cannot_be_read_just_now_are_not_replaced(client, monkeypatch):
    headers = as_gm()

    def out_of_descriptors(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    with monkeypatch.context() as patched:
        patched.setattr(Path, "read_text", out_of_descriptors)
        assert client.get("/api/status", headers=headers).status_code == 503
    assert client.get("/api/status", headers=headers).status_code == 200


def test_restoring_a_cut_backup_says_how_much_was_saved(ana):
    ana.play("hit ana 1\nhit ana 2")
    cut = "".join(ana("export").splitlines(keepends=True)[:4]).encode()
    client = make_app(ServedTable(None, "restored.db")).test_client()
    reply = client.post("/restore", data={"backup": (io.BytesIO(cut), "b.jsonl"), "salvage": "on"}, headers=as_gm())
    assert "3 of 4 entries were saved" in reply.json["html"]


def test_the_form_that_amends_an_action_shows_its_d20s_as_they_stand(client, ana):
    ana.play("set ana --ac 15\naction lich claw --attack +8 --count 2 --damage 3\ndo lich claw ana --roll 4,11")
    assert "d20 [4] +8 = 12 against AC 15: misses Ana" in client.get("/form?verb=amend&entry=8", headers=as_gm()).text
    ana("amend 8 -- do lich claw ana --roll 9,11")
    assert "d20 [9] +8 = 17 against AC 15: hits Ana" in client.get("/form?verb=amend&entry=8", headers=as_gm()).text
    assert [each["result"] for each in ana.json("why 9")["now"]["attacks"]] == ["hit", "hit"]


@pytest.mark.parametrize("room", ["/", "/history"])
def test_a_list_of_entries_says_what_a_correction_came_to(client, ana, room):
    ana.play("hit ana 3\nhit ana 1\namend 6 --amount 9")
    assert "Afterwards, Ana: VP 10" in client.get(room, headers=as_gm()).text


def test_a_save_is_listed_by_how_it_went_and_not_by_its_first_modifier(client, ana):
    ana.play("ability-damage ana con 4\neffect ana ague --save fort:12 --damage 1 --every 1d\ncheck ana --roll 19")
    assert "d20 [19] +0 = 19 against DC 12 passes" in client.get("/", headers=as_gm()).text


def test_the_shared_screen_tells_of_ability_damage_that_ticks_as_a_turn_begins(client, ana):
    ana.play("effect ana rot --damage 1:str --every 6s --times 5\nnext")
    assert "Str damage 0 → 1" in client.get("/players").text


def test_the_form_that_starts_a_fight_shows_who_is_already_hidden(client, ana):
    ana.play("combat end\nhide lich")
    assert 'aria-label="Lich is hidden" checked disabled' in client.get("/form?verb=combat+start", headers=as_gm()).text
