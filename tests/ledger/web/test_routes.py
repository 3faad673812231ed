from pathlib import Path

import pytest

import ledger as w
from ledger.web.app import make_app

KEY = "the-key"


@pytest.fixture
def client(ana):
    ana.play(
        "add Lich --level 17 --con 83 --vp 7351 --npc\ncombat start ana=1 lich=947\nhit lich 1117 --note phylactery"
    )
    with w.Campaign.open(ana.location) as campaign:
        yield make_app(campaign, KEY).test_client()


def command(client, line, headers=None, **form):
    return client.post("/command", data={"key": KEY, "line": line, **form}, headers=headers)


@pytest.mark.parametrize("route", ["/", "/board", "/why/5", "/fight", "/charts?name=lich"])
def test_the_gms_data_needs_the_key(client, route):
    assert client.get(route).status_code == 403
    assert client.get("/?key=wrong").status_code == 403
    entering = client.get(f"/?key={KEY}")
    assert (entering.location, "HttpOnly" in entering.headers["Set-Cookie"]) == ("/", True)
    response = client.get(route)
    assert (response.status_code, "Lich" in response.text) == (200, True)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("headers", "key"),
    [({}, ""), ({}, "clé"), ({"Origin": "http://localhost:9"}, KEY), ({"Origin": "null"}, KEY),
     ({"Sec-Fetch-Site": "same-site"}, KEY), ({"Host": "rebound.example"}, KEY)],
)  # fmt: skip
def test_no_write_without_the_key_or_from_another_site(client, ana, headers, key):
    assert command(client, "hit ana 1", headers, key=key).status_code == 403
    ana("expect ana vp=20")


def test_another_sites_name_cannot_read_even_the_players_page(client):
    assert client.get("/players", headers={"Host": "rebound.example"}).status_code == 403


@pytest.mark.parametrize("route", ["/players", "/players/board"])
def test_the_players_get_no_npcs_number_and_no_note(client, route):
    page = client.get(route).text
    assert "Lich" in page
    assert "<b>20</b>" in page
    assert [secret for secret in ("7351", "6234", "1117", "947", "83", "phylactery") if secret in page] == []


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
    assert client.get("/players/board?since=5").status_code == 204
    ana("next")
    assert 'data-entry="6"' in client.get("/players/board?since=5").text
