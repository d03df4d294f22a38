"""The computer players' levels, and `choose`, which picks an action at any level."""

import random
from collections.abc import Callable
from enum import StrEnum

from engine.game import SeatView
from engine.players.baselines import choose_greedy, choose_random
from engine.players.jams import way_out_of_a_jam
from engine.players.lookahead import best_searched
from engine.players.rules_of_thumb import choose_easy, choose_normal
from engine.players.winning import chances
from engine.plays import Action


class Level(StrEnum):
    RANDOM = "random"
    GREEDY = "greedy"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


def _check_can_act(view: SeatView) -> None:
    if not (view.hand and view.actions):
        raise ValueError("this seat has nothing to choose: it holds no cards, or is waiting for the exchange")


def choose_hard(view: SeatView) -> Action:
    # Imported late, so that a command which only names a level does not wait for numpy.
    from engine.players.learned import best_rated

    _check_can_act(view)
    return best_rated(view)


def choose_expert(view: SeatView) -> Action:
    from engine.players.expert import PLAYS_AS_HARD, expert_weights
    from engine.players.gifts import best_gift

    game = view.position.rules.game
    if game in PLAYS_AS_HARD:
        return choose_hard(view)
    _check_can_act(view)
    if view.must_give:
        return best_gift(view, expert_weights(game), detailed=True)
    return view.actions[0] if len(view.actions) == 1 else best_searched(view, chances(view))


_PLAYERS: dict[Level, Callable[[SeatView, random.Random], Action]] = {
    Level.RANDOM: choose_random,
    Level.GREEDY: choose_greedy,
    Level.EASY: choose_easy,
    Level.NORMAL: choose_normal,
    Level.HARD: lambda view, _: choose_hard(view),
    Level.EXPERT: lambda view, _: choose_expert(view),
}


def choose(level: Level, view: SeatView, rng: random.Random) -> Action:
    """One of `view.actions`. Safe to call from several threads at once."""
    _check_can_act(view)
    if view.roll and level not in (Level.RANDOM, Level.GREEDY):
        from engine.players.dice import choose_for_roll

        return choose_for_roll(level, view, rng)
    return way_out_of_a_jam(view) or _PLAYERS[level](view, rng)
