"""Looking things up: help, rules, records and replays."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.delivery.drawing import draw_replay
from bot.delivery.members import MOST_AT_ONCE
from bot.delivery.painter import attachment
from bot.handlers.ask import Ask, person_of
from bot.tables import lobby, seating
from bot.tables.moment import Refusal
from bot.wording import board, names, records, refusals, replies
from bot.wording.rules import how_to_play, table_rules
from data import people, tables
from data.records import Options, Status, Table
from engine.log import Entry, replay
from rendering import REPLAY_FILENAME, Scene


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
            await ask.private(replies.which_table(seated, "rules"))
            return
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
    rated = sorted(
        (each for each in standings if standings[each].is_rated), key=lambda each: -standings[each].rating
    )
    practised = sorted(
        (each for each in standings if standings[each].computer_games),
        key=lambda each: -standings[each].computer_wins,
    )
    candidates = list(dict.fromkeys([*rated[: MOST_AT_ONCE * 2 // 3], *practised[: MOST_AT_ONCE // 3]]))
    # The asker is surely a member, so an answer without them is no answer.
    found = await ask.app.members.find(
        server_id, list(dict.fromkeys([*candidates, ask.person.id])), most_requests=15
    )
    present = {
        user_id: person_of(member) for user_id, member in found.members.items() if user_id in standings
    }
    namesakes = Counter(each.name.casefold() for each in present.values())
    for user_id, person in present.items():
        name = f"{person.name} ({person.username})" if namesakes[person.name.casefold()] > 1 else person.name
        standings[user_id] = replace(standings[user_id], name=name)
    await ask.public(
        records.leaderboard([standings[each] for each in candidates if each not in found.departed])
    )


def _animate(table: Table, log: Sequence[Entry]) -> bytes:
    position = table.dealt.position
    scenes = [
        Scene(
            game.position,
            None if game.over else game.turn,
            board.names_on_turn(table, max(game.turns_played - 1, 0)),
            move,
        )
        for index, (game, move) in enumerate(replay(position.rules, position.colours, log))
        if move or not index
    ]
    return draw_replay(scenes)


async def replay_of(ask: Ask, table: Table | None) -> None:
    app = ask.app
    if table is None or table.status is not Status.ENDED or table.game is None:
        raise Refusal(refusals.NO_REPLAY)
    with app.replays.take(ask.person.id, table.venue.server_id):
        await ask.think()
        log = await app.store.read(lambda db: tables.read_log(db, table.id))
        loop = asyncio.get_running_loop()
        animation = await loop.run_in_executor(app.animator, _animate, table, log)
    await ask.private(
        records.replay_caption(table), attachment(animation, REPLAY_FILENAME, records.replay_alt_text(table))
    )


async def show_replay(ask: Ask) -> None:
    venue = ask.venue
    await replay_of(
        ask, await ask.app.store.read(lambda db: tables.last_game(db, venue.server_id, venue.channel_id))
    )
