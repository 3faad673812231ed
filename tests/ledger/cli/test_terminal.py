"""Through a real terminal."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pexpect
import pytest

from tests.harness import WOUNDS


@contextmanager
def terminal(*words, program=WOUNDS):
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with pexpect.spawn(
        program, list(words), env=environment, encoding="utf-8", timeout=30, dimensions=(40, 200)
    ) as tty:
        yield tty


def type_in(tty, keys, answer):
    tty.send(keys)
    tty.expect_exact(answer)


def enter(tty, keys, answer):
    type_in(tty, keys + "\r", answer)
    tty.expect_exact(" >")


def test_the_shell_completes_remembers_and_survives(ana):
    with terminal("shell") as tty:
        tty.expect_exact("Day 1 08:00 >")
        enter(tty, "add D'Arcy --level 1 --con 10 --vp 9", "Added D'Arcy")
        type_in(tty, "hit d'\t", "Arcy")
        type_in(tty, "2 --nonl\t", "ethal")
        enter(tty, "", "VP 9 -> 7")
        type_in(tty, "\x1b[A", "nonlethal")
        enter(tty, "", "VP 7 -> 5")
        enter(tty, "why #4", "VP 9 - 2 = 7")
        enter(tty, "hit nobody 1", "Nobody is called")
        enter(tty, 'note "never closed', "never closed.")
        type_in(tty, "hit ana 99\x03", " >")
        type_in(tty, "combat start ana=9 d=1\r", "round 1: Ana >")
        tty.sendeof()
        tty.expect(pexpect.EOF)
    assert tty.exitstatus == 0
    ana("expect ana vp=20")


def test_the_shell_shows_another_writers_entry_and_will_not_undo_it_unseen(ana):
    with terminal("shell") as tty:
        tty.expect_exact(" >")
        ana("hit ana 7")
        type_in(tty, "undo\r", "Someone else")
        tty.expect_exact("Ana is hit for 7")
        tty.expect_exact(" >")
        enter(tty, "undo", "Undid #3")


def test_replay_steps_forwards_and_backwards(ana):
    ana.play("combat start\nhit ana 6\nhit ana 7")
    with terminal("replay", "--step") as tty:
        tty.expect_exact("q: quit")
        for key, pools in (("\x1b[C", "14/20"), ("G", "7/20"), ("\x1b[D", "14/20")):
            tty.waitnoecho()
            type_in(tty, key, pools)
            tty.expect_exact("q: quit")
        tty.waitnoecho()
        tty.send("q")
        tty.expect(pexpect.EOF)
    assert "needs a terminal" in ana.refused("replay --step")


def test_slow_work_shows_a_bar_on_a_terminal_only():
    program = "import time; from ledger.cli.progress import progress\nwith progress('Running', 2) as done: done(1); {}"
    with terminal("-c", program.format("input()"), program=sys.executable) as tty:
        tty.expect_exact("50%")
    piped = subprocess.run([sys.executable, "-c", program.format("time.sleep(1.5)")], capture_output=True, check=True)
    assert piped.stdout + piped.stderr == b""


@pytest.mark.parametrize(
    ("shell", "words", "offered"),
    [
        ("zsh", "hit D", "D'ArcyVane"),
        ("zsh", "hit a", "plain\nana\n_\nplain\nall\n"),
        ("fish", "hit eo", "plain,eowyn"),
        ("fish", "heal ana lay", "lay-on-hands"),
        ("bash", "feat ana Unc", "Uncanny-Dodge"),
        ("bash", "second", "second-wind"),
    ],
)
def test_shells_are_offered_words_that_begin_as_typed(ana, shell, words, offered):
    ana("""add "D'Arcy Vane" --level 1 --con 10 --vp 9""")
    ana("add Éowyn --level 1 --con 10 --vp 9")
    current = words.split()[-1] if shell == "fish" else str(len(words.split()))
    asking = {"_WOUNDS_COMPLETE": f"{shell}_complete", "COMP_WORDS": f"wounds {words}", "COMP_CWORD": current}
    assert offered in subprocess.run([WOUNDS], env=os.environ | asking, capture_output=True, text=True).stdout


@pytest.mark.parametrize("name", ["D'Arcy Vane", "Dog (dire)", "Dig & $ons"])
def test_a_name_that_bash_completes_can_be_entered_as_it_stands(ana, name):
    ana(f'add "{name}" --level 1 --con 10 --vp 9')
    with terminal("--norc", program="bash") as tty:
        tty.sendline(f'unset HISTFILE; PATH="{os.path.dirname(WOUNDS)}:$PATH"')
        type_in(tty, 'eval "$(_WOUNDS_COMPLETE=bash_source wounds)"; echo $((6 * 7))!\r', "42!")
        type_in(tty, "wounds hit ana,d\t 2\r", "VP 9 -> 7")


def test_long_work_shows_a_bar_and_ctrl_c_loses_nothing(ana):
    ana("add Rat --level 1 --con 10 --vp 999999 --npc --count 200")
    ana("effect npcs burn --damage 100d2 --every 6s --times 1000")
    with terminal("wait", "2h") as tty:
        tty.expect(r"Ctrl-C stops it.*\d%")
        tty.sendintr()
        tty.expect_exact("Nothing was recorded")
    assert ana.json("verify")["entries"] == 4
