"""The page never records what the GM did not mean."""

import re

import pytest
from playwright.sync_api import expect

from tests.ledger.web.browser.pages import (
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
    wait_until,
)


def test_an_amount_that_was_refused_is_typed_over_and_outlives_neither_esc_nor_a_turn(gm, fight):
    gm.locator("#amount").press_sequentially("8\n")
    expect(gm.locator("#fault")).to_contain_text("Choose someone")
    blow(gm, "Troll", 8)
    expect_entry(gm, 7)
    for key in ("Escape", "Alt+N"):
        choose(gm, "Troll")
        gm.keyboard.type("5")
        gm.keyboard.press(key)
        expect(gm.locator("#amount")).to_have_value("")
        expect(gm.locator("#chosen")).to_contain_text("Choose a target")
    assert recorded_since(fight, 6) == ["hit Troll 8 --by Ana", "next"]


def test_a_blow_shows_who_deals_it_and_what_it_would_do_before_it_is_sent(gm, fight):
    choose(gm, "Troll")
    choose(gm, "Goblin 1", modifiers=["Shift"])
    gm.get_by_label("Goblin 1 saved for half").check()
    gm.locator("#amount").fill("12")
    expect(gm.locator("#preview")).to_contain_text("Troll VP 63 → 51")
    expect(gm.locator("#preview")).to_contain_text("Goblin 1 VP 30 → 24")
    expect(gm.locator("[name=by]")).to_have_value("Ana")
    assert recorded_since(fight, 6) == []


def test_act_is_for_whoever_is_up_and_a_target_is_used_once(gm, fight):
    blow(gm, "Troll", 8)
    expect_entry(gm, 7)
    gm.locator("#act").click()
    expect_entry(gm, 8)
    for name in ("Goblin 1", "Goblin 2"):
        choose(gm, name, modifiers=["Shift"])
    gm.keyboard.type("x\n")
    gm.locator("#fault").wait_for()
    gm.keyboard.type("2\n")
    expect_entry(gm, 9)
    assert recorded_since(fight, 7) == ["act Ana", 'hit "Goblin 1,Goblin 2" 2 --by Ana']


def test_a_check_is_offered_only_to_who_owes_it_and_a_second_in_a_round_is_questioned(game, serve, visit):
    game.play("init --rules dying-points\nadd Bran --level 3 --con 14 --vp 5\nadd Ish --level 3 --con 14 --vp 5")
    game.play("combat start bran=2 ish=1\nhit bran 1\nhit bran 28\nexpect bran +dying")
    gm = visit(serve().links["gm"])
    expect(row(gm, "Ish").locator(".owed")).to_have_count(0)
    open_form(gm, "roll what")
    with gm.expect_response("**/form?*"):
        gm.locator("#f-name").select_option("Ish")
    expect(gm.locator("#f-name [selected]")).to_have_text("Ish")
    gm.locator("#f-roll").press_sequentially("1\n")
    gm.locator("#dialog .refused").wait_for()
    button(gm, "Cancel").click()
    for _ in range(2):
        row(gm, "Bran").get_by_role("button", name="Roll").click()
        gm.locator("#dialog[open] #f-roll").press_sequentially("9\n")
        expect_entry(gm, 7)
    expect(gm.locator("#dialog")).to_contain_text("already been rolled in this round")
    assert len(recorded_since(game, 6)) == 1


def test_a_multiplier_outlives_a_refusal_and_enter_in_a_list_sends_what_is_shown(gm, fight):
    choose(gm, "Troll")
    gm.keyboard.press("Alt+C")
    gm.locator("[name=multiplier]").select_option("3")
    gm.locator("#amount").press_sequentially("x\n")
    gm.locator("#fault").wait_for()
    gm.locator("#amount").fill("9")
    gm.locator("[name=multiplier]").press("Enter")
    expect_entry(gm, 7)
    choose(gm, "Troll")
    gm.keyboard.press("Alt+L")
    gm.locator("#amount").fill("5")
    gm.locator("[name=source]").select_option("potion")
    gm.locator("[name=source]").press("Enter")
    expect_entry(gm, 8)
    gm.locator("#amount").press("Enter")
    gm.locator("#fault").wait_for()
    critical, healing = recorded_since(fight, 6)
    assert (critical.startswith("crit Troll 9"), "--multiplier 3" in critical) == (True, True)
    assert healing == "heal Troll potion 5"


@pytest.mark.parametrize("typed", ["nonlethal 5", "7cold"])
def test_letters_in_the_amount_box_are_text(gm, fight, typed):
    choose(gm, "Troll")
    gm.keyboard.type(typed)
    expect(gm.locator("#amount")).to_have_value(typed)
    assert recorded_since(fight, 6) == []


def test_end_pressed_twice_ends_the_fight_and_the_next_proposes_everyone_who_is_up(gm, fight):
    fight("kill bo --reason fell")
    expect_entry(gm, 7)
    blow(gm, "Goblin 2", 1)
    expect_entry(gm, 8)
    place = gm.locator("#end").bounding_box()
    for _ in range(2):
        gm.mouse.click(place["x"] + 10, place["y"] + 10)
        expect_entry(gm, 9)
    gm.locator("#start").click()
    button(gm, "Cancel").wait_for()
    send(gm)
    expect_entry(gm, 10)
    assert {each["name"] for each in fight.json("status")["combat"]["order"]} == {
        "Ana",
        "Troll",
        "Goblin 1",
        "Goblin 2",
    }


def test_a_rest_is_the_partys_and_as_long_as_was_typed_whoever_was_chosen(gm, fight):
    fight("combat end")
    expect_entry(gm, 7)
    choose(gm, "Bo")
    open_form(gm, "rest")
    gm.locator("#f-duration").press_sequentially("24h\n")
    expect_said(gm, "Ana and Bo rest for 1d")


def test_a_correction_is_confirmed_only_as_it_was_shown(gm, fight):
    fight("hit ana 30")
    open_entry(gm, 7, "Amend…")
    gm.locator('[name="inner.amount"]').fill("25")
    for _ in range(4):
        gm.keyboard.down("Enter")
    gm.keyboard.up("Enter")
    expect(gm.locator("#dialog .outcome")).to_contain_text("WP 4 → 9")
    fight("hit ana 2")
    button(gm, "Confirm").click()
    expect(gm.locator("#dialog .outcome")).to_contain_text("Something else was recorded meanwhile")
    expect(gm.locator("#dialog .outcome")).to_contain_text("WP 2 → 7")
    assert len(recorded_since(fight, 8)) == 0
    button(gm, "Confirm").click()
    expect_entry(gm, 9)
    fight("expect ana wp=7")


def test_dice_in_a_correction_fall_as_they_were_shown(gm, fight):
    fight("hit troll 30")
    open_entry(gm, 7, "Amend…")
    gm.locator('[name="inner.amount"]').fill("1d60")
    gm.keyboard.press("Enter")
    button(gm, "Confirm").wait_for()
    shown = gm.locator("#dialog .outcome .result").all_inner_texts()
    button(gm, "Confirm").click()
    expect_said(gm, "Amended")
    assert gm.locator("#said .result").all_inner_texts() == shown


def test_a_preview_of_what_has_since_been_retyped_cannot_be_confirmed(gm, fight):
    fight("hit ana 5")
    open_entry(gm, 7, "Amend…")
    held, amount = hold_back_a_write(gm), gm.locator('[name="inner.amount"]')
    amount.fill("1")
    amount.press("Enter")
    wait_until(gm, lambda: held)
    amount.fill("12")
    held[0].continue_()
    expect(gm.locator("#dialog form")).not_to_have_attribute("aria-busy", "true")
    expect(gm.locator("[data-confirm]")).to_be_hidden()


def test_a_void_that_was_shown_and_left_is_not_confirmed_by_a_dispute(gm, fight):
    fight("hit ana 5")
    open_entry(gm, 7, "Strike out…")
    button(gm, "Show what would change").click()
    button(gm, "Confirm").wait_for()
    gm.keyboard.press("Escape")
    open_entry(gm, 7, "Dispute…")
    send(gm)
    gm.locator("#fault").wait_for()
    expect(gm.locator("[data-confirm]")).to_be_hidden()
    assert recorded_since(fight, 7) == []


def test_a_click_survives_a_redraw_and_so_does_what_is_being_typed(gm, fight):
    row(gm, "Troll").locator(".who span").hover()
    gm.mouse.down()
    fight("hit troll 1")
    expect_entry(gm, 7)
    gm.mouse.up()
    gm.keyboard.type("1")
    fight("hit bo 1")
    expect_entry(gm, 8)
    gm.keyboard.type("2")
    gm.locator("#record").dblclick()
    expect_entry(gm, 9)
    assert recorded_since(fight, 8) == ["hit Troll 12 --by Ana"]


def test_four_presses_of_next_that_are_meant_are_four_turns(gm, fight):
    for name in ("Troll", "Bo", "Goblin 1", "Goblin 2"):
        gm.locator("#next").click()
        expect(gm.locator("#turn")).to_have_text(name)
        expect(gm.locator("[aria-busy]")).to_have_count(0)
    assert recorded_since(fight, 6) == ["next"] * 4


def test_a_wrong_value_is_explained_beside_its_field_and_what_was_typed_is_kept(gm):
    open_form(gm, "add a char")
    for field, value in {"name": "Cy", "level": "two", "con": "10", "vp": "9"}.items():
        gm.locator(f"#f-{field}").fill(value)
    gm.keyboard.press("Enter")
    expect(gm.locator("#f-level")).to_have_accessible_error_message(re.compile("two"))
    expect(gm.locator("#f-name")).to_have_value("Cy")
    gm.keyboard.type("2\n")
    expect_said(gm, "Added Cy")
    expect(button(gm, "Bring Cy into the fight")).to_be_visible()


def test_a_refusals_ways_forward_work(gm, fight):
    fight.play("hit g1 99\ncombat end\nhit ana 19\nsecond-wind ana\nsecond-wind ana --override x")
    expect_entry(gm, 11)
    choose(gm, "Goblin 1")
    gm.keyboard.press("Alt+L")
    gm.locator("#record").click()
    gm.get_by_role("button", name="Bring them back to life").click()
    expect_said(gm, "Revived Goblin 1")
    button(gm, "Sheet of Ana").click()
    gm.get_by_text("Something else happens to them").click()
    gm.locator("#dialog").get_by_role("button", name="Second wind", exact=True).click()
    gm.get_by_role("button", name="allow it anyway").click()
    expect(gm.locator("#f-override")).to_be_focused()
    gm.keyboard.type("blessed\n")
    expect_entry(gm, 13)


def test_someone_is_dragged_to_a_new_place_and_a_tag_is_removed_where_it_stands(gm, fight):
    fight("condition troll dazed")
    button(gm, "End dazed for Troll").click()
    expect_entry(gm, 8)
    row(gm, "Goblin 2").locator(".place").drag_to(row(gm, "Bo"), target_position={"x": 20, "y": 4})
    expect_entry(gm, 9)
    assert [each["name"] for each in fight.json("status")["combat"]["order"]][1:4] == ["Troll", "Goblin 2", "Bo"]
    fight("expect troll -dazed")


def test_targets_go_into_a_form_and_are_used_up_only_if_it_is_recorded(gm):
    choose(gm, "Troll")
    button(gm, "Condition…").click()
    gm.get_by_role("button", name="Cancel").click()
    expect(gm.locator("#chosen")).to_contain_text("Troll")
    button(gm, "Condition…").click()
    # Keys are not held back until the field shows, as a click is.
    gm.locator("#f-condition").click()
    gm.locator("#f-condition").press_sequentially("dazed\n")
    expect_said(gm, "Troll is dazed")
    expect(gm.locator("#chosen")).to_contain_text("Choose a target")


def test_a_blow_keeps_its_doer_when_the_turn_ends_while_it_is_being_typed(fight, gm):
    row(gm, "Goblin 1").locator(".pools").click()
    gm.keyboard.type("1")
    fight("next")
    expect_entry(gm, 7)
    gm.keyboard.type("1\n")
    expect_said(gm, "Ana hits Goblin 1 for 11")


def test_a_blow_by_hand_is_by_whoever_was_chosen_at_the_top_of_the_panel(gm):
    gm.locator("#doer").select_option(label="Troll")
    expect(gm.locator("#blow [name=by]")).to_have_value("Troll")
    blow(gm, "Bo", 7)
    expect_said(gm, "Troll hits Bo for 7")


def test_the_gms_answer_gives_up_its_buttons_once_a_player_has_rolled(fight, serve, visit):
    fight("hit ana 34")
    gm = visit(serve().links["gm"])
    gm.locator("#act").click()
    expect(gm.locator("#said .for-the-owing")).to_be_visible()
    fight("check ana --roll 20")
    expect_said(gm, "Earlier, at #8")
    expect(gm.locator("#said button")).to_have_count(0)
