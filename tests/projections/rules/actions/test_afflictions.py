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
