import pytest

from ledger import (
    Add,
    Condition,
    EndCombat,
    Hit,
    JoinCombat,
    LeaveCombat,
    MoveInCombat,
    Next,
    Recall,
    Rest,
    Retire,
    Set,
    StartCombat,
    Wait,
)
from tests.projections.scene import Scene


@pytest.fixture
def scene():
    return Scene(
        "bloodied",
        Add("Ana", level=3, vp=20, con=14),
        Add("Bo", level=1, vp=5, con=10),
        Add("Troll", level=4, vp=20, role="npc", con=10, regeneration="5/fire"),
        StartCombat({"Ana": 20, "Bo": 10, "Troll": 10}),
    )


def test_a_condition_ends_just_before_its_turn_comes_round(scene):
    scene.given(Next(), Condition("Ana", "dazed", rounds=1), Next())
    scene.when(Next())
    scene.then("Ana", has=["dazed"])
    scene.when(Next())
    scene.then("Ana", lacks=["dazed"])


def test_it_ends_at_that_place_even_if_nobody_is_there_any_more(scene):
    scene.given(Next(), Condition("Ana", "dazed", rounds=1), LeaveCombat("Bo"), Next())
    scene.when(Next())
    scene.then("Ana", has=["dazed"])
    scene.when(Next())
    scene.then("Ana", lacks=["dazed"])


def test_it_can_last_until_a_turn_starts_or_ends(scene):
    scene.given(Condition("Ana", "prone", until_start="Bo"), Condition("Ana", "shaken", until_end="Bo"))
    scene.when(Next())
    scene.then("Ana", has=["shaken"], lacks=["prone"])
    scene.when(Next())
    scene.then("Ana", lacks=["shaken"])


def test_after_the_combat_it_runs_by_the_clock(scene):
    scene.given(Condition("Ana", "dazed", rounds=3), EndCombat())
    scene.when(Wait("11s"))
    scene.then("Ana", has=["dazed"])
    scene.when(Wait("1s"))
    scene.then("Ana", lacks=["dazed"])


def test_a_delay_does_not_heal_twice(scene):
    scene.given(Hit("Troll", 20), Next(), Next(), MoveInCombat("Troll", -5))
    scene.when(Next())
    scene.then("Troll", vp=5)


def test_a_listed_type_stops_regeneration_through_the_next_turn_and_outside_a_combat_for_one_blow(scene):
    scene.when(Hit("Troll", 99))
    scene.then("Troll", wp=-9, lacks=["dead"])
    scene.given(Next(), Next(), Hit("Troll", 1, types="fire"), Next(), Next())
    scene.when(Next())
    scene.then("Troll", vp=4, wp=-8)
    scene.given(EndCombat(), Hit("Troll", 1, types="fire"))
    scene.when(Hit("Troll", 99))
    scene.then("Troll", lacks=["dead"])
    scene.when(Hit("Troll", 1, types="fire"))
    scene.then("Troll", has=["dead"])


def test_a_slip_leaves_the_fight_as_it_was(scene):
    scene.refuses(StartCombat(), "in-combat")
    scene.refuses(Rest(), "in-combat")
    scene.refuses(Wait("1m"), "in-combat")
    scene.refuses(JoinCombat({"Ana": None}), "in-combat")
    scene.refuses(Condition("Ana", "bloodied"), "not-allowed")
    scene.refuses(Condition("Ana", "prone", remove=True), "nothing-to-do")
    scene.given(EndCombat())
    scene.refuses(Next(), "no-combat")
    scene.refuses(EndCombat(), "no-combat")
    scene.refuses(StartCombat(surprised="all"), "no-turn")
    scene.given(StartCombat({"Ana": None}), Hit("Ana", 99))
    scene.refuses(Next(), "no-turn")
    scene.given(EndCombat())


def test_fast_healing_comes_at_the_start_of_ones_turn(scene):
    scene.given(Set("Bo", fast_healing=2), Hit("Bo", 5))
    scene.then("Bo", vp=0)
    scene.when(Next())
    scene.then("Bo", vp=2)


@pytest.mark.parametrize(("keep", "left"), [(False, []), (True, ["Rat"])])
def test_fallen_mooks_are_retired_at_the_end_unless_they_are_kept(scene, keep, left):
    scene.given(Add("Rat", level=1, con=10, vp=0, role="mook"), JoinCombat({"Rat": 1}), Hit("Rat", 99))
    scene.when(EndCombat(keep=keep))
    assert [c.name for c in scene.state.active.values() if c.role == "mook"] == left


def test_a_condition_runs_out_while_its_bearer_is_retired(scene):
    scene.given(Condition("Bo", "dazed", rounds=1), Retire("Bo"), EndCombat(), Wait("3d"), StartCombat({"Ana": 1}))
    scene.when(Recall("Bo"))
    scene.then("Bo", lacks=["dazed"])
