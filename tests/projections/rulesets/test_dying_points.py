import pytest

from ledger import (
    Act,
    Add,
    Adjust,
    Check,
    Crit,
    EndCombat,
    Feat,
    Heal,
    Hit,
    HouseRule,
    Rest,
    SecondWind,
    Set,
    StartCombat,
    Treat,
    Wait,
)
from tests.projections.scene import Scene


@pytest.fixture
def scene():
    return Scene("dying-points", Add("Ana", level=2, vp=10, con=10))


def test_wounded_begins_at_the_first_wound_and_dying_at_more_than_the_maximum(scene):
    scene.when(Hit("Ana", 10))
    scene.then("Ana", lacks=["wounded"])
    scene.when(Hit("Ana", 1))
    scene.then("Ana", has=["wounded"])
    scene.when(Hit("Ana", 11))
    scene.then("Ana", wp=0, dp=10, lacks=["unconscious"])
    scene.when(Hit("Ana", 1))
    scene.then("Ana", dp=9, has=["unconscious", "dying"])


def test_death_is_at_more_than_the_dying_points(scene):
    scene.when(Crit("Ana", 22))
    scene.then("Ana", dp=0, lacks=["dead"])
    scene.when(Check("Ana", total=14))
    scene.then("Ana", has=["dead"])


def test_the_save_is_dc_15_and_any_damage_ends_stable(scene):
    scene.given(Crit("Ana", 13))
    scene.when(Check("Ana", total=15))
    scene.then("Ana", owes=[], has=["stable"])
    scene.when(Hit("Ana", 1))
    scene.then("Ana", vp=9, has=["dying"], lacks=["stable"])


def test_a_natural_1_fails_and_a_natural_20_passes(scene):
    scene.given(Set("Ana", fort=30), Crit("Ana", 13))
    scene.when(Check("Ana", roll=1))
    scene.then("Ana", dp=8, has=["dying"])
    scene.given(Set("Ana", fort=-30))
    scene.when(Check("Ana", roll=20))
    scene.then("Ana", has=["stable"])


def test_wound_and_dying_damage_count_together(scene):
    scene.given(Crit("Ana", 15))
    scene.when(Heal("Ana", "cure-light"))
    scene.then("Ana", wp=1, dp=8, has=["stable", "unconscious"])
    scene.when(Heal("Ana", "cure-light"))
    scene.then("Ana", wp=2, dp=9, lacks=["stable", "unconscious"])


def test_a_lower_maximum_starts_dying(scene):
    scene.given(Crit("Ana", 12))
    scene.when(Set("Ana", strength=8))
    scene.then("Ana", wp=0, dp=9, has=["dying"])


def test_the_will_save_is_5_wounds_and_lapses_with_the_combat(scene):
    scene.given(Crit("Ana", 4), Act("Ana"))
    scene.when(Check("Ana", total=9))
    scene.then("Ana", lacks=["partial-action"])
    scene.given(Act("Ana"))
    scene.when(Check("Ana", total=8))
    scene.then("Ana", has=["partial-action"])
    scene.when(StartCombat())
    scene.then("Ana", owes=[("will", 9)], lacks=["partial-action"])
    scene.when(EndCombat())
    scene.then("Ana", owes=[])


def test_the_unearthed_save_changes_nothing_up_to_4_is_stable_from_5_and_awake_from_10(scene):
    scene.given(HouseRule("dying_save", "unearthed"), Crit("Ana", 13), Check("Ana", total=10))
    scene.when(Check("Ana", total=15))
    scene.then("Ana", owes=[("fortitude", 12)], has=["dying"])
    scene.when(Check("Ana", total=17))
    scene.then("Ana", has=["stable", "unconscious"])
    scene.given(Hit("Ana", 1))
    scene.when(Check("Ana", total=19))
    scene.then("Ana", has=["stable", "unconscious"])
    scene.given(Hit("Ana", 1))
    scene.when(Check("Ana", total=20))
    scene.then("Ana", has=["stable"], lacks=["unconscious"])
    scene.given(Hit("Ana", 1))
    scene.when(Check("Ana", total=9))
    scene.then("Ana", has=["dead"])


def test_a_dying_party_member_holds_the_clock_and_cannot_rest_even_with_an_override(scene):
    scene.given(Add("Bo", level=1, vp=1, con=10), Crit("Ana", 13))
    scene.refuses(Wait("1m"), "dying")
    scene.refuses(Rest("Bo"), "dying")
    scene.refuses(Rest("Ana", override="please"), "dying")
    scene.when(Rest(override="they leave her"))
    scene.then("Ana", nights=0, has=["dying"])
    scene.then("Bo", nights=1)


def test_diehard_is_stable_at_once_and_owes_no_will_save(scene):
    scene.given(Feat("Ana", "diehard"), Crit("Ana", 3))
    scene.when(Act("Ana"))
    scene.then("Ana", owes=[])
    scene.when(Crit("Ana", 10))
    scene.then("Ana", has=["stable", "unconscious"], lacks=["dying"])


def test_a_night_a_full_day_and_care_heal_once_twice_and_four_times(scene):
    scene.given(Hit("Ana", 20))
    scene.when(Rest())
    scene.then("Ana", vp=2, wp=3)
    scene.when(Rest(duration="16h"))
    scene.then("Ana", vp=4, wp=4)
    scene.when(Rest(duration="24h", care=True))
    scene.then("Ana", vp=10, wp=8)


def test_a_spell_rolls_nothing_and_can_be_augmented(scene):
    scene.given(Add("Cleric", level=1, vp=1, con=10), HouseRule("day_of_healing", "full-day"), Hit("Ana", 30))
    scene.refuses(Heal("Ana", "potion", 5), "not-in-rules")
    scene.refuses(Heal("Ana", "potion", by="Cleric", augment=2), "prerequisite")
    scene.when(Heal("Ana", "potion", augment=1))
    scene.then("Ana", vp=0, wp=6, dp=4)
    scene.given(Feat("Cleric", "great-healer"))
    scene.when(Heal("Ana", "potion", by="Cleric", augment=2))
    scene.then("Ana", wp=12, dp=10)


def test_dice_with_no_next_size_are_refused(scene):
    scene.given(HouseRule("big_crits", "size"))
    scene.refuses(Crit("Ana", "1d20", multiplier=3), "bad-value")
    scene.when(Crit("Ana", "1d12", multiplier=3, faces=[1, 2, 3]))
    scene.then("Ana", wp=6)


def test_what_belongs_to_other_rule_sets_is_refused(scene):
    scene.given(Hit("Ana", 1))
    scene.refuses(SecondWind("Ana"), "not-in-rules")
    scene.refuses(Treat("Ana"), "not-in-rules")
    scene.refuses(Heal("Ana", "lay-on-hands", mercy=True), "not-in-rules")
    scene.refuses(Hit("Ana", 1, sneak=True), "not-in-rules")
    scene.refuses(Adjust("Ana", ["second_winds=1"], "no"), "not-in-rules")
