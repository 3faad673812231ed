import pytest

import ledger as w
from tests.harness import RULE_SETS
from tests.projections.scene import Scene


def cast(rules="bloodied"):
    return Scene(rules, w.Add("Ana", 3, con=14, vp=20), w.Add("Bo", 3, con=14, vp=20))


@pytest.fixture
def scene():
    return cast()


@pytest.fixture
def fight(scene):
    scene.given(w.StartCombat({"Bo": 20, "Ana": 10}))
    return scene


def a_round():
    return w.Next(), w.Next()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_tick_ignores_dr_meets_resistance_and_owes_no_check(rules):
    scene = cast(rules)
    scene.given(w.Set("Ana", dr="9/-", resist="fire:2"), w.Effect("Ana", "x", damage=["9", "4:fire"], times=2))
    [ana] = [change.after for change in scene.when(w.Wait("1m")).changes if change.name == "Ana"]
    assert ana.vp + (ana.wp or 0) == ana.vp_max + (ana.wp_max or 0) - 22
    assert [each.check for each in ana.owes] == ([] if ana.wp else ["stabilize"])
    assert "x" not in ana.conditions


def test_a_tick_comes_once_a_round_however_its_bearer_moves(fight):
    fight.given(w.Effect("Ana", "bleed:3"), w.Next(), w.MoveInCombat("Ana", 1))
    fight.when(w.Next())
    fight.then("Ana", vp=17)


def test_one_who_gets_no_turn_ticks_as_the_round_ends(fight):
    fight.given(w.Effect("Ana", "bleed:3"), w.LeaveCombat("Ana"))
    fight.when(w.Next())
    fight.then("Ana", vp=17)
    fight.when(w.EndCombat())
    fight.then("Ana", vp=14)
    fight.when(w.Wait(6, override="let her bleed"))
    fight.then("Ana", vp=11)


def test_three_rounds_from_the_bearers_own_turn_tick_twice(fight):
    fight.given(w.Effect("Bo", "x", damage=1, rounds=3), *a_round(), *a_round(), *a_round(), *a_round())
    fight.then("Bo", vp=18, lacks=["x"])


def test_fast_healing_comes_before_the_tick(fight):
    fight.given(w.Effect("Ana", "x", damage=3, fast_healing=5))
    fight.when(w.Next())
    fight.then("Ana", vp=17)


def test_at_one_moment_the_night_comes_first_then_the_tick_then_the_ending(scene):
    scene.given(w.Hit("Ana", 10), w.Effect("Ana", "x", damage=3, every="8h", duration="8h"))
    scene.when(w.Rest())
    scene.then("Ana", vp=17, nights=1, lacks=["x"])


def test_ability_damage_does_not_break_a_rest_but_bars_one_taken_meanwhile(scene):
    scene.given(w.Effect("Ana,Bo", "x", damage="1:dex", every="3h", times=1), w.Rest("Ana"))
    scene.then("Ana", nights=1, ability_damage={})
    scene.refuses(w.Rest("Bo", meanwhile=True), "busy")


def test_one_whom_a_tick_leaves_dying_rests_no_more_and_the_time_passes():
    scene = cast("dying-points")
    scene.given(w.Effect("Ana", "x", damage=38, every="1h", times=1))
    assert scene.when(w.Downtime(days=3)).clock_after.text == "Day 4 08:00"
    scene.then("Ana", nights=0, has=["dying"])
    scene.then("Bo", nights=3)


def test_an_effect_ticks_a_thousand_times_at_most(scene):
    scene.given(w.Set("Ana", vp_max=5000), w.Effect("Ana", "x", damage=1, every="1m"))
    receipt = scene.when(w.Wait("1d"))
    scene.then("Ana", vp=4000, lacks=["x"])
    said = [step.text for step in receipt.steps if step.notable]
    assert said == ["x (#5): 1,000 ticks, for 1000 damage in all", "x (#5) has run its course"]


def test_the_higher_bleed_stays_and_on_a_tie_the_newer(scene):
    scene.given(w.Effect("Ana", "bleed:1d3"), w.Effect("Ana", "bleed:2"), w.Effect("Ana", "bleed:1"))
    scene.refuses(w.Wait(6), "bleeding")
    scene.when(w.Wait(18, override="no time"))
    scene.then("Ana", vp=14)


def test_a_further_dose_adds_to_the_dc_and_half_the_times_but_no_save(scene):
    scene.given(w.Effect("Ana", "greenblood-oil"), w.Check("Ana", total=1), w.Effect("Ana", "greenblood-oil"))
    scene.then("Ana", owes=[], con_damage=1)
    for _ in range(5):
        scene.when(w.Wait(6))
        scene.then("Ana", owes=[("greenblood-oil", 15)])
        scene.when(w.Check("Ana", total=14))
    scene.then("Ana", con_damage=6, lacks=["greenblood-oil"])


def test_with_an_onset_the_first_failure_deals_nothing_and_does_not_count(scene):
    scene.given(
        w.Effect("Ana", "x", save="will:30", damage=2, onset="1h", times=1), w.Check("Ana", roll=2), w.Wait("59m")
    )
    scene.then("Ana", vp=20, owes=[], has=["x"])
    scene.given(w.Wait("1m"), w.Check("Ana", roll=2))
    scene.then("Ana", vp=18, lacks=["x"])


def test_a_natural_1_fails_a_save_and_a_natural_20_passes(scene):
    scene.given(w.Effect("Ana", "x", save="ref:1", damage=2), w.Check("Ana", roll=1))
    scene.then("Ana", vp=18)
    scene.given(w.Effect("Bo", "x", save="ref:99", damage=2), w.Check("Bo", roll=20))
    scene.then("Bo", vp=20, lacks=["x"])


def test_the_rule_sets_check_comes_first_unless_the_save_is_picked(scene):
    scene.given(w.Effect("Ana", "spider-venom"), w.Hit("Ana", 34), w.Act("Ana"))
    scene.then("Ana", owes=[("conscious", 25), ("spider-venom", 14)])
    scene.when(w.Check("Ana", total=1, against="Spider Venom", faces=[2]))
    scene.then("Ana", owes=[("conscious", 25)], ability_damage={"str": 2})


def test_rest_heals_no_ability_that_a_disease_still_threatens(scene):
    scene.given(w.AbilityDamage("Ana", "wis", 3), w.AbilityDamage("Ana", "str", 3), w.Effect("Ana", "cackle-fever"))
    scene.when(w.Rest())
    scene.then("Ana", ability_damage={"str": 2, "wis": 3})


@pytest.mark.parametrize(("save", "bonus"), [("fort", 5 + 1 + 1 - 1), ("ref", 3 - 2 - 1), ("will", 0 - 1 - 2 - 1)])
def test_a_save_counts_bonuses_ability_damage_and_negative_levels(scene, save, bonus):
    scene.given(w.Set("Ana", fort=5, dex=16), w.Effect("Ana", "boon", bonuses=["con+3", "fort+1", "will-2"]))
    scene.given(w.AbilityDamage("Ana", "dex", 5), w.AbilityDamage("Ana", "wis", 2), w.Drain("Ana", 1))
    assert scene.when(w.Effect("Ana", "x", save=f"{save}:10")).owing[0].owes[0].bonus == bonus


@pytest.mark.parametrize(("rules", "vp_max"), [("bloodied", 24), ("dying-points", 26), ("dragon-heresy", 26)])
def test_a_con_bonus_moves_only_the_vp_maximum(rules, vp_max):
    scene = cast(rules)
    [change] = scene.when(w.Effect("Ana", "bears-endurance")).changes
    assert (change.after.vp_max, change.after.wp_max) == (vp_max, change.before.wp_max)


def test_the_end_of_a_rage_can_kill(scene):
    scene.given(w.Set("Ana", con=2), w.Effect("Ana", "rage"), w.Hit("Ana", 12))
    scene.when(w.Condition("Ana", "unconscious"))
    scene.then("Ana", has=["dead"], effects=[], vp_max=8)


def test_with_the_option_con_damage_lowers_the_vp_maximum_until_it_heals(scene):
    scene.given(w.HouseRule("con_damage", "vitality"), w.Hit("Ana", 19), w.ConDamage("Ana", 4))
    scene.then("Ana", vp_max=16, vp=0, wp=11)
    scene.when(w.Rest())
    scene.then("Ana", vp_max=18, vp=18, wp=12)


def test_a_worn_stoneskin_gives_way_to_a_better_dr_of_the_sheets(scene):
    scene.given(w.Set("Ana", dr="5/-"), w.Effect("Ana", "stoneskin", absorbs=15), w.Hit("Ana", 10), w.Hit("Ana", 8))
    scene.then("Ana", vp=17, has=["stoneskin"])


def test_a_ward_comes_after_vulnerability_and_before_typed_temporary_points(scene):
    scene.given(w.Set("Ana", vulnerable="fire"), w.Temp("Ana", 5, only="fire"), w.Effect("Ana", "x", ward="fire:13"))
    scene.when(w.Hit("Ana", 10, types="fire"))
    scene.then("Ana", vp=20, wards={"fire": 3}, lacks=["x"])


def test_an_effects_temporary_points_go_with_it(scene):
    scene.given(w.Effect("Ana", "aid", temp=5, duration="1m"), w.Temp("Ana", 2), w.Wait("1m"))
    scene.then("Ana", temp=2)


def test_a_share_is_not_shared_again_and_ends_with_the_sharer(scene):
    scene.given(w.Effect("Ana", "shield-other", by="Bo"), w.Effect("Bo", "shield-other", by="Ana"), w.Crit("Ana", 9))
    scene.then("Ana", vp=16, wp=12)
    scene.then("Bo", vp=15, wp=14)
    scene.when(w.Kill("Bo"))
    scene.then("Ana", lacks=["shield-other"])


def test_a_summoned_creature_that_goes_as_its_turn_begins_passes_the_turn_on(fight):
    fight.given(w.Effect("Bo", "summoned", caster_level=1), w.Next())
    assert fight.when(w.Next()).headline == "Round 2: Ana's turn"
    assert [c.name for c in fight.state.everyone()] == ["Ana"]


@pytest.mark.parametrize(("ending", "left"), [(w.Kill("Bo"), 1), (w.Effect("Bo", "summoned", remove=True), 2)])
def test_a_summoned_creature_stays_only_if_the_effect_is_removed(scene, ending, left):
    scene.given(w.Effect("Bo", "summoned"), ending)
    assert len(scene.state.active) == left


def test_in_retirement_durations_run_out_but_nothing_ticks(scene):
    scene.given(w.Effect("Ana", "x", damage=1, every="1h"), w.Effect("Ana", "bears-endurance"), w.Retire("Ana"))
    scene.given(w.Wait("5h"), w.Recall("Ana"), w.Wait("1h"))
    scene.then("Ana", vp=19, vp_max=20, lacks=["bears-endurance"])


def test_the_starving_are_healed_only_by_magic(scene):
    scene.given(w.Hit("Ana", 10), w.Effect("Ana", "starving", damage=1), w.Downtime(days=2))
    scene.then("Ana", vp=8)
    scene.refuses(w.SecondWind("Ana"), "not-allowed")
    scene.when(w.Heal("Ana", "potion", 5))
    scene.then("Ana", vp=13)


def test_healing_several_takes_one_use_and_too_few_refuse_it_all(scene):
    scene.given(w.Uses("Bo", "channel", 3), w.Hit("party", 19), w.Heal("party", "channel", 2, by="Bo", times=2))
    scene.then("Ana", vp=5)
    scene.then("Bo", vp=5, uses={"channel": 1})
    scene.refuses(w.Heal("party", "channel", by="Bo", times=2), "uses")


def test_a_counter_that_is_given_again_keeps_what_was_spent(scene):
    scene.given(w.Uses("Bo", "ki", 3), w.Use("Bo", "ki", 2), w.Uses("Bo", "Ki", 5))
    scene.then("Bo", uses={"ki": 3}, uses_max={"ki": 5})
    scene.when(w.Uses("Bo", "ki", 0))
    scene.then("Bo", uses={})


def test_a_condition_keeps_its_later_end_unless_it_is_replaced(scene):
    scene.given(w.Condition("Ana,Bo", "dazed", duration="1h"), w.Condition("Ana", "dazed", duration="1m"))
    scene.given(w.Condition("Bo", "dazed", duration="1m", replace=True), w.Wait("1m"))
    scene.then("Ana", has=["dazed"])
    scene.then("Bo", lacks=["dazed"])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_given_unconscious_stops_acting_and_healing_does_not_end_it(rules):
    scene = cast(rules)
    scene.given(w.Hit("Ana", 1), w.Condition("Ana", "Unconscious"), w.Heal("Ana", "potion"))
    scene.refuses(w.Act("Ana"), "unconscious")


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (w.Effect("Ana", "stonskin"), "bad-value"),
        (w.Effect("Ana", "bloodied", rounds=1), "not-allowed"),
        (w.Effect("Ana", "conscious", save="fort:1"), "not-allowed"),
        (w.Effect("Ana", "bleed"), "missing-field"),
        (w.Effect("Ana", "rage:3"), "bad-value"),
        (w.Effect("Ana", "resist-energy"), "missing-field"),
        (w.Effect("Ana", "resist-energy:silver"), "bad-value"),
        (w.Effect("Ana", "acid-arrow", caster_level=2), "bad-value"),
        (w.Effect("Ana", "shield-other", by="Ana"), "conflict"),
        (w.Effect("Ana", "x", damage=1, every="0s"), "bad-value"),
        (w.Effect("Ana", "x", damage=1, times=1001), "past-limit"),
        (w.Effect("Ana", "x", damage="1:fier"), "bad-value"),
        (w.Effect("Ana", "x", times=3), "missing-field"),
        (w.Effect("Ana", "x", damage=1, cure=1), "missing-field"),
        (w.Effect("Ana", "x", absorbs=9), "missing-field"),
        (w.Effect("Ana", "x", bonuses="luck+4"), "bad-value"),
        (w.Effect("Ana", "x", save="fort"), "bad-value"),
        (w.Effect("Ana", "rage", remove=True, rounds=1), "conflict"),
        (w.Effect("Ana", "rage", remove=True), "nothing-to-do"),
        (w.Hit("Ana", 1, inflicts="doom"), "bad-value"),
        (w.Define("doom"), "missing-field"),
        (w.Use("Ana", "ki"), "uses"),
        (w.Condition("Ana", "bloodied", remove=True), "nothing-to-do"),
    ],
    ids=repr,
)
def test_what_makes_no_sense_is_refused(scene, command, code):
    scene.refuses(command, code)


def test_a_misspelt_known_effect_is_not_taken_for_one_that_does_nothing(scene):
    scene.refuses(w.Effect("Ana", "stonskin", duration="70m"), "bad-value")


def test_a_bleed_of_an_ability_runs_beside_an_ordinary_one(scene):
    scene.given(w.Effect("Ana", "bleed:1:con"), w.Effect("Ana", "bleed:2"), w.Wait(6, override="no time"))
    scene.then("Ana", vp=18, con_damage=1)
    scene.when(w.Effect("Ana", "bleed:con", remove=True))
    scene.then("Ana", conditions=["bleed"])


def test_what_is_given_again_keeps_its_secret_its_rounds_and_its_charges(fight):
    fight.given(w.Uses("Bo", "rage", 5, charges=True), w.Effect("Bo", "rage", secret=True), *a_round())
    fight.given(w.Effect("Bo", "rage"), w.Uses("Bo", "rage", 6))
    fight.then("Bo", secrets=["rage"], uses={"rage": 4})
    fight.when(w.EndCombat())
    fight.then("Bo", lasting={"fatigued": "24s"})
    fight.when(w.Rest())
    fight.then("Bo", uses={"rage": 4})
