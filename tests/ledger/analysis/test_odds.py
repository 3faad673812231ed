"""`odds` against icepool, which shares nothing with the fold."""

from fractions import Fraction

import icepool
import pytest
from icepool import d, d20

import ledger as w
from projections.analysis import every_way
from tests.harness import RULE_SETS


@pytest.fixture
def duel(game):
    game.play("""
        init --rules hit-points
        add Val --level 5 --con 14 --hp 500 --ac 20 --ref 4
        add Orc --level 5 --con 14 --hp 900 --ac 15 --ref 2 --npc
        action Val sword --attack +7/+2 --damage 1d8+4 --crit 19-20
        action Orc breath --save ref:15 --damage 4d6:fire
    """)
    return game


def attack(bonus, ac, hit, critical, threat=20):
    def hits(face):
        return face == 20 or (face != 1 and face + bonus >= ac)

    def damage(face, confirmation):
        return 0 if not hits(face) else critical if face >= threat and hits(confirmation) else hit

    return icepool.map(damage, d20, d20)


def assert_falls_as(spread, die):
    assert {int(points): chance for points, chance in spread["chances"].items()} == pytest.approx(
        {points: float(die.probability(points)) for points in die.outcomes()}, abs=1e-11
    )
    assert (spread["min"], spread["max"]) == (die.min_outcome(), die.max_outcome())
    assert spread["mean"] == pytest.approx(float(die.mean()))


def lost(game, line, target=0):
    odds = game.json(f"odds -- {line}")
    assert odds["exact"]
    return odds["targets"][target]["vp_lost"]


def test_a_full_attack_with_criticals(duel):
    hit, critical = d(8) + 4, 2 @ d(8) + 8
    assert_falls_as(lost(duel, "do val sword orc"), attack(7, 15, hit, critical, 19) + attack(2, 15, hit, critical, 19))
    [orc] = duel.json("odds -- do val sword orc")["targets"]
    assert (orc["hit"], orc["critical"]) == pytest.approx((1 - 0.35 * 0.6, 1 - (1 - 0.065) * (1 - 0.04)))


def test_dr_meets_each_blow_an_extra_is_not_multiplied_and_a_miss_chance_loses_hits(duel):
    duel("set orc --dr 6/-")
    hit, critical = ((each - 6).clip(0) + d(4) for each in (d(8) + 4, 2 @ d(8) + 8))
    expected = icepool.Die([attack(7, 15, hit, critical, 19), 0], times=[4, 1])
    assert_falls_as(lost(duel, "do val sword orc --once --extra 1d4:fire --miss-chance 20"), expected)


def test_a_rend_follows_two_hits_alone(duel):
    duel("action orc claws --attack +9 --count 2 --damage 1d4 --rend 1d6")
    claw = attack(9, 20, d(4), 2 @ d(4))
    both = icepool.map(lambda first, second: first + second + (d(6) if first and second else 0), claw, claw)
    assert_falls_as(lost(duel, "do orc claws val"), both)


def test_a_heros_save_counts_as_rolled_and_an_older_one_is_left_owed(duel):
    duel("do orc breath val")
    expected = icepool.map(lambda face, damage: damage // 2 if face + 4 >= 15 else damage, d20, 4 @ d(6))
    assert_falls_as(lost(duel, "do orc breath val"), expected)


def test_typed_dice_stay_as_they_were_typed(duel):
    assert_falls_as(lost(duel, "do val sword orc --roll 12,3"), d(8) + 4)
    assert_falls_as(lost(duel, "hit orc 2d6+1 --faces 3,4"), icepool.Die([8]))


def test_the_blows_of_a_typed_full_attack_are_merged_so_that_it_stays_exact(duel):
    duel("set orc --dr 5/-")
    assert_falls_as(lost(duel, "hit orc 3d6 3d6 3d6 3d6 3d6 3d6"), 6 @ (3 @ d(6) - 5).clip(0))


def test_one_who_takes_no_criticals_takes_the_first_throw_of_a_shared_roll(duel):
    duel("set orc --trait no-criticals")
    assert_falls_as(lost(duel, "crit val,orc 1d6+1 -x 3"), 3 @ d(6) + 3)
    assert_falls_as(lost(duel, "crit val,orc 1d6+1 -x 3", 1), d(6) + 1)
    assert [each["critical"] for each in duel.json("odds -- crit val,orc 1d6")["targets"]] == [1, 0]


def test_an_attack_goes_on_to_the_next_target_when_the_first_falls(duel):
    duel.play("add Rat --level 1 --con 10 --hp 1 --ac 10 --npc")
    rat, orc = duel.json("odds -- do val sword rat,orc")["targets"]
    assert orc["hit"] == pytest.approx(0.9 * 0.4)
    assert rat["hit"] == pytest.approx(0.9 + 0.1 * 0.65)


def test_several_doers_add_up(duel):
    duel.play("add Imp --level 1 --con 10 --hp 5 --npc --count 6\naction Imp* dart --attack +4 --damage 1d3")
    assert_falls_as(lost(duel, "do Imp* dart val"), 6 @ attack(4, 20, d(3), 2 @ d(3)))


def test_healing_is_a_negative_loss_that_stops_at_the_maximum(duel):
    duel.play("hit val 6\naction val drink --heal 1d8+1")
    assert_falls_as(lost(duel, "do val drink"), -(d(8) + 1).clip(None, 6))
    assert "HP regained: 2 to 6" in duel("odds -- do val drink")


def test_too_many_ways_are_sampled_and_it_says_so(duel, monkeypatch):
    monkeypatch.setattr(every_way, "MOST_STEPS", 10)
    odds = duel.json("odds -- do val sword orc --once")
    assert (odds["exact"], odds["samples"]) == (False, 10_000)
    assert odds["targets"][0]["hit"] == pytest.approx(0.65, abs=odds["margin"])
    assert "10,000 samples" in duel("odds -- hit orc 3d6")


def test_a_burst_on_a_crowd_is_given_up_early():
    played = []

    def play(dice):
        played.append([dice.faces(str(target), [2]) for target in range(40)])

    with pytest.raises(every_way.TooManyWays):
        list(every_way.every_way(play))
    assert len(played) < 1000


@pytest.mark.parametrize("rules", RULE_SETS)
def test_under_every_rule_set_the_odds_are_those_of_every_face_typed_in_turn(rules):
    with w.Campaign.create("c.db", rules) as campaign:
        campaign.record(w.Add("Val", 3, con=12, vp=20, ac=15))
        campaign.record(w.Add("Orc", 2, con=6, vp=2, ac=14, touch_ac=11, role="npc"))
        campaign.record(w.Action("Val", "club", attack="+4", damage="5", crit="19-20"))
        [orc] = campaign.odds(w.Do("Val", "club", "Orc")).targets
        mean, dead = Fraction(), Fraction()
        for face, confirmation in ((face, each) for face in range(1, 21) for each in range(1, 21)):
            receipt = campaign.record(w.Do("Val", "club", "Orc", roll=f"{face}:{confirmation}"), dry_run=True)
            for change in (each for each in receipt.changes if each.name == "Orc"):
                mean += Fraction(change.before.vp - change.after.vp, 400)
                dead += Fraction("unconscious" in change.after.conditions, 400)
    assert (orc.vp_lost.mean, orc.conditions.get("unconscious", 0)) == pytest.approx((float(mean), float(dead)))


def test_odds_are_refused_as_the_command_is_and_to_a_player(duel):
    assert "has no action called axe" in duel.refused("odds -- do val axe orc")
    assert "none for wait" in duel.refused("odds -- wait 1h")
    assert "none for status" in duel.refused("odds -- status")
    with w.Campaign.open(duel.location) as campaign, pytest.raises(w.Refusal, match="Only the GM"):
        campaign.odds(w.Do("Val", "sword", "Orc"), asker=w.Player("Val"))


def test_odds_count_ability_damage(game):
    game.play("""
        init
        add Val --level 5 --con 14 --vp 40 --ac 11
        add Shadow --level 3 --con 10 --vp 19 --npc
        action shadow touch --attack +0 --damage 1d6:str
    """)
    [lost] = game.json("odds -- do shadow touch val")["targets"][0]["also_lost"].values()
    assert lost["mean"] == pytest.approx(0.5 * 3.5)
