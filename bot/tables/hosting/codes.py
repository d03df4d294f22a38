"""Join codes, by which people find a table that has no channel."""

import re
import secrets
import unicodedata

from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Transaction
from data import people, tables
from data.records import Table
from data.retention import KEEP_WRONG_CODES

MOST_WRONG_TRIES = 5
_LENGTH = 8
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""Without those that look alike. Eight of them make 850 billion codes."""


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def look_up(txn: Transaction, user_id: int, typed: str) -> Table | None:
    """None for a wrong code, rather than a refusal, which would undo the counting of it."""
    if people.wrong_codes_since(txn.db, user_id, txn.wall - KEEP_WRONG_CODES) >= MOST_WRONG_TRIES:
        raise Refusal(Reason.TOO_MANY_WRONG_CODES)
    # People paste the whole line from the lobby, or space the letters out.
    code = re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed[:200]).rpartition(":")[2].upper())
    table = tables.open_with_code(txn.db, code)
    if table is None:
        people.note_wrong_code(txn.db, user_id, txn.wall)
    return table
