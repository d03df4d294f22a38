"""Queries on tables and their logs."""

from collections.abc import Sequence

from data.codec import Codec
from data.errors import DamagedRecord, DamagedTable
from data.records import Status, Table
from data.store import Db
from engine.log import Entry

_TABLE = Codec(Table)
_ENTRY = Codec(Entry)

_MOST_REMEMBERED = 1000
_last_saved: dict[int, tuple[str, Table]] = {}
"""A table is read several times a turn. While its row still has this text, it needs no decoding."""


def _is_consistent(table: Table) -> bool:
    if table.game is None:
        return table.status is not Status.PLAYING
    colours = table.game.position.colours
    return table.game.turn in colours and tuple(seat.colour for seat in table.seats) == colours


def decode(table_id: int, state: str | bytes) -> Table:
    if (known := _last_saved.get(table_id)) and known[0] == state:
        return known[1].copy()
    try:
        table = _TABLE.load(state)
    except DamagedRecord as error:
        raise DamagedTable(table_id, str(error)) from None
    if table.id != table_id or not _is_consistent(table):
        raise DamagedTable(table_id, "a stored Table contradicts itself")
    return table


def _encode(table: Table) -> str:
    state = _TABLE.dump(table)
    _last_saved.pop(table.id, None)
    if table.status is not Status.ENDED and _is_consistent(table):
        _last_saved[table.id] = state, table.copy()
    if len(_last_saved) > _MOST_REMEMBERED:
        del _last_saved[next(iter(_last_saved))]
    return state


def _select(db: Db, clauses: str, *values: object) -> list[Table]:
    intact = "(SELECT * FROM tables WHERE NOT set_aside)"
    # Fetched first: a cursor left open by an error would keep the reader on an old snapshot.
    rows = db.execute(f"SELECT id, state FROM {intact} {clauses}", values).fetchall()
    return [decode(*row) for row in rows]


def _ids(db: Db, query: str, *values: object) -> list[int]:
    return [table_id for (table_id,) in db.execute(query, values)]


def get(db: Db, table_id: int) -> Table | None:
    return next(iter(_select(db, "WHERE id = ?", table_id)), None)


def open_in_channel(db: Db, channel_id: int) -> Table | None:
    return next(iter(_select(db, "WHERE channel_id = ? AND ended_on IS NULL", channel_id)), None)


def open_under_channel(db: Db, server_id: int, channel_id: int) -> list[Table]:
    return _select(db, "WHERE server_id = ? AND ended_on IS NULL AND parent_id = ?", server_id, channel_id)


def open_with_code(db: Db, code: str) -> Table | None:
    return next(iter(_select(db, "WHERE join_code = ? AND ended_on IS NULL", code)), None)


def open_in_server(db: Db, server_id: int, most: int) -> list[Table]:
    return _select(
        db, "WHERE server_id = ? AND ended_on IS NULL ORDER BY channel_id LIMIT ?", server_id, most
    )


def without_channel(db: Db, user_id: int, most: int) -> list[Table]:
    """A person's tables that have no channel: the open ones first, then the latest to end."""
    clauses = """JOIN members ON table_id = id WHERE user_id = ? AND server_id = 0
        ORDER BY ended_on IS NOT NULL, ended_on DESC LIMIT ?"""
    return _select(db, clauses, user_id, most)


def last_game_of(db: Db, user_id: int) -> Table | None:
    clauses = """JOIN members ON table_id = id WHERE user_id = ? AND ended_on IS NOT NULL
        AND EXISTS (SELECT 1 FROM log WHERE log.table_id = id) ORDER BY ended_on DESC LIMIT 1"""
    return next(iter(_select(db, clauses, user_id)), None)


def last_games_of(db: Db, user_id: int, server_id: int | None, most: int) -> list[Table]:
    """The latest first, in that server or, with none, anywhere."""
    clauses = """JOIN members ON table_id = id WHERE user_id = ? AND ended_on IS NOT NULL
        AND server_id = coalesce(?, server_id) AND EXISTS (SELECT 1 FROM log WHERE log.table_id = id)
        ORDER BY ended_on DESC LIMIT ?"""
    return _select(db, clauses, user_id, server_id, most)


def other_seats(db: Db, user_id: int, table_id: int) -> list[Table]:
    return _select(
        db, "JOIN members ON table_id = id WHERE user_id = ? AND seated AND id != ?", user_id, table_id
    )


def is_set_aside(db: Db, table_id: int) -> bool:
    return bool(_ids(db, "SELECT id FROM tables WHERE id = ? AND set_aside", table_id))


def last_games(db: Db, server_id: int, channel_id: int, most: int) -> list[Table]:
    """The dealt games that have ended in a channel or in its threads, the latest first."""
    clauses = """WHERE server_id = ? AND ended_on IS NOT NULL AND ? IN (channel_id, parent_id)
        AND EXISTS (SELECT 1 FROM log WHERE table_id = id) ORDER BY ended_on DESC LIMIT ?"""
    return _select(db, clauses, server_id, channel_id, most)


def last_game(db: Db, server_id: int, channel_id: int) -> Table | None:
    return next(iter(last_games(db, server_id, channel_id, 1)), None)


def seating(db: Db, user_id: int) -> list[Table]:
    """The open tables at which a person sits."""
    return _select(db, "JOIN members ON table_id = id WHERE user_id = ? AND seated", user_id)


def seat_count(db: Db, user_id: int) -> int:
    return len(_ids(db, "SELECT table_id FROM members WHERE user_id = ? AND seated", user_id))


def hosted_standing(db: Db, user_id: int) -> int:
    """How many open tables they host without a seat."""
    query = """SELECT id FROM members JOIN tables ON table_id = id WHERE user_id = ? AND ended_on IS NULL
        AND NOT seated AND json_valid(state) AND json_extract(state, '$.host_id') = user_id"""
    return len(_ids(db, query, user_id))


def rematches_naming(db: Db, user_id: int, past_id: int) -> list[Table]:
    clauses = """JOIN members ON table_id = id WHERE user_id = ? AND json_valid(state)
        AND json_extract(state, '$.rematch_of') = ?"""
    return _select(db, clauses, user_id, past_id)


def ids_naming(db: Db, user_id: int) -> list[int]:
    return _ids(db, "SELECT table_id FROM members WHERE user_id = ?", user_id)


def open_ids_naming(db: Db, user_id: int) -> list[int]:
    query = "SELECT id FROM members JOIN tables ON table_id = id WHERE user_id = ? AND ended_on IS NULL"
    return _ids(db, query, user_id)


def open_ids(db: Db) -> list[int]:
    return _ids(db, "SELECT id FROM tables WHERE ended_on IS NULL")


def open_ids_in_server(db: Db, server_id: int) -> list[int]:
    return _ids(db, "SELECT id FROM tables WHERE server_id = ? AND ended_on IS NULL", server_id)


def open_ids_under_channel(db: Db, server_id: int, channel_id: int) -> list[int]:
    query = "SELECT id FROM tables WHERE server_id = ? AND ended_on IS NULL AND ? IN (channel_id, parent_id)"
    return _ids(db, query, server_id, channel_id)


def ids_due(db: Db, now: float) -> list[int]:
    return _ids(db, "SELECT id FROM tables WHERE due_at <= ? ORDER BY due_at", now)


def ids_to_deliver(db: Db, now: float) -> list[int]:
    return _ids(db, "SELECT id FROM tables WHERE deliver_at <= ? ORDER BY deliver_at", now)


def save(db: Db, table: Table, due_at: float | None, *, deliver: bool = True) -> None:
    """Store a table. `deliver` marks it as having news for its audiences."""
    table.revision += deliver
    db.execute(
        """INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?, 0, ?) ON CONFLICT (id) DO UPDATE SET
            deliver_at = CASE WHEN revision = excluded.revision THEN deliver_at ELSE 0 END,
            revision = excluded.revision, ended_on = excluded.ended_on, due_at = excluded.due_at,
            state = excluded.state""",
        (
            table.id,
            table.venue.server_id,
            table.venue.channel_id,
            table.revision,
            table.ended_on,
            due_at,
            _encode(table),
            table.venue.parent_id,
            table.join_code or None,
        ),
    )


def save_members(db: Db, table: Table) -> None:
    db.execute("DELETE FROM members WHERE table_id = ?", (table.id,))
    db.executemany(
        "INSERT INTO members VALUES (?, ?, ?)", [(table.id, *row) for row in table.members().items()]
    )


def mark_delivered(db: Db, table: Table, retry_at: float | None) -> None:
    """Note that delivery has caught up, or when to try again, unless the table has changed since."""
    query = "UPDATE tables SET deliver_at = ? WHERE id = ? AND revision = ?"
    db.execute(query, (retry_at, table.id, table.revision))


def append_log(db: Db, table: Table, entry: Entry) -> None:
    db.execute("INSERT INTO log VALUES (?, ?, ?)", (table.id, table.log_length, _ENTRY.dump(entry)))
    table.log_length += 1


def read_log(db: Db, table_id: int) -> Sequence[Entry]:
    rows = db.execute("SELECT entry FROM log WHERE table_id = ? ORDER BY number", (table_id,)).fetchall()
    return [_ENTRY.load(entry) for (entry,) in rows]
