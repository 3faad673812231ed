"""A simulated Discord server with the bot in it. simcord does not check Discord's limits, so leaving this does."""

import asyncio
import functools
import re
from contextlib import asynccontextmanager

import discord
import simcord

import ledger as w
from ledger.discord.bot import Bot
from ledger.discord.seating import ChatTable


def in_a_loop(test):
    @functools.wraps(test)
    def run(*values, **named):
        asyncio.run(test(*values, **named))

    return run


def length(text):
    return len(text.encode("utf-16-le")) // 2


def require_within_limits(body):
    assert length(body.get("content") or "") <= 2000
    assert not body.get("embeds")
    assert len(body.get("choices", [])) <= 25
    assert all(0 < length(each["name"]) <= 100 and length(each["value"]) <= 100 for each in body.get("choices", []))
    rows = body.get("components") or []
    assert len(rows) <= 5
    for row in rows:
        assert len(row["components"]) <= 5
        for part in row["components"]:
            assert length(part["custom_id"]) <= 100
            assert length(part.get("label", "")) <= 80
            assert len(part.get("options", [])) <= 25
            assert all(len(each["label"]) <= 100 and len(each["value"]) <= 100 for each in part.get("options", []))
    if body.get("content"):
        assert body["allowed_mentions"]["parse"] == []
        assert len(body["allowed_mentions"].get("users", [])) <= 1
        assert not re.search("@everyone|@here", body["content"])


class Server:
    def __init__(self, env, campaign):
        self.env, self.campaign, self.guild = env, campaign, env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.gm, self.players = self.member("gm", self.managers), {}

    def member(self, name, *roles):
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    async def seat(self, *names):
        await self.says(self.gm, "table start")
        for name in names:
            self.players[name] = self.member(f"player{len(self.players)}")
            await self.says(self.gm, "table seat", member=self.players[name], character=name)

    async def wait(self, seconds=1):
        await self.env.advance_time(seconds)

    async def says(self, member, command, /, **options):
        return await self._privately(await member.slash(self.channel, command, **options))

    async def types(self, line):
        return await self.says(self.gm, "gm", line=line)

    async def presses(self, member, message, label):
        return await self._privately(await member.click(message, label=label))

    async def chooses(self, member, menu, *names):
        return await self._privately(await member.select(menu, names))

    async def _privately(self, result):
        callbacks = [each.json for each in self.env.http_requests if each.path.endswith("/callback")]
        assert callbacks[-1]["type"] == discord.InteractionResponseType.deferred_channel_message.value
        self.answers = [each for each in (result.response, *result.followups) if each and each.content]
        assert self.answers
        assert all(each.ephemeral for each in self.answers)
        await self.wait()
        return "\n".join(each.content for each in self.answers)

    async def offered(self, member, command, option, typed):
        return [each["value"] for each in await member.autocomplete(self.channel, command, option, typed)]

    async def restart(self):
        await self.env.restart_bot(Bot(ChatTable(self.campaign)))

    def posts(self):
        """What every member can read."""
        return [each for each in self.channel.history(viewer=self.guild.owner) if not each.flags.ephemeral]

    def posted(self, words):
        return [each for each in self.posts() if words in each.content]

    def text(self):
        return "\n".join(each.content for each in self.posts())

    def pinged(self, words=""):
        found = [
            each["allowed_mentions"] for each in self.sent("POST") if each.get("content") and words in each["content"]
        ]
        return {int(member) for each in found for member in each.get("users", [])}

    def tracker(self):
        [pinned] = self.channel.pinned_messages()
        return pinned

    def sent(self, method=None):
        """The body of each request."""
        found = [
            each.json
            for each in self.env.http_requests
            if isinstance(each.json, dict) and method in (None, each.method)
        ]
        return [each.get("data") or each for each in found]


@asynccontextmanager
async def server_for(campaign, **ways):
    async with simcord.run(Bot(ChatTable(campaign, **ways)), settle_timeout=60) as env:
        server = Server(env, campaign)
        yield server
        for body in server.sent():
            require_within_limits(body)
        env.raise_errors()


@asynccontextmanager
async def playing(game, *seated, **ways):
    with w.Campaign.open(game.location) as campaign:
        async with server_for(campaign, **ways) as server:
            await server.seat(*seated)
            yield server
