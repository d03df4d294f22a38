"""Dealing in rounds, folding and the exchange."""

import random

import pytest

from engine import Board, Colour, Discard, DrawMode, Fold, Game, Give, IllegalPlay, Rank, Rules, shuffler
from tests.positions import cards, view

ORANGE, GREEN, BLUE, YELLOW, BLACK, WHITE = Colour


def dealt(house, players=4, teams=True):
    board = Board.STAR if players > 4 else Board.CROSS
    rules = Rules(board, teams, draw=DrawMode.MANUAL, house=frozenset(house.split()))
    return Game.deal(rules, board.default_seats(players), shuffler(random.Random(1)))[0]


def holding(orange, blue, /, **options):
    position = view("2", **options).position
    return Game(position, (cards(orange), (), cards(blue), ()), cards("8 " * 8), (), ORANGE, leader=ORANGE)


@pytest.mark.parametrize(("players", "shuffled"), [(4, [3, 6]), (6, [1, 3, 4, 6]), (3, [3, 6])])
def test_hands_of_five_four_and_four_and_the_lead_moves_on(players, shuffled):
    game, rng = dealt("rounds", players, teams=False), random.Random(2)
    first, deals, shuffles = game.turn, [(5, game.turn)], []
    while len(deals) < 7:
        game, move = game.apply(rng.choice(game.turn_view.actions), shuffler(rng))
        assert game.may_draw is None
        shuffles += [len(deals)] * move.reshuffled
        if move.dealt:
            (size,) = {len(hand) for hand in game.hands if hand}
            deals.append((size, game.turn))
    assert deals == [(size, (first + n) % players) for n, size in enumerate([5, 4, 4, 5, 4, 4, 5])]
    assert shuffles == shuffled


def test_a_folded_player_is_passed_over_until_the_next_deal():
    game, move = holding("2 3", "5 6", rules="rounds", blue=[30]).apply(Fold(), tuple)
    assert (move.play, move.card, move.folded, game.discards) == (
        None,
        *cards("2"),
        cards("2 3"),
        cards("2 3"),
    )
    game, move = game.apply(game.turn_view.plays[0], tuple)
    assert (game.turn, move.dealt, game.view(ORANGE).actions) == (BLUE, False, [])
    game, move = game.apply(game.turn_view.plays[0], tuple)
    assert (game.turn, move.dealt, move.reshuffled, len(game.hands[ORANGE])) == (BLUE, True, False, 4)


@pytest.mark.parametrize(("rules", "way"), [("rounds", Fold()), ("", Discard(Rank.ACE))])
def test_the_centre_alone_is_never_compulsory(rules, way):
    game = holding("A", "2", rules=rules, table="A=swap; 2=+1", orange=[5])
    assert [play.steps[0].kind for play in game.turn_view.plays] == ["enter_centre"]
    assert game.turn_view.actions[1:] == [way]
    assert game.apply(way, tuple)[0].position == game.position


@pytest.mark.parametrize(
    ("game", "action", "reason"),
    [
        (holding("K", "2", rules="rounds"), Fold(), "You have a play, so you can't fold"),
        (holding("4", "2", rules="rounds", orange=["home1"]), Fold(), "can't fold"),
        (holding("2", "2", rules="rounds"), Discard(Rank.TWO), "Nobody discards"),
        (holding("2", "2"), Fold(), "Nobody folds"),
        (holding("2", "2"), Give(ORANGE, Rank.TWO), "no card to pass"),
        (dealt("exchange rounds"), Fold(), "until everyone has passed"),
    ],
)
def test_the_wrong_way_to_pass_is_refused(game, action, reason):
    with pytest.raises(IllegalPlay, match=reason):
        game.apply(action, tuple)


@pytest.mark.parametrize(("house", "seats_on"), [("exchange", 3), ("exchange threes", 2)])
def test_cards_arrive_only_when_all_have_given(house, seats_on):
    game = start = dealt(house, 6)
    for colour in (WHITE, ORANGE, BLACK, BLUE, GREEN, YELLOW):
        for each in Colour:
            seat = game.view(each)
            assert (seat.plays, seat.discards, seat.must_give) == ([], (), each in game.to_give)
            assert seat.hand == start.hands[each][0 if seat.must_give else 1 :]
            assert set(seat.actions) == {Give(each, rank) for rank in seat.ranks if seat.must_give}
        game = game.give(colour, game.hands[colour][0].rank)
        with pytest.raises(IllegalPlay, match="no card to pass"):
            game.give(colour, game.hands[colour][0].rank)
    assert game.hands == tuple((*start.hands[c][1:], start.hands[c - seats_on][0]) for c in Colour)
    assert (game.to_give, game.turn, game.turns_played) == ((), start.turn, 0)


def test_only_a_held_card_is_given_and_singles_give_none():
    with pytest.raises(IllegalPlay, match="don't hold a Joker"):
        dealt("exchange").give(ORANGE, Rank.JOKER)
    assert dealt("exchange", teams=False).to_give == ()


def test_the_new_actions_equal_no_others_and_show_no_card():
    assert len({Fold(), Fold(), (), Give(GREEN, Rank.ACE), (GREEN, Rank.ACE), Discard(Rank.ACE)}) == 5
    assert Fold()
    assert "ACE" not in repr(Give(GREEN, Rank.ACE))
