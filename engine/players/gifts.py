"""The card that a network would pass: it weighs the hand that is kept, and the teammate's with the gift."""

import random
from collections.abc import Sequence
from functools import cached_property

from engine.board import Colour
from engine.cards import HAND_SIZE, Card
from engine.game import SeatView
from engine.players.features import describe
from engine.players.lookahead import unseen_cards
from engine.players.network import Weights, evaluate
from engine.players.rules_of_thumb import choose_gift
from engine.plays import Action, Give
from engine.variants import DEFAULT_GAME

_GUESSES = 6


class _Holding(SeatView):
    """A seat that is judged on all its cards but the first."""

    @cached_property
    def actions(self) -> Sequence[Action]:
        return [Give(self.colour, self.hand[0].rank)]


def best_gift(view: SeatView, weights: Weights, *, detailed: bool = False) -> Give:
    """In the sheet's game it goes by rule of thumb, as when the networks learned that game."""
    if view.position.rules.game == DEFAULT_GAME:
        return choose_gift(view)
    # Seeded by the board, so that a hint asked for twice is the same.
    rng, unseen = random.Random(str(view.position.marbles)), unseen_cards(view)
    teammate = view.position.next_teammate(view.colour)
    size = min(len(view.hand), HAND_SIZE - 1, len(unseen))
    guesses = [tuple(rng.sample(unseen, size)) for _ in range(_GUESSES)]
    gifts = list({card.rank: card for card in view.hand}.values())

    def holding(colour: Colour, cards: Sequence[Card]) -> SeatView:
        return _Holding(view.position, colour, tuple(cards), view.discards)

    views = []
    for gift in gifts:
        kept = list(view.hand)
        kept.remove(gift)
        views += [
            holding(view.colour, [gift, *kept]),
            *(holding(teammate, [*each, gift]) for each in guesses),
        ]
    log_odds = evaluate(weights, describe(views, detailed=detailed)).log_odds.reshape(len(gifts), -1)
    scores = log_odds[:, 0] + log_odds[:, 1:].mean(axis=1)
    return Give(view.colour, gifts[scores.argmax()].rank)
