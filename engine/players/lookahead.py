"""The expert's choice: if its two best actions are close, it plays each on for a round with guessed hands."""

import random
from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from statistics import fmean

from engine.cards import HAND_SIZE, Card, Shuffle, shuffler
from engine.game import Game, SeatView
from engine.house_rules import rulebook
from engine.players.traits import traits
from engine.players.winning import chances_of_many
from engine.plays import Action

CLOSE = 0.01
"""Within `NOISE`, so that a review never calls the expert's choice a mistake."""
_GUESSES = 6
_SEARCH_WEIGHT = 0.6
"""The mean of so few guesses is noisy, so it is blended with the network's first estimate."""
_DECIDED = 0.05
"""This near to a win or a loss, every action is close and little is at stake."""
_MOST_SEATS = 4
_MOST_POWERS = 80
"""Over the whole deck. The sheet's has 68."""


def best_searched(view: SeatView, estimates: Sequence[float]) -> Action:
    """`estimates` are the view's `chances`."""
    rated = dict(zip(view.actions, estimates, strict=True))
    close = nlargest(2, rated, key=rated.__getitem__)
    best, gap = rated[close[0]], rated[close[0]] - rated[close[-1]]
    if len(close) == 1 or gap >= CLOSE or not _DECIDED < best < 1 - _DECIDED or not can_search(view):
        return close[0]
    later = dict(zip(close, chances_a_round_later(view, close), strict=True))
    return max(close, key=lambda each: rated[each] + _SEARCH_WEIGHT * (later[each] - rated[each]))


def can_search(view: SeatView) -> bool:
    """Only where it is quick, and the other hands are full: a view doesn't tell their sizes."""
    book, seats = rulebook(view.position.rules), len(view.position.colours)
    table, powers = traits(book.rules), sum(len(book.powers(card.rank)) for card in book.deck())
    is_quick = seats <= _MOST_SEATS and powers <= _MOST_POWERS and not (table.splits or table.swaps)
    return is_quick and table.draws and len(unseen_cards(view)) >= HAND_SIZE * (seats - 1)


def chances_a_round_later(view: SeatView, actions: Sequence[Action]) -> list[float]:
    """For each action, the seat's mean chance on its next turn. All are tried on the same guesses."""
    # Seeded by the board, so that a hint asked for twice is the same.
    shuffle = shuffler(random.Random(str(view.position.marbles)))

    def after(game: Game, action: Action) -> Game:
        return game.apply(action, shuffle, draw_at_once=True)[0]

    guessed = guesses(view, shuffle)
    games = [after(game, action) for action in actions for game in guessed]
    for _ in view.position.colours[1:]:
        choices = iter(_best_of_each([game.turn_view for game in games if not game.over]))
        games = [game if game.over else after(game, next(choices)[0]) for game in games]
    choices = iter(_best_of_each([game.turn_view for game in games if not game.over]))
    outcomes = [view.colour in game.position.winners if game.over else next(choices)[1] for game in games]
    return [fmean(outcomes[first : first + _GUESSES]) for first in range(0, len(outcomes), _GUESSES)]


def _best_of_each(views: Sequence[SeatView]) -> list[tuple[Action, float]]:
    return [
        max(zip(view.actions, rated, strict=True), key=lambda pair: pair[1])
        for view, rated in zip(views, chances_of_many(views), strict=True)
    ]


def unseen_cards(view: SeatView) -> list[Card]:
    seen = Counter(card.rank for card in view.hand + view.discards)
    unseen = []
    for card in rulebook(view.position.rules).deck_for(len(view.position.colours)):
        seen[card.rank] -= 1
        if seen[card.rank] < 0:
            unseen.append(card)
    return unseen


def guesses(view: SeatView, shuffle: Shuffle) -> list[Game]:
    """Games that fit the view. Each deals from a later point of one shuffle, to use all cards evenly."""
    position, unseen = view.position, shuffle(unseen_cards(view))
    others = [colour for colour in position.colours if colour != view.colour]
    games = []
    for number in range(_GUESSES):
        cut = number * len(unseen) // _GUESSES
        cards = unseen[cut:] + unseen[:cut]
        dealt = {colour: cards[seat * HAND_SIZE :][:HAND_SIZE] for seat, colour in enumerate(others)}
        dealt[view.colour] = view.hand
        hands = tuple(dealt.get(colour, ()) for colour in position.rules.board.colours)
        games.append(Game(position, hands, cards[len(others) * HAND_SIZE :], view.discards, view.colour))
    return games
