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
from tests.projections.rules.table import Table


@pytest.fixture
def table():
    return Table("bloodied", Add("Ana", level=3, vp=20, con=14))


def test_a_rolled_part_is_at_least_1_and_a_typed_0_is_0(table):
    table.given(Hit("Ana", "1d4-9"))
    table.when(Hit("Ana", 0))
    table.then("Ana", vp=19)


def test_halving_comes_first_then_vulnerability_then_resistance(table):
    table.given(Set("Ana", dr=["9/-"], resist=["fire:4"], vulnerable="fire"))
    table.when(Hit("Ana", 13, types="fire", half="Ana"))
    table.then("Ana", vp=15)


def test_the_best_dr_that_is_not_bypassed_meets_all_weapon_parts_once_and_armor_adds(table):
    table.given(Set("Ana", armor=1, dr=["6/magic and silver", "3/good or evil"]))
    table.when(Hit("Ana", 8, types="silver,evil"))
    table.then("Ana", vp=19)
    table.when(Hit("Ana", 3, types="silver,magic", extras=[3, "2:cold"]))
    table.then("Ana", vp=15)
    table.when(Hit("Ana", 3, types="silver,magic,good"))
    table.then("Ana", vp=13)


def test_a_type_must_be_usual_or_in_someones_defences(table):
    table.refuses(Hit("Ana", 5, types="jade"), "bad-value")
    table.given(Set("Ana", dr=["5/jade"]))
    table.when(Hit("Ana", 5, types="Jade"))
    table.then("Ana", vp=15)


def test_nonlethal_excess_is_lost_and_poison_needs_a_wound(table):
    table.when(Hit("Ana", 99, nonlethal=True, poison=True))
    table.then("Ana", vp=0, wp=14, lacks=["poisoned"])
    table.when(Crit("Ana", 1, multiplier=3, nonlethal=True, poison=True))
    table.then("Ana", wp=11, has=["poisoned"])
    table.when(Hit("Ana", 0, disease=True, touch=True))
    table.then("Ana", has=["diseased"])


def test_temporary_points_go_oldest_first_and_a_source_replaces_only_a_lower_amount(table):
    table.given(
        Temp("Ana", 5, source="aid", duration="1m"),
        Temp("Ana", 5, source="hope"),
        Temp("Ana", 5, source="AID"),
        Hit("Ana", 6),
    )
    table.when(Wait("1m"))
    table.then("Ana", vp=20, temp=4)
    table.when(Temp("Ana", 5, source="hope"))
    table.then("Ana", temp=5)


def test_typed_temporary_points_absorb_their_energy_alone(table):
    table.given(Temp("Ana", 10, only="fire"), Hit("Ana", 3))
    table.when(Hit("Ana", 12, types="fire"))
    table.then("Ana", vp=15, temp=0)


def test_damage_past_a_lowered_maximum_is_forgotten(table):
    table.given(Hit("Ana", 20), Set("Ana", vp_max=5))
    table.when(Set("Ana", vp_max=20))
    table.then("Ana", vp=15)


def test_con_damage_kills_on_reaching_the_score(table):
    table.given(ConDamage("Ana", 13))
    table.when(Rest(duration="24h"))
    table.then("Ana", con_damage=11, wp=14)
    table.when(ConDamage("Ana", 2))
    table.then("Ana", lacks=["dead"])
    table.when(ConDamage("Ana", 1))
    table.then("Ana", has=["dead"])


def test_the_unliving_lose_only_vp_and_neither_rest_nor_sicken(table):
    table.given(Add("Husk", level=2, unliving=True, hit_die=8, rolls=[4, 5]), Hit("Husk", 99, nonlethal=True))
    table.when(Crit("Husk", 6, poison=True, touch=True))
    table.then("Husk", vp=1, wp=None, lacks=["poisoned"])
    table.refuses(Rest("Husk"), "unliving")
    table.refuses(FirstAid("Husk"), "unliving")
    table.when(Hit("Husk", 1))
    table.then("Husk", has=["dead"])


def test_a_night_needs_8_unbroken_hours_and_24_since_the_last(table):
    table.given(Hit("Ana", 30))
    table.when(Rest(duration="7h 59m 59s"))
    table.then("Ana", wp=4)
    table.when(Rest(duration="1s"))
    table.then("Ana", wp=5)
    table.given(Wait("15h 59m 59s"))
    table.when(Rest())
    table.then("Ana", wp=5)
    table.when(Rest(duration="1s"))
    table.then("Ana", wp=6)


def test_acting_breaks_a_stretch_and_so_does_a_combat(table):
    table.given(Rest(duration="4h"), Act("Ana"), Rest(duration="4h"), StartCombat(), EndCombat())
    table.when(Rest(duration="4h"))
    table.then("Ana", nights=0)


def test_a_lower_gap_applies_between_stretches_not_within_one(table):
    table.given(HouseRule("night_gap", 8))
    table.when(Rest(duration="31h"))
    table.then("Ana", nights=1)
    table.given(Act("Ana"))
    table.when(Rest())
    table.then("Ana", nights=2)


def test_going_into_care_restarts_the_count_of_days(table):
    table.given(Hit("Ana", 33), Rest(duration="20h"))
    table.when(Rest(duration="23h", care=True))
    table.then("Ana", wp=3)
    table.when(Rest(duration="1h", care=True))
    table.then("Ana", wp=7)


def test_resting_meanwhile_needs_the_whole_time_free(table):
    table.given(Hit("Ana", 1), Wait("8h"))
    table.refuses(Rest(duration="8h 1s", meanwhile=True), "busy")
    table.given(Rest(meanwhile=True))
    table.refuses(Rest(meanwhile=True), "busy")
    table.then("Ana", vp=20)


def test_a_thousand_years_leave_the_next_night_where_it_should_be(table):
    table.when(Downtime(days=365000))
    table.then("Ana", nights=365000)
    table.when(Rest(duration="21h 59m"))
    table.then("Ana", nights=365000)


@pytest.mark.parametrize(
    ("start", "wakes"), [("14:00", "Day 2 06:00"), ("05:59", "Day 1 13:59"), ("06:00", "Day 2 06:00")]
)
def test_sleep_waits_for_bedtime_unless_it_is_still_night(start, wakes):
    table = Table("bloodied", Add("Ana", level=1, con=10, vp=1), start=start)
    assert table.when(Sleep()).clock_after.text == wakes


def test_an_overridden_rest_starts_a_new_stretch_that_the_last_night_does_not_hold_back(table):
    table.given(Hit("Ana", 30), Rest())
    table.when(Rest(override="a blessed grove"))
    table.then("Ana", nights=2, wp=6)
