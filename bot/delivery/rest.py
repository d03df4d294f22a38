"""Every rate-limited request that the running bot makes."""

from typing import Any

import aiohttp
import discord
from discord.http import MultipartParameters, Route, handle_message_parameters

from bot.delivery import faults
from bot.delivery.limiter import Limiter
from bot.delivery.painter import Finished

_TIMEOUT = aiohttp.ClientTimeout(total=15)
_MESSAGE = "/channels/{channel_id}/messages/{message_id}"


class Rest:
    """Uses discord.py's HTTP client directly, because only there can a request be given a time limit.

    Cancelling one from outside during a global 429 would leave discord.py's gate shut for good.
    """

    def __init__(self, client: discord.Client, limiter: Limiter) -> None:
        self._client = client
        self._limiter = limiter

    async def _request(self, route: Route, **options: Any) -> Any:
        await self._limiter.slot()
        return await self._client.http.request(route, timeout=_TIMEOUT, **options)

    async def _upload(self, route: Route, body: MultipartParameters) -> Any:
        with body:
            if body.files:
                return await self._request(route, files=body.files, form=body.multipart)
            return await self._request(route, json=body.payload)

    async def send(self, channel_id: int, message: Finished, nonce: str, *, silent: bool) -> tuple[int, str]:
        """The message's id and content. For a repeated nonce, they are the first message's."""
        body = handle_message_parameters(
            message.content,
            view=message.view,
            files=message.files,
            allowed_mentions=message.mentions,
            nonce=nonce,
            flags=discord.MessageFlags(suppress_notifications=True) if silent else discord.utils.MISSING,
        )
        sent = await self._upload(
            Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id), body
        )
        return int(sent["id"]), sent["content"]

    async def edit(self, channel_id: int, message_id: int, message: Finished) -> None:
        body = handle_message_parameters(
            message.content, view=message.view, attachments=message.files, allowed_mentions=message.mentions
        )
        await self._upload(Route("PATCH", _MESSAGE, channel_id=channel_id, message_id=message_id), body)

    async def delete(self, channel_id: int, message_id: int) -> None:
        try:
            await self._request(Route("DELETE", _MESSAGE, channel_id=channel_id, message_id=message_id))
        except discord.NotFound:
            return

    async def open_dm(self, user_id: int) -> int:
        channel = await self._request(
            Route("POST", "/users/@me/channels"), json={"recipient_id": str(user_id)}
        )
        return int(channel["id"])

    async def open_thread(self, channel_id: int, name: str) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel_id)
        thread = {
            "name": name,
            "type": discord.ChannelType.public_thread.value,
            "auto_archive_duration": 10080,
        }
        return int((await self._request(route, json=thread))["id"])

    async def member(self, server_id: int, user_id: int) -> Any:
        """Discord's description of a member, or None on its word that they have left."""
        route = Route("GET", "/guilds/{guild_id}/members/{user_id}", guild_id=server_id, user_id=user_id)
        try:
            return await self._request(route)
        except discord.NotFound as fault:
            if fault.code in (faults.UNKNOWN_MEMBER, faults.UNKNOWN_USER):
                return None
            raise
