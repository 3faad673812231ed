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
from tests.projections.scene import Scene


@pytest.fixture
def scene():
    return Scene("bloodied", Add("Ana", level=3, vp=20, con=14))


def test_bloodied_begins_at_0_wp_and_death_at_minus_con(scene):
    scene.when(Hit("Ana", 33))
    scene.then("Ana", wp=1, lacks=["bloodied"])
    scene.when(Hit("Ana", 1))
    scene.then("Ana", has=["bloodied", "staggered"])
    scene.when(Hit("Ana", 13))
    scene.then("Ana", lacks=["dead"])
    scene.when(Hit("Ana", 1))
    scene.then("Ana", has=["dead"], lacks=["bloodied"])
    scene.refuses(Heal("Ana", "potion"), "dead")
    scene.when(Revive("Ana"))
    scene.then("Ana", vp=0, wp=1, lacks=["dead"])


def test_a_critical_repeats_its_dice_and_modifier_but_not_its_extras(scene):
    scene.when(Crit("Ana", "1d6+2", multiplier=3, extras=["1d4"], faces=[1, 2, 3, 4]))
    scene.then("Ana", vp=4, wp=11)


def test_a_critical_takes_wp_past_dr_but_not_past_immunity_to_every_part(scene):
    scene.given(Set("Ana", dr=["50/-"], immune="fire"))
    scene.when(Crit("Ana", 9, types="fire"))
    scene.then("Ana", wp=14)
    scene.when(Crit("Ana", 9, types="fire", extras=["1:cold"]))
    scene.then("Ana", vp=19, wp=12)


def test_the_check_to_stay_conscious_passes_on_meeting_the_dc_and_con_damage_counts_against_it(scene):
    scene.given(HouseRule("conscious_dc", "below-zero"), Hit("Ana", 34), Act("Ana"))
    scene.refuses(Act("Ana"), "check-owed")
    scene.when(Check("Ana", roll=9))
    scene.then("Ana", lacks=["unconscious"])
    scene.given(ConDamage("Ana", 2), Act("Ana"))
    scene.when(Check("Ana", roll=10))
    scene.then("Ana", has=["unconscious"], lacks=["staggered"])
    scene.refuses(Act("Ana"), "unconscious")
    scene.when(Heal("Ana", "cure-serious", caster_level=4))
    scene.then("Ana", wp=1, lacks=["unconscious"])


def test_first_aid_needs_15_and_lasts_until_wp_are_lost(scene):
    scene.refuses(FirstAid("Ana"), "nothing-to-do")
    scene.given(Hit("Ana", 35), Act("Ana"))
    scene.when(FirstAid("Ana", total=14))
    scene.then("Ana", owes=[("conscious", 26)])
    scene.given(FirstAid("Ana", total=15))
    scene.refuses(FirstAid("Ana"), "nothing-to-do")
    scene.when(Act("Ana"))
    scene.then("Ana", wp=-2, owes=[], has=["staggered"])
    scene.when(Hit("Ana", 1))
    scene.then("Ana", lacks=["first-aid"])


def test_a_mercy_needs_level_6(scene):
    scene.given(Hit("Ana", 44))
    scene.refuses(Heal("Ana", "lay-on-hands", caster_level=5, mercy=True), "prerequisite")
    scene.refuses(Heal("Ana", "potion", caster_level=6, mercy=True), "conflict")
    scene.refuses(Heal("Ana", 5, caster_level=6, mercy=True, vp_only=True), "conflict")
    scene.given(Heal("Ana", "lay-on-hands", caster_level=6, mercy=True))
    scene.when(Act("Ana"))
    scene.then("Ana", wp=-6, has=["mercy"], lacks=["bloodied"])


def test_magic_heals_a_wp_more_at_each_fifth_level_up_to_twice_its_dice(scene):
    scene.given(Hit("Ana", 46))
    scene.when(Heal("Ana", "cure-moderate", caster_level=4))
    scene.then("Ana", wp=-10)
    scene.when(Heal("Ana", "cure-moderate", caster_level=5))
    scene.then("Ana", wp=-7)
    scene.when(Heal("Ana", "cure-moderate", caster_level=20))
    scene.then("Ana", wp=-3)
    scene.when(Heal("Ana", "heal"))
    scene.then("Ana", wp=8)


def test_a_total_must_be_one_that_the_dice_can_give(scene):
    scene.given(Hit("Ana", 20))
    scene.refuses(Heal("Ana", "potion", 1), "total")
    scene.refuses(Heal("Ana", "potion", 10), "total")
    scene.refuses(Heal("Ana", 9), "missing-field")
    scene.given(Heal("Ana", "potion", 9))
    scene.when(Heal("Ana", "potion", 10, override="maximised"))
    scene.then("Ana", vp=19)


def test_a_second_wind_needs_new_damage_or_a_finished_combat_and_a_use(scene):
    scene.refuses(SecondWind("Ana", override="anyway"), "nothing-to-do")
    scene.given(Hit("Ana", 19), SecondWind("Ana"))
    scene.refuses(SecondWind("Ana"), "second-wind")
    scene.given(StartCombat())
    scene.refuses(SecondWind("Ana"), "in-combat")
    scene.given(EndCombat(), SecondWind("Ana"), Hit("Ana", 1))
    scene.refuses(SecondWind("Ana"), "second-wind")
    scene.when(SecondWind("Ana", override="blessed"))
    scene.then("Ana", vp=15, second_winds=0)


def test_anothers_combat_does_not_count(scene):
    scene.given(
        Add("Bo", level=1, vp=1, con=10), Hit("Ana", 19), SecondWind("Ana"), StartCombat({"Bo": None}), EndCombat()
    )
    scene.refuses(SecondWind("Ana"), "second-wind")


def test_treating_starts_within_24_hours_of_the_damage_and_24_after_the_last_that_worked(scene):
    scene.given(Hit("Ana", 30), Wait("24h"))
    scene.when(Treat("Ana", total=29))
    scene.then("Ana", vp=5, wp=5)
    scene.given(Hit("Ana", 1), Wait("22h 59m 59s"))
    scene.refuses(Treat("Ana"), "treat")
    scene.given(Wait("1s"))
    scene.when(Treat("Ana", total=30))
    scene.then("Ana", wp=7)
    scene.given(Hit("Ana", 1), Wait("24h 1s"))
    scene.refuses(Treat("Ana"), "treat")


def test_feats_follow_later_levels(scene):
    scene.refuses(Feat("Ana", "improved-second-wind"), "prerequisite")
    scene.given(Feat("Ana", "combat-endurance"), Feat("Ana", "toughness"))
    scene.refuses(Feat("Ana", "Toughness"), "nothing-to-do")
    scene.when(Feat("Ana", "Second Wind, Improved"))
    scene.then("Ana", vp_max=23, wp_max=17, second_winds=3)
    scene.when(LevelUp("Ana", roll=1, favored=True))
    scene.then("Ana", vp_max=28, wp_max=18)
    scene.given(Set("Ana", con=13))
    scene.refuses(Feat("Ana", "improved-second-wind"), "prerequisite")


def test_the_first_level_can_be_made_to_count(scene):
    scene.given(Add("Bo", level=2, hit_die=8, rolls=[3], con=12))
    scene.when(HouseRule("first_level_vp", "max"))
    scene.then("Bo", vp_max=13)
    scene.then("Ana", vp_max=20)


def test_a_word_that_is_no_feat_is_not_taken_for_one(scene):
    scene.given(Feat("Ana", "-"), Hit("Ana", 34))
    scene.when(Act("Ana"))
    scene.then("Ana", owes=[("conscious", 25)])


def test_only_the_first_blow_on_the_flat_footed_is_a_threat(scene):
    scene.given(Add("Bo", level=1, con=10, vp=9, feats="uncanny-dodge"), Add("Orc", level=1, con=10, vp=0, role="npc"))
    scene.given(StartCombat({"Orc": 1, "Ana": 2, "Bo": 3}, surprised="party"))
    steps = [scene.when(Hit(name, 1)).steps for name in ("Ana", "Ana", "Bo")]
    assert [any(step.rule == "bloodied.surprise" for step in each) for each in steps] == [True, False, False]


def test_a_treatment_that_fails_heals_nothing_and_can_be_tried_again(scene):
    scene.given(Hit("Ana", 30))
    scene.when(Treat("Ana", total=19))
    scene.then("Ana", vp=0, wp=4)
    scene.when(Treat("Ana", total=20))
    scene.then("Ana", wp=5)
