"""Races that the walk came upon, each made to happen every time. The bot's clock stands still."""

import asyncio
from copy import deepcopy

from tests.loopback.latency import Delay
from tests.loopback.people import buttons
from tests.loopback.process import until
from tests.walk.steps import STRING, answer_to, options, say


async def lobby_by_dm(stage, count, **given):
    host, *guests = [*stage.people][:count]
    dm = stage.discord.dm_channels[host]
    await answer_to(stage, stage.command(host, dm, "aggravation new", options(**given)))
    (table,) = stage.tables()
    code = [{"name": "code", "type": STRING, "value": table.join_code}]
    for each in guests:
        await answer_to(stage, stage.command(each, stage.place(table, each), "aggravation join", code))
    return stage.table(table.id)


async def game_by_dm(stage, count):
    table = await lobby_by_dm(stage, count)
    await say(stage, table.host_id, table, "aggravation start")
    return stage.table(table.id)


async def test_a_tap_that_crosses_leaving_a_lobby_by_dm_leaves_one_lobby(stage):
    table = await lobby_by_dm(stage, 2, teams=True)
    guest = [*stage.people][1]
    (lobby,) = deepcopy(stage.dms(guest))
    for verb in ("leave", "team"):
        await answer_to(stage, stage.tap(guest, lobby, buttons(lobby, f"ag:{verb}:")[0]))
    assert stage.table(table.id).seat_of(guest)
    assert len([each for each in stage.dms(guest) if buttons(each, "ag:start:")]) == 1


async def test_a_refresh_that_crosses_the_play_before_does_not_hold_up_the_turn(stage):
    table = await game_by_dm(stage, 4)
    order, mover = [table.seat(each).user_id for each in table.game.position.colours], table.awaited_id
    following = order[(order.index(mover) + 1) % len(order)]
    (waiting,), (hand,) = stage.dms(following), stage.dms(mover)
    refreshing, editing = (
        Delay("PATCH", "/webhooks", back=asyncio.Event()),
        Delay("PATCH", "/channels", back=asyncio.Event()),
    )
    stage.discord.delays += [refreshing, editing]

    await stage.tap(following, waiting, buttons(waiting, "ag:show:")[0])
    await until(lambda: not refreshing.times)
    play = next(each for each in buttons(hand, "ag:pick:") if not each["label"].endswith("…"))
    await stage.tap(mover, hand, play)
    # Delivery has passed over the next player, and is busy with an onlooker when both answers land.
    await until(lambda: not editing.times)
    refreshing.back.set()
    await until(lambda: not stage.is_handling)
    editing.back.set()
    await stage.settle()

    (alert,) = stage.dms(following)
    assert alert["id"] != waiting["id"]
    assert buttons(alert, f"ag:pick:{table.id}:1:")
