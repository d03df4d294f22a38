"""Messages that belong to no table: a server's greeting, and finding out whether someone's DM is open."""

import contextlib
import logging
import secrets

import discord

from bot import permissions
from bot.delivery.transport import faults
from bot.delivery.transport.messages import MessageBuilder
from bot.delivery.transport.rest import Rest
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.runtime.service import Tables
from bot.wording.screens import replies
from bot.wording.text.draft import Draft
from bot.wording.text.language import speaking
from data import people, servers

log = logging.getLogger(__name__)


class OneOffs:
    def __init__(self, tables: Tables, rest: Rest, builder: MessageBuilder) -> None:
        self._tables = tables
        self._rest = rest
        self._builder = builder

    async def _send(self, channel_id: int, draft: Draft, *, silent: bool) -> int:
        message = await self._builder.build(draft)
        return (await self._rest.send(channel_id, message, secrets.token_hex(12), silent=silent))[0]

    async def check_dm(self, user_id: int) -> None:
        """Only sending tells: someone can use commands in a DM to which the bot may not write."""
        try:
            channel_id = await self._tables.read(people.dm_channel_id, user_id) or await self._rest.open_dm(
                user_id
            )
            message_id = await self._send(channel_id, Draft(replies.knock()), silent=True)
        except faults.FAULTS as fault:
            log.warning("Couldn't send a DM before giving a seat: %s", faults.describe(fault))
            raise Refusal(
                Reason.DM_UNREACHABLE if faults.is_refusal(fault) else Reason.DISCORD_FAILED
            ) from None
        with contextlib.suppress(*faults.FAULTS):
            await self._rest.delete(channel_id, message_id)

    async def greet(self, guild: discord.Guild) -> None:
        """Once, in the channel for Discord's own notices, or else the first that could hold a game."""
        channels = [guild.system_channel, *guild.text_channels] if guild.me else []
        usable = (
            each
            for each in channels
            if each and not permissions.missing(each.permissions_for(guild.me), in_thread=False)
        )
        if (channel := next(usable, None)) is None:
            return
        if await self._tables.transact(lambda txn: servers.claim_greeting(txn.db, guild.id)):
            try:
                with speaking(str(guild.preferred_locale)):
                    await self._send(channel.id, replies.greeting(), silent=True)
            except faults.FAULTS as fault:
                log.warning("server %d: couldn't say hello: %s", guild.id, faults.describe(fault))
