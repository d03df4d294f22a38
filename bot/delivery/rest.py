"""Every rate-limited request that the running bot makes."""

from typing import Any

import discord

from bot import internals
from bot.delivery import faults
from bot.delivery.limiter import Limiter
from bot.delivery.messages import Outgoing

_MESSAGES = "/channels/{channel_id}/messages"
_MESSAGE = "/channels/{channel_id}/messages/{message_id}"


class Rest:
    def __init__(self, client: discord.Client, limiter: Limiter) -> None:
        self._client = client
        self._limiter = limiter

    async def _request(self, method: str, path: str, json: Any = None, **ids: int) -> Any:
        await self._limiter.slot()
        return await internals.request(self._client, method, path, json, **ids)

    async def send(self, channel_id: int, message: Outgoing, nonce: str, *, silent: bool) -> tuple[int, str]:
        """The message's id and content. For a repeated nonce, they are the first message's."""
        fields = message.for_send() | {"nonce": nonce}
        if silent:
            fields["flags"] = discord.MessageFlags(suppress_notifications=True)
        await self._limiter.slot()
        sent = await internals.request_with_message(
            self._client, "POST", _MESSAGES, fields, channel_id=channel_id
        )
        return int(sent["id"]), sent["content"]

    async def edit(self, channel_id: int, message_id: int, message: Outgoing) -> None:
        await self._limiter.slot()
        await internals.request_with_message(
            self._client, "PATCH", _MESSAGE, message.for_edit(), channel_id=channel_id, message_id=message_id
        )

    async def delete(self, channel_id: int, message_id: int) -> None:
        try:
            await self._request("DELETE", _MESSAGE, channel_id=channel_id, message_id=message_id)
        except discord.NotFound:
            return

    async def open_dm(self, user_id: int) -> int:
        channel = await self._request("POST", "/users/@me/channels", {"recipient_id": str(user_id)})
        return int(channel["id"])

    async def open_thread(self, channel_id: int, name: str) -> int:
        thread = {
            "name": name,
            "type": discord.ChannelType.public_thread.value,
            "auto_archive_duration": 10080,
        }
        opened = await self._request("POST", "/channels/{channel_id}/threads", thread, channel_id=channel_id)
        return int(opened["id"])

    async def member(self, server_id: int, user_id: int) -> Any:
        """Discord's description of a member, or None on its word that they have left."""
        path = "/guilds/{guild_id}/members/{user_id}"
        try:
            return await self._request("GET", path, guild_id=server_id, user_id=user_id)
        except discord.NotFound as fault:
            if fault.code in (faults.UNKNOWN_MEMBER, faults.UNKNOWN_USER):
                return None
            raise
