"""Effects under undo, corrections and an older release."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from tests.harness import ROOT, Game

OLD = ROOT / "tests/released/format-1/every-entry"
COPY = Path("campaign.as-of-1.0.0.db")


def vp(game):
    return game.json("status ana")["characters"][0]["vp"]


def test_typing_a_turn_again_after_an_undo_gives_the_same_faces(ana, monkeypatch):
    monkeypatch.delenv("WOUNDS_SEED")
    ana.play("set ana --vp-max 9999\ncombat start\neffect ana bleed:5d1000\nnext")
    first = vp(ana)
    ana.play("undo\nnote meanwhile\nnext")
    assert vp(ana) == first < 9999
    ana.play("amend 5 -- effect ana bleed:5d1000+1")
    assert vp(ana) == first - 1


def test_sealed_dice_follow_the_hash_in_the_manual(ana):
    ana.play("set ana --vp-max 9999\neffect ana x --damage 1d1000 --times 1\nwait 6s")
    [(state,)] = ana.sql("SELECT state FROM stored_events WHERE topic = 'effect.v1'")
    event = json.loads(state)
    digest = hashlib.sha256(f"{event['seed']}:{event['who']}:x:1:damage:0".encode()).digest()
    assert vp(ana) == 9999 - (1 + int.from_bytes(digest[:8]) % 1000)


def test_voiding_the_bite_takes_back_the_poison_its_saves_and_the_strength(ana):
    ana.play("hit ana 21 --inflict spider-venom\ncheck ana --roll 2 --faces 2\nwait 6s\ncheck ana --roll 2 --faces 1")
    ana("expect ana str_damage=3")
    assert [each["entry"] for each in ana.json("why ana spider-venom")["entries"]] == [3, 4, 5, 6]
    assert [each["entry"] for each in ana.json("void 3")["stranded"]] == [4, 6]
    ana("expect ana str_damage=0 -spider-venom owes=none")


def test_an_amendment_keeps_the_values_that_the_effect_was_given_with(ana):
    ana.play(
        "define thorn --damage 2 --times 1\nhit ana 1 --inflict thorn\namend 3 -- define thorn --damage 9 --times 1"
    )
    ana.play("amend 4 --amount 3\nwait 6s\nexpect ana vp=15")


def test_in_a_refold_a_missing_use_strands_only_its_own_healing(ana):
    ana.play("uses ana wand 3 --charges\nhit ana 19\nheal ana potion 2 --spend wand --times 3\namend 3 --amount 2")
    ana("expect ana vp=5 uses.wand=0")
    assert ana.json("audit")["stranded"] == [5]


def test_a_forecast_leaves_ticks_out_and_says_so(ana):
    ana.play("hit ana 22\neffect ana doom --damage 99 --every 1h")
    assert ana.json("forecast")["characters"][0]["ordinary"] == 2
    assert "leaves out the ticks" in ana("forecast")


@pytest.fixture
def old(game):
    shutil.copy(min(OLD.glob("*.db")), game.location)
    return game


@pytest.mark.parametrize("by_script", [False, True])
def test_the_first_entry_in_an_old_campaign_keeps_a_copy_of_it_as_it_was(old, by_script):
    before = old.json("verify")
    assert "would be kept" in old("note one --dry-run")
    assert not COPY.exists()
    assert COPY.name in (old.play("note one\nnote two") if by_script else old("note one"))
    assert Game(COPY).json("verify") == before
    assert "1.0.0" not in old.play("undo\nnote three")
    assert list(Path().glob("*as-of*")) == [COPY]


def test_a_script_that_fails_leaves_no_copy_and_no_copy_overwrites_a_file(old):
    Path("bad.txt").write_text("note one\nhit nobody 1")
    old.attempt("run bad.txt")
    assert not COPY.exists()
    COPY.write_text("mine")
    assert "campaign.as-of-1.0.0-2.db" in old("note one")
    assert COPY.read_text() == "mine"


def test_a_campaign_that_this_release_began_needs_no_copy(ana):
    ana("effect ana rage")
    assert list(Path().glob("*as-of*")) == []
