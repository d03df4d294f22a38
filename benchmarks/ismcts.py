"""A team of hard players against a team of OpenSpiel's information-set Monte Carlo tree search.

Needs the `ismcts` extra. A whole game is hundreds of turns, so playing each simulation out would leave
the search a handful of very noisy samples. Each is cut off instead, and scored by the lead in progress.
"""

import argparse
import itertools
import math
import random
import time
from types import SimpleNamespace

import numpy as np
import pyspiel  # type: ignore[import-not-found]
from open_spiel.python.algorithms import ismcts  # type: ignore[import-untyped]

from benchmarks.strength import Stopwatch, rate
from engine import Action, Game, Rules, SeatView, shuffler
from engine.cards import HAND_SIZE
from engine.house_rules import rulebook
from engine.players import Level, choose
from engine.players.baselines import progress_lead
from engine.players.match import play_game

_STEPS_A_UNIT = 60
"""The lead that scores tanh(1), where a win scores 1."""
_EXPLORATION = 0.3
_GAME_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)


class World:
    """One guess at the hidden cards, with the methods that the search asks of an OpenSpiel state."""

    def __init__(self, view: SeatView, rng: random.Random) -> None:
        self._shuffle = shuffler(rng)
        seen = {*view.hand, *view.discards}
        unseen = iter(self._shuffle([c for c in rulebook(view.position.rules).deck() if c not in seen]))
        hands = tuple(
            view.hand if colour == view.colour else tuple(itertools.islice(unseen, HAND_SIZE))
            for colour in view.position.colours
        )
        self.game = Game(view.position, hands, tuple(unseen), view.discards, view.colour)

    def play(self, action: Action) -> None:
        self.game, _ = self.game.apply(action, self._shuffle)

    def get_game(self) -> SimpleNamespace:
        return SimpleNamespace(get_type=lambda: _GAME_TYPE)

    def current_player(self) -> int:
        return self.game.turn

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return self.game.over

    def information_state_string(self) -> object:
        """The search only hashes this. The hand's order is part of it, as actions are numbered by it."""
        view = self.game.turn_view
        return view.position.marbles, tuple(view.ranks), self.game.turns_played

    def legal_actions(self) -> list[int]:
        return list(range(len(self.game.turn_view.actions)))

    def apply_action(self, number: int) -> None:
        self.play(self.game.turn_view.actions[number])

    def returns(self) -> list[float]:
        position, mover = self.game.position, self.game.turn
        score = 1.0 if self.game.over else math.tanh(progress_lead(position, mover) / _STEPS_A_UNIT)
        return [score if colour in position.side(mover) else -score for colour in position.colours]


class ShortPlayout:
    """The search's evaluator: greedy play until `horizon` turns after the real one."""

    def __init__(self, horizon: int, rng: random.Random) -> None:
        self._horizon, self._rng = horizon, rng

    def prior(self, world: World) -> list[tuple[int, float]]:
        actions = world.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]

    def evaluate(self, world: World) -> list[float]:
        while world.game.turns_played < self._horizon and not world.game.over:
            world.play(choose(Level.GREEDY, world.game.turn_view, self._rng))
        return world.returns()


def search(view: SeatView, rng: random.Random, simulations: int, horizon: int) -> Action:
    bot = ismcts.ISMCTSBot(
        None,
        ShortPlayout(horizon, rng),
        _EXPLORATION,
        simulations,
        random_state=np.random.RandomState(rng.getrandbits(32)),
    )
    bot.set_resampler(lambda _world, _player: World(view, rng))
    return view.actions[int(bot.step(World(view, rng)))]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ismcts", description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--simulations", type=int, default=100, help="for each decision")
    parser.add_argument("--horizon", type=int, default=4, help="turns in a simulation")
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.HARD)
    parser.add_argument("--seed", type=int, default=7100)
    options = parser.parse_args()

    ours = Stopwatch(lambda view, rng: choose(options.level, view, rng))
    theirs = Stopwatch(lambda view, rng: search(view, rng, options.simulations, options.horizon))
    deadline = time.monotonic() + 60 * options.minutes
    games = wins = 0
    while not games or time.monotonic() < deadline:
        wins += 0 in play_game(Rules(teams=True), [ours, theirs] * 2, options.seed, games).winners
        games += 1
    print(f"{options.level} won {wins} of {games} games: {rate(wins, games)}")
    print(
        f"a decision took {options.level} {ours.mean_ms:.2f} ms and ISMCTS {theirs.mean_ms:.1f} ms, "
        f"{theirs.mean_ms / ours.mean_ms:.0f} times as long"
    )


if __name__ == "__main__":
    main()
