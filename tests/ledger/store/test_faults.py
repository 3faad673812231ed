"""Real processes: killed, racing, and on stores that fail."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import ledger as w
from tests.harness import Game

WRITER = """
import sys, ledger
with ledger.Campaign.open(sys.argv[1]) as campaign:
    for _ in range(int(sys.argv[2])):
        print(campaign.record(ledger.Hit("party", 1)).entry, flush=True)
"""
# Dies within the transaction, just after its Nth insert.
DYING = """
import os, sys
from ledger.cli.main import run
from ledger.store.postgres.database import Postgres
from ledger.store.sqlite.database import SQLite
left = int(sys.argv[1])
for store in (SQLite, Postgres):
    def insert(self, rows, real=store.insert, **more):
        global left
        real(self, rows, **more)
        left -= 1
        if not left:
            os.kill(os.getpid(), 9)
    store.insert = insert
run(sys.argv[2:])
"""
CROWD = "init\nadd Guard --level 1 --con 10 --vp 100000 --count 5"


def writer(game, count):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, game.location, str(count)], stdout=subprocess.PIPE, text=True
    )


def killed(game, inserts, *words):
    done = subprocess.run([sys.executable, "-c", DYING, str(inserts), "-c", game.location, *words], check=False)
    assert done.returncode == -signal.SIGKILL


def damage_taken(game):
    return {100_000 - c["vp"] for c in game.json("status")["characters"]}


def test_a_killed_writer_tears_nothing_and_loses_nothing_acknowledged(anywhere):
    anywhere.play(CROWD)
    for pause in (0, 0.003, 0.011, 0.029):
        with writer(anywhere, 100_000) as process:
            first = process.stdout.readline()
            time.sleep(pause)
            process.kill()
            acknowledged = int((first + process.stdout.read()).split()[-1])
        entries = anywhere.json("verify --outcomes")["entries"]
        assert entries in (acknowledged, acknowledged + 1)
        assert damage_taken(anywhere) == {entries - 2}


def test_a_killed_init_leaves_no_campaign(anywhere):
    killed(anywhere, 1, "init")
    assert "no campaign" in anywhere.refused("status")
    anywhere("init")


def test_a_killed_script_leaves_none_of_its_entries(anywhere):
    anywhere.play(CROWD)
    Path("long.txt").write_text("hit party 1\n" * 50)
    killed(anywhere, 30, "run", "long.txt")
    assert anywhere.json("verify")["entries"] == 2


def test_a_killed_restore_leaves_no_campaign(anywhere):
    source = Game("source.db")
    source.play(CROWD + "\nhit party 1" * 200)
    source("export -o backup.jsonl")
    killed(anywhere, 1, "restore", "backup.jsonl")
    assert "no campaign" in anywhere.refused("status")
    anywhere("restore backup.jsonl")
    assert damage_taken(anywhere) == {200}


def test_six_writers_at_once_lose_nothing(anywhere):
    anywhere.play(CROWD)
    writers = [writer(anywhere, 15) for _ in range(6)]
    numbers = [int(number) for each in writers for number in each.communicate()[0].split()]
    assert sorted(numbers) == list(range(3, 93))
    assert damage_taken(anywhere) == {90}
    assert anywhere.json("verify --outcomes")["entries"] == 92


def test_of_several_racing_for_a_last_second_wind_one_gets_it(anywhere):
    anywhere.play("init\nadd Ana --level 1 --con 10 --vp 50\nhit Ana 40")
    racers = [anywhere.start("second-wind", "Ana") for _ in range(6)]
    errors = [racer.communicate()[1] for racer in racers]
    assert sorted(racer.returncode for racer in racers) == [0, 1, 1, 1, 1, 1]
    assert sum("has used 1 of 1" in error for error in errors) == 5


def test_of_several_racing_inits_one_makes_the_campaign(anywhere):
    racers = [anywhere.start("init") for _ in range(4)]
    errors = [racer.communicate()[1] for racer in racers]
    assert sum("already exists" in error for error in errors) == 3
    assert anywhere.json("verify")["entries"] == 1


def overtake(campaign, game, line):
    """Makes another writer get in between this one's judging and its appending, once."""
    real = campaign._journal.append

    def append(*arguments):
        del campaign._journal.append
        game(line)
        return real(*arguments)

    campaign._journal.append = append


def test_the_loser_of_a_race_is_judged_again_with_the_same_dice(anywhere):
    anywhere.play("init\nadd Ana --level 1 --con 10 --vp 100000")
    with w.Campaign.open(anywhere.location) as campaign:
        alone = campaign.record(w.Hit("Ana", "20d100"), dry_run=True).changes[0]
        overtake(campaign, anywhere, "hit Ana 7")
        receipt = campaign.record(w.Hit("Ana", "20d100"))
    assert (receipt.entry, receipt.changes[0].after.vp) == (4, alone.after.vp - 7)


def test_an_undo_that_loses_a_race_is_refused(anywhere):
    anywhere.play(CROWD)
    with w.Campaign.open(anywhere.location) as campaign:
        overtake(campaign, anywhere, "hit party 7")
        with pytest.raises(w.Refusal, match="Someone else"):
            campaign.record(w.Undo())
    assert damage_taken(anywhere) == {7}


@pytest.mark.parametrize("ending", ["pass", "del campaign; gc.collect()", "campaign.close(); campaign.close()"])
def test_a_bot_that_never_closes_its_campaign_ends_quietly(anywhere, ending):
    anywhere.play(CROWD)
    program = (
        "import gc, sys, ledger; campaign = ledger.Campaign.open(sys.argv[1]); campaign.cycle = campaign; "
        f"campaign.record(ledger.Hit('party', 1)); {ending}"
    )
    done = subprocess.run([sys.executable, "-c", program, anywhere.location], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert damage_taken(anywhere) == {1}


def test_a_disk_that_cannot_grow_refuses_the_entry_and_harms_nothing(ana):
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    result = ana.process("add", "Rat", "--level=1", "--con=5", "--vp=1", "--count=1000", preexec_fn=small_disk)
    assert (result.code, "disk is full" in result.err) == (3, True)
    assert ana.json("verify")["entries"] == 2


@pytest.mark.parametrize("holding", ["BEGIN IMMEDIATE", "BEGIN; SELECT * FROM stored_events"])
def test_a_locked_file_says_so_and_can_still_be_read(ana, monkeypatch, holding):
    monkeypatch.setattr("ledger.store.sqlite.database.LOCK_SECONDS", 0.1)
    with closing(sqlite3.connect(ana.location, isolation_level=None)) as other:
        other.executescript(holding)
        assert ana.refused("hit Ana 1", code=3).startswith("Error: 'campaign.db' is locked")
    ana("hit Ana 1")


@pytest.mark.parametrize(
    ("words", "code", "entries"), [(["hit", "Ana", "1"], 0, 3), (["log"], 0, 2), (["export"], 1, 2)]
)
def test_a_closed_pipe_is_no_failure_except_of_a_backup(ana, words, code, entries):
    reading, writing = os.pipe()
    os.close(reading)
    result = ana.process(*words, stdout=writing)
    os.close(writing)
    assert (result.code, result.err) == (code, "Cannot write the output: Broken pipe.\n" * code)
    assert ana.json("status")["entry"] == entries
