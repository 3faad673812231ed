"""The main fight in Firefox and in WebKit, as Debian builds them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver

from tests.harness import needs

# Firefox cannot be told to feign these.
AS_IT_IS = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")
# Each browser is driven in its own way, so the presses are made by the page.
FIGHT = """async () => {
  const until = async (isSo) => {
    for (let tries = 0; !isSo(); tries++) {
      if (tries > 500) throw new Error(`It stands at: ${document.body.innerText}`);
      await new Promise((go) => setTimeout(go, 40));
    }
  };
  const find = (selector, words = "") =>
    [...document.querySelectorAll(selector)].find((it) => it.textContent.includes(words));
  const press = async (selector, words) => { await until(() => find(selector, words)); find(selector, words).click(); };
  const entry = (number) => until(() => find("#live").dataset.entry === String(number) && !find("[aria-busy]"));
  await press(".action", "sword");
  await press(".fighter .who", "Troll");
  await entry(10);
  await press("#next");
  await entry(11);
  await press(".action", "roar");
  await press("button", "Party");
  await press("#record");
  await entry(12);
  await press(".fighter button", "Roll: ");
  await press("#dialog .foot .strong");
  await entry(13);
  await press(".fighter .who", "Goblin 1");
  find("#amount").focus();
  document.execCommand("insertText", false, "7");
  await press("#record");
  await entry(14);
  await press("#undo");
  await entry(15);
  return [getComputedStyle(find(".for-heal")).display, document.documentElement.scrollWidth <= innerWidth];
}"""


def in_firefox(url):
    firefox = needs(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    with sync_playwright() as playwright:
        page = playwright.firefox.launch(channel="moz-firefox", executable_path=firefox).new_page(
            no_viewport=True, **AS_IT_IS
        )
        page.goto(url)
        return page.evaluate(FIGHT)


@contextmanager
def a_display():
    command = [
        needs(shutil.which("Xvfb"), "Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1360x900x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def in_webkit(url):
    program = needs(shutil.which("WebKitWebDriver"), "WebKit")
    with a_display() as display:
        options = webdriver.WebKitGTKOptions()
        options.ignore_local_proxy_environment_variables()
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as browser:
            browser.set_script_timeout(60)
            browser.get(url)
            return browser.execute_async_script(f"({FIGHT})().catch(String).then(arguments[0])")


@pytest.mark.parametrize("play", [in_firefox, in_webkit])
def test_the_main_fight(play, fight, serve):
    fight.play(
        "set troll --ac 10\naction ana sword --attack +30 --damage 4\naction troll roar --damage 2 --save ref:12"
    )
    assert play(serve().links["gm"]) == ["none", True]
    log = fight.json("log --all --last 6")["entries"]
    assert [each["verb"] for each in log] == ["do", "next", "do", "check", "hit", "undo"]
    assert (log[2]["headline"], log[4]["headline"]) == ("Troll uses roar on Ana and Bo", "Troll hits Goblin 1 for 7")
