"""The computer players, hints and review in Keezen, Tock, Dog and Pegs, and on longer boards."""

import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from benchmarks.in_step import play_in_step
from benchmarks.relatives import RELATIVES, gaps
from benchmarks.review import played
from engine import Card, Colour, Discard, Game, Marble, Play, Rank, Rules, legal_plays, shuffler
from engine.board import START, at_home
from engine.notation import read_view
from engine.players import Level, Reason, advise, chances, choose
from engine.players.advice import explain
from engine.players.expert import calibrated
from engine.players.geometry import bit, geometry
from engine.players.match import play_game, wilson_interval
from engine.review import bounded_review, clear_cost
from tests.engine.any_game import position_in
from tests.engine.test_players import turns
from tests.positions import cards, view
from training.calibration import fit_correction

QUICK = frozenset({"quick"})
SHORT_OF_ACES = "A=+1; 2,3,4,5,6,7,8,9,10,J,Q=+15"


def check_is_true(seat, advice):
    action, reason, marble, kept, steps, _ = advice
    before = seat.position
    after, side = before.after(action.steps), before.side(seat.colour)
    if steps:
        was, now = (
            before.rules.shape.progress(marble.colour, each.place(marble)) for each in (before, after)
        )
        assert now - was == steps
    match reason:
        case Reason.HITS:
            assert marble.colour not in side and before.place(marble) != START == after.place(marble)
        case Reason.REACHES_HOME:
            assert at_home(after.place(marble)) and not at_home(before.place(marble))
        case Reason.TAKES_AIM:
            assert marble.colour not in side
            assert any(marble in play.hits for play in legal_plays(after, seat.colour, [kept]))
        case Reason.ESCAPES | Reason.STAYS_CLEAR:
            assert after.place(marble) != START
            for rival in set(after.colours) - set(side):
                assert all(marble not in play.hits for play in legal_plays(after, rival, Rank))


@pytest.mark.parametrize("count", [3, pytest.param(25, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", ["cards", *RELATIVES])
def test_every_level_acts_legally_and_every_reason_is_true_at_any_table(game, count):
    rng = random.Random(count)
    for _ in range(count):
        seat = read_view(position_in(game, rng))
        assert all(0 < chance <= 1 for chance in chances(seat))
        for level in Level:
            assert choose(level, seat, rng) in seat.actions
        advice = advise(seat)
        assert clear_cost(seat, advice.action) == 0
        for each in (
            advice,
            *(explain(seat, play) for play in rng.sample(seat.plays, min(2, len(seat.plays)))),
        ):
            if isinstance(each.action, Play):
                check_is_true(seat, each)


@pytest.mark.parametrize("game", RELATIVES)
def test_a_relative_is_reviewed(game):
    made = bounded_review(played(Rules(game=game, house=QUICK), 2, Level.RANDOM, 1))
    assert made.choices > 0
    assert sorted(line[-1] for line in made.chances.values()) == [0, 1]


@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
@pytest.mark.parametrize("game", ["tock", "dog"])
def test_a_way_out_goes_to_the_teammate_who_needs_it(game, level):
    def gift(**marbles):
        seat = replace(view("6 9 K 8", game=game, teams=True, **marbles), must_give=True, exchanging=True)
        return choose(level, seat, random.Random(0)).rank

    assert gift(orange=[20, "home4", "home3", "home2"]) is Rank.KING
    assert gift(blue=[50, "home4", "home3", "home2"]) is not Rank.KING


@pytest.mark.parametrize("game", ["keezen", "tock", "dog"])
def test_expert_plays_as_hard_and_the_chances_agree(game):
    rng = random.Random(0)
    for each in islice(turns(Rules(teams=True, game=game), 4), 0, 90, 3):
        seat = each.turn_view
        action = choose(Level.HARD, seat, rng)
        assert choose(Level.EXPERT, seat, rng) == action
        rated = chances(seat)
        assert rated[seat.actions.index(action)] == max(rated)


def test_expert_has_its_own_choices_in_pegs():
    rng = random.Random(0)
    seats = (each.turn_view for each in islice(turns(Rules(teams=True, game="pegs"), 4), 90))
    assert any(choose(Level.EXPERT, seat, rng) != choose(Level.HARD, seat, rng) for seat in seats)


@pytest.mark.parametrize("game", RELATIVES)
def test_a_lead_is_tempered_only_at_the_seating_that_was_measured(game):
    nine_to_one = [np.log(9)]
    assert 0.8 < calibrated(nine_to_one, 2, Rules(teams=True, game=game))[0] < 0.88
    assert calibrated(nine_to_one, 2, Rules(game=game)) == pytest.approx([0.9])


def test_the_fit_finds_a_known_correction():
    log_odds = np.linspace(-3, 3, 13)
    true_chances = 1 / (1 + np.exp(-(0.8 * log_odds - 0.2)))
    assert fit_correction(log_odds, true_chances) == pytest.approx((0.8, -0.2))


def test_a_longer_deal_does_not_narrow_the_margin_of_a_gap():
    won, lost = ([((tenth + 0.5) / 10, result) for tenth in range(10)] for result in (True, False))
    assert gaps([won, lost]).startswith("+45.0±69.3 +35.0±69.3")
    assert gaps([won * 9, lost * 9]) == gaps([won, lost])


def test_a_hand_of_six_is_judged():
    seat = view("A 4 7 9 Q JOKER", game="dog", orange=[60, "home4", "home3", "home2"], blue=[40])
    assert max(chances(seat)) == 1 > min(chances(seat))


@pytest.mark.parametrize("game", RELATIVES)
def test_the_threats_that_the_networks_see_include_every_hit_by_one_marble(game):
    rules, hits = Rules(game=game, arm=20), 0
    geo = geometry(rules)
    for each in islice(turns(rules, 4), 120):
        position = each.position
        for play in each.turn_view.plays:
            for hit in play.hits if len(play.moves) == 1 and play.rank is not Rank.JOKER else ():
                hunter, prey = (
                    geo.slot_of[marble.colour, position.place(marble)]
                    for marble in (play.steps[0].marble, hit)
                )
                hits += 1
                assert geo.hits[hit.colour - play.steps[0].colour, hunter, prey] & bit(play.rank)
    assert hits


def test_a_sweep_is_praised_for_the_opponent_that_it_passes():
    seat = view("7 2", game="tock", orange=[10], blue=[13])
    assert explain(seat, seat.plays[0])[1:3] == (Reason.HITS, Marble(Colour.BLUE, 1))


def test_a_marble_that_its_own_side_sweeps_has_not_escaped():
    seat = view("7", game="tock", orange=[10, 12], blue=[8])
    sweep = next(play for play in seat.plays if play.hits == (Marble(Colour.ORANGE, 2),))
    assert explain(seat, sweep).marble != Marble(Colour.ORANGE, 2)


def test_a_lap_is_not_called_progress():
    seat = view("9 10", game="pegs", orange=[66], blue=[62])
    assert {explain(seat, play).reason for play in seat.plays}.isdisjoint(
        {Reason.ADVANCES, Reason.REACHES_HOME}
    )


def test_a_jump_may_be_declined_and_an_idle_jack_is_laid():
    assert explain(view("JOKER 2", game="pegs", blue=[40]), Discard(Rank.TWO)).reason is Reason.DECLINES_JUMP
    assert advise(view("J", game="dog", orange=[10])).reason is Reason.LAYS_IDLE_CARD


@pytest.mark.parametrize("level", Level)
def test_a_hoarded_card_is_let_go_once_nobody_can_move(level):
    seat = view("A A A A 9", table=SHORT_OF_ACES, blue=[26, "home4", "home3", "home2"])
    jammed = replace(seat, discards=cards("5 6 8 10"))
    assert {choose(level, jammed, random.Random(seed)) for seed in range(5)} == {Discard(Rank.ACE)}


def test_a_card_is_kept_from_an_opponent_while_the_game_moves():
    seat = view("A A A A 9", table=SHORT_OF_ACES, blue=[26, "home4", "home3", "home2"])
    assert choose(Level.NORMAL, replace(seat, discards=cards("5 K 8 10")), random.Random(0)) == Discard(
        Rank.NINE
    )


@pytest.mark.parametrize("level", [Level.GREEDY, Level.NORMAL, Level.HARD])
def test_two_players_who_hold_each_others_cards_finish(level):
    position = view("A", table=SHORT_OF_ACES, rules="quick", orange=["home4"], blue=[26, "home4"]).position
    deck = tuple(Card(rank, suit) for rank in list(Rank)[1:11] for suit in range(4))
    game = Game(position, (cards("A A A A Q"), (), cards("K K K K Q"), ()), deck, (), Colour.ORANGE)
    rng = random.Random(0)
    while not game.over and game.turns_played < 1000:
        game, _ = game.apply(choose(level, game.turn_view, rng), shuffler(rng))
    assert game.over


@pytest.mark.slow
@pytest.mark.parametrize("game", RELATIVES)
def test_hard_beats_greedy_in_the_games_that_the_levels_would_play(game):
    rules, levels = Rules(teams=True, game=game), [Level.HARD, Level.GREEDY] * 2
    games = play_in_step(rules, levels, 1, range(20))
    assert wilson_interval(sum(each.won for each in games), len(games))[0] > 0.5
    alone = play_game(rules, levels, 1, 1)
    assert games[1][:2] == (0 in alone.winners, alone.turns)
