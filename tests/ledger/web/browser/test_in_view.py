"""What must be seen, and that anyone can see it."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness import needs
from tests.ledger.web.browser.pages import blow, button, choose, expect_entry, expect_said, open_form, row, settle

AXE = Path(sys.prefix, "node/node_modules/axe-core/axe.min.js")
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
MARKUP = """<img><script>alert("x")</script>&amp;'\\"""


def faults_in(page):
    page.evaluate(needs(AXE.exists(), "axe-core") and AXE.read_text("utf-8"))
    found = page.evaluate("tags => axe.run({runOnly: tags})", WCAG)
    assert found["passes"]
    return [(page.url, each["id"], each["nodes"][0]["html"][:150]) for each in found["violations"]]


@pytest.mark.parametrize(
    "look", [{}, {"phone": True, "color_scheme": "dark"}], ids=["wide-and-light", "phone-and-dark"]
)
def test_axe_finds_nothing_on_any_page(fight, serve, visit, look):
    fight.play("uses ana rage 2\neffect bo stoneskin\nhit ana 35\nact ana\ndispute 9 cover\nhit g1 99\nhide g2")
    table = serve()
    page, faults = visit(table.links["gm"], **look), []
    for route in (
        "/prepare",
        "/time",
        "/history",
        "/history?show=open",
        "/fights",
        "/recap",
        "/seats",
        "/rules",
        "/players",
    ):
        page.goto(table.site + route)
        faults += faults_in(page)
    page.goto(table.links["seats"]["Ana"]["url"])
    page.get_by_text("What happened to you").click()
    page.locator("#own-history li").first.wait_for()
    faults += faults_in(page)
    page.goto(table.site)
    choose(page, "Troll")
    page.locator("#amount").press_sequentially("x\n")
    page.locator("#fault").wait_for()
    faults += faults_in(page)
    button(page, "Sheet of Ana").click()
    page.locator("#dialog h3").first.wait_for()
    faults += faults_in(page)
    for letters in ("add a char", "join the", "downtime"):
        page.keyboard.press("Escape")
        settle(page)
        open_form(page, letters)
        faults += faults_in(page)
    assert faults == []


def test_axe_finds_nothing_on_the_first_page(serve, visit):
    assert faults_in(visit(serve().links["gm"])) == []


def test_on_a_phone_whoever_is_up_stays_in_view_and_buttons_suit_a_finger(fight, serve, visit):
    fight.play("add Rat --level 1 --con 10 --vp 1 --npc --count 25\ncombat end\ncombat start")
    gm = visit(serve().links["gm"], phone=True)
    for entry in range(10, 20):
        settle(gm)
        gm.locator("#next").tap()
        expect_entry(gm, entry)
        up, controls, side = (gm.locator(part).bounding_box() for part in ("#order .fighter.up", "#turns", "#side"))
        assert controls["y"] + controls["height"] - 1 <= up["y"] <= side["y"] - up["height"] + 1
    assert min(gm.locator(each).bounding_box()["height"] for each in ("#next", "#undo", "#redo", "#end")) >= 44


def test_a_dialog_and_an_answer_open_at_their_top(fight, serve, visit):
    fight.play("hit ana 1\n" * 8)
    gm = visit(serve().links["gm"], phone=True)
    for _ in range(2):
        settle(gm)
        button(gm, "Sheet of Ana").tap()
        expect(gm.locator("#dialog .pools")).to_be_in_viewport()
        gm.locator("#dialog summary", has_text="History").tap()
        gm.locator("#dialog .entry").last.scroll_into_view_if_needed()
        expect(gm.locator("#dialog .pools")).not_to_be_in_viewport()
        button(gm, "Close").tap()


def test_a_fight_is_replayed_both_ways_and_saved(gm, fight):
    fight.play("hit ana 5\nhit ana 6")
    gm.goto(f"{gm.url}fights?step=1")
    for step, shown in (("Forward", "15/20"), ("Forward", "9/20"), ("Back", "15/20")):
        button(gm, step).click()
        expect(gm.locator("#replay")).to_contain_text(shown)
    with gm.expect_download() as saving:
        gm.get_by_role("link", name="Save").click()
    assert "Ana is hit for 6" in Path(saving.value.path()).read_text("utf-8")


def test_a_name_stays_text_on_every_page(ana, serve, visit):
    table = serve()
    gm = visit(table.links["gm"])
    gm.locator("#add").click()
    for field, value in {"name": MARKUP, "level": "2", "con": "10", "vp": "9"}.items():
        gm.locator(f"#f-{field}").fill(value)
    gm.keyboard.press("Enter")
    expect_said(gm, f"Added {MARKUP}")
    ana(["combat", "start", "--note", MARKUP])
    expect_entry(gm, 4)
    blow(gm, MARKUP, 3)
    expect(row(gm, MARKUP)).to_contain_text("6/9")
    ana("replay --html fight.html")
    rooms = [table.site + route for route in ("/", "/time", "/history", "/fights", "/recap", "/seats", "/players")]
    for url in (*rooms, table.links["seats"]["Ana"]["url"], Path("fight.html").resolve().as_uri()):
        gm.goto(url)
        expect(gm.locator("body")).to_contain_text(MARKUP)
        assert gm.locator("img:not(.code), script:not([src])").count() == 0
