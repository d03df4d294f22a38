"""The gateway: shards, sessions and resuming."""

import asyncio
import json
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web


@dataclass
class Session:
    id: str
    socket: web.WebSocketResponse
    sequence: int = 0
    interactions: int = 0
    unsent: list = field(default_factory=list)


class Gateway:
    def __init__(self, discord, shards):
        self.discord = discord
        self.shards = shards
        self.sessions = {}
        self.identifies = self.resumes = 0
        self.accepting = True
        self.answers_member_queries = True
        self.member_queries = 0
        self.heartbeat_interval = 41.25
        """In seconds. A connection is told it once, as it opens."""
        self._speaking = asyncio.Event()
        self._speaking.set()

    def shard_of(self, guild_id):
        return (guild_id >> 22) % self.shards if guild_id else 0

    @property
    def connected(self):
        return sum(not session.socket.closed for session in self.sessions.values()) == self.shards

    async def dispatch(self, shard, event, data):
        session = self.sessions[shard]
        session.sequence += 1
        session.interactions += event == "INTERACTION_CREATE"
        frame = json.dumps({"op": 0, "t": event, "s": session.sequence, "d": data})
        if not self._speaking.is_set():
            session.unsent.append(frame)
            return
        try:
            await session.socket.send_str(frame)
        except ConnectionError:
            session.unsent.append(frame)

    async def drop(self, code=4000):
        for session in list(self.sessions.values()):
            await session.socket.close(code=code)

    async def end_session(self, shard=0):
        """The shard must identify afresh, and whatever is dispatched until it has is lost."""
        ended = self.sessions[shard].socket
        await ended.send_json({"op": 9, "d": False})
        await ended.close()

    def go_silent(self):
        """Connections stay open and new ones are accepted, but nothing is sent on any."""
        self._speaking.clear()

    async def speak_again(self):
        self._speaking.set()
        for session in self.sessions.values():
            while session.unsent and not session.socket.closed:
                await session.socket.send_str(session.unsent.pop(0))

    async def serve(self, request):
        if not self.accepting:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        try:
            await self._speaking.wait()
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": self.heartbeat_interval * 1000}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and self._speaking.is_set():
                    await self._receive(socket, frame.json())
        except ConnectionError:
            pass
        return socket

    async def _receive(self, socket, frame):
        data = frame["d"]
        if frame["op"] == 1:
            await socket.send_json({"op": 11})
        elif frame["op"] == 2:
            await self._identify(socket, data)
        elif frame["op"] == 6:
            shard, session = next(each for each in self.sessions.items() if each[1].id == data["session_id"])
            self.resumes += 1
            session.socket = socket
            while session.unsent:
                await socket.send_str(session.unsent.pop(0))
            await self.dispatch(shard, "RESUMED", {})
        elif frame["op"] == 8:
            await self._find_members(data)

    async def _find_members(self, query):
        self.member_queries += 1
        if not self.answers_member_queries:
            return
        guild_id = int(query["guild_id"])
        found = self.discord.guilds.get(guild_id, set()) & set(map(int, query["user_ids"]))
        chunk = {
            "guild_id": str(guild_id),
            "members": [self.discord.member(each) for each in found],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": query["nonce"],
        }
        await self.dispatch(self.shard_of(guild_id), "GUILD_MEMBERS_CHUNK", chunk)

    async def _identify(self, socket, data):
        discord, shard = self.discord, data["shard"][0]
        self.identifies += 1
        self.intents = data["intents"]
        self.sessions[shard] = Session(f"session{self.identifies}", socket)
        guilds = [guild_id for guild_id in discord.guilds if self.shard_of(guild_id) == shard]
        ready = {
            "v": 10,
            "user": discord.user(discord.bot_id),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": self.sessions[shard].id,
            # Nothing serves this path, so a bot that resumes proves that it used the address it asked for.
            "resume_gateway_url": f"{discord.gateway_url}/elsewhere",
            "shard": [shard, self.shards],
            "application": {"id": str(discord.bot_id), "flags": 0},
        }
        await self.dispatch(shard, "READY", ready)
        for guild_id in guilds:
            await self.dispatch(shard, "GUILD_CREATE", discord.guild(guild_id))
