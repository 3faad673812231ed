"""One gesture is one entry, a default is what a GM means, and what would fell a hero is asked first."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.harness import Game
from tests.ledger.web.browser.pages import (
    action,
    blow,
    button,
    choose,
    expect_entry,
    expect_said,
    hold_back_a_write,
    open_entry,
    open_form,
    recorded_since,
    row,
    send,
    settle,
    wait_until,
)


@pytest.mark.parametrize(
    ("label", "recorded"),
    [
        ("Heal", "heal Bo potion 9"),
        ("Critical", "crit Bo 9 --by Ana"),
        ("Bo saved for half", "hit Bo 9 --by Ana --half Bo --area"),
    ],
)
def test_a_number_typed_after_any_press_is_the_amount(gm, fight, label, recorded):
    choose(gm, "Bo")
    gm.get_by_label(label, exact=True).click()
    gm.keyboard.type("9\n")
    expect_entry(gm, 7)
    settle(gm)
    gm.keyboard.press("Control+Z")
    expect_entry(gm, 8)
    settle(gm)
    gm.keyboard.press("Control+Y")
    expect_entry(gm, 9)
    assert recorded_since(fight, 6) == [recorded, "undo", "redo"]


@pytest.mark.parametrize("delay", [0, 150])
def test_a_double_click_is_one_press_however_quick_the_answer(gm, fight, delay):
    fight("uses ana rage 5")
    expect_entry(gm, 7)
    for control in (gm.locator("#next"), button(gm, "Ana spends a use of rage"), gm.locator("#undo")):
        control.dblclick(delay=delay)
        settle(gm)
    assert recorded_since(fight, 7) == ["next", "use Ana rage", "undo"]


def test_a_double_tap_in_a_seat_is_one_press(fight, serve, visit):
    fight("uses ana rage 5")
    seat = visit(serve().links["seats"]["Ana"]["url"], phone=True)
    button(seat, "Use one rage").scroll_into_view_if_needed()
    place = button(seat, "Use one rage").bounding_box()
    seat.touchscreen.tap(place["x"] + 9, place["y"] + 9)
    seat.wait_for_timeout(200)
    seat.touchscreen.tap(place["x"] + 9, place["y"] + 9)
    settle(seat)
    assert recorded_since(fight, 7) == ["use Ana rage"]


def test_a_double_tap_on_an_action_strikes_nobody_who_comes_under_the_finger(fight, serve, visit):
    fight.play("set bo --ac 10\nset troll --ac 10\naction ana sword --attack +30 --damage 4")
    seat = visit(serve().links["seats"]["Ana"]["url"], phone=True)
    place = action(seat, "sword").bounding_box()
    x, y = place["x"] + 40, place["y"] + 20
    seat.touchscreen.tap(x, y)
    assert seat.evaluate("([x, y]) => Boolean(document.elementFromPoint(x, y).closest('.target'))", [x, y])
    seat.touchscreen.tap(x, y)
    settle(seat)
    expect(action(seat, "sword").get_by_role("radio")).to_be_checked()
    expect(seat.locator("#dialog")).to_be_hidden()
    assert recorded_since(fight, 9) == []


@pytest.mark.parametrize("first", ["8", "x"])
def test_the_next_blow_outlives_the_answer_to_the_last(gm, fight, first):
    held = hold_back_a_write(gm)
    blow(gm, "Troll", first)
    wait_until(gm, lambda: held)
    choose(gm, "Bo")
    gm.keyboard.type("1")
    held[0].continue_()
    expect_said(gm, "Troll" if first == "8" else "Put the earlier one back")
    gm.keyboard.type("2\n")
    expect_said(gm, "Ana hits Bo for 12")


def test_a_blow_that_is_typed_outlives_a_condition_and_the_focus_comes_back(gm, fight):
    choose(gm, "Troll")
    gm.keyboard.type("1")
    button(gm, "Condition…").click()
    button(gm, "prone").click()
    gm.keyboard.type("1d4\n")
    expect_said(gm, "Troll is prone")
    expect(gm.locator("#amount")).to_be_focused()
    gm.keyboard.press("End")
    gm.keyboard.type("4\n")
    expect_said(gm, "Ana hits Troll for 14")


def test_the_second_of_two_checks_is_the_one_settled_and_digits_wait_for_its_dialog(gm, fight):
    fight.play("effect bo wyvern-poison\neffect bo filth-fever")
    held = []
    gm.route("**/form?*", lambda route: held.append(route))
    row(gm, "Bo").get_by_role("button", name="filth-fever, DC").click()
    gm.keyboard.type("1")
    wait_until(gm, lambda: held)
    held[0].continue_()
    expect(gm.locator("#f-roll")).to_have_value("1")
    gm.keyboard.type("9\n")
    expect_entry(gm, 9)
    assert recorded_since(fight, 8) == ["check Bo --roll 19 --against filth-fever"]


def test_enter_steps_through_the_initiatives_and_a_crowd_shares_one(gm, fight):
    fight("combat end")
    gm.locator("#start").click()
    expect(gm.get_by_label("Initiative of Ana")).to_be_focused()
    gm.keyboard.type("3\n2\n1\n\n")
    assert recorded_since(fight, 7) == []
    gm.keyboard.press("Enter")
    expect_entry(gm, 8)
    order = {each["name"]: each["initiative"] for each in fight.json("status")["combat"]["order"]}
    assert (order["Ana"], order["Bo"], order["Troll"], order["Goblin 1"]) == (3, 2, 1, order["Goblin 2"])


def test_ending_a_fight_that_would_kill_a_raging_hero_asks_first(gm, fight):
    fight.play("set bo --con 2\neffect bo rage --cl 5\nhit bo 10")
    expect(row(gm, "Bo")).to_contain_text("rage")
    settle(gm)
    gm.locator("#end").dblclick()
    expect(gm.locator("#dialog")).to_contain_text("This would leave Bo dead")
    gm.keyboard.press("Enter")
    assert recorded_since(fight, 9) == []
    gm.locator("#end").click()
    button(gm, "Confirm").click()
    expect_entry(gm, 10)
    fight("expect bo +dead")


def test_undoing_a_players_entry_asks_first(fight, serve, visit):
    table = serve()
    gm, seat = visit(table.links["gm"], phone=True), visit(table.links["seats"]["Ana"]["url"])
    button(seat, "End my turn").click()
    expect_entry(gm, 7)
    gm.locator("#undo").tap()
    expect(gm.locator("#dialog")).to_contain_text("what Ana's player recorded")
    assert recorded_since(fight, 6) == ["next"]


def test_one_hero_ticked_is_not_the_whole_party_and_a_bare_number_is_hours(gm, fight):
    fight("combat end")
    open_form(gm, "rest")
    gm.locator("#dialog").get_by_label("Bo", exact=True).check()
    gm.keyboard.type("8\n")
    expect_said(gm, "Bo rests for 8h")


def test_a_caster_is_on_the_targets_side_and_a_potion_has_none(gm, fight):
    fight("next")
    expect_entry(gm, 7)
    for name, source, caster in (
        ("Ana", "cure-light", ""),
        ("Goblin 1", "cure-light", "Troll"),
        ("Goblin 1", "potion", ""),
    ):
        choose(gm, name)
        gm.get_by_label("Heal", exact=True).click()
        gm.locator("[name=source]").select_option(source)
        expect(gm.locator("[name=by]")).to_have_value(caster)
    gm.locator("[name=source]").select_option(label="a potion of cure moderate wounds")
    gm.locator("#record").click()
    expect_entry(gm, 8)
    choose(gm, "Goblin 2")
    button(gm, "Effect…").click()
    button(gm, "stoneskin").click()
    send(gm)
    expect_entry(gm, 9)
    assert recorded_since(fight, 7) == ['heal "Goblin 1" cure-moderate', 'effect "Goblin 2" stoneskin --by Troll']


def test_only_the_chosen_rule_set_has_options_and_a_table_can_be_carried_over(game, serve, visit):
    Game("old.db").play("init --rules hit-points\nadd Val --level 3 --con 14 --hit-die 10 --rolls 5,7")
    page = visit(serve().links["gm"])
    expect(page.get_by_text("Its options", exact=True).locator("visible=true")).to_have_count(1)
    page.locator("#carry_from").set_input_files("old.db")
    button(page, "Start the campaign").click()
    expect(page.get_by_role("row", name="Val")).to_contain_text("VP 16, WP 14")
    game("expect val vp=16")


def test_amending_the_start_of_an_encounters_fight_keeps_its_monsters(ana, serve, visit):
    ana.play("add Orc --level 1 --con 10 --vp 5 --npc --count 2 --encounter cave\ncombat start ana=9 --encounter cave")
    gm = visit(serve().links["gm"])
    open_entry(gm, 4, "Amend…")
    gm.get_by_label("Initiative of Ana").fill("30")
    send(gm)
    button(gm, "Confirm").click()
    expect_entry(gm, 5)
    order = ana.json("status")["combat"]["order"]
    assert (order[0], len(order)) == ({"name": "Ana", "initiative": 30}, 3)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("poison", "wyvern poison"),
        ("bleed", "bleed"),
        ("cure", "cure light"),
        ("initiative", "Start a fight"),
        ("bo", "Bo"),
    ],
)
def test_the_finder_knows_a_gms_words(gm, typed, found):
    gm.locator("#find").click()
    gm.locator("#finding").fill(typed)
    expect(gm.locator("#found li:visible b").get_by_text(found, exact=True)).to_have_count(1)


def test_an_option_that_is_undone_shows_its_old_value(ana, serve, visit):
    table = serve()
    gm = visit(table.links["gm"])
    gm.goto(f"{table.site}/rules")
    gm.locator("#value-wound_thresholds").select_option("on")
    gm.locator("#option-wound_thresholds").get_by_role("button", name="Change").click()
    expect_entry(gm, 3)
    expect(gm.locator("#value-wound_thresholds")).to_have_value("on")
    gm.locator("#undo").click()
    expect(gm.locator("#value-wound_thresholds")).to_have_value("off")


# Just before the page takes each gesture, this writes down what a GM could read in the panel.
WITNESS = """() => {
  window.shown = [];
  const look = () => {
    const chosen = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checked);
    const [mode] = chosen("#blow [name=mode]"), box = (name) => document.querySelector(`#blow [name=${name}]`).value;
    const targets = [...document.querySelectorAll("#chosen .chip b")].map((each) => each.textContent);
    const title = mode?.closest(".action")?.querySelector("b").textContent;
    return { mode: title ?? mode?.value, targets, amount: box(title ? "roll" : "amount"), by: box("by") };
  };
  const form = document.querySelector("#blow"), reset = form.reset.bind(form);
  form.reset = () => { window.last = look(); reset(); };
  const note = ({ detail }) => window.shown.push(detail ? { mode: detail } : window.last);
  document.addEventListener("sending", note, true);
}"""


def as_a_line(shown):
    targets = ",".join(shown.get("targets", ()))
    if shown["mode"] == "heal":
        by = f"--by {shown['by']}" if shown["by"] else ""
        return " ".join(filter(None, [f"heal {targets} potion", shown["amount"], by]))
    if shown["mode"] in ("hit", "crit"):
        return f"{shown['mode']} {targets} {shown['amount']} " + (
            f"--by {shown['by']}" if shown["by"] else "--by-nobody"
        )
    if shown["mode"] == "jab":
        return rf"do \w+ jab {targets}" + (f" --roll {shown['amount']}" if shown["amount"] else "")
    return shown["mode"]


def test_random_presses_with_slow_and_lost_answers_record_only_what_the_panel_showed(game, serve, visit):
    game.play(
        "init --rules hit-points\n" + "".join(f"add {name} --level 9 --con 10 --hp 999999 --ac 10\n" for name in "ABC")
    )
    game.play("action all jab --attack +1 --damage 1\ncombat start")
    gm, chance, held, tokens = visit(serve().links["gm"]), random.Random(30), [], {}

    def meddle(route):
        body = route.request.post_data or ""
        if 'name="preview"' in body:
            return route.continue_()
        fate = chance.choice(["quick", "quick", "slow", "lost"]) if 'name="retry"' not in body else "quick"
        answer = route.fetch()
        tokens[re.search(r'name="token"\s+(\S+)', body)[1]] = answer.json().get("entry")
        if fate == "slow":
            return held.append(lambda: route.fulfill(response=answer))
        return route.abort() if fate == "lost" else route.fulfill(response=answer)

    gm.route("**/do", meddle)
    gm.evaluate(WITNESS)
    steps = [
        *[lambda name=name: choose(gm, name) for name in "ABC"],
        *[lambda label=label: gm.get_by_label(label, exact=True).click() for label in ("Damage", "Critical", "Heal")],
        *[lambda: gm.keyboard.type(chance.choice("23456789"))] * 3,
        *[lambda: gm.keyboard.press("Enter")] * 2,
        lambda: choose(gm, chance.choice("ABC"), modifiers=["Shift"]),
        lambda: action(gm, "jab").click(),
        lambda: gm.locator("#record").dblclick(),
        lambda: gm.keyboard.press("Alt+N"),
        lambda: gm.keyboard.press("Escape"),
    ]
    for _ in range(400):
        chance.choice(steps)()
        if held and chance.random() < 0.3:
            held.pop()()
    while gm.locator("[aria-busy]").count():
        held.pop()() if held else gm.wait_for_timeout(50)
    shown, recorded = gm.evaluate("window.shown"), game.json("log --last 999 --all")["entries"][6:]
    assert len(shown) == len(tokens)
    meant = [as_a_line(each) for each, entry in zip(shown, tokens.values(), strict=True) if entry]
    assert len(meant) == len(recorded) > 20
    assert [
        (line, it["command"]) for line, it in zip(meant, recorded, strict=True) if not re.fullmatch(line, it["command"])
    ] == []
    assert {each["verb"] for each in recorded} == {"hit", "crit", "heal", "do", "next"}


def test_a_box_ticks_one_creature_and_unticks_it(gm):
    box = row(gm, "Troll").get_by_role("checkbox")
    box.click()
    expect(gm.locator("#order [name=targets]:checked")).to_have_count(1)
    settle(gm)
    box.click()
    expect(gm.locator("#order [name=targets]:checked")).to_have_count(0)
