"""The expert's search, one round deep."""

import random
from collections import Counter
from dataclasses import replace
from itertools import chain, islice

import pytest

from benchmarks.strength import PRESET_TABLES
from engine import Board, DrawMode, Game, Rank, Rules, shuffler
from engine.cards import STANDARD_DECK
from engine.players import NOISE, Level, chances, choose
from engine.players.lookahead import can_search, chances_a_round_later, guesses
from tests.engine.test_players import orange_view, turns

TEAMS = Rules(teams=True)
THREE_HOME = ["home4", "home3", "home2"]


def test_guesses_keep_what_is_seen_and_deal_the_rest_afresh():
    for game in islice(turns(TEAMS, 4), 0, 90, 3):
        view = game.turn_view
        guessed = guesses(view, shuffler(random.Random(0)))
        assert len({each.hands for each in guessed}) == len(guessed)
        for each in guessed:
            assert each.turn_view == view and all(len(hand) == 5 for hand in each.hands)
            cards = chain(*each.hands, each.deck, each.discards)
            assert Counter(card.rank for card in cards) == Counter(card.rank for card in STANDARD_DECK)


def test_a_win_that_nothing_can_stop_is_seen_a_turn_early():
    # The 8 and the 3 get home in either order, and Blue is too far behind to hit.
    view = orange_view("8 3 Q Q Q", [44, *THREE_HOME], [10, *THREE_HOME])
    later = dict(
        zip((each.rank for each in view.actions), chances_a_round_later(view, view.actions), strict=True)
    )
    assert later[Rank.EIGHT] == later[Rank.THREE] == 1


def test_the_search_changes_some_choices_and_only_close_ones():
    costs = []
    for game in islice(turns(TEAMS, 4), 80):
        view = game.turn_view
        rated = chances(view)
        costs.append(max(rated) - rated[view.actions.index(choose(Level.EXPERT, view, random.Random()))])
    assert 0 < max(costs) < NOISE


@pytest.mark.parametrize(
    ("rules", "players", "searches"),
    [
        (TEAMS, 4, True),
        (Rules(draw=DrawMode.MANUAL, house=frozenset({"king_moves"})), 2, True),
        (Rules(Board.STAR), 5, False),
        *((Rules(house=frozenset({name})), 2, False) for name in ("jokers", "split_seven", "rounds")),
        *((*table, False) for table in PRESET_TABLES.values()),
    ],
)
def test_only_quick_tables_with_full_hands_are_searched(rules, players, searches):
    game, _ = Game.deal(rules, rules.board.default_seats(players), shuffler(random.Random(0)))
    assert can_search(game.turn_view) is searches


def test_too_few_unseen_cards_for_full_hands_are_not_searched():
    game, _ = Game.deal(TEAMS, Board.CROSS.colours, shuffler(random.Random(0)))
    view = replace(game.turn_view, discards=game.deck)
    assert can_search(view)
    assert not can_search(replace(view, discards=(*game.deck, game.hands[game.turn - 1][0])))
