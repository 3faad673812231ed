import pytest

import ledger as w
from tests.projections.rules.table import Table

THIRD = w.HouseRule("edition", "3.5")


@pytest.fixture
def table():
    return Table("hit-points", w.Add("Ana", 4, con=14, vp=20, role="npc"))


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
def test_going_down(table, rules, damage, conditions):
    table.given(*rules, w.Hit("Ana", damage))
    table.then("Ana", vp=20 - damage, wp=None, conditions=conditions)


def test_a_critical_multiplies_all_but_its_extras(table):
    table.when(w.Crit("Ana", "1d4+1", multiplier=3, extras="1d6", faces=[1, 2, 3, 4]))
    table.then("Ana", vp=7)


@pytest.mark.parametrize(("con", "damage", "face"), [(14, 33, 20), (40, 21, 1)])
def test_a_natural_20_stabilises_and_a_natural_1_need_not_fail(table, con, damage, face):
    table.given(w.Set("Ana", con=con, vp_max=20), w.Hit("Ana", damage), w.Check("Ana", roll=face))
    table.then("Ana", vp=20 - damage, has=["stable"])


def test_a_mook_below_0_owes_nothing(table):
    table.given(w.Add("Orc", 1, con=12, vp=5, role="mook"), w.Hit("Orc", 6))
    table.then("Orc", conditions=["unconscious"], owes=[])


def test_diehard_pays_to_act_and_ferocity_pays_each_turn(table):
    table.given(w.Set("Ana", traits="ferocity"), w.Hit("Ana", 22), w.StartCombat(), w.Act("Ana"), w.Next())
    table.then("Ana", vp=-4)
    table.given(w.Feat("Ana", "Diehard"), w.Next(), w.Act("Ana"))
    table.then("Ana", vp=-5, owes=[])


def test_a_rising_maximum_is_no_healing_and_a_falling_one_starts_dying_again(table):
    table.given(w.Hit("Ana", 30), w.Effect("Ana", "bears-endurance"))
    table.then("Ana", vp=-2, has=["dying"])
    table.given(w.Heal("Ana", 1), w.Hit("Ana", 3, nonlethal=True))
    table.then("Ana", vp=-1, nonlethal=3, has=["stable"])
    table.when(w.ConDamage("Ana", 3))
    table.then("Ana", vp=-5, vp_max=24, has=["dying"])


def test_the_dead_keep_the_points_that_they_died_of_and_revive_at_1(table):
    table.given(w.Hit("Ana", 22), w.Hit("Ana", 5, nonlethal=True), w.ConDamage("Ana", 6))
    table.then("Ana", vp=-14, has=["dead"])
    table.when(w.Revive("Ana"))
    table.then("Ana", vp=1, vp_max=20, nonlethal=0, conditions=[])


def test_temporary_points_absorb_no_nonlethal_damage_but_count_against_it(table):
    table.given(w.Hit("Ana", 10), w.Temp("Ana", 5, duration="1m"), w.Hit("Ana", 15, nonlethal=True))
    table.then("Ana", temp=5, conditions=["staggered"])
    table.when(w.Wait("1m"))
    table.then("Ana", conditions=["unconscious"])


@pytest.mark.parametrize(
    ("rules", "vp", "nonlethal"), [([], 15, 20), ([THIRD], 20, 25), ([w.Set("Ana", regeneration="1/fire")], 20, 25)]
)
def test_nonlethal_damage_past_the_maximum(table, rules, vp, nonlethal):
    table.given(*rules, w.Hit("Ana", 25, nonlethal=True))
    table.then("Ana", vp=vp, nonlethal=nonlethal)


def test_nonlethal_damage_heals_by_the_hour_with_no_gain_from_care_and_can_be_adjusted(table):
    table.given(w.Hit("Ana", 19, nonlethal=True), w.Rest("Ana", "150m", care=True))
    table.then("Ana", nonlethal=11)
    table.when(w.Adjust("Ana", ["nonlethal-=4", "hp=9"], "a test"))
    table.then("Ana", vp=9, nonlethal=7)
    table.refuses(w.Adjust("Ana", "wp=3", "a test"), "not-in-rules")


def test_poison_takes_hold_if_the_blow_costs_a_hit_point(table):
    table.given(w.Temp("Ana", 5), w.Hit("Ana", 5, poison=True), w.Hit("Ana", 5, poison=True, nonlethal=True))
    table.then("Ana", conditions=[])
    table.when(w.Hit("Ana", 1, poison=True))
    table.then("Ana", conditions=["poisoned"])


def test_regeneration_keeps_off_death_until_it_is_stopped(table):
    table.given(w.Set("Ana", regeneration="5/fire"), w.Hit("Ana", 99), w.Check("Ana", roll=2))
    table.then("Ana", vp=-13, has=["dying"])
    table.when(w.Hit("Ana", 1, types="fire"))
    table.then("Ana", has=["dead"])


@pytest.mark.parametrize(
    ("care", "vp"),
    [(w.Rest("Ana"), 5), (w.Rest("Ana", "24h"), 9), (w.Rest("Ana", "24h", care=True), 17), (w.Treat("Ana", 40), 5)],
)
def test_natural_healing(table, care, vp):
    table.given(w.Hit("Ana", 19), care)
    table.then("Ana", vp=vp)


def test_toughness_and_treatment_go_by_the_edition(table):
    table.given(w.Feat("Ana", "Toughness"), w.Hit("Ana", 1))
    table.then("Ana", vp_max=24)
    table.refuses(w.Feat("Ana", "Toughness"), "nothing-to-do")
    table.given(THIRD, w.Feat("Ana", "Toughness"))
    table.then("Ana", vp_max=26)
    table.refuses(w.Treat("Ana"), "not-in-rules")


def test_the_unliving_are_destroyed_at_0_and_count_no_nonlethal_damage(table):
    table.given(w.Add("Zombie", 2, unliving=True, vp=9), w.Hit("Zombie", 50, nonlethal=True))
    table.then("Zombie", vp=9, nonlethal=None)
    table.when(w.Hit("Zombie", 50))
    table.then("Zombie", vp=0, conditions=["dead"])
