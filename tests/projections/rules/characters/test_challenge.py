import pytest

from projections.rules.characters import challenge


@pytest.mark.parametrize(
    ("cr", "xp"), [("1/8", 50), ("1/3", 135), ("1", 400), ("2", 600), ("5", 1600), ("10", 9600), ("25", 1_638_400)]
)
def test_the_core_rulebooks_table(cr, xp):
    assert (challenge.xp_for(cr), challenge.cr_for(xp)) == (xp, cr)
    assert challenge.cr_for(xp - 1) != cr


@pytest.mark.parametrize(
    ("levels", "cr", "difficulty"),
    [
        ((3, 3, 4, 4), "4", "average"),
        ((3, 3, 3, 4), "4", "challenging"),
        ((3, 3, 3), "5", "epic"),
        ((3,) * 6, "3", "easy"),
        ((1, 1), "1/3", "easy"),
        ((1,) * 4, "1/3", "trivial"),
        ((1,) * 4, "5", "overwhelming"),
    ],
)
def test_difficulty_goes_by_the_living_partys_level_and_size(game, levels, cr, difficulty):
    heroes = "".join(f"add Hero --count 1 --level {level} --con 10 --vp 5\n" for level in levels)
    game.play(f"init\n{heroes}add Gone --level 20 --con 10 --vp 5\nkill gone")
    game.play(f"add Foe --level 1 --con 10 --vp 5 --npc --cr {cr} --encounter e")
    game.play("add Pet --level 1 --con 10 --vp 5 --npc --encounter e")
    [encounter] = game.json("encounters")["encounters"]
    assert (encounter["cr"], encounter["difficulty"], encounter["without_cr"]) == (cr, difficulty, ["Pet"])


def test_a_recap_has_the_xp_of_those_who_stayed_down_and_players_none_of_the_hidden(ana):
    ana.play("""
        add Orc --level 1 --con 10 --vp 5 --mook --cr 1/2 --count 3
        add Spy --level 1 --con 10 --vp 5 --npc --cr 2 --hidden
        hit o1,o2 16
        hit o1 99
        heal o2 heal
        session
        kill spy
        kill o3
    """)
    asked = ("--session 0", "", "--players", "--session all")
    assert [ana.json(f"recap {flags}")["xp"] for flags in asked] == [200, 800, 200, 1000]
    assert "The whole campaign" in ana("recap --session all")


def test_a_foe_who_falls_in_one_session_and_dies_in_the_next_pays_once(ana):
    ana.play("add Orc --level 1 --con 10 --vp 5 --mook --cr 1/2\nhit orc 16\nsession\nkill orc")
    assert [ana.json(f"recap --session {session}")["xp"] for session in (0, 1, "all")] == [200, 0, 200]
