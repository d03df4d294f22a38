"""What is said where a table has no channel, has lost it, or belongs to a game night."""

import pytest
from simcord import interactions

from bot.tables.hosting import lobby
from data.records import Ending, Options
from tests.bot.rig import refused, said
from tests.bot.tables.nights.test_night import Evening
from tests.bot.tables.people.test_told import by_dm


@pytest.fixture
def others_are_shut_out(monkeypatch):
    """Discord gives the permissions of each member whom a command names, and simcord leaves them out."""
    resolve = interactions.resolve_handle

    def with_no_permissions(actor, value, resolved, **where):
        resolve(actor, value, resolved, **where)
        resolved["members"][str(value.id)]["permissions"] = "0"

    monkeypatch.setattr(interactions, "resolve_handle", with_no_permissions)


async def until_ben_is_idle(rig):
    await rig.arrange("K 9 9 9 9")
    while not (await rig.table()).seat_of(rig.ben.id).missed:
        await rig.miss_turn()


async def test_nobody_is_told_to_watch_a_table_that_has_no_channel(rig):
    code, late = await by_dm(rig, 2, start=False, board="cross"), rig.people[4].user
    for person in (rig.cat, rig.dev):
        await person.user.slash("aggravation join", code=code)
    assert said(await late.slash("aggravation join", code=code)) == "The table is full."
    await rig.ann.user.slash("aggravation start")
    assert said(await late.slash("aggravation join", code=code)).endswith("nobody has left a seat.")


async def test_with_no_channel_the_host_is_asked_to_tell_a_newcomer(rig):
    code = await by_dm(rig, 2, pace="live")
    await until_ben_is_idle(rig)
    told = said(await rig.ann.user.slash("aggravation replace", player=rig.ben.user, newcomer=rig.dev.user))
    assert f"kept for <@{rig.dev.id}>" in told and code in told
    await rig.dev.user.slash("aggravation join", code=code)
    assert (await rig.table()).seat_of(rig.dev.id)


async def test_no_seat_is_kept_for_a_newcomer_who_cannot_see_the_channel(rig, others_are_shut_out):
    await rig.game(2, pace="live")
    await until_ben_is_idle(rig)
    assert "can't see" in refused(await rig.command(rig.ann, "aggravation replace", newcomer=rig.dev))
    assert (await rig.table()).seat_of(rig.ben.id)


async def test_a_deleted_channel_alerts_its_players(rig):
    await rig.game(2)
    before = rig.mark()
    rig.env.backend.delete_channel(rig.channel.id)
    await rig.wait(0)
    assert [rig.alerts(each, before) for each in (rig.ann, rig.ben)] == [["dm"], ["dm"]]
    assert "channel was deleted" in rig.dm(rig.ben).content


async def test_with_one_board_the_end_of_a_nights_round_alerts_its_players(rig):
    await rig.command(rig.member("Manager", manage_guild=True), "aggravation settings", one_board=True)
    evening = Evening(rig)
    await evening.begin(4, rounds=2, minutes=5)
    (table,) = await evening.tables()
    for _ in range(3):
        await evening.turn(table.id)
    await evening.time_up()
    before = rig.mark()
    await evening.turn(table.id)
    assert (await rig.table()).ending is Ending.TIME_UP
    assert all(rig.alerts(each, before) for each in rig.people[:4])


async def test_a_nights_table_by_dm_sets_nobodys_usual_rules(rig):
    rig.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=None)
    evening = Evening(rig)
    await evening.begin(2)
    (table,) = await evening.tables()
    assert not table.venue.has_channel
    assert await rig.stored(lobby.usual_options_by_dm, rig.ann.id) == Options()


async def test_a_nights_post_is_in_the_language_that_its_people_share(rig):
    for person in (rig.ann, rig.ben):
        await rig.command(person, "aggravation preferences", language="de")
    evening = Evening(rig)
    await evening.plan(0)
    for person, title in ((rig.ann, "Spieleabend"), (rig.ben, "Spieleabend"), (rig.cat, "Game night")):
        await person.click(evening.post, custom_id=f"ag:night:{evening.id}:join")
        assert title in evening.post.content
