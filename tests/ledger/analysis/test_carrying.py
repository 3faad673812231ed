"""`init --from`."""

from itertools import product
from pathlib import Path

import pytest

from tests.harness import RULE_SETS, Game

OGRE = """Ogre CR 3
CE Large humanoid (giant)
AC 17, touch 8, flat-footed 17
hp 30 (4d8+12)
Fort +6, Ref +0, Will +3
Melee club +7 (2d8+7)
Str 21, Dex 8, Con 15, Int 6, Wis 10, Cha 7
"""
CAST = """
    add Val --level 3 --con 14 --hit-die 10 --rolls 10,5,7 --feat Toughness --ac 18
    level-up Val --hit-die 6 --roll 4 --favored
    add Given --level 3 --con 14 --vp 33
    add Bones --level 2 --unliving --hit-die 8 --rolls 8,3 --npc
    add Rat --level 2 --con 12 --hit-die 8 --rolls 8,3 --mook --encounter cellar --hidden
"""


def pools(game):
    everyone = game.json("status")["characters"] + game.json("encounters")["encounters"][0]["characters"]
    return [(c["name"], c["role"], c["level"], c["vp"], c["wp"], c["dp"], c["hidden"]) for c in everyone]


def cast(name, rules):
    game = Game(name)
    Path("ogre.txt").write_text(OGRE)
    game.play(f"init --rules {rules}{CAST}")
    game("import ogre.txt")
    return game


def test_from_any_rule_set_to_any_it_is_as_if_they_had_been_typed_there():
    typed = {rules: cast(f"{rules}.db", rules) for rules in RULE_SETS}
    for old, new in product(RULE_SETS, repeat=2):
        carried = Game(f"{old}-{new}.db")
        carried(f"init --from {old}.db --rules {new}")
        assert pools(carried) == pools(typed[new]), (old, new)


@pytest.mark.parametrize(("old", "vp"), [("bloodied", 8 + 3 + 2), ("dying-points", 2 + 3 + 2)])
def test_a_first_die_that_the_old_rules_never_needed_counts_as_its_highest(game, old, vp):
    Game("old.db").play(f"init --rules {old}\nadd Rat --level 2 --con 12 --hit-die 8 --rolls 2,3 --mook")
    game("init --from old.db --rules hit-points")
    game(f"expect rat hp={vp}")


def test_everyone_comes_whole_with_what_lasts_and_the_old_campaign_is_not_touched(game):
    old = Game("old.db")
    old.play("""
        init --rules dragon-heresy --calendar golarion --set morale_dc=12 --set wound_thresholds=on
        add Val --level 5 --con 14 --vp 40 --threat-dc 12 --hit-dc 18
        add Bo --level 1 --con 10 --vp 5 --count 2
        define hex --bonus attack-1 --rounds 2
        action val stab --attack +5 --damage 1d4 --sneak --gives hex
        uses val rage 4
        uses val wand 50 --charges
        use val rage
        use val wand 8
        drain val 1 --permanent
        drain val 1
        kill b1
        retire b2
        wait 3d
        hit val 3
        condition val shaken
    """)
    Path("ogre.txt").write_text(OGRE)
    old("import ogre.txt")
    before = Path("old.db").read_bytes()
    said = game("init --from old.db --rules bloodied")
    assert Path("old.db").read_bytes() == before
    assert "Vigor 35, Wounds left 14  VP 35, WP 14" in said
    assert "do nothing with threat-dc, hit-dc or sneak in stab" in said
    status = game.json("status")
    val, _ = status["characters"]
    assert (val["vp"], val["negative_levels"], val["conditions"], val["uses"]) == (35, 1, [], {"rage": 4, "wand": 42})
    assert (status["clock"]["text"], status["options"]["wound_thresholds"]) == (
        old.json("status")["clock"]["text"],
        "on",
    )
    assert "Melee club +7" in game("sheet ogre")
    game.play("effect val hex\ndo val stab ogre --hit\nverify --outcomes")


def test_split_hit_points_are_split_again(game):
    Path("ogre.txt").write_text(OGRE)
    old = Game("old.db")
    old("init")
    old("import ogre.txt --split")
    game("init --from old.db --rules hit-points")
    game("expect ogre hp=30")


def test_nothing_is_made_if_it_is_refused(game, tmp_path):
    Game("old.db")("init")
    for flags in ("--from none.db", "--from old.db --calendar golarion", "--from old.db --set edition=3.5"):
        assert game.attempt(f"init {flags}").code == 1
        assert not Path(game.location).exists()


def test_a_summoned_creature_is_left_behind(game):
    Game("old.db").play(
        "init\nadd Val --level 5 --con 14 --vp 40\nadd Wolf --level 2 --con 12 --vp 9\neffect wolf summoned"
    )
    game("init --from old.db --rules hit-points")
    assert [each["name"] for each in game.json("status")["characters"]] == ["Val"]
