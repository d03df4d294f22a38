"""Messages sent as answers. For 15 minutes they can be changed without touching the rate limit."""

import asyncio
import contextlib
from dataclasses import dataclass

import discord

from bot.delivery import faults
from bot.delivery.painter import Finished, Painter
from bot.delivery.pending import PendingAnswers, Target
from bot.tables.clock import MINUTE, Clock
from bot.wording.draft import Draft
from bot.wording.hand import panel
from data.records import Table

TOKEN_LASTS = 14 * MINUTE
_PATIENCE = 5


@dataclass(frozen=True, repr=False)
class Answered:
    """A message that an interaction's token can reach."""

    interaction: discord.Interaction
    message_id: int | None
    is_followup: bool = False

    def for_keeping(self) -> "Answered":
        """Lets go of the tapped message, which is most of an interaction's weight."""
        self.interaction.message = self.interaction.data = None
        return self

    async def edit(self, message: Finished) -> None:
        if self.is_followup and self.message_id:
            await self.interaction.followup.edit_message(
                self.message_id,
                content=message.content,
                view=message.view,
                attachments=message.files,
                allowed_mentions=message.mentions,
            )
        else:
            await self.interaction.edit_original_response(
                content=message.content,
                view=message.view,
                attachments=message.files,
                allowed_mentions=message.mentions,
            )

    async def delete(self) -> bool:
        try:
            async with asyncio.timeout(_PATIENCE):
                if self.is_followup and self.message_id:
                    await self.interaction.followup.delete_message(self.message_id)
                else:
                    await self.interaction.delete_original_response()
        except faults.FAULTS:
            return False
        return True


@dataclass
class _Panel:
    message: Answered
    digest: str
    revision: int
    expires_on: float


class Panels:
    """Each player's newest private panel. Only a cache: after a restart, the next tap makes another."""

    def __init__(self, clock: Clock, painter: Painter, answers: PendingAnswers) -> None:
        self._answers = answers
        self._clock = clock
        self._painter = painter
        self._private: dict[tuple[int, int], _Panel] = {}
        self._in_dms: dict[int, tuple[Answered, float]] = {}

    def _draft(self, table: Table, user_id: int, message: Answered) -> Draft:
        return panel(table, user_id, self._clock, in_dm=message.interaction.guild_id is None)

    def track(self, table: Table, user_id: int, message: Answered, *, is_known: bool) -> Answered | None:
        """Keep this panel current from now on. Returns the one that it makes redundant."""
        old = self._private.get((table.id, user_id))
        digest, revision = (
            (self._draft(table, user_id, message).digest, table.revision) if is_known else ("", -1)
        )
        self._private[table.id, user_id] = _Panel(
            message.for_keeping(), digest, revision, self._clock.wall() + TOKEN_LASTS
        )
        return old.message if old and old.message.message_id != message.message_id else None

    def track_dm(self, message: Answered) -> None:
        if message.message_id:
            self._in_dms[message.message_id] = (message.for_keeping(), self._clock.wall() + TOKEN_LASTS)

    async def delete_dm(self, message_id: int) -> bool:
        """Delete a DM that an answer sent or changed, if its token still allows."""
        found = self._in_dms.pop(message_id, None)
        return found is not None and found[1] > self._clock.wall() and await found[0].delete()

    async def refresh(self, table: Table) -> None:
        for user_id in table.members():
            shown = self._private.get((table.id, user_id))
            target = Target(table.id, user_id, is_panel=True)
            if shown is None or shown.revision >= table.revision or self._answers.is_busy(target):
                continue
            draft = self._draft(table, user_id, shown.message)
            if draft.digest == shown.digest:
                continue
            message = await self._painter.finish(draft)
            # The player may have tapped it while the picture was being drawn.
            if self._private.get((table.id, user_id)) is shown:
                shown.digest, shown.revision = draft.digest, table.revision
                with self._answers.writing(target) as write, contextlib.suppress(*faults.FAULTS):
                    await asyncio.wait_for(shown.message.edit(message), _PATIENCE)
                if write.crossed and (newest := self._private.get((table.id, user_id))):
                    newest.digest, newest.revision = "", -1

    def drop_expired(self) -> None:
        now = self._clock.wall()
        self._private = {key: each for key, each in self._private.items() if each.expires_on > now}
        self._in_dms = {key: each for key, each in self._in_dms.items() if each[1] > now}
