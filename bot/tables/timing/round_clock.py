"""The limit on a game that is one round of a game night."""

from bot.tables.core.clock import MINUTE
from data.records import Call, Table, Wait

WARNING = 2 * MINUTE
TIME_TO_REACH = MINUTE
"""After this, a turn's time runs even if its player couldn't be alerted: the other tables are waiting."""


def is_level(table: Table) -> bool:
    """Whether everyone has had the same number of turns.

    A roll that goes again is part of one turn, and a folded hand passes its turns until the next deal.
    """
    if not table.recent or table.recent[-1].move.dealt:
        return True
    game, mover = table.dealt, table.recent[-1].move.colour
    rules = game.position.rules
    if game.turn == mover and rules.variant.has_die:
        return False
    first = max(table.cuts[-1], key=lambda pair: pair[1].rank)[0] if game.leader is None else game.leader
    return (game.turn - first) % rules.board <= (mover - first) % rules.board


def is_over(table: Table, now: float) -> bool:
    if table.night is None or now < table.night.ends_at:
        return False
    return is_level(table) or bool(table.pause)


def unreached(table: Table) -> list[Wait]:
    return [each for each in table.waits_about(Call.TURN) if each.spent is None]


def next_moment(table: Table) -> float | None:
    if (night := table.night) is None:
        return None
    moments = [table.turn_began_at + TIME_TO_REACH] if unreached(table) else []
    if not night.is_time_up:
        moments.append(night.ends_at if night.is_warned else night.ends_at - WARNING)
    return min(moments, default=None)
