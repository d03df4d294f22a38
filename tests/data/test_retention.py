"""What the hourly purge keeps of people who are at no table."""

import pytest

from data import languages, nights, retention, servers
from data.night_records import Guest, Night
from data.records import Options, Venue
from data.store import Store

ORGANISER, GUEST, PASSER_BY = PEOPLE = [2**60 + each for each in range(3)]


@pytest.mark.parametrize("organiser_id", [ORGANISER, None])
async def test_a_nights_people_keep_their_language_for_as_long_as_it_is_stored(tmp_path, organiser_id):
    night = Night(1, Venue(5, 6, 6), Options(), organiser_id, 3, 10, guests={GUEST: Guest("Ann")})

    def plan(db):
        servers.mark_present(db, 5)
        nights.save(db, night, None, None)
        db.execute("INSERT INTO nights (server_id, revision, state) VALUES (5, 0, '{damaged')")
        for each in PEOPLE:
            languages.note_person(db, each, "de")

    def kept_on(db, today):
        retention.purge_some(db, today)
        return {each for each in PEOPLE if languages.of_person(db, each).read == "de"}

    store = await Store.open(tmp_path / "bot.db")
    try:
        await store.write(plan)
        assert await store.write(lambda db: kept_on(db, 0)) == {GUEST, organiser_id} - {None}
        night.ended_on = 0
        await store.write(lambda db: nights.save(db, night, None, None))
        assert await store.write(lambda db: kept_on(db, retention.KEEP_ENDED_NIGHTS)) == set()
    finally:
        await store.close()
