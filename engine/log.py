"""A game's log: each action with the outcome of each shuffle, so that it replays without chance."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.board import Colour
from engine.cards import Card, Shuffle
from engine.game import Cards, Game, Move
from engine.plays import Action, Give
from engine.rules import Rules


class Entry(NamedTuple):
    """The deal (a log's first entry), a turn, a card passed, or with no action a draw by hand."""

    action: Action | None = None
    draw_at_once: bool = False
    shuffles: tuple[Cards, ...] = ()


class Recorder:
    """A shuffle that remembers its outcomes."""

    def __init__(self, shuffle: Shuffle) -> None:
        self._shuffle = shuffle
        self.outcomes: tuple[Cards, ...] = ()

    def __call__(self, cards: Sequence[Card]) -> Cards:
        outcome = self._shuffle(cards)
        self.outcomes += (outcome,)
        return outcome


def _recorded(entry: Entry) -> Shuffle:
    outcomes = iter(entry.shuffles)
    return lambda _: next(outcomes)


def replay(
    rules: Rules, colours: Iterable[Colour], log: Sequence[Entry]
) -> Iterator[tuple[Game, Move | None]]:
    """The game after each entry, with the move if the entry was a turn."""
    game, _ = Game.deal(rules, colours, _recorded(log[0]))
    yield game, None
    for entry in log[1:]:
        move = None
        if entry.action is None:
            if game.may_draw is None:
                raise ValueError("the log has a draw where none was owed")
            game = game.draw(game.may_draw, _recorded(entry))
        elif isinstance(entry.action, Give):
            game = game.give(entry.action.colour, entry.action.rank)
        else:
            game, move = game.apply(entry.action, _recorded(entry), draw_at_once=entry.draw_at_once)
        yield game, move
