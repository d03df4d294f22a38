"""Whole games between computer players, seeded one by one so that any of them can be run anywhere."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from engine.cards import shuffler
from engine.game import Game, SeatView
from engine.players.levels import Level, choose
from engine.plays import Action, Give
from engine.rules import Rules

Player: TypeAlias = Callable[[SeatView, random.Random], Action]

_Z_95 = 1.959964


class Result(NamedTuple):
    winners: tuple[int, ...]
    """Indexes into the list of players."""
    turns: int


def play_game(rules: Rules, players: Sequence[Level | Player], seed: int, number: int) -> Result:
    """Game `number` of a match. The players sit clockwise, one seat further round each game."""
    seats = rules.board.default_seats(len(players))
    seated = {seats[(index + number) % len(seats)]: index for index in range(len(players))}
    choosers = [partial(choose, player) if isinstance(player, Level) else player for player in players]
    # Separate generators, so that a player's use of chance cannot change the cards.
    shuffle = shuffler(random.Random(f"cards {seed} {number}"))
    rng = random.Random(f"players {seed} {number}")
    game, _ = Game.deal(rules, seats, shuffle)
    while not game.over:
        for colour in game.to_give:
            gift = choosers[seated[colour]](game.view(colour), rng)
            assert isinstance(gift, Give)
            game = game.give(colour, gift.rank)
        game, _ = game.apply(choosers[seated[game.turn]](game.turn_view, rng), shuffle, draw_at_once=True)
    return Result(tuple(sorted(seated[colour] for colour in game.position.winners)), game.turns_played)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval for a win rate."""
    centre = wins + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
