"""Things that happen at a table and concern several modules. Listeners run in the same transaction."""

from collections.abc import Callable

from bot.tables.moment import Moment
from data.records import Table

Listener = Callable[[Table, Moment], None]


class Event:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def listener(self, function: Listener) -> Listener:
        self._listeners.append(function)
        return function

    def dispatch(self, table: Table, moment: Moment) -> None:
        for function in self._listeners:
            function(table, moment)


dealt = Event()
seat_left = Event()
turn_taken = Event()
card_given = Event()
ended = Event()
"""A game or a lobby, however it ended."""
