"""A table that schema 9 left waiting goes on waiting: for as long as it said, and without a new alert."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.tables.core.clock import HOUR, Clock
from bot.tables.runtime.service import Tables
from bot.tables.timing import countdown
from data.store import Store
from tests.data.make_fixture import RELEASED

TEN_AT_NIGHT = datetime(2031, 3, 3, 22, tzinfo=UTC).timestamp()
TABLE_ID = json.loads((RELEASED / "schema-9.json").read_text())["games"][0]["table"]


async def upgraded(folder, edit, now, wall):
    """The edited table, once today's bot has started up on it."""
    path = shutil.copy(RELEASED / "schema-9.db", folder / "bot.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        stored = json.loads(db.execute("SELECT state FROM tables WHERE id = ?", (TABLE_ID,)).fetchone()[0])
        edit(stored)
        db.execute("UPDATE tables SET state = ? WHERE id = ?", (json.dumps(stored), TABLE_ID))
    store, clock = await Store.open(path), Clock(lambda: wall)
    clock.resume_from(now)
    try:
        service = Tables(store, clock, None, 0)
        await service.bring_up_to_date([TABLE_ID])
        return await service.get(TABLE_ID)
    finally:
        await store.close()


async def test_a_paused_exchange_alerts_nobody(tmp_path):
    def pause_in_an_exchange(table):
        table |= {"pause": "asked", "awaited_id": None, "waiting_since": None, "call": 7}
        table["game"]["to_give"] = [seat.get("colour", "orange") for seat in table["seats"]]

    table = await upgraded(tmp_path, pause_in_an_exchange, HOUR, TEN_AT_NIGHT)
    assert all(table.awaits(seat.user_id) for seat in table.people)
    assert table.post_number == 7


@pytest.mark.parametrize("hours_down", [0, 0.5, 9, 24])
async def test_a_deadline_is_where_the_release_put_it_whatever_the_downtime(tmp_path, hours_down):
    def begin_an_hour_before_bed(table):
        table |= {"announced": True, "waiting_since": 0, "clock_offset": TEN_AT_NIGHT}
        table["options"]["pace"] = "4h"
        for seat in table["seats"]:
            seat["preferences"] = {"time_zone": "UTC", "quiet_hours": [23 * 60, 7 * 60]}

    now = HOUR / 2
    wall = TEN_AT_NIGHT + now + hours_down * HOUR
    table = await upgraded(tmp_path, begin_an_hour_before_bed, now, wall)
    # The release timed this turn out after four hours and a night of eight, on the bot's clock.
    assert countdown.ends_at(table.wait_for(table.awaited_id)) == pytest.approx(12 * HOUR)
