"""A database from each released schema opens whole and plays on, and its posted buttons still work."""

import json
import random
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot import button_ids
from bot.tables.core.clock import Clock
from bot.tables.core.transaction import Person
from bot.tables.hosting import lobby
from bot.tables.play import menus, turns
from bot.tables.runtime.service import Tables
from bot.wording.screens.board import channel_post
from bot.wording.screens.hand import panel
from data import maintenance, people, posts, servers, tables
from data.records import PlayedBy, Status
from data.schema import MIGRATIONS
from data.store import Store
from engine import shuffler
from engine.log import replay
from tests.bot.rig import faces
from tests.data.make_fixture import RELEASED, shape


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
async def test_a_released_database_opens_and_plays_on(tmp_path, version):
    facts = json.loads((RELEASED / f"schema-{version}.json").read_text())
    store = await Store.open(shutil.copy(RELEASED / f"schema-{version}.db", tmp_path / "bot.db"))
    rng = random.Random(version)
    service = Tables(store, Clock(lambda: 0), shuffler(rng), 0)
    try:
        for game in facts["games"]:
            table = await service.get(game["table"])
            assert faces(panel(table, table.awaited_id, service.clock).text) == game["hand"]
            for posted, label in game["buttons"].items():
                choice = menus.find(table, button_ids.parse(posted)[1][-1])
                assert choice.rank.symbol == re.sub("^(Discard|Play) |…", "", label).split()[0].upper()

        ids = await store.read(lambda db: [each for (each,) in db.execute("SELECT id FROM tables")])
        assert len(ids) == facts["rows"]["tables"]
        for table_id in ids:
            await read_around(store, await service.get(table_id))
            table = await play_out(service, table_id, rng)
            position, log = (
                table.game.position,
                await store.read(lambda db, at=table_id: tables.read_log(db, at)),
            )
            assert list(replay(position.rules, position.colours, log))[-1][0] == table.game
            assert "wins" in channel_post(table, service.clock).text
    finally:
        await store.close()


def test_any_change_to_a_stored_record_has_a_schema_of_its_own():
    """Or an older release would open the file, and drop what it doesn't know."""
    pinned = json.loads((RELEASED / f"schema-{len(MIGRATIONS)}.json").read_text())["shape"]
    assert shape() == pinned


async def test_a_first_release_game_keeps_its_authors_and_counts_for_its_players(tmp_path):
    store = await Store.open(shutil.copy(RELEASED / "schema-1.db", tmp_path / "bot.db"))
    try:
        for game in json.loads((RELEASED / "schema-1.json").read_text())["games"]:
            table = await store.read(lambda db, game=game: tables.get(db, game["table"]))
            assert [each.has_played for each in table.participants] == [True] * len(table.seats)
            assert not table.forgot_someone
            text = channel_post(table, Clock(lambda: 0)).text
            assert all(f"**{seat.name}** " in text for seat in table.seats)
    finally:
        await store.close()


async def test_a_damaged_table_stops_neither_the_migration_nor_check(tmp_path):
    path = Path(shutil.copy(RELEASED / "schema-1.db", tmp_path / "bot.db"))
    damaged, whole = (each["table"] for each in json.loads((RELEASED / "schema-1.json").read_text())["games"])
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE tables SET state = substr(state, 1, 200) WHERE id = ?", (damaged,))
    (named,) = maintenance.inspect(path).damaged
    assert f"table {damaged}" in named
    store = await Store.open(path)
    try:
        assert await store.read(lambda db: (tables.get(db, damaged), tables.get(db, whole).turns_played)) == (
            None,
            45,
        )
    finally:
        await store.close()
    assert maintenance.inspect(path).damaged == (named,)


async def read_around(store, table):
    server_id = table.venue.server_id
    assert await store.read(lambda db: posts.of_table(db, table.id))
    assert (await store.read(lambda db: servers.settings(db, server_id))).keep_boards
    assert await store.read(lambda db: servers.last_options(db, table.venue.channel_id)) == table.options
    assert await store.read(lambda db: people.standings(db, server_id))
    assert (await store.read(lambda db: people.preferences(db, table.people[-1].user_id))).dms


async def play_out(service, table_id, rng):
    def finish(table, txn):
        if table.status is Status.LOBBY:
            lobby.start(table, txn, Person(table.host_id, "Host"))
        while table.status is Status.PLAYING:
            turns.lay(table, txn, rng.choice(table.game.turn_view.actions), PlayedBy.PERSON)

    await service.change(table_id, finish)
    return await service.get(table_id)
