import csv
import io
import socket
import sys
from pathlib import Path

import pytest

from tests.harness import Game

STORY = """init
add Éowyn --level 3 --con 14 --vp 20
hit eowyn 2d6 --note 'a "quoted" note'
hit eowyn 25
amend 3 --amount 4
undo
"""


@pytest.fixture
def backup(game):
    game.play(STORY)
    game("export -o backup.jsonl")
    return Path("backup.jsonl")


def test_a_campaign_moves_either_way_with_the_same_history_and_hashes(anywhere):
    home, back = Game("home.db"), Game("back.db")
    home.play(STORY)
    home("export -o out.jsonl")
    anywhere("restore out.jsonl")
    assert anywhere("export") == Path("out.jsonl").read_text("utf-8")
    assert anywhere("log --all") == home("log --all")
    anywhere("redo")
    anywhere("export -o in.jsonl")
    back("restore in.jsonl")
    assert back.json("verify --outcomes") == anywhere.json("verify --outcomes")
    assert "already exists" in anywhere.refused("restore out.jsonl")


@pytest.mark.parametrize(
    ("spoil", "line"),
    [
        (lambda text: text[: text.index('"bonus":25')], 5),
        (lambda text: text.replace('"bonus":25', '"bonus":26'), 5),
        (lambda text: "".join(text.splitlines(True)[:-1]), 7),
        (lambda text: "".join(text.splitlines(True)[:-2] + text.splitlines(True)[-1:]), 7),
        (lambda text: "".join(text.splitlines(True)[1:]), 1),
        (lambda text: text + text, 9),
        (lambda text: "", 1),
    ],
)
def test_a_cut_or_edited_export_is_refused_with_its_line_and_leaves_nothing(backup, spoil, line):
    backup.write_text(spoil(backup.read_text("utf-8")), "utf-8")
    assert f"backup.jsonl:{line}:" in Game("copy.db").refused("restore backup.jsonl")
    assert not [*Path().glob("copy*"), *Path().glob(".wounds*")]


def test_an_export_survives_crlf_and_a_bom(backup, game):
    backup.write_bytes(b"\xef\xbb\xbf" + backup.read_bytes().replace(b"\n", b"\r\n\r\n"))
    Game("copy.db")("restore backup.jsonl")
    assert Game("copy.db").json("verify") == game.json("verify")


@pytest.mark.parametrize("target", ["campaign.db", "./campaign.db-wal", "other.db", "link.db"])
def test_export_never_lands_on_a_campaign(ana, target):
    Game("other.db")("init")
    Path("link.db").symlink_to("campaign.db")
    assert "never overwritten" in ana.refused(f"export -o {target}")


def test_csv_has_a_row_for_each_character_in_each_entry_and_no_formula(ana):
    ana.play("add '+Bo' --level 1 --con 10 --vp 0\nhit party 12 --note '=1+1' --author @gm\nvoid 4\nundo")
    rows = list(csv.DictReader(io.StringIO(ana("export --format csv").removeprefix("\ufeff"))))
    assert [[row[key] for key in ("name", "vp", "wp", "note", "author")] for row in rows if row["entry"] == "4"] == [
        ["Ana", "8", "14", "'=1+1", "'@gm"],
        ["'+Bo", "0", "-2", "'=1+1", "'@gm"],
    ]


@pytest.mark.parametrize(
    ("url", "code", "cause"),
    [
        ("postgresql://gm:s3cret@127.0.0.1:{port}/club?campaign=a", 3, "out of reach"),
        ("postgresql://127.0.0.1:{port}/club?campaign=a&password=s3cret", 3, "out of reach"),
        ("postgresql://gm:pa@s3cret@127.0.0.1:{port}/club?campaign=a", 1, "not a PostgreSQL URL"),
        ("postgresql://gm:s3cret@127.0.0.1:{port}/club", 1, "campaign name"),
        ("postgresql://gm:s3cret@127.0.0.1:{port}/club?campaign=a;drop", 1, "campaign name"),
        ("postgresql:/gm:s3cret@127.0.0.1:{port}/club?campaign=a", 1, "not a kind of URL"),
        ("gm:s3cret@127.0.0.1:{port}/club?campaign=a", 1, "not a kind of URL"),
        (" postgresql://gm:s3cret@127.0.0.1:{port}/club", 1, "not a kind of URL"),
        ("host=127.0.0.1 port={port} password=s3cret dbname=club", 1, "not a kind of URL"),
        ("postgresql://127.0.0.1:{port}/club?campaign=a&password=x&s3cret", 1, "password=***' is not"),
        ("postgresql://gm:s3cret@127.0.0.1:{port}/club?campain=a", 1, "campaign name"),
        ("mysql://gm:s3cret@127.0.0.1:{port}/club", 1, "not a kind of URL"),
    ],
)
def test_a_server_that_is_down_or_a_bad_url_shows_no_password(url, code, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        game = Game(url.format(port=deaf.getsockname()[1]))
        errors = [game.refused(verb, code) for verb in ("status", "init")]
    assert [(cause in error, "s3cret" in error) for error in errors] == [(True, False)] * 2


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "ledger.store.postgres.database", None)
    assert "campaign-ledger[postgres]" in Game("postgresql://127.0.0.1/club?campaign=a").refused("status", code=3)


def test_two_campaigns_share_a_server_and_not_their_entries(postgres):
    one, other = Game(f"{postgres}?campaign={'x' * 36}"), Game(f"{postgres}?campaign=Tuesday-2")
    one.play(STORY)
    other("init")
    assert (one.json("status")["entry"], other.json("status")["entry"]) == (6, 1)
