"""The pages of a campaign of 100,000 entries with 30 combatants, timed inside a real browser."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.timing import LARGE, row, timed, wounds

# From the press to the frame that shows the new entry.
BLOW = """() => new Promise((done) => {
  const live = document.querySelector("#live"), entry = live.dataset.entry, began = performance.now();
  const look = () => (live.dataset.entry === entry ? requestAnimationFrame(look) : done(performance.now() - began));
  document.querySelector("#record").click();
  look();
})"""
OPENED = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
# Each asks as its page does, and prints when it gets a new entry. In a browser they would share this machine's cores.
PLAYERS = """
import re, sys, threading, time, urllib.request as u
def follow(url):
    get, edition = u.build_opener(u.ProxyHandler({})).open, ""
    for _ in range(500):
        if found := re.search(r'edition="(.*?)" data-entry="(\\d+)', get(u.Request(url, headers={"X-Edition": edition})).read().decode()):
            edition = found[1]
            sys.stdout.write(f"{found[2]} {time.time()}\\n")
            sys.stdout.flush()
        time.sleep(0.25)
for url in sys.argv[1:]:
    threading.Thread(target=follow, args=[url]).start()
    time.sleep(0.045)
"""  # noqa: E501
FLOOD = """
import contextlib, sys, time, urllib.request as u
until = time.monotonic() + 120
for _ in range(200_000):
    if time.monotonic() > until:
        break
    with contextlib.suppress(OSError):
        u.build_opener(u.ProxyHandler({})).open(sys.argv[1]).read()
"""


@contextmanager
def running(command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def blows(page, rounds):
    """The seconds that each took, and when each entry's blow was pressed."""
    seconds, pressed = [], {}
    for _ in range(rounds):
        page.locator("#order .fighter .pools").first.click()
        page.keyboard.type("0")
        page.locator("#preview p").first.wait_for()
        page.wait_for_timeout(250)
        began = time.time()
        seconds.append(page.evaluate(BLOW) / 1000)
        pressed[page.locator("#live").get_attribute("data-entry")] = began
    return median(seconds), pressed


def opening(page, url):
    page.goto(url)
    return page.evaluate(OPENED) / 1000


def pages(rounds):
    campaign = shutil.copy(f"{LARGE}.db", "table.db")
    for line in ("add Hero --count 2", "add Rat --count 22 --npc"):
        timed(wounds(campaign, f"{line} --level 3 --con 12 --vp 20"))
    timed(wounds(campaign, "combat start"))
    fresh = median(timed(wounds(campaign, "hit Ana 0"))[0] for _ in range(rounds))
    with running(wounds(campaign, "serve --port 0 --json")) as server, sync_playwright() as playwright:
        links = json.loads(server.stdout.readline())
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-sandbox"]).new_page()
        page.goto(links["gm"])
        alone, _ = blows(page, rounds)
        seats = [seat["url"] for seat in links["seats"].values()]
        with running([sys.executable, "-c", PLAYERS, links["players"], *seats]) as players:
            watched, pressed = blows(page, rounds)
            page.wait_for_timeout(1500)
            players.kill()
            news = [(int(entry), float(when)) for entry, when in map(str.split, players.stdout)]
        with running([sys.executable, "-c", FLOOD, seats[0]]):
            flooded, _ = blows(page, rounds)
        site = links["players"].removesuffix("/players")
        history = max(opening(page, f"{site}/history?before={before}") for before in range(LARGE, 0, -LARGE // 10))
    # One who has missed an entry sees it with the next.
    delay = max(when - pressed[str(entry)] for entry, when in news if str(entry) in pressed)
    row("A blow in the browser, until it is on the screen", alone, "a `hit`", fresh)
    row(f"The same with {len(seats)} seats and the shared screen open", watched, "with none", alone)
    row("The longest until one of those has it", delay, "the aim", 0.5)
    row("The same blow while a seat floods the server", flooded, "with none", alone)
    row("The slowest of ten pages of history", history, "a `hit`", fresh)
