"""Whole games: dealing, drawing, refusals and the invariants."""

import random
from dataclasses import replace

import pytest

from engine import (
    HOUSE_RULES,
    START,
    Board,
    Colour,
    Discard,
    DrawMode,
    Game,
    IllegalPlay,
    Marble,
    Rank,
    Rules,
    Shortcut,
    shuffler,
)
from engine.board import at_home
from engine.log import Entry, Recorder, replay
from engine.refusals import why_not
from tests.positions import cards, view

ORANGE, BLUE = Colour.ORANGE, Colour.BLUE


def check_invariants(game):
    house = game.position.rules.house
    every_card = game.deck + game.discards + sum(game.hands, ())
    assert len(set(every_card)) == len(every_card) == (54 if "jokers" in house else 52)
    holes = []
    for colour in game.position.colours:
        places = game.position.marbles[colour]
        assert len(places) == (2 if "quick" in house else 4)
        holes += [(colour if at_home(place) else None, place) for place in places if place != START]
    assert len(holes) == len(set(holes))


@pytest.mark.parametrize("seed", range(80))
def test_random_games_hold_the_invariants_end_and_replay(seed):
    rng = random.Random(seed)
    players = rng.randint(2, 6)
    board = Board.STAR if players > 4 else rng.choice(list(Board))
    house = frozenset(name for name in HOUSE_RULES if seed % 4 and rng.random() < 0.5)
    rules = Rules(
        board,
        players in (4, 6) and rng.random() < 0.7,
        rng.choice(list(Shortcut)),
        rng.choice(list(DrawMode)),
        house,
    )
    colours, shuffle = board.default_seats(players), Recorder(shuffler(rng))
    game, _ = Game.deal(rules, colours, shuffle)
    log = [Entry(shuffles=shuffle.outcomes)]
    while not game.over:
        assert game.turns_played < 20_000
        before, shuffle = game, Recorder(shuffler(rng))
        if game.may_draw is not None and rng.random() < 0.7:
            game, action = game.draw(game.may_draw, shuffle), None
        else:
            action = rng.choice(game.turn_view.actions)
            game, move = game.apply(action, shuffle)
            assert move.reshuffled == bool(shuffle.outcomes)
        log.append(Entry(action, shuffles=shuffle.outcomes))
        check_invariants(game)
        for colour in colours:
            if before.position.finished(colour):
                assert game.position.marbles[colour] == before.position.marbles[colour]
    assert set(game.position.winners) == set(game.position.side(game.turn))
    assert list(replay(rules, colours, log))[-1][0] == game
    with pytest.raises(IllegalPlay, match="over"):
        game.apply(Discard(Rank.TWO), shuffle)


def test_tied_leaders_cut_again_and_the_ace_is_low():
    stacked = iter([cards("K A K"), cards("A 2")])
    game, cuts = Game.deal(Rules(), [ORANGE, Colour.GREEN, BLUE], lambda deck: next(stacked, tuple(deck)))
    assert [[colour for colour, _ in cut] for cut in cuts] == [[ORANGE, Colour.GREEN, BLUE], [ORANGE, BLUE]]
    assert game.turn is BLUE


def stuck_game(draw=DrawMode.AUTO, deck="8 8 8 8"):
    position = view("2").position._replace(rules=Rules(draw=draw))
    return Game(position, (cards("2 2 2 2 3"), (), cards("5 5 5 5 6"), ()), cards(deck), cards("9"), ORANGE)


def test_an_empty_deck_is_remade_with_the_card_just_laid():
    game, move = stuck_game(deck="").apply(Discard(Rank.THREE), lambda pile: tuple(reversed(pile)))
    assert move.reshuffled
    assert (game.hands[ORANGE][-1].rank, game.deck, game.discards) == (Rank.THREE, cards("9"), ())


def test_forgetting_to_draw_means_four_cards_and_then_two():
    game, _ = stuck_game(DrawMode.MANUAL).apply(Discard(Rank.TWO), tuple)
    assert len(game.draw(ORANGE, tuple).hands[ORANGE]) == 5
    game, _ = game.apply(Discard(Rank.FIVE), tuple, draw_at_once=True)
    with pytest.raises(IllegalPlay, match="until the next card is laid"):
        game.draw(ORANGE, tuple)
    assert [len(game.hands[each]) for each in (ORANGE, BLUE)] == [4, 5]
    game, _ = game.apply(Discard(Rank.TWO), tuple)
    assert (len(game.hands[ORANGE]), game.may_draw) == (5, None)


def test_a_play_rules_out_a_discard_and_a_play_from_elsewhere_is_refused():
    game = replace(stuck_game(), position=view("2", orange=[10]).position)
    with pytest.raises(IllegalPlay, match="You have a play, so you can't discard"):
        game.apply(Discard(Rank.TWO), tuple)
    with pytest.raises(IllegalPlay, match="can't be played that way"):
        game.apply(view("2", orange=[20]).plays[0], tuple)


@pytest.mark.parametrize(
    ("seat", "marble", "reason"),
    [
        (view("7", orange=["home2", 52, "home3", "home4"]), 2, "Marble 2 needs exactly 3 to reach home"),
        (view("9", orange=[52]), 1, "Marble 1 needs 3 to 6 to reach home"),
        (view("5", orange=[52, "home2"]), 1, "can't jump"),
        (view("5", orange=["home2"]), 1, "only 2 deeper"),
        (view("5", orange=["home4"]), 1, "as far home as it can go"),
        (view("5", orange=[10]), 2, "only an Ace or a King brings it out"),
        (view("5"), None, "no marble out yet"),
        (view("5", orange=["centre"]), 1, "only an Ace takes it out"),
        (view("K", orange=[10]), 1, "A King only brings a marble out"),
        (view("2", orange=[10, 12]), 1, "would land on your own marble, and you have another play"),
        (view("4", orange=["home1", 12]), 1, "only when you have no other play"),
        (view("5", orange=[10]), 9, "There is no marble 9"),
        (view("5", rules="no_passing", orange=[10, 12]), 1, "can't pass marble 2"),
        (view("2", rules="safe_start", orange=[26], blue=[28]), 1, "safe on its start hole"),
    ],
)
def test_a_refusal_gives_the_reason(seat, marble, reason):
    assert reason in why_not(
        seat.position, ORANGE, seat.ranks, seat.ranks[0], marble and Marble(ORANGE, marble)
    )


def test_printing_a_game_or_a_view_shows_no_cards():
    game = stuck_game()
    assert "Rank" not in f"{game!r} {game.turn_view!r}"
