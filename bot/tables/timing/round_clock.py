"""The limit on a game that is one round of a game night."""

from bot.tables.core.clock import MINUTE
from data.records import Table

WARNING = 2 * MINUTE
LONGEST_OVERTIME = 5 * MINUTE
"""A turn's time runs only once its player has been reached, and the other tables can't wait for ever."""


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
    return is_level(table) or bool(table.pause) or now >= table.night.ends_at + LONGEST_OVERTIME


def next_moment(table: Table) -> float | None:
    if (night := table.night) is None:
        return None
    if night.is_time_up:
        return night.ends_at + LONGEST_OVERTIME
    return night.ends_at if night.is_warned else night.ends_at - WARNING
