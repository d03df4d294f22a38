"""Every rate-limited request that the running bot makes."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime
from typing import Any

import discord

from bot import internals
from bot.delivery.transport import faults
from bot.delivery.transport.limiter import Limiter, Uploads
from bot.delivery.transport.messages import Outgoing

_MESSAGES = "/channels/{channel_id}/messages"
_EVENTS = "/guilds/{guild_id}/scheduled-events"
_EVENT = _EVENTS + "/{event_id}"
_MESSAGE = "/channels/{channel_id}/messages/{message_id}"

_Route = tuple[str, str, int | None]
"""A method, a path, and the channel or server in it."""


class Rest:
    def __init__(
        self, client: discord.Client, limiter: Limiter, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._client = client
        self._limiter = limiter
        self._uploads = Uploads()
        self._now = now
        self._closed_until: dict[_Route | None, float] = {}
        """When each route that was told to wait may be used again. None stands for them all."""

    @asynccontextmanager
    async def _leave(self, method: str, path: str, place_id: int | None) -> AsyncIterator[None]:
        """Around every request. However soon delivery tries again, Discord is not asked before its time."""
        await self._limiter.slot()
        route = method, path, place_id
        for key in (None, route):
            if (wait := self._closed_until.get(key, 0) - self._now()) > 0:
                raise faults.ToldToWait(wait, is_global=key is None)
        try:
            yield
        except faults.ToldToWait as fault:
            now = self._now()
            self._closed_until = {key: until for key, until in self._closed_until.items() if until > now}
            self._closed_until[None if fault.is_global else route] = now + fault.retry_after
            raise

    async def _request(self, method: str, path: str, json: Any = None, **ids: int) -> Any:
        async with self._leave(method, path, ids.get("channel_id") or ids.get("guild_id")):
            return await internals.request(self._client, method, path, json, **ids)

    async def _write(self, method: str, path: str, fields: dict[str, Any], **ids: int) -> Any:
        has_files = fields.get("files") or fields.get("attachments")
        turn = self._uploads.turn() if has_files else nullcontext()
        async with turn, self._leave(method, path, ids["channel_id"]):
            return await internals.request_with_message(self._client, method, path, fields, **ids)

    async def send(self, channel_id: int, message: Outgoing, nonce: str, *, silent: bool) -> tuple[int, str]:
        """The message's id and content. For a repeated nonce, they are the first message's."""
        fields = message.for_send() | {"nonce": nonce}
        if silent:
            fields["flags"] = discord.MessageFlags(suppress_notifications=True)
        sent = await self._write("POST", _MESSAGES, fields, channel_id=channel_id)
        return int(sent["id"]), sent["content"]

    async def has_posted(self, channel_id: int, first_line: str) -> bool:
        """Among the last 50 messages. Without Read Message History, the bot sees none."""
        latest, me = await self._request("GET", _MESSAGES, channel_id=channel_id), self._client.user
        own = (each["content"] for each in latest if me and int(each["author"]["id"]) == me.id)
        return any(each.partition("\n")[0] == first_line for each in own)

    async def edit(self, channel_id: int, message_id: int, message: Outgoing) -> None:
        await self._write("PATCH", _MESSAGE, message.for_edit(), channel_id=channel_id, message_id=message_id)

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

    def own_threads(self, channel_id: int, name: str) -> set[int]:
        """Those of that name that the bot has opened, as far as the gateway has told."""
        channel, me = self._client.get_channel(channel_id), self._client.user
        threads = channel.threads if isinstance(channel, discord.TextChannel) else []
        return {each.id for each in threads if me and (each.name, each.owner_id) == (name, me.id)}

    async def is_thread_lost(self, thread_id: int) -> bool:
        """Whether it has been deleted or locked."""
        try:
            thread = await self._request("GET", "/channels/{channel_id}", channel_id=thread_id)
        except discord.NotFound:
            return True
        return bool(thread.get("thread_metadata", {}).get("locked"))

    async def put_event(
        self, server_id: int, event_id: int | None, name: str, about: str, link: str, start: float, end: float
    ) -> int:
        """Create or change a scheduled event. It takes no nonce, so an earlier try is known by its link."""
        event = {
            "name": name,
            "description": about,
            "privacy_level": discord.PrivacyLevel.guild_only.value,
            "entity_type": discord.EntityType.external.value,
            "entity_metadata": {"location": link},
            "scheduled_start_time": datetime.fromtimestamp(start, UTC).isoformat(),
            "scheduled_end_time": datetime.fromtimestamp(end, UTC).isoformat(),
        }
        if event_id is None:
            listed = await self._request("GET", _EVENTS, guild_id=server_id)
            same = (each for each in listed if each.get("entity_metadata") == event["entity_metadata"])
            event_id = next((int(each["id"]) for each in same), None)
        if event_id is None:
            return int((await self._request("POST", _EVENTS, event, guild_id=server_id))["id"])
        await self._request("PATCH", _EVENT, event, guild_id=server_id, event_id=event_id)
        return event_id

    async def delete_event(self, server_id: int, event_id: int) -> None:
        await self._request("DELETE", _EVENT, guild_id=server_id, event_id=event_id)

    async def member(self, server_id: int, user_id: int) -> Any:
        """Discord's description of a member, or None on its word that they have left."""
        path = "/guilds/{guild_id}/members/{user_id}"
        try:
            return await self._request("GET", path, guild_id=server_id, user_id=user_id)
        except discord.NotFound as fault:
            if fault.code in (faults.UNKNOWN_MEMBER, faults.UNKNOWN_USER):
                return None
            raise
