"""Game nights, as their organisers and guests meet them."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.tables.core.clock import DAY, HOUR, MINUTE
from bot.tables.nights import record
from bot.tables.results import standings
from data import nights, retention, tables
from data.night_records import Guest, Phase
from data.records import Ending
from tests.bot.rig import labels, refused, said


class Evening:
    def __init__(self, rig):
        self.rig, self.organiser = rig, rig.member("Olga", manage_events=True)

    async def ask(self, **options):
        return await self.rig.command(self.organiser, "aggravation night", **options)

    async def plan(self, count, when="in 30 minutes", **options):
        await self.ask(when=when, **options)
        self.id = (await self.coming())[-1].id
        for person in self.rig.people[:count]:
            await self.tap(person, "Join")

    async def begin(self, count, **options):
        await self.plan(count, **options)
        await self.tap(self.organiser, "Start now")

    async def coming(self):
        return await self.rig.stored(nights.coming, self.rig.guild.id)

    async def stored(self):
        return await self.rig.stored(nights.get, self.id)

    async def tables(self):
        return [await self.rig.stored(tables.get, each) for each in (await self.stored()).playing]

    @property
    def post(self):
        return [each for each in self.rig.public() if each.content.startswith("## 🌙")][-1]

    async def tap(self, person, label):
        return await person.click(self.post, label=label)

    async def turn(self, table_id):
        self.rig.table_id = table_id
        person = await self.rig.on_turn()
        await self.rig.tap_through(person.user, self.rig.dms(person)[-1])

    async def play_out_round(self):
        """Everyone plays once, and then time is up."""
        seated = await self.tables()
        for table in seated:
            for _ in table.people:
                await self.turn(table.id)
        await self.time_up()
        for table in seated:
            self.rig.table_id = table.id
            while not await self.rig.over():
                await self.turn(table.id)
        await self.rig.wait(0)

    async def time_up(self):
        """With nobody timed out on the way."""
        left = (await self.stored()).phase_ends_at - self.rig.clock.now()
        self.rig.bot.app.tables.excuse(seconds=left + MINUTE)
        await self.rig.wait(left)


@pytest.fixture
def evening(rig):
    return Evening(rig)


def mentions(rig, person, since=0):
    return rig.alerts(person, since).count("channel")


async def test_a_whole_night(rig, evening):
    await evening.plan(7, rounds=2, minutes=5)
    assert labels(evening.post) == ["Join", "Leave", "Start now", "Move or cancel…"]
    await rig.wait(20 * MINUTE)
    reminder = rig.post()
    assert [mentions(rig, each) for each in rig.people] == [1] * 7
    for person in rig.people[:5]:
        await person.click(reminder, label="I'm here")
    mark = rig.mark()
    await rig.wait(10 * MINUTE)
    first = await evening.tables()
    assert [len(each.people) for each in first] == [3, 2]
    assert all(f"<#{each.venue.channel_id}>" in evening.post.content for each in first)
    await evening.tap(rig.people[5], "Join")
    await evening.play_out_round()
    assert [mentions(rig, each, mark) for each in rig.people] == [1] * 5 + [0, 0]
    assert "**Round 2** starts" in evening.post.content

    await rig.wait(MINUTE)
    second = await evening.tables()
    assert [each.venue for each in second] == [each.venue for each in first]
    assert [len(each.people) for each in second] == [3, 3]
    await evening.play_out_round()
    night, final = await evening.stored(), rig.post()
    assert night.phase is Phase.FINISHED
    assert final.attachments and "Fay" in final.content and "Gus" not in final.content
    season = said(await rig.command(rig.ann, "aggravation leaderboard", period="season"))
    assert f"Ann · {night.guests[rig.ann.id].points}" in season


async def test_time_up_waits_for_equal_turns_after_a_warning_and_downtime_does_not_count(rig, evening):
    await evening.begin(4, rounds=1, minutes=5)
    (table,) = await evening.tables()
    for _ in range(2):
        await evening.turn(table.id)
    before = evening.post.content
    await rig.restart(down_for=2 * HOUR)
    assert not (await rig.table()).night.is_warned
    assert evening.post.content != before
    for turn in range(1, 13):
        await rig.wait(25)
        is_warned = "Time is up <t:" in rig.dms(await rig.on_turn())[-1].content
        assert is_warned == (25 * turn >= 3 * MINUTE)
        await evening.turn(table.id)
    for _ in range(2):
        assert (await rig.table()).night.is_time_up and not await rig.over()
        await evening.turn(table.id)
    assert (await rig.table()).ending is Ending.TIME_UP


async def test_a_win_scores_and_a_leaver_gets_nothing_though_their_partner_does(rig, evening):
    await evening.begin(4, rounds=2)
    (table,) = await evening.tables()
    rig.table_id, winner, leaver = table.id, table.seats[0].user_id, table.seats[2].user_id
    await evening.tap(next(each for each in rig.people if each.id == leaver), "Leave")
    marbles = len(table.game.position.marbles[0])
    home = [f"home{4 - index}" for index in range(marbles)]
    entry = table.game.position.rules.board.home_entry(table.seats[0].colour)
    await rig.arrange("A 9 9 9 9", orange=[entry, *home[:-1]], blue=home)
    await (await rig.on_turn()).user.slash("play", move="ace home")
    guests = (await evening.stored()).guests
    assert (guests[winner].points, guests[leaver].points) == (4 * marbles + 10, 0)
    await rig.wait(MINUTE)
    assert leaver not in (await evening.tables())[0].members()


@pytest.mark.parametrize("game", ["dice", "dog"])
async def test_a_round_with_a_die_or_an_exchange_is_scored(evening, game):
    await evening.begin(4, game=game, rounds=1)
    (table,) = await evening.tables()
    for _ in range(5):
        await evening.turn(table.id)
    await evening.play_out_round()
    assert (await evening.rig.table()).ending is Ending.TIME_UP
    assert all(each.progress for each in (await evening.stored()).guests.values())


async def test_the_silent_hold_nobody_up_and_nobody_can_stop_the_clock(rig, evening):
    await evening.begin(2)
    for command in ("pause", "end"):
        assert "share one clock" in refused(await rig.ann.user.slash(f"aggravation {command}"))
    await rig.wait(MINUTE)
    for _ in range(8):
        await rig.wait(31)
    await rig.wait(MINUTE)
    night = await evening.stored()
    assert (night.phase, night.round_number, night.here) == (Phase.FINISHED, 1, [])
    assert [each.points for each in night.guests.values()] == [0, 0]


async def test_quiet_hours_hold_back_nothing_for_those_who_are_here(rig, evening):
    hour = datetime.fromtimestamp(rig.clock.wall(), UTC).hour
    for person in rig.people[:2]:
        quiet = f"{(hour - 1) % 24:02}:00-{(hour + 3) % 24:02}:00"
        await rig.command(person, "aggravation preferences", quiet_hours=quiet, time_zone="UTC")
    await evening.begin(2)
    rig.table_id = (await evening.tables())[0].id
    assert sorted(rig.alerts(await rig.on_turn())) == ["channel", "dm"]


async def test_it_asks_for_the_zone_and_the_hour_and_can_be_moved_and_cancelled(rig, evening):
    olga = evening.organiser
    assert "No game night is planned" in said(await evening.ask())
    assert "Manage Events" in refused(await rig.command(rig.ann, "aggravation night", when="now"))
    asked = await olga.select(
        (await evening.ask(when="tomorrow at 8", game="keezen")).response, ["Asia/Tokyo"]
    )
    assert not rig.public()
    await olga.click(asked.response, label=labels(asked.response)[1])
    (night,) = await evening.coming()
    assert datetime.fromtimestamp(night.starts_on, ZoneInfo("Asia/Tokyo")).hour == 20
    assert "Keezen" in evening.post.content
    assert "Manage Events" in refused(await evening.tap(rig.ann, "Start now"))
    assert "needs two" in refused(await evening.tap(olga, "Start now"))
    form = await olga.click((await evening.tap(olga, "Move or cancel…")).response, label="Change the time")
    await olga.submit_modal(form, {"text": "in 3 days"})
    assert f"<t:{(await evening.coming())[0].starts_on:.0f}:F>" in evening.post.content
    assert (await evening.coming())[0].starts_on > night.starts_on
    deputy = rig.member("Mod", manage_messages=True)
    await deputy.click((await evening.tap(deputy, "Move or cancel…")).response, label="Cancel the night")
    assert "cancelled" in evening.post.content and not labels(evening.post)


async def test_the_97th_is_refused_and_a_long_list_can_be_read_in_full(rig, evening):
    await evening.plan(0)
    night = await evening.stored()
    night.guests = {number: Guest(f"Guest number {number} of many") for number in range(1, 96)}
    await rig.bot.app.tables.transact(lambda txn: record.save(txn, night))
    await evening.tap(rig.ann, "Join")
    assert "full" in refused(await evening.tap(rig.ben, "Join"))
    assert "Ann" not in evening.post.content
    assert "Ann" in said(await evening.tap(rig.ben, "Show everyone"))


async def test_a_missing_permission_is_named_at_once(rig, evening):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    channel = rig.guild.create_text_channel("strict", overwrites={rig.guild.default_role: denied})
    answer = await rig.command(evening.organiser, "aggravation night", channel, when="now")
    assert "Create Public Threads" in refused(answer)
    assert not await evening.coming()


async def test_a_server_has_five_nights_at_most(evening):
    for _ in range(5):
        await evening.ask(when="in 2 days")
    assert "5 game nights" in refused(await evening.ask(when="in 2 days"))


async def test_a_weekly_night_keeps_its_hour_and_stops_after_three_empty_ones(rig, evening):
    paris = ZoneInfo("Europe/Paris")
    await rig.wait(datetime(2031, 3, 18, tzinfo=paris).timestamp() - rig.clock.wall())
    await rig.command(evening.organiser, "aggravation preferences", time_zone="Paris")
    await evening.plan(0, when="Friday 8pm", weekly=True)
    starts = []
    while coming := await evening.coming():
        starts.append(f"{datetime.fromtimestamp(coming[0].starts_on, paris):%d %H:%M%z}")
        await rig.wait(coming[0].starts_on - rig.clock.wall())
        await rig.wait(1)
        await rig.wait(1)
    assert starts == ["21 20:00+0100", "28 20:00+0100", "04 20:00+0200"]
    assert "won't plan another" in rig.post().content


@pytest.mark.parametrize(("late", "notice"), [(30 * MINUTE, "I'm here"), (61 * MINUTE, "offline")])
async def test_a_start_missed_in_downtime(rig, evening, late, notice):
    await evening.plan(2)
    await rig.restart(down_for=30 * MINUTE + late)
    await rig.wait(1)
    assert notice in rig.post().content


@pytest.mark.parametrize(("down_for", "reminders"), [(30, 1), (9 * MINUTE, 2), (40 * MINUTE, 2)])
async def test_downtime_after_the_reminder_costs_nobody_their_seat(rig, evening, down_for, reminders):
    await evening.plan(3)
    await rig.wait(20 * MINUTE)
    await rig.ann.click(rig.post(), label="I'm here")
    await rig.restart(down_for=down_for)
    await rig.wait(max(10 * MINUTE - down_for, 0) if reminders == 2 else 9 * MINUTE)
    await rig.ben.click(rig.post(), label="I'm here")
    assert [mentions(rig, each) for each in rig.people[:3]] == [1, reminders, reminders]
    await rig.wait(3 * MINUTE)
    (table,) = await evening.tables()
    assert {each.name for each in table.people} == {"Ann", "Ben"}


async def test_a_deleted_post_and_thread_come_back_and_forgetting_leaves_no_trace(rig, evening):
    await evening.begin(6, rounds=2)
    lost, kept = await evening.tables()
    await rig.member("Mod", manage_messages=True).delete(evening.post)
    rig.env.backend.delete_channel(lost.venue.channel_id)
    await rig.wait(0)
    for person in (next(each for each in rig.people if each.id == kept.people[0].user_id), evening.organiser):
        asked = (await rig.command(person, "aggravation forget-me")).response
        await person.click(asked, label=labels(asked)[0])
        assert not await rig.stored(nights.naming, person.id)
    await rig.wait(0)
    assert kept.people[0].name not in evening.post.content
    await evening.play_out_round()
    await rig.wait(MINUTE)
    second = await evening.tables()
    assert sum(len(each.people) for each in second) == 5
    assert all(each.venue.has_channel and each.venue != lost.venue for each in second)


async def test_with_no_threads_or_channel_the_night_goes_on_by_dm(rig, evening):
    await evening.plan(2, rounds=1)
    rig.env.inject_error("*", f"/channels/{rig.channel.id}/*", status=403, code=50013, times=None)
    await evening.tap(evening.organiser, "Start now")
    assert not (await evening.tables())[0].venue.has_channel
    await evening.play_out_round()
    assert (await evening.stored()).phase is Phase.FINISHED


async def test_the_season_is_the_best_six_of_this_quarter_and_old_nights_go(rig, evening):
    await evening.plan(0)
    night, today = await evening.stored(), datetime(2031, 6, 30, tzinfo=UTC).timestamp()

    def play(db):
        for week in range(15):
            night.id, night.ended_on = week, today - 7 * DAY * week - DAY
            night.guests = {1: Guest("Ann", rounds_played=1, points=week)}
            nights.save(db, night, None, None)
        retention.purge_some(db, today + 2 * DAY)
        return standings.season(db, rig.guild.id, today), nights.get(db, 14), nights.get(db, 13)

    season, purged, kept = await rig.store.write(play)
    assert season == {1: ("Ann", sum(range(7, 13)))}
    assert kept and not purged
