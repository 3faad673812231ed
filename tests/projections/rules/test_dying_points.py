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
from tests.projections.rules.table import Table


@pytest.fixture
def table():
    return Table("dying-points", Add("Ana", level=2, vp=10, con=10))


def test_wounded_begins_at_the_first_wound_and_dying_at_more_than_the_maximum(table):
    table.when(Hit("Ana", 10))
    table.then("Ana", lacks=["wounded"])
    table.when(Hit("Ana", 1))
    table.then("Ana", has=["wounded"])
    table.when(Hit("Ana", 11))
    table.then("Ana", wp=0, dp=10, lacks=["unconscious"])
    table.when(Hit("Ana", 1))
    table.then("Ana", dp=9, has=["unconscious", "dying"])


def test_death_is_at_more_than_the_dying_points(table):
    table.when(Crit("Ana", 22))
    table.then("Ana", dp=0, lacks=["dead"])
    table.when(Check("Ana", total=14))
    table.then("Ana", has=["dead"])


def test_the_save_is_dc_15_and_any_damage_ends_stable(table):
    table.given(Crit("Ana", 13))
    table.when(Check("Ana", total=15))
    table.then("Ana", owes=[], has=["stable"])
    table.when(Hit("Ana", 1))
    table.then("Ana", vp=9, has=["dying"], lacks=["stable"])


def test_a_natural_1_fails_and_a_natural_20_passes(table):
    table.given(Set("Ana", fort=30), Crit("Ana", 13))
    table.when(Check("Ana", roll=1))
    table.then("Ana", dp=8, has=["dying"])
    table.given(Set("Ana", fort=-30))
    table.when(Check("Ana", roll=20))
    table.then("Ana", has=["stable"])


def test_wound_and_dying_damage_count_together(table):
    table.given(Crit("Ana", 15))
    table.when(Heal("Ana", "cure-light"))
    table.then("Ana", wp=1, dp=8, has=["stable", "unconscious"])
    table.when(Heal("Ana", "cure-light"))
    table.then("Ana", wp=2, dp=9, lacks=["stable", "unconscious"])


def test_a_lower_maximum_starts_dying(table):
    table.given(Crit("Ana", 12))
    table.when(Set("Ana", strength=8))
    table.then("Ana", wp=0, dp=9, has=["dying"])


def test_the_will_save_is_5_wounds_and_lapses_with_the_combat(table):
    table.given(Crit("Ana", 4), Act("Ana"))
    table.when(Check("Ana", total=9))
    table.then("Ana", lacks=["partial-action"])
    table.given(Act("Ana"))
    table.when(Check("Ana", total=8))
    table.then("Ana", has=["partial-action"])
    table.when(StartCombat())
    table.then("Ana", owes=[("will", 9)], lacks=["partial-action"])
    table.when(EndCombat())
    table.then("Ana", owes=[])


def test_the_unearthed_save_changes_nothing_up_to_4_is_stable_from_5_and_awake_from_10(table):
    table.given(HouseRule("dying_save", "unearthed"), Crit("Ana", 13), Check("Ana", total=10))
    table.when(Check("Ana", total=15))
    table.then("Ana", owes=[("fortitude", 12)], has=["dying"])
    table.when(Check("Ana", total=17))
    table.then("Ana", has=["stable", "unconscious"])
    table.given(Hit("Ana", 1))
    table.when(Check("Ana", total=19))
    table.then("Ana", has=["stable", "unconscious"])
    table.given(Hit("Ana", 1))
    table.when(Check("Ana", total=20))
    table.then("Ana", has=["stable"], lacks=["unconscious"])
    table.given(Hit("Ana", 1))
    table.when(Check("Ana", total=9))
    table.then("Ana", has=["dead"])


def test_a_dying_party_member_holds_the_clock_and_cannot_rest_even_with_an_override(table):
    table.given(Add("Bo", level=1, vp=1, con=10), Crit("Ana", 13))
    table.refuses(Wait("1m"), "dying")
    table.refuses(Rest("Bo"), "dying")
    table.refuses(Rest("Ana", override="please"), "dying")
    table.when(Rest(override="they leave her"))
    table.then("Ana", nights=0, has=["dying"])
    table.then("Bo", nights=1)


def test_diehard_is_stable_at_once_and_owes_no_will_save(table):
    table.given(Feat("Ana", "diehard"), Crit("Ana", 3))
    table.when(Act("Ana"))
    table.then("Ana", owes=[])
    table.when(Crit("Ana", 10))
    table.then("Ana", has=["stable", "unconscious"], lacks=["dying"])


def test_a_night_a_full_day_and_care_heal_once_twice_and_four_times(table):
    table.given(Hit("Ana", 20))
    table.when(Rest())
    table.then("Ana", vp=2, wp=3)
    table.when(Rest(duration="16h"))
    table.then("Ana", vp=4, wp=4)
    table.when(Rest(duration="24h", care=True))
    table.then("Ana", vp=10, wp=8)


def test_a_spell_rolls_nothing_and_can_be_augmented(table):
    table.given(Add("Cleric", level=1, vp=1, con=10), HouseRule("day_of_healing", "full-day"), Hit("Ana", 30))
    table.refuses(Heal("Ana", "potion", 5), "not-in-rules")
    table.refuses(Heal("Ana", "potion", by="Cleric", augment=2), "prerequisite")
    table.when(Heal("Ana", "potion", augment=1))
    table.then("Ana", vp=0, wp=6, dp=4)
    table.given(Feat("Cleric", "great-healer"))
    table.when(Heal("Ana", "potion", by="Cleric", augment=2))
    table.then("Ana", wp=12, dp=10)


def test_dice_with_no_next_size_are_refused(table):
    table.given(HouseRule("big_crits", "size"))
    table.refuses(Crit("Ana", "1d20", multiplier=3), "bad-value")
    table.when(Crit("Ana", "1d12", multiplier=3, faces=[1, 2, 3]))
    table.then("Ana", wp=6)


def test_what_belongs_to_other_rule_sets_is_refused(table):
    table.given(Hit("Ana", 1))
    table.refuses(SecondWind("Ana"), "not-in-rules")
    table.refuses(Treat("Ana"), "not-in-rules")
    table.refuses(Heal("Ana", "lay-on-hands", mercy=True), "not-in-rules")
    table.refuses(Hit("Ana", 1, sneak=True), "not-in-rules")
    table.refuses(Adjust("Ana", ["second_winds=1"], "no"), "not-in-rules")
