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
from tests.projections.rules.table import Table


@pytest.fixture
def table():
    return Table(
        "dragon-heresy",
        Add("Ana", level=3, vp=11, con=16, threat_dc=12, hit_dc=22),
        Add("Rogue", level=5, vp=5, role="npc", con=10),
    )


def test_each_threshold_of_wounds_is_more_than(table):
    table.when(Hit("Ana", 8))
    table.then("Ana", vp=11, owes=[("morale", 10)])
    table.when(Hit("Ana", 1))
    table.then("Ana", owes=[("conscious", 10), ("morale", 10)])
    table.when(Hit("Ana", 7))
    table.then("Ana", wp=0, lacks=["dying"])
    table.when(Hit("Ana", 1))
    table.then("Ana", owes=[("death", 10)], has=["dying"])
    table.when(Hit("Ana", 15))
    table.then("Ana", wp=-16, lacks=["dead"])
    table.when(Adjust("Ana", ["wp-=1"], "bleeding"))
    table.then("Ana", has=["dead"])


def test_an_attack_misses_below_the_threat_dc_and_hits_from_the_hit_dc(table):
    table.when(Attack("Ana", 3, 11))
    table.then("Ana", vp=11, wp=16)
    table.given(Attack("Ana", 3, 12))
    table.when(Attack("Ana", 3, 21))
    table.then("Ana", vp=5, wp=16)
    table.given(Attack("Ana", 3, 22))
    table.when(Attack("Ana", 3, 12, swift=True))
    table.then("Ana", vp=5, wp=10)


def test_a_critical_is_a_natural_20_or_15_on_a_called_shot(table):
    table.given(Attack("Ana", "1d4", 12, natural=19, faces=[1]))
    table.when(Attack("Ana", "1d4", 12, natural=14, called_shot=True, faces=[1]))
    table.then("Ana", vp=9, wp=16)
    table.when(Attack("Ana", "1d4+1", 12, natural=15, called_shot=True, faces=[1, 1]))
    table.then("Ana", wp=13)
    table.given(HouseRule("crit_doubles", "all"))
    table.when(Attack("Ana", "1d4+1", 12, natural=20, faces=[1, 1]))
    table.then("Ana", wp=9)


def test_frantic_defense_leaves_an_odd_point_and_the_rest_meets_dr(table):
    table.given(Set("Ana", armor=1))
    table.when(Hit("Ana", 8, frantic=True))
    table.then("Ana", vp=1, wp=14)


def test_the_reaction_comes_back_with_ones_turn_and_a_sneak_attack_with_the_next(table):
    table.given(StartCombat({"Rogue": 2, "Ana": 1}), Hit("Ana", 1, by="Rogue", frantic=True, sneak=True))
    table.refuses(Hit("Ana", 1, frantic=True), "not-allowed")
    table.refuses(Hit("Ana", 1, by="Rogue", sneak=True), "not-allowed")
    table.given(Next())
    table.when(Hit("Ana", 1, by="Rogue", frantic=True, sneak=True))
    table.then("Ana", vp=7)


def test_sneak_dice_come_at_each_five_levels_begun(table):
    table.given(Hit("Ana", "1d4", by="Rogue", faces=[1, 1], sneak=True), LevelUp("Rogue", roll=1))
    table.when(Hit("Ana", "1d4", by="Rogue", faces=[1, 1, 1], sneak=True))
    table.then("Ana", wp=11)


def test_both_checks_pass_on_meeting_their_dc(table):
    table.given(HouseRule("morale_dc", 12), Hit("Ana", 9), Check("Ana", total=10))
    table.when(Check("Ana", total=12))
    table.then("Ana", lacks=["unconscious", "demoralized"])
    table.given(Hit("Ana", 1), Check("Ana", total=10))
    table.when(Check("Ana", total=11))
    table.then("Ana", has=["demoralized"])
    table.when(Rest())
    table.then("Ana", lacks=["demoralized"])
    table.given(Hit("Ana", 1))
    table.when(Check("Ana", total=9))
    table.then("Ana", owes=[], has=["unconscious"])
    table.when(Hit("Ana", 2, threat=True))
    table.then("Ana", vp=11, wp=4)


def test_a_mook_falls_past_half_without_a_roll(table):
    table.given(Add("Thug", level=1, vp=0, role="mook", con=10))
    table.when(Hit("Thug", 5))
    table.then("Thug", lacks=["unconscious"])
    table.when(Hit("Thug", 1))
    table.then("Thug", owes=[], has=["unconscious"])


def test_three_passes_are_stable_and_a_wound_starts_it_afresh(table):
    table.given(Hit("Ana", 17), Check("Ana", roll=10), Check("Ana", roll=1))
    table.when(Check("Ana", roll=19))
    table.then("Ana", has=["dying"])
    table.when(Check("Ana", total=10))
    table.then("Ana", has=["stable"])
    table.given(Hit("Ana", 1), Check("Ana", roll=9))
    table.when(Check("Ana", roll=9))
    table.then("Ana", has=["dying"])
    table.when(Check("Ana", roll=9))
    table.then("Ana", has=["dead"])


def test_a_20_is_stable_and_healing_wakes_only_at_the_maximum_or_less(table):
    table.given(Hit("Ana", 18))
    table.refuses(Check("Ana", total=21), "bad-value")
    table.given(Check("Ana", roll=20))
    table.refuses(FirstAid("Ana"), "nothing-to-do")
    table.when(Heal("Ana", "potion"))
    table.then("Ana", wp=-1, has=["stable", "unconscious"])
    table.when(Heal("Ana", "potion"))
    table.then("Ana", wp=0, lacks=["stable", "unconscious"])


def test_size_multiplies_the_maximum(table):
    table.when(Set("Ana", size="tiny"))
    table.then("Ana", wp_max=8)
    table.when(Set("Ana", size="large"))
    table.then("Ana", wp_max=16)
    table.when(Set("Ana", size="colossal"))
    table.then("Ana", wp_max=128)


def test_what_does_not_go_together_is_refused(table):
    table.refuses(Crit("Ana", 1, threat=True), "conflict")
    table.refuses(Crit("Ana", 1, multiplier=3), "not-in-rules")
    table.refuses(Hit("Ana", 1, threat=True, frantic=True), "conflict")
    table.refuses(Hit("Ana", 1, sneak=True), "missing-field")
    table.refuses(Attack("Rogue", 1, 30), "not-allowed")
    table.refuses(Treat("Ana"), "not-in-rules")
