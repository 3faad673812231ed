"""The main fight in Firefox and in WebKit, as Debian builds them. Their two drivers have the same few calls."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.harness import needs

FIND = "return [...document.querySelectorAll(arguments[0])].find((each) => each.textContent.includes(arguments[1]))"


@contextmanager
def firefox(url):
    program = needs(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    browser = Marionette(bin=program, port=port, headless=True, gecko_log="firefox.log")
    try:
        browser.start_session()
        browser.navigate(url)
        yield lambda script, *values: browser.execute_script(script, values)
    finally:
        browser.instance.close(clean=True)


@contextmanager
def a_display():
    command = [needs(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-screen", "0", "1360x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(url):
    program = needs(shutil.which("WebKitWebDriver"), "WebKit")
    with a_display() as display:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            browser.set_window_size(1300, 860)
            browser.get(url)
            yield browser.execute_script


@pytest.mark.parametrize("opened", [firefox, webkit])
def test_the_main_fight(opened, fight, serve, monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    fight.play(
        "set troll --ac 10\naction ana sword --attack +30 --damage 4\naction troll roar --damage 2 --save ref:12"
    )
    with opened(serve().links["gm"]) as run:

        def find(selector, words=""):
            for _ in range(400):
                if found := run(FIND, selector, words):
                    return found
                time.sleep(0.05)
            raise AssertionError(f"There is no {selector} with {words!r} in: {run('return document.body.innerText')}")

        def press(*controls, records=None):
            for control in controls:
                find(*control).click()
            if records:
                find(f'body:not(:has([aria-busy])) #live[data-entry="{records}"]')

        press((".action", "sword"), (".who span", "Troll"), records=10)
        press(("#next",), records=11)
        press((".action", "roar"), ("button", "Party"), ("#record",), records=12)
        press((".fighter button", "Roll: "), ("#dialog[open] .foot .strong",), records=13)
        press((".who span", "Goblin 1"))
        find("#amount:focus").send_keys("7\ue007")
        press(records=14)
        press(("#undo",), records=15)
        assert run("return document.documentElement.scrollWidth <= innerWidth")
    log = fight.json("log --all --last 6")["entries"]
    assert [each["verb"] for each in log] == ["do", "next", "do", "check", "hit", "undo"]
    assert (log[2]["headline"], log[4]["headline"]) == ("Troll uses roar on Ana and Bo", "Troll hits Goblin 1 for 7")
