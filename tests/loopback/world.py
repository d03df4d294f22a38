"""Servers, people and messages, and the JSON that Discord would send about them."""

import time
from collections import defaultdict

EPHEMERAL = 64
EVERYDAY_PERMISSIONS = str(309237697536)
# Manage Server, Manage Messages and Manage Threads as well.
MODERATOR_PERMISSIONS = str(int(EVERYDAY_PERMISSIONS) | 1 << 5 | 1 << 13 | 1 << 34)
TEXT, CATEGORY, THREAD, FORUM = 0, 4, 11, 15


class World:
    def __init__(self):
        self._last_id = 0
        self.bot_id = self.new_id()
        self.names = {self.bot_id: "Aggravation"}
        self.guilds = {}
        """Each server's members."""
        self.former_guilds = {}
        """The same, for servers that have removed the bot."""
        self.moderators = set()
        self.closed_dms = set()
        """The people who accept no DMs."""
        self.channel_guild = {}
        self.channel_kind = {}
        self.hidden_channels = set()
        self.threads = {}
        """Each thread's parent channel and name."""
        self.events = {}
        self.dm_channels = {}
        self.dm_owner = {}
        self.messages = defaultdict(dict)

    def new_id(self):
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - 1420070400000) << 22)
        return self._last_id

    def add_guild(self, shard=0, shards=1):
        guild_id = ((len(self.guilds) + len(self.former_guilds) + 1000) * shards + shard) << 22
        self.guilds[guild_id] = set()
        return guild_id

    def add_channel(self, guild_id, kind=TEXT):
        channel_id = self.new_id()
        self.channel_guild[channel_id], self.channel_kind[channel_id] = guild_id, kind
        return channel_id

    def add_thread(self, parent_id, name):
        thread_id = self.add_channel(self.channel_guild[parent_id], THREAD)
        self.threads[thread_id] = parent_id, name
        return thread_id

    def add_person(self, guild_id, name, *, moderator=False):
        user_id, dm = self.new_id(), self.new_id()
        if moderator:
            self.moderators.add(user_id)
        self.names[user_id], self.dm_channels[user_id], self.dm_owner[dm] = name, dm, user_id
        self.guilds[guild_id].add(user_id)
        return user_id

    def is_hidden(self, channel_id):
        return channel_id in self.hidden_channels or self.channel_guild.get(channel_id) in self.former_guilds

    def visible(self, channel_id):
        return [each for each in self.messages[channel_id].values() if not each["flags"] & EPHEMERAL]

    def user(self, user_id):
        name = self.names[user_id]
        return {
            "id": str(user_id),
            "username": name,
            "discriminator": "0",
            "avatar": None,
            "bot": user_id == self.bot_id,
        }

    def member(self, user_id):
        return {
            "user": self.user(user_id),
            "roles": [],
            "joined_at": None,
            "flags": 0,
            "permissions": MODERATOR_PERMISSIONS if user_id in self.moderators else EVERYDAY_PERMISSIONS,
        }

    def channel(self, channel_id):
        if channel_id in self.dm_owner:
            return {"id": str(channel_id), "type": 1, "recipients": [self.user(self.dm_owner[channel_id])]}
        guild_id = str(self.channel_guild[channel_id])
        kind = self.channel_kind.get(channel_id, TEXT)
        channel = {"id": str(channel_id), "type": kind, "name": "games", "position": 0, "guild_id": guild_id}
        if channel_id in self.threads:
            parent_id, name = self.threads[channel_id]
            state = {
                "archived": False,
                "auto_archive_duration": 10080,
                "archive_timestamp": "2026-01-01T00:00:00+00:00",
            }
            channel |= {
                "name": name,
                "parent_id": str(parent_id),
                "owner_id": str(self.bot_id),
                "message_count": 0,
                "member_count": 1,
                "thread_metadata": state,
            }
        return channel

    def guild(self, guild_id):
        channels = [self.channel(each) for each, owner in self.channel_guild.items() if owner == guild_id]
        return {
            "id": str(guild_id),
            "name": "Family",
            "unavailable": False,
            "channels": [each for each in channels if each["type"] != THREAD],
            "threads": [each for each in channels if each["type"] == THREAD],
            "member_count": 1,
        }

    def create_message(self, channel_id, body, message_id=None):
        message = {
            "id": str(message_id or self.new_id()),
            "channel_id": str(channel_id),
            "author": self.user(self.bot_id),
            "type": 0,
            "content": "",
            "components": [],
            "attachments": [],
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "edited_timestamp": None,
            "flags": body.get("flags") or 0,
        }
        self.messages[channel_id][int(message["id"])] = message
        return self.edit_message(message, body)

    def edit_message(self, message, body):
        message.update({key: body[key] for key in ("content", "components") if body.get(key) is not None})
        if "attachments" in body:
            message["attachments"] = [
                {**each, "id": str(self.new_id()), "size": 1, "url": "", "proxy_url": ""}
                for each in body["attachments"]
            ]
        return message


def limit_broken(body):
    """The limits on a message that Discord's OpenAPI description leaves out."""
    rows = body.get("components") or []
    items = [each for row in rows for each in row["components"]]
    ids = [each["custom_id"] for each in items]
    menus = [each["options"] for each in items if "options" in each]
    choices = body.get("choices") or []
    texts = [
        each.get(key) for each in sum(menus, choices) for key in ("name", "label", "value", "description")
    ]
    broken = {
        "content over 2,000 characters": len(body.get("content") or "") > 2000,
        "more than five rows, or five to a row": len(rows) > 5
        or any(len(row["components"]) > 5 for row in rows),
        "a repeated or long custom_id": len(set(ids)) < len(ids) or any(len(each) > 100 for each in ids),
        "a label over 80 characters": any(len(each.get("label", "")) > 80 for each in items),
        "a menu that is empty, has over 25 entries or repeats one": any(
            not 1 <= len(menu) <= 25 or len({each["value"] for each in menu}) < len(menu) for menu in menus
        ),
        "more than 25 suggestions": len(choices) > 25,
        "an entry or a suggestion over 100 characters": any(len(text or "") > 100 for text in texts),
    }
    return next((limit for limit, is_broken in broken.items() if is_broken), None)
