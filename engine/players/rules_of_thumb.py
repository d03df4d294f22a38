"""The easy and normal players, who judge a play by a few fixed rules of thumb."""

import math
import random

from engine.board import CENTRE, HOME1, START, Colour, Place, at_home, on_track
from engine.cards import Rank
from engine.game import SeatView
from engine.players.baselines import progress_lead, random_discard
from engine.players.outcomes import best_action, position_after
from engine.plays import Action
from engine.position import Position

# Every worth below is in steps of progress.
_EASY_BLUR = 6.0
_OUT = 14.0
_HOME = 22.0
_PER_HOLE_DEEPER = 3.0
_STUCK_IN_CENTRE = 8.0
_CARD_WORTH = {Rank.JOKER: 16.0, Rank.ACE: 9.0, Rank.KING: 6.0, Rank.FOUR: 7.0}
_FOUR_READY = 22.0

_HIT_CHANCE = 0.2
_HITTING_DISTANCES = frozenset({-4, 1, 2, 3, *range(5, 13)})


def choose_easy(view: SeatView, rng: random.Random) -> Action:
    """Sees a big gain, such as a hit, but not danger, and cannot tell small gains apart."""
    if not view.plays:
        return random_discard(view, rng)

    def score(play: Action) -> float:
        position = position_after(view, play)
        if position.has_won(view.colour):
            return math.inf
        homed = sum(at_home(place) for c in position.side(view.colour) for place in position.marbles[c])
        return progress_lead(position, view.colour) + 2 * _EASY_BLUR * homed + rng.gauss(0, _EASY_BLUR)

    return best_action(view, score, rng)


def choose_normal(view: SeatView, rng: random.Random) -> Action:
    """Weighs progress, safety and the worth of the card spent."""

    def score(action: Action) -> float:
        position = position_after(view, action)
        if position.has_won(view.colour):
            return math.inf
        return (
            _standing(position, view.colour)
            - _CARD_WORTH.get(action.rank, 0)
            + (_FOUR_READY if _four_is_ready(position, view, action) else 0)
        )

    return best_action(view, score, rng)


def _four_is_ready(position: Position, view: SeatView, action: Action) -> bool:
    """Whether a 4 stays in hand that would back a marble to its home entry or just before it."""
    if view.ranks.count(Rank.FOUR) <= (action.rank is Rank.FOUR):
        return False
    colour = position.moved_by(view.colour)
    start = position.rules.board.start_hole(colour)
    return any(start <= place <= start + 2 for place in position.marbles[colour])


def _standing(position: Position, player: Colour) -> float:
    side, colours = position.side(player), position.colours
    rivals = [colour for colour in colours if colour not in side]
    hunters = [place for colour in rivals for place in position.marbles[colour] if on_track(place)]
    start_hole = position.rules.board.start_hole
    doorsteps = [start_hole(colour) for colour in rivals if START in position.marbles[colour]]
    holes = position.rules.board.holes

    total = 0.0
    for colour in colours:
        for place in position.marbles[colour]:
            worth = _marble_worth(position, colour, place)
            if colour not in side:
                total -= worth * len(side) / len(rivals)
                continue
            if on_track(place):
                threats = sum((place - hunter + 4) % holes - 4 in _HITTING_DISTANCES for hunter in hunters)
                worth *= (1 - _HIT_CHANCE) ** (threats + 2 * (place in doorsteps))
            total += worth
    return total


def _marble_worth(position: Position, colour: Colour, place: Place) -> float:
    if place == START:
        return 0
    worth = _OUT + position.rules.board.progress(colour, place)
    if at_home(place):
        return worth + _HOME + _PER_HOLE_DEEPER * (place - HOME1)
    return worth - _STUCK_IN_CENTRE if place == CENTRE else worth
