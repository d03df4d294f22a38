"""The two fixed yardsticks. Published figures depend on them, so they never change."""

import random

from engine.board import Colour
from engine.cards import Rank
from engine.game import SeatView
from engine.players.outcomes import best_action, position_after
from engine.plays import Action, Discard
from engine.position import Position

_DISCARDED_LAST = (Rank.ACE, Rank.KING, Rank.JOKER)


def progress_lead(position: Position, player: Colour) -> int:
    """The progress of the player's side, less that of all its opponents."""
    side, progress = position.side(player), position.rules.board.progress
    return sum(
        progress(colour, place) if colour in side else -progress(colour, place)
        for colour in position.colours
        for place in position.marbles[colour]
    )


def random_discard(view: SeatView, rng: random.Random) -> Discard:
    spare = [rank for rank in view.ranks if rank not in _DISCARDED_LAST]
    return Discard(rng.choice(spare or view.ranks))


def choose_random(view: SeatView, rng: random.Random) -> Action:
    return rng.choice(view.plays) if view.plays else random_discard(view, rng)


def choose_greedy(view: SeatView, rng: random.Random) -> Action:
    if not view.plays:
        return random_discard(view, rng)
    return best_action(view, lambda play: progress_lead(position_after(view, play), view.colour), rng)
