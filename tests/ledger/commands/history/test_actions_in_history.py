"""Actions under corrections, with sealed dice, and as players see them."""

import csv
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ledger as w
from ledger.writing.dice import DiceRoller
from tests import generated_play as play
from tests.generated_play import attempt, new_campaign, seen
from tests.harness import RULE_SETS, Game
from tests.projections.scene import Scene

FIGHT = """
init --rules hit-points
add Val --level 5 --con 14 --hp 90 --ac 19
add Troll --level 6 --con 23 --hp 63 --ac 16 --npc
action troll claws --attack +8 --count 2 --damage 7 --rend 10
do troll claws val --roll 12,10
"""


def test_a_correction_says_which_attacks_now_come_out_otherwise(game):
    game.play(FIGHT)
    assert "In #5, Troll's second claw now hits Val." in game("insert --after 4 -- effect troll bless")
    game("expect val vp=66")
    assert [(each["attack"], each["was"], each["now"]) for each in game.json("undo")["rejudged"]] == [
        ("second claw", "hit", "miss")
    ]
    assert "third claw is now made" in game("insert --after 4 -- effect troll haste")
    assert game.json("amend 3 -- add Troll --level 6 --con 23 --hp 70 --npc")["rejudged"] == []
    assert game.json("void 5")["rejudged"] == game.json("undo")["rejudged"] == []


def test_it_says_so_from_behind_a_checkpoint_too(game, monkeypatch):
    monkeypatch.setattr("ledger.reading.states.timeline.ENTRIES_PER_CHECKPOINT", 4)
    game.play(FIGHT + "note on\n" * 12)
    assert "second claw now hits" in game("insert --after 4 -- effect troll bless")
    assert "second claw now misses" in game("undo")
    assert "second claw now hits" in game("redo")


def test_an_amendment_keeps_the_seed_and_has_no_one_amount(game):
    game.play(f"{FIGHT}\nspawn val --as Bo --party\ndo troll claws val\n!conflict amend 7 --amount 3")
    rolls = [each["roll"] for each in game.json("why 7")["now"]["attacks"][:2]]
    for line in ("amend 7 --target bo", "amend 7 -- do troll claws val --miss-chance 0"):
        assert [each["roll"] for each in game.json(line)["about"][0]["attacks"][:2]] == rolls


def test_typed_values_that_no_attack_is_left_for_are_ignored_in_a_refold(game):
    game.play(f"{FIGHT}\ninsert --after 4 -- condition troll staggered\nexpect val vp=83")


def test_a_doer_who_can_no_longer_act_is_stranded_and_not_doubtful(game):
    game.play(FIGHT)
    answer = game.json("insert --after 4 -- condition troll stunned")
    assert ([each["code"] for each in answer["stranded"]], answer["doubtful"]) == (["unable"], [])


def test_the_log_the_recap_and_the_spreadsheet_know_of_it(game):
    game.play(f"{FIGHT}\ndo troll claws val --miss")
    assert [each["entry"] for each in game.json("log val --by troll --kind do")["entries"]] == [5, 6]
    assert "The hardest blow was 7 on Val, by Troll." in game("recap")
    game("export --format csv -o out.csv")
    told = [row["attacks"] for row in csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())]
    assert any("first claw: d20 [12] +8 = 20 against AC 19: hits Val for 7" in each for each in told)


def test_a_player_is_told_their_own_numbers_and_none_of_an_npcs(game):
    game.play(FIGHT.replace("+8", "+777").replace("--ac 16", "--ac 888").replace("--damage 7", "--damage 1d2+0"))
    game.play(
        "action val axe --attack +5 --damage 3\neffect troll veil --miss-chance 44 --secret\ndo val axe troll --roll 20"
    )
    with w.Campaign.open(game.location) as campaign:
        val = w.Player("Val")
        theirs = repr([campaign.log(asker=val), campaign.why(5, asker=val), campaign.sheet(asker=val)])
        whole = repr([campaign.log(), campaign.sheet()])
    for number in ("+777", "AC 888", "1d2", "44%"):
        assert (number in whole, number in theirs) == (True, False), number
    assert "against='AC 19'" in theirs
    assert "d20 [20] +5" in theirs


def test_passing_turns_at_once_is_passing_them_one_by_one(game):
    start = f"{FIGHT}\nspawn troll --count 2\ncombat start val=9 troll=7 t1=5 t2=3\neffect npcs bleed:2\n"
    start += "condition val dazed --rounds 1\nkill t2\n"
    game.play(f"{start}next --to val\n!no-turn next --to t2")
    (other := Game("other.db")).play(start + "next\n" * 3)
    at_once, one_by_one = game.json("status"), other.json("status")
    assert at_once == {**one_by_one, "entry": at_once["entry"]}


def test_a_summons_joins_its_casters_side_just_after_them_and_goes_when_it_ends(game):
    game.play(f"{FIGHT}\nset val --caster-level 1\ncombat start val=9 troll=9")
    game("spawn troll --as Pal --count 2 --summoned-by val")
    assert [each["name"] for each in game.json("status")["combat"]["order"]] == ["Val", "Pal 1", "Pal 2", "Troll"]
    game.play("do p1 claws troll --hit\nnext --to val")
    assert [c["name"] for c in game.json("status party")["characters"]] == ["Val"]


def test_each_copy_rolls_its_own_hit_points(game):
    game.play(f"{FIGHT}\n!missing-field spawn troll --roll\nset troll --hit-dice 6d8+36\nspawn troll --count 20 --roll")
    points = {c["vp_max"] for c in game.json("status t*")["characters"]}
    assert len(points) > 5
    assert 42 <= min(points) <= max(points) <= 84


def test_sealed_d20s_are_uniform_and_do_not_depend_on_the_damage_dice():
    def faces(damage):
        scene = Scene("hit-points", w.Add("Val", 1, con=9, vp=10**6, ac=10))
        scene.given(w.Action("Val", "a", attack=0, count=100, damage=damage))
        with patch.object(DiceRoller, "sealed_seed", side_effect=range(1, 41)):
            attacks = [each for _ in range(40) for each in scene.when(w.Do("Val", "a", "Val")).attacks]
        return [(each.roll, each.rolled) for each in attacks]

    with_a_d20, with_others = faces("1d20"), faces("3d6+1")
    assert [roll for roll, _ in with_a_d20] == [roll for roll, _ in with_others]
    counts = Counter(roll for roll, _ in with_a_d20)
    # The 99.9th percentile of chi-squared, with 19 degrees of freedom.
    assert (len(counts), sum((count - 200) ** 2 / 200 for count in counts.values()) < 43.8) == (20, True)
    hits = [(roll, rolled) for roll, rolled in with_a_d20 if rolled]
    assert 0.03 < sum(f"[{rolled}]" in roll for roll, rolled in hits) / len(hits) < 0.07


REPERTOIRE = [
    w.Define("hold", conditions="paralyzed", negates="fort:12", rounds="1d2"),
    w.Set("all", ac=13, touch_ac=11, flat_ac=12),
    w.Action("all", "claws", attack="+4", count=2, damage="1d3", crit="17-20/x3", rend=2, gives="hold"),
    w.Action("all", "sting", attack="+6/+1", ranged=True, damage="1d2", extras="1:str", gives="spider-venom"),
    w.Action("all", "breath", damage="1d6:fire", save="ref:12", recharge=1),
    w.Action("all", "touch", attack=3, touch=True, drain="1:12"),
    w.Action("all", "cure", heal="cure-light", gives="bless"),
    w.Action("all", "melee", routine="claws,sting"),
]
names = st.sampled_from([*play.NAMES, "Val"])
deeds = st.builds(w.Do, names, st.sampled_from(["claws", "sting", "breath", "touch", "cure", "melee"]), names)
circumstances = st.one_of(
    st.builds(w.Condition, names, st.sampled_from(["shaken", "prone", "blinded", "invisible", "exhausted", "dazed"])),
    st.builds(
        w.Effect, names, st.sampled_from(["bless", "haste", "blur", "rage", "stoneskin"]), caster_level=st.just(5)
    ),
    st.builds(w.Set, names, ac=st.integers(5, 22)),
    st.builds(w.Action, names, st.just("claws"), attack=st.integers(0, 12), damage=st.sampled_from([1, "2d4"])),
    st.builds(w.Hit, names, play.damage),
)
with_seeds = st.tuples(deeds | deeds | circumstances | st.just(w.Wait(6, override="go on")), st.integers(1, 10**6))


def played(campaign, steps):
    """The entry of each that was not refused."""
    entries = {}
    for at, (command, seed) in enumerate(steps):
        with patch.object(DiceRoller, "sealed_seed", return_value=seed):
            if receipt := attempt(campaign, command):
                entries[at] = receipt.entry
    return entries


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=30)
@given(
    steps=st.lists(with_seeds, min_size=5, max_size=12),
    new=st.tuples(circumstances | deeds, st.integers(1, 10**6)),
    kind=st.sampled_from([w.Insert, w.Insert, w.Amend, w.Void]),
    at=st.integers(0, 3),
)
def test_a_corrected_campaign_is_the_one_retyped_with_the_same_dice(rules, steps, new, kind, at):
    opening = [(each, 1) for each in (w.Add("Val", 5, con=16, vp=25), *REPERTOIRE, w.Hit("Val", 0))]
    with new_campaign(rules) as campaign, new_campaign(rules) as fresh:
        entries = played(campaign, opening + steps)
        kept = [(opening + steps)[index] for index in entries]
        place = min(len(opening) - 1 + at, len(kept) - 1)
        entry = list(entries.values())[place]
        if played(campaign, [(w.Void(entry) if kind is w.Void else kind(entry, new[0]), new[1])]):
            kept[place : place + 1] = {w.Insert: [kept[place], new], w.Amend: [new], w.Void: []}[kind]
        taken = played(fresh, kept)
        assert seen(campaign) == seen(fresh)
        assert len(campaign.audit().stranded) == len(kept) - len(taken)
        assert campaign.verify(outcomes=True).different_outcomes == []


def test_a_correction_that_takes_a_critical_away_says_that_its_typed_damage_stays(game):
    game.play(f"{FIGHT}\ndo troll claws val --roll 20:11 --once --amount 24\ndo troll claws val --roll 20:11 --once")
    typed, rolled = game.json("insert --after 5 -- condition troll shaken")["rejudged"]
    assert typed["text"].endswith("with no critical; damage that was typed stays as it is, unless you amend it")
    assert rolled["text"].endswith("with no critical")


def test_the_fallen_cannot_summon_and_a_summons_is_doubtful_once_a_correction_fells_its_caster(game):
    game.play(f"{FIGHT}\nspawn troll --as Pal --summoned-by val\ninsert --after 5 -- kill val")
    assert game.json("audit")["doubtful"] == [6]
    assert "Val is dead, and cannot summon" in game.refused("spawn troll --summoned-by val")


def test_a_turn_that_only_goes_by_is_not_reminded_of_what_acting_costs(game):
    game.play(f"{FIGHT}\nadd Bo --level 1 --con 10 --hp 5\nhit bo 5\ncombat start val=20 bo=15 troll=10")
    assert "costs 1 HP" not in game("next --to troll")
    assert "costs 1 HP" in game("next --to bo")


def test_the_hardest_blow_of_the_players_recap_is_none_that_did_nothing(game):
    game.play(f"{FIGHT}\nset troll --immune cold\nhit troll 50 cold --by val\nhit troll 9 --by val")
    assert "The hardest blow was 9 on Troll" in game("recap --players")
