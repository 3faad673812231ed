"""A server that is restored, locked, or at the end of a line that drops."""

import re
import socket
import time
import uuid
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

import ledger as w
from tests.harness import Game, python
from tests.ledger.store.postgres.relay import Relay

ANA = "init\nadd Ana --level 3 --con 14 --vp 20"


@pytest.fixture
def database(postgres):
    """One of its own, since these tests drop what others share."""
    name = f"d{uuid.uuid4().hex}"
    with psycopg.connect(postgres, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return postgres.removesuffix("postgres") + name


@pytest.fixture
def direct(database):
    return Game(f"{database}?campaign=club")


@pytest.fixture
def relay(postgres):
    with closing(Relay(urlsplit(postgres).port)) as relay:
        yield relay


@pytest.fixture
def relayed(direct, relay):
    return Game(direct.location.replace(f":{relay.server_port}/", f":{relay.port}/"))


def execute(database, statement):
    with psycopg.connect(database) as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    "wipe", ["DROP TABLE club_events, club_snapshots", "DROP SCHEMA public CASCADE; CREATE SCHEMA public"]
)
@pytest.mark.parametrize("blows_elsewhere", [1, 2])
def test_an_open_campaign_reloads_after_a_restore(database, direct, wipe, blows_elsewhere):
    direct.play(ANA)
    direct("export -o older.jsonl")
    with w.Campaign.open(direct.location) as campaign:
        campaign.record(w.Hit("Ana", 1))
        execute(database, wipe)
        direct("restore older.jsonl")
        direct.play("hit ana 5\n" * blows_elsewhere)
        assert campaign.record(w.Hit("Ana", 2)).changes[0].after.vp == 18 - 5 * blows_elsewhere
    assert direct.json("verify --outcomes")["entries"] == 3 + blows_elsewhere


def test_an_open_campaign_whose_tables_are_dropped_says_so(database, direct):
    direct.play(ANA)
    with w.Campaign.open(direct.location) as campaign:
        execute(database, "DROP TABLE club_events, club_snapshots")
        with pytest.raises(w.StoreError, match="moved or deleted"):
            campaign.record(w.Hit("Ana", 1))


def commit_arrives_late(client, server, commit):
    client.shutdown(socket.SHUT_RDWR)
    time.sleep(0.3)
    server.sendall(commit)


def commit_never_arrives(client, server, _):
    client.shutdown(socket.SHUT_RDWR)
    server.shutdown(socket.SHUT_RDWR)


@pytest.fixture(params=["hit", "script", "init", "script that begins", "restore"])
def write(request, direct):
    """A line, and the entries before and after it."""
    Path("two.txt").write_text("hit ana 1\nhit ana 1")
    Path("new.txt").write_text(ANA)
    if request.param in ("hit", "script"):
        direct.play(ANA)
        return ("hit ana 1", 2, 3) if request.param == "hit" else ("run two.txt", 2, 4)
    Game("home.db").play(ANA)
    Game("home.db")("export -o home.jsonl")
    lines = {
        "init": ("init", 0, 1),
        "script that begins": ("run new.txt", 0, 2),
        "restore": ("restore home.jsonl", 0, 2),
    }
    return lines[request.param]


def entries(game):
    return game.json("verify")["entries"] if game.attempt("status").code == 0 else 0


def test_a_commit_whose_answer_is_lost_is_a_success(direct, relayed, relay, write):
    line, _, after = write
    relay.at_commit = commit_arrives_late
    result = relayed.attempt(line)
    assert (result.code, result.err, relay.at_commit, entries(direct)) == (0, "", None, after)


def test_a_commit_that_is_lost_is_a_failure(direct, relayed, relay, write):
    line, before, _ = write
    relay.at_commit = commit_never_arrives
    result = relayed.attempt(line)
    assert (result.code, result.out, "not known" in result.err, entries(direct)) == (3, "", False, before)


@pytest.mark.parametrize(("fate", "found"), [(commit_arrives_late, True), (commit_never_arrives, False)])
def test_when_it_cannot_be_known_it_says_so_and_how_to_find_out(direct, relayed, relay, fate, found):
    def and_the_line_stays_down(*arguments):
        relay.up = False
        fate(*arguments)

    direct.play(ANA)
    relay.at_commit = and_the_line_stays_down
    result = relayed.attempt("hit ana 1")
    assert (result.code, "not known whether this was recorded" in result.err) == (3, True)
    # A write waits for the commit that is on its way.
    direct("note later")
    assert (direct.attempt(re.search(r"wounds .*(verify .*)", result.err)[1]).code == 0) == found


def test_the_first_call_after_an_outage_works_and_each_during_it_gives_the_cause(direct, relayed, relay):
    direct.play(ANA)
    with w.Campaign.open(relayed.location) as campaign:
        relay.up = False
        relay.cut()
        for _ in range(2):
            with pytest.raises(w.StoreError, match=r"out of reach: .*closed the connection"):
                campaign.status()
        relay.up = True
        assert campaign.record(w.Hit("Ana", 1)).entry == 3


@pytest.mark.parametrize(
    ("table", "line", "code"), [("events", "status", 3), ("events", "hit ana 1", 3), ("snapshots", "hit ana 1", 0)]
)
def test_another_sessions_lock_is_not_waited_for_without_end(database, direct, table, line, code):
    direct.play(ANA)
    program = (
        "import sys; from ledger.store import postgres; postgres.LOCK_SECONDS = 0.2; "
        "from ledger.cli.main import run; sys.exit(run(sys.argv[1:]))"
    )
    with psycopg.connect(database) as other:
        other.execute(f"LOCK TABLE club_{table}")
        result = python(program, "-c", direct.location, *line.split(), timeout=30)
    assert (result.code, "is locked" in result.err) == (code, code == 3)


@pytest.mark.parametrize("login", ["locked:s3cret@", "locked@"])
def test_a_wrong_password_is_not_called_out_of_reach(direct, login):
    error = Game(direct.location.replace("gm@", login)).refused("status", code=3)
    assert [word in error for word in ("refused the login", "out of reach", "s3cret")] == [True, False, False]


def test_a_driver_that_is_too_old_is_not_called_missing():
    program = (
        "import sys, psycopg_pool.abc; del psycopg_pool.abc.ConninfoParam; "
        "from ledger.cli.main import run; run(['-c', 'postgresql://127.0.0.1/club?campaign=a', 'status'])"
    )
    assert "is too old" in python(program).err
