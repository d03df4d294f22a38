"""Carrying out what falls due: computer turns, reminders, timeouts and expiry."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor

from bot.tables import deadlines, exchange, presence, seats, turns, waiting
from bot.tables.deadlines import Due
from bot.tables.moment import Moment
from bot.tables.refusal import Refusal
from bot.tables.service import Tables
from bot.tables.workers import Workers
from data import tables
from data.records import Ending, News, PlayedBy, Seat, Status, Table
from engine import Action, Give
from engine.players import Level, choose

log = logging.getLogger(__name__)

_LONGEST_HURRY = 1
_IN_A_TURN = (Due.AUTOMATIC_TURN, Due.REMINDER, Due.TIMEOUT, Due.END_OF_QUIET_HOURS)

IsMember = Callable[[int, int], Awaitable[bool | None]]
"""Whether a person, the second id, is still in a server. None when Discord can't be reached."""


class Scheduler:
    def __init__(self, service: Tables, is_member: IsMember, thinker: Executor, rng: random.Random) -> None:
        """The executor is where computer players choose their plays."""
        self._service = service
        self._is_member = is_member
        self._executor = thinker
        self._rng = rng
        self.workers = Workers(self._run, service.clock, log)
        service.listeners.append(self._on_change)

    async def tick(self) -> None:
        now = self._service.clock.now()
        for table_id in await self._service.store.read(lambda db: tables.ids_due(db, now)):
            self.workers.start(table_id)

    def is_hurrying(self, table: Table) -> bool:
        """Whether computers are about to play, with no pause, for one person who needn't see each move."""
        return waiting.is_solo(table) and self._due(table, self._service.clock.now()) is Due.AUTOMATIC_TURN

    async def caught_up(self, table: Table) -> Table:
        """The table once the turns that `is_hurrying` for have been played."""
        if not self.is_hurrying(table):
            return table
        self.workers.start(table.id)
        await self.workers.finished(table.id, _LONGEST_HURRY)
        return await self._service.get(table.id)

    def _due(self, table: Table, now: float) -> Due | None:
        coming = deadlines.next_due(table, self._service.computer_pause)
        if coming is None or coming[0] > now:
            return None
        return None if coming[1] is Due.TIMEOUT and self._service.is_excused(table.id) else coming[1]

    def _on_change(self, table: Table) -> None:
        if self._due(table, self._service.clock.now()):
            self.workers.request(table.id)

    async def _run(self, table_id: int) -> None:
        try:
            seen = await self._service.get(table_id)
        except Refusal:
            return
        due = self._due(seen, self._service.clock.now())
        if due is None:
            return
        if seen.game and seen.game.to_give and due in _IN_A_TURN:
            await self._run_exchange(seen, due)
            return
        action: Action | None = None
        in_server: bool | None = True
        if due is Due.TIMEOUT and seen.awaited_id is not None and seen.venue.has_channel:
            in_server = await self._is_member(seen.venue.server_id, seen.awaited_id)
        if in_server is None:
            # Then their play can't reach us either.
            self._service.excuse(table_id)
            return
        if due in (Due.TIMEOUT, Due.AUTOMATIC_TURN):
            action = await self._choose(seen, seen.seat(seen.dealt.turn))

        def carry_out(table: Table, moment: Moment) -> None:
            # Someone may have played, paused or come back while the computer was thinking.
            if self._due(table, moment.now) is not due or table.call != seen.call:
                return
            if not in_server:
                seats.vacate(table, moment, table.seat(table.dealt.turn), News.LEFT_SERVER)
            elif action is not None:
                _take_turn(table, moment, action, timed_out=due is Due.TIMEOUT)
            else:
                _keep_time(table, moment, due)

        await self._service.change(table_id, carry_out)

    async def _run_exchange(self, seen: Table, due: Due) -> None:
        """Everything of that kind that is due, together, so that those who are reminded share a post."""

        def seats_due(table: Table, now: float) -> list[Seat]:
            is_on = (
                table.status is Status.PLAYING and not table.pause and table.turns_played == seen.turns_played
            )
            return [
                seat
                for when, kind, seat in deadlines.due_in_exchange(table)
                if is_on and kind is due and when <= now
            ]

        givers = (
            seats_due(seen, self._service.clock.now()) if due in (Due.TIMEOUT, Due.AUTOMATIC_TURN) else []
        )
        gifts = {seat.colour: await self._choose(seen, seat) for seat in givers}

        def carry_out(table: Table, moment: Moment) -> None:
            for seat in seats_due(table, moment.now):
                if isinstance(gift := gifts.get(seat.colour), Give):
                    if due is Due.TIMEOUT:
                        presence.note_missed_turn(table, seat)
                    turns.give(table, moment, gift)
                elif due in (Due.REMINDER, Due.END_OF_QUIET_HOURS):
                    exchange.alert_again(table, moment, seat, is_reminder=due is Due.REMINDER)

        await self._service.change(seen.id, carry_out)

    async def _choose(self, table: Table, seat: Seat) -> Action:
        # Someone's own cards are played for them well, whatever level their opponents have.
        level = Level(seat.level) if seat.user_id is None else Level.NORMAL
        return await asyncio.get_running_loop().run_in_executor(
            self._executor, choose, level, table.dealt.view(seat.colour), self._rng
        )


def _take_turn(table: Table, moment: Moment, action: Action, *, timed_out: bool) -> None:
    seat = table.seat(table.dealt.turn)
    by = PlayedBy.COMPUTER if seat.user_id is None or seat.away else PlayedBy.PREFERENCE
    if seat.holiday_ends_at is not None:
        by = PlayedBy.HOLIDAY
    if timed_out:
        by = PlayedBy.TIMEOUT
        presence.note_missed_turn(table, seat)
    turns.lay(table, moment, action, by)


def _keep_time(table: Table, moment: Moment, due: Due) -> None:
    """The end of a holiday needs nothing here: any change at all brings the person back."""
    if due is Due.REMINDER:
        waiting.remind(table, moment)
    elif due is Due.EXPIRY_WARNING:
        waiting.warn_of_expiry(table)
    elif due is Due.END_OF_QUIET_HOURS:
        waiting.release_alert(table, moment)
    elif due is Due.EXPIRY:
        turns.end(table, moment, Ending.EXPIRED)
