"""The board and hand that an action leaves, and picking the action that scores best."""

import random
from collections.abc import Callable

from engine.board import at_home
from engine.cards import Rank
from engine.game import SeatView
from engine.plays import Action, Fold, Play
from engine.position import Position


def position_after(view: SeatView, action: Action) -> Position:
    return view.position.after(action.steps) if isinstance(action, Play) else view.position


def wins(view: SeatView, action: Action) -> bool:
    homing = isinstance(action, Play) and any(at_home(step.target) for step in action.steps)
    return homing and position_after(view, action).has_won(view.colour)


def ranks_kept(view: SeatView, action: Action) -> list[Rank]:
    if isinstance(action, Fold):
        return []
    ranks = list(view.ranks)
    ranks.remove(action.rank)
    return ranks


def best_action(view: SeatView, score: Callable[[Action], float], rng: random.Random) -> Action:
    """The action with the highest score, ties at random."""
    actions = view.actions
    if len(actions) == 1:
        return actions[0]
    scores = [score(action) for action in actions]
    best = max(scores)
    return rng.choice([action for action, each in zip(actions, scores, strict=True) if each == best])
