import pytest

from ledger import (
    Act,
    Add,
    ConDamage,
    Crit,
    Downtime,
    EndCombat,
    FirstAid,
    Hit,
    HouseRule,
    Rest,
    Set,
    Sleep,
    StartCombat,
    Temp,
    Wait,
)
from tests.projections.scene import Scene


@pytest.fixture
def scene():
    return Scene("bloodied", Add("Ana", level=3, vp=20, con=14))


def test_a_rolled_part_is_at_least_1_and_a_typed_0_is_0(scene):
    scene.given(Hit("Ana", "1d4-9"))
    scene.when(Hit("Ana", 0))
    scene.then("Ana", vp=19)


def test_halving_comes_first_then_vulnerability_then_resistance(scene):
    scene.given(Set("Ana", dr=["9/-"], resist=["fire:4"], vulnerable="fire"))
    scene.when(Hit("Ana", 13, types="fire", half="Ana"))
    scene.then("Ana", vp=15)


def test_the_best_dr_that_is_not_bypassed_meets_all_weapon_parts_once_and_armor_adds(scene):
    scene.given(Set("Ana", armor=1, dr=["6/magic and silver", "3/good or evil"]))
    scene.when(Hit("Ana", 8, types="silver,evil"))
    scene.then("Ana", vp=19)
    scene.when(Hit("Ana", 3, types="silver,magic", extras=[3, "2:cold"]))
    scene.then("Ana", vp=15)
    scene.when(Hit("Ana", 3, types="silver,magic,good"))
    scene.then("Ana", vp=13)


def test_a_type_must_be_usual_or_in_someones_defences(scene):
    scene.refuses(Hit("Ana", 5, types="jade"), "bad-value")
    scene.given(Set("Ana", dr=["5/jade"]))
    scene.when(Hit("Ana", 5, types="Jade"))
    scene.then("Ana", vp=15)


def test_nonlethal_excess_is_lost_and_poison_needs_a_wound(scene):
    scene.when(Hit("Ana", 99, nonlethal=True, poison=True))
    scene.then("Ana", vp=0, wp=14, lacks=["poisoned"])
    scene.when(Crit("Ana", 1, multiplier=3, nonlethal=True, poison=True))
    scene.then("Ana", wp=11, has=["poisoned"])
    scene.when(Hit("Ana", 0, disease=True, touch=True))
    scene.then("Ana", has=["diseased"])


def test_temporary_points_go_oldest_first_and_a_source_replaces_only_a_lower_amount(scene):
    scene.given(
        Temp("Ana", 5, source="aid", duration="1m"),
        Temp("Ana", 5, source="hope"),
        Temp("Ana", 5, source="AID"),
        Hit("Ana", 6),
    )
    scene.when(Wait("1m"))
    scene.then("Ana", vp=20, temp=4)
    scene.when(Temp("Ana", 5, source="hope"))
    scene.then("Ana", temp=5)


def test_typed_temporary_points_absorb_their_energy_alone(scene):
    scene.given(Temp("Ana", 10, only="fire"), Hit("Ana", 3))
    scene.when(Hit("Ana", 12, types="fire"))
    scene.then("Ana", vp=15, temp=0)


def test_damage_past_a_lowered_maximum_is_forgotten(scene):
    scene.given(Hit("Ana", 20), Set("Ana", vp_max=5))
    scene.when(Set("Ana", vp_max=20))
    scene.then("Ana", vp=15)


def test_con_damage_kills_on_reaching_the_score(scene):
    scene.given(ConDamage("Ana", 13))
    scene.when(Rest(duration="24h"))
    scene.then("Ana", con_damage=11, wp=14)
    scene.when(ConDamage("Ana", 2))
    scene.then("Ana", lacks=["dead"])
    scene.when(ConDamage("Ana", 1))
    scene.then("Ana", has=["dead"])


def test_the_unliving_lose_only_vp_and_neither_rest_nor_sicken(scene):
    scene.given(Add("Husk", level=2, unliving=True, hit_die=8, rolls=[4, 5]), Hit("Husk", 99, nonlethal=True))
    scene.when(Crit("Husk", 6, poison=True, touch=True))
    scene.then("Husk", vp=1, wp=None, lacks=["poisoned"])
    scene.refuses(Rest("Husk"), "unliving")
    scene.refuses(FirstAid("Husk"), "unliving")
    scene.when(Hit("Husk", 1))
    scene.then("Husk", has=["dead"])


def test_a_night_needs_8_unbroken_hours_and_24_since_the_last(scene):
    scene.given(Hit("Ana", 30))
    scene.when(Rest(duration="7h 59m 59s"))
    scene.then("Ana", wp=4)
    scene.when(Rest(duration="1s"))
    scene.then("Ana", wp=5)
    scene.given(Wait("15h 59m 59s"))
    scene.when(Rest())
    scene.then("Ana", wp=5)
    scene.when(Rest(duration="1s"))
    scene.then("Ana", wp=6)


def test_acting_breaks_a_stretch_and_so_does_a_combat(scene):
    scene.given(Rest(duration="4h"), Act("Ana"), Rest(duration="4h"), StartCombat(), EndCombat())
    scene.when(Rest(duration="4h"))
    scene.then("Ana", nights=0)


def test_a_lower_gap_applies_between_stretches_not_within_one(scene):
    scene.given(HouseRule("night_gap", 8))
    scene.when(Rest(duration="31h"))
    scene.then("Ana", nights=1)
    scene.given(Act("Ana"))
    scene.when(Rest())
    scene.then("Ana", nights=2)


def test_going_into_care_restarts_the_count_of_days(scene):
    scene.given(Hit("Ana", 33), Rest(duration="20h"))
    scene.when(Rest(duration="23h", care=True))
    scene.then("Ana", wp=3)
    scene.when(Rest(duration="1h", care=True))
    scene.then("Ana", wp=7)


def test_resting_meanwhile_needs_the_whole_time_free(scene):
    scene.given(Hit("Ana", 1), Wait("8h"))
    scene.refuses(Rest(duration="8h 1s", meanwhile=True), "busy")
    scene.given(Rest(meanwhile=True))
    scene.refuses(Rest(meanwhile=True), "busy")
    scene.then("Ana", vp=20)


def test_a_thousand_years_leave_the_next_night_where_it_should_be(scene):
    scene.when(Downtime(days=365000))
    scene.then("Ana", nights=365000)
    scene.when(Rest(duration="21h 59m"))
    scene.then("Ana", nights=365000)


@pytest.mark.parametrize(
    ("start", "wakes"), [("14:00", "Day 2 06:00"), ("05:59", "Day 1 13:59"), ("06:00", "Day 2 06:00")]
)
def test_sleep_waits_for_bedtime_unless_it_is_still_night(start, wakes):
    scene = Scene("bloodied", Add("Ana", level=1, con=10, vp=1), start=start)
    assert scene.when(Sleep()).clock_after.text == wakes


def test_an_overridden_rest_starts_a_new_stretch_that_the_last_night_does_not_hold_back(scene):
    scene.given(Hit("Ana", 30), Rest())
    scene.when(Rest(override="a blessed grove"))
    scene.then("Ana", nights=2, wp=6)
