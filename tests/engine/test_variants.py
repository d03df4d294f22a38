"""Keezen, Tock, Dog and Pegs and Jokers, longer arms, and the rules and meanings that came with them."""

import random
from collections import Counter

import pytest

from data.format import GAME, MOVE
from engine import (
    FRESH,
    GAMES,
    HOME1,
    HOUSE_RULES,
    START,
    Board,
    Colour,
    Discard,
    Fold,
    Game,
    IllegalPlay,
    Marble,
    Meaning,
    Rank,
    Rules,
    Shortcut,
    Use,
    shuffler,
)
from engine.house_rules import rulebook
from engine.legal import legal_plays_in_every_form, next_parts
from engine.notation import InvalidPosition, read_view, write_action, write_after
from engine.players import Level, choose
from engine.rulebook import Rulebook
from tests.engine.any_game import position_in
from tests.engine.referee import Referee, summary
from tests.positions import view


def as_the_referee_has_it(position):
    written = write_after(position)
    marbles = written["after"]
    for name in written.get("fresh", ()):
        start = position.rules.shape.start_hole(Colour[name.upper()])
        marbles[name] = [float(at) if at == start else at for at in marbles[name]]
    return summary(marbles)


def targets(seat):
    return sorted(play.steps[0].target for play in seat.plays)


CARD_GAMES = [name for name, variant in GAMES.items() if not variant.has_die]


@pytest.mark.parametrize("game", CARD_GAMES)
def test_the_engine_agrees_with_a_second_referee(game):
    rng, kinds = random.Random(game), Counter()
    for _ in range(250):
        fields = position_in(game, rng)
        seat, referee = read_view(fields), Referee(fields)
        found = [
            (play.rank.symbol, as_the_referee_has_it(seat.position.after(play.steps))) for play in seat.plays
        ]
        assert sorted(found) == sorted({(card, after) for card, _, after in referee.outcomes()}), fields
        assert (len(seat.actions) > len(seat.plays)) == referee.may_pass(), fields
        kinds.update(step.kind for play in seat.plays for step in play.steps)
    assert min(kinds[kind] for kind in ("swept", "jump", "bump", "swap")) > 0


@pytest.mark.parametrize("game", CARD_GAMES)
@pytest.mark.parametrize(("board", "arm", "players"), [(Board.CROSS, None, 2), (Board.STAR, 20, 6)])
def test_a_whole_game_keeps_its_cards_and_can_be_stored(game, board, arm, players):
    rules, rng = Rules(board, players == 6, game=game, arm=arm), random.Random(1)
    now, _ = Game.deal(rules, board.default_seats(players), shuffler(rng))
    cards = {"cards": 52, "dog": 110, "pegs": 162}.get(game, 13 * players)
    sizes = {"dog": (6, 5, 4, 3, 2), "keezen": (5, 4, 4), "tock": (5, 4, 4)}.get(game)
    while not now.over:
        for colour in now.to_give:
            now = now.give(colour, now.hands[colour][0].rank)
        level = Level.GREEDY if now.turn % 2 == 0 else Level.RANDOM
        now, move = now.apply(choose(level, now.turn_view, rng), shuffler(rng))
        assert sum(map(len, (*now.hands, now.deck, now.discards))) == cards
        assert MOVE.read(MOVE.write(move)) == move
        if move.dealt:
            assert len(now.hands[now.turn]) == sizes[now.deal_number % len(sizes)]
            assert GAME.read(GAME.write(now)) == now
    assert GAME.read(GAME.write(now)) == now


def test_places_follow_from_the_shape():
    shape = Rules(Board.STAR, game="pegs").shape
    assert (shape.holes, shape.home_entry(Colour.ORANGE), len(shape.home_line)) == (108, 103, 5)
    shape = Rules(arm=18).shape
    assert (list(shape.corners), shape.centre_exit(Colour.ORANGE)) == ([7, 25, 43, 61], 61)
    shape = Rules(game="dog").shape
    assert [shape.progress(Colour.ORANGE, at) for at in (FRESH, 1, 0, HOME1)] == [1, 2, 65, 66]


def test_rules_that_mean_the_same_are_equal_and_impossible_ones_are_refused():
    assert Rules(game="dog", arm=16) == Rules(game="dog", shortcut=Shortcut.EXACT)
    with pytest.raises(ValueError, match="16, 18, 20"):
        Rules(game="pegs", arm=14)
    with pytest.raises(ValueError, match="no game called"):
        Rules(game="chess")


def test_what_the_rules_amount_to_can_be_read():
    book = rulebook(Rules(game="dog", house=frozenset({"own_blocks"})))
    assert (book.laps, book.start_blocks, book.passes_own, book.lands_on_own) == (True, True, True, False)
    assert book.uses(Rank.FOUR) == (Meaning(Use.FORWARD, 4), Meaning(Use.BACKWARD, 4))
    assert Meaning(Use.SWEEP, 7) in book.uses(Rank.JOKER)


def test_another_authors_house_rule_can_change_the_sides(monkeypatch):
    class Neighbours(Rulebook):
        def side(self, colour, players):
            return (colour, Colour(colour ^ 1))

    monkeypatch.setitem(HOUSE_RULES, "neighbours", Neighbours)
    position = view("2", teams=True, rules="neighbours").position
    assert position.side(Colour.ORANGE) == (Colour.ORANGE, Colour.GREEN)


def test_in_dog_only_a_marble_that_has_moved_goes_home_from_its_start_hole():
    assert targets(view("2", game="dog", orange=[0], fresh=["orange"])) == [2]
    assert targets(view("2", game="dog", orange=[0])) == [HOME1 + 1]
    assert targets(view("5", game="dog", orange=[60])) == [HOME1]
    assert targets(view("9", game="dog", orange=[60])) == [5]


def test_coming_out_sends_back_your_own_marble_unless_it_is_fresh():
    seat = view("K", game="dog", orange=[0])
    assert seat.position.after(seat.plays[1].steps).marbles[0] == (START, FRESH, START, START)
    assert targets(view("K", game="dog", orange=[0], fresh=["orange"])) == [13]


def test_a_jack_with_no_play_is_laid_in_dog_and_folded_in_tock():
    assert view("J", game="tock", orange=[5]).actions == view("J", game="dog").actions == [Fold()]
    seat = view("J J", game="dog", orange=[5])
    game = Game(seat.position, (seat.hand, (), seat.hand, ()), (), (), seat.colour)
    assert len(game.apply(Discard(Rank.JACK), tuple)[0].hands[0]) == 1
    with pytest.raises(IllegalPlay, match="lay your Jack without effect"):
        game.apply(Fold(), tuple)


def test_a_sweep_sends_back_all_that_it_passes():
    (play,) = view("7", game="tock", orange=[3], blue=[4, 6, 10, 11]).plays
    assert play.hits == (Marble(Colour.BLUE, 3), Marble(Colour.BLUE, 1), Marble(Colour.BLUE, 2))
    assert not play.is_split
    assert write_action(play) == {
        "card": "7",
        "colour": "orange",
        "from": 3,
        "to": 10,
        "hits": "blue",
        "sweeps": ["blue", "blue"],
    }


def test_a_jump_is_never_compulsory():
    seat = view("JOKER", game="pegs", blue=[9])
    assert (targets(seat), seat.actions[-1]) == ([9], Discard(Rank.JOKER))


def test_choosing_part_by_part_reaches_every_form_of_every_play():
    seat = view("7", game="tock", orange=[3, 5, 20], blue=[6, 22])
    plays = legal_plays_in_every_form(seat.position, seat.colour, seat.ranks)

    def endings(made):
        parts = next_parts(plays, made)
        return [each for part in parts for each in endings(made + part)] if parts else [made]

    assert Counter(endings(())) == Counter(play.steps for play in plays)
    assert len(plays) > len(seat.plays) > 20


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": {"game": "chess"}}, "is not a game"),
        ({"rules": {"game": "pegs", "arm": 14}}, "16, 18, 20 in pegs"),
        ({"rules": {"arm": 16.0}}, '"arm" must be'),
        ({"fresh": ["blue"]}, "no marble on its start hole"),
        ({"fresh": "orange"}, "list of colours"),
        ({"hand": ["2"] * 7}, "1 to 6 cards"),
        ({"rules": {"game": "keezen"}, "hand": ["2"] * 3}, "more 2s"),
        ({"rules": {"game": "pegs", "cards": {"JOKER": ["any"]}}}, "“any” is not something a card can do"),
    ],
)
def test_an_impossible_position_names_its_cause(change, cause):
    marbles = {"orange": [0, 1, 2, 3], "blue": ["start"] * 4}
    fields = {"board": 4, "rules": {"game": "dog"}, "turn": "orange", "hand": ["2"], "marbles": marbles}
    with pytest.raises(InvalidPosition, match=cause):
        read_view(fields | change)
