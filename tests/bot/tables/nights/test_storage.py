"""Nights and daily deals whose rows are damaged, or come back from a backup."""

import shutil

import pytest

from bot.tables.core.clock import DAY, MINUTE
from data import maintenance
from tests.bot.rig import labels, picks
from tests.bot.tables.daily.test_daily import choose_channel, opened, today
from tests.bot.tables.nights.test_night import Evening

pytestmark = pytest.mark.slow


@pytest.fixture
def evening(rig):
    return Evening(rig)


def backed_up(rig):
    """Returns what restores it."""
    copy = rig.settings.database.with_name("copy.db")
    maintenance.back_up(rig.settings.database, copy)
    return lambda: shutil.copy(copy, rig.settings.database)


async def test_a_restore_puts_a_nights_post_back_as_it_was(rig, evening):
    await evening.plan(1)
    restore = backed_up(rig)
    await evening.tap(rig.ben, "Join")
    asked = await evening.tap(evening.organiser, "Move or cancel…")
    await evening.organiser.click(asked.response, label="Cancel the night")
    await rig.restart(while_down=restore)
    assert "Join" in labels(evening.post)
    assert "Ann" in evening.post.content and "Ben" not in evening.post.content


async def test_a_restore_in_a_round_goes_on_from_that_round(rig, evening):
    await evening.begin(2, rounds=1)
    restore = backed_up(rig)
    for person in rig.people[:2]:
        await evening.tap(person, "Leave")
    await rig.wait(0)
    assert "Final standings" in evening.post.content
    await rig.restart(while_down=restore)
    assert "Round 1 of 1" in evening.post.content
    await evening.play_out_round()
    assert "Final standings" in evening.post.content


@pytest.mark.parametrize("was_posted", [True, False])
async def test_a_restore_neither_doubles_nor_skips_the_daily_post(rig, was_posted):
    await choose_channel(rig)
    restore = backed_up(rig)
    if was_posted:
        await rig.wait(DAY)
    await rig.restart(down_for=0 if was_posted else DAY, while_down=restore)
    await rig.wait(MINUTE)
    sent = [each for each in rig.limited() if each.method == "POST" and each.path.endswith("/messages")]
    assert len(sent) == len(rig.public()) == 2


async def test_a_damaged_night_is_named_once_in_the_log_and_by_check(rig, evening, caplog):
    await evening.plan(2)
    await rig.store.write(lambda db: db.execute("UPDATE nights SET state = '{'"))
    for _ in range(2):
        await rig.wait(20 * MINUTE)
    assert caplog.text.count(f"night {evening.id}: ") == 1
    caplog.clear()
    assert maintenance.inspect(rig.settings.database).damaged == (
        f"night {evening.id} in server {rig.guild.id}",
    )


@pytest.mark.parametrize("column", ["state", "costliest_state"])
async def test_a_damaged_try_is_named_by_check_and_begins_again(rig, column):
    await rig.store.write(lambda db: db.execute("UPDATE heartbeat SET daily_secret = 'test'"))
    first = labels(await opened(rig, rig.ann))
    await rig.store.write(lambda db: db.execute(f"UPDATE daily_games SET {column} = '{{'"))
    assert maintenance.inspect(rig.settings.database).damaged == (
        f"the daily deal of person {rig.ann.id} on day {today(rig)}",
    )
    again = await opened(rig, rig.ann)
    assert picks(again) and labels(again) == first


async def test_check_counts_a_night_whose_post_is_failing(rig, evening):
    await evening.plan(0)
    rig.env.inject_error("PATCH", f"/channels/{rig.channel.id}/*", status=403, code=50001, times=1)
    await evening.tap(rig.ann, "Join")
    assert maintenance.inspect(rig.settings.database).failing_deliveries == 1
    await rig.wait(MINUTE)
    assert maintenance.inspect(rig.settings.database).failing_deliveries == 0
