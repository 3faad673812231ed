"""The file is the campaign, however people copy, move, sync or leave it."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pexpect
import pytest
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

import ledger as w
from tests.harness import LEFT_OPEN, WOUNDS, Game, python


def entries_in_a_copy(path="campaign.db"):
    """Of the one file, as on a stick. It is copied by another process, since closing a file drops this one's locks."""
    assert python("import shutil, sys; shutil.copyfile(sys.argv[1], 'stick.db')", path).code == 0
    return Game("stick.db").json("verify")["entries"]


def beside():
    return sorted(path.name for path in Path().glob("campaign.db?*"))


def replace_by_renaming(source):
    os.replace(shutil.copy(source, "synced"), "campaign.db")


def replace_in_place(source):
    Path("campaign.db").write_bytes(Path(source).read_bytes())


replacing = pytest.mark.parametrize("replace", [replace_by_renaming, replace_in_place])


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_the_one_file_holds_all_that_serve_acknowledged(ana, ending):
    shutil.copy("campaign.db", "older.db")
    with ana.serving() as server:
        assert [server.post("hit ana 0")["entry"] for _ in range(20)][-1] == 22
        assert entries_in_a_copy() == 22
        server.process.send_signal(ending)
        assert server.process.communicate(timeout=30)[1] == ""
    assert (entries_in_a_copy(), beside()) == (22, [])
    replace_in_place("older.db")
    assert ana.json("verify")["entries"] == 2


def test_the_one_file_holds_all_that_the_shell_acknowledged_when_its_terminal_is_closed(ana):
    with pexpect.spawn(WOUNDS, ["shell"], env={**os.environ, "PROMPT_TOOLKIT_NO_CPR": "1"}, timeout=30) as tty:
        tty.expect_exact(" >")
        tty.send("hit ana 3\r")
        tty.expect_exact("VP 20 -> 17")
        assert entries_in_a_copy() == 3
        tty.kill(signal.SIGHUP)
        tty.expect(pexpect.EOF)
        assert b"Traceback" not in tty.before
    assert (entries_in_a_copy(), beside()) == (3, [])


def test_the_file_is_untouched_until_a_long_transaction_commits(ana):
    with w.Campaign.open(ana.location) as campaign, campaign.transaction():
        for _ in range(300):
            campaign.record(w.Note("x" * 10_000))
        assert entries_in_a_copy() == 2
    assert entries_in_a_copy() == 302


@replacing
def test_play_goes_on_in_a_copy_of_itself(ana, replace):
    with w.Campaign.open(ana.location) as campaign:
        campaign.record(w.Hit("Ana", 1))
        replace(shutil.copy("campaign.db", "copy.db"))
        receipts = [campaign.record(w.Hit("Ana", 1)) for _ in range(10)]
    assert (receipts[0].remarks, receipts[-1].changes[0].after.vp, entries_in_a_copy()) == ([], 9, 13)


@replacing
@pytest.mark.parametrize("blows_elsewhere", [0, 1, 2])
def test_another_history_in_its_place_is_read_before_the_next_write(ana, replace, blows_elsewhere):
    laptop = Game(shutil.copy("campaign.db", "laptop.db"))
    for _ in range(blows_elsewhere):
        laptop("hit ana 5")
    with w.Campaign.open(ana.location) as campaign:
        campaign.record(w.Hit("Ana", 1))
        replace("laptop.db")
        first, second = (campaign.record(w.Hit("Ana", 2)) for _ in range(2))
    assert (first.entry, first.changes[0].after.vp) == (3 + blows_elsewhere, 18 - 5 * blows_elsewhere)
    assert ("replaced or restored" in first.remarks[0], second.remarks) == (True, [])
    assert ana.json("verify --outcomes")["different_outcomes"] == []


def test_an_undo_does_not_take_back_an_entry_of_a_history_that_has_just_arrived(ana):
    Game(shutil.copy("campaign.db", "laptop.db"))("hit ana 5")
    with w.Campaign.open(ana.location) as campaign:
        campaign.record(w.Hit("Ana", 1))
        replace_by_renaming("laptop.db")
        with pytest.raises(w.Refusal, match="replaced or restored"):
            campaign.record(w.Undo(newest=3))
        assert campaign.character("ana").vp == 15


def test_the_pages_follow_another_history_of_the_same_length(ana):
    Game(shutil.copy("campaign.db", "laptop.db"))("hit ana 5")
    ana("hit ana 1")
    with ana.serving() as server:
        edition = server.fetch("/players").partition('data-edition="')[2].partition('"')[0]
        assert server.fetch("/players", **{"X-Edition": edition}) == ""
        replace_by_renaming("laptop.db")
        assert "<b>15</b>" in server.fetch("/players", **{"X-Edition": edition})


def test_a_file_that_is_moved_away_is_not_written_to_until_it_is_back(ana):
    with w.Campaign.open(ana.location) as campaign:
        campaign.record(w.Hit("Ana", 1))
        os.rename("campaign.db", "moved.db")
        with pytest.raises(w.StoreError, match="moved or deleted"):
            campaign.record(w.Hit("Ana", 1))
        assert (entries_in_a_copy("moved.db"), list(Path().glob("campaign*"))) == (3, [])
        os.rename("moved.db", "campaign.db")
        assert campaign.record(w.Hit("Ana", 1)).entry == 4


@replacing
def test_a_file_replaced_during_a_transaction_is_left_as_it_arrived(ana, replace):
    Game("other.db").play("init\n" + f"note {'x' * 5000}\n" * 4)
    with (
        w.Campaign.open(ana.location) as campaign,
        pytest.raises(w.StoreError, match="nothing was recorded"),
        campaign.transaction(),
    ):
        campaign.record(w.Hit("Ana", 1))
        replace("other.db")
    assert Path("campaign.db").read_bytes() == Path("other.db").read_bytes()


@pytest.fixture
def left_open(game):
    shutil.copytree(LEFT_OPEN, ".", dirs_exist_ok=True)
    return game


def test_a_log_that_release_1_0_0_left_is_folded_into_the_file_by_any_command(left_open):
    with w.Campaign.open("campaign.db") as campaign:
        assert campaign.character("ana").vp == 190
        assert (entries_in_a_copy(), beside()) == (12, [])


@pytest.mark.parametrize("backup", ["of-this-release", "format-1/bloodied.db"])
def test_a_backup_copied_over_a_file_that_left_a_log_is_that_backup(left_open, backup):
    if backup == "of-this-release":
        Game(backup).play("init\nnote one\nnote two")
    else:
        backup = shutil.copy(LEFT_OPEN.parents[1] / backup, "backup.db")
    replace_in_place(backup)
    assert left_open.json("verify") == Game(backup).json("verify")
    assert [Path(name).read_bytes() for name in beside()] == [(LEFT_OPEN / "campaign.db-wal").read_bytes()]


def test_while_another_program_holds_it_in_log_mode_each_write_still_reaches_the_file(left_open):
    with closing(sqlite3.connect("campaign.db")) as old_release:
        assert old_release.execute("SELECT count(*) FROM stored_events").fetchall() == [(23,)]
        assert left_open.process("hit", "ana", "1").code == 0
        assert entries_in_a_copy() == 13


POWER_CUT = """
import os, sqlite3
connection = sqlite3.connect("campaign.db", isolation_level=None)
connection.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE stored_events SET state = zeroblob(20000)")
os._exit(0)
"""


def test_a_write_cut_short_is_taken_back_but_never_onto_a_backup_that_was_copied_over(ana):
    shutil.copy("campaign.db", "older.db")
    ana.play(f"note {'x' * 5000}\n" * 8)
    python(POWER_CUT)
    assert (beside(), ana.json("verify")["entries"], beside()) == (["campaign.db-journal"], 10, [])
    python(POWER_CUT)
    replace_in_place("older.db")
    assert ana.json("verify")["entries"] == 2


def test_a_write_cut_short_is_not_taken_back_onto_a_longer_copy(ana):
    shutil.copy("campaign.db", "later.db")
    Game("later.db").play(f"note {'x' * 5000}\n" * 8)
    python(POWER_CUT)
    replace_in_place("later.db")
    assert (ana.json("verify")["entries"], beside()) == (10, [])


def test_the_journal_of_a_live_writer_is_left_alone(ana, monkeypatch):
    monkeypatch.setattr("ledger.store.sqlite.database.LOCK_SECONDS", 0.05)
    with closing(sqlite3.connect("campaign.db", isolation_level=None)) as writer:
        # Without syncs the journal is marked complete at once, while the file is still whole.
        writer.executescript("PRAGMA synchronous = OFF; BEGIN IMMEDIATE; DELETE FROM stored_events")
        assert (ana.json("verify")["entries"], beside()) == (2, ["campaign.db-journal"])


@pytest.mark.parametrize("suffix", ["-wal", "-journal"])
def test_what_a_moved_campaign_left_behind_is_not_mixed_with_a_new_one(left_open, suffix):
    if suffix == "-journal":
        left_open("status")
        python(POWER_CUT)
    os.rename("campaign.db", "moved.db")
    assert f"campaign.db{suffix}' is left from an earlier" in left_open.refused("init")


def test_the_librarys_own_recorder_reads_a_campaign_and_we_read_it_after(ana):
    datastore = SQLiteDatastore("campaign.db", originator_id_type="text")
    topics = [each.topic for each in SQLiteApplicationRecorder(datastore).select_notifications(1, 10)]
    datastore.close()
    assert topics == ["entry.v1", "entry.v1", "added.v1"]
    ana("hit ana 1")
    assert ana.sql("PRAGMA journal_mode") == [("delete",)]
