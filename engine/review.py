"""Looking back on a game: how the chances went, and what one player owed to cards and to choices.

A chance is a share of 1, and so is a difference between two. docs/review.md has the method.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from math import exp, floor, inf, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from engine.board import Colour
from engine.cards import DIE
from engine.game import Cards, Game, Move, SeatView
from engine.log import Entry, replay
from engine.players import NOISE, chances_of_many
from engine.players.outcomes import position_after
from engine.players.winning import noise
from engine.plays import Action, Play
from engine.rules import Rules

MOST_MISTAKES = MOST_TURNING_POINTS = 3
_LEAST_SWING = 0.1
_CLEARLY_BAD = 2 * NOISE
_BLUNDER = 0.1
_OTHER_DEALS = 16
_ACCURACY_SCALE = 0.04
"""The average cost of a choice at which accuracy has fallen to 37."""
_USUAL_DOUBT = 0.15
"""The average of chance × (1 − chance) through an ordinary game."""
_LUCK_SPREAD = 0.6
"""The standard deviation of a game's luck, as a share of that of its result. See `benchmarks.review`."""
MOST_WORK = 150_000
"""How many actions a bounded review may weigh."""
_WORK_OF_A_HAND = 5
"""What it takes to weigh any hand, beyond its actions."""

Side = tuple[Colour, ...]


class TooCostly(Exception):
    """The game has more actions to weigh than the review was allowed."""


class Grade(Enum):
    GOOD = auto()
    SLIP = auto()
    BLUNDER = auto()


def accuracy(average_cost: float) -> int:
    """From 0 to 100, for choices that cost this much each. Only faultless ones get 100."""
    return floor(100 * exp(-average_cost / _ACCURACY_SCALE))


class Request(NamedTuple):
    rules: Rules
    colours: tuple[Colour, ...]
    log: Sequence[Entry]
    sittings: tuple[tuple[Colour, range], ...]
    """The turns of the game during which the player had each seat."""


class Decision(NamedTuple):
    turn: int
    view: SeatView
    chances: list[float]
    """After each of the view's actions."""
    played: Action

    @property
    def best(self) -> Action:
        return self.view.actions[self.chances.index(max(self.chances))]

    def chance(self, action: Action) -> float:
        return self.chances[_index(self.view, action)]

    def cost(self, action: Action) -> float:
        """Nothing, where the evaluator can't tell it from the best."""
        loss = max(self.chances) - self.chance(action)
        return loss if loss > noise(self.view.position.rules) else 0

    def grade(self, action: Action) -> Grade:
        cost = self.cost(action)
        return Grade.BLUNDER if cost >= _BLUNDER else Grade.SLIP if cost else Grade.GOOD


class Hit(NamedTuple):
    turn: int
    mover: Colour
    victim: Colour


class TurningPoint(NamedTuple):
    turn: int
    side: Side
    """The one that gained most."""
    before: float
    after: float
    hit: Hit | None
    """The first that another side took in the round from that turn."""


class Review(NamedTuple):
    """It holds no hand but those of the player's own mistakes."""

    chances: dict[Side, list[float]]
    """At the deal, then after each turn."""
    turning_points: list[TurningPoint]
    luck: float
    choices: int
    """How many were judged."""
    cost: float
    mistakes: list[Decision]
    """The costliest first."""

    @property
    def weighted_cost(self) -> float:
        """As in a game of the usual closeness. Once a game is decided, even the worst play costs little."""
        if not self.mistakes:
            return self.cost
        line = next(line for side, line in self.chances.items() if self.mistakes[0].view.colour in side)
        return self.cost * _USUAL_DOUBT / fmean(chance * (1 - chance) for chance in line)

    @property
    def accuracy(self) -> int | None:
        """None, with no choice to judge."""
        return accuracy(self.weighted_cost / self.choices) if self.choices else None

    @property
    def luck_rank(self) -> int:
        """In about how many games of 100 the cards are worse, from 1 to 99."""
        even = 1 / len(self.chances)
        share = NormalDist(0, _LUCK_SPREAD * sqrt(even * (1 - even))).cdf(self.luck)
        return min(max(round(100 * share), 1), 99)


class _Turn(NamedTuple):
    game: Game
    """As it stood before the turn."""
    action: Action
    move: Move
    by_hand: bool
    kept: Cards
    drawn: Cards
    """What the deck has given this seat since its last turn."""


def _holes(view: SeatView, play: Play) -> list[list[int]]:
    """Where it leaves each colour's marbles, whatever their numbers."""
    return [sorted(places) for places in position_after(view, play).marbles]


def _index(view: SeatView, action: Action) -> int:
    """A play can be spelled in several ways, of which the view lists one."""
    actions = view.actions
    if action in actions:
        return actions.index(action)
    if isinstance(action, Play):
        for index, play in enumerate(view.plays):
            if play.rank is action.rank and _holes(view, play) == _holes(view, action):
                return index
    raise ValueError("that action is not one of this seat's")


def _turns(request: Request) -> Iterator[_Turn]:
    games = replay(request.rules, request.colours, request.log)
    game, _ = next(games)
    kept = dict.fromkeys(request.colours, 0)
    before_exchange: dict[Colour, Cards] = {}
    for entry, (after, move) in zip(request.log[1:], games, strict=True):
        if game.to_give and not game.in_transit:
            before_exchange = {colour: game.hands[colour] for colour in request.colours}
        if move and entry.action:
            hand, count = before_exchange.pop(move.colour, game.hands[move.colour]), kept[move.colour]
            yield _Turn(game, entry.action, move, not entry.draw_at_once, hand[:count], hand[count:])
            kept[move.colour] = 0 if move.folded else len(hand) - 1
        game = after


def _other_draws(turn: _Turn) -> dict[Cards, float]:
    """What could have come instead, and how likely each was. Only ranks matter."""
    pool = DIE if turn.move.card.is_roll else turn.drawn + turn.game.deck
    if len(turn.drawn) == 1:
        ranks, cards = Counter(card.rank for card in pool), {card.rank: card for card in pool}
        return {(cards[rank],): count / len(pool) for rank, count in ranks.items()}
    rng = random.Random(turn.game.turns_played)
    deals = Counter(tuple(rng.sample(pool, len(turn.drawn))) for _ in range(_OTHER_DEALS))
    return {deal: count / _OTHER_DEALS for deal, count in deals.items()}


def _luck(turn: _Turn) -> float:
    """The best chance with the cards that came, less its average over those that could have."""
    game, others = turn.game, _other_draws(turn)
    views = [
        SeatView(game.position, game.turn, turn.kept + cards, game.discards)
        for cards in (turn.drawn, *others)
    ]
    real, *instead = map(max, chances_of_many(views))
    return real - sum(best * likelihood for best, likelihood in zip(instead, others.values(), strict=True))


def _through_the_game(
    sides: Sequence[Side], decisions: Sequence[Decision], seats: int
) -> dict[Side, list[float]]:
    """A seat speaks for its own side, and knows only its own hand, so a round's opinions are averaged."""
    opinions = [dict.fromkeys(sides, 1 / len(sides))]
    for each in decisions:
        chance = each.chance(each.played)
        others = {side: max(was, 1e-6) for side, was in opinions[-1].items() if each.view.colour not in side}
        scale = (1 - chance) / sum(others.values())
        opinions.append({side: others[side] * scale if side in others else chance for side in sides})
    rounds = [opinions[max(0, end - seats) : end] for end in range(1, len(opinions) + 1)]
    return {side: [fmean(each[side] for each in its) for its in rounds] for side in sides}


def _turning_points(
    chances: dict[Side, list[float]], moves: Sequence[Move], seats: int
) -> list[TurningPoint]:
    """The greatest swings from the round before a turn to the round that it begins."""
    hits = [
        Hit(turn, move.colour, step.hit.colour)
        for turn, move in enumerate(moves)
        for step in (move.play.steps if move.play else ())
        if step.hit and step.hit.colour != move.colour
    ]

    def hit_in(turn: int, side: Side) -> Hit | None:
        return next((hit for hit in hits if turn <= hit.turn < turn + seats and hit.victim not in side), None)

    swings = [
        TurningPoint(turn, side, before, after, hit_in(turn, side))
        for side, line in chances.items()
        for turn, (before, after) in enumerate(zip(line, line[seats:], strict=False))
        if after - before >= _LEAST_SWING
    ]
    found: list[TurningPoint] = []
    apart = max(2 * seats, len(moves) // 12)
    for swing in sorted(swings, key=lambda each: each.before - each.after):
        if all(abs(swing.turn - each.turn) >= apart for each in found):
            found.append(swing)
    return sorted(found[:MOST_TURNING_POINTS])


def _is_own(request: Request, turn: _Turn) -> bool:
    return any(
        turn.move.colour == colour and turn.game.turns_played in during for colour, during in request.sittings
    )


def _turns_within(request: Request, most_work: float) -> Iterator[_Turn]:
    """The work is counted before any is done. It is not timed, so that a game always gets the same answer."""
    work = 0
    for turn in _turns(request):
        hands = 2 + len(_other_draws(turn)) if turn.drawn and _is_own(request, turn) else 1
        work += hands * (_WORK_OF_A_HAND + len(turn.game.turn_view.actions))
        if work > most_work:
            raise TooCostly(f"there are over {most_work:,} actions to weigh")
        yield turn


def review(request: Request, most_work: float = inf) -> Review:
    turns = list(_turns_within(request, most_work))
    if not turns:
        raise ValueError("a game with no turns has nothing to review")
    views = [each.game.turn_view for each in turns]
    decisions = [
        Decision(number, view, chances, turn.action)
        for number, (turn, view, chances) in enumerate(zip(turns, views, chances_of_many(views), strict=True))
    ]
    own = [
        (turn, decision) for turn, decision in zip(turns, decisions, strict=True) if _is_own(request, turn)
    ]
    judged = [decision for turn, decision in own if turn.by_hand and len(decision.chances) > 1]
    mistakes = sorted((each for each in judged if each.cost(each.played)), key=lambda d: -d.cost(d.played))
    end, seats = position_after(views[-1], turns[-1].action), len(request.colours)
    chances = _through_the_game(end.sides, decisions, seats)
    turning_points = _turning_points(chances, [each.move for each in turns], seats)
    if end.winners:
        for side, line in chances.items():
            line[-1] = float(end.has_won(side[0]))
    return Review(
        chances,
        turning_points,
        luck=sum(_luck(turn) for turn, _ in own if turn.drawn),
        choices=len(judged),
        cost=sum(each.cost(each.played) for each in mistakes),
        mistakes=mistakes[:MOST_MISTAKES],
    )


def bounded_review(request: Request) -> Review | None:
    """None for a game that would take more than `MOST_WORK`."""
    try:
        return review(request, MOST_WORK)
    except TooCostly:
        return None


def clear_cost(view: SeatView, action: Action) -> float:
    """What the action would cost, if it is clearly a bad one. Otherwise nothing."""
    if view.must_give or len(view.actions) < 2:
        return 0
    cost = Decision(0, view, chances_of_many([view])[0], action).cost(action)
    return cost if cost >= _CLEARLY_BAD else 0
