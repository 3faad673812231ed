"""The rulings that revision 3 mends. `tests/released/` has the same ones as older entries play them."""

import pytest

import ledger as w
from tests.harness import RULE_SETS
from tests.projections.scene import Scene

under_all = pytest.mark.parametrize("rules", RULE_SETS)
TROLL = w.Add("Troll", 6, con=23, vp=63, regeneration="5/acid,fire", role="npc")
ANA = w.Add("Ana", 6, con=14, vp=50)
FIGHT = w.StartCombat({"Ana": 20, "Troll": 10})


def test_a_troll_goes_on_down_and_comes_back_up():
    scene = Scene("hit-points", TROLL, ANA, FIGHT, w.Hit("Troll", 150))
    scene.then("Troll", vp=-87, has=["unconscious"], lacks=["dead"])
    scene.given(w.Check("Troll", roll=2), w.Next())
    scene.then("Troll", vp=-83, has=["stable"])


@pytest.mark.parametrize("fights", [True, False])
@pytest.mark.parametrize(
    "last_straw",
    [
        [w.Hit("Troll", 1, types="fire")],
        [w.Effect("Troll", "flames", damage="1:fire", save="ref:30"), w.Check("Troll", roll=2, against="flames")],
        [w.Set("Troll", regeneration="none")],
    ],
)
def test_what_switches_regeneration_off_kills_one_who_is_past_death(last_straw, fights):
    scene = Scene("hit-points", TROLL, ANA, *([FIGHT] if fights else []), w.Hit("Troll", 150), *last_straw)
    scene.then("Troll", has=["dead"])


def test_outside_a_combat_fire_stops_regeneration_for_that_blow_alone():
    scene = Scene("hit-points", TROLL, w.Hit("Troll", 5, types="fire"), w.Hit("Troll", 150))
    scene.then("Troll", vp=-92, lacks=["dead", "regeneration-off"])


def test_the_end_of_an_effect_that_gave_regeneration_kills():
    scene = Scene("hit-points", ANA, w.Effect("Ana", "mend", regeneration="1/fire"), w.Hit("Ana", 90))
    scene.then("Ana", vp=-40, lacks=["dead"])
    scene.given(w.Effect("Ana", "mend", remove=True))
    scene.then("Ana", has=["dead"])


def test_regeneration_and_fast_healing_remove_nonlethal_damage_by_turns_and_by_the_clock():
    scene = Scene(
        "hit-points", TROLL, ANA, w.Set("Ana", fast_healing=2), w.Hit("all", 20, more="nonlethal"), FIGHT, w.Next()
    )
    scene.then("Ana", nonlethal=18)
    scene.then("Troll", nonlethal=15)
    scene.given(w.EndCombat(), w.Wait(12))
    scene.then("Ana", nonlethal=14)
    scene.then("Troll", nonlethal=5)


@under_all
@pytest.mark.parametrize("making", [w.Set("Rats", traits="swarm"), w.Effect("Rats", "summoned")])
def test_a_swarm_or_a_summoned_creature_is_gone_at_zero(rules, making):
    pool = "hp" if rules == "hit-points" else "wp"
    scene = Scene(rules, w.Add("Rats", 3, con=13, vp=16, role="npc"), making, w.Adjust("Rats", f"{pool}=1", "hurt"))
    scene.then("Rats", lacks=["dead"])
    after = scene.when(w.Adjust("Rats", f"{pool}=0", "hurt")).changes[0].after
    assert (after.conditions, after.retired) == (["dead"], isinstance(making, w.Effect))


@pytest.mark.parametrize(
    ("kind", "area", "left"), [("force", False, 16), ("spell", False, 16), ("force", True, 10), ("fire", False, 12)]
)
def test_a_swarm_takes_force_and_spells_only_as_an_area(kind, area, left):
    scene = Scene(
        "hit-points", w.Add("Rats", 3, con=13, vp=16, traits="swarm"), w.Hit("Rats", 4, types=kind, area=area)
    )
    scene.then("Rats", vp=left)


@pytest.mark.parametrize(
    ("immunity", "condition"),
    [
        ("paralysis", "paralyzed"),
        ("Paralyzed", "paralyzed"),
        ("sleep", "asleep"),
        ("stun", "stunned"),
        ("fatigue", "exhausted"),
        ("fear", "cowering"),
    ],
)
def test_the_immune_cannot_be_given_a_condition_and_a_group_skips_them(immunity, condition):
    scene = Scene(
        "bloodied", ANA, w.Add("Bo", 1, con=10, vp=5, immune=immunity), w.Add("Golem", 1, vp=5, traits="construct")
    )
    for name in ("Bo", "Golem"):
        scene.refuses(w.Condition(name, condition), "immune")
        scene.refuses(w.Effect(name, condition, rounds=2), "immune")
    assert [each.name for each in scene.when(w.Condition("all", condition)).skipped] == ["Bo", "Golem"]
    scene.then("Ana", has=[condition])


def test_immunity_does_not_stop_what_the_rule_set_works_out():
    scene = Scene(
        "unearthed", w.Add("Bo", 1, con=14, vp=1, immune="stun,fatigue"), w.Hit("Bo", 4), w.Check("Bo", roll=1)
    )
    scene.then("Bo", has=["stunned", "fatigued"])


@pytest.mark.parametrize("condition", ["helpless", "paralyzed", "asleep", "unconscious"])
def test_the_helpless_do_not_evade(condition):
    scene = Scene("bloodied", ANA, w.Set("Ana", traits="improved-evasion"), w.Condition("Ana", condition))
    scene.given(w.Hit("Ana", 12, types="fire", area=True, half="Ana"), w.Hit("Ana", 10, types="fire", area=True))
    scene.then("Ana", vp=34)


@pytest.mark.parametrize(
    ("rules", "options", "is_3_5"),
    [("unearthed", [], True), ("hit-points", [w.HouseRule("edition", "3.5")], True), ("hit-points", [], False)],
)
def test_3_5_has_its_own_enhancements_ghosts_and_con_damage(rules, options, is_3_5):
    were, ghost = w.Add("Were", 4, con=14, vp=40, dr="10/silver"), w.Add("Ghost", 4, vp=40, traits="undead,incorporeal")
    scene = Scene(rules, *options, were, ghost, w.Hit("Were", 12, types="+3"), w.ConDamage("Were", 1))
    scene.then("Were", vp=34 if is_3_5 else 28, vp_max=36 if is_3_5 else 40)
    steps = scene.when(w.Hit("Ghost", 10, types="magic")).steps
    scene.then("Ghost", vp=30 if is_3_5 else 35)
    assert any("50%" in step.text for step in steps) == is_3_5
    assert scene.when(w.Effect("Were", "arsenic")).owing[0].owes[0].bonus == (1 if is_3_5 else 2)


def test_negative_levels_lower_a_caster_level_that_is_not_typed():
    scene = Scene("hit-points", ANA, w.Add("Kyra", 5, con=12, vp=40), w.Hit("Ana", 30), w.Drain("Kyra", 2))
    scene.given(w.Heal("Ana", "cure-light", by="Kyra", faces=[4]), w.Effect("Ana", "stoneskin", by="Kyra"))
    scene.then("Ana", vp=27, lasting={"stoneskin": "30 left, 30m"})
    scene.given(w.Heal("Ana", "cure-light", by="Kyra", faces=[4], caster_level=5))
    scene.then("Ana", vp=36)


def test_only_permanent_levels_outlast_death_and_too_many_bar_the_way_back():
    scene = Scene("hit-points", ANA, w.Drain("Ana", 1, dc=30), w.Wait("1d"), w.Check("Ana", roll=2))
    scene.given(w.Drain("Ana", 1, permanent=True), w.Drain("Ana", 2, dc=14), w.Kill("Ana"), w.Revive("Ana"))
    scene.then("Ana", negative_levels=2, vp_max=40)
    scene.given(w.Drain("Ana", 4, permanent=True))
    scene.refuses(w.Revive("Ana"), "not-allowed")
    scene.refuses(w.Drain("Ana", 1), "dead")
    scene.given(w.Drain("Ana", 1, restore=True), w.Revive("Ana"))
    scene.then("Ana", negative_levels=5, lacks=["dead"])


@under_all
def test_raise_dead_and_resurrection_cost_levels(rules):
    scene = Scene(rules, ANA, w.Kill("Ana"), w.Revive("Ana", "Raise Dead"))
    scene.then("Ana", negative_levels=2, vp=6, vp_max=40, wp=None if rules == "hit-points" else 1)
    scene.given(w.Kill("Ana"))
    after = scene.when(w.Revive("Ana", "resurrection")).changes[0].after
    assert (after.negative_levels, after.vp, after.wp, after.conditions) == (3, 35, after.wp_max, [])


def test_with_too_few_levels_to_lose_con_falls_and_its_save_with_it():
    scene = Scene("hit-points", w.Add("Bo", 2, con=14, fort=5, vp=16), w.Kill("Bo"), w.Revive("Bo", "raise-dead"))
    scene.then("Bo", negative_levels=0, vp=2, vp_max=14, sheet=["Con 12", "Fort +4", "dead at -12"])


def test_breath_of_life_heals_from_where_they_fell_and_its_level_lasts_a_day():
    scene = Scene("hit-points", ANA, w.Hit("Ana", 110), w.Heal("Ana", "breath-of-life", 14))
    scene.then("Ana", vp=-46, has=["dead"])
    scene.given(w.Wait(6), w.Heal("Ana", "breath-of-life", 40))
    scene.then("Ana", vp=-11, negative_levels=1, has=["stable", "unconscious"], owes=[])
    scene.given(w.Wait("1d"))
    scene.then("Ana", vp=-6, negative_levels=0)


def test_the_level_that_breath_of_life_gives_does_not_kill_again():
    scene = Scene("hit-points", ANA, w.Hit("Ana", 80), w.Heal("Ana", "breath-of-life", 18))
    scene.then("Ana", vp=-13, lacks=["dead"])


@pytest.mark.parametrize(
    "death", [[w.Hit("Ana", 99), w.Wait(7)], [w.Kill("Ana")], [w.ConDamage("Ana", 14)], [w.Drain("Ana", 6)]]
)
def test_breath_of_life_is_for_those_just_dead_of_damage(death):
    Scene("hit-points", ANA, *death).refuses(w.Heal("Ana", "breath-of-life"), "dead")


@pytest.mark.parametrize(
    ("rules", "damage"), [("bloodied", 78), ("dying-points", 85), ("dragon-heresy", 29), ("ultimate-combat", 78)]
)
def test_breath_of_life_works_on_wounds(rules, damage):
    scene = Scene(rules, ANA, w.Hit("Ana", damage))
    scene.then("Ana", has=["dead"])
    scene.given(w.Heal("Ana", "breath-of-life", to="wp" if rules == "ultimate-combat" else None))
    scene.then("Ana", negative_levels=1, lacks=["dead", "dying"])


@under_all
def test_the_heal_spell_ends_afflictions_and_spares_an_undeads_last_point(rules):
    scene = Scene(rules, ANA, w.Add("Ghast", 9, vp=3, traits="undead"), w.ConDamage("Ana", 3))
    scene.given(w.AbilityDamage("Ana", "str", 5), w.Effect("Ana", "filth-fever"), w.Effect("Ana", "arsenic"))
    scene.given(w.Condition("Ana", "blinded"), w.Condition("Ana", "prone"), w.Heal("Ana,Ghast", "heal"))
    scene.then("Ana", con_damage=0, ability_damage={}, conditions=["prone"], owes=[], vp_max=50)
    scene.then("Ghast", vp=1)


def test_a_given_save_follows_its_score_unless_it_is_given_anew():
    scene = Scene("bloodied", w.Add("Bo", 1, con=14, dex=12, fort=5, ref=3, will=4, vp=5))
    scene.given(w.Set("Bo", con=18, dex=8, wis=18))
    scene.then("Bo", sheet=["Con 18", "Dex 8", "Wis 18", "Fort +7", "Ref +1", "Will +4"])
    scene.given(w.Set("Bo", con=10, fort=9, wis=20))
    scene.then("Bo", sheet=["Con 10", "Dex 8", "Wis 20", "Fort +9", "Ref +1", "Will +5"])


@pytest.mark.parametrize("healing", [{"fast_healing": 1}, {"regeneration": "1/fire"}])
@pytest.mark.parametrize("turns_before", [0, 1])
def test_three_rounds_of_healing_heal_three_times_on_whoevers_turn_it_is_given(healing, turns_before):
    scene = Scene("hit-points", TROLL, ANA, w.Hit("Ana", 30), FIGHT, *[w.Next()] * turns_before)
    scene.given(w.Effect("Ana", "mend", rounds=3, **healing), *[w.Next()] * 10)
    scene.then("Ana", vp=23, conditions=[])


def test_a_poison_that_is_held_back_goes_on_afterwards_with_all_its_ticks():
    scene = Scene("hit-points", ANA, w.Effect("Ana", "venom", kind="poison", damage="2", times=3), w.Wait(6))
    scene.given(w.Effect("Ana", "delay-poison", caster_level=1), w.Wait("1h"))
    scene.then("Ana", vp=48, conditions=["venom"])
    scene.given(w.Wait("1m"))
    scene.then("Ana", vp=44, conditions=[])


def test_an_immunity_lets_an_owed_save_lapse_and_costs_a_century_no_ticks():
    scene = Scene("bloodied", ANA, w.Effect("Ana", "wyvern-poison"), w.Set("Ana", immune="poison"))
    assert len(scene.when(w.Wait("100y")).steps) == 0
    scene.then("Ana", owes=[], con_damage=0, has=["wyvern-poison"])


def test_a_disease_keeps_its_hour_through_a_short_immunity():
    scene = Scene("hit-points", ANA, w.Effect("Ana", "pox", kind="disease", damage="2", every="1d"), w.Wait("23h"))
    scene.given(w.Effect("Ana", "ward", immune="disease", duration="2h"), w.Wait("24h"))
    scene.then("Ana", vp=50)
    scene.given(w.Wait("1h"))
    scene.then("Ana", vp=48)


@pytest.mark.parametrize(("second", "kept"), [(7, 10), (11, 11)])
def test_an_effect_given_again_keeps_the_more_temporary_points(second, kept):
    scene = Scene(
        "bloodied", ANA, w.Effect("Ana", "life", temp=12), w.Hit("Ana", 2), w.Effect("Ana", "life", temp=second)
    )
    scene.then("Ana", temp=kept)


def test_the_tired_rage_only_by_an_override_and_the_tireless_do_not_tire():
    scene = Scene("bloodied", ANA, w.Add("Amiri", 17, con=14, vp=150), w.Condition("Ana", "fatigued"))
    scene.refuses(w.Effect("Ana", "rage"), "prerequisite")
    scene.given(w.Effect("all", "rage", override="roused"), w.Effect("Amiri", "rage", remove=True))
    scene.then("Ana", has=["rage"])
    scene.then("Amiri", conditions=[])


def test_unbroken_rest_eases_fatigue_that_has_no_duration():
    scene = Scene("bloodied", ANA, w.Add("Bo", 1, con=10, vp=5), w.Condition("Ana", "exhausted"))
    scene.given(w.Condition("Bo", "exhausted", duration="2d"), w.Rest(duration="59m"))
    scene.then("Ana", conditions=["exhausted"])
    scene.given(w.Rest(duration="1m"), w.Wait(1), w.Rest(duration="7h"))
    scene.then("Ana", conditions=["fatigued"])
    scene.given(w.Rest(duration="1h"))
    scene.then("Ana", conditions=[])
    scene.then("Bo", conditions=["exhausted"])


def test_an_npcs_daily_uses_come_back_a_day_after_the_first_was_spent():
    scene = Scene("bloodied", ANA, TROLL, w.Uses("Troll", "wand", 3, charges=True), w.Use("Troll", "wand"))
    scene.given(w.Uses("Ana", "gaze", 3), w.Uses("Troll", "gaze", 3), w.Use("Ana", "gaze"), w.Use("Troll", "gaze"))
    scene.given(w.Wait("23h"), w.Use("Troll", "gaze"))
    scene.then("Troll", uses={"wand": 2, "gaze": 1})
    scene.given(w.Wait("1h"))
    scene.then("Troll", uses={"wand": 2, "gaze": 3})
    scene.then("Ana", uses={"gaze": 2})


def test_an_area_reaches_those_outside_the_combat_only_by_name():
    scene = Scene("bloodied", ANA, TROLL, w.Add("Bo", 1, con=10, vp=20), FIGHT)
    scene.given(w.Hit("party", 6, area=True), w.Hit("party", 1), w.Hit("Bo", 2, area=True))
    scene.then("Ana", vp=43)
    scene.then("Bo", vp=17)


def test_dice_for_rounds_are_rolled_once_for_all():
    scene = Scene("bloodied", ANA, TROLL, FIGHT)
    for command in (w.Condition("all", "dazed", rounds="1d100"), w.Effect("all", "slow", rounds="1d100")):
        receipt = scene.when(command)
        assert len({str(change.after.lasting) for change in receipt.changes}) == 1


def test_rest_before_they_were_exhausted_does_not_cure_them_in_an_hour():
    scene = Scene("bloodied", ANA, w.Rest(duration="7h"), w.Condition("Ana", "exhausted"), w.Rest(duration="1h"))
    scene.then("Ana", conditions=["fatigued"])
