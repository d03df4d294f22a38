"""Things that happen at a table and concern several modules. `runtime/listeners.py` says who listens."""

from collections.abc import Callable

from bot.tables.core.transaction import Transaction
from data.records import Table

Listener = Callable[[Table, Transaction], None]


class Event:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def listener(self, function: Listener) -> Listener:
        self._listeners.append(function)
        return function

    def dispatch(self, table: Table, moment: Transaction) -> None:
        for function in self._listeners:
            function(table, moment)


dealt = Event()
seat_left = Event()
turn_taken = Event()
card_given = Event()
ended = Event()
"""A game or a lobby, however it ended."""
