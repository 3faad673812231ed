"""The slash commands."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from ledger.commands.history.corrections import Dispute
from ledger.commands.play.doing import Do
from ledger.discord import replies
from ledger.discord.messages import Message
from ledger.discord.seating import Asked, ChatTable
from ledger.discord.talking import answer, completion
from projections.refusal import Refusal

NEEDED = discord.Permissions(view_channel=True, send_messages=True, pin_messages=True)


def missing(granted: discord.Permissions) -> list[str]:
    return [
        name.replace("read_messages", "view_channel").replace("_", " ").title()
        for name, is_missing in NEEDED & ~granted
        if is_missing
    ]


def declare_the_gms(tree: app_commands.CommandTree, table: ChatTable, trouble: Callable[[], str]) -> None:
    managers = discord.Permissions(manage_guild=True)
    group = app_commands.Group(name="table", description="Set the table up.", default_permissions=managers)
    tree.add_command(group)

    @group.command(description="Play the campaign in this channel, with you as the GM.")
    async def start(interaction: discord.Interaction) -> None:
        def reply(asked: Asked) -> list[Message]:
            # A server can change who is offered a command, so this is checked again.
            if not interaction.permissions.manage_guild:
                raise Refusal("Only someone who may manage this server can start the table.")
            lacking = missing(interaction.app_permissions)
            warning = f"In this channel I lack {', '.join(lacking)}. Grant that under Edit Channel, Permissions."
            return table.start(asked) + ([Message(warning)] if lacking else [])

        await answer(interaction, reply)

    @group.command(description="Give a member their character.")
    @app_commands.describe(member="The player.", character="A party member. Leave it out to take their seat away.")
    @app_commands.autocomplete(character=completion(partial(replies.heroes, table)))
    async def seat(interaction: discord.Interaction, member: discord.Member, character: str | None = None) -> None:
        await answer(interaction, lambda asked: table.seat(asked, member.id, character))

    @tree.command(description="Any command of the GM's. Only you see the answer.")
    @app_commands.describe(line="Such as: do wight slam ana, or: help")
    @app_commands.autocomplete(line=completion(partial(replies.lines, table)))
    async def gm(interaction: discord.Interaction, line: str) -> None:
        warnings = [Message(trouble())] if trouble() else []
        await answer(interaction, lambda asked: replies.gm(table, asked, line) + warnings)


def declare_the_players(tree: app_commands.CommandTree, table: ChatTable) -> None:
    @tree.command(description="Do one of your character's actions.")
    @app_commands.describe(
        title="The action.",
        targets="On whom. Join several with commas.",
        bonus="Moves each attack this time, as for flanking.",
        roll="Your own d20s, with a confirmation after a colon: 19:12,7",
        amount="Your own damage or healing, in all. A critical does not multiply it: 12,9",
        once="Only the first attack: a standard action.",
        free="An attack of opportunity, when it is not your turn.",
    )
    @app_commands.autocomplete(
        title=completion(partial(replies.titles, table)), targets=completion(partial(replies.targets, table))
    )
    async def do(
        interaction: discord.Interaction,
        title: str,
        targets: str | None = None,
        bonus: int | None = None,
        roll: str | None = None,
        amount: str | None = None,
        once: bool = False,
        free: bool = False,
    ) -> None:
        deed = Do("", title, targets, bonus=bonus, roll=roll, amount=amount, once=once, free=free)
        await answer(interaction, lambda asked: replies.record(table, asked, deed))

    @tree.command(description="See your character's sheet.")
    async def me(interaction: discord.Interaction) -> None:
        await answer(interaction, partial(replies.sheet, table))

    @tree.command(description="See each step of an entry that touched your character.")
    @app_commands.describe(entry="Its number.")
    async def why(interaction: discord.Interaction, entry: int) -> None:
        await answer(interaction, lambda asked: replies.why(table, asked, entry))

    @tree.command(description="Ask the GM to look again at an entry that touched your character.")
    @app_commands.describe(entry="Its number.", text="What you think is wrong.")
    async def dispute(interaction: discord.Interaction, entry: int, text: str) -> None:
        await answer(interaction, lambda asked: replies.record(table, asked, Dispute(entry, text)))
