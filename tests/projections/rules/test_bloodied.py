import pytest

from ledger import (
    Act,
    Add,
    Check,
    ConDamage,
    Crit,
    EndCombat,
    Feat,
    FirstAid,
    Heal,
    Hit,
    HouseRule,
    LevelUp,
    Revive,
    SecondWind,
    Set,
    StartCombat,
    Treat,
    Wait,
)
from tests.projections.rules.table import Table


@pytest.fixture
def table():
    return Table("bloodied", Add("Ana", level=3, vp=20, con=14))


def test_bloodied_begins_at_0_wp_and_death_at_minus_con(table):
    table.when(Hit("Ana", 33))
    table.then("Ana", wp=1, lacks=["bloodied"])
    table.when(Hit("Ana", 1))
    table.then("Ana", has=["bloodied", "staggered"])
    table.when(Hit("Ana", 13))
    table.then("Ana", lacks=["dead"])
    table.when(Hit("Ana", 1))
    table.then("Ana", has=["dead"], lacks=["bloodied"])
    table.refuses(Heal("Ana", "potion"), "dead")
    table.when(Revive("Ana"))
    table.then("Ana", vp=0, wp=1, lacks=["dead"])


def test_a_critical_repeats_its_dice_and_modifier_but_not_its_extras(table):
    table.when(Crit("Ana", "1d6+2", multiplier=3, extras=["1d4"], faces=[1, 2, 3, 4]))
    table.then("Ana", vp=4, wp=11)


def test_a_critical_takes_wp_past_dr_but_not_past_immunity_to_every_part(table):
    table.given(Set("Ana", dr=["50/-"], immune="fire"))
    table.when(Crit("Ana", 9, types="fire"))
    table.then("Ana", wp=14)
    table.when(Crit("Ana", 9, types="fire", extras=["1:cold"]))
    table.then("Ana", vp=19, wp=12)


def test_the_check_to_stay_conscious_passes_on_meeting_the_dc_and_con_damage_counts_against_it(table):
    table.given(HouseRule("conscious_dc", "below-zero"), Hit("Ana", 34), Act("Ana"))
    table.refuses(Act("Ana"), "check-owed")
    table.when(Check("Ana", roll=9))
    table.then("Ana", lacks=["unconscious"])
    table.given(ConDamage("Ana", 2), Act("Ana"))
    table.when(Check("Ana", roll=10))
    table.then("Ana", has=["unconscious"], lacks=["staggered"])
    table.refuses(Act("Ana"), "unconscious")
    table.when(Heal("Ana", "cure-serious", caster_level=4))
    table.then("Ana", wp=1, lacks=["unconscious"])


def test_first_aid_needs_15_and_lasts_until_wp_are_lost(table):
    table.refuses(FirstAid("Ana"), "nothing-to-do")
    table.given(Hit("Ana", 35), Act("Ana"))
    table.when(FirstAid("Ana", total=14))
    table.then("Ana", owes=[("conscious", 26)])
    table.given(FirstAid("Ana", total=15))
    table.refuses(FirstAid("Ana"), "nothing-to-do")
    table.when(Act("Ana"))
    table.then("Ana", wp=-2, owes=[], has=["staggered"])
    table.when(Hit("Ana", 1))
    table.then("Ana", lacks=["first-aid"])


def test_a_mercy_needs_level_6(table):
    table.given(Hit("Ana", 44))
    table.refuses(Heal("Ana", "lay-on-hands", caster_level=5, mercy=True), "prerequisite")
    table.refuses(Heal("Ana", "potion", caster_level=6, mercy=True), "conflict")
    table.refuses(Heal("Ana", 5, caster_level=6, mercy=True, vp_only=True), "conflict")
    table.given(Heal("Ana", "lay-on-hands", caster_level=6, mercy=True))
    table.when(Act("Ana"))
    table.then("Ana", wp=-6, has=["mercy"], lacks=["bloodied"])


def test_magic_heals_a_wp_more_at_each_fifth_level_up_to_twice_its_dice(table):
    table.given(Hit("Ana", 46))
    table.when(Heal("Ana", "cure-moderate", caster_level=4))
    table.then("Ana", wp=-10)
    table.when(Heal("Ana", "cure-moderate", caster_level=5))
    table.then("Ana", wp=-7)
    table.when(Heal("Ana", "cure-moderate", caster_level=20))
    table.then("Ana", wp=-3)
    table.when(Heal("Ana", "heal"))
    table.then("Ana", wp=8)


def test_a_total_must_be_one_that_the_dice_can_give(table):
    table.given(Hit("Ana", 20))
    table.refuses(Heal("Ana", "potion", 1), "total")
    table.refuses(Heal("Ana", "potion", 10), "total")
    table.refuses(Heal("Ana", 9), "missing-field")
    table.given(Heal("Ana", "potion", 9))
    table.when(Heal("Ana", "potion", 10, override="maximised"))
    table.then("Ana", vp=19)


def test_a_second_wind_needs_new_damage_or_a_finished_combat_and_a_use(table):
    table.refuses(SecondWind("Ana", override="anyway"), "nothing-to-do")
    table.given(Hit("Ana", 19), SecondWind("Ana"))
    table.refuses(SecondWind("Ana"), "second-wind")
    table.given(StartCombat())
    table.refuses(SecondWind("Ana"), "in-combat")
    table.given(EndCombat(), SecondWind("Ana"), Hit("Ana", 1))
    table.refuses(SecondWind("Ana"), "second-wind")
    table.when(SecondWind("Ana", override="blessed"))
    table.then("Ana", vp=15, second_winds=0)


def test_anothers_combat_does_not_count(table):
    table.given(
        Add("Bo", level=1, vp=1, con=10), Hit("Ana", 19), SecondWind("Ana"), StartCombat({"Bo": None}), EndCombat()
    )
    table.refuses(SecondWind("Ana"), "second-wind")


def test_treating_starts_within_24_hours_of_the_damage_and_24_after_the_last_that_worked(table):
    table.given(Hit("Ana", 30), Wait("24h"))
    table.when(Treat("Ana", total=29))
    table.then("Ana", vp=5, wp=5)
    table.given(Hit("Ana", 1), Wait("22h 59m 59s"))
    table.refuses(Treat("Ana"), "treat")
    table.given(Wait("1s"))
    table.when(Treat("Ana", total=30))
    table.then("Ana", wp=7)
    table.given(Hit("Ana", 1), Wait("24h 1s"))
    table.refuses(Treat("Ana"), "treat")


def test_feats_follow_later_levels(table):
    table.refuses(Feat("Ana", "improved-second-wind"), "prerequisite")
    table.given(Feat("Ana", "combat-endurance"), Feat("Ana", "toughness"))
    table.refuses(Feat("Ana", "Toughness"), "nothing-to-do")
    table.when(Feat("Ana", "Second Wind, Improved"))
    table.then("Ana", vp_max=23, wp_max=17, second_winds=3)
    table.when(LevelUp("Ana", roll=1, favored=True))
    table.then("Ana", vp_max=28, wp_max=18)
    table.given(Set("Ana", con=13))
    table.refuses(Feat("Ana", "improved-second-wind"), "prerequisite")


def test_the_first_level_can_be_made_to_count(table):
    table.given(Add("Bo", level=2, hit_die=8, rolls=[3], con=12))
    table.when(HouseRule("first_level_vp", "max"))
    table.then("Bo", vp_max=13)
    table.then("Ana", vp_max=20)


def test_a_word_that_is_no_feat_is_not_taken_for_one(table):
    table.given(Feat("Ana", "-"), Hit("Ana", 34))
    table.when(Act("Ana"))
    table.then("Ana", owes=[("conscious", 25)])


def test_only_the_first_blow_on_the_flat_footed_is_a_threat(table):
    table.given(Add("Bo", level=1, con=10, vp=9, feats="uncanny-dodge"), Add("Orc", level=1, con=10, vp=0, role="npc"))
    table.given(StartCombat({"Orc": 1, "Ana": 2, "Bo": 3}, surprised="party"))
    steps = [table.when(Hit(name, 1)).steps for name in ("Ana", "Ana", "Bo")]
    assert [any(step.rule == "bloodied.surprise" for step in each) for each in steps] == [True, False, False]


def test_a_treatment_that_fails_heals_nothing_and_can_be_tried_again(table):
    table.given(Hit("Ana", 30))
    table.when(Treat("Ana", total=19))
    table.then("Ana", vp=0, wp=4)
    table.when(Treat("Ana", total=20))
    table.then("Ana", wp=5)
