"""The players' seats and the shared screen."""

import pytest
from playwright.sync_api import expect

from tests.ledger.web.browser.pages import action, blow, button, expect_entry, expect_said, recorded_since, row, settle


def test_a_gm_and_three_phones_play_a_round_and_go_on_after_a_restart(fight, serve, visit):
    fight.play("add Cy --level 2 --con 10 --vp 9\nuses cy rage 2\ncombat leave g1,g2\ncombat join cy=1")
    table = serve()
    gm = visit(table.links["gm"])
    ana, bo, cy = (visit(table.links["seats"][name]["url"], phone=True) for name in ("Ana", "Bo", "Cy"))
    expect(ana.locator("#turn")).to_have_text("It is your turn")
    gm.locator("#next").click()
    expect(ana.locator("#turn")).to_have_text("Troll")
    blow(gm, "Bo", 33)
    expect_entry(gm, 12)
    gm.locator("#next").click()
    expect(bo).to_have_title("Your turn! Bo · wounds")
    button(bo, "Record that I did something else").tap()
    expect(bo.locator(".owing")).to_be_in_viewport()

    table.start()
    for page in (gm, ana, bo, cy):
        page.reload()
    bo.locator(".owing [name=roll]").fill("20")
    button(bo, "Roll it").tap()
    expect(bo.locator(".owing")).to_have_count(0)
    expect(gm.locator("#latest li").first).to_contain_text("Bo rolls")
    button(bo, "Why -2 WP?").tap()
    expect(bo.locator("#dialog")).to_contain_text("Troll hits Bo for 33")
    gm.locator("#next").click()
    expect(cy.locator("#turn")).to_have_text("It is your turn")
    button(cy, "Use one rage").tap()
    expect(row(gm, "Cy")).to_contain_text("rage 1/2")
    assert [each["author"] for each in fight.json("log --last 4")["entries"]] == ["Bo", "Bo", "GM", "Cy"]


def test_a_player_takes_a_potion_disputes_a_blow_and_is_granted_a_rest(ana, serve, visit):
    ana("hit ana 9")
    table = serve()
    gm, seat = visit(table.links["gm"]), visit(table.links["seats"]["Ana"]["url"], phone=True)
    seat.get_by_text("Take a healing").tap()
    seat.locator("#healing [name=total]").fill("4")
    button(seat, "Heal me").tap()
    expect(row(gm, "Ana")).to_contain_text("15/20")
    seat.get_by_role("button", name="hit for 9").tap()
    seat.locator("#challenge").fill("I had cover")
    button(seat, "Dispute it").tap()
    expect(gm.locator("#to-judge")).to_have_text("1 to judge")
    button(seat, "Ask to rest").tap()
    button(gm, "Rest the party").click()
    expect_said(gm, "Ana rests")
    expect(seat.locator("#requested")).to_have_count(0)


def test_two_taps_are_an_attack_and_a_second_in_one_turn_is_asked_about(fight, serve, visit):
    fight.play("set troll --ac 10\naction ana sword --attack +30 --damage 4")
    links = serve().links
    seat, shared = visit(links["seats"]["Ana"]["url"], phone=True), visit(links["players"])
    for _ in range(2):
        action(seat, "sword").tap()
        seat.locator("#target-Troll").tap()
        expect(shared.locator("#just-now li").first).to_contain_text("Ana uses sword on Troll")
        settle(seat)
    expect(seat.locator("#dialog")).to_contain_text("You have acted this turn")
    expect_entry(seat, 9)
    button(seat, "Confirm").tap()
    expect_entry(seat, 10)


def seat_with_the_sword_chosen(serve, visit):
    seat = visit(serve().links["seats"]["Ana"]["url"], phone=True)
    action(seat, "sword").tap()
    settle(seat)
    return seat


def test_a_seat_asks_before_it_harms_a_hero_and_marks_what_the_gm_corrected(fight, serve, visit):
    fight.play("set bo --ac 10\nset troll --ac 10\naction ana sword --attack +30 --damage 4")
    seat = seat_with_the_sword_chosen(serve, visit)
    seat.locator("#target-Bo").tap()
    expect(seat.locator("#dialog")).to_contain_text("This may harm Bo.")
    settle(seat)
    button(seat, "Confirm").tap()
    expect_entry(seat, 10)
    fight("amend 10 -- do ana sword troll --free")
    expect(seat.locator("#told-10")).to_contain_text("Ana uses sword on Troll as a free action corrected by the GM")
    expect(seat.locator("#so-far")).not_to_contain_text("has sword")


def test_a_fault_in_a_seats_dice_goes_once_they_are_sent_again(fight, serve, visit):
    fight.play("set troll --ac 10\naction ana sword --attack +30 --damage 4")
    seat = seat_with_the_sword_chosen(serve, visit)
    seat.get_by_text("Real dice").tap()
    seat.get_by_label("Your own d20s").fill("25")
    seat.locator("#target-Troll").tap()
    expect(seat.locator("#fault")).to_be_visible()
    seat.get_by_label("Your own d20s").fill("15")
    settle(seat)
    button(seat, "Do it").tap()
    expect_entry(seat, 9)
    expect(seat.locator("#fault")).to_have_count(0)


def test_a_replaced_key_stops_working_at_once(ana, serve, visit):
    table = serve()
    gm, seat = visit(table.links["gm"]), visit(table.links["seats"]["Ana"]["url"], phone=True)
    gm.get_by_role("link", name="Players").click()
    gm.wait_for_load_state()
    button(gm, "Replace the link of Ana").click()
    expect_said(gm, "The old link no longer works")
    assert seat.request.get(table.links["seats"]["Ana"]["url"]).status == 403
    expect(seat.locator("#offline")).to_contain_text("has been replaced")
    gm.locator("#seat-shared + section summary").click()
    expect(gm.get_by_alt_text("QR code for Ana")).not_to_have_js_property("naturalWidth", 0)
    seat.goto(gm.locator("#seat-shared + section a").inner_text())
    expect(seat.locator("#own")).to_contain_text("Ana")


def test_with_six_heroes_a_phone_shows_the_order_at_once_and_three_pools_apart(game, serve, visit):
    game.play("init --rules dying-points\nadd Hero --level 9 --con 18 --vp 120 --count 6\ncombat start")
    links = serve().links
    for url in (links["players"], links["seats"]["Hero 1"]["url"]):
        page = visit(url, viewport={"width": 360, "height": 720})
        expect(page.locator(".order")).to_be_in_viewport(ratio=1)
        assert page.locator(".pool").evaluate_all("all => all.length && all.every(p => p.scrollWidth <= p.clientWidth)")


def test_a_long_name_whose_turn_it_is_pushes_no_button_off_the_gms_phone(game, serve, visit):
    game.play("init\nadd 'Goblin Warchanter 10' --level 1 --con 10 --vp 5\ncombat start")
    page = visit(serve().links["gm"], viewport={"width": 390, "height": 800})
    expect(page.locator("#end")).to_be_in_viewport(ratio=1)


def anas_seat_ready_for_real_dice(serve, visit):
    seat = visit(serve().links["seats"]["Ana"]["url"], phone=True)
    action(seat, "sword").tap()
    settle(seat)
    seat.get_by_text("Real dice").tap()
    return seat


def test_dice_that_were_typed_for_one_action_do_not_go_with_another(fight, serve, visit):
    fight.play("action ana sword --attack +5 --damage 1d8\naction ana mend --heal cure-light\nhit ana 9")
    seat = anas_seat_ready_for_real_dice(serve, visit)
    seat.locator("#blow [name=roll]").fill("12")
    seat.locator("#blow [name=dealt]").fill("8")
    seat.get_by_label("One attack only").check()
    action(seat, "mend").tap()
    settle(seat)
    row(seat, "Ana").tap()
    expect_entry(seat, 10)
    assert recorded_since(fight, 9) == ["do Ana mend Ana"]


def test_a_d20_stays_in_its_box_when_the_check_above_it_is_settled(fight, serve, visit):
    fight.play(
        "effect ana ague --save fort:30 --damage 1 --every 1d\neffect ana pox --save will:30 --damage 1 --every 1d"
    )
    seat = visit(serve().links["seats"]["Ana"]["url"], phone=True)
    seat.locator(".owing [name=roll]").first.fill("15")
    seat.locator(".owing [name=roll]").last.fill("3")
    button(seat, "Roll it").first.tap()
    expect(seat.locator(".owing")).to_have_count(1)
    expect(seat.locator(".owing [name=roll]")).to_have_value("3")
    expect(seat.locator("#so-far")).to_contain_text("d20 [15] +2 = 17 against DC 30 fails")


def test_a_seat_says_what_the_gm_has_corrected_until_play_has_gone_on(fight, serve, visit):
    fight.play("hit ana 9\nhit bo 1")
    seat = visit(serve().links["seats"]["Ana"]["url"], phone=True)
    fight("amend 7 --amount 2")
    expect(seat.locator("#corrected")).to_contain_text("The GM corrected #7")
    expect(seat.locator("#corrected")).to_contain_text("Ana VP 11 → 18")
    fight("undo")
    expect(seat.locator("#corrected p").first).to_contain_text("Ana VP 18 → 11")
    fight.play("hit bo 1\n" * 4)
    expect(seat.locator("#corrected")).to_be_empty()


def test_a_hero_who_cannot_act_is_told_so_and_offered_no_action(fight, serve, visit):
    fight.play("action ana sword --attack +5 --damage 1d8\ncondition ana stunned")
    seat = visit(serve().links["seats"]["Ana"]["url"], phone=True)
    expect(seat.locator("#unable")).to_have_text("You are stunned, and cannot act.")
    expect(action(seat, "sword")).to_be_hidden()
    expect(button(seat, "End my turn")).to_be_visible()


@pytest.fixture
def two_spits(fight):
    """Ana owes two saves of one name, at DC 14 and then at DC 19."""
    fight.play("action troll spit --save ref:14 --damage 4\naction g1 spit --save ref:19 --damage 12")
    fight.play("do troll spit ana --free\ndo g1 spit ana --free")
    return fight


def test_one_die_does_not_settle_two_saves_of_one_name(two_spits, serve, visit):
    table = serve()
    gm, seat = visit(table.links["gm"]), visit(table.links["seats"]["Ana"]["url"], phone=True)
    row(gm, "Ana").get_by_role("button", name="DC 14").click()
    gm.locator("#f-roll").fill("15")
    seat.locator(".owing [name=roll]").fill("15")
    two_spits("check ana --roll 15")
    expect(seat.locator(".owing")).to_contain_text("DC 19")
    expect(seat.locator(".owing [name=roll]")).to_have_value("")
    expect_entry(gm, 11)
    gm.locator("#f-roll").press("Enter")
    expect(gm.locator("#dialog")).to_contain_text("What Ana owes has changed")
    assert recorded_since(two_spits, 11) == []


def test_dice_that_were_typed_come_back_when_a_wrong_target_is_cancelled(fight, serve, visit):
    fight.play("action ana sword --attack +5 --damage 1d8\nset bo --ac 10")
    seat = anas_seat_ready_for_real_dice(serve, visit)
    seat.locator("#blow [name=roll]").fill("15")
    row(seat, "Bo").tap()
    seat.locator("#dialog[open]").wait_for()
    settle(seat)
    button(seat, "Cancel").tap()
    expect(seat.locator("#blow [name=roll]")).to_have_value("15")
    assert recorded_since(fight, 8) == []
