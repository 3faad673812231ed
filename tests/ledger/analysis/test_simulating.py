"""`simulate` against duels that can be solved exactly, against `odds`, and against its own scripts."""

import json
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

import ledger as w
from ledger.analysis import simulating
from ledger.text import analysis
from ledger.web.app import make_app
from ledger.web.serving.network import ServedTable
from tests.harness import ROOT, RULE_SETS, Game
from tests.ledger.web.visiting import as_gm, as_player


@pytest.fixture
def duel(game):
    """Ana goes first and hits half the time. The orc hits a quarter of the time. Any hit kills."""
    game.play("""
        init --rules hit-points
        add Ana --level 1 --con 10 --hp 5 --ac 16 --init 30
        add Orc --level 1 --con 10 --hp 5 --ac 11 --npc
        action ana,orc axe --attack +0 --damage 30
    """)
    return game


@pytest.fixture
def sample(game):
    game.play((ROOT / "campaigns/sample-party.txt").read_text())
    return game


def result(game, flags="", runs=3000):
    return game.json(f"simulate --against npcs --seed 1 --runs {runs} {flags}")["results"][0]


def script(game, flags="--against npcs", run=1):
    return game(f"simulate {flags} --seed 1 --show-run {run}")


def test_a_duel_in_which_the_first_hit_kills(duel):
    found = result(duel)
    assert found["party_wins"] == pytest.approx(0.5 / (1 - 0.5 * 0.75), abs=found["margin"])
    assert found["rounds"] == pytest.approx(1 / (1 - 0.5 * 0.75), abs=0.06)
    assert found["characters"] == [{"name": "Ana", "falls": found["anyone_dies"], "dies": found["anyone_dies"]}]


def test_the_dying_roll_on_unaided(duel):
    """At -8 she must pass DC 18, or else DC 19, before she is dead at -10."""
    duel.play("action orc axe --damage 13\nset orc --init 60")
    found = result(duel)
    assert (found["party_wins"], found["rounds"], found["characters"][0]["falls"]) == (0, 1, 1)
    assert found["anyone_dies"] == pytest.approx(0.85 * 0.9, abs=found["margin"])


def test_a_save_against_massive_damage_is_rolled_even_after_the_last_foe_falls(duel):
    duel.play("set ana --hp-max 100\ncombat start ana=20 orc=1\nhouse-rule massive_damage=on\nhit ana 60\nhit orc 5")
    duel.play("act ana\nhit orc 1")
    found = duel.json("simulate --seed 1 --runs 2000")["results"][0]
    assert found["anyone_dies"] == pytest.approx(0.7, abs=found["margin"])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_one_deed_that_settles_a_fight_goes_as_its_odds_say(game, rules):
    game.play(f"""
        init --rules {rules}
        add Ana --level 1 --con 10 --vp 5 --ac 10 --init 30
        add Orc --level 1 --con 10 --vp 4 --ac 13 --mook --ref 2
        action ana bolt --save ref:14 --damage 3d10
        action orc doom --damage 500
    """)
    [orc] = game.json("odds -- do ana bolt orc")["targets"]
    found = result(game, runs=2000)
    down = orc["conditions"].get("dead", 0) + orc["conditions"].get("unconscious", 0)
    assert 0.1 < down < 0.99
    # Under unearthed, a check that is left owed can still keep the orc from striking.
    perhaps = min(1 - down, sum(orc["owes"].values())) if rules == "unearthed" else 0
    assert down - 0.03 < found["party_wins"] < down + perhaps + 0.03


def test_a_fight_that_nobody_can_win_is_a_draw_after_100_rounds(duel):
    duel("set ana --dr 99/-")
    duel("set orc --dr 99/-")
    found = result(duel, runs=5)
    assert (found["draws"], found["party_wins"], found["rounds"]) == (1, 0, 100)


def test_the_open_combat_goes_on_from_this_moment(duel):
    duel.play("action ana,orc axe --damage 30\ncombat start ana=20 orc=1")
    assert duel.json("simulate --runs 3")["results"][0]["party_wins"] == 1
    duel("act ana")
    assert duel.json("simulate --runs 3")["results"][0]["party_wins"] == 0


def test_the_tactics(duel):
    duel.play("""
        add Bo --level 1 --con 18 --hp 5 --ac 10
        add Imp --level 1 --con 10 --hp 900 --ac 10 --npc --count 2
        hit bo 6
        hit i2 898
        uses ana balm 1
        action ana salve --heal 1d2
        action ana balm --heal 20 --spend balm
        action ana leech --damage 7:str --recharge 9
        set orc --dr 99/-
        action orc axe --damage 1 --save will:1 --negates
    """)
    deeds = [line.partition(" --seed")[0] for line in script(duel, "--against npcs --tactics focus").splitlines()]
    assert [each for each in deeds if each.startswith("do Ana")][:3] == [
        "do Ana balm Bo",
        'do Ana leech "Imp 2"',
        'do Ana axe "Imp 2"',
    ]
    duel("action ana blast --save ref:10 --damage 99")
    assert 'do Ana blast "Imp 2,Orc"' in script(duel, "--against npcs --tactics focus")


def test_the_answer_is_the_same_on_any_number_of_cores(sample, monkeypatch):
    answers = []
    for cores in (1, 3):
        monkeypatch.setattr(simulating.processes, "cores", lambda cores=cores: cores)
        answers.append(sample.json("simulate --encounter ogres --runs 100 --seed 4 --rules unearthed,bloodied"))
    assert answers[0] == answers[1]
    assert answers[0] != sample.json("simulate --encounter ogres --runs 100 --seed 5 --rules unearthed,bloodied")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_run_that_is_shown_plays_to_the_same_end(sample, rules):
    """Each script ends with what it expects of everyone."""
    sample.play("""
        enter drake
        define venom --kind poison --save fort:16 --damage 1d3:con --times 4 --cure 1
        define chill --negates will:14 --condition paralyzed --rounds 1d4
        action drake bite --attack +14 --damage 2d6+6 --gives venom --gives chill --gives bleed:1d2
        set drake --regeneration 3/acid
    """)
    carried, fight = Game("carried.db"), "--against drake --set wound_thresholds=on"
    carried(f"init --from campaign.db --rules {rules}")
    wins = 0
    for run in range(1, 7):
        shown = carried.json(f"simulate {fight} --seed 1 --show-run {run}")
        Game(shutil.copy("carried.db", "copy.db")).play("\n".join(shown["script"]))
        wins += shown["result"] == "won"
    assert carried.json(f"simulate {fight} --seed 1 --runs 6")["results"][0]["party_wins"] == wins / 6


def test_a_run_under_other_rules_plays_on_a_table_that_was_carried_over(sample):
    sample("hit wick 9")
    lines = script(sample, "--encounter bandits --rules unearthed")
    assert "init --from CAMPAIGN --rules unearthed" in lines
    carried = Game("carried.db")
    carried("init --from campaign.db --rules unearthed")
    assert "Recorded" in carried.play(lines)


def test_an_option_goes_to_the_rule_sets_that_have_it(duel):
    duel.play("set ana --hp-max 100\naction orc axe --damage 50\nset orc --init 60\naction ana axe --damage 99")
    flags = "--against orc --runs 200 --rules bloodied,hit-points --set massive_damage=on"
    bloodied, hit_points = duel.json(f"simulate {flags}")["results"]
    assert (bloodied["anyone_dies"], hit_points["anyone_dies"] > 0.5) == (0, True)
    assert "no option 'massive_damage' in bloodied" in duel.refused(f"simulate {flags.replace(',hit-points', '')}")


def test_it_is_refused_with_the_names_of_those_who_are_not_ready(duel):
    duel("add Rat --level 1 --con 10 --hp 5 --npc --count 2")
    assert "missing for Rat 1 and Rat 2" in duel.refused("simulate --against npcs")
    duel("set r1 --ac 10")
    assert "none for Rat 1" in duel.refused("simulate --against r1")
    assert "No combat is open" in duel.refused("simulate")
    assert "1,000,000" in duel.refused("simulate --against orc --runs 1000001")


def test_ctrl_c_gives_the_answer_of_a_shorter_simulation(duel):
    def interrupt(runs):
        if runs > 50:
            signal.raise_signal(signal.SIGINT)

    question = analysis.Simulate(against="orc", seed=1, runs=1_000_000)
    with w.Campaign.open(duel.location) as campaign:
        stopped = analysis.answer(campaign, question, interrupt, None)
        assert stopped.view.results == campaign.simulate(against="orc", seed=1, runs=stopped.view.runs).results
    assert "56 fights (stopped short of 1,000,000)" in stopped.text()


def test_a_simulation_holds_up_neither_the_table_nor_the_campaign(duel, monkeypatch):
    begun, may_end = Event(), Event()
    monkeypatch.setattr("ledger.web.routes.api.stop_if_abandoned", lambda _: (begun.set(), may_end.wait(60)))
    with w.Campaign.open(duel.location) as campaign, ThreadPoolExecutor() as threads:
        app = make_app(table := ServedTable(campaign))
        route = "/api/simulate?against=orc&runs=30&set=edition=3.5&set=massive_damage=on"
        asked = threads.submit(app.test_client().get, route, headers=as_gm())
        assert begun.wait(60)
        blow = {"command": {"verb": "hit", "targets": "ana", "amount": "1d4"}}
        assert app.test_client().post("/api/commands", json=blow, headers=as_gm()).status_code == 200
        assert not asked.done()
        may_end.set()
        assert asked.result().json["runs"] == 30
        odds = app.test_client().post("/api/odds", json=blow, headers=as_gm())
        assert odds.json["targets"][0]["vp_lost"]["mean"] == 2.5
        assert app.test_client().post("/api/odds", json=blow, headers=as_player(table, "Ana")).status_code == 403
        assert app.test_client().get(route, headers=as_player(table, "Ana")).status_code == 403


def test_a_folder_of_the_gms_cannot_stand_in_for_our_code(duel):
    Path("projections.py").write_text("raise SystemExit(9)")
    assert json.loads(duel.process("simulate", "--against", "orc", "--runs", "2", "--json").out)["runs"] == 2


def test_it_warns_of_an_action_that_is_chosen_against_the_immune(duel):
    duel.play("action ana ray --attack +0 --damage 50:fire")
    assert "immune" not in duel("simulate --against orc --runs 5")
    duel("set orc --immune fire")
    assert "Ana chooses ray even against the immune: Orc." in duel("simulate --against orc --runs 5")


def test_odds_and_simulations_say_that_the_incorporeal_chance_of_3_5_is_not_counted(duel):
    duel("set orc --trait incorporeal")
    questions = ("odds -- do ana axe orc", "simulate --against orc --runs 5")
    assert ["50% chance" in duel(each) for each in questions] == [False, False]
    assert "50% chance" in duel("simulate --against orc --runs 5 --rules hit-points,unearthed")
    duel("house-rule edition=3.5")
    assert ["50% chance" in duel(each) for each in questions] == [True, True]


def test_a_comparison_says_whose_typed_maximum_keeps_a_con_bonus_that_the_others_lose(duel):
    duel.play("add Bo --level 2 --con 16 --hp 20 --ac 10\nadd Cy --level 2 --con 16 --hit-die 8 --ac 10")
    [said] = [each for each in duel.json("simulate --against orc --runs 10 --rules all")["remarks"] if "typed" in each]
    assert said == "Under ultimate-combat Con adds no vitality, but the maximum typed for Bo stays whole."


def test_a_simulation_of_a_stat_block_says_that_only_its_actions_count(duel):
    caveat = "only if it is among the actions"
    assert caveat not in str(duel.json("simulate --against orc --runs 10")["remarks"])
    block = "Imp CR 1\nAC 12\nhp 5 (1d8)\nMelee bite +1 (1d4)\nSpecial Attacks gaze\nStr 9, Dex 9, Con 10"
    Path("imp.txt").write_text(block)
    duel("import imp.txt")
    assert caveat in str(duel.json("simulate --against imp --runs 10")["remarks"])
