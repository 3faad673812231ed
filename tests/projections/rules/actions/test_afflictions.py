"""Poisons that share a name, as those of stat blocks do."""

import pytest

import ledger as w
from tests.harness import RULE_SETS
from tests.projections.scene import Scene


def stung_by_two(rules, **first):
    poison = {"kind": "poison", "every": "6s", "times": 6}
    return Scene(
        rules,
        w.Add("Val", 6, con=14, vp=50, ac=10),
        *(w.Add(name, 6, con=14, vp=50, role="npc") for name in ("Centipede", "Worm")),
        w.Define("poison", save="fort:13", damage="2:dex", **poison, **first),
        w.Action("Centipede", "sting", gives="poison"),
        w.Define("poison", save="fort:25", damage="4:str", **poison),
        w.Action("Worm", "sting", gives="poison"),
        w.Do("Centipede", "sting", "Val"),
        w.Check("Val", roll=2),
        w.Do("Worm", "sting", "Val"),
    )


def poisons(scene):
    return [(each.name, each.dc, each.doses) for each in scene.state.named("Val").effects]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_poison_with_other_numbers_runs_its_own_course(rules):
    scene = stung_by_two(rules)
    scene.then("Val", owes=[("poison-2", 25)])
    scene.given(w.Check("Val", roll=2), w.Do("Centipede", "sting", "Val"))
    scene.then("Val", ability_damage={"str": 4, "dex": 2})
    assert poisons(scene) == [("poison", 15, 2), ("poison-2", 25, 1)]


def test_a_further_dose_finds_its_own_poison_after_the_first_has_ended():
    scene = stung_by_two("bloodied")
    scene.given(w.Effect("Val", "poison", remove=True), w.Do("Worm", "sting", "Val"))
    assert poisons(scene) == [("poison-2", 27, 2)]


def test_its_number_does_not_tell_of_a_secret_one():
    assert stung_by_two("bloodied", secret=True).state.named("Val").secrets() == ["poison", "poison-2"]


@pytest.fixture
def two_poisoners(game):
    """Their stings are entries 9 and 10."""
    game.play("""
        init --rules hit-points
        add Val --level 6 --con 14 --hp 50 --ac 10
        add Spider --level 2 --con 12 --hp 9 --npc
        add Wyvern --level 7 --con 18 --hp 70 --npc
        define poison --kind poison --every 6s --times 6 --save fort:14 --damage 2:str
        action spider sting --attack +5 --damage 1 --gives poison
        define poison --kind poison --every 6s --times 6 --save fort:17 --damage 4:con
        action wyvern sting --attack +5 --damage 1 --gives poison
    """)
    return game


def test_a_save_stays_with_its_poison_when_a_correction_puts_another_before_it(two_poisoners):
    two_poisoners.play("do spider sting val --miss\ndo wyvern sting val --hit\ncheck val --total 15")
    two_poisoners("amend 9 -- do spider sting val --hit")
    two_poisoners("expect val owes=poison:14")
    assert two_poisoners.json("status val")["characters"][0]["con_damage"] == 4


def test_a_save_against_a_poison_that_is_struck_out_is_stranded_and_not_given_to_another(two_poisoners):
    two_poisoners.play("do spider sting val --hit\ndo wyvern sting val --hit")
    two_poisoners.play("check val --against poison --total 1\ncheck val --against poison-2 --total 20")
    assert [each["entry"] for each in two_poisoners.json("void 9")["stranded"]] == [11]
    val = two_poisoners.json("status val")["characters"][0]
    assert (val["conditions"], val["con_damage"]) == ([], 0)
