"""Discord's limits, and what goes wrong. `server_for` holds every request to the limits on size and mentions."""

import asyncio
import threading

import discord

import ledger as w
from tests.ledger.discord.server import in_a_loop, playing

HERO = "@everyone **" + "_🐉" * 34


def crowd(game):
    with w.Campaign.open(game.location) as campaign, campaign.transaction():
        campaign.record(w.Rename("Ana", HERO.replace("*", "`")))
        for number in range(57):
            campaign.record(w.Add(f"<@12345678901234567> {number:02}".ljust(80, "~"), 1, con=9, vp=9, ac=9, role="npc"))
        for number in range(30):
            campaign.record(w.Action("party", f"{number:02}".ljust(40, "x"), damage="1", save="ref:9"))
        campaign.record(w.Condition("all", "shaken"))
        return campaign.status().characters[0].name


@in_a_loop
async def test_sixty_combatants_with_the_longest_names_break_nothing(party):
    hero = crowd(party)
    async with playing(party, hero) as table:
        player = table.players[hero]
        table.campaign.record(w.StartCombat({hero: 30, "npcs": 10, "Bo": 1}))
        await table.wait()
        tracker = table.tracker().content
        assert ("▶" in tracker, "▫ Bo: VP 20/20" in tracker, "more, who do not fit" in tracker) == (True, True, True)
        [turn] = table.posted("more actions under /do")
        assert "Not everyone fits" in await table.presses(player, turn, "00".ljust(40, "x"))
        await table.says(player, "do", title="00", targets="npcs")
        assert table.posted("more lines")
        assert len(await table.offered(player, "do", "targets", "")) == 25
        assert len(await table.offered(player, "do", "title", "")) == 25
        assert await table.offered(table.gm, "gm", "line", "note " + "x" * 99) == []
        assert "There is more" in await table.types("sheet all")
        await table.says(player, "me")
        assert table.pinged() == {player.id}


@in_a_loop
async def test_a_slow_write_is_deferred_and_holds_up_nothing_else(party, monkeypatch):
    async with playing(party, "Ana") as table:
        began, may_end, record = threading.Event(), threading.Event(), table.campaign.record

        def slowly(*values, **named):
            began.set()
            assert may_end.wait(20)
            return record(*values, **named)

        async def meanwhile():
            while not began.is_set():
                await asyncio.sleep(0)
            last = table.env.http_requests[-1]
            may_end.set()
            return last.json["type"], last.json["data"]["flags"]

        monkeypatch.setattr(table.campaign, "record", slowly)
        watching = asyncio.create_task(meanwhile())
        assert "VP 20 -> 19" in await table.types("hit ana 1")
        assert await watching == (discord.InteractionResponseType.deferred_channel_message.value, 64)


@in_a_loop
async def test_many_entries_at_once_make_one_edit_and_a_deleted_tracker_comes_back(party):
    async with playing(party) as table:
        edits = len(table.sent("PATCH"))
        party.play("hit ana 1\n" * 10)
        await table.wait(3)
        assert (len(table.sent("PATCH")) - edits, len(table.posted("is hit"))) == (1, 1)
        await table.tracker().delete()
        party.play("hit bo 0\n" * 40 + "hit ana 1")
        await table.wait()
        assert ("VP 9/20" in table.tracker().content, len(table.posted("Much has happened"))) == (True, 1)


@in_a_loop
async def test_without_the_permission_to_pin_it_says_so_and_plays_on(party):
    async with playing(party) as table:
        no_pins = {table.guild.me: discord.PermissionOverwrite(pin_messages=False, manage_messages=False)}
        table.channel = table.guild.create_text_channel("strict", overwrites=no_pins)
        assert "I lack Pin Messages" in await table.says(table.gm, "table start")
        await table.types("hit ana 4")
        [tracker] = table.posted("Pin Messages")
        assert ("VP 16/20" in tracker.content, table.channel.pinned_messages()) == (True, [])


@in_a_loop
async def test_what_could_not_be_sent_is_sent_later_and_once(party, caplog):
    async with playing(party) as table:
        table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
        await table.types("hit ana 4")
        assert "Send Messages" in await table.types("hit ana 5")
        assert (table.posted("is hit"), "Send Messages" in caplog.text) == ([], True)
        table.env.inject_error("POST", "/channels/*/messages", status=502)
        await table.wait(22)
        await table.restart()
        await table.wait(3)
        assert [table.text().count(f"is hit for {amount}") for amount in (4, 5)] == [1, 1]
