"""Whole games: dealing, drawing, refusals and the invariants."""

import json
import random
from dataclasses import replace

import pytest

from data.format import ENTRY, GAME, MOVE, RULES
from engine import (
    HOUSE_RULES,
    PRESETS,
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
    legal_plays,
    meanings,
    read_card_table,
    shuffler,
)
from engine.board import at_home
from engine.log import Entry, Recorder, replay
from engine.notation import read_position
from engine.refusals import why_not
from tests.engine.test_rules import crowded_position, random_cards
from tests.positions import cards, view

ORANGE, BLUE = Colour.ORANGE, Colour.BLUE


def check_invariants(game):
    house = game.position.rules.house
    every_card = game.deck + game.discards + sum(game.hands, ()) + tuple(card for _, card in game.in_transit)
    assert len(set(every_card)) == len(every_card) == (54 if "jokers" in house else 52)
    holes = []
    for colour in game.position.colours:
        places = game.position.marbles[colour]
        assert len(places) == (2 if "quick" in house else 4)
        holes += [(colour if at_home(place) else None, place) for place in places if place != START]
    assert len(holes) == len(set(holes))


def random_table(rng, house_odds):
    players = rng.randint(2, 6)
    board = Board.STAR if players > 4 else rng.choice(list(Board))
    house = frozenset(name for name in HOUSE_RULES if rng.random() < house_odds)
    teams = players in (4, 6) and rng.random() < 0.7
    rules = Rules(board, teams, rng.choice(list(Shortcut)), rng.choice(list(DrawMode)), house)
    return rules, board.default_seats(players)


def play_at_random(rules, colours, rng, turns):
    """The game and its log, with the invariants checked after every entry."""
    shuffle = Recorder(shuffler(rng))
    game, _ = Game.deal(rules, colours, shuffle)
    log = [Entry(shuffles=shuffle.outcomes)]
    while not game.over and game.turns_played < turns:
        before, shuffle = game, Recorder(shuffler(rng))
        if game.to_give:
            action = rng.choice(game.view(rng.choice(game.to_give)).actions)
            game = game.give(action.colour, action.rank)
        elif game.may_draw is not None and rng.random() < 0.7:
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
    return game, log


def stored(form, value):
    return form.read(json.loads(json.dumps(form.write(value))))


@pytest.mark.parametrize("seed", range(40))
def test_random_card_tables_hold_the_invariants_and_replay_from_storage(seed):
    rng = random.Random(seed)
    rules, colours = random_table(rng, 0.5)
    typed = ";".join(f"{card}={','.join(given)}" for card, given in random_cards(rng).items())
    rules = replace(rules, cards=read_card_table(typed))
    game, log = play_at_random(rules, colours, rng, 200)
    replayed = list(replay(stored(RULES, rules), colours, [stored(ENTRY, entry) for entry in log]))
    assert replayed[-1][0] == game
    for each, move in replayed[:5] + replayed[5::9]:
        assert stored(GAME, each) == each
        assert move is None or stored(MOVE, move) == move


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 10))])
def test_no_position_is_dead(seed):
    """From anywhere, some run of the deck's cards ends the game, whatever else they mean."""
    rng = random.Random(seed)
    for _ in range(10):
        position, _ = read_position(crowded_position(rng))
        ranks = [rank for rank in Rank if {"out", "+1"} & set(meanings(position.rules, rank))] + [Rank.ACE]
        progress = position.rules.board.progress
        for _ in range(2000):
            if position.winners:
                break
            steps = [
                play.steps
                for colour in position.colours
                for rank in ranks
                for play in legal_plays(position, colour, [rank])
                if not play.is_split
                and not play.is_swap
                and progress(play.steps[0].colour, play.steps[0].target)
                > progress(play.steps[0].colour, play.steps[0].origin)
            ]
            position = position.after(max(steps, key=lambda made: progress(made[0].colour, made[0].target)))
        assert position.winners


@pytest.mark.parametrize("seed", range(60))
def test_random_games_hold_the_invariants_end_and_replay(seed):
    rng = random.Random(seed)
    rules, colours = random_table(rng, 0.5 if seed % 4 else 0)
    if seed >= 60 - len(PRESETS):
        rules = replace(rules, **list(PRESETS.values())[59 - seed]._asdict())
    game, log = play_at_random(rules, colours, rng, 20_000)
    assert set(game.position.winners) == set(game.position.side(game.turn))
    assert list(replay(rules, colours, log))[-1][0] == game
    with pytest.raises(IllegalPlay, match="over"):
        game.apply(Discard(Rank.TWO), tuple)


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
        (view("5", table="K=+13; Q=out"), None, "only an Ace or a Queen brings one out"),
        (view("5", table="A=+1"), 1, "only a King brings it out"),
        (view("5", rules="jokers"), 1, "only an Ace, a King or a Joker brings it out"),
        (view("Q", table="Q=out", orange=[10]), 1, "Your Queen only brings a marble out"),
        (view("J", table="J=swap", orange=[10]), None, "Marble 1 can't swap"),
        (view("J", table="J=hit"), None, "Marble 1 can't jump onto an opponent"),
        (view("7", table="7=split7", orange=[10]), 1, "must be shared between two marbles"),
        (view("4", rules="stay_home", orange=["home1"]), 1, "your 4 can't back it out"),
        (view("5", rules="blocking_start", orange=[26], blue=[28]), 1, "Blue's marble on its start hole"),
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
