"""From an empty folder to the recap, with no command typed: by mouse, by keyboard alone, and by touch."""

import pytest
from playwright.sync_api import expect

from tests.ledger.formats.samples import OLD_BLOCK
from tests.ledger.web.browser.pages import expect_said, row


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, control):
        control.click()

    def tick(self, box):
        self.press(box)

    def fill(self, field, text):
        self.press(field)
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(text)


class Finger(Mouse):
    def press(self, control):
        # A second tap in one place within half a second is taken for part of the first.
        self.page.wait_for_timeout(500)
        control.tap()


class Keyboard(Mouse):
    def reach(self, control):
        control.wait_for()
        for _ in range(150):
            if control.evaluate("control => control === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {control}.")

    def press(self, control):
        self.reach(control)
        self.page.keyboard.press("Enter")

    def tick(self, box):
        self.reach(box)
        self.page.keyboard.press("Space")

    def fill(self, field, text):
        self.reach(field)
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(text)


@pytest.mark.parametrize("by", [Mouse, Keyboard, Finger])
def test_an_evening_is_played_from_an_empty_folder_to_its_recap(by, game, serve, visit):
    page = visit(serve().links["gm"], phone=by is Finger)
    hand, dialog = by(page), page.locator("#dialog")

    def press(name, within=page):
        hand.press(within.get_by_role("button", name=name).first)

    def go_to(room):
        hand.press(page.get_by_role("link", name=room, exact=True))
        expect(page.get_by_role("link", name=room, exact=True)).to_have_attribute("aria-current", "page")
        page.wait_for_load_state()

    def send(fields, said):
        for name, text in fields.items():
            hand.fill(dialog.locator(f'[name="{name}"]').first, text)
        hand.press(dialog.locator(".foot .strong").first)
        if said:
            expect_said(page, said)

    def hit(name, amount):
        hand.tick(row(page, name).get_by_role("checkbox"))
        hand.fill(page.locator("#amount"), amount)
        hand.press(page.locator("#record"))
        expect_said(page, f"{name} for {amount}")

    press("Start the campaign")
    page.wait_for_selector("#order", state="attached")
    page.wait_for_load_state()
    for name in ("Ana", "Bo"):
        press("Add a hero…")
        send({"name": name, "level": "3", "con": "14", "vp": "20"}, f"Added {name}")

    go_to("Prepare")
    press("Paste or upload…")
    send({"text": OLD_BLOCK}, "Fen Lurker")
    press("Add Fen Lurker")
    send({"encounter": "marsh"}, "marsh")
    press("Start this fight…")
    send({"initiatives.Ana": "20", "initiatives.Fen Lurker": "10", "initiatives.Bo": "5"}, None)

    expect(page.locator("#turn")).to_have_text("Ana")
    page.wait_for_load_state()
    hit("Fen Lurker", "19")
    press("Next turn")
    expect(page.locator("#turn")).to_have_text("Fen Lurker")
    hit("Bo", "35")
    press("Next turn")
    expect(page.locator("#turn")).to_have_text("Bo")
    press("Does something else")
    press("Roll: ", row(page, "Bo"))
    send({"roll": "20"}, "Bo")
    expect(row(page, "Bo")).not_to_contain_text("Roll:")
    hand.press(page.locator("#end"))
    expect_said(page, "Combat ends")

    go_to("History")
    press("hits Bo for 35")
    press("Amend…", dialog)
    send({"inner.amount": "25"}, None)
    press("Confirm", dialog)
    expect_said(page, "Amended")
    game("expect bo vp=0 wp=9")

    go_to("Time")
    press("Sleep…")
    send({}, "Ana and Bo")
    go_to("History")
    go_to("Recap")
    expect(page.locator("#recap")).to_contain_text("The hardest blow was 25 on Bo, by Fen Lurker.")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
