"""One pass over one table: compare what each audience has seen with what is stored, and close the gap."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.delivery import faults
from bot.delivery.painter import Painter
from bot.delivery.panels import Panels
from bot.delivery.receipts import Receipt
from bot.delivery.rest import Rest
from bot.tables import deadlines, upkeep
from bot.tables.clock import MINUTE
from bot.tables.moment import Moment
from bot.tables.service import Tables
from bot.wording import board
from bot.wording.draft import Draft
from bot.wording.hand import panel
from bot.workers import backoff
from data import people, posts, tables
from data.posts import CHANNEL, Pending, Post, Shown
from data.records import Call, Ending, Inbox, Pause, Seat, Status, Table

log = logging.getLogger(__name__)

GIVE_UP_ON_ENDED_AFTER = 50


@dataclass(frozen=True)
class Means:
    service: Tables
    rest: Rest
    painter: Painter
    panels: Panels
    on_edited: Callable[[int, int], None]
    """Told the table and audience of each edit that has landed."""


def takes_dms(seat: Seat) -> bool:
    return seat.preferences.dms and seat.inbox is Inbox.OPEN


class Reconciliation:
    def __init__(self, means: Means, table: Table, known: dict[int, Post], *, keep_boards: bool) -> None:
        self._means = means
        self._clock = means.service.clock
        self._table = table
        self._posts = known
        self._keep_boards = keep_boards
        self._unsaved: set[int] = set()
        self.outage = False
        """Whether Discord failed to answer, as opposed to refusing."""

    def adopt(self, receipt: Receipt) -> None:
        """Take in a message that an answer to an interaction has just sent or changed."""
        receipt.apply_to(self._posts.setdefault(receipt.audience, Post()))
        self._unsaved.add(receipt.audience)

    async def run(self, *, retry_now: bool) -> float | None:
        """Returns when to try again, if anything failed."""
        table = self._table
        if retry_now:
            for post in self._posts.values():
                post.retry_at = None
        to_alert = None if table.call_reason is Call.EXPIRY else table.seat_of(table.awaited_id)
        if to_alert and (to_alert.plays_by_dm or not to_alert.preferences.mentions):
            await self._alert_by_dm(to_alert)
        await self._attempt(CHANNEL, self._update_channel)
        if to_alert:
            await self._alert_by_dm(to_alert)
        await self._means.panels.refresh(table)
        if table.game is not None:
            for user_id in sorted(table.members(), key=lambda each: each != table.awaited_id):
                await self._attempt(user_id, self._update_dm)
        retry_at = min(
            (post.retry_at for post in self._posts.values() if post.retry_at is not None), default=None
        )
        await self._save(lambda moment: tables.mark_delivered(moment.db, table, retry_at))
        return retry_at

    async def _alert_by_dm(self, seat: Seat) -> None:
        async def alert(audience: int, post: Post) -> None:
            await self._send(audience, post, *self._hand(audience), alerts=True)

        if not self._table.announced and takes_dms(seat) and seat.user_id:
            await self._attempt(seat.user_id, alert)

    async def _attempt(self, audience: int, update: Callable[[int, Post], Awaitable[None]]) -> None:
        post = self._posts.setdefault(audience, Post())
        if post.retry_at is not None and post.retry_at > self._clock.now():
            return
        try:
            await update(audience, post)
            await self._sweep(audience, post)
        except faults.FAULTS as fault:
            await self._failed(audience, post, fault)
        else:
            if post.failures:
                post.failures, post.retry_at = 0, None
                self._unsaved.add(audience)

    async def _update_channel(self, audience: int, post: Post) -> None:
        table, seen = self._table, post.shown
        if table.pause is Pause.BOT_REMOVED or table.ending is Ending.CHANNEL_DELETED:
            post.litter.clear()
            return
        is_new_call = seen.call != table.call
        since = min(seen.turn, board.last_round(table)) if is_new_call else seen.since_turn
        draft = board.channel_post(table, self._clock, since)
        disposable = table.game is None or not self._keep_boards
        shown = Shown(draft.digest, table.call, table.turns_played, since, disposable)
        post.channel_id = table.venue.channel_id
        may_edit = not (is_new_call or post.pending)
        # A finished game's post is not worth posting again if someone has deleted it.
        if may_edit and (await self._edit(audience, post, draft, shown) or table.status is Status.ENDED):
            return
        await self._send(audience, post, draft, shown, alerts=not table.announced)

    def _hand(self, user_id: int) -> tuple[Draft, Shown]:
        draft = panel(self._table, user_id, self._clock)
        return draft, Shown(draft.digest, self._table.call)

    async def _update_dm(self, user_id: int, post: Post) -> None:
        table, seat = self._table, self._table.seat_of(user_id)
        if seat and not takes_dms(seat):
            if seat.inbox is not Inbox.OPEN:
                post.litter.clear()
            elif post.message_id:
                post.litter.append(post.message_id)
                post.message_id, post.shown = None, Shown()
            return
        draft, shown = self._hand(user_id)
        is_playing = seat is not None and table.status is Status.PLAYING
        # An edit notifies nobody, and someone who plays by DM may never look at the channel.
        bring_result = (
            seat is not None
            and seat.plays_by_dm
            and not is_playing
            and post.shown.call != table.call
            and post.shown.digest != shown.digest
        )
        may_edit = not (post.pending or bring_result)
        if may_edit and (await self._edit(user_id, post, draft, shown) or not is_playing):
            return
        # Only a first hand and a result are worth a notification that isn't a turn's one alert.
        notify = bring_result or (post.message_id is None and table.awaited_id != user_id)
        await self._send(user_id, post, draft, shown, alerts=False, silent=not notify)

    async def _edit(self, audience: int, post: Post, draft: Draft, shown: Shown) -> bool:
        """False if there is no message that can be edited."""
        if post.channel_id is None or post.message_id is None:
            return False
        if post.shown.digest != shown.digest:
            message = await self._means.painter.finish(replace(draft, ping=()))
            try:
                await self._means.rest.edit(post.channel_id, post.message_id, message)
            except faults.FAULTS as fault:
                if faults.needs_new_message(fault):
                    return False
                # It may have landed, so nothing is known of what the message says now.
                post.shown = replace(post.shown, digest="")
                raise
            finally:
                self._means.on_edited(self._table.id, audience)
            post.shown = shown
            self._unsaved.add(audience)
        return True

    async def _send(
        self, audience: int, post: Post, draft: Draft, shown: Shown, *, alerts: bool, silent: bool = False
    ) -> None:
        channel_id = post.channel_id = post.channel_id or await self._dm_channel(audience)
        is_repeat = post.pending is not None
        pending = post.pending = post.pending or Pending(secrets.token_hex(12), shown)
        message = await self._means.painter.finish(draft if alerts else replace(draft, ping=()))
        self._unsaved.add(audience)
        await self._save()
        try:
            message_id, content = await self._means.rest.send(
                channel_id, message, pending.nonce, silent=silent
            )
        except faults.FAULTS as fault:
            if faults.is_refusal(fault) and not is_repeat:
                post.pending = None
            raise
        # Discord answers a repeated nonce with the earlier message, which may show an earlier turn.
        is_earlier = is_repeat and pending.shown != shown and content.strip() != draft.text.strip()
        if post.message_id and post.shown.disposable:
            post.litter.append(post.message_id)
        post.message_id, post.shown, post.pending = message_id, pending.shown if is_earlier else shown, None
        self._unsaved.add(audience)
        if is_earlier and pending.shown.call != shown.call:
            await self._send(audience, post, draft, shown, alerts=alerts, silent=silent)
            return
        await self._save(self._note_announced if alerts else None)
        if is_earlier:
            await self._edit(audience, post, draft, shown)

    def _note_announced(self, moment: Moment) -> None:
        call = self._table.call
        self._means.service.apply(
            moment,
            self._table.id,
            lambda table, now: deadlines.note_announced(table, now, call),
            deliver=False,
        )
        deadlines.note_announced(self._table, moment, call)

    async def _dm_channel(self, user_id: int) -> int:
        known = await self._means.service.store.read(lambda db: people.dm_channel_id(db, user_id))
        if known is not None:
            return known
        opened = await self._means.rest.open_dm(user_id)
        await self._save(lambda moment: people.save_dm_channel_id(moment.db, user_id, opened))
        return opened

    async def _sweep(self, audience: int, post: Post) -> None:
        while post.litter and post.channel_id:
            if not await self._means.panels.delete_dm(post.litter[0]):
                try:
                    await self._means.rest.delete(post.channel_id, post.litter[0])
                except faults.FAULTS as fault:
                    if not faults.is_refusal(fault):
                        raise
                    log.warning("table %d: left an old message: %s", self._table.id, faults.describe(fault))
            del post.litter[0]
            self._unsaved.add(audience)

    async def _failed(self, audience: int, post: Post, fault: Exception) -> None:
        table, refused = self._table, faults.is_refusal(fault)
        self._unsaved.add(audience)
        self.outage |= not refused
        post.failures += 1
        wait = max(
            backoff(post.failures, *((2, 10 * MINUTE) if refused else (1, MINUTE))),
            getattr(fault, "retry_after", 0),
        )
        post.retry_at, outcome = self._clock.now() + wait, f"trying again in {wait:g} s"
        if audience != CHANNEL and faults.is_closed_inbox(fault):
            post.retry_at, post.pending, outcome = None, None, "no more DMs to them in this game"
            await self._close_inbox(audience)
        elif faults.code(fault) == faults.UNKNOWN_CHANNEL and audience == CHANNEL:
            post.retry_at, outcome = None, "ending the game"
            await upkeep.channel_deleted(self._means.service, table.venue.server_id, table.venue.channel_id)
        elif faults.code(fault) == faults.UNKNOWN_CHANNEL:
            self._posts[audience] = Post(failures=post.failures, retry_at=post.retry_at)
            await self._save(lambda moment: people.save_dm_channel_id(moment.db, audience, None))
        elif table.status is Status.ENDED and post.failures >= GIVE_UP_ON_ENDED_AFTER:
            post.retry_at, outcome = None, "giving up"
        where = "the channel" if audience == CHANNEL else "a DM"
        log.warning("table %d: couldn't update %s: %s; %s", table.id, where, faults.describe(fault), outcome)

    async def _close_inbox(self, user_id: int) -> None:
        def close(table: Table, _: Moment | None) -> None:
            if (seat := table.seat_of(user_id)) and seat.inbox is Inbox.OPEN:
                seat.inbox = Inbox.CLOSED_UNTOLD

        close(self._table, None)
        if self._table.seat_of(user_id) is None:
            self._posts[user_id] = Post()
        await self._save(
            lambda moment: self._means.service.apply(moment, self._table.id, close, deliver=False)
        )

    async def _save(self, also: Callable[[Moment], object] | None = None) -> None:
        def write(moment: Moment) -> None:
            for audience in self._unsaved:
                posts.save(moment.db, self._table.id, audience, self._posts[audience])
            if also:
                also(moment)

        await self._means.service.transact(write, durable=False)
        self._unsaved.clear()
