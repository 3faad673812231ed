"""What an answer must say, and say once."""

import re
from pathlib import Path

import pytest

from tests.harness import ROOT, Game


def test_a_log_that_is_cut_off_says_so(ana):
    ana.play("hit ana 0\n" * 21)
    assert "--last" in ana("log ana --since 'Day 1'")
    assert "--last" not in ana("log ana --since 'Day 1' --last 22")
    assert ana.json("log ana --since 'Day 1'")["more"]


def test_a_rolled_critical_shows_its_total(ana):
    assert re.search(r"\b11\b", ana("crit ana 1d6+2 --faces 3,4"))


def test_halved_armor_is_called_so(game):
    game.play("init --rules dragon-heresy\nadd Ana --level 3 --con 16 --vp 11 --armor 5")
    assert "halved" in game("hit ana 6 --halve-dr")


@pytest.mark.parametrize(
    ("sheet", "remark"), [("--immune fire", "immune"), ("--regeneration 5/acid", "regenerat")], ids=["immune", "troll"]
)
def test_a_blow_with_two_parts_makes_its_remark_once(ana, sheet, remark):
    ana(f"set ana {sheet}")
    assert ana("hit ana 50 --type fire --extra 50:fire").lower().count(remark) == 1


def test_a_condition_is_put_in_plain_words(ana):
    assert "is bleed" not in ana("condition ana bleed")
    assert "Did you mean" not in ana("condition ana hasted")


def test_those_left_out_for_one_reason_share_a_line(ana):
    ana.play("add Bo --level 1 --con 10 --vp 5\nadd Cy --level 1 --con 10 --vp 5\nhit ana 9")
    [line] = [line for line in ana("second-wind party").splitlines() if "full VP" in line]
    assert "Bo and Cy" in line


def test_a_saved_replay_has_no_note_of_the_gms(ana):
    ana.play("combat start\nhit ana 3 --note phylactery\neffect ana geas --damage 1 --secret")
    ana.play("next\nnote 'the traitor'\ncombat end")
    assert "traitor" in ana("replay")
    ana("replay --html fight.html")
    assert not re.search("phylactery|traitor|geas", Path("fight.html").read_text("utf-8"))


def test_the_rules_name_no_flag():
    with_flags = [
        path.name for path in ROOT.glob("projections/**/*.py") if re.search(r"--[a-z]", path.read_text("utf-8"))
    ]
    assert with_flags == []


def test_the_line_that_lifts_a_limit_is_still_a_dry_run_with_its_note_in_the_same_campaign():
    other = Game("other.db")
    other.play("init\nadd Ana --level 3 --con 14 --vp 20\nhit ana 19\nsecond-wind ana")
    offered = other.refused("second-wind ana --note please --dry-run").splitlines()[-1]
    assert offered.endswith(
        "wounds -c other.db second-wind ana --note please --dry-run --override REASON --lift second-wind"
    )


def test_the_name_of_a_format_may_be_in_capitals(ana):
    assert ana("export --format CSV") == ana("export --format csv")


@pytest.mark.parametrize(
    ("line", "what_to_type"),
    [
        ("hit 12 ana", "ana 12"),
        ("hit ana 12 fier", "Did you mean fire?"),
        ("hit ana fire 12", "ana 7 fire"),
        ("hit ana 12 fire 9", "12 9 fire"),
        ("hit ana imp1 12", "ana,imp1"),
        ("hit ana 12 imp1", "--by"),
        ("hit ana 1d8 +3", "1d8+3"),
        ("hit imp 1 12", "imp1"),
        ("crit ana 12 9", "Only a plain hit"),
    ],
)
def test_a_word_that_might_be_a_name_an_amount_or_a_type_is_not_guessed_at(ana, line, what_to_type):
    ana("add Imp --count 1 --level 1 --con 10 --vp 5")
    assert what_to_type in ana.refused(line)


def test_a_blow_that_may_not_be_what_was_meant_says_how_it_was_taken(ana):
    assert "All of it counts as fire" in ana("hit ana 1 slashing fire")
    assert "names no kind of weapon" in ana.play("set ana --trait swarm\nhit ana 1")


def test_a_defence_against_an_unusual_word_says_what_will_meet_it(ana):
    assert "only blows of that very type" in ana("set ana --immune petrification")
