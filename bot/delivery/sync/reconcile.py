"""One pass over one table: deciding which audiences need a new message, an edit or an alert."""

from collections.abc import Mapping
from dataclasses import replace

from bot.delivery.sync.sender import Dependencies, Sender
from bot.tables.core.die import has_die
from bot.tables.timing import alerts, turn_clock
from bot.wording.game import history
from bot.wording.screens import board
from bot.wording.screens.hand import panel, request_for, unasked_dm
from bot.wording.text.draft import Draft
from bot.wording.text.language import speaking
from data.posts import CHANNEL, MENTION, Post, Shown, Stage
from data.records import Ending, Inbox, News, Pause, Seat, Status, Table


def _stage_of(table: Table, user_id: int) -> Stage:
    if table.seat_of(user_id) is None:
        return Stage.UNSEATED
    if table.game is None:
        return Stage.LOBBY
    return Stage.RESULT if table.status is Status.ENDED else Stage.HAND


def hand_shown(table: Table, user_id: int, digest: str, call: int = -1) -> Shown:
    seat, request = table.seat_of(user_id), request_for(table, user_id)
    hits_taken, asked_at = seat.hits_taken if seat else 0, request.asked_at + 1 if request else 0
    return Shown(digest, call, stage=_stage_of(table, user_id), hits_taken=hits_taken, asked_at=asked_at)


class Reconciliation:
    def __init__(
        self,
        dependencies: Dependencies,
        sender: Sender,
        table: Table,
        languages: Mapping[int, str],
        *,
        keep_boards: bool,
    ) -> None:
        self._clock, self._panels = dependencies.tables.clock, dependencies.panels
        self._sender = sender
        self._table = table
        self._posts = sender.posts
        self._languages = languages
        self._keep_boards = keep_boards
        self._has_one_board = table.game is not None and (
            table.options.one_board or turn_clock.is_solo(table)
        )
        self._hands: dict[tuple[int, bool], tuple[Draft, str]] = {}

    async def run(self, *, retry_now: bool) -> bool:
        """True if anything failed, and is to be tried again."""
        table = self._table
        if retry_now:
            for post in self._posts.values():
                post.retry_at = None
        self._sender.adopt_receipts()
        if by_answers := alerts.posts_due(table).keys() - {seat.user_id for seat in self._unalerted()}:
            await self._sender.note_alerted(by_answers)
        await self._alert_by_dm([seat for seat in self._unalerted() if alerts.prefers_dm(seat)])
        if table.venue.has_channel:
            await self._alert_in_channel()
        elif (stranded := self._unalerted()) and not any(map(alerts.takes_dms, stranded)):
            # Nothing can reach them, and the others must not wait for ever.
            await self._sender.note_alerted([seat.user_id for seat in stranded])
        await self._panels.refresh(table, self._languages)
        for user_id in sorted(
            table.members().keys() | self._posts.keys() - {CHANNEL, MENTION},
            key=lambda each: each != table.awaited_id,
        ):
            await self._sender.attempt(user_id, self._update_dm)
        return await self._sender.finish()

    async def _alert_in_channel(self) -> None:
        """The post, and a DM for whoever it could not alert."""
        await self._sender.attempt(CHANNEL, self._update_channel)
        if CHANNEL not in self._sender.put_off:
            if self._table.options.one_board or MENTION in self._posts:
                await self._sender.attempt(MENTION, self._update_mention)
            await self._alert_by_dm([seat for seat in self._unalerted() if alerts.takes_dms(seat)])

    def _unalerted(self) -> list[Seat]:
        calls = alerts.posts_due(self._table)
        return [
            seat
            for seat in alerts.to_alert(self._table)
            if seat.user_id and self._posts.setdefault(seat.user_id, Post()).alerted < calls[seat.user_id]
        ]

    async def _alert_by_dm(self, seats: list[Seat]) -> None:
        async def alert(audience: int, post: Post) -> None:
            await self._sender.send(audience, post, *self._hand(audience), alerting=(audience,))

        for seat in seats:
            if seat.user_id:
                await self._sender.attempt(seat.user_id, alert)

    async def _update_channel(self, audience: int, post: Post) -> None:
        table, seen = self._table, post.shown
        if table.pause is Pause.BOT_REMOVED or table.ending is Ending.CHANNEL_DELETED:
            post.to_delete.clear()
            return
        is_new_post = seen.post_number != table.post_number
        since = min(seen.turn, history.last_round(table)) if is_new_post else seen.since_turn
        # The post that gets through is the proof that the channel takes posts.
        draft = board.channel_post(replace(table, channel_refuses=False), self._clock, since)
        disposable = table.game is None or not self._keep_boards
        shown = Shown(draft.digest, table.post_number, table.turns_played, since, disposable)
        post.channel_id = table.venue.channel_id
        # Alone, a reminder is rare, and the fresh board is welcome.
        alerted = () if table.options.one_board and table.game else self._alerted_by(draft)
        may_edit = not ((is_new_post and not self._has_one_board) or post.pending or alerted)
        # A finished game's post is not worth posting again if someone has deleted it.
        if may_edit and (
            await self._sender.edit(audience, post, draft, shown)
            or (table.status is Status.ENDED and not is_new_post)
        ):
            return
        await self._sender.send(audience, post, draft, shown, alerting=alerted, silent=not alerted)

    def _alerted_by(self, draft: Draft) -> tuple[int, ...]:
        """Whoever can be neither mentioned nor sent a DM has asked for that, and the post is their alert."""
        return tuple(
            seat.user_id
            for seat in self._unalerted()
            if seat.user_id
            and not (seat.user_id in self._sender.put_off and alerts.prefers_dm(seat))
            and (seat.user_id in draft.ping or not alerts.takes_dms(seat))
        )

    async def _update_mention(self, audience: int, post: Post) -> None:
        table = self._table
        if table.pause is Pause.BOT_REMOVED:
            # The old one can be deleted only when the bot is back.
            return
        if post.message_id and post.shown.post_number != table.post_number:
            post.to_delete.append(post.message_id)
            post.message_id = None
        if table.game is None or not self._unalerted():
            return
        draft = board.mention(table, self._clock, board.channel_post(table, self._clock))
        if alerted := self._alerted_by(draft):
            post.channel_id = table.venue.channel_id
            await self._sender.send(
                audience, post, draft, Shown(draft.digest, table.post_number), alerting=alerted
            )

    def _hand(self, user_id: int) -> tuple[Draft, Shown]:
        # Whether the channel takes posts is the one thing that a pass can learn, and that a hand shows.
        key = user_id, self._table.channel_refuses
        if key not in self._hands:
            with speaking(self._languages[user_id]):
                draft = panel(self._table, user_id, self._clock)
                self._hands[key] = unasked_dm(self._table, user_id, draft), draft.digest
        draft, digest = self._hands[key]
        return draft, hand_shown(self._table, user_id, digest, self._table.post_number)

    def _is_news(self, user_id: int, post: Post, shown: Shown) -> bool:
        """Whether the DM needs a new message.

        An edit notifies nobody, and they may never look at the channel.
        """
        stage = shown.stage
        if stage is post.shown.stage:
            return shown.asked_at > post.shown.asked_at
        seat, past = self._table.seat_of(user_id), self._table.participant(user_id)
        if seat is None:
            return past is not None and past.left_because is News.REPLACED and post.message_id is not None
        if not self._table.venue.has_channel:
            return True
        return stage is Stage.HAND or (stage is Stage.RESULT and seat.plays_by_dm)

    def _channel_is_enough(self, seat: Seat) -> bool:
        """It is for a lobby and, since a roll is no secret, for a game with a die."""
        table = self._table
        is_on_the_board = has_die(table) and not (alerts.prefers_dm(seat) or table.channel_refuses)
        return table.venue.has_channel and (table.game is None or is_on_the_board)

    async def _update_dm(self, user_id: int, post: Post) -> None:
        table, seat = self._table, self._table.seat_of(user_id)
        if seat and not alerts.takes_dms(seat):
            if seat.inbox is not Inbox.OPEN:
                post.to_delete.clear()
            elif post.message_id:
                post.to_delete.append(post.message_id)
                post.message_id, post.shown = None, Shown()
            return
        if post.message_id is None and not post.pending and (seat is None or self._channel_is_enough(seat)):
            return
        draft, shown = self._hand(user_id)
        is_news = self._is_news(user_id, post, shown)
        # An edit would go unnoticed, so a hit gets a new message, without a sound.
        was_hit = (
            bool(seat and alerts.prefers_dm(seat) and not turn_clock.is_solo(table))
            and shown.hits_taken > post.shown.hits_taken
        )
        may_edit = not (post.pending or is_news or (was_hit and post.shown.digest != shown.digest))
        if may_edit and (
            await self._sender.edit(user_id, post, draft, shown) or shown.stage is not Stage.HAND
        ):
            return
        # Whoever is awaited has had their turn's one alert.
        await self._sender.send(
            user_id,
            post,
            draft,
            shown,
            silent=not is_news or (table.awaits(user_id) and not shown.asked_at),
        )
