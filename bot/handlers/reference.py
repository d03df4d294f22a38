"""Looking things up: help, rules, records and replays."""

import asyncio
from collections.abc import Sequence

import discord

from bot.delivery.painter import attachment
from bot.delivery.studio import draw_replay
from bot.handlers.ask import Ask
from bot.tables import lobby, seating
from bot.tables.moment import Refusal
from bot.wording import board, names, records, refusals
from bot.wording.rules import how_to_play, table_rules
from data import people, tables
from data.records import Options, Status, Table
from engine import Colour
from engine.log import Entry, replay
from rendering import REPLAY_FILENAME, Scene

MOST_REPLAYS_WAITING = 5


async def show_help(ask: Ask, table_id: str | None = None) -> None:
    await ask.private(how_to_play(int(table_id) if table_id else None))


async def rules_at(ask: Ask, table: Table) -> None:
    rules = table.game.position.rules if table.game else seating.rules_for(table.options, table.seats)
    await ask.private(table_rules(rules, table.options.pace, at_table=True))


async def show_rules(ask: Ask) -> None:
    options = Options()
    if ask.person.in_dm:
        seated = await ask.app.tables.seating(ask.person.id)
        if len(seated) > 1:
            raise Refusal(refusals.several_games(seated))
        table = next(iter(seated), None)
    else:
        venue = ask.venue
        table = await ask.app.tables.in_channel(venue.channel_id)
        options = await ask.app.store.read(lambda db: lobby.usual_options(db, venue))
    if table:
        await rules_at(ask, table)
    else:
        await ask.private(table_rules(seating.rules_for(options, []), options.pace, at_table=False))


async def stats(ask: Ask, person: discord.User | None = None) -> None:
    server_id, who = ask.venue.server_id, person or ask.interaction.user
    standing = await ask.app.store.read(lambda db: people.standing(db, server_id, who.id))
    await ask.private(records.stats(names.cleaned(who.display_name), standing))


async def leaderboard(ask: Ask) -> None:
    server_id = ask.venue.server_id
    standings = await ask.app.store.read(lambda db: people.standings(db, server_id))
    await ask.public(records.leaderboard(list(standings.values())))


def _animate(table: Table, log: Sequence[Entry], seat_names: tuple[tuple[Colour, str], ...]) -> bytes:
    position = table.dealt.position
    scenes = [
        Scene(game.position, None if game.over else game.turn, seat_names, move)
        for index, (game, move) in enumerate(replay(position.rules, position.colours, log))
        if move or not index
    ]
    return draw_replay(scenes)


async def replay_of(ask: Ask, table: Table | None) -> None:
    app = ask.app
    if table is None or table.status is not Status.ENDED or table.game is None:
        raise Refusal(refusals.NO_REPLAY)
    if app.replays_waiting >= MOST_REPLAYS_WAITING:
        raise Refusal(refusals.REPLAYS_BUSY)
    app.replays_waiting += 1
    try:
        await ask.think()
        log = await app.store.read(lambda db: tables.read_log(db, table.id))
        loop = asyncio.get_running_loop()
        animation = await loop.run_in_executor(app.animator, _animate, table, log, board.seat_names(table))
    finally:
        app.replays_waiting -= 1
    await ask.private(
        records.replay_caption(table), attachment(animation, REPLAY_FILENAME, records.replay_alt_text(table))
    )


async def show_replay(ask: Ask) -> None:
    venue = ask.venue
    await replay_of(
        ask, await ask.app.store.read(lambda db: tables.last_game(db, venue.server_id, venue.channel_id))
    )
