"""Loading and saving a night, with when it is next due and what is to be sent."""

import secrets
from collections.abc import Sequence

from bot.tables.core.clock import MINUTE
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Transaction
from data import nights
from data.night_records import Letter, Night, Phase, Topic
from data.store import Db

REMINDER = 10 * MINUTE
BREAK = MINUTE


def existing(db: Db, night_id: int) -> Night:
    night = nights.get(db, night_id)
    if night is None or night.ended_on is not None:
        raise Refusal(Reason.NIGHT_OVER)
    return night


def save(txn: Transaction, night: Night) -> None:
    due_at = due_on = None
    if night.phase is Phase.ROUND:
        # Tables report their own ends. This is only to notice one that has been set aside as damaged.
        due_at = txn.now + MINUTE
    elif night.phase is Phase.BREAK:
        due_at = night.phase_ends_at
    elif night.ended_on is None:
        due_on = night.starts_on - (REMINDER if night.phase is Phase.PLANNED and not night.is_reminded else 0)
    nights.save(txn.db, night, due_at, due_on)


def write_letter(
    night: Night,
    topic: Topic,
    user_ids: Sequence[int] = (),
    *,
    channel_id: int | None = None,
    silent: bool = False,
    page: int = 0,
) -> None:
    where = channel_id or night.venue.channel_id
    night.letters.append(Letter(topic, secrets.token_hex(12), where, [*user_ids], silent, page))
