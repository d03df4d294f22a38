"""Invitations, friendlies, the list of games, and a server's records."""

import discord
import pytest

from bot.handlers import registration
from bot.tables.core.clock import DAY, HOUR
from data.records import Status
from tests.bot.rig import components, labels, refused, said


async def test_an_invitation_alerts_once_and_seats_nobody_unasked(rig):
    await rig.lobby(1)
    settings = await rig.settings_of(rig.ann)
    picker = f"ag:invite:{rig.table_id}"
    sent = (await rig.ann.select(settings, [rig.ben, rig.cat], custom_id=picker)).response
    answer = [each.json for each in rig.env.http_requests if each.path.endswith("/callback")][-1]
    assert sorted(map(int, answer["data"]["allowed_mentions"]["users"])) == [rig.ben.id, rig.cat.id]
    assert "invited already" in refused(await rig.ann.select(settings, [rig.ben], custom_id=picker))
    assert len((await rig.table()).seats) == 1
    await rig.wait(2 * DAY)
    await rig.ben.click(sent, label="Sit down")
    assert [seat.name for seat in (await rig.table()).seats] == ["Ann", "Ben"]
    await rig.wait(2 * DAY)
    await rig.cat.click(sent, label="No thanks")
    for _ in range(2):
        assert (await rig.table()).status is Status.LOBBY
        await rig.wait(36 * HOUR)
    assert await rig.over()


async def test_the_context_menu_opens_a_table_or_invites_to_the_one_here(rig):
    await rig.ann.context_menu(rig.channel, "Play Aggravation", rig.ben)
    await rig.cat.context_menu(rig.channel, "Play Aggravation", rig.dev)
    table = await rig.bot.app.tables.in_channel(rig.channel.id)
    assert ([seat.name for seat in table.seats], list(table.invited)) == (
        ["Ann", "Cat"],
        [rig.ben.id, rig.dev.id],
    )
    assert ["Sit down" in labels(each) for each in rig.public()] == [False, True, True]
    assert "Nobody new" in refused(await rig.ann.context_menu(rig.channel, "Play Aggravation", rig.ann))


async def test_a_host_need_not_sit(rig):
    await rig.lobby(1, sit=False, computers=2)
    assert "Host, not playing: **Ann**" in rig.post().content
    assert "at least one person" in refused(await rig.ann.click(rig.post(), label="Start"))
    await rig.ben.click(rig.post(), label="Join")
    assert "Only the host, Ann" in refused(await rig.ben.click(rig.post(), label="Start"))
    await rig.ann.click(rig.post(), label="Start")
    assert "aren't playing" in refused(await rig.command(rig.ann, "hand"))
    assert (await rig.on_turn(), rig.dms(rig.ann)) == (rig.ben, [])
    await rig.confirm_end(rig.ann)
    assert await rig.over()


async def test_a_standing_host_can_sit_again_or_go(rig):
    await rig.lobby(2)
    for leaves in (False, True):
        await rig.ann.click(await rig.settings_of(rig.ann), label="Host without playing")
        await rig.ann.click(rig.post(), label="Leave" if leaves else "Join")
        assert "not playing" not in rig.post().content
        assert (await rig.table()).host_id == (rig.ben if leaves else rig.ann).id


async def test_a_friendly_has_hints_for_partners_and_no_rating(rig):
    await rig.game(4, friendly=True)
    await rig.everyone_plays()
    assert "💡" in said(await rig.command(await rig.on_turn(), "hint"))
    await rig.win()
    assert not (await rig.standing(rig.ann)).is_rated
    assert "Friendlies: won 1 of 1" in said(await rig.command(rig.ann, "aggravation stats"))
    await rig.lobby(1)
    assert not (await rig.table()).options.friendly


async def test_my_games_lead_from_one_turn_to_the_next(rig):
    games = []
    for channel, turn in (
        (rig.channel, "blue"),
        *((rig.guild.create_text_channel(name), "orange") for name in ("den", "attic")),
    ):
        await rig.game(2, channel)
        await rig.arrange("K 9 9 9 9", turn=turn)
        await rig.wait(1)
        games.append(rig.table_id)
    listed = (await rig.ann.user.slash("aggravation games")).response
    assert [int(each["custom_id"].split(":")[2]) for each in components(listed)] == [
        games[1],
        games[2],
        games[0],
    ]
    first, second, _ = labels(listed)
    hand = (await rig.ann.user.click(listed, label=first)).response
    assert hand.content.startswith(f"-# **{first}**")
    played = (await rig.ann.user.click(hand, label="K out")).response
    onward = (await rig.ann.user.click(played, label=f"Your turn in {second}")).response
    assert onward.content.startswith(f"-# **{second}**")
    assert not any(
        "Your turn in" in each for each in labels((await rig.ann.user.click(onward, label="K out")).response)
    )
    assert len(rig.dms(rig.ann)) == 3
    assert len(labels((await rig.ann.user.slash("play", move="9")).response)) == 3
    assert said(await rig.command(rig.cat, "aggravation games")).count("waiting for Ben") == 3


async def test_a_game_of_another_server_opens_privately_and_lends_no_powers(rig):
    await rig.game(2)
    await rig.arrange("K 9 9 9 9", turn="blue")
    other = rig.env.create_guild("Work", owner=rig.ben.user)
    channel, boss = other.create_text_channel("general"), other.add_member(rig.ben.user, nick="Boss")
    await rig.env.settle()
    listed = (await boss.slash(channel, "aggravation games")).response
    opened = await boss.click(listed, label=labels(listed)[0])
    assert opened.ephemeral
    await boss.click(opened.response, label="K out")
    table = await rig.table()
    assert (table.turns_played, table.seat_of(rig.ben.id).name) == (1, "Ben")


async def test_months_head_to_head_and_levels(rig):
    for days in (0, 35, 0):
        await rig.wait(days * DAY)
        await rig.game(2)
        await rig.everyone_plays()
        await rig.win()
    await rig.game(1, computers=1, level="easy")
    await rig.win()
    board = (await rig.command(rig.cat, "aggravation leaderboard")).response
    assert "won 3 of 3" in board.content
    assert "1. **Ann**: won 2 of 2" in said(await rig.cat.click(board, label="This month"))
    assert "2. **Ben**: won 0 of 1" in said(
        await rig.command(rig.cat, "aggravation leaderboard", period="last_month")
    )
    await rig.wait(100 * DAY)
    record = said(await rig.command(rig.ann, "aggravation stats"))
    assert "- easy: won 1 of 1" in record and "- Ben: 3–0" in record


async def test_a_new_server_is_greeted_once_where_the_bot_may_post(rig):
    closed = {rig.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rig.env.backend.delete_channel(rig.channel.id)
    notices, rig.channel = (
        rig.guild.create_text_channel("notices", overwrites=closed),
        rig.guild.create_text_channel("chat"),
    )
    await rig.env.settle()
    for _ in range(2):
        rig.as_the_bot(rig.bot.dispatch, "guild_join", rig.bot.get_guild(rig.guild.id))
        await rig.env.settle()
        await rig.restart()
    (greeting,) = rig.public()
    assert rig.public(notices) == []
    assert "Start" in labels((await rig.ben.click(greeting, label="Open a game")).response)


@pytest.mark.parametrize(("allowed", "installs"), [({"0": {}}, [0]), ({"0": {}, "1": {}}, [0, 1])])
async def test_user_installs_are_registered_where_the_application_allows_them(rig, allowed, installs):
    rig.bot.application._integration_types_config = allowed
    assert await registration.register(rig.bot.tree)
    sent = rig.env.http_requests[-1].json
    assert {tuple(each["integration_types"]) for each in sent} == {tuple(installs)}
    assert not any(2 in each["contexts"] for each in sent)
