import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import needs
from tests.ledger.formats.samples import OLD_BLOCK

QUIET = [
    "--no-sandbox",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
MARKUP = """<img><script>alert("x")</script>&amp;'\\"""
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    chromium = needs(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. A script error, or a breach of the content policy, fails the test."""
    faults, contexts = [], []

    def visit(url):
        contexts.append(browser.new_context())
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def links(ana):
    ana("add Orc --level 2 --con 12 --vp 6 --npc")
    with ana.start("serve", "--port", "0", "--json") as server:
        yield json.loads(server.stdout.readline())
        server.terminate()


def row(page, name):
    return page.locator("#characters .row").filter(has_text=name)


def press(page, keys, answer):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#timeline li").first).to_contain_text(answer)


def test_a_fight_is_run_from_the_keyboard_and_the_players_follow(links, visit, ana):
    gm, players = visit(links["gm"]), visit(links["players"])
    assert links["key"] not in gm.url
    gm.keyboard.type("s=99")
    expect(gm.locator("#line")).to_have_value("combat start Ana npcs=99")
    press(gm, ["Enter"], "Combat starts")
    press(gm, ["ArrowUp", *"25 slashing", "Enter"], "Ana is hit for 25 slashing")
    expect(players.locator(".card")).to_contain_text("WP 9/14")
    press(gm, "n", "Ana's turn")
    expect(players.locator("header")).to_contain_text("Round 1: Ana")
    press(gm, ["ArrowDown", "1", "6", "Shift+Enter"], "Orc is critically hit")
    expect(players.locator(".order")).to_contain_text("bloodied")
    press(gm, "a", "Orc acts")
    press(gm, "3c", "conscious check")
    press(gm, "u", "Undid")
    press(gm, ["ArrowDown", "5", "Alt+Enter"], "Ana is healed")
    press(gm, "E", "Combat ends")
    ana("expect ana vp=5 wp=10")


def test_a_blow_is_amended_from_the_timeline_after_a_preview(links, visit, ana):
    ana.play("combat start\nhit ana 30\nhit ana 20")
    gm = visit(links["gm"])
    gm.locator('[data-why="5"]').click()
    expect(gm.locator("#panel")).to_contain_text("VP 20 - 20 = 0")
    gm.locator("#correct [name=amount]").fill("10")
    gm.get_by_role("button", name="Amend…").click()
    expect(gm.locator("#panel .said")).to_contain_text("no longer dead")
    ana("expect ana +dead")
    gm.get_by_role("button", name="Confirm").click()
    expect(row(gm, "Ana")).to_contain_text("WP 4/14")
    gm.get_by_role("button", name="Replay").click()
    gm.locator("#slider").press("ArrowRight")
    expect(gm.locator(".frame:visible")).to_contain_text("VP 10/20")


def test_a_double_click_is_one_blow_and_typing_survives_another_writer(links, visit, ana):
    gm = visit(links["gm"])
    row(gm, "Ana").click()
    gm.locator("#amount").fill("3")
    gm.get_by_role("button", name="Hit ↵").dblclick()
    expect(row(gm, "Ana")).to_contain_text("VP 17/20")
    gm.locator("#line").fill("note half-ty")
    ana("hit ana 1")
    expect(row(gm, "Ana")).to_contain_text("VP 16/20")
    expect(gm.locator("#line")).to_have_value("note half-ty")
    expect(gm.locator("#line")).to_be_focused()
    assert ana.json("status")["entry"] == 5


def slowly(page, button, meanwhile):
    """Presses a button, and holds its command back while the GM goes on."""
    held = []
    page.route("**/command", lambda route: held.append(route), times=1)
    with page.expect_request("**/command"):
        page.get_by_role("button", name=button).click()
    meanwhile()
    held[0].continue_()


def test_a_slow_answer_does_not_take_the_gm_out_of_another_box(links, visit):
    gm = visit(links["gm"])
    gm.get_by_role("button", name="Add", exact=True).click()
    for field, value in {"name": "Bo", "level": "2", "con": "10", "vp": "9"}.items():
        gm.locator(f"#add [name={field}]").fill(value)
    slowly(gm, "Add character", lambda: gm.locator("#paste textarea").fill("half-ty"))
    expect(gm.locator("#add [name=name]")).to_have_value("")
    expect(gm.locator("#paste textarea")).to_be_focused()


def test_a_preview_of_what_has_since_been_retyped_cannot_be_confirmed(links, visit, ana):
    ana("hit ana 5")
    gm = visit(links["gm"])
    gm.locator('[data-why="4"]').click()
    amount = gm.locator("#correct [name=amount]")
    amount.fill("1")
    slowly(gm, "Amend…", lambda: amount.fill("12"))
    expect(gm.locator("#panel .said")).to_contain_text("changed meanwhile")
    expect(gm.locator("#confirm")).to_be_hidden()
    expect(amount).to_be_focused()


def test_characters_are_added_and_pasted_in_and_markup_stays_text(links, visit, ana):
    gm = visit(links["gm"])
    gm.get_by_role("button", name="Add", exact=True).click()
    for field, value in {"name": MARKUP, "level": "2", "con": "10", "vp": "9"}.items():
        gm.locator(f"#add [name={field}]").fill(value)
    gm.get_by_role("button", name="Add character").click()
    gm.locator("#paste textarea").fill(OLD_BLOCK)
    gm.get_by_role("button", name="Import").click()
    expect(row(gm, "Fen Lurker")).to_contain_text("66/66")
    gm.keyboard.press("Escape")
    ana(["combat", "start", "--note", MARKUP])
    row(gm, MARKUP).locator(".pools").click()
    press(gm, ["9", "Shift+Enter"], f"{MARKUP} is critically hit")
    row(gm, MARKUP).get_by_role("button").click()
    expect(gm.locator("#panel svg.chart")).to_have_count(3)
    ana("replay --html fight.html")
    for page in (gm, visit(links["players"]), visit(Path("fight.html").resolve().as_uri())):
        expect(page.locator("body")).to_contain_text(MARKUP)
        assert page.locator("img, script:not([src])").count() == 0


def test_a_refusal_offers_its_ways_forward_as_buttons(links, visit, ana):
    ana.play("hit ana 19\nsecond-wind ana\nhit orc 99")
    gm = visit(links["gm"])
    gm.locator("#line").fill("heal orc potion")
    gm.keyboard.press("Enter")
    gm.get_by_role("button", name="Bring them back to life").click()
    expect(gm.locator("#timeline li").first).to_contain_text("Revived Orc")
    gm.locator("#line").fill("second-wind ana")
    gm.locator("#line").press("Enter")
    gm.get_by_role("button", name="To allow it anyway").click()
    gm.keyboard.type("blessed\n")
    expect(gm.locator("#answer")).to_contain_text("blessed")


def test_the_amount_box_takes_a_full_attack_and_a_weapons_bonus(links, visit, ana):
    ana("set ana --dr 2/magic")
    gm = visit(links["gm"])
    row(gm, "Ana").click()
    press(gm, ["5", " ", "4", "Enter"], "5 and 4")
    press(gm, ["3", " ", "+", "4", "Enter"], "+4 weapon")
    press(gm, ["1", "d", "1", " ", "+", " ", "2", "f", "i", "r", "e", "Enter"], "1d1+2 fire")
    ana("expect ana vp=9")
