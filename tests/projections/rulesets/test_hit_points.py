import pytest

import ledger as w
from tests.projections.scene import Scene

THIRD = w.HouseRule("edition", "3.5")


@pytest.fixture
def scene():
    return Scene("hit-points", w.Add("Ana", 4, con=14, vp=20, role="npc"))


@pytest.mark.parametrize(
    ("rules", "damage", "conditions"),
    [
        ([], 19, []),
        ([], 20, ["disabled"]),
        ([], 33, ["unconscious", "dying"]),
        ([], 34, ["dead"]),
        ([THIRD], 29, ["unconscious", "dying"]),
        ([THIRD], 30, ["dead"]),
        ([w.Feat("Ana", "Diehard")], 21, ["disabled", "stable"]),
        ([w.Set("Ana", traits="ferocity")], 21, ["staggered"]),
    ],
)
def test_going_down(scene, rules, damage, conditions):
    scene.given(*rules, w.Hit("Ana", damage))
    scene.then("Ana", vp=20 - damage, wp=None, conditions=conditions)


def test_a_critical_multiplies_all_but_its_extras(scene):
    scene.when(w.Crit("Ana", "1d4+1", multiplier=3, extras="1d6", faces=[1, 2, 3, 4]))
    scene.then("Ana", vp=7)


@pytest.mark.parametrize(("con", "damage", "face"), [(14, 33, 20), (40, 21, 1)])
def test_a_natural_20_stabilises_and_a_natural_1_need_not_fail(scene, con, damage, face):
    scene.given(w.Set("Ana", con=con, vp_max=20), w.Hit("Ana", damage), w.Check("Ana", roll=face))
    scene.then("Ana", vp=20 - damage, has=["stable"])


def test_a_mook_below_0_owes_nothing(scene):
    scene.given(w.Add("Orc", 1, con=12, vp=5, role="mook"), w.Hit("Orc", 6))
    scene.then("Orc", conditions=["unconscious"], owes=[])


def test_diehard_pays_to_act_and_ferocity_pays_each_turn(scene):
    scene.given(w.Set("Ana", traits="ferocity"), w.Hit("Ana", 22), w.StartCombat(), w.Act("Ana"), w.Next())
    scene.then("Ana", vp=-4)
    scene.given(w.Feat("Ana", "Diehard"), w.Next(), w.Act("Ana"))
    scene.then("Ana", vp=-5, owes=[])


def test_a_rising_maximum_is_no_healing_and_a_falling_one_starts_dying_again(scene):
    scene.given(w.Hit("Ana", 30), w.Effect("Ana", "bears-endurance"))
    scene.then("Ana", vp=-2, has=["dying"])
    scene.given(w.Heal("Ana", 1), w.Hit("Ana", 3, nonlethal=True))
    scene.then("Ana", vp=-1, nonlethal=3, has=["stable"])
    scene.when(w.ConDamage("Ana", 3))
    scene.then("Ana", vp=-5, vp_max=24, has=["dying"])


def test_the_dead_keep_the_points_that_they_died_of_and_revive_at_1(scene):
    scene.given(w.Hit("Ana", 22), w.Hit("Ana", 5, nonlethal=True), w.ConDamage("Ana", 6))
    scene.then("Ana", vp=-14, has=["dead"])
    scene.when(w.Revive("Ana"))
    scene.then("Ana", vp=1, vp_max=20, nonlethal=0, conditions=[])


def test_temporary_points_absorb_no_nonlethal_damage_but_count_against_it(scene):
    scene.given(w.Hit("Ana", 10), w.Temp("Ana", 5, duration="1m"), w.Hit("Ana", 15, nonlethal=True))
    scene.then("Ana", temp=5, conditions=["staggered"])
    scene.when(w.Wait("1m"))
    scene.then("Ana", conditions=["unconscious"])


@pytest.mark.parametrize(
    ("rules", "vp", "nonlethal"), [([], 15, 20), ([THIRD], 20, 25), ([w.Set("Ana", regeneration="1/fire")], 20, 25)]
)
def test_nonlethal_damage_past_the_maximum(scene, rules, vp, nonlethal):
    scene.given(*rules, w.Hit("Ana", 25, nonlethal=True))
    scene.then("Ana", vp=vp, nonlethal=nonlethal)


def test_nonlethal_damage_heals_by_the_hour_with_no_gain_from_care_and_can_be_adjusted(scene):
    scene.given(w.Hit("Ana", 19, nonlethal=True), w.Rest("Ana", "150m", care=True))
    scene.then("Ana", nonlethal=11)
    scene.when(w.Adjust("Ana", ["nonlethal-=4", "hp=9"], "a test"))
    scene.then("Ana", vp=9, nonlethal=7)
    scene.refuses(w.Adjust("Ana", "wp=3", "a test"), "not-in-rules")


def test_poison_takes_hold_if_the_blow_costs_a_hit_point(scene):
    scene.given(w.Temp("Ana", 5), w.Hit("Ana", 5, poison=True), w.Hit("Ana", 5, poison=True, nonlethal=True))
    scene.then("Ana", conditions=[])
    scene.when(w.Hit("Ana", 1, poison=True))
    scene.then("Ana", conditions=["poisoned"])


def test_regeneration_keeps_off_death_until_it_is_stopped(scene):
    scene.given(w.Set("Ana", regeneration="5/fire"), w.Hit("Ana", 99), w.Check("Ana", roll=2))
    scene.then("Ana", vp=-80, has=["dying"])
    scene.when(w.Hit("Ana", 1, types="fire"))
    scene.then("Ana", has=["dead"])


@pytest.mark.parametrize(
    ("care", "vp"),
    [(w.Rest("Ana"), 5), (w.Rest("Ana", "24h"), 9), (w.Rest("Ana", "24h", care=True), 17), (w.Treat("Ana", 40), 5)],
)
def test_natural_healing(scene, care, vp):
    scene.given(w.Hit("Ana", 19), care)
    scene.then("Ana", vp=vp)


def test_toughness_and_treatment_go_by_the_edition(scene):
    scene.given(w.Feat("Ana", "Toughness"), w.Hit("Ana", 1))
    scene.then("Ana", vp_max=24)
    scene.refuses(w.Feat("Ana", "Toughness"), "nothing-to-do")
    scene.given(THIRD, w.Feat("Ana", "Toughness"))
    scene.then("Ana", vp_max=26)
    scene.refuses(w.Treat("Ana"), "not-in-rules")


def test_the_unliving_are_destroyed_at_0_and_count_no_nonlethal_damage(scene):
    scene.given(w.Add("Zombie", 2, unliving=True, vp=9), w.Hit("Zombie", 50, nonlethal=True))
    scene.then("Zombie", vp=9, nonlethal=None)
    scene.when(w.Hit("Zombie", 50))
    scene.then("Zombie", vp=0, conditions=["dead"])
