"""A fight in a simulated Discord."""

import asyncio

import discord

from tests.ledger.discord.server import in_a_loop, playing


def labels(message):
    return [button.label for row in message.components for button in row.children]


@in_a_loop
async def test_a_whole_fight(party):
    async with playing(party, "Ana", "Bo") as table:
        ana, bo = table.players.values()
        await table.types("combat start ana=20 ogre=10 bo=5")
        pinned, [anas_turn] = table.tracker(), table.posted("**Ana**'s turn")
        assert (table.pinged("**Ana**'s turn"), labels(anas_turn)) == ({ana.id}, ["sword", "End the turn"])
        assert "▶ **Ana**: VP 20/20, WP 14/14\n▫ Ogre: unhurt\n▫ Bo" in pinned.content

        assert "whoever's turn it is" in await table.presses(bo, anas_turn, "sword")
        await table.presses(ana, anas_turn, "sword")
        [menu] = table.answers
        assert "Ana" in await table.chooses(ana, menu, "Ogre")
        assert "You have acted this turn" in await table.chooses(ana, menu, "Ogre")
        assert "d20 [" in await table.says(ana, "why", entry=10)
        await table.presses(ana, anas_turn, "End the turn")
        assert "That turn is over" in await table.presses(ana, anas_turn, "End the turn")
        [ogres_turn] = table.posted("**Ogre**'s turn")
        assert table.pinged("**Ogre**'s turn") == {table.gm.id}

        assert "AC 15" in await table.types("do ogre club ana --roll 15 --amount 9")
        await table.types("do ogre roar bo --free")
        [owed] = table.posted("Bo owes a Will save")

        await table.restart()
        party("hit ogre 25")
        await table.wait()
        assert "**Ogre**: badly hurt" in table.tracker().content
        assert "Only Bo's player or the GM" in await table.presses(ana, owed, "Roll it")
        assert "Bo" in await table.presses(bo, owed, "Roll it")
        assert "no longer owed" in await table.presses(bo, owed, "Roll it")

        assert "VP 20 -> 11" in await table.says(ana, "why", entry=12)
        await table.says(ana, "dispute", entry=12, text="I had cover")
        assert table.pinged("/gm resolve 16") == {table.gm.id}
        assert "Amended" in await table.types("amend 12 -- do ogre club ana --roll 2")
        await table.types("resolve 16 'so you had' --players")
        assert "Ana · VP 11 -> 20" in table.posted("The GM corrected #12")[0].content.replace("\\", "")
        assert table.posted("dispute of #12: so you had")

        await table.presses(table.gm, ogres_turn, "End the turn")
        told = await table.says(bo, "do", title="bow", targets="ogre", roll="18", amount="8", bonus=2)
        assert "own dice" in told
        assert "VP 20/20" in await table.says(ana, "me")
        await table.types("combat end")
        assert (table.tracker().id, "Round" in table.tracker().content) == (pinned.id, False)
        assert len(table.posted("**Ana**'s turn")) == 1
    by_entry = {each["source"]: each["author"] for each in party.json("log --all")["entries"]}
    authors = [by_entry[entry] for entry in range(9, 22)]
    assert authors == ["GM", "Ana", "Ana", "GM", "GM", "GM", "Bo", "Ana", "GM", "GM", "GM", "Bo", "GM"]


@in_a_loop
async def test_an_interaction_that_comes_twice_is_recorded_once(party, monkeypatch):
    async with playing(party, "Ana") as table:
        payloads, answers, parsers = [], [], table.env.bot._connection.parsers
        deliver = parsers["INTERACTION_CREATE"]
        monkeypatch.setitem(parsers, "INTERACTION_CREATE", lambda data: (payloads.append(data), deliver(data)))
        await table.says(table.players["Ana"], "do", title="sword", targets="Ogre")
        await table.types("hit ana 3")
        for payload in payloads:
            deliver(payload)
        await table.env.settle()

        async def acknowledged_again(*_, **__):
            pass

        async def answered(_, content, **__):
            answers.append(content)

        # Discord should refuse the second deferral. If it does not, the token still holds, also after a restart.
        await table.restart()
        monkeypatch.setattr(discord.InteractionResponse, "defer", acknowledged_again)
        monkeypatch.setattr(discord.Webhook, "send", answered)
        for payload in payloads:
            table.env.bot._connection.parsers["INTERACTION_CREATE"](payload)
        async with asyncio.timeout(30):
            while len(answers) < 2:
                await asyncio.sleep(0.01)
        assert ("#9" in "".join(answers), "#10" in "".join(answers), table.campaign.newest) == (True, True, 10)


@in_a_loop
async def test_only_those_who_may_can_do_anything(party):
    async with playing(party, "Ana") as table:
        stranger, ana = table.member("stranger"), table.players["Ana"]
        assert "Only the GM" in await table.says(ana, "gm", line="status")
        assert await table.offered(ana, "gm", "line", "hit O") == []
        assert "no character here" in await table.says(stranger, "me")
        [group] = [each for each in await table.env.bot.tree.fetch_commands() if each.name == "table"]
        table.guild.set_command_permissions(group, {stranger: True})
        assert "may manage this server" in await table.says(stranger, "table start")
        assert "Only the GM" in await table.says(stranger, "table seat", member=stranger, character="Bo")
        assert "not a party member" in await table.says(table.gm, "table seat", member=stranger, character="Ogre")
        assert "reaches outside" in await table.types("export -o x.jsonl")
        await table.says(table.gm, "table seat", member=ana)
        assert "no character here" in await table.says(ana, "me")

        table.channel = table.guild.create_text_channel("elsewhere")
        assert "another channel" in await table.types("status")
        other = table.env.create_guild("Another")
        intruder = other.add_member(
            table.env.create_user("intruder"),
            roles=[other.create_role("M", permissions=discord.Permissions(manage_guild=True))],
        )
        table.channel = other.create_text_channel("theirs")
        assert "another server" in await table.says(intruder, "table start")
        assert table.campaign.newest == 8


@in_a_loop
async def test_completion_offers_what_each_may_name(party):
    party.play("add Owl --level 1 --con 10 --vp 5 --npc\nhide owl")
    async with playing(party, "Ana") as table:
        ana = table.players["Ana"]
        assert await table.offered(ana, "do", "title", "") == ["sword"]
        assert await table.offered(ana, "do", "targets", "o") == ["Ogre", "Bo"]
        assert await table.offered(ana, "do", "targets", "Ogre,") == ["Ogre,Bo", "Ogre,Ana"]
        assert await table.offered(table.gm, "gm", "line", "hit O") == ["hit O", "hit Ogre", "hit Owl"]
        assert await table.offered(table.gm, "table seat", "character", "") == ["Ana", "Bo"]


@in_a_loop
async def test_each_of_two_like_saves_has_a_button_and_the_gm_can_roll_one_against_a_secret(party):
    async with playing(party, "Ana", foe_health=False) as table:
        party.play("do ogre roar ana\ndo ogre roar ana\neffect bo curse --save will:12 --damage 1 --secret")
        await table.wait()
        first, second = table.posted("Ana owes")
        await table.presses(table.gm, first, "Roll it")
        assert "has been rolled" in await table.presses(table.players["Ana"], first, "Roll it")
        await table.presses(table.players["Ana"], second, "Roll it")
        await table.presses(table.gm, table.posted("Bo owes")[0], "Roll it")
        assert [c.owes for c in table.campaign.status("party").characters] == [[], []]
        assert (len(table.posted("owes")), "curse" in table.text(), "hurt" in table.text()) == (3, False, False)


@in_a_loop
async def test_an_undo_is_told_and_a_secret_one_is_not(party):
    async with playing(party, "Ana") as table:
        for line in ("hit ana 5", "undo"):
            await table.types(line)
        assert "VP 15 -> 20" in table.posted("The GM took back #9 (Ana is hit for 5)")[0].content.replace("\\", "")
        before = table.text()
        for line in ("note hush", "undo", "condition ana cursed --secret", "undo", "set ogre --ac 3", "void 15"):
            assert "Refused" not in await table.types(line)
        assert table.text() == before


@in_a_loop
async def test_a_turn_that_passes_to_someone_hidden_calls_the_gm_and_an_unrolled_save_comes_up_again(party):
    party.play("hide ogre\ncombat start ana=20 ogre=10 bo=5\neffect bo venom --save fort:30 --damage 1 --times 9")
    async with playing(party, "Ana", "Bo") as table:
        await table.wait()
        await table.presses(table.players["Ana"], table.posted("**Ana**'s turn")[-1], "End the turn")
        assert (table.pinged("over to you"), "Ogre" in table.text()) == ({table.gm.id}, False)
        await table.types("next")
        assert "Bo owes" in table.posts()[-1].content
        said = await table.says(table.gm, "table seat", member=table.players["Bo"], character="Ana")
        assert f"<@{table.players['Ana'].id}> has no seat now. Nobody plays Bo now." in said
