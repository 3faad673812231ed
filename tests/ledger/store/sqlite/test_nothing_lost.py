"""Rare ways to lose an entry: a torn file, a disk that fails, a dead writer's journal, and a signal."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import ledger as w
from ledger.store.sqlite import pages
from tests.harness import WOUNDS, Game, needs, python

POWER_CUT = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript(f"PRAGMA cache_size = 1; BEGIN; UPDATE {sys.argv[2]} = zeroblob(90000)")
os._exit(0)
"""


def traced(*words, options):
    strace = needs(shutil.which("strace"), "strace")
    done = subprocess.run([strace, "-y", "-o", "trace", *options, WOUNDS, *words], capture_output=True, text=True)
    return done, Path("trace").read_text()


def test_a_restored_campaign_that_loses_its_last_page_keeps_nearly_all(ana):
    ana.play("hit ana 0\n" * 451)
    ana("export -o backup.jsonl")
    copy = Game("copy.db")
    copy("restore backup.jsonl")
    copy("hit ana 1")
    os.truncate("copy.db", os.path.getsize("copy.db") - 4096)
    copy.attempt("export -o saved.jsonl")
    Game("saved.db")("restore saved.jsonl")
    assert Game("saved.db").json("verify")["entries"] >= 440


@pytest.mark.parametrize("header_is_gone", [False, True])
@pytest.mark.parametrize("size", [512, 65536])
def test_the_page_reader_reads_any_size_of_page(ana, size, header_is_gone):
    ana.play(f"note {'x' * 9000}\nhit ana 1")
    with closing(sqlite3.connect(ana.location, isolation_level=None)) as connection:
        connection.executescript(f"PRAGMA page_size = {size}; VACUUM")
    data = Path(ana.location).read_bytes()
    assert len(pages.entries_in(bytes(100) + data[100:] if header_is_gone else data)) == 4


def test_the_page_reader_heeds_reserved_bytes(ana):
    ana.play(f"note {'x' * 9000}\nhit ana 1")
    with closing(sqlite3.connect("reserved.db")) as connection:
        connection.execute("PRAGMA user_version = 1")
    # The count of reserved bytes, and where the cells of the empty first page begin.
    empty = bytearray(Path("reserved.db").read_bytes())
    empty[20], empty[105:107] = 32, (4096 - 32).to_bytes(2)
    Path("reserved.db").write_bytes(empty)
    with closing(sqlite3.connect("reserved.db", isolation_level=None)) as connection:
        connection.executescript("ATTACH 'campaign.db' AS old; CREATE TABLE copy AS SELECT * FROM old.stored_events")
    assert len(pages.entries_in(Path("reserved.db").read_bytes())) == 4


def test_whichever_sync_fails_it_is_not_called_a_success_unless_a_later_one_covers_it(ana):
    _, trace = traced("hit", "ana", "1", options=["-e", "trace=fsync,fdatasync"])
    syncs, codes = len(re.findall("sync\\(", trace)), []
    for nth in range(1, syncs + 1):
        entries = ana.json("status")["entry"]
        done, _ = traced("hit", "ana", "1", options=["-e", f"inject=fsync,fdatasync:error=EIO:when={nth}"])
        is_there = ana.json("verify")["entries"] > entries
        assert is_there == (done.returncode == 0 or "not known whether" in done.stderr), done.stderr
        codes.append(done.returncode)
    assert codes[-2:] == [3, 3]


def test_a_needless_journal_goes_under_the_lock_and_between_two_syncs(ana):
    shutil.copy("campaign.db", "older.db")
    python(POWER_CUT, "campaign.db", "stored_events SET state")
    shutil.copyfile("older.db", "campaign.db")
    done, trace = traced("status", options=["-e", "trace=fcntl,fsync,unlink,unlinkat"])
    in_order = r"F_WRLCK.*l_start=1073741824, l_len=512.*\nfsync\(.*campaign.db>.*\nunlink.*-journal.*\nfsync\("
    assert (done.returncode, bool(re.search(in_order, trace))) == (0, True), trace


def test_the_bestiary_takes_back_a_write_cut_short_but_not_onto_a_copy_that_was_put_back():
    path = Path(os.environ["WOUNDS_BESTIARY"])
    w.Bestiary().add({"a": "name,level,con,vp\nOrc,1,12,5"})
    python(POWER_CUT, path, "creatures SET creature")
    assert [each.name for each in w.Bestiary().list().creatures] == ["Orc"]
    crowd = "".join(f"Imp {'x' * 70} {number},1,12,5\n" for number in range(200))
    w.Bestiary("larger.db").add({"b": f"name,level,con,vp\n{crowd}"})
    python(POWER_CUT, path, "creatures SET creature")
    shutil.copyfile("larger.db", path)
    assert len(w.Bestiary().list().creatures) == 200


SLOW_COMMIT = """
import os, signal, sys, threading, time
from ledger.store.sqlite.database import SQLite
def query(self, sql, *values, real=SQLite.query):
    if sql == "COMMIT":
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(0.3)
    return real(self, sql, *values)
SQLite.query = query
"""
IN_ANOTHER_THREAD = """
import ledger as w
from ledger.cli import main, process
def serve(*_):
    threading.Thread(target=w.Campaign.open("campaign.db").record, args=[w.Hit("Ana", 1)], daemon=True).start()
    time.sleep(30)
process._perform = serve
sys.argv[1:] = ["status"]
main.main()
"""
BESIDE_ANOTHER_THREAD = """
import ledger as w
threading.Thread(target=time.sleep, args=[30], daemon=True).start()
w.Campaign.open("campaign.db").record(w.Hit("Ana", 1))
"""


@pytest.mark.parametrize(("program", "code"), [(IN_ANOTHER_THREAD, 143), (BESIDE_ANOTHER_THREAD, -signal.SIGTERM)])
def test_a_signal_waits_for_a_commit_whichever_thread_takes_it(ana, program, code):
    assert (python(SLOW_COMMIT + program).code, ana.json("verify")["entries"]) == (code, 3)
