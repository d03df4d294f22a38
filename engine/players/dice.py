"""The four levels in the game with a die, and the expert's chances. docs/dice-players.md describes them."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from engine.board import START, at_home
from engine.game import SeatView
from engine.players.dice_board import Floats, Indexes
from engine.players.dice_network import Seating, seating, side_chances, trained
from engine.players.outcomes import position_after, wins
from engine.plays import Action, Play

OVERLOOKS = 0.15
"""How often `normal` fails to notice an action."""
OVERLOOKED = 1000
"""More rolls than any action gains, so that one unnoticed is taken only if all are."""
_POSITIONS_AT_ONCE = 512


def _seating(view: SeatView) -> Seating:
    return seating(view.position.rules, view.position.colours)


def _next_to_roll(view: SeatView, table: Seating) -> int:
    again = view.roll == table.rules.variant.goes_again
    return (table.colours.index(view.colour) + (not again)) % len(table.colours)


def rate(views: Sequence[SeatView]) -> list[list[float]]:
    """For each view, the chance that its side wins after each of its actions."""
    rated: list[list[float]] = [[] for _ in views]
    by_table: dict[Seating, list[tuple[int, Action]]] = defaultdict(list)
    for number, view in enumerate(views):
        by_table[_seating(view)] += [(number, action) for action in view.actions]
    for table, actions in by_table.items():
        for first in range(0, len(actions), _POSITIONS_AT_ONCE):
            batch = actions[first : first + _POSITIONS_AT_ONCE]
            spots = table.spots([position_after(views[number], action) for number, action in batch])
            turn = np.array([_next_to_roll(views[number], table) for number, _ in batch])
            for (number, _), chances in zip(
                batch, side_chances(trained(), table, spots, turn).T, strict=True
            ):
                rated[number].append(float(chances[table.colours.index(views[number].colour)]))
    return rated


def _best(view: SeatView, scores: Sequence[float]) -> Action:
    """A win if there is one, since a sure chance can round to 1 as well. Otherwise the highest score."""
    return max(zip(view.actions, scores, strict=True), key=lambda each: (wins(view, each[0]), each[1]))[0]


def choose_easy(view: SeatView, rng: random.Random) -> Action:
    """Goes home or comes out when it can, and otherwise moves any marble. It plans nothing."""

    def obvious(play: Play) -> bool:
        step = play.steps[0]
        return step.origin == START or (at_home(step.target) and not at_home(step.origin))

    winning = [play for play in view.plays if wins(view, play)]
    return rng.choice(winning or [play for play in view.plays if obvious(play)] or view.plays or view.actions)


def lead(table: Seating, spots: Indexes) -> Floats:
    """By seat and position: by how many rolls a player of its side is ahead of a rival, on average."""
    sides = table.allied / np.float32(table.allied[0].sum())
    ahead: Floats = (table.pooling[:, -1] - sides) @ table.board.rolls_to_go[spots].sum(axis=1)
    return ahead


def _leads(view: SeatView) -> list[float]:
    table = _seating(view)
    spots = table.spots([position_after(view, action) for action in view.actions])
    return [float(each) for each in lead(table, spots)[table.colours.index(view.colour)]]


def choose_normal(view: SeatView, rng: random.Random) -> Action:
    """As hard, among the actions that it notices."""
    return _best(view, [each - OVERLOOKED * (rng.random() < OVERLOOKS) for each in _leads(view)])


def choose_hard(view: SeatView) -> Action:
    """Knows what star holes, the centre and a hit are worth in rolls, but sees no danger."""
    return _best(view, _leads(view))


def choose_expert(view: SeatView) -> Action:
    return _best(view, rate([view])[0])


_PLAYERS: dict[str, Callable[[SeatView, random.Random], Action]] = {
    "easy": choose_easy,
    "normal": choose_normal,
    "hard": lambda view, _: choose_hard(view),
    "expert": lambda view, _: choose_expert(view),
}


def choose_for_roll(level: str, view: SeatView, rng: random.Random) -> Action:
    """At any level but the two baselines, which are the same in every game."""
    return _PLAYERS[level](view, rng) if len(view.actions) > 1 else view.actions[0]
