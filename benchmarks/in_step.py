"""The games that `play_game` would play, but many in step, so that a network rates their turns at once."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine import Action, Colour, Game, Give, Rules, SeatView, shuffler
from engine.players import Level, chances_of_many, choose
from engine.players.features import describe
from engine.players.learned import best_index, hard_weights
from engine.players.lookahead import best_searched
from engine.players.network import evaluate

_GAMES_AT_ONCE = 100


class Played(NamedTuple):
    won: bool
    """By the level that is listed first."""
    turns: int
    forecasts: list[tuple[float, bool]]
    """If an expert played: its chance after each choice by either level, and whether that side won."""


class _Match:
    def __init__(self, rules: Rules, levels: Sequence[Level], seed: int, number: int) -> None:
        seats = rules.board.default_seats(len(levels))
        self._first = seats[number % len(seats)]
        self._levels = {seats[(index + number) % len(seats)]: level for index, level in enumerate(levels)}
        self._shuffle = shuffler(random.Random(f"cards {seed} {number}"))
        self._rng = random.Random(f"players {seed} {number}")
        self.game, _ = Game.deal(rules, seats, self._shuffle)
        self.chances: list[tuple[float, Colour]] = []

    @property
    def level(self) -> Level:
        return self._levels[self.game.turn]

    def play(self, action: Action) -> None:
        self.game, _ = self.game.apply(action, self._shuffle, draw_at_once=True)

    def reaches_a_network(self) -> bool:
        """Plays on until `hard` or `expert` has a choice, or the game is over."""
        while not self.game.over:
            for colour in self.game.to_give:
                gift = choose(self._levels[colour], self.game.view(colour), self._rng)
                assert isinstance(gift, Give)
                self.game = self.game.give(colour, gift.rank)
            if self.level in (Level.HARD, Level.EXPERT) and len(self.game.turn_view.actions) > 1:
                return True
            self.play(choose(self.level, self.game.turn_view, self._rng))
        return False

    def result(self) -> Played:
        winners = self.game.position.winners
        forecasts = [(chance, colour in winners) for chance, colour in self.chances if chance < 1]
        return Played(self._first in winners, self.game.turns_played, forecasts)


def _hard_choices(views: Sequence[SeatView]) -> list[Action]:
    if not views:
        return []
    log_odds = evaluate(hard_weights(views[0].position.rules), describe(views)).log_odds
    by_view = np.split(log_odds, np.cumsum([len(view.actions) for view in views]))
    return [view.actions[best_index(view, each)] for view, each in zip(views, by_view, strict=False)]


def _take_turns(matches: Sequence[_Match], forecasting: bool) -> None:
    views = [match.game.turn_view for match in matches]
    hard = iter(_hard_choices([match.game.turn_view for match in matches if match.level is Level.HARD]))
    rated = chances_of_many(views) if forecasting else [[] for _ in views]
    for match, view, chances in zip(matches, views, rated, strict=True):
        action = next(hard) if match.level is Level.HARD else best_searched(view, chances)
        if forecasting:
            match.chances.append((chances[view.actions.index(action)], view.colour))
        match.play(action)


def play_in_step(rules: Rules, levels: Sequence[Level], seed: int, numbers: range) -> list[Played]:
    played = []
    for first in range(0, len(numbers), _GAMES_AT_ONCE):
        matches = going = [_Match(rules, levels, seed, each) for each in numbers[first:][:_GAMES_AT_ONCE]]
        while going := [match for match in going if match.reaches_a_network()]:
            _take_turns(going, Level.EXPERT in levels)
        played += [match.result() for match in matches]
    return played
