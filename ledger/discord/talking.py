"""Answering an interaction in time, and turning our messages into Discord's."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import Choice

from ledger.discord.messages import LONGEST_CHOICE, MOST_CHOICES, Message, cut, plain, size
from ledger.discord.seating import Asked
from ledger.text import errors, layout
from projections.refusal import LedgerError, Refusal

log = logging.getLogger("wounds")
_COMPLETION_IS_DUE = 2  # seconds. It cannot be deferred


def asked_by(interaction: discord.Interaction, token: str = "") -> Asked:
    token = f"discord {token or interaction.id}"
    return Asked(interaction.user.id, interaction.guild_id or 0, interaction.channel_id or 0, token)


async def answer(interaction: discord.Interaction, reply: Callable[[Asked], list[Message]], token: str = "") -> None:
    try:
        await interaction.response.defer(ephemeral=True, thinking=True)
    except discord.HTTPException:
        # It has come twice, or too late. Its sender is answered by the first, or is told that it failed.
        return
    for message in await asyncio.to_thread(_or_why_not, reply, asked_by(interaction, token)):
        try:
            await interaction.followup.send(**sendable(message), ephemeral=True)
        except (discord.HTTPException, OSError) as error:
            log.warning("An answer could not be sent: %s. What it recorded is kept.", error)


def _or_why_not(reply: Callable[[Asked], list[Message]], asked: Asked) -> list[Message]:
    layout.use(layout.Layout())
    try:
        return reply(asked)
    except Refusal as refusal:
        return [Message(plain(" ".join(errors.sentences(refusal, None)).replace("`", "")))]
    except LedgerError as error:
        log.warning("%s", error.message)
        return [Message("The campaign cannot be reached just now. Tell your GM, whose terminal says why.")]


def completion(offer: Callable[[Asked, str], list[str]]) -> Callable[..., Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = []
        with suppress(LedgerError, TimeoutError):
            found = await asyncio.wait_for(asyncio.to_thread(offer, asked_by(interaction), typed), _COMPLETION_IS_DUE)
        fitting = [each for each in dict.fromkeys(map(str.strip, found)) if 0 < size(each) <= LONGEST_CHOICE]
        # With a line too long to offer, nothing else may be what Enter sends.
        is_too_long = size(typed) > LONGEST_CHOICE
        return [] if is_too_long else [Choice(name=each, value=each) for each in fitting[:MOST_CHOICES]]

    return complete


def sendable(message: Message) -> dict[str, Any]:
    pinged = [discord.Object(message.pings)] if message.pings else []
    mentions = discord.AllowedMentions(everyone=False, roles=False, users=pinged, replied_user=False)
    given: dict[str, Any] = {"content": message.text, "allowed_mentions": mentions, "suppress_embeds": True}
    return given | {"view": _view(message)} if message.buttons or message.menu else given


def _view(message: Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in message.buttons:
        style = discord.ButtonStyle.primary if button.is_main else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=button.label, custom_id=button.id, style=style))
    if menu := message.menu:
        options = [discord.SelectOption(label=cut(it, LONGEST_CHOICE), value=it) for it in menu.choices]
        most = len(options) if menu.takes_several else 1
        view.add_item(discord.ui.Select(custom_id=menu.id, options=options, max_values=most))
    # Its ids say all that a press needs, so nothing is kept in memory, and it works after a restart.
    view.stop()
    return view
