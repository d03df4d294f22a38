"""Many games of one kind played in step, so that the network judges all their turns at once."""

import random

import numpy as np

from engine import Game, Rules, shuffler
from engine.players.features import Features, Floats, describe
from engine.players.learned import best_index
from engine.players.network import Weights, evaluate
from training.learner import Lesson, chance, take_rows

# TD(lambda): how much of a target comes from beyond the same player's next turn.
_LAMBDA = 0.6


class Room:
    def __init__(self, rules: Rules, players: int, games: int, rng: random.Random) -> None:
        self._rules, self._players, self._shuffle = rules, players, shuffler(rng)
        self.games = [self._deal() for _ in range(games)]
        self.finished = 0
        # One entry a turn, each with a row for every game. A result is NaN unless it was a seat's last turn.
        self._chosen: list[Features] = []
        self._chances: list[Floats] = []
        self._results: list[Floats] = []

    def play(self, weights: Weights, turns: int) -> Lesson:
        """Play on in every game. The last lap of turns waits for the next call, to see what follows it."""
        while len(self._chosen) < turns + self._players:
            self._take_turn(weights)
        targets = list(self._chances)
        for turn in reversed(range(turns)):
            following = turn + self._players
            estimate = (1 - _LAMBDA) * self._chances[following] + _LAMBDA * targets[following]
            targets[turn] = np.where(np.isnan(self._results[turn]), estimate, self._results[turn])
        *arrays, poolings = zip(*self._chosen[:turns], strict=True)
        marbles, colours, table, lead = map(np.concatenate, arrays)
        del self._chosen[:turns], self._chances[:turns], self._results[:turns]
        return Lesson(Features(marbles, colours, table, lead, poolings[0]), np.concatenate(targets[:turns]))

    def _deal(self) -> Game:
        return Game.deal(self._rules, self._rules.board.default_seats(self._players), self._shuffle)[0]

    def _take_turn(self, weights: Weights) -> None:
        views = [game.turn_view for game in self.games]
        features = describe(views)
        log_odds = evaluate(weights, features).log_odds
        self._results.append(np.full(len(views), np.nan, np.float32))
        rows, first_row = [], 0
        for number, view in enumerate(views):
            actions = view.actions
            index = best_index(view, log_odds[first_row : first_row + len(actions)])
            rows.append(first_row + index)
            first_row += len(actions)
            game, _ = self.games[number].apply(actions[index], self._shuffle)
            if game.over:
                self._record_win(number)
                game = self._deal()
            self.games[number] = game
        self._chosen.append(take_rows(features, np.array(rows)))
        self._chances.append(chance(log_odds[rows]))

    def _record_win(self, number: int) -> None:
        self.finished += 1
        sides = self._players // 2 if self._rules.teams else self._players
        for turns_ago in range(self._players):
            self._results[-1 - turns_ago][number] = turns_ago % sides == 0
