"""The easy and normal players, who judge a play by a few fixed rules of thumb."""

import math
import random
from functools import cache, lru_cache

from engine.board import CENTRE, HOME1, START, Colour, Place, Shape, at_home, on_track
from engine.cards import Rank
from engine.game import SeatView
from engine.house_rules import rulebook
from engine.players.baselines import progress_lead, random_non_play
from engine.players.outcomes import best_action, position_after, ranks_kept
from engine.players.traits import traits
from engine.plays import Action, Fold, Give
from engine.position import Position
from engine.routes import route
from engine.rulebook import Rulebook
from engine.rules import Rules

# Every worth below is in steps of progress. A lap is long and seldom survived, so steps count for little.
_EASY_BLUR = 6.0
_EASY_HOME = 12.0

_OUT = 20.0
_RIVAL_OUT = 80.0
_ON_START_HOLE = 15.0
_NEAR_HOME = 20.0
_IN_CENTRE = -20.0
_HOME = 55.0
_PER_HOLE_DEEPER = 33.0
_CARD_WORTH = {Rank.JOKER: 50, Rank.ACE: 33, Rank.TWO: 12, Rank.THREE: 12, Rank.FOUR: 10, Rank.KING: 5}
"""By a card's stand-in on the sheet."""
_BACKING_READY = 38.0
_HOME_NEXT_TURN = 30.0
_PER_PLAYABLE_RANK = 3.0
_WAY_OUT = 60.0
_GIFT_SHARE = 0.6
"""How much of a card's use to a teammate counts, since they may hold one as good already."""

_ONE_CARD_FROM_ENTRY = 11
_LOSS_TO_A_THREAT = 0.7
"""The share of what a marble has gained that is written off for each opponent that could hit it."""


def choose_easy(view: SeatView, rng: random.Random) -> Action:
    """Sees a big gain, such as a hit, but not danger, and cannot tell small gains apart."""
    if not view.plays:
        return random_non_play(view, rng)

    def score(play: Action) -> float:
        position = position_after(view, play)
        if position.has_won(view.colour):
            return math.inf
        homed = sum(at_home(place) for c in position.side(view.colour) for place in position.marbles[c])
        return progress_lead(position, view.colour) + _EASY_HOME * homed + rng.gauss(0, _EASY_BLUR)

    return best_action(view, score, rng)


def choose_normal(view: SeatView, rng: random.Random) -> Action:
    """Weighs progress, safety, the card spent and what the other cards could do next."""
    if view.must_give:
        return choose_gift(view)
    stand_in = traits(view.position.rules).stand_in

    def score(action: Action) -> float:
        position = position_after(view, action)
        if position.has_won(view.colour):
            return math.inf
        prospects = _prospects(position, view.colour, ranks_kept(view, action))
        spent = view.ranks if isinstance(action, Fold) else [action.rank]
        cost = sum(_CARD_WORTH.get(stand_in[rank], 0) for rank in spent)
        return _standing(position, view.colour) + prospects - cost

    return best_action(view, score, rng)


def choose_gift(view: SeatView) -> Give:
    """The card that this hand misses least and the teammate's marbles can use most."""
    position, teammate = view.position, view.position.next_teammate(view.colour)
    table = traits(position.rules)

    def use(player: Colour, ranks: list[Rank]) -> float:
        way_out = needs_way_out(position, player) and not table.bring_out.isdisjoint(ranks)
        return _prospects(position, player, ranks) + _WAY_OUT * way_out

    def score(gift: Give) -> float:
        return use(view.colour, ranks_kept(view, gift)) + _GIFT_SHARE * use(teammate, [gift.rank])

    return max((Give(view.colour, rank) for rank in view.ranks), key=score)


def needs_way_out(position: Position, player: Colour) -> bool:
    """Whether the marbles that the player moves are all waiting or home."""
    return all(place == START or at_home(place) for place in position.marbles[position.moved_by(player)])


@lru_cache(maxsize=1 << 14)
def _targets(book: Rulebook, rank: Rank, colour: Colour, origin: Place) -> tuple[Place, ...]:
    """Where a card could take a marble, were nothing in the way."""
    paths = (route(book.shape, colour, origin, power) for power in traits(book.rules).powers[rank])
    return tuple(path[-1] for path in paths if path)


def _prospects(position: Position, player: Colour, kept: list[Rank]) -> float:
    book, colour = rulebook(position.rules), position.moved_by(player)
    shape, places = book.shape, position.marbles[colour]
    mouth = min((place for place in places if at_home(place)), default=shape.last_home + 1)
    playable, homing = set(), False
    for rank in kept:
        for place in places:
            if place < mouth:
                for target in _targets(book, rank, colour, place):
                    if target < mouth:
                        playable.add(rank)
                        homing = homing or at_home(target)
    distances = traits(position.rules).distances
    # Backing up pays when it reaches the home entry.
    back = max((-steps for rank in kept for steps in distances[rank]), default=0)
    backing_ready = any(0 < shape.progress(colour, place) <= back - shape.entry + 1 for place in places)
    return _PER_PLAYABLE_RANK * len(playable) + _HOME_NEXT_TURN * homing + _BACKING_READY * backing_ready


def _standing(position: Position, player: Colour) -> float:
    shape, side = position.rules.shape, position.side(player)
    rivals = [colour for colour in position.colours if colour not in side]
    rival_marbles = [(colour, place) for colour in rivals for place in position.marbles[colour]]
    hunters = [shape.hole(colour, place) for colour, place in rival_marbles if on_track(place)]
    doorsteps = {shape.start_hole(colour) for colour, place in rival_marbles if place == START}
    theirs = sum(_RIVAL_OUT + shape.progress(*marble) for marble in rival_marbles if marble[1] != START)

    ours, holes, reach = 0.0, shape.holes, _hitting_distances(position.rules)
    start_is_safe = traits(position.rules).start_is_safe
    for colour in side:
        for place in position.marbles[colour]:
            ours += _marble_worth(shape, colour, place)
            if on_track(place) and not (start_is_safe and place == shape.out_place(colour)):
                hole = shape.hole(colour, place)
                threats = sum((hole - hunter) % holes in reach for hunter in hunters)
                threats += 2 * (hole in doorsteps)
                ours -= _LOSS_TO_A_THREAT * threats * (_OUT + shape.progress(colour, place))
    # Setting back one of many rivals helps all the others as much as it helps this side.
    return ours - theirs * len(side) / len(rivals)


@lru_cache(maxsize=256)
def _hitting_distances(rules: Rules) -> frozenset[int]:
    """How far ahead of a marble, round the track, some card can land it."""
    table = traits(rules)
    shares = {power.steps for each in table.short_shares.values() for power in each}
    return frozenset(steps % rules.shape.holes for steps in shares.union(*table.distances.values()))


@cache
def _marble_worth(shape: Shape, colour: Colour, place: Place) -> float:
    if place == START:
        return 0
    worth = _OUT + shape.progress(colour, place)
    if at_home(place):
        return worth + _HOME + _PER_HOLE_DEEPER * (place - HOME1)
    if place == CENTRE:
        return worth + _IN_CENTRE
    if place == shape.out_place(colour):
        return worth + _ON_START_HOLE
    return worth + _NEAR_HOME * (shape.steps_to_go(colour, place) - shape.marbles <= _ONE_CARD_FROM_ENTRY)
