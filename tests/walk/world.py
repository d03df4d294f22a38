"""A Discord that remembers what it showed to whom, and has private threads."""

import copy
from typing import NamedTuple

from tests.loopback.server import Discord, Interaction
from tests.loopback.world import EPHEMERAL

SILENT = 4096
PRIVATE_THREAD = 12


class Version(NamedTuple):
    """A message as it was just after it was sent or edited."""

    message: dict
    reader: int | None
    """The one person who can see it, or None where it is public."""
    is_new: bool
    addressed: frozenset[int]
    """Those to whom it came unasked, as a new DM or with a mention."""
    answers: Interaction | None

    @property
    def text(self):
        return self.message["content"]

    @property
    def channel_id(self):
        return int(self.message["channel_id"])

    @property
    def sounds_for(self):
        return frozenset() if self.message["flags"] & SILENT else self.addressed


def buttons(message, prefix="ag:"):
    """Menus too, but not links."""
    everything = (each for row in message["components"] for each in row["components"])
    return [each for each in everything if each.get("custom_id", "").startswith(prefix)]


def verb_of(button):
    return button["custom_id"].split(":")[1]


def is_about(message, table, *verbs):
    """Whether it has one of these verbs' buttons for this table, or with no verbs any button."""

    def fits(button):
        _, verb, *arguments = button["custom_id"].split(":")
        # "Your turn in…" is on another game's message.
        return arguments[:1] == [str(table.id)] and (verb in verbs if verbs else verb != "go")

    return any(map(fits, buttons(message)))


class RememberingDiscord(Discord):
    def __init__(self, seed):
        super().__init__(keep_requests=False, seed=seed)
        self.versions = []
        self.private_threads = {}
        """The people in each."""
        self.archived = set()
        self._answering = None
        self._readers = {}

    def _route(self, method, path, body):
        self._answering = next(filter(None, map(self.interactions.get, path.split("/"))), None)
        return super()._route(method, path, body)

    def channel(self, channel_id):
        channel = super().channel(channel_id)
        if channel_id in self.archived:
            channel["thread_metadata"]["archived"] = True
        return channel | ({"type": PRIVATE_THREAD} if channel_id in self.private_threads else {})

    def guild(self, guild_id):
        guild = super().guild(guild_id)
        listed = [
            each for each in guild["channels"] + guild["threads"] if int(each["id"]) not in self.archived
        ]
        return guild | {
            "channels": [each for each in listed if int(each["id"]) not in self.threads],
            "threads": [each for each in listed if int(each["id"]) in self.threads],
        }

    def edit_message(self, message, body):
        super().edit_message(message, body)
        if not body and message["id"] in self._readers:
            # A tap has been acknowledged, and no more.
            return message
        asker = self._answering and self._answering.user_id
        is_new, is_ephemeral = message["id"] not in self._readers, message["flags"] & EPHEMERAL
        reader = self._readers.setdefault(
            message["id"], self.dm_owner.get(int(message["channel_id"]), asker if is_ephemeral else None)
        )
        mentioned = map(int, (body.get("allowed_mentions") or {}).get("users", []))
        addressed = {reader} if reader else {each for each in mentioned if f"<@{each}>" in message["content"]}
        addressed = frozenset(addressed - {asker} if is_new else ())
        self.versions.append(Version(copy.copy(message), reader, is_new, addressed, self._answering))
        return message
