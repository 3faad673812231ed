"""No marked secret is in anything that the bot says in the channel or to a player."""

import asyncio
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings

import ledger as w
from tests import generated_play as play
from tests import marked_secrets as secrets
from tests.harness import RULE_SETS
from tests.ledger.discord.server import server_for


async def all_that_is_said(campaign, commands):
    async with server_for(campaign) as table:
        await table.seat("Cy")
        cy = table.players["Cy"]
        for command in commands:
            secrets.attempt(campaign, command)
            await table.wait()
        for post in table.posts():
            for button in (button for row in post.components for button in row.children):
                await table.presses(cy, post, button.label)
        for title, whom in (("axe", "Boss"), ("blast", "npcs"), ("axe", "Z"), ("z", "Boss")):
            await table.says(cy, "do", title=title, targets=whom, free=True)
        for entry in range(secrets.SET_UP, campaign.newest + 1):
            await table.says(cy, "why", entry=entry)
        await table.says(cy, "dispute", entry=secrets.SET_UP, text="no")
        await table.says(cy, "me")
        assert "Cy" in await table.offered(cy, "do", "targets", "")
        said = json.dumps([[body.get(key) for key in ("content", "components", "choices")] for body in table.sent()])
        assert secrets.MARKED.search(await table.types("log --last 99"))
        return said


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=8)
@given(commands=secrets.plays)
def test_no_secret_reaches_the_channel_or_a_player(rules, commands):
    # Its threads could not use a campaign that is held in a transaction.
    with tempfile.TemporaryDirectory() as folder, w.Campaign.create(Path(folder, "c.db"), rules) as campaign:
        with campaign.transaction():
            play.cast(campaign)
            secrets.set_up(campaign)
        secrets.require_none_in(asyncio.run(all_that_is_said(campaign, commands)))
