import pytest

import ledger as w
from tests.projections.scene import Scene


@pytest.fixture
def scene():
    return Scene("unearthed", w.Add("Ana", 3, con=14, vp=20, role="npc"))


def dying(scene):
    scene.given(w.Hit("Ana", 34), w.Check("Ana", roll=2))


@pytest.mark.parametrize(("size", "wp"), [("fine", 1), ("tiny", 3), ("large", 7), ("colossal", 56)])
def test_wound_points_go_by_size(scene, size, wp):
    scene.when(w.Set("Ana", con=7, size=size))
    scene.then("Ana", wp_max=wp)


def test_only_a_living_mook_with_a_hit_die_has_no_vitality(scene):
    scene.given(
        w.Add("Orc", 2, con=14, hit_die=8, role="mook"),
        w.Effect("Orc", "rage"),
        w.Add("Ogre", 2, con=14, vp=9, role="mook"),
        w.Add("Zombie", 2, unliving=True, hit_die=8, rolls=[3, 4], role="mook"),
    )
    scene.then("Orc", vp_max=0, wp_max=18)
    scene.then("Ogre", vp_max=9)
    scene.then("Zombie", vp_max=7, wp=None)


def test_a_critical_ignores_dr_and_temporary_points_but_not_hardness_or_resistance(scene):
    scene.given(w.Set("Ana", dr="9/-", armor=4, hardness=1, resist="fire:2"), w.Temp("Ana", 5))
    receipt = scene.when(w.Crit("Ana", "1d8", multiplier=4, extras="1d6:fire", faces=[5, 6]))
    scene.then("Ana", vp=20, temp=5, wp=6, owes=[("stun", 13)])
    assert any(step.notable and "threat range by 2" in step.text for step in receipt.steps)


def test_nonlethal_damage_is_ordinary(scene):
    scene.when(w.Hit("Ana", 25, nonlethal=True))
    scene.then("Ana", wp=9)


def test_stuns_queue_do_not_stop_acting_and_the_later_end_holds(scene):
    scene.given(w.Hit("Ana", 23, more=[1, 2]), w.Act("Ana"))
    scene.then("Ana", owes=[("stun", 8), ("stun", 6), ("stun", 7)])
    scene.given(w.Check("Ana", roll=1, faces=[3]), w.Check("Ana", roll=1, faces=[1]), w.Check("Ana", roll=19))
    scene.when(w.Wait("2 rounds"))
    scene.then("Ana", owes=[], has=["stunned"])
    scene.when(w.Wait("1 round"))
    scene.then("Ana", lacks=["stunned"])


def test_first_aid_ends_only_the_stun_of_a_wound(scene):
    scene.given(w.Crit("Ana", 1), w.Check("Ana", roll=1), w.FirstAid("Ana"), w.Condition("Ana", "stunned"))
    scene.refuses(w.FirstAid("Ana"), "nothing-to-do")


def test_the_saves_that_death_or_0_wp_cancelled_do_not_come_back(scene):
    scene.given(w.Crit("Ana", 1), w.Crit("Ana", 2), w.Crit("Ana", 40))
    scene.then("Ana", wp=0, owes=[("collapse", 15)])
    scene.refuses(w.Act("Ana"), "check-owed")
    scene.given(w.Heal("Ana", "heal", caster_level=1), w.Crit("Ana", 4))
    scene.then("Ana", wp=6, owes=[("stun", 9)])


@pytest.mark.parametrize(
    ("total", "conditions"),
    [
        (9, ["dead"]),
        (14, ["fatigued", "unconscious", "dying"]),
        (15, ["fatigued", "unconscious", "stable"]),
        (20, ["fatigued", "disabled"]),
    ],
)
def test_the_dying_save(scene, total, conditions):
    dying(scene)
    scene.when(w.Check("Ana", total=total))
    scene.then("Ana", conditions=conditions)


def test_at_0_wp_only_damage_that_reaches_wp_starts_dying_and_it_kills_a_mook(scene):
    scene.given(w.Crit("Ana", 14), w.Check("Ana", roll=20), w.Hit("Ana", 20))
    scene.then("Ana", has=["disabled"])
    scene.when(w.Hit("Ana", 1))
    scene.then("Ana", wp=0, has=["dying"], lacks=["disabled"], owes=[("fortitude", 10)])
    scene.given(w.Add("Orc", 1, con=12, hit_die=8, role="mook"), w.Hit("Orc", 99))
    scene.then("Orc", conditions=["fatigued", "unconscious"], owes=[])
    scene.when(w.Hit("Orc", 1))
    scene.then("Orc", has=["dead"])


def test_fatigue_comes_from_damage_alone_and_ends_with_full_wp_a_night_or_the_gm(scene):
    scene.when(w.Adjust("Ana", "wp=2", "a test"))
    scene.then("Ana", conditions=[])
    for ending in (w.Rest("Ana"), w.Condition("Ana", "fatigued", remove=True), w.Heal("Ana", "heal")):
        scene.when(w.Crit("Ana", 1))
        scene.then("Ana", has=["fatigued"])
        scene.when(ending)
        scene.then("Ana", conditions=[])


@pytest.mark.parametrize(
    ("passing", "vp"),
    [
        ([w.Wait("59m")], 0),
        ([w.Wait("59m"), w.Wait("1m")], 3),
        ([w.Wait("59m"), w.Wait(54), w.StartCombat(), w.Next()], 3),
        ([w.Wait("90m"), w.Hit("Ana", 1), w.Wait("59m")], 2),
        ([w.Wait("59m"), w.Rest("Ana", "61m", care=True)], 12),
        ([w.Wait("2h"), w.Rest("Ana", "30m", care=True, meanwhile=True)], 9),
        ([w.Effect("Ana", "curse", no_rest=True), w.Wait("5h")], 0),
    ],
)
def test_vitality_returns_for_each_full_hour_since_the_last_damage(scene, passing, vp):
    scene.given(w.Hit("Ana", 20), *passing)
    scene.then("Ana", vp=vp)


def test_the_dying_regain_no_vitality(scene):
    dying(scene)
    scene.given(w.Wait("150m"), w.FirstAid("Ana"), w.Wait("30m"))
    scene.then("Ana", vp=3)


def test_a_downtime_says_when_the_last_hour_made_them_whole(scene):
    scene.given(w.Add("Bo", 1, con=10, vp=100), w.Hit("Bo", 101), w.Check("Bo", roll=20))
    [bo] = scene.when(w.Downtime("Bo", 9)).downtime
    assert bo.whole_on.elapsed == 100 * 3600


@pytest.mark.parametrize(
    ("spell", "vp", "wp"),
    [
        (w.Heal("Ana", "2d8+3", 12), 9, 5),
        (w.Heal("Ana", "2d8-1", 12), 12, 2),
        (w.Heal("Ana", "channel", 6), 6, 2),
        (w.Heal("Ana", "cure-light", 9, caster_level=9), 4, 7),
        (w.Heal("Ana", "cure-light", 9, vp_only=True), 8, 2),
        (w.Heal("Ana", "heal", caster_level=2), 8, 14),
    ],
)
def test_dice_restore_vitality_and_the_bonus_wounds(scene, spell, vp, wp):
    scene.given(w.Hit("Ana", 32), spell)
    scene.then("Ana", vp=vp, wp=wp)


def test_con_is_the_current_score(scene):
    scene.given(w.Feat("Ana", "Toughness"), w.Feat("Ana", "Toughness"), w.ConDamage("Ana", 3))
    scene.then("Ana", vp_max=14, wp_max=17)
    scene.when(w.Effect("Ana", "bears-endurance"))
    scene.then("Ana", vp_max=20, wp_max=21)


def test_regeneration_turns_all_but_its_listed_types_to_vitality(scene):
    scene.given(w.Set("Ana", regeneration="5/fire"), w.StartCombat(), w.Crit("Ana", 90))
    scene.then("Ana", vp=0, wp=14, conditions=["fatigued"])
    scene.when(w.Next())
    scene.then("Ana", vp=5, conditions=[])
    scene.given(w.Hit("Ana", 2, extras="3:fire"), w.Next())
    scene.then("Ana", vp=8, wp=11, conditions=["fatigued"], owes=[("stun", 8)])
