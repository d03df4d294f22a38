"""From any state, the people present can go on, and can free the channel."""

from bot.tables.clock import DAY
from data.records import Status
from tests.loopback.people import buttons
from tests.walk import steps

PATIENCE = 4
"""How many days people may have to wait for somebody who has gone silent."""


def _seated(table, present):
    return [seat.user_id for seat in table.people if seat.user_id in present]


async def _say(stage, user_id, table, name, options=()):
    return await steps.answer_to(
        stage, stage.command(user_id, table.venue.channel_id, f"aggravation {name}", options)
    )


async def _try_to_go_on(stage, table, present):
    if table.status is Status.LOBBY:
        for user_id in _seated(table, present):
            # Each computer changes the count of seats, and some count suits any rules.
            for _ in range(6):
                await _say(stage, user_id, table, "start")
                posts = stage.discord.visible(table.venue.channel_id)
                adding = [(post, each) for post in posts for each in buttons(post, f"ag:computer:{table.id}")]
                if not adding:
                    return
                await steps.answer_to(stage, stage.tap(user_id, *adding[-1]))
    elif table.awaited_id in present and not table.pause:
        await steps.take_turn(stage, table)
    elif table.pause or table.awaited_id:
        for user_id in _seated(table, present):
            await _say(stage, user_id, table, "resume" if table.pause else "replace")
    else:
        await steps.clock_jump(stage, 6)
        await stage.settle()


async def goes_on(stage, table_id, present):
    """Whether a whole round gets played, or the table ends, with a wait only for someone who is absent."""
    table = stage.table(table_id)
    goal = table.turns_played + len(table.seats)
    is_anyone_absent = len(_seated(table, present)) < len(table.people)
    for day in range(PATIENCE + 1 if is_anyone_absent else 1):
        if day:
            await steps.clock_jump(stage, DAY)
            await stage.settle()
        for _ in range(len(table.seats) + 3):
            table = stage.table(table_id)
            if table.status is Status.ENDED or table.turns_played >= goal:
                return True
            await _try_to_go_on(stage, table, present)
    return False


async def is_freed(stage, table_id, by):
    for user_id in by:
        table = stage.table(table_id)
        if table.status is not Status.ENDED:
            question = await _say(stage, user_id, table, "end")
            for yes in buttons(question, "ag:end:")[:1]:
                await steps.answer_to(stage, stage.tap(user_id, question, yes))
    return stage.table(table_id).status is Status.ENDED


async def check(stage):
    """Plays on at each open table and then ends it. At some, the host has gone silent."""
    if not stage.bot_in_server:
        await steps.remove_or_invite_bot(stage)
        await stage.settle()
    for table_id in [each.id for each in stage.open_tables()]:
        table = stage.table(table_id)
        present = stage.members - ({table.host_id} if stage.rng.random() < 0.5 else set())
        players = _seated(table, present)
        stage.steps.append(f"(table {table_id} is left to {[stage.people[each] for each in players]})")
        if players and not await goes_on(stage, table_id, present):
            assert await is_freed(stage, table_id, players), "the players can neither go on nor end the game"
        table = stage.table(table_id)
        players = _seated(table, present)
        by = players if len(players) == len(table.people) else [stage.moderator]
        assert await is_freed(stage, table_id, by), "the channel can't be freed"
