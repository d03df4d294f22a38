"""Many games of one kind played in step, so that the network judges all their turns at once."""

import random
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from engine import Colour, Game, Rules, shuffler
from engine.players.features import Features, Floats, describe
from engine.players.geometry import Indexes
from engine.players.learned import best_index
from engine.players.network import Weights, evaluate
from engine.players.rules_of_thumb import choose_gift
from training.learner import Lesson, chance, take_rows

# TD(lambda): how much of a target comes from beyond the same player's next turn.
_LAMBDA = 0.6


class Turn(NamedTuple):
    """One turn of every game in a room."""

    features: Features
    chances: Floats
    colours: Indexes
    results: dict[int, Floats]
    """For each game that this turn ended, 1 for the colours that won and 0 for the rest."""


class BaseRoom(ABC):
    """A batch of games at one kind of table. A subclass plays them, and this makes the lessons."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._turns: list[Turn] = []
        self.finished = 0

    @abstractmethod
    def _take_turn(self, weights: Weights) -> Turn: ...

    def play(self, weights: Weights, turns: int) -> Lesson:
        """Play on in every game. The latest turns wait for the next call, to see what follows them."""
        needed = turns + self._players
        while True:
            while len(self._turns) < needed:
                self._turns.append(self._take_turn(weights))
                self.finished += len(self._turns[-1].results)
            targets = np.concatenate(self._targets()[:turns])
            if not np.isnan(targets).any():
                break
            # Somebody has folded, and has had no turn since.
            needed = len(self._turns) + self._players
        *arrays, poolings = zip(*(turn.features for turn in self._turns[:turns]), strict=True)
        marbles, colours, table, lead = map(np.concatenate, arrays)
        del self._turns[:turns]
        return Lesson(Features(marbles, colours, table, lead, poolings[0]), targets)

    def _targets(self) -> list[Floats]:
        """For each turn, the chance of winning in hindsight; NaN where the player has not moved again."""
        games = np.arange(len(self._turns[0].chances))
        ahead = np.full((len(games), len(Colour)), np.nan, np.float32)
        targets = []
        for turn in reversed(self._turns):
            for number, result in turn.results.items():
                ahead[number] = result
            target = ahead[games, turn.colours]
            targets.append(target)
            hindsight = np.where(np.isnan(target), turn.chances, target)
            ahead[games, turn.colours] = (1 - _LAMBDA) * turn.chances + _LAMBDA * hindsight
        return targets[::-1]


class Room(BaseRoom):
    """Played by the rules engine, so under any rules."""

    def __init__(
        self, rules: Rules, players: int, games: int, rng: random.Random, detailed: bool = False
    ) -> None:
        super().__init__(players)
        self._rules, self._shuffle, self._detailed = rules, shuffler(rng), detailed
        self.games = [self._deal() for _ in range(games)]

    def _deal(self) -> Game:
        seats = self._rules.board.default_seats(self._players)
        return _exchanged(Game.deal(self._rules, seats, self._shuffle)[0])

    def _take_turn(self, weights: Weights) -> Turn:
        views = [game.turn_view for game in self.games]
        features = describe(views, detailed=self._detailed)
        log_odds = evaluate(weights, features).log_odds
        rows, first_row, results = [], 0, {}
        for number, view in enumerate(views):
            actions = view.actions
            index = best_index(view, log_odds[first_row : first_row + len(actions)])
            rows.append(first_row + index)
            first_row += len(actions)
            game, _ = self.games[number].apply(actions[index], self._shuffle)
            if game.over:
                results[number] = np.isin(list(Colour), game.position.winners).astype(np.float32)
            self.games[number] = self._deal() if game.over else _exchanged(game)
        colours = np.array([view.colour for view in views])
        return Turn(take_rows(features, np.array(rows)), chance(log_odds[rows]), colours, results)


def _exchanged(game: Game) -> Game:
    for colour in game.to_give:
        game = game.give(colour, choose_gift(game.view(colour)).rank)
    return game
