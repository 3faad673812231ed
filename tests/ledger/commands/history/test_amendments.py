"""Amending one thing is the same as typing the command again with that thing changed."""

import pytest

from ledger.commands.declaring import resolved
from projections.stored.entries import UNRESOLVED
from tests.harness import Game

HURT = """
init --set conscious_dc=below-zero
add Ana --level 3 --con 14 --vp 20
add Bo --level 1 --con 10 --vp 5
hit ana 34
act ana"""


@pytest.fixture(autouse=True, params=["resolved", "as formats 1 and 2 stored it"])
def _stored(request, monkeypatch):
    if request.param != "resolved":
        monkeypatch.setattr(resolved, "stored", lambda *_: UNRESOLVED)


def sheets(game):
    status = game.json("status")
    return status["clock"], [{**each, "id": None} for each in status["characters"]]


@pytest.mark.parametrize(
    ("first", "change", "retyped"),
    [
        ("heal ana potion 3", "--amount 8", "heal ana potion 8"),
        ("heal ana 3 --vp-only", "--amount 8", "heal ana 8 --vp-only"),
        ("temp ana 3 --source aid --for 1h", "--amount 8", "temp ana 8 --source aid --for 1h"),
        ("check ana --roll 20", "--amount 1", "check ana --roll 1"),
        ("check ana --total 25", "--amount 2", "check ana --total 2"),
        ("downtime --days 1 --bed ana", "--amount 3", "downtime --days 3 --bed ana"),
        ("hit ana,bo 2 --half bo", "--amount 8", "hit ana,bo 8 --half bo"),
        ("hit bo 2 --poison", "--crit 3", "crit bo 2 -x 3 --poison"),
        ("hit bo 1d6 --faces 1", "--faces 5", "hit bo 1d6 --faces 5"),
        ("hit bo 2", "--target ana", "hit ana 2"),
        ("hit party 2 fire --except ana", "--amount 4", "hit bo 4 fire"),
        ("wait --until 22:00 --override sure", "--amount 2h", "wait 2h --override sure"),
        ("rest --until-rested --override sure", "--amount 1h", "rest --for 1h --override sure"),
        ("effect ana rage --rounds 3", "--amount 1m", "effect ana rage --for 1m"),
        ("effect ana bleed:3", "--amount 1", "effect ana bleed:3 --damage 1"),
        ("condition ana dazed --for 1h", "--target bo", "condition bo dazed --for 1h"),
        ("set ana --dr 5/silver", "--target bo", "set bo --dr 5/silver"),
        ("level-up ana --roll 3", "--target bo", "level-up bo --roll 3"),
        ("rename ana Cy", "--target bo", "rename bo Cy"),
    ],
)
def test_it_comes_to_the_same_as_retyping(game, first, change, retyped):
    game.play(f"{HURT}\n{first}")
    before = sheets(game)
    game(f"amend 6 {change}")
    (fresh := Game("fresh.db")).play(f"{HURT}\n{retyped}")
    assert sheets(game) == sheets(fresh) != before


def test_it_is_refused_as_the_verb_would_refuse_it(ana):
    ana.play("temp ana 3\n!past-limit temp ana 0\n!past-limit amend 3 --amount 0")


def test_the_entry_keeps_its_note(ana):
    ana.play("hit ana 3 --note 'from the tower'\namend 3 --amount 4")
    assert ana.json("why 3")["now"]["note"] == "from the tower"


def test_an_entry_stays_stranded_for_someone_who_died_before_it(ana):
    ana.play("add Bo --level 1 --con 10 --vp 5\nhit ana,bo 3\ninsert --after 3 -- hit bo 99")
    assert ana.json("amend 4 --amount 5")["freed"] == []
    assert ana.json("audit")["stranded"] == [4]
    ana("expect ana vp=15")


def test_a_full_attack_keeps_its_blows_and_faces_and_has_no_one_amount(ana):
    ana.play("add Bo --level 1 --con 10 --vp 20\nhit ana 1d6 1d6 4 --faces 2,5\n!conflict amend 4 --amount 1")
    ana.play("amend 4 --target bo\nexpect bo vp=9\nexpect ana vp=20")


def test_an_amended_channel_still_skips_the_undead(ana):
    ana.play("add Ghoul --level 2 --vp 20 --trait undead\nhit ana 9\nheal all channel 2\namend 5 --amount 5")
    ana.play("expect ghoul vp=20\nexpect ana vp=16")


def test_it_means_the_same_character_after_a_rename_is_put_before_it(ana):
    ana.play("add Bo --level 1 --con 10 --vp 20\nhit a 3\ninsert --after 3 -- rename ana Cy\namend 4 --amount 5")
    ana("expect cy vp=15")


def test_a_night_keeps_its_length_when_another_sleeps_it(ana):
    ana.play("add Bo --level 1 --con 10 --vp 20\nrest ana\nsleep ana")
    clock = ana.json("status")["clock"]
    ana("amend 5 --target bo")
    assert ana.json("status")["clock"] == clock
