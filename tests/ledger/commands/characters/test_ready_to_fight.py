"""Imported creatures in play, in the bestiary, and imported again."""

import os
import shutil
from pathlib import Path

import pytest

from tests.harness import ROOT, RULE_SETS

GNASHER = """Gnasher CR 4
CE Large aberration
AC 17, touch 9, flat-footed 16
hp 30 (4d8+12)
Fort +4, Ref +2, Will +5
Melee gore +6 (1d8+4 plus paralysis and grab\x1b)
Special Attacks paralysis (1d2 minutes, DC 30), howl (30 ft.)
Str 18, Dex 12, Con 16
"""
ROSTER = "name,level,con,hp,AC,Touch,Flat-Footed,attack,damage,crit,feats\n"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_pasted_block_fights_and_its_copies_keep_its_text(game, rules):
    Path("g.txt").write_text(GNASHER)
    game(f"init --rules {rules}")
    game("import g.txt")
    game.play("add Val --level 9 --con 30 --vp 90 --ac 10\nspawn gnasher --as Twin")
    assert "not played: grab" in game("do twin gore val --hit --amount 1")
    game.play(
        "check val --roll 2 --against paralysis\nwait 54s\nexpect val +paralyzed\nwait 66s\nexpect val -paralyzed"
    )
    [sheet] = game.json("sheet twin")["characters"]
    assert (sheet["cr"], "howl" in sheet["printed"], "\x1b" in game("sheet twin")) == ("4", True, False)


def test_an_update_says_what_it_replaced_and_which_armor_classes_it_left(game):
    Path("a.csv").write_text(f"{ROSTER}Val,5,14,50,20,12,18,Longsword +9,1d8+4,3,\n")
    Path("b.csv").write_text("name,level,con,hp,ac,attack\nVal,5,14,50,22,+10\n")
    game("init --rules hit-points")
    game("import a.csv")
    told = " ".join(game("import b.csv --update").split())
    assert "attack is now +10 melee (it was +9 melee, 1d8+4 slashing, 20/x3)" in told
    assert "touch AC is still 12" in told
    assert "the attack's damage (none is given)" in told


def test_importing_again_brings_the_party_up_to_date_and_keeps_the_rest(game):
    Path("a.csv").write_text(f"{ROSTER}Val,5,14,50,20,12,18,+9,1d8+4:slashing,19-20,Toughness\n")
    Path("b.csv").write_text(f"{ROSTER}VAL,6,14,59,21,12,19,+10/+5,1d8+4,x3,toughness;Diehard\nKyra,6,12,45,18,,,,,,\n")
    game("init --rules hit-points")
    game("import a.csv")
    assert "+9 melee, 1d8+4 slashing, 19-20/x2" in game("sheet val")
    game.play("action val kick --attack +5\nset val --dr 2/-\nhit val 12\nuses val ki 3\neffect val bless")
    assert "--update" in game.refused("import b.csv --skip-bad")
    told = " ".join(game("import b.csv --update").split())
    assert all(fact in told for fact in ("level 5 -> 6", "AC 21", "Diehard", "attack is now +10/+5 melee", "Kyra"))
    game("expect val vp=49 vp_max=59 +bless uses.ki=3")
    [sheet] = game.json("sheet val")["characters"]
    assert [(each["title"], each["multiplier"]) for each in sheet["actions"]] == [("attack", 3), ("kick", 2)]
    assert ("DR 2/-" in sheet["status"]["sheet"], sheet["status"]["feats"]) == (True, ["Toughness", "Diehard"])
    assert game("import b.csv --update").count("no change") == 2
    game.play("undo 2\nexpect val vp=40 vp_max=50\nverify --outcomes")


def test_an_action_that_was_given_by_hand_wins_over_the_files(game):
    Path("g.txt").write_text(GNASHER)
    game("init")
    game("import g.txt")
    game("action gnasher gore --attack +1")
    Path("g.txt").write_text(GNASHER.replace("Melee", "Melee slam +1 (1d4) or"))
    game("import g.txt --update")
    [sheet] = game.json("sheet")["characters"]
    assert [(each["title"], each["attack"]) for each in sheet["actions"]] == [("gore", [1]), ("slam", [1])]
    assert "slam +1" in sheet["printed"]


def test_a_bestiary_of_format_1_opens_whole_and_says_who_would_gain_by_being_added_again(game):
    Path(os.environ["WOUNDS_BESTIARY"]).parent.mkdir()
    shutil.copy(ROOT / "tests/released/format-2/bestiary.sqlite", os.environ["WOUNDS_BESTIARY"])
    game("init")
    assert game.json("bestiary list")["outdated"] == ["Gnasher", "Old Gnasher"]
    game.play("spawn old\nexpect old vp=30 wp=16")
    Path("g.txt").write_text(GNASHER)
    game("bestiary add g.txt")
    assert "Old Gnasher was added before" in game("bestiary list")
    assert "Melee gore +6" in game("bestiary show gnasher")
    game.play("spawn gnasher --roll\ndo gnasher gore old --hit --amount 3\nexpect old vp=27")
