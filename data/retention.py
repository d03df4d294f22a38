"""Deleting what is no longer needed. docs/privacy.md promises these periods."""

from data.store import Db

DAY = 24 * 60 * 60
KEEP_ENDED_TABLES = 90 * DAY
KEEP_ENDED_NIGHTS = 100 * DAY
"""Longer than any season."""
KEEP_REMOVED_SERVERS = 30 * DAY
KEEP_WRONG_CODES = 60 * 60
_BATCH = 20
_DAILY_BATCH = 200
KEEP_DAILY_DAYS = {"daily_games": 7, "daily_players": 7, "daily_scores": 365}
"""Whole days after the deal's own."""
_AT_A_NIGHT = """
    WITH stored AS (SELECT state FROM nights WHERE json_valid(state))
    SELECT CAST(key AS INTEGER) FROM stored, json_each(state, '$.guests')
    UNION SELECT coalesce(json_extract(state, '$.organiser_id'), 0) FROM stored"""
"""A night is worded in its people's language, though they may be at no table until it starts."""


def _purge_daily(db: Db, day: int) -> bool:
    deleted = 0
    for name, days in KEEP_DAILY_DAYS.items():
        deleted += db.execute(
            f"""DELETE FROM {name} WHERE (user_id, day) IN (
                SELECT user_id, day FROM {name} WHERE day < ? LIMIT {_DAILY_BATCH})""",
            (day - days,),
        ).rowcount
    return bool(deleted)


def purge_some(db: Db, today: float) -> bool:
    """Delete a batch, small so that plays never wait long. True if there may be more."""
    removed = "SELECT id FROM servers WHERE removed_on <= :removed"
    cutoffs = {"ended": today - KEEP_ENDED_TABLES, "removed": today - KEEP_REMOVED_SERVERS}
    old = db.execute(
        f"""SELECT id FROM tables WHERE ended_on <= :ended
            UNION ALL SELECT id FROM tables WHERE server_id IN ({removed}) LIMIT {_BATCH}""",
        cutoffs,
    ).fetchall()
    for table in old:
        db.execute("DELETE FROM tables WHERE id = ?", table)
    if not old:
        db.execute(f"DELETE FROM servers WHERE id IN ({removed})", cutoffs)
        db.execute("DELETE FROM nights WHERE ended_on <= ?", (today - KEEP_ENDED_NIGHTS,))
        db.execute(
            f"""DELETE FROM people WHERE preferences IS NULL
                AND id NOT IN (SELECT user_id FROM members) AND id NOT IN ({_AT_A_NIGHT})"""
        )
        db.execute("DELETE FROM wrong_codes WHERE tried_on <= ?", (today - KEEP_WRONG_CODES,))
    return bool(old) or _purge_daily(db, int(today // DAY))
