import pytest

from ledger import (
    Add,
    Adjust,
    Attack,
    Check,
    Crit,
    FirstAid,
    Heal,
    Hit,
    HouseRule,
    LevelUp,
    Next,
    Rest,
    Set,
    StartCombat,
    Treat,
)
from tests.projections.scene import Scene


@pytest.fixture
def scene():
    return Scene(
        "dragon-heresy",
        Add("Ana", level=3, vp=11, con=16, threat_dc=12, hit_dc=22),
        Add("Rogue", level=5, vp=5, role="npc", con=10),
    )


def test_each_threshold_of_wounds_is_more_than(scene):
    scene.when(Hit("Ana", 8))
    scene.then("Ana", vp=11, owes=[("morale", 10)])
    scene.when(Hit("Ana", 1))
    scene.then("Ana", owes=[("conscious", 10), ("morale", 10)])
    scene.when(Hit("Ana", 7))
    scene.then("Ana", wp=0, lacks=["dying"])
    scene.when(Hit("Ana", 1))
    scene.then("Ana", owes=[("death", 10)], has=["dying"])
    scene.when(Hit("Ana", 15))
    scene.then("Ana", wp=-16, lacks=["dead"])
    scene.when(Adjust("Ana", ["wp-=1"], "bleeding"))
    scene.then("Ana", has=["dead"])


def test_an_attack_misses_below_the_threat_dc_and_hits_from_the_hit_dc(scene):
    scene.when(Attack("Ana", 3, 11))
    scene.then("Ana", vp=11, wp=16)
    scene.given(Attack("Ana", 3, 12))
    scene.when(Attack("Ana", 3, 21))
    scene.then("Ana", vp=5, wp=16)
    scene.given(Attack("Ana", 3, 22))
    scene.when(Attack("Ana", 3, 12, swift=True))
    scene.then("Ana", vp=5, wp=10)


def test_a_critical_is_a_natural_20_or_15_on_a_called_shot(scene):
    scene.given(Attack("Ana", "1d4", 12, natural=19, faces=[1]))
    scene.when(Attack("Ana", "1d4", 12, natural=14, called_shot=True, faces=[1]))
    scene.then("Ana", vp=9, wp=16)
    scene.when(Attack("Ana", "1d4+1", 12, natural=15, called_shot=True, faces=[1, 1]))
    scene.then("Ana", wp=13)
    scene.given(HouseRule("crit_doubles", "all"))
    scene.when(Attack("Ana", "1d4+1", 12, natural=20, faces=[1, 1]))
    scene.then("Ana", wp=9)


def test_frantic_defense_leaves_an_odd_point_and_the_rest_meets_dr(scene):
    scene.given(Set("Ana", armor=1))
    scene.when(Hit("Ana", 8, frantic=True))
    scene.then("Ana", vp=1, wp=14)


def test_the_reaction_comes_back_with_ones_turn_and_a_sneak_attack_with_the_next(scene):
    scene.given(StartCombat({"Rogue": 2, "Ana": 1}), Hit("Ana", 1, by="Rogue", frantic=True, sneak=True))
    scene.refuses(Hit("Ana", 1, frantic=True), "not-allowed")
    scene.refuses(Hit("Ana", 1, by="Rogue", sneak=True), "not-allowed")
    scene.given(Next())
    scene.when(Hit("Ana", 1, by="Rogue", frantic=True, sneak=True))
    scene.then("Ana", vp=7)


def test_sneak_dice_come_at_each_five_levels_begun(scene):
    scene.given(Hit("Ana", "1d4", by="Rogue", faces=[1, 1], sneak=True), LevelUp("Rogue", roll=1))
    scene.when(Hit("Ana", "1d4", by="Rogue", faces=[1, 1, 1], sneak=True))
    scene.then("Ana", wp=11)


def test_both_checks_pass_on_meeting_their_dc(scene):
    scene.given(HouseRule("morale_dc", 12), Hit("Ana", 9), Check("Ana", total=10))
    scene.when(Check("Ana", total=12))
    scene.then("Ana", lacks=["unconscious", "demoralized"])
    scene.given(Hit("Ana", 1), Check("Ana", total=10))
    scene.when(Check("Ana", total=11))
    scene.then("Ana", has=["demoralized"])
    scene.when(Rest())
    scene.then("Ana", lacks=["demoralized"])
    scene.given(Hit("Ana", 1))
    scene.when(Check("Ana", total=9))
    scene.then("Ana", owes=[], has=["unconscious"])
    scene.when(Hit("Ana", 2, threat=True))
    scene.then("Ana", vp=11, wp=4)


def test_a_mook_falls_past_half_without_a_roll(scene):
    scene.given(Add("Thug", level=1, vp=0, role="mook", con=10))
    scene.when(Hit("Thug", 5))
    scene.then("Thug", lacks=["unconscious"])
    scene.when(Hit("Thug", 1))
    scene.then("Thug", owes=[], has=["unconscious"])


def test_three_passes_are_stable_and_a_wound_starts_it_afresh(scene):
    scene.given(Hit("Ana", 17), Check("Ana", roll=10), Check("Ana", roll=1))
    scene.when(Check("Ana", roll=19))
    scene.then("Ana", has=["dying"])
    scene.when(Check("Ana", total=10))
    scene.then("Ana", has=["stable"])
    scene.given(Hit("Ana", 1), Check("Ana", roll=9))
    scene.when(Check("Ana", roll=9))
    scene.then("Ana", has=["dying"])
    scene.when(Check("Ana", roll=9))
    scene.then("Ana", has=["dead"])


def test_a_20_is_stable_and_healing_wakes_only_at_the_maximum_or_less(scene):
    scene.given(Hit("Ana", 18))
    scene.refuses(Check("Ana", total=21), "bad-value")
    scene.given(Check("Ana", roll=20))
    scene.refuses(FirstAid("Ana"), "nothing-to-do")
    scene.when(Heal("Ana", "potion"))
    scene.then("Ana", wp=-1, has=["stable", "unconscious"])
    scene.when(Heal("Ana", "potion"))
    scene.then("Ana", wp=0, lacks=["stable", "unconscious"])


def test_size_multiplies_the_maximum(scene):
    scene.when(Set("Ana", size="tiny"))
    scene.then("Ana", wp_max=8)
    scene.when(Set("Ana", size="large"))
    scene.then("Ana", wp_max=16)
    scene.when(Set("Ana", size="colossal"))
    scene.then("Ana", wp_max=128)


def test_what_does_not_go_together_is_refused(scene):
    scene.refuses(Crit("Ana", 1, threat=True), "conflict")
    scene.refuses(Crit("Ana", 1, multiplier=3), "not-in-rules")
    scene.refuses(Hit("Ana", 1, threat=True, frantic=True), "conflict")
    scene.refuses(Hit("Ana", 1, sneak=True), "missing-field")
    scene.refuses(Attack("Rogue", 1, 30), "not-allowed")
    scene.refuses(Treat("Ana"), "not-in-rules")
