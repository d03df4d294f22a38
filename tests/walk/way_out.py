"""From any state, the people present can go on, and can close the table."""

from bot.tables.core.clock import DAY
from data.records import Status
from tests.walk import errands, steps
from tests.walk.world import buttons

PATIENCE = 7
"""How many days people may wait for somebody silent. With twelve quiet hours, a three-day turn takes six."""


def _seated(table, present):
    return [seat.user_id for seat in table.people if seat.user_id in present]


def _at(table, present):
    """Those seated, and a host who isn't."""
    return _seated(table, present) + (
        [table.host_id] if table.standing_host and table.host_id in present else []
    )


async def _say(stage, user_id, table, name):
    return await steps.say(stage, user_id, table, f"aggravation {name}")


async def _try_to_start(stage, table, user_id):
    # Each computer changes the count of seats, and some count suits any rules.
    for _ in range(6):
        await _say(stage, user_id, table, "start")
        if stage.table(table.id).status is not Status.LOBBY:
            return
        posts = steps.posts_for(stage, table, user_id)
        if not await steps.tap_through(stage, user_id, posts, f"ag:settings:{table.id}", "ag:computer:"):
            return


async def _try_to_go_on(stage, table, present):
    awaited = steps.awaited(table)
    ready = [each for each in awaited if each in present]
    if ready and not table.pause:
        await errands.take_turn(stage, table, ready[0])
    elif table.status is Status.LOBBY or table.pause or awaited:
        for user_id in _at(table, present):
            if table.status is Status.LOBBY:
                await _try_to_start(stage, table, user_id)
            else:
                await _say(stage, user_id, table, "resume" if table.pause else "replace")
            if stage.table(table.id).status is not table.status:
                return
    else:
        await steps.clock_jump(stage, 6)
        await stage.settle()


async def goes_on(stage, table_id, present):
    """Whether a whole round gets played, or the table ends, with a wait only for someone who is absent."""
    table = stage.table(table_id)
    goal = table.turns_played + len(table.seats)
    is_anyone_absent = len(_seated(table, present)) < len(table.people)
    for day in range(PATIENCE + 1 if is_anyone_absent else 1):
        # In thirds, since whole days could all end in somebody's quiet hours.
        for _ in range(3 if day else 0):
            await steps.clock_jump(stage, DAY / 3)
            await stage.settle()
        for _ in range(2 * len(table.seats) + 3):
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


async def _is_left(stage, table_id, by):
    """With no channel there is no moderator, and nothing to free but each person's own seat."""
    for user_id in by:
        if (table := stage.table(table_id)).status is not Status.ENDED:
            await _say(stage, user_id, table, "leave")
    table = stage.table(table_id)
    return table.status is Status.ENDED or not _at(table, by)


async def _close_by_dm(stage, table_id, present):
    table = stage.table(table_id)
    players = _at(table, present)
    if len(players) == len(_at(table, stage.people)) and stage.rng.random() < 0.7:
        assert await is_freed(stage, table_id, players), "the players can't end their game"
        return
    assert await _is_left(stage, table_id, players), "a player can't leave"
    # Whoever had gone silent comes back to what remains.
    rest = _at(stage.table(table_id), stage.people)
    assert await is_freed(stage, table_id, rest), "the last players can't end their game"


async def check(stage):
    """Plays on at each open table and then ends it. At some, the host has gone silent."""
    if not stage.bot_in_server:
        await steps.remove_or_invite_bot(stage)
        await stage.settle()
    for table_id in [each.id for each in stage.open_tables()]:
        table = stage.table(table_id)
        reachable = {each for each in stage.people if stage.can_use(each, stage.place(table, each))}
        present = reachable - ({table.host_id} if stage.rng.random() < 0.5 else set())
        players = _seated(table, present)
        stage.steps.append(f"(table {table_id} is left to {[stage.people[each] for each in players]})")
        if players and not await goes_on(stage, table_id, present):
            assert await is_freed(stage, table_id, players), "the players can neither go on nor end the game"
        if not table.venue.has_channel:
            await _close_by_dm(stage, table_id, present)
            continue
        table = stage.table(table_id)
        players = _seated(table, present)
        by = (players if len(players) == len(table.people) else []) or [stage.moderator]
        assert await is_freed(stage, table_id, by), "the channel can't be freed"
