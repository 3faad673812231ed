"""Behind a real Caddy over TLS, and over a network address. Everything stays on this machine."""

import http.client
import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from tests.harness import needs
from tests.ledger.web.browser.pages import RunningTable

ADDRESS = "192.0.2.10"
CADDYFILE = """{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}}
localhost:{port} {{
    tls internal
    reverse_proxy 127.0.0.1:{upstream} {{
        transport http {{
            keepalive off
        }}
    }}
}}
"""


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def ask(url, data=None, *, tls=None, **headers):
    """The status, the body and the headers. `data` is a form, or with an Authorization JSON."""
    parts = urlsplit(url)
    secure = {"context": tls} if parts.scheme == "https" else {}
    kind = http.client.HTTPSConnection if secure else http.client.HTTPConnection
    body = data and (json.dumps(data) if "Authorization" in headers else urlencode(data))
    headers["Content-Type"] = "application/json" if "Authorization" in headers else "application/x-www-form-urlencoded"
    with closing(kind(parts.netloc, timeout=60, **secure)) as connection:
        connection.request("POST" if data else "GET", f"{parts.path}?{parts.query}", body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


class Relay:
    """Between the proxy and the table. It can let a request through and lose its answer."""

    def __init__(self, table):
        self.table, self.loses_the_next, self.listener = table, False, socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=[self.listener.accept()[0]], daemon=True).start()

    def _carry(self, proxy):
        with suppress(OSError), proxy, socket.create_connection(("127.0.0.1", self.table.port)) as table:
            threading.Thread(target=self._copy, args=[proxy, table], daemon=True).start()
            while (data := table.recv(65536)) and not self.loses_the_next:
                proxy.sendall(data)
            self.loses_the_next = self.loses_the_next and not data
            proxy.shutdown(socket.SHUT_RDWR)

    def _copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)


@contextmanager
def caddy(port, upstream):
    """Gives what trusts its certificate, and nothing else."""
    Path("Caddyfile").write_text(CADDYFILE.format(port=port, upstream=upstream))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(Path.cwd()))
    command = [needs(shutil.which("caddy"), "Caddy"), "run", "--config", "Caddyfile"]
    with subprocess.Popen(command, env=os.environ | homes, stderr=subprocess.DEVNULL) as process:
        try:
            for _ in range(600):
                with suppress(OSError):
                    tls = ssl.create_default_context(cafile="caddy/pki/authorities/local/root.crt")
                    ask(f"https://localhost:{port}/static/icon.svg", tls=tls)
                    break
                time.sleep(0.05)
            yield tls
        finally:
            process.kill()


@pytest.fixture
def table(game):
    game.play("""
        init
        add Ana --level 3 --con 14 --vp 20 --ac 15
        add Bo --level 3 --con 14 --vp 20 --ac 15
        add Ogre --level 4 --con 16 --vp 40 --ac 12 --npc
        action all sword --attack +6 --damage 5
    """)
    running = RunningTable(game)
    yield running
    running.stop()


def test_a_round_through_caddy_with_a_lost_answer_and_a_restart(game, table):
    site, relay = f"https://localhost:{spare_port()}", Relay(table)
    links = table.start("--public-url", site).links
    with relay.listener, caddy(urlsplit(site).port, relay.listener.getsockname()[1]) as tls:
        cookies = {}
        for who, url in {"GM": links["gm"], **{name: seat["url"] for name, seat in links["seats"].items()}}.items():
            cookie = ask(url, tls=tls)[2]["Set-Cookie"]
            assert (url.startswith(site), "; Secure" in cookie) == (True, True)
            cookies[who] = cookie.partition(";")[0]

        def press(who, token, **form):
            route = "/do" if who == "GM" else "/seat/do"
            status, body, _ = ask(site + route, {"token": token, **form}, tls=tls, Cookie=cookies[who], Origin=site)
            return json.loads(body)["entry"] if status == 200 else status

        def swing(doer, target):
            return {"verb": "do", "doers": doer, "title": "sword", "targets": target, "roll": "15"}

        assert ask(links["players"], tls=tls)[0] == 200
        assert [ask(site + route, tls=tls)[0] for route in ("/", "/players", "/seat", "/api/status")] == [403] * 4
        game("combat start ana=20 ogre=10 bo=5")
        relay.loses_the_next = True
        assert press("Ana", "a", **swing("Ana", "Ogre")) == 502
        table.stop()
        assert press("Ana", "a", retry="yes", **swing("Ana", "Ogre")) == 502
        assert table.start("--public-url", site).links == links
        assert press("Ana", "a", retry="yes", **swing("Ana", "Ogre")) == 7
        assert press("Ana", "b", verb="next") == 8
        assert [press("GM", "a", **swing("Ogre", "Bo")), press("GM", "b", verb="next")] == [9, 10]
        assert [press("Bo", "a", **swing("Bo", "Ogre")), press("Bo", "b", verb="next")] == [11, 12]
        assert "Round 2" in ask(links["players"], tls=tls)[1]
    game.play("expect ogre vp=30\nexpect bo vp=15")


def test_wrong_keys_are_slowed_for_each_asker_and_the_right_one_is_not(table):
    links = table.start("--public-url", "https://table.example").links

    def status(key, asker, host="table.example"):
        return ask(f"{links['local']}/seat?key={key}", Host=host, **{"X-Forwarded-For": asker})[0]

    assert "open the link that your GM sent you" in ask(links["local"], Host="table.example")[1]
    guesses = [status("x" * 32, "198.51.100.1") for _ in range(40)]
    assert (guesses[0], 429 in guesses, status("x" * 32, "198.51.100.2")) == (403, True, 403)
    key = links["seats"]["Ana"]["key"]
    assert (status(key, "198.51.100.1"), status(key, "198.51.100.1", "other.example")) == (200, 403)


def test_a_phone_that_joined_over_the_network_keeps_its_link_and_its_request_over_a_restart():
    """In a network of its own, so that no real one is listened on or reached."""
    needs(shutil.which("ip"), "iproute2")
    apart = [needs(shutil.which("unshare"), "unshare"), "--map-root-user", "--net"]
    needs(subprocess.run([*apart, "true"]).returncode == 0, "A kernel that lets a user make a network")
    network = f"ip link set lo up && ip link add near type veth peer far && ip addr add {ADDRESS}/24 dev near"
    script = f'{network} && ip link set near up && ip link set far up && exec "$@"'
    test = [sys.executable, "-m", "pytest", "-o", "python_functions=joins_*", "--basetemp=inner", __file__]
    done = subprocess.run([*apart, "sh", "-c", script, "sh", *test], capture_output=True, text=True)
    assert (done.returncode, "1 passed" in done.stdout) == (0, True), done.stdout + done.stderr


def joins_and_restarts(table):
    gm = {"Authorization": f"Bearer {table.start().links['key']}"}
    key, site = table.links["seats"]["Ana"]["key"], f"http://{ADDRESS}:{table.port}"
    with pytest.raises(ConnectionRefusedError):
        ask(f"{site}/players")
    assert ask(f"{table.site}/seats/open", {"": ""}, **gm)[0] == 200
    assert ask(f"{site}/seat/ask?key={key}", {"verb": "rest"})[0] == 200
    assert table.start().links["seats"]["Ana"]["url"] == f"{site}/seat?key={key}"
    assert "You have asked for" in ask(f"{site}/seat?key={key}")[1]
