import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import needs
from tests.ledger.web.browser.pages import RunningTable

QUIET = ["--no-sandbox", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    chromium = needs(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. A script error, or a breach of the content policy, fails the test."""
    faults, contexts = [], []

    def visit(url, *, phone=False, **more):
        if phone:
            more |= {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
        contexts.append(browser.new_context(**more))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def serve(game):
    """Starts the real program. Anything on its stderr fails the test."""
    running = RunningTable(game)
    yield running.start
    running.stop()


@pytest.fixture
def fight(game):
    """A campaign of 6 entries. It is Ana's turn, then the troll's, Bo's and the goblins'."""
    game.play("""
        init
        add Ana --level 3 --con 14 --vp 20
        add Bo --level 5 --con 12 --vp 20
        add Troll --level 6 --con 23 --vp 63 --npc
        add Goblin --level 1 --con 12 --vp 30 --npc --count 2
        combat start ana=20 troll=15 bo=10 g1=5 g2=4
    """)
    return game


@pytest.fixture
def gm(fight, serve, visit):
    return visit(serve().links["gm"])
