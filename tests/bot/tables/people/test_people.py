"""Leaving, absence, replacing and ending."""

import pytest

from bot.tables.core.clock import DAY, HOUR, MINUTE
from bot.tables.core.transaction import Person
from bot.tables.play import turns
from data.records import Ending, Pause, PlayedBy, Status
from engine import Colour
from tests.bot.rig import faces, picks, refused, said


@pytest.mark.parametrize("turn", ["orange", "green"])
async def test_a_computer_takes_a_leavers_seat_and_the_host_role_passes(rig, turn):
    rig.bot.app.tables.computer_pause = 10
    await rig.game(3)
    await rig.arrange("2 9 9 9 9", turn=turn, orange=["home4"])
    before = (await rig.table()).game
    await rig.command(rig.ann, "aggravation leave")
    table = await rig.table()
    assert (table.game, table.host_id, table.seat(Colour.ORANGE).user_id) == (before, rig.ben.id, None)
    assert "Ben is now the host" in rig.post().content
    assert not faces(rig.dm(rig.ann).content)
    await rig.wait(10)
    assert await rig.on_turn() is rig.ben


async def test_leaving_with_a_draw_pending_draws_the_card(rig):
    await rig.game(2, draw="manual")
    person = await rig.take_turn()
    await rig.command(person, "aggravation leave")
    game = (await rig.table()).game
    assert (game.may_draw, len(game.hands[Colour.ORANGE]), len(game.hands[Colour.BLUE])) == (None, 5, 5)


async def test_a_leaver_can_take_back_that_seat_and_no_other(rig):
    await rig.game(3)
    for person in (rig.ben, rig.cat):
        await rig.command(person, "aggravation leave")
    assert "only seat you can take" in refused(await rig.command(rig.ben, "aggravation join", colour="blue"))
    assert "Green" in said(await rig.command(rig.ben, "aggravation join"))
    assert len(faces(rig.dm(rig.ben).content)) == 5


async def test_a_newcomer_needs_the_hosts_yes(rig):
    await rig.game(2)
    assert "nobody has left" in refused(await rig.command(rig.cat, "aggravation join"))
    await rig.command(rig.ben, "aggravation leave")
    refusal = (await rig.command(rig.dev, "aggravation join")).response
    await rig.ann.click(refusal, label="No")
    request = (await rig.command(rig.cat, "aggravation join")).response
    assert f"<@{rig.ann.id}>" in request.content
    assert "already asked" in refused(await rig.command(rig.cat, "aggravation join"))
    await rig.wait(10 * MINUTE)
    request = (await rig.command(rig.cat, "aggravation join")).response
    assert "Only the host" in refused(await rig.cat.click(request, label="Yes, let them in"))
    assert rig.dms(rig.cat) == []
    await rig.ann.click(request, label="Yes, let them in")
    assert [seat.name for seat in (await rig.table()).people] == ["Ann", "Cat"]
    assert len(faces(rig.dm(rig.cat).content)) == 5
    assert "someone else has it" in refused(await rig.command(rig.ben, "aggravation join"))


async def test_when_the_last_person_leaves_the_channel_is_free(rig):
    await rig.game(1, computers=1)
    await rig.command(rig.ann, "aggravation leave")
    assert "everyone left" in rig.post().content
    await rig.lobby(1)
    assert (await rig.table()).status is Status.LOBBY


@pytest.mark.parametrize(
    ("pace", "length", "warning"), [("live", 2 * MINUTE, 30), ("relaxed", DAY, 6 * HOUR)]
)
async def test_a_deadline_is_shown_reminded_once_and_played(rig, pace, length, warning):
    await rig.game(2, pace=pace)
    idler, before = await rig.on_turn(), rig.mark()
    assert f"<t:{int(rig.clock.wall() + length)}:R>" in rig.post().content
    await rig.wait(length - warning - 2)
    assert rig.alerts(idler, before) == []
    await rig.wait(3)
    await rig.wait(warning - 5)
    assert rig.alerts(idler, before) == ["channel"]
    assert (await rig.table()).turns_played == 0
    await rig.wait(5)
    assert [each.by for each in (await rig.table()).recent] == [PlayedBy.TIMEOUT]
    assert "time ran out" in rig.post().content


async def test_after_three_misses_the_computer_keeps_the_seat_until_they_act(rig):
    await rig.game(2, pace="live")
    await rig.arrange("2 9 9 9 9")
    for _ in range(3):
        await rig.miss_turn()
        await rig.take_turn()
    assert await rig.on_turn() is rig.ben
    assert (await rig.table()).recent[-1].by is PlayedBy.COMPUTER
    await rig.ann.user.click(rig.dm(rig.ann), label="I'm back")
    await rig.take_turn()
    assert await rig.on_turn() is rig.ann


async def test_with_everyone_away_the_game_pauses(rig):
    await rig.game(1, computers=1, pace="live")
    for _ in range(3):
        await rig.miss_turn()
    paused = await rig.table()
    await rig.wait(HOUR)
    assert (paused.pause, (await rig.table()).game) == (Pause.ALL_AWAY, paused.game)
    assert "everyone is away" in rig.post().content
    await rig.command(rig.ann, "hand")
    assert await rig.on_turn() is rig.ann
    assert (await rig.table()).pause is None


async def test_a_play_at_the_last_moment_beats_the_clock(rig, monkeypatch):
    await rig.game(2, pace="live")
    idler, scheduler = await rig.on_turn(), rig.bot.app.scheduler
    think = scheduler._choose

    async def play_while_the_computer_thinks(table, seat):
        person = Person(idler.id, idler.name)
        action = table.game.turn_view.actions[0]
        await rig.bot.app.tables.change(
            table.id, lambda table, now: turns.play(table, now, person, 0, action)
        )
        return await think(table, seat)

    monkeypatch.setattr(scheduler, "_choose", play_while_the_computer_thinks)
    await rig.miss_turn()
    table = await rig.table()
    assert [each.by for each in table.recent] == [PlayedBy.PERSON]
    assert [seat.missed for seat in table.seats] == [0, 0]


async def test_downtime_counts_against_nobody(rig):
    await rig.game(2, pace="live")
    await rig.wait(60)
    await rig.restart(down_for=30 * DAY)
    await rig.wait(50)
    assert (await rig.table()).turns_played == 0
    await rig.wait(15)
    assert (await rig.table()).turns_played == 1


async def test_the_clock_stands_while_the_gateway_is_down(rig):
    await rig.game(2, pace="live")
    await rig.bot.on_shard_disconnect(0)
    await rig.env.advance_time(200)
    await rig.bot.on_shard_resumed(0)
    await rig.env.advance_time(1)
    assert not (await rig.table()).reminded


async def test_the_clock_starts_only_when_the_turn_is_announced(rig):
    await rig.game(2, pace="live")
    rig.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await rig.take_turn()
    for _ in range(5):
        await rig.wait(HOUR)
    assert (await rig.table()).turns_played == 1
    assert rig.bot.app.courier.stalled
    rig.env.backend.faults.clear()
    await rig.wait(MINUTE)
    assert not rig.bot.app.courier.stalled
    await rig.wait(115)
    assert (await rig.table()).turns_played == 1
    await rig.wait(6)
    assert (await rig.table()).turns_played == 2


async def test_pause_resume_and_a_change_of_pace(rig):
    await rig.game(2, pace="live")
    assert "aren't playing" in refused(await rig.command(rig.cat, "aggravation pause"))
    await rig.command(rig.ben, "aggravation pause")
    await rig.wait(3 * HOUR)
    assert "Paused" in rig.post().content
    await rig.ann.click(rig.post(), label="Resume")
    await rig.wait(110)
    assert "Only the host" in refused(await rig.command(rig.ben, "aggravation pace", pace="untimed"))
    await rig.command(rig.ann, "aggravation pace", pace="untimed")
    await rig.wait(3 * DAY)
    assert (await rig.table()).turns_played == 0
    assert "Time's up" not in rig.post().content


async def test_replace_needs_a_missed_deadline_and_the_host_or_a_moderator(rig):
    moderator = rig.member("Mod", manage_messages=True)
    await rig.game(3, pace="live")
    await rig.arrange("2 9 9 9 9", turn="green")
    assert "missed a deadline" in refused(await rig.command(rig.ann, "aggravation replace"))
    await rig.miss_turn()
    assert "or a moderator" in refused(await rig.command(rig.cat, "aggravation replace"))
    assert "already seen a hand" in refused(
        await rig.command(moderator, "aggravation replace", newcomer=rig.cat)
    )
    await rig.command(moderator, "aggravation replace", player=rig.ben, newcomer=rig.dev)
    assert rig.dms(rig.dev) == []
    assert "Green" in refused(await rig.command(rig.dev, "aggravation join"))


async def test_untimed_a_seat_can_be_replaced_after_ten_minutes(rig):
    await rig.game(2, pace="untimed")
    await rig.arrange("2 9 9 9 9", turn="blue")
    await rig.wait(9 * MINUTE)
    assert "ten minutes" in refused(await rig.command(rig.ann, "aggravation replace"))
    await rig.wait(MINUTE)
    assert "computer now plays Blue" in said(await rig.command(rig.ann, "aggravation replace"))


async def test_end_asks_first_and_takes_a_majority(rig):
    await rig.game(4)
    assert "Only the host" in refused(await rig.command(rig.people[4], "aggravation end"))
    await rig.ann.click((await rig.command(rig.ann, "aggravation end")).response, label="Keep playing")
    for person in (rig.ben, rig.ben, rig.cat):
        await rig.confirm_end(person)
    assert "2 of 3" in rig.post().content
    await rig.confirm_end(rig.dev)
    assert (await rig.table()).ending is Ending.STOPPED
    assert not picks(rig.dm(rig.ann))


@pytest.mark.parametrize("is_host", [True, False])
async def test_the_host_or_a_moderator_ends_a_game_alone(rig, is_host):
    await rig.game(3)
    await rig.confirm_end(rig.ann if is_host else rig.member("Mod", manage_messages=True))
    assert "ended early" in rig.post().content


@pytest.mark.parametrize(
    ("open_it", "limit", "notice"), [("lobby", 12 * HOUR, HOUR), ("game", 14 * DAY, DAY)]
)
async def test_idle_tables_expire_with_notice(rig, open_it, limit, notice):
    await getattr(rig, open_it)(2, pace="untimed")
    before = rig.mark()
    await rig.wait(limit - notice)
    assert "⏳" in rig.post().content
    assert rig.alerts(rig.ann, before) == ["channel"]
    await rig.wait(notice - 5)
    assert not await rig.over()
    await rig.wait(5)
    (post,) = rig.public()
    assert "has expired" in post.content
    assert await rig.bot.app.tables.in_channel(rig.channel.id) is None


async def test_someone_gone_from_the_server_loses_the_seat_at_a_deadline(rig):
    await rig.game(2, pace="live")
    gone = await rig.on_turn()
    rig.guild.remove_member(gone)
    await rig.miss_turn()
    assert (await rig.table()).seat_of(gone.id) is None
    assert "no longer in the server" in rig.post().content


async def test_someone_gone_from_the_server_cannot_play_on_by_dm(rig):
    await rig.game(2)
    gone = await rig.take_turn("dm")
    await rig.take_turn()
    rig.guild.remove_member(gone)
    await rig.wait(HOUR)
    result = await gone.user.click(rig.dm(gone), custom_id=picks(rig.dm(gone))[0]["custom_id"])
    assert "no longer in that game's server" in refused(result)
    assert (await rig.table()).recent[2].by is PlayedBy.COMPUTER
    assert not faces(rig.dm(gone).content)
