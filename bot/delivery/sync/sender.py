"""Getting one table's messages through exactly once, and recording what each audience has been shown."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.delivery.sync.panels import Panels
from bot.delivery.sync.pending import PendingAnswers, Target
from bot.delivery.sync.progress import Progress
from bot.delivery.transport import faults
from bot.delivery.transport.messages import MessageBuilder
from bot.delivery.transport.rest import Rest
from bot.tables.core.clock import MINUTE
from bot.tables.core.transaction import Transaction
from bot.tables.hosting import substitutions
from bot.tables.people import news
from bot.tables.runtime import upkeep
from bot.tables.runtime.service import Change, Tables
from bot.tables.runtime.workers import backoff
from bot.tables.timing import alerts, waits
from bot.tables.timing.quiet_hours import end_of_quiet
from bot.wording.text.draft import Draft
from data import people, posts, tables
from data.posts import CHANNEL, Pending, Post, Shown
from data.records import Preferences, Status, Table

log = logging.getLogger(__name__)

GIVE_UP_ON_ENDED_AFTER = 50
_LOOK_AGAIN_AFTER = 1


class Dependencies(NamedTuple):
    tables: Tables
    rest: Rest
    builder: MessageBuilder
    panels: Panels
    pending: PendingAnswers
    progress: Progress


class Sender:
    """For one pass. It changes `posts` as messages go, and saves them."""

    def __init__(
        self,
        dependencies: Dependencies,
        table: Table,
        known: dict[int, Post],
        preferences: Mapping[int, Preferences],
    ) -> None:
        self._tables, self._rest, self._builder, self._panels, self._pending, self._progress = dependencies
        self._clock = self._tables.clock
        self._table = table
        self._preferences = preferences
        self._unsaved: set[int] = set()
        self._done_with: set[int] = set()
        self.posts = known
        self.put_off: set[int] = set()
        """The audiences to which an answer is on its way."""

    async def finish(self) -> bool:
        """True if anything failed, and is to be tried again."""
        table = self._table
        # Someone who left a lobby has now been told so, and nothing more is kept of them.
        self._done_with = {
            each for each in self.posts.keys() - table.members().keys() - self.put_off if each > CHANNEL
        }
        retries = [post.retry_at for post in self.posts.values() if post.retry_at is not None]
        again = [self._clock.now() + _LOOK_AGAIN_AFTER] if self.put_off else []
        await self._save(lambda txn: tables.mark_delivered(txn.db, table, min(retries + again, default=None)))
        return bool(retries)

    @property
    def can_go_on(self) -> bool:
        """Whether an answer for which this pass left something undone has landed since."""
        return not all(self._pending.is_busy(Target(self._table.id, each)) for each in self.put_off)

    def adopt_receipts(self) -> None:
        """Take in the messages that answers to interactions have just sent or changed."""
        for receipt in self._pending.take_receipts(self._table.id, self._table.revision):
            receipt.apply_to(self.posts)
            self._unsaved.update((receipt.audience, *receipt.pinged))

    async def attempt(self, audience: int, update: Callable[[int, Post], Awaitable[None]]) -> None:
        self.adopt_receipts()
        if self._pending.is_busy(Target(self._table.id, audience)) or self._pending.has_receipts(
            self._table.id, audience
        ):
            self.put_off.add(audience)
            return
        post = self.posts.setdefault(audience, Post())
        if post.retry_at is not None and post.retry_at > self._clock.now():
            return
        try:
            await update(audience, post)
            await self._delete_old(audience, post)
        except faults.FAULTS as fault:
            await self._failed(audience, post, fault)
        else:
            if post.failures:
                post.failures, post.retry_at = 0, None
                self._unsaved.add(audience)
            if audience == CHANNEL:
                await self._note_channel(refuses=False)

    async def edit(self, audience: int, post: Post, draft: Draft, shown: Shown) -> bool:
        """False if there is no message that can be edited."""
        if post.channel_id is None or post.message_id is None:
            return False
        if (
            post.shown.digest == shown.digest
            and post.shown.post_number != shown.post_number
            and audience == CHANNEL
        ):
            post.shown = shown
            self._unsaved.add(audience)
        elif post.shown.digest != shown.digest:
            message = await self._builder.build(replace(draft, ping=()))
            try:
                with self._pending.writing(Target(self._table.id, audience)) as write:
                    await self._rest.edit(post.channel_id, post.message_id, message)
            except faults.FAULTS as fault:
                if faults.needs_new_message(fault):
                    return False
                # It may have landed, so nothing is known of what the message says now.
                post.shown = replace(post.shown, digest="")
                raise
            self._progress.clear()
            post.shown = replace(shown, digest="") if write.crossed else shown
            self._unsaved.add(audience)
        return True

    async def send(
        self,
        audience: int,
        post: Post,
        draft: Draft,
        shown: Shown,
        *,
        alerting: tuple[int, ...] = (),
        silent: bool = False,
    ) -> None:
        channel_id = post.channel_id = post.channel_id or await self._dm_channel(audience)
        awake = [each for each in alerting or (audience,) if not self._is_quiet_for(each)]
        silent |= not awake
        is_repeat = post.pending is not None
        pending = post.pending = post.pending or Pending(secrets.token_hex(12), shown)
        message = await self._builder.build(
            replace(draft, ping=tuple(each for each in draft.ping if each in awake))
        )
        self._unsaved.add(audience)
        await self._save()
        try:
            message_id, content = await self._rest.send(channel_id, message, pending.nonce, silent=silent)
        except faults.FAULTS as fault:
            if faults.is_refusal(fault) and not is_repeat:
                post.pending = None
            raise
        self._progress.clear()
        # Discord answers a repeated nonce with the earlier message, which may show an earlier turn.
        is_earlier = is_repeat and pending.shown != shown and content.strip() != message.content.strip()
        if post.message_id and post.shown.disposable:
            post.to_delete.append(post.message_id)
        post.message_id, post.shown, post.pending = message_id, pending.shown if is_earlier else shown, None
        self._unsaved.add(audience)
        if audience > CHANNEL:
            self._panels.note_seen(self._table, audience, channel_id)
        if is_earlier and pending.shown.post_number != shown.post_number:
            await self.send(audience, post, draft, shown, alerting=alerting, silent=silent)
            return
        for user_id in alerting:
            self.posts[user_id].alerted = self._table.post_number
        self._unsaved.update(alerting)
        await (self.note_alerted(alerting) if alerting else self._save())
        if is_earlier:
            await self.edit(audience, post, draft, shown)

    async def note_alerted(self, user_ids: Collection[int | None]) -> None:
        call = self._table.post_number
        await self._report(lambda table, txn: waits.note_alerted(table, txn, user_ids, call))

    def _is_quiet_for(self, user_id: int) -> bool:
        if news.comes_silently(self._table, user_id):
            return True
        wants = self._preferences.get(user_id)
        if self._table.night and self._table.seat_of(user_id):
            return False
        return wants is not None and end_of_quiet(wants, self._clock.wall()) is not None

    async def _dm_channel(self, user_id: int) -> int:
        known = await self._tables.read(people.dm_channel_id, user_id)
        if known is not None:
            return known
        opened = await self._rest.open_dm(user_id)
        await self._save(lambda txn: people.save_dm_channel_id(txn.db, user_id, opened))
        return opened

    async def _delete_old(self, audience: int, post: Post) -> None:
        while post.to_delete and post.channel_id:
            if not await self._panels.delete_dm(post.to_delete[0]):
                try:
                    await self._rest.delete(post.channel_id, post.to_delete[0])
                except faults.FAULTS as fault:
                    if not faults.is_refusal(fault):
                        raise
                    log.warning("table %d: left an old message: %s", self._table.id, faults.describe(fault))
            del post.to_delete[0]
            self._unsaved.add(audience)

    async def _failed(self, audience: int, post: Post, fault: Exception) -> None:
        table, refused = self._table, faults.is_refusal(fault)
        self._unsaved.add(audience)
        post.failures += 1
        # A channel that has been refusing for days says nothing of the bot's health.
        if not faults.is_closed_inbox(fault) and (post.failures == 1 or not refused):
            self._progress.failed(faults.describe(fault))
        if not refused and alerts.posts_due(table):
            self._tables.excuse(table.id, 1.5 * MINUTE)
        wait = max(
            backoff(post.failures, *((2, 10 * MINUTE) if refused else (1, MINUTE))),
            faults.retry_after(fault),
        )
        post.retry_at, outcome = self._clock.now() + wait, f"trying again in {wait:g} s"
        if audience > CHANNEL and faults.is_closed_inbox(fault):
            post.retry_at, post.pending, outcome = None, None, "no more DMs to them in this game"
            await self._close_inbox(audience)
        elif faults.code(fault) == faults.UNKNOWN_CHANNEL and audience <= CHANNEL:
            post.retry_at, outcome = None, "ending the game"
            await upkeep.channel_deleted(self._tables, table.venue.server_id, table.venue.channel_id)
        elif faults.code(fault) == faults.UNKNOWN_CHANNEL:
            self.posts[audience] = Post(failures=post.failures, retry_at=post.retry_at)
            await self._save(lambda txn: people.save_dm_channel_id(txn.db, audience, None))
        elif table.status is Status.ENDED and post.failures >= GIVE_UP_ON_ENDED_AFTER:
            post.retry_at, outcome = None, "giving up"
        elif audience == CHANNEL and refused and table.status is not Status.ENDED:
            await self._note_channel(refuses=True)
        where = "the channel" if audience <= CHANNEL else "a DM"
        log.warning("table %d: couldn't update %s: %s; %s", table.id, where, faults.describe(fault), outcome)

    async def _note_channel(self, *, refuses: bool) -> None:
        if self._table.channel_refuses != refuses:
            alerts.note_channel(self._table, refuses=refuses)
            await self._save()
            await self._tables.change(
                self._table.id, lambda table, _: alerts.note_channel(table, refuses=refuses)
            )

    async def _close_inbox(self, user_id: int) -> None:
        if self._table.seat_of(user_id) is None:
            self.posts[user_id] = Post()
        await self._report(lambda table, _: alerts.note_dms_closed(table, user_id))
        if not self._table.venue.has_channel:
            await self._tables.change(
                self._table.id, lambda table, txn: substitutions.note_unreachable(table, txn, user_id)
            )

    async def _report(self, fact: Change) -> None:
        """Tell the stored table, and this pass's copy, in one transaction with the posts."""

        def write(txn: Transaction) -> None:
            self._tables.apply(txn, self._table.id, fact, deliver=False)
            fact(self._table, txn)

        await self._save(write)

    async def _save(self, also: Callable[[Transaction], object] | None = None) -> None:
        def write(txn: Transaction) -> None:
            for audience in self._unsaved:
                posts.save(txn.db, self._table.id, audience, self.posts[audience])
            for audience in self._done_with:
                posts.delete(txn.db, self._table.id, audience)
            if also:
                also(txn)

        await self._tables.transact(write, durable=False)
        self._unsaved.clear()
