"""The running program, and what a GM does on its pages."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect


class RunningTable:
    def __init__(self, game):
        self.game, self.process, self.port = game, None, 0

    def start(self, *flags):
        """If it is running, it is stopped first, and starts on the same port."""
        self.stop()
        self.process = self.game.start("serve", "--port", str(self.port), "--json", *flags)
        self.links = json.loads(self.process.stdout.readline())
        self.port, self.site = urlsplit(self.links["local"]).port, self.links["local"]
        return self

    def stop(self):
        if self.process:
            process, self.process = self.process, None
            process.kill()
            assert process.communicate()[1] == ""


def row(page, name):
    return page.locator("#order .fighter").filter(has=page.get_by_role("checkbox", name=name, exact=True))


def button(page, name):
    """In the dialog, if that is open."""
    within = page.locator("#dialog") if page.locator("#dialog[open]").count() else page
    return within.get_by_role("button", name=name, exact=True)


def send(page):
    page.locator("#dialog .foot .strong").first.click()


def action(page, title):
    return page.locator(".action").filter(has=page.get_by_text(title, exact=True))


def settle(page):
    """Until nothing is on its way, and a press in the same place counts as a new one."""
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.wait_for_timeout(520)


def choose(page, name, **how):
    row(page, name).locator(".pools").click(**how)


def blow(page, name, amount):
    choose(page, name)
    page.keyboard.type(f"{amount}\n")


def expect_said(page, words):
    expect(page.locator("#said")).to_contain_text(words)


def expect_entry(page, number):
    expect(page.locator("#live")).to_have_attribute("data-entry", str(number))


def open_form(page, letters):
    page.locator("#find").click()
    page.locator("#finding").fill(letters)
    page.keyboard.press("Enter")
    page.locator("#dialog form.command").wait_for()


def open_entry(page, number, then):
    page.locator(f'[data-open="/why/{number}"]').first.click()
    page.get_by_role("button", name=then).click()
    page.locator("#dialog form.command").wait_for()


def hold_back_a_write(page):
    """The next write waits in the list that this gives, until the test lets it go on."""
    held = []

    def hold(route):
        if held or "preview" in (route.request.post_data or ""):
            route.fallback()
        else:
            held.append(route)

    page.route("**/do", hold)
    return held


def wait_until(page, is_so):
    for _ in range(1000):
        if is_so():
            return
        page.wait_for_timeout(20)
    raise AssertionError("It did not come about.")


def recorded_since(game, entry):
    return [each["command"] for each in game.json("log --all")["entries"] if each["entry"] > entry]
