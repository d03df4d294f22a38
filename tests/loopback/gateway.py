"""The gateway: shards, sessions and resuming."""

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
        try:
            await session.socket.send_str(frame)
        except ConnectionError:
            session.unsent.append(frame)

    async def drop(self, code=4000):
        for session in list(self.sessions.values()):
            await session.socket.close(code=code)

    async def serve(self, request):
        if not self.accepting:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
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
        found = self.discord.guilds[guild_id] & set(map(int, query["user_ids"]))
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
