"""The clock's promises as players meet them: what is on screen, what makes a sound, and who loses what."""

import asyncio
import re
import shutil

import pytest

from bot.tables.core.clock import DAY, HOUR, MINUTE, Clock
from bot.tables.runtime import listeners, scheduler
from bot.tables.runtime.service import Tables
from bot.tables.timing import countdown
from bot.tables.timing.paces import TURN_LIMITS
from data import heartbeat, tables
from data.records import PlayedBy, Status
from data.store import Store
from tests.bot.rig import refused, said
from tests.data.make_fixture import RELEASED

SILENT = 4096


async def go_to(rig, hour):
    await rig.wait((hour * HOUR - rig.clock.wall()) % DAY)


async def sleeps(rig, *people):
    for person in people:
        await rig.command(person, "aggravation preferences", quiet_hours="22-7", time_zone="UTC")


def shown(message):
    return int(re.search(r"<t:(\d+):R>", message.content)[1])


def sounds(rig, person, since):
    """Answers as well as posts."""
    bodies = [each.json.get("data", each.json) for each in rig.env.http_requests[since:] if each.json]
    loud = [each for each in bodies if not each.get("flags", 0) & SILENT]
    mentions = [
        each for each in loud if str(person.id) in map(str, each.get("allowed_mentions", {}).get("users", []))
    ]
    return len(mentions) + rig.alerts(person, since).count("dm")


async def bens_turn(rig, count=2, **options):
    await rig.game(count, **options)
    await rig.arrange("2 9 9 9 9", turn=(await rig.table()).seat_of(rig.ben.id).colour.name.lower())


@pytest.mark.parametrize("cause", ["downtime", "quiet hours", "a night down"])
async def test_every_deadline_on_screen_is_the_real_one(rig, cause):
    await go_to(rig, 20)
    await bens_turn(rig, pace="4h")
    before = shown(rig.post())
    if cause != "downtime":
        await sleeps(rig, rig.ben)
    if cause != "quiet hours":
        await rig.restart(down_for=6 * HOUR)
    ends = shown(rig.post())
    assert ends - before == pytest.approx(
        {"downtime": 6, "quiet hours": 9, "a night down": 11}[cause] * HOUR, abs=5
    )
    assert shown(rig.dm(rig.ben)) == pytest.approx(ends, abs=2)
    await rig.wait(ends - rig.clock.wall() - 5)
    assert (await rig.table()).turns_played == 0
    await rig.wait(10)
    assert (await rig.table()).recent[0].by is PlayedBy.TIMEOUT


async def test_ticks_that_overlap_leave_no_table_uncounted(rig, monkeypatch):
    """A shard that comes back ticks at once, beside the regular tick."""
    for name in "abcd":
        await rig.lobby(1, rig.guild.create_text_channel(name))
    service, counted = rig.bot.app.tables, set()

    async def count(table_ids):
        await asyncio.sleep(0)
        counted.update(table_ids)

    monkeypatch.setattr(scheduler, "_RECOUNTS_A_TICK", 1)
    monkeypatch.setattr(service, "bring_up_to_date", count)
    rig.clock.skew += HOUR
    tick = rig.bot.app.scheduler.tick
    await tick()
    for _ in range(2):
        await asyncio.gather(tick(), tick())
    assert len(counted) == 4


async def test_a_table_that_cannot_be_counted_stops_no_other_clock(rig, monkeypatch, caplog):
    await rig.lobby(1, rig.guild.create_text_channel("other"))
    faulty = rig.table_id
    await bens_turn(rig, pace="live")

    def fail(table, txn):
        if table.id == faulty:
            raise ZeroDivisionError

    monkeypatch.setattr(listeners, "BEFORE_ANY_CHANGE", (fail, *listeners.BEFORE_ANY_CHANGE))
    before = shown(rig.post())
    await rig.restart(down_for=HOUR)
    assert shown(rig.post()) - before == pytest.approx(HOUR, abs=5)
    await rig.miss_turn()
    assert (await rig.table()).recent[0].by is PlayedBy.TIMEOUT
    assert f"table {faulty}: couldn't be brought up to date" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("hour", [12, 23])
async def test_a_new_pace_is_announced_and_spares_a_sleeper(rig, hour):
    await go_to(rig, hour - 2)
    await sleeps(rig, rig.ben)
    await bens_turn(rig)
    await rig.wait(2 * HOUR)
    promised, before = shown(rig.post()), rig.mark()
    await rig.command(rig.ann, "aggravation pace", pace="30s")
    for message in (rig.post(), rig.dm(rig.ben)):
        assert "The pace is now" in message.content
        assert shown(message) == pytest.approx(rig.clock.wall() + 30 if hour == 12 else promised, abs=3)
    assert sounds(rig, rig.ben, before) == (hour == 12)
    await rig.wait(92)
    assert (await rig.table()).turns_played == (hour == 12)


@pytest.mark.parametrize(
    "detour", [("pause", "30s", "resume"), ("untimed", "30s"), ("30s", "pause", "resume")]
)
async def test_a_sleeper_keeps_their_deadline_whatever_the_way_to_a_fast_pace(rig, detour):
    await go_to(rig, 21)
    await sleeps(rig, rig.ben)
    await bens_turn(rig)
    await go_to(rig, 23)
    promised = shown(rig.dm(rig.ben))
    for step in detour:
        name, options = (step, {}) if step in ("pause", "resume") else ("pace", {"pace": step})
        await rig.command(rig.ann, f"aggravation {name}", **options)
    await rig.wait(HOUR)
    assert (await rig.table()).turns_played == 0
    assert shown(rig.dm(rig.ben)) == pytest.approx(promised, abs=3)


@pytest.mark.parametrize("comes_to", ["hand", "board", "aggravation pause", "aggravation resume"])
@pytest.mark.parametrize("pace", ["live", "untimed"])
async def test_someone_who_has_come_back_cannot_be_replaced(rig, pace, comes_to):
    await bens_turn(rig, 3, pace=pace)
    await (rig.miss_turn() if pace == "live" else rig.wait(HOUR))
    await rig.command(rig.ben, comes_to)
    assert "missed a deadline" in refused(await rig.command(rig.ann, "aggravation replace"))


async def test_someone_who_is_choosing_a_play_cannot_be_replaced(rig):
    await bens_turn(rig, 3, pace="live")
    await rig.miss_turn()
    colour = (await rig.table()).seat_of(rig.ben.id).colour.name.lower()
    await rig.arrange("2 3 5 6 9", turn=colour, **{colour: [10, 20, 30]})
    assert (await rig.table()).seat_of(rig.ben.id).missed
    await rig.ben.user.click(rig.dm(rig.ben), label="Play 5…")
    assert "missed a deadline" in refused(await rig.command(rig.ann, "aggravation replace"))


@pytest.mark.parametrize(("down_for", "alerts"), [(0, 0), (HOUR, 1)])
async def test_someone_alone_is_not_taken_to_have_watched_through_downtime(rig, down_for, alerts):
    await rig.game(1, computers=1, pace="30s")
    rig.bot.app.tables.computer_pause = MINUTE
    await rig.take_turn("command")
    before = rig.mark()
    await rig.restart(down_for=down_for)
    assert (await rig.table()).awaits(rig.ann.id)
    assert len(rig.alerts(rig.ann, before)) == alerts


async def test_a_look_at_an_untimed_turn_buys_the_ten_minutes_again(rig):
    await bens_turn(rig, 3, pace="untimed")
    await rig.wait(9 * MINUTE)
    await rig.command(rig.ben, "hand")
    await rig.wait(9 * MINUTE)
    assert "missed a deadline" in refused(await rig.command(rig.ann, "aggravation replace"))
    await rig.wait(2 * MINUTE)
    await rig.command(rig.ann, "aggravation replace")
    assert (await rig.table()).seat_of(rig.ben.id) is None


@pytest.mark.parametrize("taps", ["Settings", "Join"])
async def test_a_host_who_only_looks_or_is_refused_has_answered_the_call(rig, taps):
    await rig.lobby(2)
    await rig.wait(5 * MINUTE)
    await rig.ben.click(rig.post(), label="Start")
    assert "needs its host" in rig.post().content
    await rig.wait(29 * MINUTE)
    await rig.ann.click(rig.post(), label=taps)
    assert "needs its host" not in rig.post().content
    await rig.wait(2 * MINUTE)
    assert "Only the host" in refused(await rig.ben.click(rig.post(), label="Start"))


async def test_a_call_for_the_host_does_not_outlast_their_holiday(rig):
    await bens_turn(rig, 3, pace="untimed")
    await rig.wait(HOUR)
    await rig.command(rig.cat, "aggravation replace")
    assert "needs its host" in rig.post().content
    await rig.command(rig.ann, "aggravation preferences", play_for_me_until="2 days")
    await rig.wait(2 * DAY + MINUTE)
    assert "Only the host" in refused(await rig.command(rig.cat, "aggravation replace"))


async def test_a_holiday_costs_neither_the_game_nor_the_hosts_role(rig):
    await rig.game(2)
    await rig.command(rig.ann, "aggravation preferences", play_for_me_until="10 days")
    assert "pace is now" in said(await rig.command(rig.ben, "aggravation pace", pace="3d"))
    await rig.command(rig.ben, "aggravation preferences", play_for_me_until="10 days")
    await rig.wait(2 * DAY)
    assert "Only the host" in refused(await rig.command(rig.cat, "aggravation end"))
    before = rig.mark()
    await rig.restart(down_for=9 * DAY)
    table = await rig.table()
    assert (table.host_id, table.pause) == (rig.ann.id, None)
    assert rig.alerts(await rig.on_turn(), before) == ["channel"]


async def test_a_lobbys_host_is_alerted_and_has_half_a_waking_hour(rig):
    await go_to(rig, 21)
    await sleeps(rig, rig.ann)
    await rig.lobby(2)
    before = rig.mark()
    for hour, alerts in ((23, 0), (6.9, 0), (7.01, 1), (7.45, 1)):
        await go_to(rig, hour)
        assert "Only the host" in refused(await rig.ben.click(rig.post(), label="Start"))
        assert sounds(rig, rig.ann, before) == alerts
    await go_to(rig, 7.6)
    await rig.ben.click(rig.post(), label="Start")
    assert (await rig.table()).host_id == rig.ben.id


@pytest.mark.parametrize("about", ["rematch", "invitation", "seat", "all in", "expiry"])
async def test_an_alert_in_the_night_waits_for_the_morning(rig, about):
    sleeper = rig.ben if about in ("rematch", "invitation") else rig.ann
    await go_to(rig, 12 if about == "expiry" else 21)
    await sleeps(rig, sleeper)
    await (rig.game(2, pace="untimed") if about in ("rematch", "seat") else rig.lobby(1))
    if about == "rematch":
        await rig.win()
    elif about == "seat":
        await rig.command(rig.ben, "aggravation leave")
    await go_to(rig, 22.5)
    before = rig.mark()
    if about == "rematch":
        await rig.ann.click(rig.post(), label="Rematch")
    elif about == "seat":
        await rig.command(rig.cat, "aggravation join")
    elif about != "expiry":
        asked = await rig.ann.select(
            await rig.settings_of(rig.ann), [rig.ben], custom_id=f"ag:invite:{rig.table_id}"
        )
        if about == "all in":
            await rig.ben.click(asked.response, label="Sit down")
    await go_to(rig, 6.9)
    assert sounds(rig, sleeper, before) == 0
    await go_to(rig, 7.01)
    assert sounds(rig, sleeper, before) == 1
    assert await rig.bot.app.tables.in_channel(rig.channel.id)


async def test_a_pause_leaves_the_estimate_alone(rig):
    await rig.game(2, pace="live")
    for _ in range(8):
        await rig.wait(20)
        await rig.take_turn()
    await rig.command(rig.ann, "aggravation pause")
    await rig.wait(DAY)
    await rig.command(rig.ann, "aggravation resume")
    await rig.take_turn()
    assert "minutes to go" in rig.post().content


async def test_the_estimate_follows_a_new_pace(rig):
    await rig.game(2)
    for seconds, left in ((3 * HOUR, "days to go"), (20, "minutes to go")):
        for _ in range(8):
            await rig.wait(seconds)
            await rig.take_turn("command")
        assert left in rig.post().content
        await rig.command(rig.ann, "aggravation pace", pace="live")
        assert ("to go" in rig.post().content) == (left == "minutes to go")


async def test_a_vote_that_has_lapsed_leaves_the_board(rig):
    await rig.game(4, pace="untimed")
    await rig.confirm_end(rig.ben)
    assert "Votes" in rig.post().content
    await rig.wait(DAY)
    assert "Votes" not in rig.post().content


@pytest.mark.parametrize("schema", [1, 9])
async def test_a_released_database_opens_in_mid_turn_with_the_time_that_it_had(tmp_path, schema):
    store = await Store.open(shutil.copy(RELEASED / f"schema-{schema}.db", tmp_path / "bot.db"))
    try:
        clock = Clock(lambda: 2e9)
        clock.resume_from((await store.read(heartbeat.read)).clock + 45)
        service = Tables(store, clock, None, 0)
        before = [await service.get(each) for each in await service.read(tables.open_ids)]
        await service.bring_up_to_date([each.id for each in before])
        running = [
            each for each in before if each.status is Status.PLAYING and each.options.pace in TURN_LIMITS
        ]
        assert running
        for old in running:
            wait = (await service.get(old.id)).wait_for(old.awaited_id)
            assert countdown.ends_at(wait) == pytest.approx(
                old.waiting_since + TURN_LIMITS[old.options.pace].length
            )
            assert countdown.ends_at(wait) > clock.now() + MINUTE / 2
    finally:
        await store.close()
