"""The usual jobs take few presses, and each records what was meant."""

import pytest
from playwright.sync_api import expect

from tests.ledger.web.browser.pages import action, button, choose, expect_said, recorded_since, row, send, settle

AMBUSH = """
    init --rules hit-points
    add Ana --level 5 --con 14 --hp 90 --ac 19 --fort 6
    add Ezren --level 5 --con 12 --hp 30 --ac 14
    add Wyvern --npc --level 7 --con 18 --hp 73 --ac 19
    add Goblin --mook --count 6 --level 1 --con 12 --hp 60 --ac 16 --ref 2
    uses ana potions 2
    action ana drink --heal potion --spend potions
    action ezren fireball --save ref:17 --damage 5d6:fire
    action wyvern sting --attack +30 --damage 1d6+4 --gives wyvern-poison
    action Goblin* bow --attack +4 --damage 1d4 --ranged
    combat start wyvern=20 Goblin*=15 ezren=12 ana=10
"""
SET_UP = 11
GOBLINS = ",".join(f"Goblin {number}" for number in range(1, 7))


@pytest.fixture
def ambush(game):
    game.play(AMBUSH)
    return game


@pytest.fixture(params=["mouse", "finger"])
def at_rest(request, ambush, serve, visit):
    """Opens the Table on someone's turn, and gives a function that counts presses."""

    def open_on(turn):
        if turn != "wyvern":
            ambush(["next", "--to", turn])
        page, presses = visit(serve().links["gm"], phone=request.param == "finger"), []

        def press(control):
            settle(page)
            presses.append(control.tap() if request.param == "finger" else control.click())

        return page, press, presses

    return open_on


def test_a_wyvern_stings_a_hero_poison_and_all_in_two_presses(at_rest, ambush):
    page, press, presses = at_rest("wyvern")
    press(action(page, "sting"))
    expect(row(page, "Ana").locator(".chance")).to_have_text("95% to hit, 7.5 damage")
    assert recorded_since(ambush, SET_UP) == []
    press(row(page, "Ana").locator(".pools"))
    expect_said(page, "+30 = ")
    expect(row(page, "Ana")).to_contain_text("Roll: Fortitude save against wyvern-poison")
    assert (recorded_since(ambush, SET_UP), len(presses)) == (["do Wyvern sting Ana"], 2)


def test_six_goblins_shoot_and_the_turn_passes_in_three(at_rest, ambush):
    page, press, presses = at_rest("Goblin 1")
    press(action(page, "bow"))
    press(row(page, "Ezren").locator(".pools"))
    expect(page.locator("#said .result", has_text="d20")).to_have_count(6)
    press(page.locator("#next"))
    expect(page.locator("#turn")).to_have_text("Ezren")
    assert (recorded_since(ambush, SET_UP + 1), len(presses)) == ([f'do "{GOBLINS}" bow Ezren', "next --to Ezren"], 3)


def test_a_fireball_on_a_side_shows_each_save_in_three(at_rest, ambush):
    page, press, presses = at_rest("ezren")
    for control in (action(page, "fireball"), button(page, "NPCs"), page.locator("#record")):
        press(control)
    expect(page.locator("#said .result", has_text="Reflex save")).to_have_count(7)
    assert (recorded_since(ambush, SET_UP + 1), len(presses)) == ([f'do Ezren fireball "Wyvern,{GOBLINS}"'], 3)


def test_a_hero_drinks_her_potion_in_one(at_rest, ambush):
    ambush("hit ana 20")
    page, press, _ = at_rest("wyvern")
    press(button(page, "Ana: drink one of potions"))
    expect(row(page, "Ana")).to_contain_text("potions 1/2")
    assert ambush.json("status ana")["characters"][0]["vp"] > 70


def test_a_burst_takes_its_targets_with_one_drag(ambush, serve, visit):
    ambush("next --to ezren")
    gm = visit(serve().links["gm"])
    # A busy browser takes the keys before it runs its timers.
    gm.evaluate("""() => {
        const later = setTimeout;
        window.setTimeout = (job, wait, ...given) => later(job, wait ?? 400, ...given);
    }""")
    action(gm, "fireball").click()
    row(gm, "Goblin 1").locator(".pools").drag_to(row(gm, "Goblin 6").locator(".pools"))
    gm.keyboard.type("21\n")
    expect_said(gm, "deals 21")
    assert recorded_since(ambush, SET_UP + 1) == [f'do Ezren fireball "{GOBLINS}" --amount 21']


def test_real_dice_and_the_gms_word_and_the_keys_alone(ambush, serve, visit):
    gm = visit(serve().links["gm"])
    gm.keyboard.press("Alt+1")
    gm.keyboard.type("7")
    gm.keyboard.press("ArrowUp")
    gm.keyboard.press("Enter")
    expect_said(gm, "d20 [7]")
    action(gm, "sting").click()
    gm.get_by_label("Miss", exact=True).check()
    choose(gm, "Ezren")
    expect_said(gm, "misses Ezren")
    assert recorded_since(ambush, SET_UP) == ["do Wyvern sting Ana --roll 7", "do Wyvern sting Ezren --miss"]


def test_an_action_does_not_outlive_its_doers_turn(ambush, serve, visit):
    gm = visit(serve().links["gm"])
    action(gm, "sting").click()
    ambush("next")
    expect(gm.locator("#turn")).to_have_text("Goblin 1")
    choose(gm, "Ana")
    gm.keyboard.type("3\n")
    expect_said(gm, "Goblin 1 hits Ana for 3")


def test_a_sheet_reads_as_a_stat_block_takes_a_pasted_attack_and_offers_it(ambush, serve, visit):
    gm = visit(serve().links["gm"])
    button(gm, "Sheet of Ana").click()
    expect(gm.locator("#dialog h3")).to_have_text(["Defense", "Offense", "Statistics"])
    button(gm, "Edit").click()
    button(gm, "Add or replace an action…").click()
    gm.locator("#f-line").fill("bite +8 (1d8+5 plus grab)")
    send(gm)
    expect_said(gm, "grab")
    button(gm, "Sheet of Ana").click()
    gm.get_by_role("link", name="bite").click()
    expect(action(gm, "bite").locator("input")).to_be_checked()
    choose(gm, "Wyvern")
    expect_said(gm, "Ana uses bite on Wyvern")


def test_an_encounter_shows_its_difficulty_and_is_simulated(ambush, serve, visit):
    ambush.play("add Ogre --npc --level 4 --con 15 --hp 30 --ac 17 --cr 6 --encounter bridge")
    gm = visit(f"{serve().links['gm']}")
    gm.get_by_role("link", name="Prepare").click()
    expect(gm.locator("#encounters")).to_contain_text("CR 6, 2,400 XP: hard for this party")
    button(gm, "How deadly is it? bridge").click()
    expect(gm.locator("#foretelling")).to_contain_text("there is none for Ogre")
    ambush("action ogre club --attack +7 --damage 2d8+7")
    button(gm, "How deadly is it? bridge").click()
    button(gm, "Compare all six rule sets").click()
    expect(gm.locator("#foretelling")).to_contain_text("Each hero under unearthed")
    button(gm, "Stop").click()
    expect(gm.locator("#foretelling progress")).to_have_count(0)
    expect(gm.locator("#foretelling")).to_contain_text("Ezren")


def test_how_deadly_it_is_comes_into_view(ambush, serve, visit):
    for number in range(14):
        ambush(f"add Ogre{chr(97 + number)} --npc --level 1 --con 10 --hp 3 --ac 10 --encounter bridge")
    ambush("action Ogrea club --attack +7 --damage 2d8+7")
    gm = visit(serve().links["gm"], viewport={"width": 1366, "height": 500})
    gm.get_by_role("link", name="Prepare").click()
    button(gm, "How deadly is it? bridge").evaluate("(it) => { it.scrollIntoView({block: 'end'}); it.click(); }")
    expect(gm.locator("#foretelling").get_by_text("A hero dies")).to_be_in_viewport(timeout=20_000)


def test_a_press_on_a_chance_attacks_and_never_reaches_a_button_under_it(ambush, serve, visit):
    ambush("effect ezren bless")
    gm = visit(serve().links["gm"], viewport={"width": 1200, "height": 700})
    action(gm, "sting").click()
    chance = row(gm, "Ezren").locator(".chance")
    expect(chance).to_contain_text("to hit")
    over, under = chance.bounding_box(), button(gm, "End bless for Ezren").bounding_box()
    x, y = under["x"] + under["width"] / 2, under["y"] + under["height"] - 4
    assert (over["x"] < x < over["x"] + over["width"], over["y"] < y < over["y"] + over["height"]) == (True, True)
    gm.mouse.click(x, y)
    expect_said(gm, "uses sting")
    assert recorded_since(ambush, SET_UP + 1) == ["do Wyvern sting Ezren"]


def test_the_finder_arms_anyones_action_out_of_turn(ambush, serve, visit):
    gm = visit(serve().links["gm"])
    gm.locator("#find").click()
    gm.locator("#finding").fill("fireb")
    gm.keyboard.press("Enter")
    expect(action(gm, "fireball").get_by_role("radio")).to_be_checked()
    choose(gm, "Wyvern")
    gm.keyboard.type("21\n")
    expect_said(gm, "deals 21")
    assert recorded_since(ambush, SET_UP) == ["do Ezren fireball Wyvern --amount 21"]
