import pytest

import ledger as w
from tests.projections.scene import Scene


@pytest.fixture
def scene():
    return Scene("ultimate-combat", w.Add("Ana", 5, con=14, vp=20))


def wounded(scene):
    scene.when(w.Hit("Ana", 34))


@pytest.mark.parametrize(("role", "vigor"), [("party", 8 + 5 + 1), ("mook", 2 + 5 + 1)])
def test_vigor_is_the_dice_and_favored_levels_whatever_con_is(scene, role, vigor):
    scene.given(w.Add("Bo", 2, con=18, hit_die=8, rolls=[2, 5], favored_levels=1, role=role), w.Set("Bo", con=7))
    scene.then("Bo", vp_max=vigor, wp_max=14)


def test_a_given_total_does_not_move_with_con(scene):
    scene.given(w.Set("Ana", con=20), w.LevelUp("Ana", 4))
    scene.then("Ana", vp_max=24, wp_max=40)


@pytest.mark.parametrize(("con", "vigor"), [("15", 22), ("7", 38), ("40", 0), ("-", 30)])
def test_an_import_takes_con_out_of_the_printed_hit_points(scene, con, vigor):
    scene.when(
        w.Import(f"Ogre CR 3\nCE Large humanoid\nhp 30 (4d8+12)\nStr 21, Dex 8, Con {con}, Int 6, Wis 10, Cha 7")
    )
    scene.then("Ogre", vp_max=vigor)


def test_dr_does_not_stop_the_multiplier_but_immunity_does(scene):
    scene.given(w.Set("Ana", dr="50/-", immune="fire"), w.Crit("Ana", 9, multiplier=4), w.Crit("Ana", 9, types="fire"))
    scene.then("Ana", vp=20, wp=24)


@pytest.mark.parametrize(
    ("feats", "wp", "owes", "staggered"),
    [
        ([], 13, [("conscious", 10)], True),
        (["Diehard"], 13, [], True),
        (["Diehard", "Deathless Initiate"], 13, [], False),
        (["Diehard", "Deathless Initiate", "Deathless Master"], 14, [], False),
    ],
)
def test_what_acting_at_the_threshold_costs(scene, feats, wp, owes, staggered):
    scene.given(*(w.Feat("Ana", feat) for feat in feats))
    wounded(scene)
    [change] = scene.when(w.Act("Ana")).changes
    scene.then("Ana", wp=wp, owes=owes, has=["wounded"])
    assert ("staggered" in change.after.conditions) == staggered


def test_the_deathless_feats_need_each_other_but_may_be_listed_in_any_order(scene):
    scene.refuses(w.Feat("Ana", "Deathless Initiate"), "prerequisite")
    scene.when(w.Add("Bo", 9, con=14, vp=9, feats=["Deathless Master", "Deathless Initiate", "Diehard"]))
    scene.then("Bo", feats=["Diehard", "Deathless Initiate", "Deathless Master"])


def test_nobody_acts_while_owing_the_check_and_first_aid_wakes_without_sparing_the_cost(scene):
    wounded(scene)
    scene.when(w.Act("Ana"))
    scene.refuses(w.Act("Ana"), "check-owed")
    scene.given(w.Check("Ana", roll=1), w.FirstAid("Ana"), w.Act("Ana"))
    scene.then("Ana", wp=12, lacks=["unconscious"])


def test_a_wounded_mook_is_unconscious_until_healed_above_the_threshold(scene):
    scene.given(w.Add("Orc", 1, con=10, vp=0, role="mook"), w.Hit("Orc", 11), w.Heal("Orc", "potion", to="wp"))
    scene.then("Orc", wp=10, has=["unconscious"])
    scene.when(w.Heal("Orc", "potion", to="wp"))
    scene.then("Orc", wp=11, conditions=[])


def test_a_spell_heals_one_pool(scene):
    wounded(scene)
    scene.given(w.Heal("Ana", "cure-serious", 20), w.Heal("Ana", "2d4+1d6+9", to="WP"))
    scene.then("Ana", vp=20, wp=17)
    scene.refuses(w.Heal("Ana", "potion", 5, to="wp"), "not-in-rules")
    scene.refuses(w.Heal("Ana", 5, to="wp"), "missing-field")
    scene.refuses(w.Heal("Ana", "potion", to="dp"), "bad-value")


@pytest.mark.parametrize(
    ("blow", "vp", "wp"),
    [
        (w.Hit("Ana", 50, types="negative"), 0, 28),
        (w.Hit("Ana", 18, extras="9:negative"), 0, 28),
        (w.Hit("Ana", 18, types="negative", extras="9:fire"), 0, 21),
        (w.Hit("Ana", "5d6+9", types="negative", to="wp"), 20, 23),
        (w.Hit("Ana", "5d6", types="negative", to="wp", half="Ana"), 20, 26),
        (w.Crit("Ana", "5d6", types="negative", to="wp"), 20, 21),
        (w.Effect("Ana", "chill", damage="30:negative", times=1), 0, 28),
    ],
)
def test_negative_energy_takes_vigor_alone_unless_it_is_aimed_at_wounds(scene, blow, vp, wp):
    scene.given(blow, w.Wait("1m"))
    scene.then("Ana", vp=vp, wp=wp)


def test_only_dice_of_negative_energy_can_be_aimed_and_the_undead_get_their_roll(scene):
    scene.refuses(w.Hit("Ana", 7, types="negative", to="wp"), "conflict")
    scene.refuses(w.Hit("Ana", "2d6", types="fire", to="wp"), "conflict")
    scene.given(w.Add("Ghoul", 2, vp=20, traits="undead"), w.Hit("Ghoul", 15))
    scene.when(w.Hit("Ghoul,Ana", "2d6", types="negative", to="wp", faces=[4, 5]))
    scene.then("Ghoul", vp=14)
    scene.then("Ana", wp=26)


@pytest.mark.parametrize(("length", "care", "wp"), [("8h", False, 15), ("24h", False, 16), ("24h", True, 18)])
def test_rest(scene, length, care, wp):
    wounded(scene)
    scene.when(w.Rest("Ana", length, care=care))
    scene.then("Ana", vp=20, wp=wp)


def test_a_con_bonus_and_a_penalty_each_count_in_full_and_go_with_their_effects(scene):
    scene.given(w.Effect("Ana", "up", bonuses="con+3"), w.Effect("Ana", "down", bonuses="con-2"), w.ConDamage("Ana", 1))
    scene.then("Ana", vp_max=20, wp_max=28 + 6 - 2 - 2, sheet=["Con 14", "threshold 17"])
    scene.given(w.Effect("Ana", "up", remove=True), w.Effect("Ana", "down", remove=True), w.Rest("Ana"))
    scene.then("Ana", wp_max=28, sheet=["Con 14", "threshold 14"])


def test_the_end_of_a_bonus_can_kill_and_the_revived_have_their_own_maximum(scene):
    scene.given(w.Effect("Ana", "bears-endurance"), w.Hit("Ana", 50), w.Wait("1h"))
    scene.then("Ana", has=["dead"])
    scene.given(w.Revive("Ana"), w.Effect("Ana", "bears-endurance"), w.Kill("Ana"), w.Revive("Ana"))
    scene.then("Ana", vp=0, wp=1, wp_max=28)


def test_regeneration_stops_a_blow_at_1_wp(scene):
    scene.given(w.Set("Ana", regeneration="5/fire"), w.Hit("Ana", 500))
    scene.then("Ana", wp=1)
