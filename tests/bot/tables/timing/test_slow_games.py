"""Holidays, quiet hours, nudges, estimates and the other things that a game over days needs."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.tables import times
from bot.tables.core.clock import DAY, HOUR, MINUTE
from bot.tables.core.refusal import Refusal
from bot.tables.hosting import estimates
from bot.tables.timing import quiet_hours
from data.records import Pause, PlayedBy, Preferences, Status
from engine import Colour, Rules
from engine.presets import PRESETS
from tests.bot.rig import labels, picks, refused, said

SILENT = 4096


def paris(*when):
    return datetime(2027, *when, tzinfo=ZoneInfo("Europe/Paris")).timestamp()


def posts(rig, since):
    """Whether each new message in the channel was silent."""
    sent = [each for each in rig.limited(since) if each.method == "POST" and str(rig.channel.id) in each.path]
    return [bool(each.json.get("flags", 0) & SILENT) for each in sent]


@pytest.mark.parametrize(
    ("pace", "seconds"), [("30s", 30), ("15m", 15 * MINUTE), ("4h", 4 * HOUR), ("3d", 3 * DAY)]
)
async def test_paces(rig, pace, seconds):
    await rig.game(2, pace=pace)
    await rig.wait(seconds - 5)
    assert (await rig.table()).turns_played == 0
    await rig.wait(66)
    assert (await rig.table()).recent[0].by is PlayedBy.TIMEOUT


async def test_a_board_that_alerts_nobody_is_silent(rig):
    await rig.game(2)
    before = rig.mark()
    for _ in range(3):
        await rig.take_turn("dm")
    assert posts(rig, before) == [False, True, True]


async def test_one_board_is_edited_in_place_and_a_short_mention_alerts(rig):
    await rig.command(rig.member("Manager", manage_guild=True), "aggravation settings", one_board=True)
    await rig.game(2)
    board = rig.board().id
    for _ in range(3):
        before = rig.mark()
        await rig.take_turn()
        assert rig.alerts(await rig.on_turn(), before) == ["channel"]
        assert [bool(each.attachments) for each in rig.public()] == [True, False]
    for _ in range(2):
        await rig.take_turn("dm")
    assert [(each.id, each.content[-6:]) for each in rig.public()] == [(board, "Turn 6")]


@pytest.mark.parametrize(("hand", "preference"), [("K 9 9 9 9", "auto_play"), ("2 9 9 9 9", "auto_discard")])
async def test_a_turn_with_no_choice_offers_to_take_such_turns(rig, hand, preference):
    await rig.game(2)
    await rig.arrange("7 9 9 9 9", orange=[3])
    assert "Always do this for me" not in labels(rig.dm(rig.ann))
    await rig.arrange(hand)
    await rig.ann.user.click(rig.dm(rig.ann), label="Always do this for me")
    table = await rig.table()
    assert (table.turns_played, table.seat(Colour.ORANGE).preferences) == (
        1,
        Preferences(**{preference: True}),
    )


async def test_a_holiday_costs_no_turns_and_ends_by_itself(rig):
    await rig.game(2, pace="untimed")
    await rig.arrange("2 9 9 9 9", turn="blue")
    asked = await rig.ben.click(
        (await rig.command(rig.ben, "aggravation preferences")).response, label="Play for me until…"
    )
    await rig.ben.select(asked.response, ["3 days"], custom_id="ag:holiday")
    before = rig.mark()
    for _ in range(5):
        assert await rig.take_turn() is rig.ann
        await rig.wait(12 * HOUR)
    await rig.restart()
    assert "missed a deadline" in refused(await rig.command(rig.ann, "aggravation replace"))
    assert ((await rig.table()).seat(Colour.BLUE).missed, rig.alerts(rig.ben, before)) == (0, [])
    await rig.wait(13 * HOUR)
    await rig.take_turn()
    assert await rig.on_turn() is rig.ben


async def test_a_table_waits_out_everyones_holiday_and_one_can_come_back_early(rig):
    await rig.game(2)
    for person in (rig.ann, rig.ben):
        await rig.command(person, "aggravation preferences", play_for_me_until="3 weeks")
    for _ in range(2):
        await rig.wait(10 * DAY)
    table = await rig.table()
    assert (table.status, table.pause, table.expiry_warned) == (Status.PLAYING, Pause.ALL_AWAY, False)
    await rig.ann.user.click(rig.dm(rig.ann), label="I'm back")
    assert await rig.on_turn() is rig.ann


async def bens_turn_at_night(rig, pace):
    """His quiet hours have about eight to run."""
    await rig.game(2, pace=pace)
    hour = int(rig.clock.wall() // HOUR)
    await rig.wait((hour + 1) * HOUR - rig.clock.wall() if pace != "live" else 0)
    hour = int(rig.clock.wall() // HOUR)
    await rig.command(
        rig.ben, "aggravation preferences", quiet_hours=f"{hour % 24}-{(hour + 8) % 24}", time_zone="utc"
    )
    await rig.arrange("2 9 9 9 9")
    before = rig.mark()
    await rig.take_turn()
    return before


async def test_quiet_hours_hold_back_the_alert_and_a_slow_clock(rig):
    before = await bens_turn_at_night(rig, "4h")
    assert picks(rig.dm(rig.ben))
    await rig.wait(7 * HOUR)
    await rig.restart()
    assert (rig.alerts(rig.ben, before), await rig.on_turn()) == ([], rig.ben)
    await rig.wait(HOUR + 5)
    assert rig.alerts(rig.ben, before) == ["channel"]
    await rig.wait(4 * HOUR - MINUTE)
    assert await rig.on_turn() is rig.ben
    await rig.wait(2 * MINUTE)
    assert await rig.on_turn() is rig.ann


async def test_a_fast_clock_runs_through_quiet_hours(rig):
    before = await bens_turn_at_night(rig, "live")
    await rig.miss_turn()
    assert (rig.alerts(rig.ben, before), await rig.on_turn()) == ([], rig.ann)


def test_quiet_hours_follow_the_local_clock_when_it_changes():
    wants = Preferences(time_zone="Europe/Paris", quiet_hours=(22 * 60, 7 * 60))
    assert quiet_hours.end_of_quiet(wants, paris(3, 27, 23)) == paris(3, 28, 7)
    assert quiet_hours.end_of_quiet(wants, paris(3, 28, 7)) is None
    assert quiet_hours.after_waking_time(wants, paris(3, 27, 21), 24 * HOUR) == paris(3, 29, 15)


@pytest.mark.parametrize(
    "text", ["22-7", "10pm to 7am", " 22:00 – 07:00", "22h-7h", "10 P.M. - 7 a.m.", "２２-７", "2200-0700"]
)
def test_quiet_hours_as_typed(text):
    assert times.read_quiet_hours(text) == (22 * 60, 7 * 60)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("EUROPE/paris ", "Europe/Paris"),
        ("gmt −5", "UTC-5"),
        ("UTC+05:30", "UTC+5:30"),
    ],
)
def test_time_zones_as_typed(text, name):
    assert times.read_zone(text) == name
    assert times.zone_named(name)


@pytest.mark.parametrize("text", ["Monday", "until mon", "4 January", "Jan 4th", "2027-01-04"])
def test_a_holidays_last_day_as_typed(text):
    assert times.read_holiday(text, paris(1, 1, 9) - DAY, "Europe/Paris") == paris(1, 4, 12)


@pytest.mark.parametrize(
    "read",
    [
        *(
            lambda text=text: times.read_quiet_hours(text)
            for text in ("10-7", "7", "25-3", "5-5", "13pm-2", "x" * 6000)
        ),
        *(lambda text=text: times.read_zone(text) for text in ("CST", "", "../etc/passwd", "UTC+30")),
        *(
            lambda text=text: times.read_holiday(text, paris(1, 1, 9), "")
            for text in ("3/4", "90 days", "31 feb", "2020-01-01")
        ),
    ],
)
def test_a_time_that_is_unclear_or_too_long_is_refused(read):
    with pytest.raises(Refusal, match="nothing was changed"):
        read()


async def test_hours_without_a_zone_are_kept_and_the_zone_is_asked_for(rig):
    asked = (await rig.command(rig.ann, "aggravation preferences", quiet_hours="23-6")).response
    assert "once you choose a time zone" in asked.content
    assert "23:00–6:00 (Europe/Paris)" in said(
        await rig.ann.select(asked, ["Europe/Paris"], custom_id="ag:zone")
    )


async def test_someone_who_plays_by_dm_is_told_of_a_hit_quietly(rig):
    await rig.game(3)
    await rig.arrange("2 9 9 9 9", turn="blue")
    await rig.take_turn("dm")
    await rig.arrange("7 7 7 7", orange=[10], blue=[17])
    old, before = rig.dm(rig.cat).id, rig.mark()
    await rig.take_turn()
    assert "**Ann** hit **your** marble 1" in rig.dm(rig.cat).content
    assert (rig.dm(rig.cat).id != old, rig.alerts(rig.cat, before)) == (True, [])
    assert rig.dm(rig.cat).attachments


async def test_one_nudge_a_turn_once_it_has_run_long(rig):
    await rig.game(3)
    await rig.arrange("2 9 9 9 9")
    assert "Nudge" not in labels(await rig.open_panel(rig.ben))
    await rig.wait(5 * HOUR)
    bens, cats = [await rig.open_panel(each) for each in (rig.ben, rig.cat)]
    before, since = rig.mark(), (await rig.table()).waiting_since
    await rig.ben.click(bens, label="Nudge")
    await rig.restart()
    assert "already" in refused(await rig.cat.click(cats, label="Nudge"))
    assert (rig.alerts(rig.ann, before), (await rig.table()).waiting_since) == (["channel"], since)


@pytest.mark.parametrize(
    ("count", "options", "told", "suggests"),
    [
        (6, {}, "About **3 hours** if everyone stays. Relaxed pace", True),
        (2, {"pace": "live"}, "About **25 minutes**", False),
        (4, {"pace": "live"}, "About **75 minutes**", True),
        (4, {"pace": "live", "jokers": True}, "About **65 minutes**", True),
        (1, {"computers": 3}, "About **10 minutes**", False),
    ],
)
async def test_the_lobby_estimates_the_length(rig, count, options, told, suggests):
    await rig.lobby(count, **options)
    assert told in rig.post().content
    assert ("A quick game" in rig.post().content) is suggests


async def test_a_running_game_estimates_what_is_left_from_its_own_speed(rig):
    await rig.game(2, pace="untimed")
    assert "to go" not in rig.post().content
    for _ in range(8):
        await rig.wait(5 * MINUTE)
        await rig.take_turn()
    assert 5 <= int(rig.post().content.partition("About ")[2].partition(" hours to go")[0]) <= 10


@pytest.mark.parametrize(
    ("name", "measured"), [("tock", 232), ("keezen", 251), ("jackaroo", 244), ("pegs", 190)]
)
def test_a_presets_length_is_near_the_median_of_80_simulated_games(name, measured):
    assert estimates.turns(Rules(teams=True, **PRESETS[name]._asdict()), 4) == pytest.approx(
        measured, rel=0.1
    )
