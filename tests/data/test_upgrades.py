"""Migrating loses nothing. Schemas 1 and 2 were written by pydantic, so it is what reads them here."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import cache

import pytest
from pydantic import TypeAdapter

from data import damage, tables, upgrades
from data.codec import Codec
from data.records import Options, Post, Preferences, ServerSettings, Standing, Table
from data.schema import MIGRATIONS, migrate
from data.store import lenient_text
from engine.board import HOME1
from engine.log import Entry, replay
from tests.data.make_fixture import RELEASED
from tests.data.samples import SMALL_RECORDS, played

COLUMNS = {
    Table: ("tables", "state", "id"),
    Entry: ("log", "entry", "table_id, number"),
    Post: ("posts", "post", "table_id, audience"),
    Options: ("channel_options", "options", "channel_id"),
    ServerSettings: ("servers", "settings", "id"),
    Preferences: ("people", "preferences", "id"),
    Standing: ("standings", "standing", "server_id, user_id"),
}
before_schema_3 = cache(TypeAdapter)


def homes_moved(plain, by):
    """Schemas 1 and 2 numbered the home holes from 101. The engine now numbers them from HOME1."""

    def moved(places):
        return [place + by if place > 100 else place for place in places]

    match plain:
        case [str(kind), colour, number, int(origin), list(path), hit]:
            return [kind, colour, number, *moved([origin]), moved(path), hit]
        case [{"board": _} as rules, list(marbles)]:
            return [rules, [*map(moved, marbles)]]
        case list():
            return [homes_moved(each, by) for each in plain]
        case dict():
            return {key: homes_moved(each, by) for key, each in plain.items()}
    return plain


def read_schema_2(kind, text):
    return before_schema_3(kind).validate_json(json.dumps(homes_moved(json.loads(text), HOME1 - 101)))


def opened(folder, version):
    path = shutil.copy(RELEASED / f"schema-{version}.db", folder / "bot.db")
    db = sqlite3.connect(path, isolation_level=None)
    db.text_factory = lenient_text
    return closing(db)


def texts(db, kind):
    table, column, key = COLUMNS[kind]
    rows = db.execute(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL ORDER BY {key}")
    return [text for (text,) in rows]


@pytest.mark.parametrize("version", [1, 2])
def test_an_untagged_fixture_holds_the_same_records_once_migrated(tmp_path, version):
    with opened(tmp_path, version) as db:
        migrate(db, MIGRATIONS[:2])
        held = {kind: [read_schema_2(kind, text) for text in texts(db, kind)] for kind in COLUMNS}
        migrate(db, MIGRATIONS[:9])
        assert all(held.values())
        assert {kind: [*map(Codec(kind).load, texts(db, kind))] for kind in COLUMNS} == held


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_fixtures_logs_replay_to_its_games(tmp_path, version):
    with opened(tmp_path, version) as db:
        migrate(db)
        assert list(damage.find(db)) == []
        dealt = [table for table in map(Codec(Table).load, texts(db, Table)) if table.game]
        assert sorted(table.game.over for table in dealt) == [False, False, True]
        for table in dealt:
            position = table.game.position
            games, moves = zip(
                *replay(position.rules, position.colours, tables.read_log(db, table.id)), strict=True
            )
            assert games[-1] == table.game
            assert [*filter(None, moves)][-len(table.recent) :] == [each.move for each in table.recent]


def test_the_newest_fixture_is_written_again_as_it_stands(tmp_path):
    with opened(tmp_path, len(MIGRATIONS)) as db:
        for kind in COLUMNS:
            codec, stored = Codec(kind), texts(db, kind)
            assert stored
            assert [codec.dump(codec.load(text)) for text in stored] == stored


def as_in_schema_2(value):
    plain = homes_moved(before_schema_3(type(value)).dump_python(value, mode="json"), 101 - HOME1)
    for each in plain["recent"] if isinstance(value, Table) else ():
        # A move has gained fields since.
        del each["move"][4:]
    if isinstance(value, Table):
        del plain["game"]["in_transit"]
    # The card table, the game and the arm came later too.
    return json.dumps(plain).replace(', "cards": [], "game": "cards", "arm": null', "").encode()


@pytest.mark.parametrize("seed", range(6))
def test_any_game_of_schema_2_is_the_same_in_schema_3(seed):
    names = {Table: "table", Entry: "entry", Post: "post", Options: "options", ServerSettings: "settings"}
    table, log = played(seed)
    for value in (table, *log, *SMALL_RECORDS):
        kind = type(value)
        text = as_in_schema_2(value)
        if kind in names:
            text = upgrades.FUNCTIONS[f"{names[kind]}_to_schema_3"](text)
        assert Codec(kind).load(text) == value


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("spoil", ["substr({}, 1, 9)", "x'ff00'", "'7'"])
def test_a_damaged_row_stays_damaged_and_harms_no_other(tmp_path, version, spoil):
    with opened(tmp_path, version) as db:
        migrate(db)
        whole = {kind: texts(db, kind) for kind in COLUMNS}
    with opened(tmp_path, version) as db:
        for table, column, key in COLUMNS.values():
            first = f"SELECT {key} FROM {table} WHERE {column} IS NOT NULL ORDER BY {key} LIMIT 1"
            db.execute(f"UPDATE {table} SET {column} = {spoil.format(column)} WHERE ({key}) = ({first})")
        migrate(db)
        for kind in COLUMNS:
            damaged, *others = texts(db, kind)
            assert Codec(kind).load_or(damaged, None) is None
            assert others == whole[kind][1:]


@pytest.mark.parametrize(
    "text", [b"[[15],false,[]]", b"[[13,1],false,[]]", b"[null,false,[[[1,-1]]]]", b'[null,"\\ud800",[]]']
)
def test_an_entry_that_means_nothing_is_left_as_it_is(text):
    assert upgrades.FUNCTIONS["entry_to_schema_3"](text) == text
