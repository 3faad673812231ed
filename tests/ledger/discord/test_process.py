"""The real process, against a stand-in for Discord on this machine."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager

from aiohttp import web

from tests.harness import python
from tests.ledger.discord.server import in_a_loop

POINTED_HERE = """
import sys, discord, yarl
from ledger.cli.main import main
discord.http.Route.BASE = f"http://127.0.0.1:{sys.argv[1]}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{sys.argv[1]}/gateway")
sys.argv[1:] = ["discord"]
main()
"""
USER = {"id": "1", "username": "wounds", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "1", "name": "", "description": "", "icon": None, "owner": USER, "verify_key": ""}


def json_of(data, status=200):
    # discord.py compares the whole header.
    return web.Response(body=web.json_response(data).body, status=status, headers={"Content-Type": "application/json"})


@asynccontextmanager
async def stand_in(token="good", is_up=True):
    """Gives the bot's process, and the connections that it has made."""
    sockets = []

    async def rest(request):
        if request.headers["Authorization"] != "Bot good":
            return json_of({"message": "401: Unauthorized"}, 401)
        known = {
            "/users/@me": USER,
            "/oauth2/applications/@me": APPLICATION | {"bot_public": False, "bot_require_code_grant": False},
        }
        return json_of(known.get(request.path, []))

    async def gateway(request):
        sockets.append(socket := web.WebSocketResponse())
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 60_000}})
        ready = {"user": USER, "guilds": [], "session_id": "s", "resume_gateway_url": f"ws://{request.host}/gateway"}
        async for message in socket:
            if event := {2: "READY", 6: "RESUMED"}.get(message.json()["op"]):
                await socket.send_json({"op": 0, "s": 1, "t": event, "d": ready})
        return socket

    app = web.Application()
    app.add_routes([web.get("/gateway", gateway), web.route("*", "/{path:.*}", rest)])
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    words = [sys.executable, "-c", POINTED_HERE, str(runner.addresses[0][1])]
    if not is_up:
        await runner.cleanup()
    process = await asyncio.create_subprocess_exec(
        *words, env=os.environ | {"WOUNDS_DISCORD_TOKEN": token}, stderr=asyncio.subprocess.PIPE
    )
    try:
        async with asyncio.timeout(60):
            yield process, sockets
    finally:
        if process.returncode is None:
            process.kill()
        await runner.cleanup()


def test_with_no_token_it_says_how_to_get_one(ana, monkeypatch):
    monkeypatch.delenv("WOUNDS_DISCORD_TOKEN", raising=False)
    assert "Reset Token" in ana.refused("discord")


def test_no_other_verb_imports_discord(ana):
    program = "import sys; from ledger.cli.main import run; run(['--help']); run(['hit', 'ana', '1']); run(['export'])"
    assert python(f"{program}; sys.exit('discord' in sys.modules)").code == 0


@in_a_loop
async def test_a_bad_token_and_no_network_each_get_a_message(ana):
    for ways, words in (({"token": "bad"}, "does not accept the token"), ({"is_up": False}, "cannot be reached")):
        async with stand_in(**ways) as (process, _):
            said = (await process.communicate())[1].decode()
        assert (process.returncode, said.startswith("Refused: Discord"), words in said) == (1, True, True), said


@in_a_loop
async def test_it_says_when_the_connection_is_lost_and_stops_cleanly_on_sigterm(ana):
    async with stand_in() as (process, sockets):
        assert b"Connected as wounds" in await process.stderr.readline()
        assert (
            b"permissions=2251799813688320"
            in await process.stderr.readuntil(b"permissions=") + await process.stderr.readline()
        )
        await sockets[0].close(code=4000)
        assert b"connection to Discord is lost" in await process.stderr.readline()
        assert b"Connected again" in await process.stderr.readline()
        process.send_signal(signal.SIGTERM)
        assert ((await process.communicate())[1], process.returncode) == (b"", 143)
    ana("verify")
