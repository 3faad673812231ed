"""Attacks, saves and riders, straight on the fold."""

import pytest

import ledger as w
from projections.views import sheets
from tests.harness import RULE_SETS
from tests.projections.scene import Scene


def duel(rules="hit-points", *, orc=None, **sword):
    return Scene(
        rules,
        w.Add("Val", 6, con=14, vp=50, ac=20, touch_ac=12, flat_ac=18, fort=6, ref=3, will=2),
        w.Add("Orc", 6, **{"con": 14, "vp": 90, "ac": 15, "role": "npc", **(orc or {})}),
        w.Action("all", "sword", **{"attack": "+7", "damage": 8, **sword}),
    )


def results(scene, command):
    return [each.result for each in scene.when(command).attacks]


def sheet(scene, name):
    return sheets.sheets(scene.state, [scene.state.named(name)]).characters[0]


@pytest.mark.parametrize(
    ("typed", "result", "left"),
    [
        ({"roll": 7}, "miss", 90),
        ({"roll": 8}, "hit", 82),
        ({"roll": "18:20"}, "hit", 82),
        ({"roll": "19:7"}, "hit", 82),
        ({"roll": "19:8"}, "critical", 66),
        ({"roll": "19:8", "amount": 5}, "critical", 85),
        ({"roll": 1, "bonus": 30}, "miss", 90),
        ({"roll": "20:19", "bonus": -30}, "hit", 82),
        ({"total": 14, "bonus": 5}, "miss", 90),
        ({"total": 40}, "hit", 82),
        ({"total": "15:15"}, "critical", 66),
        ({"roll": 15, "miss_chance": 100}, "lost", 90),
        ({"hit": True, "miss_chance": 100}, "hit", 82),
        ({"crit": True, "extras": "2:fire"}, "critical", 64),
    ],
)
def test_an_attack_is_decided_by_its_face_its_total_or_the_gms_word(typed, result, left):
    scene = duel(crit="19-20/x3")
    assert results(scene, w.Do("Val", "sword", "Orc", **typed)) == [result]
    scene.then("Orc", vp=left)


@pytest.mark.parametrize(
    ("rules", "vp", "wp"),
    [
        ("hit-points", 78, None),
        ("bloodied", 78, 11),
        ("ultimate-combat", 78, 25),
        ("unearthed", 90, 10),
        ("dying-points", 86, 16),
        ("dragon-heresy", 90, 6),
    ],
)
def test_each_rule_set_lands_its_own_critical(rules, vp, wp):
    scene = duel(rules, damage=4, crit="x3")
    scene.when(w.Do("Val", "sword", "Orc", roll="20:20"))
    scene.then("Orc", vp=vp, wp=wp)


@pytest.mark.parametrize(("damage", "thrown"), [(8, "further rolls 8: 8"), ("3d10", "further rolls"), ("1d8", "2d6")])
def test_under_larger_dice_an_amount_with_no_next_size_is_thrown_again(damage, thrown):
    scene = duel("dying-points", damage=damage, crit="x3")
    scene.given(w.HouseRule("big_crits", "size"))
    assert any(thrown in step.text for step in scene.when(w.Do("Val", "sword", "Orc", crit=True)).steps)


def test_those_who_take_no_criticals_take_one_throw():
    scene = duel(orc={"traits": "no-criticals"})
    assert results(scene, w.Do("Val", "sword", "Orc", roll="20:20")) == ["hit"]
    scene.then("Orc", vp=82)


def test_a_full_attack_moves_on_rends_once_and_passes_over_the_dead():
    scene = duel(count=5, rend=10, orc={"vp": 20})
    scene.given(w.Add("Rat", 1, con=2, vp=3, ac=10, role="npc"))
    attacks = scene.when(w.Do("Val", "sword", "Rat,Orc", roll="10,10,10,10,10")).attacks
    assert [(each.attack, each.target, each.result) for each in attacks] == [
        ("first sword", "Rat", "hit"),
        ("second sword", "Orc", "hit"),
        ("third sword", "Orc", "hit"),
        ("rend", "Orc", "hit"),
        ("fourth sword", "Orc", "hit"),
        ("fifth sword", "Orc", "passed over"),
    ]


def test_a_refusal_halfway_leaves_nobody_touched():
    scene = duel(count=2, orc={"vp": 5})
    scene.given(w.Add("Rat", 1, con=2, vp=3, role="npc"))
    scene.refuses(w.Do("Val", "sword", "Orc,Rat", roll="10,10"), "missing-field")
    scene.then("Orc", vp=5)


@pytest.mark.parametrize(
    ("conditions", "armor", "saves"),
    [
        ((), (20, 12, 18), (6, 3, 2)),
        (("shaken", "frightened"), (20, 12, 18), (4, 1, 0)),
        (("shaken", "sickened"), (20, 12, 18), (2, -1, -2)),
        (("fatigued",), (19, 11, 18), (6, 2, 2)),
        (("fatigued", "exhausted"), (17, 9, 17), (6, 0, 2)),
        (("entangled", "grappled"), (16, 8, 16), (6, -1, 2)),
        (("grappled", "pinned"), (14, 6, 14), (6, 3, 2)),
        (("blinded", "stunned"), (14, 6, 14), (6, 3, 2)),
        (("asleep", "helpless"), (13, 5, 13), (6, 3, 2)),
        (("prone", "deafened"), (20, 12, 18), (6, 3, 2)),
    ],
)
def test_words_in_one_row_count_once_and_rows_add_up(conditions, armor, saves):
    scene = duel()
    scene.given(*(w.Condition("Val", word) for word in conditions))
    now = sheet(scene, "Val")
    assert ((now.ac.normal, now.ac.touch, now.ac.flat_footed), tuple(now.saves.values())) == (armor, saves)


@pytest.mark.parametrize(
    ("given", "sword", "working", "dealt"),
    [
        (w.Effect("Val", "rage"), {}, "+9 = 24 against AC 15", 10),
        (w.Effect("Val", "rage"), {"ranged": True}, "+7 = 22 against AC 15", 8),
        (w.Effect("Val", "rage"), {"types": "fire"}, "+9 = 24 against AC 15", 8),
        (w.Effect("Val", "cats-grace"), {"ranged": True}, "+9 = 24 against AC 15", 8),
        (w.AbilityDamage("Val", "str", 3), {}, "+6 = 21 against AC 15", 7),
        (w.Condition("Val", "sickened"), {"ranged": True}, "+5 = 20 against AC 15", 6),
        (w.Condition("all", "prone"), {}, "+3 = 18 against AC 11", 8),
        (w.Condition("all", "prone"), {"ranged": True}, "+7 = 22 against AC 19", 8),
        (w.Drain("Val", 2), {}, "+5 = 20 against AC 15", 8),
        (w.Effect("Orc", "mage-armor"), {"touch": True}, "+7 = 22 against touch AC 15", 8),
        (w.Effect("Orc", "shield-of-faith"), {"touch": True}, "+7 = 22 against touch AC 18", 8),
    ],
)
def test_what_moves_an_attack_and_its_damage(given, sword, working, dealt):
    scene = duel(**sword)
    scene.given(given)
    [attack] = scene.when(w.Do("Val", "sword", "Orc", roll=15)).attacks
    assert (attack.working, attack.rolled) == (f"d20 [15] {working}", dealt)


@pytest.mark.parametrize(("feats", "against"), [((), ["AC 11", "AC 15", "AC 11"]), ("Uncanny Dodge", ["AC 15"] * 3)])
def test_dex_is_denied_before_the_first_turn_and_against_the_invisible(feats, against):
    scene, found = duel(orc={"flat_ac": 11, "feats": feats}), []
    for command in (w.StartCombat({"Val": 9, "Orc": 1}), w.Next(to="Val"), w.Condition("Val", "invisible")):
        scene.when(command)
        found.append(scene.when(w.Do("Val", "sword", "Orc", roll=2)).attacks[0].against)
    assert found == against


def test_haste_adds_one_attack_except_to_a_standard_action_or_the_staggered():
    scene = duel(attack="+7/+2")
    scene.given(w.Effect("Val", "haste"))
    assert [each.roll for each in scene.when(w.Do("Val", "sword", "Orc", roll="2,2,2")).attacks] == [
        f"d20 [2] +{bonus} = {bonus + 2}" for bonus in (8, 3, 8)
    ]
    assert results(scene, w.Do("Val", "sword", "Orc", miss=True, once=True)) == ["miss"]
    scene.given(w.Condition("Val", "staggered"))
    scene.refuses(w.Do("Val", "sword", "Orc", roll="2,2"), "conflict")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_condition_moves_the_save_against_a_poison_and_stops_its_bearer_acting(rules):
    scene = duel(rules)
    scene.given(w.Condition("Val", "panicked"), w.Effect("Val", "spider-venom"), w.Check("Val", roll=9, faces=[1]))
    scene.then("Val", ability_damage={"str": 1})
    scene.refuses(w.Do("Val", "sword", "Orc", miss=True), "unable")
    assert results(scene, w.Do("Val", "sword", "Orc", miss=True, override="cornered", lift="unable")) == ["miss"]


def test_a_hero_owes_a_save_and_their_share_waits_for_it():
    scene = duel()
    scene.given(w.Action("Orc", "stun", damage="21:fire", save="ref:16", gives="bless", drain=1))
    scene.when(w.Do("Orc", "stun", "Val"))
    scene.then("Val", vp=50, owes=[("stun", 16)])
    scene.when(w.Check("Val", roll=13))
    scene.then("Val", vp=40, owes=[], negative_levels=0, lacks=["bless"])
    scene.given(w.Do("Orc", "stun", "Val"), w.Check("Val", roll=12))
    scene.then("Val", vp=14, negative_levels=1, has=["bless"])
    scene.then("Orc", temp=5)


@pytest.mark.parametrize("passing", [w.Next(), w.EndCombat()])
def test_a_save_that_is_overdue_is_rolled_first(passing):
    scene = duel()
    scene.given(w.Action("Orc", "breath", damage=20, save="fort:16"), w.StartCombat(), w.Do("Orc", "breath", "Val"))
    assert any("rolled for them" in step.text and step.notable for step in scene.when(passing).steps)
    assert sheet(scene, "Val").status.vp in (30, 40)


def test_an_effect_that_waits_for_its_save_does_nothing_and_frees_nobody():
    scene, hold = duel(), w.Effect("Val", "hold", conditions="paralyzed", negates="will:15", duration="1m")
    scene.when(hold)
    scene.then("Val", lacks=["paralyzed"], owes=[("hold", 15)])
    scene.given(w.Check("Val", roll=2), hold, w.Check("Val", roll=20))
    scene.then("Val", has=["paralyzed"], owes=[])
    scene.refuses(w.Condition("Val", "paralyzed", remove=True), "not-allowed")
    scene.given(w.Wait("1m"), hold, w.Effect("Val", "hold", remove=True))
    scene.then("Val", conditions=[], owes=[])


def test_the_immune_are_refused_an_effects_condition_and_an_action_gives_them_nothing():
    scene = duel(orc={"immune": "paralysis"})
    scene.given(w.Define("hold", conditions="paralyzed"), w.Action("Val", "hold", gives="hold"))
    scene.refuses(w.Effect("Orc", "hold"), "immune")
    scene.when(w.Do("Val", "hold", "Orc"))
    scene.then("Orc", conditions=[])


def test_an_action_keeps_its_effects_definition_and_takes_the_doers_caster_level():
    scene = duel()
    scene.given(w.Define("aid", temp=3), w.Action("Val", "pray", gives=["aid", "stoneskin"]), w.Define("aid", temp=9))
    scene.given(w.Set("Val", caster_level=2), w.Do("Val", "pray"))
    assert (sheet(scene, "Val").status.temp, sheet(scene, "Val").status.effects[1].left) == (3, 20)


def test_a_touch_that_saps_an_ability_is_rolled_once_and_takes_no_wounds():
    scene = duel("bloodied", damage="3:str", drain="1:14")
    scene.when(w.Do("Orc", "sword", "Val", crit=True))
    scene.then("Val", wp=14, ability_damage={"str": 3}, negative_levels=2)
    scene.then("Orc", temp=10)


def test_a_recharge_counts_rounds_of_one_combat():
    scene, breath = duel(recharge=2), w.Do("Orc", "sword", "Val", miss=True)
    scene.given(breath, breath, w.StartCombat({"Orc": 9, "Val": 1}), breath, w.Next(to="Orc"))
    scene.refuses(breath, "recharge")
    assert sheet(scene, "Orc").actions[0].ready_in_round == 3
    scene.given(w.Next(to="Orc"), breath, w.EndCombat(), w.StartCombat(), breath)


def test_a_healing_pays_its_cost_in_the_state_that_it_leaves():
    scene = duel("bloodied")
    scene.given(w.Action("Val", "drink", heal="potion"), w.Hit("Val", 64), w.Do("Val", "drink", amount=5))
    scene.then("Val", wp=1, owes=[])


def test_a_group_skips_the_undead_and_one_use_pays_for_all():
    scene = duel(orc={"con": None, "traits": "undead"})
    scene.given(w.Uses("Val", "channel", 2), w.Action("Val", "channel", heal="channel"), w.Hit("all", 9))
    scene.when(w.Do("Val", "channel", "all", amount=4))
    scene.then("Val", vp=45, uses={"channel": 1})
    scene.then("Orc", vp=81)


def test_under_dragon_heresy_given_dcs_move_and_only_the_first_hit_is_a_sneak_attack():
    scene = duel(
        "dragon-heresy", orc={"ac": None, "threat_dc": 12, "hit_dc": 20, "con": 40}, damage=2, count=2, drain=1
    )
    scene.given(w.Condition("Orc", "prone"))
    assert results(scene, w.Do("Val", "sword", "Orc", roll="1,8")) == ["threat", "threat"]
    scene.then("Orc", vp=86, wp=40, negative_levels=0)
    first, second = scene.when(w.Do("Val", "sword", "Orc", roll="1,9", sneak=True)).attacks
    assert (first.result, first.rolled >= 4, second.result, second.rolled) == ("hit", True, "hit", 2)


def test_under_bloodied_only_the_first_attack_on_the_surprised_threatens_whatever_its_face():
    scene = duel("bloodied", count=2)
    scene.given(w.Action("Val", "missile", damage="2:force"), w.StartCombat(surprised="Orc"), w.Do("Val", "mis", "Orc"))
    assert results(scene, w.Do("Val", "sword", "Orc", roll="10:10,10:10")) == ["critical", "hit"]


def test_a_crowd_goes_on_without_one_who_cannot_act():
    scene = duel()
    scene.given(w.Spawn("Orc", count=2, hidden=True), w.Condition("Orc 1", "dazed"))
    assert [each.name for each in scene.when(w.Do("Orc 2,Orc 1,Orc", "sword", "Val", hit=True)).skipped] == ["Orc 1"]
    scene.then("Val", vp=34)
    scene.then("Orc 1", hidden=True)
    scene.then("Orc 2", hidden=False)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (w.Action("Val", "a"), "missing-field"),
        (w.Action("Val", "a", attack=1, save="ref:9"), "conflict"),
        (w.Action("Val", "a", damage=3, crit="x3"), "missing-field"),
        (w.Action("Val", "a", attack=1, rend=3), "missing-field"),
        (w.Action("Val", "a", attack=1, crit="19/x2"), "bad-value"),
        (w.Action("Val", "a", attack="+1/+1", count=51), "past-limit"),
        (w.Action("Val", "a", routine="sword", damage=3), "conflict"),
        (w.Action("Val", "a", routine="sword,axe"), "unknown-name"),
        (w.Action("Val", "sword", routine="sword"), "conflict"),
        (w.Action("Val", "a", attack=1, damage=1, sneak=True), "not-in-rules"),
        (w.Do("Val", "sword"), "missing-field"),
        (w.Do("Val", "sword", "Orc", roll=21), "past-limit"),
        (w.Do("Val", "sword", "Orc", roll=5, total=9), "conflict"),
        (w.Do("Val", "sword", "Orc", roll=5, hit=True), "conflict"),
        (w.Do("Val", "sword", "Orc", amount="1,2"), "conflict"),
        (w.Do("Val", "sword", "Orc", saves="Orc=3"), "conflict"),
        (w.Do("all", "sword", "Orc", roll=5), "conflict"),
    ],
)
def test_what_would_do_nothing_or_make_no_sense_is_refused(command, code):
    duel().refuses(command, code)
