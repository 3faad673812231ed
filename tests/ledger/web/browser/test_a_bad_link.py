"""A slow link, a lost answer, a frozen server, a restart and two tabs."""

import shutil
import signal

from playwright.sync_api import expect

from tests.harness import Game
from tests.ledger.web.browser.pages import (
    blow,
    button,
    expect_entry,
    expect_said,
    hold_back_a_write,
    open_entry,
    recorded_since,
    row,
    wait_until,
)


def test_on_a_slow_link_undo_never_takes_back_another_writers_entry(gm, fight):
    held = hold_back_a_write(gm)
    blow(gm, "Troll", 8)
    wait_until(gm, lambda: held)
    expect(gm.locator("#blow")).to_have_attribute("aria-busy", "true")
    gm.locator("#undo").click()
    answer = held[0].fetch()
    fight("hit bo 1")
    held[0].fulfill(response=answer)
    expect_said(gm, "Something was recorded since you last looked")
    assert recorded_since(fight, 6) == ["hit Troll 8 --by Ana", "hit bo 1"]


def test_a_blow_whose_answer_is_lost_counts_once(gm, fight):
    held = hold_back_a_write(gm)
    blow(gm, "Troll", 8)
    wait_until(gm, lambda: held)
    held[0].fetch()
    held[0].abort()
    expect_said(gm, "Ana hits Troll for 8")
    assert recorded_since(fight, 6) == ["hit Troll 8 --by Ana"]


def test_a_blow_that_gets_no_answer_at_all_is_put_back_and_counts_once_when_sent_again(gm, fight):
    is_down = [True]
    gm.route("**/do", lambda route: route.fulfill(response=route.fetch(), status=502 if is_down else None))
    blow(gm, "Troll", 8)
    expect_said(gm, "No answer came")
    is_down.clear()
    gm.locator("#record").click()
    expect_said(gm, "Ana hits Troll for 8")
    assert recorded_since(fight, 6) == ["hit Troll 8 --by Ana"]


def test_two_tabs_that_show_one_turn_pass_one_turn(gm, fight):
    other = gm.context.new_page()
    other.goto(gm.url)
    held = hold_back_a_write(other)
    other.locator("#next").click()
    wait_until(other, lambda: held)
    gm.locator("#next").click()
    expect_entry(gm, 7)
    held[0].continue_()
    expect_said(other, "Something was recorded since you last looked")
    assert recorded_since(fight, 6) == ["next"]


def test_a_frozen_server_is_told_of_and_no_press_fires_later(fight, serve, visit):
    table = serve()
    gm = visit(table.links["gm"])
    table.process.send_signal(signal.SIGSTOP)
    expect(gm.locator("#offline")).to_contain_text("Not connected")
    gm.locator("#next").click(click_count=3)
    gm.locator("#said .refused").wait_for()
    table.process.send_signal(signal.SIGCONT)
    expect(gm.locator("#offline")).to_be_empty()
    gm.locator("#act").click()
    expect_said(gm, "Ana acts")
    assert recorded_since(fight, 6) == ["act Ana"]


def test_a_stopped_server_is_told_of_in_view_and_play_goes_on_after_a_restart(fight, serve, visit):
    fight("add Rat --level 1 --con 10 --vp 1 --npc --count 25")
    table = serve()
    gm = visit(table.links["gm"], phone=True)
    row(gm, "Rat 25").scroll_into_view_if_needed()
    table.stop()
    expect(gm.locator("#offline")).to_be_in_viewport(ratio=1)
    table.start()
    expect(gm.locator("#offline")).to_be_empty()
    gm.locator("#next").tap()
    expect(gm.locator("#turn")).to_have_text("Troll")


def test_a_restart_on_another_campaign_of_the_same_length_shows_its_party(ana, serve, visit):
    Game("other.db").play("init\nadd Zed --level 1 --con 10 --vp 5")
    table = serve()
    gm = visit(table.links["gm"])
    table.stop()
    shutil.copy("other.db", ana.location)
    table.start()
    expect(gm.locator("#order .who")).to_have_text(["Zed"])


def test_a_confirmation_that_could_not_be_sent_is_sent_when_the_link_is_back(gm, fight):
    fight("hit ana 5")
    open_entry(gm, 7, "Strike out…")
    button(gm, "Show what would change").click()
    button(gm, "Confirm").wait_for()
    gm.context.set_offline(True)
    button(gm, "Confirm").click()
    gm.locator("#dialog .refused").wait_for()
    gm.context.set_offline(False)
    button(gm, "Confirm").click()
    expect_entry(gm, 8)
    fight("expect ana vp=20")


def test_long_work_shows_its_progress_and_is_stopped_with_nothing_recorded(ana, serve, visit):
    ana("add Rat --level 1 --con 10 --vp 999999 --npc --count 200")
    ana("effect npcs burn --damage 100d2 --every 6s --times 1000")
    gm = visit(serve().links["gm"])
    gm.evaluate("void fetch('/command', {method: 'POST', body: new URLSearchParams({line: 'wait 2h'})})")
    expect(gm.locator("#working progress")).to_be_visible()
    gm.get_by_role("button", name="Stop").click()
    expect(gm.locator("#working")).to_be_hidden()
    gm.locator("#undo").click()
    expect_entry(gm, 5)
    assert ana.json("status")["clock"]["elapsed"] == 0
