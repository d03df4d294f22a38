"""From any state the people present can go on or free the channel, and a refusal's advice works."""

from datetime import timedelta

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.tables.core.clock import DAY, HOUR, MINUTE
from data import servers
from data.records import Ending, Options, Pace, Status
from data.servers import ServerSettings
from engine import Colour
from tests.bot.rig import labels, refused, said


@pytest.fixture
def manager(rig):
    return rig.member("Manager", manage_guild=True)


async def teams(rig):
    return {seat.name: seat.colour % 2 + 1 for seat in (await rig.table()).people}


async def test_a_silent_lobby_host_gives_way_to_the_longest_seated_person_present(rig):
    await rig.lobby(4)
    await rig.wait(29 * MINUTE)
    assert "Only the host, Ann," in refused(await rig.dev.click(rig.post(), label="Start"))
    await rig.wait(HOUR)
    await rig.cat.click(rig.post(), label="Team 1")
    assert "Only the host, Cat," in refused(await rig.dev.click(rig.post(), label="Start"))
    await rig.cat.click(rig.post(), label="Start")
    table = await rig.table()
    assert (table.status, table.host_id) == (Status.PLAYING, rig.cat.id)


async def test_a_host_who_is_away_passes_the_role_on_and_has_no_vote(rig):
    await rig.game(2, pace="live")
    await rig.everyone_plays()
    await rig.arrange("2 9 9 9 9")
    for _ in range(3):
        await rig.miss_turn()
        await rig.take_turn()
    assert (await rig.table()).host_id == rig.ben.id
    await rig.confirm_end(rig.ben, "Yes, end it")
    assert ((await rig.table()).ending, (await rig.standing(rig.ben)).games) == (Ending.STOPPED, 0)


@pytest.mark.parametrize("awaited", ["orange", "green"])
async def test_with_no_clock_a_silent_host_holds_nobody_up(rig, awaited):
    await rig.game(3, pace="untimed")
    await rig.arrange("2 9 9 9 9", turn=awaited)
    await rig.wait(HOUR)
    if awaited != "orange":
        # The host has had no turn to miss, so is alerted first.
        assert "Only the host" in refused(await rig.command(rig.cat, "aggravation replace"))
        await rig.wait(31 * MINUTE)
    await rig.command(rig.cat, "aggravation replace")
    table = await rig.table()
    assert (table.host_id, table.seat(Colour[awaited.upper()]).vacant) == (rig.cat.id, True)


async def test_a_moderator_can_do_all_that_a_host_can(rig):
    moderator = rig.member("Mod", manage_messages=True)
    await rig.lobby(2)
    for label in ("Add computer", "Quick game"):
        await moderator.click(await rig.settings_of(moderator), label=label)
    await moderator.click(rig.post(), label="Start")
    await rig.command(moderator, "aggravation pace", pace="live")
    await rig.command(rig.ben, "aggravation leave")
    await moderator.click((await rig.command(rig.cat, "aggravation join")).response, label="Yes, let them in")
    table = await rig.table()
    assert (table.host_id, table.options.pace, table.options.house) == (rig.ann.id, Pace.LIVE, {"quick"})
    assert [seat.name for seat in table.people] == ["Ann", "Cat"]


async def test_removing_the_host_leaves_a_host(rig):
    await rig.lobby(3)
    moderator = rig.member("Mod", manage_messages=True)
    settings = await rig.settings_of(moderator)
    await rig.command(rig.ann, "aggravation leave")
    await moderator.select(settings, [str(rig.ben.id)], custom_id=f"ag:remove:{rig.table_id}")
    assert (await rig.table()).host_id == rig.cat.id


async def test_anyone_can_free_a_channel_that_everyone_has_deserted(rig):
    await rig.game(1, computers=1, pace="live")
    for _ in range(3):
        await rig.miss_turn()
    assert "Only the host" in refused(await rig.command(rig.ben, "aggravation end"))
    await rig.wait(DAY)
    await rig.confirm_end(rig.ben)
    assert await rig.over()


async def test_tapping_a_full_team_swaps_and_spares_a_picked_colour(rig):
    await rig.lobby(4)
    await rig.command(rig.dev, "aggravation join", colour="yellow")
    for person, team in ((rig.ann, 1), (rig.ben, 1), (rig.cat, 2), (rig.dev, 2), (rig.ann, 2)):
        await person.click(rig.post(), label=f"Team {team}")
    assert await teams(rig) == {"Ann": 2, "Ben": 1, "Cat": 1, "Dev": 2}
    assert (await rig.table()).seat_of(rig.dev.id).colour is Colour.YELLOW


async def test_teams_can_be_swapped_in_a_rematch(rig):
    await rig.game(4)
    await rig.win()
    await rig.ann.click(rig.post(), label="Rematch")
    rig.table_id = (await rig.bot.app.tables.in_channel(rig.channel.id)).id
    await rig.ann.click(rig.post(), label="Team 2")
    assert await teams(rig) == {"Ann": 2, "Ben": 2, "Cat": 1, "Dev": 1}


@pytest.mark.parametrize("open_it", ["lobby", "game"])
async def test_votes_are_shown_and_counted_again_when_someone_leaves(rig, open_it):
    await getattr(rig, open_it)(4)
    for person in (rig.ben, rig.cat):
        await rig.confirm_end(person)
    assert "2 of 3" in rig.post().content
    await rig.command(rig.dev, "aggravation leave")
    assert (await rig.table()).ending is Ending.STOPPED


@pytest.mark.parametrize("waited", [0, DAY])
async def test_a_promised_seat_is_kept_for_a_day(rig, waited):
    await rig.game(2, pace="untimed")
    await rig.arrange("2 9 9 9 9", turn="blue")
    await rig.wait(HOUR)
    await rig.command(rig.ann, "aggravation replace", newcomer=rig.cat)
    await rig.wait(waited)
    answer = said(await rig.command(rig.ben, "aggravation join"))
    await rig.command(rig.cat, "aggravation join")
    assert ("kept for somebody else" in answer) == (not waited)
    assert (await rig.table()).seat(Colour.BLUE).name == ("Ben" if waited else "Cat")


@pytest.mark.parametrize("wish", [{}, {"colour": "green"}])
async def test_two_newcomers_get_two_free_seats(rig, wish):
    await rig.game(3)
    for person in (rig.ben, rig.cat):
        await rig.command(person, "aggravation leave")
    requests = [(await rig.command(each, "aggravation join", **wish)).response for each in rig.people[3:5]]
    for request in requests:
        await rig.ann.click(request, label="Yes, let them in")
    assert [seat.name for seat in (await rig.table()).seats] == ["Ann", "Dev", "Eve"]


async def test_joining_an_open_lobby_does_not_bring_back_old_defaults(rig, manager):
    await rig.lobby(1, pace="untimed")
    await rig.command(manager, "aggravation settings", pace="live")
    await rig.ben.click(rig.post(), label="Join")
    await rig.confirm_end(rig.ann)
    await rig.lobby(1)
    assert (await rig.table()).options.pace is Pace.LIVE


async def test_any_setting_can_be_reset(rig, manager):
    chosen = {
        "teams": True,
        "board": "star",
        "jokers": True,
        "keep_boards": True,
        "allow_channel": rig.channel,
    }
    await rig.command(manager, "aggravation settings", **chosen)
    for name in ("teams", "house_rules", "channels"):
        await rig.command(manager, "aggravation settings", reset=name)
    assert await rig.stored(servers.settings, rig.guild.id) == ServerSettings(
        Options(board=6), keep_boards=True
    )
    await rig.command(manager, "aggravation settings", reset="everything")
    assert await rig.stored(servers.settings, rig.guild.id) == ServerSettings()


@pytest.mark.parametrize("heard_of", [True, False])
async def test_losing_the_only_allowed_channel_is_said_with_the_way_out(rig, manager, heard_of):
    den = rig.guild.create_text_channel("den")
    await rig.command(manager, "aggravation settings", allow_channel=den)
    if heard_of:
        rig.env.backend.delete_channel(den.id)
        await rig.env.settle()
    else:
        await rig.restart(while_down=lambda: rig.env.backend.delete_channel(den.id))
    assert "have since been deleted" in refused(await rig.command(rig.ann, "aggravation new"))
    await rig.command(manager, "aggravation settings", allow_channel=rig.channel)
    await rig.lobby(1)
    assert "opened anywhere" in said(
        await rig.command(manager, "aggravation settings", remove_channel=rig.channel)
    )


async def test_with_threads_join_points_to_the_thread_and_a_rematch_gets_one(rig, manager):
    await rig.game(2)
    await rig.win()
    await rig.command(manager, "aggravation settings", threads=True)
    await rig.ann.click(rig.post(), label="Rematch")
    (thread,) = rig.channel.threads
    assert "Start" in labels(rig.post(thread))
    assert f"<#{thread.id}>" in refused(await rig.command(rig.cat, "aggravation join"))


async def test_leaving_by_dm_works_from_a_lobby_and_asks_which_of_several(rig):
    await rig.game(2, rig.guild.create_text_channel("den"))
    await rig.lobby(2)
    asked = await rig.ben.user.slash("aggravation leave")
    (lobby,) = [label for label in labels(asked.response) if label.endswith("#games in Family")]
    await rig.ben.user.click(asked.response, label=lobby)
    assert [seat.name for seat in (await rig.table()).people] == ["Ann"]
    assert len(await rig.bot.app.tables.seating(rig.ben.id)) == 1


@pytest.mark.parametrize("how", ["timed out", "shut out", "gone"])
async def test_someone_who_cannot_use_the_channel_is_left_out_of_a_rematch(rig, how):
    await rig.game(2)
    await rig.win()
    if how == "timed out":
        until = (rig.env.now() + timedelta(days=7)).isoformat()
        rig.env.backend.edit_member(rig.guild.id, rig.ben.id, {"timed_out_until": until})
    elif how == "shut out":
        hidden = Overwrite(rig.ben.id, type=1, allow=0, deny=discord.Permissions.view_channel.flag)
        rig.env.backend.set_overwrite(rig.channel.id, hidden)
    else:
        rig.guild.remove_member(rig.ben)
    await rig.env.settle()
    assert "elsewhere" in refused(await rig.ben.user.click(rig.dm(rig.ben), label="Rematch"))
    await rig.ann.click(rig.post(), label="Rematch")
    assert [seat.name for seat in (await rig.bot.app.tables.in_channel(rig.channel.id)).seats] == ["Ann"]


@pytest.mark.parametrize(("open_it", "idle"), [("lobby", 11 * HOUR), ("game", 13 * DAY)])
@pytest.mark.parametrize("dms", ["open", "closed", "off"])
async def test_with_mentions_off_a_warning_of_expiry_still_arrives(rig, open_it, idle, dms):
    await rig.command(rig.ann, "aggravation preferences", mentions=False, dms=dms != "off")
    if dms == "closed":
        rig.close_dms(rig.ann)
    await getattr(rig, open_it)(2, pace="untimed")
    before = rig.mark()
    await rig.wait(idle)
    assert rig.alerts(rig.ann, before)[-1] == ("dm" if dms == "open" else "channel")
    assert "⏳" in (rig.dm(rig.ann) if dms == "open" else rig.post()).content


async def test_with_mentions_off_and_dms_closed_a_turn_is_mentioned(rig):
    await rig.command(rig.ann, "aggravation preferences", mentions=False)
    rig.close_dms(rig.ann)
    await rig.game(2)
    before = rig.mark()
    await rig.arrange("2 9 9 9 9")
    assert rig.alerts(rig.ann, before) == ["channel"]
