"""Game nights when Discord, the server or the database lets them down."""

import pytest

from bot.delivery.transport import faults
from bot.tables.core.clock import DAY, HOUR, MINUTE
from bot.tables.nights import rounds
from bot.tables.runtime import upkeep
from data.night_records import Phase
from tests.bot.tables.nights.test_night import Evening


@pytest.fixture
def evening(rig):
    return Evening(rig)


async def everyone_leaves(rig, evening):
    for person in rig.people[:2]:
        await evening.tap(person, "Leave")
    await rig.wait(0)


def limit_edits(rig, monkeypatch, seconds):
    rest, until = rig.bot.app.rest, rig.clock.now() + seconds
    edit = rest.edit

    async def limited(channel_id, *arguments):
        if channel_id == rig.channel.id and (wait := until - rig.clock.now()) > 0:
            raise faults.ToldToWait(wait, is_global=False)
        await edit(channel_id, *arguments)

    monkeypatch.setattr(rest, "edit", limited)


async def test_a_long_limit_on_edits_is_waited_out_with_one_post(rig, evening, monkeypatch):
    await evening.plan(0)
    limit_edits(rig, monkeypatch, 2 * MINUTE)
    for person in rig.people[:3]:
        await evening.tap(person, "Join")
    await rig.wait(2 * MINUTE)
    (post,) = rig.public()
    assert "Cat" in post.content


async def test_a_long_limit_on_edits_does_not_hold_up_a_failed_reminder(rig, evening, monkeypatch):
    await evening.plan(2)
    limit_edits(rig, monkeypatch, HOUR)
    await rig.wait(19 * MINUTE)
    rig.env.inject_error("POST", f"/channels/{rig.channel.id}/messages", status=503, code=0, times=1)
    await rig.wait(MINUTE)
    for _ in range(2):
        await rig.wait(10)
    assert "I'm here" in rig.post().content


@pytest.mark.slow
async def test_a_night_that_ended_while_the_bot_was_removed_is_closed_on_its_return(rig, evening):
    await evening.begin(2, minutes=5)
    await upkeep.server_left(rig.bot.app.tables, rig.guild.id)
    for seconds in (5 * MINUTE, MINUTE, MINUTE):
        await rig.wait(seconds)
    assert (await evening.stored()).phase is Phase.FINISHED and "Round 1" in evening.post.content
    await upkeep.server_joined(rig.bot.app.tables, rig.guild.id)
    await rig.wait(10 * MINUTE)
    assert "Final standings" in evening.post.content and "🏆" in rig.post().content


async def test_a_night_that_has_been_given_up_on_is_not_tried_again(rig, evening):
    await evening.plan(0)
    rig.env.inject_error("*", f"/channels/{rig.channel.id}/*", status=403, code=50001, times=None)
    for seconds in (2 * HOUR, 2 * DAY):
        await rig.wait(seconds)
    mark = rig.mark()
    rig.bot.app.retry(rig.guild.id)
    await rig.wait(HOUR)
    assert rig.limited(mark) == []


async def test_a_deleted_channel_ends_its_nights_and_their_events_at_once(rig, evening, monkeypatch):
    monkeypatch.setattr("bot.permissions.may_create_events", lambda granted: True)
    den = rig.guild.create_text_channel("den")
    await rig.command(evening.organiser, "aggravation night", den, when="in 3 days")
    await evening.plan(0, when="in 9 days")
    rig.env.backend.delete_channel(den.id)
    await rig.wait(0)
    await rig.wait(0)
    (left,) = await evening.coming()
    assert left.venue.channel_id == rig.channel.id
    assert list(rig.env.backend.get_guild(rig.guild.id).scheduled_events) == [left.event_id]


@pytest.mark.slow
@pytest.mark.parametrize("is_allowed", [True, False])
async def test_a_weekly_night_goes_on_only_where_games_are_allowed(rig, evening, is_allowed):
    await rig.command(evening.organiser, "aggravation preferences", time_zone="Paris")
    await evening.plan(2, rounds=1, weekly=True)
    allowed = rig.channel if is_allowed else rig.guild.create_text_channel("den")
    await rig.command(rig.member("Boss", manage_guild=True), "aggravation settings", allow_channel=allowed)
    await evening.tap(evening.organiser, "Start now")
    await everyone_leaves(rig, evening)
    assert (await evening.stored()).phase is Phase.FINISHED
    assert len(await evening.coming()) == is_allowed
    await rig.restart(down_for=MINUTE)
    notices = [each for each in rig.public() if "no longer allows games in this channel" in each.content]
    assert len(notices) == (0 if is_allowed else 1)


@pytest.mark.slow
async def test_a_thread_whose_opening_got_no_answer_is_used(rig, evening, monkeypatch):
    rest, opened = rig.bot.app.rest, {}
    open_thread = rest.open_thread

    async def unanswered(channel_id, name):
        opened[name] = {await open_thread(channel_id, name)}
        raise TimeoutError

    monkeypatch.setattr(rest, "open_thread", unanswered)
    # What the gateway has told by the time that the request times out.
    monkeypatch.setattr(rest, "own_threads", lambda channel_id, name: opened.get(name, set()))
    await evening.begin(2)
    (table,) = await evening.tables()
    assert [{table.venue.channel_id}] == list(opened.values())


@pytest.mark.slow
async def test_nobody_waits_out_the_round_for_a_damaged_table(rig, evening, caplog):
    await evening.begin(2, rounds=2, minutes=60)
    await rig.store.write(lambda db: db.execute("UPDATE tables SET state = '{'"))
    for _ in range(2):
        await rig.wait(MINUTE)
    assert "set aside" in caplog.text
    caplog.clear()
    (table,) = await evening.tables()
    assert (await evening.stored()).round_number == 2 and len(table.people) == 2


async def test_a_failing_night_is_named_in_the_log_and_holds_up_no_other(rig, evening, monkeypatch, caplog):
    await evening.plan(0)
    broken, advance = evening.id, rounds.advance
    await evening.plan(2, when="in 31 minutes")

    def failing(txn, night_id, threads):
        if night_id == broken:
            raise ValueError
        return advance(txn, night_id, threads)

    monkeypatch.setattr(rounds, "advance", failing)
    await rig.wait(21 * MINUTE)
    assert f"night {broken}: ValueError" in caplog.text
    caplog.clear()
    assert "I'm here" in rig.post().content
