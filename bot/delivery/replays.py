"""Making a finished game's animation, one at a time."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace

from bot.delivery.transport.messages import attachment
from bot.delivery.transport.responses import Responder
from bot.delivery.workers.drawing import DrawingFailed, draw_replay
from bot.delivery.workers.fair_queue import FairQueue
from bot.tables.runtime.service import Tables
from bot.wording.game import pictures, unpictured
from bot.wording.pages import records
from bot.wording.text.draft import lines
from data import people, tables
from data.records import Table
from engine.log import Entry, replay
from rendering import REPLAY_FILENAME, Scene


def _animate(table: Table, log: Sequence[Entry], bold: bool) -> bytes:
    position = table.dealt.position
    scenes = [
        Scene(
            game.position,
            None if game.over else game.turn,
            last_move=move,
            bold=bold,
            words=pictures.words(),
            **pictures.players_on_turn(table, max(game.turns_played - 1, 0)),
        )
        for index, (game, move) in enumerate(replay(position.rules, position.colours, log))
        if move or not index
    ]
    return draw_replay([*scenes[:-1], replace(scenes[-1], winners=table.winners)])


class Replays:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._queue = FairQueue()
        self._thread = ThreadPoolExecutor(1, "replays")

    async def send(self, answer: Responder, table: Table, user_id: int) -> None:
        with self._queue.take(user_id, table.venue.server_id):
            await answer.defer(thinking=True)
            log = await self._tables.read(tables.read_log, table.id)
            wants = await self._tables.read(people.preferences, user_id)
            in_their_language = copy_context().run
            try:
                animation = await asyncio.get_running_loop().run_in_executor(
                    self._thread, in_their_language, _animate, table, log, wants.bold_marbles
                )
            except DrawingFailed as failure:
                logging.getLogger(__name__).warning("table %d: no replay: %s", table.id, failure)
                await answer.private(lines(records.replay_caption(table), unpictured.no_replay()))
                return
        file = attachment(animation, REPLAY_FILENAME, records.replay_alt_text(table))
        await answer.private(records.replay_caption(table), file)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
