"""Finding the rows that can no longer be read."""

from collections.abc import Iterator
from typing import Any

from data import daily, nights, tables
from data.codec import Codec
from data.errors import DamagedRecord
from data.records import Options, Preferences, ServerSettings, Standing
from data.store import Db

_SMALL_RECORDS: dict[str, tuple[str, type[Any]]] = {
    "the settings of server": ("SELECT id, settings FROM servers WHERE settings IS NOT NULL", ServerSettings),
    "the last rules of channel": ("SELECT channel_id, options FROM channel_options", Options),
    "the preferences of person": (
        "SELECT id, preferences FROM people WHERE preferences IS NOT NULL",
        Preferences,
    ),
    "a record of person": ("SELECT user_id, standing FROM standings", Standing),
}


def find(db: Db) -> Iterator[str]:
    """Names each damaged row for the operator. Finished games' logs are too long to check."""
    rows = db.execute("SELECT id, channel_id, state, set_aside, ended_on FROM tables")
    for table_id, channel_id, state, set_aside, ended_on in rows:
        try:
            tables.decode(table_id, state)
        except DamagedRecord:
            set_aside = True
        if set_aside:
            yield f"table {table_id} in channel {channel_id}"
        elif ended_on is None:
            try:
                tables.read_log(db, table_id)
            except DamagedRecord:
                yield f"the log of table {table_id}"
    for night_id, server_id in db.execute("SELECT id, server_id FROM nights"):
        if nights.get(db, night_id) is None:
            yield f"night {night_id} in server {server_id}"
    for user_id, day in db.execute("SELECT user_id, day FROM daily_games"):
        if daily.try_of(db, user_id, day) is None:
            yield f"the daily deal of person {user_id} on day {day}"
    for name, (query, kind) in _SMALL_RECORDS.items():
        codec = Codec(kind)
        yield from (f"{name} {key}" for key, text in db.execute(query) if codec.load_or(text, None) is None)
