"""The connection, and keeping the channel up to date."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import tasks

from ledger.discord import herald, replies, slashes
from ledger.discord.messages import Message
from ledger.discord.seating import ChatTable
from ledger.discord.talking import answer, log, sendable
from ledger.discord.tracker import tracker
from projections.refusal import LedgerError, Refusal

_LOOKS_EVERY = 1  # second. All that has come meanwhile makes one edit
_WAITS_AFTER_TROUBLE = 20  # looks, since Discord bans a bot that is refused too often
_UNPINNED = "\n-# To pin this, I need the permission Pin Messages. You can also pin it yourself."
_UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)


class Bot(discord.Client):
    def __init__(self, table: ChatTable) -> None:
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        self.table, self.trouble = table, ""
        self._shown, self._footer, self._looks_to_skip, self._is_connected = (0, ""), "", 0, False
        self.tree = app_commands.CommandTree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        slashes.declare_the_gms(self.tree, table, lambda: self.trouble)
        slashes.declare_the_players(self.tree, table)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self.follow.start()

    async def close(self) -> None:
        self._is_connected = False
        self.follow.cancel()
        await super().close()

    async def on_ready(self) -> None:
        self._is_connected = True
        log.info("Connected as %s. Ctrl-C stops it.", self.user)
        if not self.table.binding.channel:
            link = discord.utils.oauth_url(self.application_id or 0, permissions=slashes.NEEDED)
            log.info("Add it to your server with this link, and then type /table start in a channel:\n%s", link)

    async def on_resumed(self) -> None:
        self._is_connected = True
        log.info("Connected again.")

    async def on_disconnect(self) -> None:
        if self._is_connected:
            self._is_connected = False
            log.warning("The connection to Discord is lost. It keeps trying, and the channel will catch up.")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and interaction.message:
            data: dict[str, Any] = dict(interaction.data or {})
            button, chosen = data["custom_id"], data.get("values", [])
            # A menu or a roll works once, however often it is pressed. A turn that is undone can be ended again.
            token = "" if button.startswith("next") else str(interaction.message.id)
            await answer(interaction, lambda asked: replies.press(self.table, asked, button, chosen), token)

    @tasks.loop(seconds=_LOOKS_EVERY)
    async def follow(self) -> None:
        if self._looks_to_skip:
            self._looks_to_skip -= 1
            return
        try:
            await self._bring_up_to_date()
            self.trouble = ""
        except discord.Forbidden:
            self._rest("I cannot write in the channel. I need the permissions View Channel and Send Messages there.")
        except discord.NotFound:
            self._rest("The channel is gone. Type /table start in another.")
        except _UNREACHABLE as error:
            self._rest(f"Discord cannot be reached: {error}.")
        except LedgerError as error:
            self._rest(error.message)

    def _rest(self, trouble: str) -> None:
        trouble = f"{trouble} Play goes on, and the channel will catch up."
        if trouble != self.trouble:
            log.warning("%s", trouble)
        self.trouble, self._looks_to_skip = trouble, _WAITS_AFTER_TROUBLE

    def _look(self) -> str:
        """Fills the outbox, and gives the tracker."""
        with self.table.held():
            self.table.catch_up()
            if self.table.binding.channel:
                herald.gather(self.table)
            return self.table.kept("tracker", lambda: tracker(self.table.as_players_see_it()))

    def _save(self) -> None:
        with self.table.lock:
            self.table.note.save()

    async def _bring_up_to_date(self) -> None:
        text = await asyncio.to_thread(self._look)
        binding = self.table.binding
        if not binding.channel:
            return
        channel = self.get_partial_messageable(binding.channel)
        while binding.outbox:
            await channel.send(**sendable(binding.outbox[0]))
            del binding.outbox[0]
            await asyncio.to_thread(self._save)
        if self._shown != (binding.tracker, text):
            if not (binding.tracker and await self._edited(channel.get_partial_message(binding.tracker), text)):
                message = await channel.send(**sendable(Message(text)))
                binding.tracker = message.id
                await asyncio.to_thread(self._save)
                await self._pin(message, text)
            self._shown = (binding.tracker, text)

    async def _edited(self, message: discord.PartialMessage, text: str) -> bool:
        """False if someone has deleted it."""
        with suppress(discord.NotFound):
            await message.edit(content=text + self._footer, allowed_mentions=discord.AllowedMentions.none())
            return True
        return False

    async def _pin(self, message: discord.Message, text: str) -> None:
        try:
            await message.pin()
            self._footer = ""
        except discord.HTTPException as error:
            log.warning("The tracker cannot be pinned: %s. The bot needs Pin Messages. Play goes on.", error.text)
            self._footer = _UNPINNED
            await self._edited(message, text)


def play(table: ChatTable, token: str) -> None:
    """Until it is stopped. A write that has begun is finished first."""
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    # It would warn that voice is not installed, and print a traceback for each try to connect again.
    logging.getLogger("discord.client").addFilter(lambda record: record.msg.startswith("Ignoring exception"))
    try:
        Bot(table).run(token, log_handler=None)
    except discord.LoginFailure:
        raise Refusal(
            "Discord does not accept the token.", "Reset it on the application's page Bot, and set it anew."
        ) from None
    except (*_UNREACHABLE, discord.ConnectionClosed, discord.GatewayNotFound) as error:
        raise Refusal(f"Discord cannot be reached: {error}.", "Nothing is lost. Try again.") from None
