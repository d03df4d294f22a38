"""The `random` and `greedy` players. Published figures depend on them, so they never change."""

import random

from engine.board import Colour
from engine.cards import Rank
from engine.game import SeatView
from engine.players.outcomes import best_action, position_after
from engine.players.traits import traits
from engine.plays import Action, Discard, Give
from engine.position import Position

_DISCARDED_LAST = (Rank.ACE, Rank.KING, Rank.JOKER)


def progress_lead(position: Position, player: Colour) -> int:
    """The progress of the player's side, less that of all its opponents."""
    side, progress = position.side(player), position.rules.shape.progress
    return sum(
        progress(colour, place) if colour in side else -progress(colour, place)
        for colour in position.colours
        for place in position.marbles[colour]
    )


def random_discard(view: SeatView, rng: random.Random) -> Discard:
    stand_in = traits(view.position.rules).stand_in
    spare = [rank for rank in view.ranks if stand_in[rank] not in _DISCARDED_LAST]
    return Discard(rng.choice(spare or view.ranks))


def random_non_play(view: SeatView, rng: random.Random) -> Action:
    """A spare card to pass on or to discard, or else the fold or the pass."""
    if view.roll:
        return view.actions[-1]
    discard = random_discard(view, rng)
    if view.must_give:
        return Give(view.colour, discard.rank)
    return discard if discard in view.actions else view.actions[0]


def choose_random(view: SeatView, rng: random.Random) -> Action:
    return rng.choice(view.plays) if view.plays else random_non_play(view, rng)


def choose_greedy(view: SeatView, rng: random.Random) -> Action:
    if not view.plays:
        return random_non_play(view, rng)
    return best_action(view, lambda play: progress_lead(position_after(view, play), view.colour), rng)
