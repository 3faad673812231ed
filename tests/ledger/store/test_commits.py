"""A command never says that it failed when its entry was stored."""

import signal
from pathlib import Path

import pytest

from tests.harness import python

# Sends a signal from inside the Nth commit that stores something, as near to it as Python can come.
SIGNALLED = """
import os, sys
from ledger.cli.main import main
from ledger.store.sqlite.database import SQLite
when, number, times = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
def query(self, sql, *values, real=SQLite.query):
    global times
    here = sql == ("BEGIN IMMEDIATE" if when == "before" else "COMMIT")
    rows = real(self, sql, *values)
    if here and times:
        times -= 1
        os.kill(os.getpid(), number)
        if times:
            times -= 1
            os.kill(os.getpid(), 15)
    return rows
SQLite.query = query
del sys.argv[1:4]
main()
"""
endings = pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda each: each.name)


@endings
@pytest.mark.parametrize(("words", "newest"), [(["hit", "ana", "1"], 3), (["run", "two.txt"], 4)])
def test_a_signal_as_it_commits_waits_for_the_answer(ana, ending, words, newest):
    Path("two.txt").write_text("hit ana 1\nhit ana 1")
    result = python(SIGNALLED, "at", int(ending), 1, *words)
    assert (result.code, result.err) == (0, f"It was too late to stop: entry #{newest} was recorded.\n")
    assert "VP 20 -> 19" in result.out
    assert ana.json("status")["entry"] == newest


def test_a_signal_as_a_campaign_is_made_waits_for_the_answer(game):
    result = python(SIGNALLED, "at", int(signal.SIGINT), 1, "init")
    assert (result.code, game.json("verify")["entries"]) == (0, 1)


def test_a_second_signal_does_not_wait_but_still_says_what_was_stored(ana):
    result = python(SIGNALLED, "at", int(signal.SIGINT), 2, "hit", "ana", "1")
    assert result == (0, "", "It was too late to stop: entry #3 was recorded.\n")


@endings
def test_a_signal_before_the_commit_stores_nothing_and_leaves_nothing(ana, ending):
    result = python(SIGNALLED, "before", int(ending), 1, "hit", "ana", "1")
    assert (result.code, result.out, ana.json("status")["entry"]) == (128 + ending, "", 2)
    assert [path.name for path in Path().glob("campaign*")] == ["campaign.db"]


def test_the_shell_ends_only_after_it_has_answered(ana):
    result = python(SIGNALLED, "at", int(signal.SIGTERM), 1, "shell", input="hit ana 1\nhit ana 1\n")
    assert (result.code, "VP 20 -> 19" in result.out, ana.json("status")["entry"]) == (0, True, 3)


def test_a_bot_that_is_interrupted_as_it_commits_is_told_and_can_go_on(ana):
    program = SIGNALLED.replace(
        "main()",
        """
import ledger as w
campaign = w.Campaign.open("campaign.db")
try:
    campaign.record(w.Hit("Ana", 1))
except KeyboardInterrupt as stop:
    print(*stop.__notes__, campaign.record(w.Hit("Ana", 1)).changes[0].after.vp)
""",
    )
    assert python(program, "at", int(signal.SIGINT), 1).out == "Entry #3 was recorded before this. 18\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs Linux's /dev/full")
def test_an_answer_that_cannot_be_shown_is_not_a_failure(ana):
    with open("/dev/full", "w") as full:
        result = ana.process("hit", "ana", "1", stdout=full)
    assert (result.code, "Entry #3 was recorded" in result.err) == (0, True)
