"""Nobody can erase a loss, or be given one that they did not play for."""

import pytest

from bot.tables.core.clock import DAY
from data.records import Ending
from tests.bot.rig import labels, refused, said


async def tallies(rig, *people):
    return [((record := await rig.standing(each)).games, record.wins) for each in people]


@pytest.mark.parametrize("as_moderator", [False, True])
async def test_ending_a_rated_game_alone_is_resigning(rig, as_moderator):
    if as_moderator:
        rig.people[1] = rig.ben = rig.member("Mod", manage_messages=True)
    ender, other = (rig.ben, rig.ann) if as_moderator else (rig.ann, rig.ben)
    await rig.game(2)
    await rig.everyone_plays()
    asked = (await rig.command(ender, "aggravation end")).response
    assert "counts as your loss" in asked.content
    assert labels(asked) == ["Resign", "Vote to end", "Keep playing"]
    await ender.click(asked, label="Resign")
    assert await tallies(rig, ender, other) == [(1, 0), (1, 1)]
    assert (await rig.standing(other)).rating > 1000 > (await rig.standing(ender)).rating
    assert "resigned" in rig.post().content


@pytest.mark.parametrize(
    ("count", "expected"), [(3, [(1, 0), (0, 0), (0, 0)]), (4, [(1, 0), (1, 1), (0, 0), (1, 1)])]
)
async def test_a_resignation_is_no_loss_for_anybody_else(rig, count, expected):
    await rig.game(count)
    await rig.everyone_plays()
    await rig.confirm_end(rig.ann, "Resign")
    assert await tallies(rig, *rig.people[:count]) == expected


async def test_a_vote_ends_it_with_no_result(rig):
    await rig.game(2)
    await rig.everyone_plays()
    await rig.confirm_end(rig.ann, "Vote to end")
    assert "1 of 2" in rig.post().content
    await rig.confirm_end(rig.ben)
    assert ((await rig.table()).ending, await tallies(rig, rig.ann, rig.ben)) == (
        Ending.STOPPED,
        [(0, 0)] * 2,
    )


async def test_an_old_yes_neither_erases_a_loss_nor_resigns_unwarned(rig):
    await rig.game(2)
    asked = (await rig.command(rig.ann, "aggravation end")).response
    await rig.everyone_plays()
    assert "counts as your loss" in said(await rig.ann.click(asked, label="Yes, end it"))
    assert not await rig.over()


async def test_a_moderator_who_is_not_playing_ends_it_with_no_result(rig):
    await rig.game(2)
    await rig.everyone_plays()
    await rig.confirm_end(rig.member("Mod", manage_messages=True), "Yes, end it")
    assert await tallies(rig, rig.ann, rig.ben) == [(0, 0)] * 2


@pytest.mark.parametrize(("preferences", "where"), [({}, "channel"), ({"mentions": False}, "dm")])
async def test_a_rematch_alerts_everyone_and_counts_only_once_they_play(rig, preferences, where):
    await rig.command(rig.ben, "aggravation preferences", **preferences)
    await rig.game(2)
    await rig.win()
    before = rig.mark()
    await rig.ann.click(rig.post(), label="Rematch")
    pinged = [user.id for user in rig.post().mentions]
    assert (pinged, rig.alerts(rig.ben, before)) == (
        ([rig.ben.id], []) if where == "channel" else ([], ["dm"])
    )
    rig.table_id = (await rig.bot.app.tables.in_channel(rig.channel.id)).id
    before = rig.mark()
    await rig.ann.click(rig.post(), label="Start")
    assert len(rig.alerts(rig.ben, before)) == 1
    assert "isn't a loss" in said(await rig.command(rig.ben, "aggravation leave"))
    await rig.win()
    assert await tallies(rig, rig.ben) == [(0, 0)]


async def test_only_those_who_leave_an_opponent_behind_lose(rig):
    await rig.game(3)
    await rig.everyone_plays()
    for person in (rig.ben, rig.cat, rig.ann):
        await rig.command(person, "aggravation leave")
    assert await tallies(rig, rig.ben, rig.cat, rig.ann) == [(1, 0), (1, 0), (0, 0)]


async def test_someone_replaced_is_told_why_the_cost_and_the_way_back(rig):
    await rig.game(2, pace="live")
    await rig.everyone_plays()
    await rig.arrange("2 9 9 9 9", turn="blue")
    await rig.miss_turn()
    before = rig.mark()
    public = (await rig.command(rig.ann, "aggravation replace")).response.message
    assert rig.alerts(rig.ben, before) == ["dm"]
    assert [user.id for user in public.mentions] == [rig.ben.id]
    for text in (public.content, rig.dm(rig.ben).content):
        assert all(
            part in text for part in ("kept waiting", "a loss unless you come back", "/aggravation join")
        )
    await rig.command(rig.ben, "aggravation join")
    await rig.confirm_end(rig.ann, "Vote to end")
    await rig.confirm_end(rig.ben)
    assert await tallies(rig, rig.ben) == [(0, 0)]


async def test_someone_who_only_took_over_a_seat_is_unranked(rig):
    await rig.game(2)
    await rig.everyone_plays()
    await rig.command(rig.ben, "aggravation leave")
    await rig.ann.click((await rig.command(rig.cat, "aggravation join")).response, label="Yes, let them in")
    await rig.everyone_plays()
    await rig.command(rig.cat, "aggravation leave")
    await rig.win()
    board = said(await rig.command(rig.ann, "aggravation leaderboard"))
    assert ("Ben" in board, "Cat" in board) == (True, False)
    assert "unranked" in refused(await rig.command(rig.cat, "aggravation stats"))


async def test_the_leaderboard_lists_present_members_by_their_present_names(rig):
    await rig.game(3)
    await rig.everyone_plays()
    await rig.win()
    rig.guild.remove_member(rig.ann)
    for person in (rig.ben, rig.cat):
        rig.rename(person, "Robin")
    await rig.wait(DAY)
    board = said(await rig.command(rig.dev, "aggravation leaderboard"))
    assert "Ann" not in board
    assert "Robin (Ben)" in board
    assert "Robin (Cat)" in board
