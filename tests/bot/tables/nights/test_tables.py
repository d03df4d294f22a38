"""What a night's tables offer, whom they alert, and how long they wait."""

import pytest

from bot.tables.core.clock import MINUTE
from bot.tables.timing import round_clock
from data.records import Ending
from tests.bot.rig import components, labels, refused, said
from tests.bot.tables.nights.test_night import Evening


@pytest.fixture
def evening(rig):
    return Evening(rig)


async def only_table(evening):
    (table,) = await evening.tables()
    evening.rig.table_id = table.id
    return table


def thread_of(rig, table):
    return next(each for each in rig.channel.threads if each.id == table.venue.channel_id)


def person_with(rig, user_id):
    return next(each for each in rig.people if each.id == user_id)


async def test_the_host_is_offered_only_leaving_and_cannot_unseat_a_rival(rig, evening):
    await evening.begin(4)
    table = await only_table(evening)
    host = person_with(rig, table.host_id)
    for _ in range(4):
        await (evening.turn(table.id) if (await rig.on_turn()).id == host.id else rig.wait(MINUTE + 1))
    assert [seat.missed for seat in (await rig.table()).seats] == [0, 1, 1, 1]
    more = (await host.user.click(rig.dms(host)[-1], label="More")).response
    assert labels(more)[-1] == "Leave the game…" and "Pause" not in labels(more)
    assert len(components(more)) == len(labels(more))
    assert "share one clock" in refused(await host.user.slash("aggravation pace", pace="relaxed"))
    thread = thread_of(rig, table)
    assert "Nobody is replaced" in refused(await rig.command(host, "aggravation replace", thread))
    assert len((await rig.table()).people) == 4


@pytest.mark.parametrize("game", ["cards", "dice"])
@pytest.mark.parametrize("inbox", ["closed", "off"])
async def test_without_dms_each_turn_is_a_mention(rig, evening, game, inbox):
    for person in rig.people[:2]:
        if inbox == "closed":
            rig.close_dms(person)
        else:
            await rig.command(person, "aggravation preferences", dms=False)
    await evening.begin(2, game=game)
    await only_table(evening)
    for _ in range(3):
        mark = rig.mark()
        await rig.wait(MINUTE + 1)
        assert "channel" in rig.alerts(await rig.on_turn(), mark)


async def test_overtime_lasts_until_the_turns_are_equal_however_long_that_is(rig, evening):
    await evening.begin(4, rounds=1, minutes=5)
    table = await only_table(evening)
    await evening.turn(table.id)
    await evening.time_up()
    rig.bot.app.tables.excuse(seconds=11 * MINUTE)
    await rig.wait(10 * MINUTE)
    for _ in range(3):
        assert not await rig.over()
        await evening.turn(table.id)
    assert (await rig.table()).ending is Ending.TIME_UP


async def test_someone_who_cannot_be_reached_holds_nobody_up(rig, evening):
    await evening.begin(4, rounds=1, minutes=5)
    table = await only_table(evening)
    shut_out = person_with(rig, table.seats[(table.game.turn + 1) % 4].user_id)
    rig.close_dms(shut_out)
    rig.env.inject_error("*", f"/channels/{table.venue.channel_id}/*", status=403, code=50013, times=None)
    await evening.turn(table.id)
    assert round_clock.unreached(await rig.table())
    await rig.wait(MINUTE)
    assert (await rig.on_turn()).id == shut_out.id
    await rig.wait(31)
    assert (await rig.on_turn()).id != shut_out.id


async def test_leaving_and_taking_the_seat_back_scores_nothing(rig, evening):
    await evening.begin(4, rounds=1)
    table = await only_table(evening)
    leaver, partner = person_with(rig, table.seats[0].user_id), table.seats[2].user_id
    await rig.command(leaver, "aggravation leave", thread_of(rig, table))
    await rig.command(leaver, "aggravation join", thread_of(rig, table))
    assert (await rig.table()).seat_of(leaver.id)
    await evening.play_out_round()
    guests = (await evening.stored()).guests
    assert guests[leaver.id].progress == 0 < guests[partner].progress
    assert "Rematch" not in labels(rig.post(thread_of(rig, table))) and "Replay" in labels(
        rig.post(thread_of(rig, table))
    )


@pytest.mark.slow
@pytest.mark.parametrize("fate", ["deleted", "deleted in downtime", "locked"])
async def test_a_thread_that_is_lost_between_rounds_is_replaced(rig, evening, fate):
    await evening.begin(5, rounds=2)
    lost, kept = (each.venue.channel_id for each in await evening.tables())
    for person in rig.people[:5]:
        await evening.tap(person, "Leave")
    for person in rig.people[:5]:
        await evening.tap(person, "Join")
    if fate == "locked":
        await rig.bot.get_channel(lost).edit(locked=True)
    elif fate == "deleted":
        rig.env.backend.delete_channel(lost)
    else:
        await rig.restart(while_down=lambda: rig.env.backend.delete_channel(lost))
    await rig.wait(MINUTE)
    first, second = (thread_of(rig, each) for each in await evening.tables())
    assert (first.id, first.name[:7], second.name[:7]) == (kept, "Table 2", "Table 3")


async def test_a_late_tap_by_someone_seated_does_not_keep_them_in_once_they_have_gone(rig, evening):
    await evening.begin(3, rounds=2)
    thread = thread_of(rig, await only_table(evening))
    assert "links to the tables" in refused(await evening.tap(rig.ann, "Join"))
    for person in (rig.ben, rig.ann):
        await rig.command(person, "aggravation leave", thread)
    assert "You're in" in said(await evening.tap(rig.ben, "Join"))
    await rig.command(rig.cat, "aggravation leave", thread)
    assert (await evening.stored()).here == [rig.ben.id]


async def test_a_leavers_side_gains_neither_a_substitute_nor_hints(rig, evening):
    await evening.begin(3)
    table = await only_table(evening)
    thread = thread_of(rig, table)
    leaver = next(each for index, each in enumerate(table.seats) if each.name and table.seats[index - 2].name)
    left = await rig.command(person_with(rig, leaver.user_id), "aggravation leave", thread)
    assert "scores nothing" in said(left)
    assert not any("asks for the seat" in each.content for each in rig.public(thread))
    assert "Latecomers" in refused(await rig.command(rig.dev, "aggravation join", thread))
    assert "Hints are off" in refused(await rig.command(await rig.on_turn(), "hint", thread))
