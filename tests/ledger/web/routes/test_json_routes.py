import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import Draft202012Validator

import ledger as w
from ledger.commands.declaring import catalogue
from ledger.commands.declaring.declaration import verb_of
from ledger.web.app import make_app
from ledger.web.serving.network import ServedTable
from tests.harness import Game
from tests.ledger.web.visiting import as_gm

HIT = {"verb": "hit", "targets": ["Ana"], "amount": 3}


@pytest.fixture
def client(table):
    return make_app(table).test_client()


def post(client, command, **more):
    return client.post("/api/commands", json={"command": command, **more}, headers=as_gm())


def test_a_command_gets_the_receipt_that_the_terminal_prints(client, ana):
    expected = ana.json("hit Ana 3 --dry-run")
    receipt = post(client, HIT, note="an arrow").json
    assert (receipt["changes"], receipt["steps"]) == (expected["changes"], expected["steps"])
    [entry] = ana.json("log --last 1")["entries"]
    assert (entry["command"], entry["note"]) == ("hit Ana 3", "an arrow")


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        (b"{", "bad-json", "not JSON"),
        (b"\xff", "bad-json", "not JSON"),
        (b"[" * 100_000, "bad-json", "not JSON"),
        (b"[]", "wrong-type", "an object"),
        (b"{}", "missing-field", "`command`"),
        (b'{"command": {"verb": "next"}, "dryrun": true}', "unknown-field", "dryrun"),
        (b'{"command": {"verb": "next"}, "seen": "2"}', "wrong-type", "seen"),
        (b'{"command": "hit ana 3"}', "wrong-type", "verb"),
        (b'{"command": {"verb": "smite"}}', "unknown-verb", "smite"),
        (b'{"command": {"verb": "export", "output": "x"}}', "unknown-verb", "export"),
        (b'{"command": {"verb": "hit", "targets": "Ana"}}', "missing-field", "amount"),
        (b'{"command": {"verb": "hit", "targets": "Ana", "amount": 3, "hard": 1}}', "unknown-field", "hard"),
        (b'{"command": {"verb": "hit", "targets": "Ana", "amount": 2.5}}', "wrong-type", "amount"),
        (b'{"command": {"verb": "hit", "targets": "Ana", "amount": true}}', "wrong-type", "amount"),
        (b'{"command": {"verb": "insert", "after": 2, "command": {"verb": "act", "name": 3}}}', "wrong-type", "name"),
        (b'{"command": {"verb": "hit", "targets": "Zed", "amount": 3}}', "unknown-name", "Zed"),
    ],
    ids=lambda value: value[:60] if isinstance(value, bytes) else "",
)
def test_a_bad_request_is_a_400_that_names_its_cause_and_writes_nothing(client, ana, body, code, named):
    response = client.post("/api/commands", data=body, headers=as_gm())
    assert (response.status_code, response.json["code"]) == (400, code)
    assert named in response.json["message"]
    assert ana.json("status")["entry"] == 2


@pytest.mark.parametrize("route", ["status", "log", "audit", "why/2", "openapi.json", "commands"])
def test_every_route_needs_the_key(client, route):
    response = (
        client.post("/api/commands", json={"command": HIT}) if route == "commands" else client.get(f"/api/{route}")
    )
    assert (response.status_code, response.json["code"]) == (403, "forbidden")


@pytest.mark.parametrize(
    ("route", "line"),
    [("status", "status"), ("status?at=2", "status --at 2"), ("log?last=1&all", "log --last 1 --all"),
     ("why/3", "why 3"), ("audit", "audit")],
)  # fmt: skip
def test_a_reading_is_what_json_prints(client, ana, route, line):
    ana("hit ana 3")
    assert client.get(f"/api/{route}", headers=as_gm()).json == ana.json(line)


@pytest.mark.parametrize(
    ("route", "code"), [("log?lats=1", "unknown-field"), ("log?last=x", "wrong-type"), ("why/99", "no-entry")]
)
def test_a_bad_reading_is_a_400(client, route, code):
    response = client.get(f"/api/{route}", headers=as_gm())
    assert (response.status_code, response.json["code"]) == (400, code)


def test_a_dry_run_writes_nothing_and_a_retry_writes_once(client):
    assert post(client, HIT, dry_run=True, token="a").json["dry_run"]
    assert [post(client, HIT, token=token).json["entry"] for token in "aab"] == [3, 3, 4]
    assert post(client, {"verb": "undo"}, token="a").json["code"] == "conflict"


def test_a_command_from_someone_who_has_not_seen_the_newest_entry_is_a_409(client):
    assert [post(client, HIT, seen=2).status_code for _ in range(2)] == [200, 409]


def test_a_refusal_carries_a_command_that_can_be_sent_back(client, ana):
    ana.play("hit ana 19\nsecond-wind ana")
    refusal = post(client, {"verb": "second-wind", "targets": "Ana"}).json
    assert refusal["code"] == "second-wind"
    assert not re.search(r"wounds |--", str(refusal))
    assert post(client, refusal["suggestions"][-1]["command"]).json["override"]


def test_the_schema_has_every_command_and_describes_what_is_really_sent(client):
    description = client.get("/api/openapi.json", headers=as_gm()).json

    def fits(value, schema):
        return Draft202012Validator({**schema, "components": description["components"]}).is_valid(value)

    route = description["paths"]["/api/commands"]["post"]
    sent = route["requestBody"]["content"]["application/json"]["schema"]
    answered = {code: each["content"]["application/json"]["schema"] for code, each in route["responses"].items()}
    assert fits({"command": {"verb": "insert", "after": 2, "command": HIT}}, sent)
    assert not fits({"command": {**HIT, "amount": 2.5}}, sent)
    assert fits(post(client, HIT).json, answered["200"])
    assert fits(post(client, {"verb": "next"}).json, answered["400"])
    for kind in catalogue.requests():
        assert (kind.__name__ in description["components"]["schemas"]) == issubclass(kind, w.Command), verb_of(kind)


def test_two_tables_in_one_process_each_give_their_own_answers(ana):
    Game("other.db").play("init\nadd Bo --level 1 --con 10 --vp 5")

    def answers(location):
        with w.Campaign.open(location) as campaign:
            client = make_app(ServedTable(campaign)).test_client()
            return {client.post("/command", data={"line": "status"}, headers=as_gm()).json["output"] for _ in range(60)}

    with ThreadPoolExecutor(2) as threads:
        [ours], [theirs] = threads.map(answers, ["campaign.db", "other.db"])
    assert ("Ana" in ours, "Bo" in ours, "Ana" in theirs, "Bo" in theirs) == (True, False, False, True)
