"""The computer players at a family's own table: other cards, rounds, the exchange and sides of three."""

import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from benchmarks.strength import PRESET_TABLES
from engine import HOUSE_RULES, Board, Card, Colour, Marble, Position, Rank, Rules, SeatView, Shortcut
from engine.board import CENTRE, HOME_LINE, START
from engine.card_table import read_card_table
from engine.cards import STANDARD_DECK
from engine.players import Level, Reason, advise, chances, choose
from engine.players.advice import explain
from engine.players.features import describe
from engine.players.learned import packaged_weights
from engine.players.match import play_game, wilson_interval
from engine.players.network import evaluate
from engine.players.traits import traits
from engine.plays import Fold, Give
from tests.engine.test_players import turns

TOCK, PEGS = PRESET_TABLES["tock"][0], PRESET_TABLES["pegs"][0]
RANK = {rank.symbol: rank for rank in Rank}
THINKERS = [Level.NORMAL, Level.HARD, Level.EXPERT]


def seat(rules, hand, **marbles):
    """Orange's view. Every colour sits, and marbles that are not named are waiting."""
    places = [[*marbles.get(colour.name.lower(), ()), *[START] * 4][:4] for colour in rules.board.colours]
    cards = tuple(Card(RANK[symbol], 0) for symbol in hand.split())
    return SeatView(Position(rules, tuple(map(tuple, places))), Colour.ORANGE, cards)


def giving(hand, **marbles):
    return replace(seat(TOCK, hand, **marbles), must_give=True, exchanging=True)


def random_table(rng):
    meanings = ["out", "swap", "hit", "split7", "split15", *(f"{n:+}" for n in range(-15, 16) if n)]
    ranks = rng.sample(list(RANK), 8)
    entries = [f"{rank}={','.join(rng.sample(meanings, rng.randint(1, 3)))}" for rank in ranks[2:]]
    entries += [f"{rank}=out,+1" for rank in ranks[:2]]
    house = frozenset(name for name in HOUSE_RULES if rng.random() < 0.5)
    board, teams, players = rng.choice(
        [(Board.CROSS, True, 4), (Board.CROSS, False, 3), (Board.STAR, True, 6)]
    )
    cards = read_card_table("; ".join(entries))
    return Rules(board, teams, rng.choice(list(Shortcut)), house=house, cards=cards), players


@pytest.mark.parametrize("seed", range(6))
def test_every_level_and_the_hint_act_legally_at_a_random_table(seed):
    rng = random.Random(seed)
    for game in islice(turns(*random_table(rng), seed), 0, 90, 6):
        view = game.turn_view
        assert advise(view).action in view.actions
        for level in Level:
            assert choose(level, view, rng) in view.actions


@pytest.mark.parametrize("name", PRESET_TABLES)
def test_every_level_finishes_a_preset(name):
    rules, players = PRESET_TABLES[name]
    quick = replace(rules, house=rules.house | {"quick"})
    for number in range(2):
        levels = [*Level, *Level][number : number + players]
        assert len(play_game(quick, levels, 0, number).winners) == players // 2


@pytest.mark.slow
@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("name", PRESET_TABLES)
def test_normal_and_hard_beat_greedy_at_a_preset(name, level):
    rules, players = PRESET_TABLES[name]
    results = [play_game(rules, [level, Level.GREEDY] * (players // 2), 5, number) for number in range(40)]
    assert wilson_interval(sum(0 in result.winners for result in results), len(results))[0] > 0.5


def test_on_the_sheet_each_card_stands_for_itself():
    assert traits(Rules(house=frozenset({"jokers"}))).stand_in == {rank: rank for rank in Rank}


@pytest.mark.parametrize("level", THINKERS)
def test_cards_that_trade_meanings_trade_places_in_a_choice(level):
    rules = Rules(teams=True, cards=read_card_table("4=+8; 8=-4; K=+2; 2=out"))
    trade = {Rank.FOUR: Rank.EIGHT, Rank.EIGHT: Rank.FOUR, Rank.KING: Rank.TWO, Rank.TWO: Rank.KING}

    def traded(cards):
        return tuple(card._replace(rank=trade.get(card.rank, card.rank)) for card in cards)

    for game in islice(turns(Rules(teams=True), 4), 120):
        view = game.turn_view
        twin = SeatView(
            view.position._replace(rules=rules), view.colour, traded(view.hand), traded(view.discards)
        )
        if level is Level.EXPERT:
            # Its search would guess other hands for the twin.
            actions = [each._replace(rank=trade.get(each.rank, each.rank)) for each in view.actions]
            expected = pytest.approx(dict(zip(actions, chances(view), strict=True)), abs=1e-4)
            assert dict(zip(twin.actions, chances(twin), strict=True)) == expected
            continue
        usual, action = (choose(level, each, random.Random(0)) for each in (view, twin))
        assert action == usual._replace(rank=trade.get(usual.rank, usual.rank))


@pytest.mark.parametrize("level", Level)
def test_with_no_play_the_hand_is_folded(level):
    view = seat(TOCK, "9 Q")
    assert choose(level, view, random.Random(0)) == Fold()
    assert advise(view).reason is Reason.MUST_FOLD


def test_the_centre_is_not_called_the_only_play_when_folding_is_allowed():
    view = seat(
        Rules(house=frozenset({"rounds"}), cards=read_card_table("A=out; 2=+1")),
        "A",
        orange=[5, *HOME_LINE[1:]],
    )
    play, fold = view.actions
    assert play.steps[0].target == CENTRE
    assert explain(view, play).reason is Reason.ENTERS_CENTRE
    assert explain(view, fold).reason is Reason.DECLINES_CENTRE


def test_the_last_unplayed_card_of_the_deck_is_judged():
    view = seat(TOCK, "9", orange=[3, 20])
    view = replace(view, discards=tuple(card for card in STANDARD_DECK if card not in view.hand))
    assert np.isfinite(evaluate(packaged_weights(), describe([view])).log_odds).all()


@pytest.mark.parametrize("level", THINKERS)
def test_a_spare_way_out_is_passed_but_the_only_one_is_kept(level):
    def gift(hand):
        return choose(level, giving(hand), random.Random(0)).rank

    assert gift("9 K 6 K Q") is Rank.KING
    assert gift("K 9 6 8 Q") is not Rank.KING


@pytest.mark.parametrize(
    ("view", "rank", "reason"),
    [
        (giving("K 9"), Rank.KING, Reason.GIVES_WAY_OUT),
        (giving("K 9", blue=[30]), Rank.KING, Reason.GIVES_SPARE),
        (giving("K 9", blue=[20]), Rank.NINE, Reason.GIVES_WAY_HOME),
        (giving("K 9", blue=[30]), Rank.NINE, Reason.GIVES_UNPLAYABLE),
    ],
)
def test_the_reason_given_for_a_gift(view, rank, reason):
    assert explain(view, Give(Colour.ORANGE, rank)).reason is reason


@pytest.mark.parametrize("level", [Level.GREEDY, Level.EASY, *THINKERS])
def test_a_teammate_is_bumped_to_their_home_entry(level):
    view = seat(PEGS, "2 9", orange=[28], blue=[30])
    play = choose(level, view, random.Random(0))
    assert explain(view, play)[1:3] == (Reason.BUMPS_TEAMMATE, Marble(Colour.BLUE, 1))


def test_a_hint_names_the_card_that_goes_back_at_this_table():
    view = seat(PEGS, "J Q 8 4")
    assert explain(view, view.plays[0])[1:4] == (Reason.SETS_UP_FOUR, Marble(Colour.ORANGE, 1), Rank.EIGHT)


@pytest.mark.parametrize("level", THINKERS)
def test_a_finished_player_plays_for_the_next_unfinished_teammate(level):
    # From 44, the 5 and the 6 together fill Black's last home hole.
    view = seat(PEGS, "2 5 6", orange=HOME_LINE, blue=HOME_LINE, black=[44, *HOME_LINE[1:]])
    assert choose(level, view, random.Random(0)).rank in (Rank.FIVE, Rank.SIX)


@pytest.mark.parametrize("view", [seat(TOCK, ""), replace(seat(TOCK, "K 9"), exchanging=True)])
def test_a_seat_with_nothing_to_choose_is_told_so(view):
    for ask in (advise, lambda each: choose(Level.EASY, each, random.Random(0))):
        with pytest.raises(ValueError, match="nothing to choose"):
            ask(view)
