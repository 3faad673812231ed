"""Wound thresholds and massive damage."""

import pytest

import ledger as w
from projections.views.sheets import sheets
from tests.harness import RULE_SETS
from tests.projections.scene import Scene


def numbers(scene):
    [sheet] = sheets(scene.state, scene.state.everyone()[:1]).characters
    return sheet.ac.normal, sheet.saves["will"], sheet.caster_level


@pytest.mark.parametrize("rules", RULE_SETS)
def test_thresholds_go_by_wp_or_by_the_only_pool(rules):
    con = {"ultimate-combat": 8, "dying-points": 11}.get(rules, 16)
    scene = Scene(rules, w.Add("Ana", 5, con=con, vp=16, ac=15), w.HouseRule("wound_thresholds", "on"))
    pool = "vp" if rules == "hit-points" else "wp"
    for left, penalty in ((13, 0), (12, 1), (9, 1), (8, 2), (4, 3)):
        scene.when(w.Adjust("Ana", f"{pool}={left}", reason="test"))
        assert numbers(scene) == (15 - penalty, -penalty, 5 - penalty)


def test_gritty_doubles_it_on_attacks_and_checks_and_the_unliving_go_by_vp():
    scene = Scene("bloodied", w.Add("Bones", 2, unliving=True, vp=8, ac=15), w.Add("Ana", 1, con=10, vp=0, ac=10))
    scene.given(w.HouseRule("wound_thresholds", "gritty"), w.Action("Bones", "claw", attack="+4", damage="1"))
    assert "wounded: -4 on attacks" in str(scene.when(w.Hit("Bones", 4)).steps)
    assert numbers(scene) == (11, -4, 1)
    assert scene.when(w.Do("Bones", "claw", "Ana", roll="9")).attacks[0].result == "miss"
    scene.given(w.Hit("Ana", 10), w.Act("Ana"))
    assert "d20 [10] -6" in str(scene.when(w.Check("Ana", 10)).steps)


@pytest.fixture
def val():
    return Scene("hit-points", w.Add("Val", 12, con=14, vp=121, fort=9), w.HouseRule("massive_damage", "on"))


def test_massive_damage_is_fifty_and_in_pathfinder_half_the_maximum(val):
    val.when(w.Hit("Val", 60))
    val.then("Val", owes=[])
    val.given(w.HouseRule("edition", "3.5"), w.Hit("Val", 49), w.Heal("Val", 100), w.Hit("Val", 60, nonlethal=True))
    val.then("Val", owes=[])
    val.when(w.Hit("Val", 50))
    val.then("Val", owes=[("massive", 15)])


def test_each_massive_blow_owes_its_own_save_before_the_check_to_stabilise(val):
    val.given(w.Hit("Val", 61, more=[61]), w.Check("Val", roll=6))
    val.then("Val", owes=[("massive", 15), ("stabilize", 11)])
    val.when(w.Check("Val", roll=5))
    val.then("Val", has=["dead"])


def test_a_tick_is_no_blow_and_the_unliving_owe_nothing(val):
    val.given(w.Add("Golem", 9, unliving=True, vp=100), w.Hit("Golem", 70))
    val.given(w.Effect("Val", "acid", damage="70", times=1), w.Wait(6))
    val.then("Val", vp=51, owes=[])
    val.then("Golem", owes=[])
