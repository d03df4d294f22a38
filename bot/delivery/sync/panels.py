"""Keeping private hands current. An answer can be edited for 15 minutes, outside the rate limit."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass

from bot.delivery.sync.pending import PendingAnswers, Target
from bot.delivery.transport import faults
from bot.delivery.transport.messages import MessageBuilder
from bot.delivery.transport.places import is_at_home
from bot.delivery.transport.responses import PATIENCE, Response
from bot.tables.core.clock import MINUTE, Clock
from bot.wording.screens.hand import panel
from bot.wording.text.draft import Draft
from bot.wording.text.language import speaking
from data.records import Table

TOKEN_LASTS = 14 * MINUTE
_MOST_REMEMBERED = 50_000


@dataclass
class _Panel:
    message: Response
    digest: str
    revision: int
    expires_on: float


class Panels:
    """Each player's newest private panel. Only a cache: after a restart, the next tap makes another."""

    def __init__(self, clock: Clock, builder: MessageBuilder, pending: PendingAnswers) -> None:
        self._pending = pending
        self._clock = clock
        self._builder = builder
        self._private: dict[tuple[int, int], _Panel] = {}
        self._in_dms: dict[int, tuple[Response, float]] = {}
        self._changes: dict[int, tuple[int, float]] = {}
        """Each table's latest revision, and until when it is worth knowing."""
        self._seen: OrderedDict[tuple[int, int], tuple[int, int]] = OrderedDict()

    def last_seen(self, user_id: int, channel_id: int) -> tuple[int, int] | None:
        """The table and its turns played, in the last hand that this person was sent there.

        It follows a private panel's refreshes, but not the edits of a DM.
        """
        return self._seen.get((user_id, channel_id))

    def note_seen(self, table: Table, user_id: int, channel_id: int) -> None:
        self._seen[user_id, channel_id] = table.id, table.turns_played
        self._seen.move_to_end((user_id, channel_id))
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen.popitem(last=False)

    def _note_refreshed(self, table: Table, user_id: int, message: Response) -> None:
        """A refresh doesn't bring a panel out from behind another game's."""
        channel_id = message.interaction.channel_id or 0
        if (seen := self.last_seen(user_id, channel_id)) and seen[0] == table.id:
            self.note_seen(table, user_id, channel_id)

    def note_change(self, table: Table) -> None:
        self._changes[table.id] = table.revision, self._clock.wall() + MINUTE

    def is_outdated(self, table: Table) -> bool:
        """Whether it has changed since it was read, a moment ago."""
        return table.id in self._changes and self._changes[table.id][0] > table.revision

    def _draft(self, table: Table, user_id: int, message: Response) -> Draft:
        return panel(table, user_id, self._clock, in_dm=not is_at_home(message.interaction, table))

    def track(self, table: Table, user_id: int, message: Response, digest: str | None) -> Response | None:
        """Keep this panel current from now on. Returns the one that it makes redundant.

        With no digest, what it says is not known.
        """
        old = self._private.get((table.id, user_id))
        digest, revision = (digest, table.revision) if digest else ("", -1)
        self._private[table.id, user_id] = _Panel(
            message.for_keeping(), digest, revision, self._clock.wall() + TOKEN_LASTS
        )
        return old.message if old and old.message.message_id != message.message_id else None

    def track_dm(self, message: Response) -> None:
        if message.message_id:
            self._in_dms[message.message_id] = (message.for_keeping(), self._clock.wall() + TOKEN_LASTS)

    async def delete_dm(self, message_id: int) -> bool:
        """Delete a DM that an answer sent or changed, if its token still allows."""
        found = self._in_dms.pop(message_id, None)
        return found is not None and found[1] > self._clock.wall() and await found[0].delete()

    async def refresh(self, table: Table, languages: Mapping[int, str]) -> None:
        for user_id in table.members():
            shown = self._private.get((table.id, user_id))
            target = Target(table.id, user_id, is_panel=True)
            if shown is None or shown.revision >= table.revision or self._pending.is_busy(target):
                continue
            with speaking(languages[user_id]):
                draft = self._draft(table, user_id, shown.message)
            if draft.digest == shown.digest:
                shown.revision = table.revision
                self._note_refreshed(table, user_id, shown.message)
                continue
            message = await self._builder.build(draft)
            # The player may have tapped it while the picture was being drawn.
            if self._private.get((table.id, user_id)) is shown:
                shown.digest, shown.revision = draft.digest, table.revision
                with self._pending.writing(target) as write:
                    try:
                        await asyncio.wait_for(shown.message.edit(message), PATIENCE)
                        self._note_refreshed(table, user_id, shown.message)
                    except faults.FAULTS:
                        shown.digest = ""
                if write.crossed and (newest := self._private.get((table.id, user_id))):
                    newest.digest, newest.revision = "", -1

    def drop_expired(self) -> None:
        now = self._clock.wall()
        self._private = {key: each for key, each in self._private.items() if each.expires_on > now}
        self._in_dms = {key: each for key, each in self._in_dms.items() if each[1] > now}
        self._changes = {key: each for key, each in self._changes.items() if each[1] > now}
