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
from tests.projections.rules.table import Table


@pytest.fixture
def table():
    return Table(
        "bloodied",
        Add("Ana", level=3, vp=20, con=14),
        Add("Bo", level=1, vp=5, con=10),
        Add("Troll", level=4, vp=20, role="npc", con=10, regeneration="5/fire"),
        StartCombat({"Ana": 20, "Bo": 10, "Troll": 10}),
    )


def test_a_condition_ends_just_before_its_turn_comes_round(table):
    table.given(Next(), Condition("Ana", "dazed", rounds=1), Next())
    table.when(Next())
    table.then("Ana", has=["dazed"])
    table.when(Next())
    table.then("Ana", lacks=["dazed"])


def test_it_ends_at_that_place_even_if_nobody_is_there_any_more(table):
    table.given(Next(), Condition("Ana", "dazed", rounds=1), LeaveCombat("Bo"), Next())
    table.when(Next())
    table.then("Ana", has=["dazed"])
    table.when(Next())
    table.then("Ana", lacks=["dazed"])


def test_it_can_last_until_a_turn_starts_or_ends(table):
    table.given(Condition("Ana", "prone", until_start="Bo"), Condition("Ana", "shaken", until_end="Bo"))
    table.when(Next())
    table.then("Ana", has=["shaken"], lacks=["prone"])
    table.when(Next())
    table.then("Ana", lacks=["shaken"])


def test_after_the_combat_it_runs_by_the_clock(table):
    table.given(Condition("Ana", "dazed", rounds=3), EndCombat())
    table.when(Wait("11s"))
    table.then("Ana", has=["dazed"])
    table.when(Wait("1s"))
    table.then("Ana", lacks=["dazed"])


def test_a_delay_does_not_heal_twice(table):
    table.given(Hit("Troll", 20), Next(), Next(), MoveInCombat("Troll", -5))
    table.when(Next())
    table.then("Troll", vp=5)


def test_a_listed_type_stops_regeneration_through_the_next_turn_and_outside_a_combat_for_one_blow(table):
    table.when(Hit("Troll", 99))
    table.then("Troll", wp=-9, lacks=["dead"])
    table.given(Next(), Next(), Hit("Troll", 1, types="fire"), Next(), Next())
    table.when(Next())
    table.then("Troll", vp=4, wp=-8)
    table.given(EndCombat(), Hit("Troll", 1, types="fire"))
    table.when(Hit("Troll", 99))
    table.then("Troll", lacks=["dead"])
    table.when(Hit("Troll", 1, types="fire"))
    table.then("Troll", has=["dead"])


def test_a_slip_leaves_the_fight_as_it_was(table):
    table.refuses(StartCombat(), "in-combat")
    table.refuses(Rest(), "in-combat")
    table.refuses(Wait("1m"), "in-combat")
    table.refuses(JoinCombat({"Ana": None}), "in-combat")
    table.refuses(Condition("Ana", "bloodied"), "not-allowed")
    table.refuses(Condition("Ana", "prone", remove=True), "nothing-to-do")
    table.given(EndCombat())
    table.refuses(Next(), "no-combat")
    table.refuses(EndCombat(), "no-combat")
    table.refuses(StartCombat(surprised="all"), "no-turn")
    table.given(StartCombat({"Ana": None}), Hit("Ana", 99))
    table.refuses(Next(), "no-turn")
    table.given(EndCombat())


def test_fast_healing_comes_at_the_start_of_ones_turn(table):
    table.given(Set("Bo", fast_healing=2), Hit("Bo", 5))
    table.then("Bo", vp=0)
    table.when(Next())
    table.then("Bo", vp=2)


@pytest.mark.parametrize(("keep", "left"), [(False, []), (True, ["Rat"])])
def test_fallen_mooks_are_retired_at_the_end_unless_they_are_kept(table, keep, left):
    table.given(Add("Rat", level=1, con=10, vp=0, role="mook"), JoinCombat({"Rat": 1}), Hit("Rat", 99))
    table.when(EndCombat(keep=keep))
    assert [c.name for c in table.state.active.values() if c.role == "mook"] == left


def test_a_condition_runs_out_while_its_bearer_is_retired(table):
    table.given(Condition("Bo", "dazed", rounds=1), Retire("Bo"), EndCombat(), Wait("3d"), StartCombat({"Ana": 1}))
    table.when(Recall("Bo"))
    table.then("Bo", lacks=["dazed"])
