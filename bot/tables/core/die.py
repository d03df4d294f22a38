"""Which tables play with a die, where nothing is secret and the bot takes every turn that has no choice."""

from collections.abc import Sequence

from bot.tables.core.refusal import Refusal
from data.records import Table
from engine import GAMES


def has_die(table: Table) -> bool:
    return GAMES[table.options.game].has_die


def card_games(tables: Sequence[Table], otherwise: Refusal) -> list[Table]:
    """For a command that means something only with cards."""
    if found := [each for each in tables if not has_die(each)]:
        return found
    raise otherwise
