import pytest
from msgspec.structs import replace

import ledger as w
from projections.fold import fold, unrecorded
from projections.stored.entries import TimePassed
from projections.stored.events import Blow, Part
from tests.harness import RULE_SETS
from tests.projections.scene import Scene

ANA = w.Add("Ana", 3, con=14, vp=50)


def lost_by(blow, rules="bloodied", **sheet):
    """The VP that a creature with this sheet loses."""
    scene = Scene(rules, w.Add("It", 9, vp=100, **({"con": 14} | sheet)))
    return 100 - scene.when(blow).changes[0].after.vp


@pytest.mark.parametrize(
    ("sheet", "types", "lost"),
    [
        ({"traits": "incorporeal"}, [], 0),
        ({"traits": "incorporeal"}, ["epic"], 5),
        ({"traits": "incorporeal"}, ["cold"], 5),
        ({"traits": "incorporeal"}, ["force"], 11),
        ({"traits": "incorporeal", "dr": "5/magic"}, ["ghost", "touch"], 11),
        ({"traits": "swarm"}, ["piercing"], 5),
        ({"traits": "swarm"}, ["piercing,bludgeoning"], 11),
        ({"traits": "swarm", "size": "fine"}, ["bludgeoning"], 0),
        ({"traits": "swarm", "size": "fine"}, ["falling"], 11),
        ({"dr": "5/cold iron"}, ["cold", "iron"], 11),
        ({"dr": "5/cold iron"}, ["+2"], 6),
        ({"dr": "5/cold iron and silver"}, ["+3"], 11),
        ({"dr": "5/good"}, ["+4"], 6),
        ({"dr": "5/good and adamantine"}, ["+5"], 11),
        ({"dr": "5/epic"}, ["+5"], 6),
        ({"dr": "5/magic and silver or good"}, ["good"], 11),
        ({"dr": "5/magic slashing"}, ["magic"], 6),
        ({"dr": "5/+3"}, ["magic"], 11),
        ({"dr": "5/-"}, ["direct"], 11),
        ({"dr": "5/-", "hardness": 4}, [], 2),
        ({"hardness": 4}, ["fire"], 7),
        ({"hardness": 19}, ["adamantine"], 11),
        ({"hardness": 20}, ["adamantine"], 0),
        ({"vulnerable": "silver"}, ["mithral"], 16),
        ({"immune": "bludgeoning,piercing,slashing"}, [], 0),
        ({"immune": "bludgeoning,piercing,slashing"}, ["falling"], 11),
        ({}, ["positive"], 0),
        ({"con": None, "unliving": True}, ["bleed"], 0),
        ({"con": None, "unliving": True}, ["negative"], 11),
        ({"con": None, "traits": "construct"}, ["positive"], 0),
    ],
)
def test_what_a_blow_of_11_comes_to(sheet, types, lost):
    assert lost_by(w.Hit("It", 11, more=types), **sheet) == lost


@pytest.mark.parametrize(
    ("trait", "saved", "lost"),
    [("evasion", True, 0), ("evasion", False, 11), ("improved-evasion", True, 0), ("improved-evasion", False, 5),
     ("swarm", True, 7)],
)  # fmt: skip
def test_what_an_area_of_11_comes_to(trait, saved, lost):
    assert lost_by(w.Hit("It", 11, types="fire", area=True, half="It" if saved else None), traits=trait) == lost


def test_the_unconscious_do_not_evade():
    scene = Scene("bloodied", ANA, w.Set("Ana", traits="evasion"), w.Condition("Ana", "unconscious"))
    scene.when(w.Hit("Ana", 10, area=True, half="Ana"))
    scene.then("Ana", vp=45)


@pytest.mark.parametrize(
    ("rules", "critical", "vp", "wounds"),
    [
        ("bloodied", w.Crit("Ana", "1d8+2", 3, faces=[4, 7, 8]), 44, 0),
        ("dying-points", w.Crit("Ana", "1d8+2", 3, faces=[4, 7]), 44, 0),
        ("dragon-heresy", w.Crit("Ana", "1d8+2", faces=[4, 7]), 50, 6),
        ("dragon-heresy", w.Attack("Ana", "1d8+2", 12, natural=20, faces=[4, 7]), 50, 6),
    ],
)
def test_a_critical_on_one_who_takes_none_is_a_hit_with_its_first_throw(rules, critical, vp, wounds):
    scene = Scene(rules, ANA, w.Effect("Ana", "elemental-body", traits="no-criticals"))
    if rules == "dragon-heresy":
        scene.given(w.Set("Ana", threat_dc=10, hit_dc=20))
    receipt = scene.when(critical)
    [after] = [change.after for change in receipt.changes]
    assert (after.vp, after.wp_max - after.wp, receipt.critical) == (vp, wounds, False)
    scene.refuses(w.Coup("Ana", 5), "immune")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_cure_burns_the_undead_who_are_named_and_skips_those_in_a_group(rules):
    scene = Scene(rules, ANA, w.Add("Ghoul", 2, vp=20, traits="undead"), w.Heal("Ghoul", "cure-light", faces=[5]))
    scene.then("Ghoul", vp=14)
    assert [each.name for each in scene.when(w.Heal("all", "channel")).skipped] == ["Ghoul"]
    scene.when(w.Hit("Ghoul", 4, more=["negative"]))
    scene.then("Ghoul", vp=18)


def test_only_the_unliving_can_be_undead():
    Scene("bloodied", ANA).refuses(w.Set("Ana", traits="undead"), "conflict")
    Scene("bloodied", ANA).refuses(w.Effect("Ana", "lichdom", traits="undead"), "not-allowed")


def test_a_ferocious_mook_fights_on_with_no_check():
    scene = Scene("bloodied", w.Add("Boar", 2, con=17, vp=0, role="mook", traits="ferocity"), w.Hit("Boar", 20))
    scene.when(w.Act("Boar"))
    scene.then("Boar", wp=-4, owes=[], lacks=["unconscious"])


def test_a_full_attack_shares_its_extras_and_passes_over_what_is_left_at_death():
    scene = Scene("bloodied", ANA, w.Set("Ana", resist="fire:2"))
    scene.when(w.Hit("Ana", "1d4", more=["1d6"], extras=["1d8:fire"], faces=[1, 8, 6, 3]))
    scene.then("Ana", vp=50 - (1 + 6) - (6 + 1))
    assert scene.when(w.Hit("Ana", 64, more=[9, 9])).stranded == []
    scene.then("Ana", wp=-14, has=["dead"])


@pytest.mark.parametrize(("types", "dies"), [("good", False), ("epic", False), ("good,epic", True), ("acid", True)])
def test_regeneration_can_need_a_combination(types, dies):
    scene = Scene("bloodied", ANA, w.Set("Ana", regeneration="5/good and epic or acid"))
    assert ("dead" in scene.when(w.Hit("Ana", 99, types=types)).changes[0].after.conditions) == dies


def test_a_coup_counts_only_what_got_past_dr_and_a_pass_survives_it():
    scene = Scene("bloodied", ANA, w.Set("Ana", dr="4/-"), w.Coup("Ana", 9))
    scene.then("Ana", owes=[("coup", 15)])
    scene.when(w.Check("Ana", total=15))
    scene.then("Ana", owes=[], lacks=["dead"])


def test_a_blow_that_release_1_0_0_stored_means_what_it_meant():
    scene = Scene("bloodied", ANA, w.Set("Ana", dr="5/silver", resist="cold:5"))
    who = scene.state.everyone()[0].id
    cold = Part(bonus=6, kind="extra", type="cold")
    old = [Blow((Part(bonus=9), cold, cold), ("mithral",), who=who), Blow((Part(bonus=3),), ("positive",), who=who)]
    recorded = unrecorded(scene.state, TimePassed(), *old)
    fold(scene.state, replace(recorded, entry=replace(recorded.entry, revision=0)), 9)
    scene.then("Ana", vp=50 - 4 - 1 - 1 - 3)


def order(scene):
    return "".join(scene.state.name_of(who)[0] for who in scene.state.combat.order())


def test_ties_go_to_the_bonus_and_moves_go_right_beside_another():
    scene = Scene(
        "bloodied", *(w.Add(name, 1, con=10, vp=5, init=init) for name, init in zip("ABCD", (1, 7, 1, 4), strict=True))
    )
    scene.given(w.StartCombat({"A": 9, "B": 9, "C": 9}), w.JoinCombat({"D": 9}))
    assert order(scene) == "BDAC"
    scene.given(w.MoveInCombat("C", after="B"), w.MoveInCombat("A", after="B"))
    assert order(scene) == "BACD"
    scene.given(w.MoveInCombat("D", before="C"))
    assert order(scene) == "BADC"


@pytest.mark.parametrize(("rules", "blow"), [("dying-points", 68), ("dragon-heresy", 15)])
def test_a_check_that_is_due_once_a_round_warns_when_it_is_missed_or_doubled(rules, blow):
    def warns(command):
        return any(step.rule == "check.once-a-round" for step in scene.when(command).steps)

    scene = Scene(rules, ANA, w.StartCombat(), w.Hit("Ana", blow))
    failure = w.Check("Ana", total=2)
    assert [warns(each) for each in (w.Next(), w.Next(), failure, failure, w.Next())] == [
        False,
        True,
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(("option", "vp"), [("yes", 16), ("no", 10)])
def test_fast_healing_works_once_for_each_round_of_the_clock(option, vp):
    scene = Scene("bloodied", ANA, w.HouseRule("healing_by_clock", option), w.Hit("Ana", 40))
    scene.given(w.Effect("Ana", "vigor", fast_healing=2, rounds=3), w.Wait(5), w.Wait(5), w.Wait("1h"))
    scene.then("Ana", vp=vp)
