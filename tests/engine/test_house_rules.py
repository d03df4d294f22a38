"""Worked cases for each house rule and for the awkward pairs."""

import random

import pytest

from engine import HOUSE_RULES, START, Board, Colour, Game, Rank, Rules, shuffler
from engine.notation import write_action
from tests.positions import view

DONE = ["home1", "home2", "home3", "home4"]


def told(seat):
    def part(step):
        who = "" if step["colour"] == "orange" else f"{step['colour']} "
        return f"{who}{step['from']}>{step['to']}" + (f"x{step['hits']}" if step["hits"] else "")

    moves = map(write_action, seat.plays)
    return sorted(
        f"{move['card']} {part(move)}" + (f" + {part(move['then'])}" if "then" in move else "")
        for move in moves
    )


CASES = {
    "quick: a finished player moves the partner": (
        view("2", rules="quick", teams=True, orange=["home1", "home3"], blue=[30]),
        ["2 blue 30>32"],
    ),
    "no passing: forwards": (view("5", rules="no_passing", orange=[10, 12]), ["5 12>17"]),
    "no passing: backwards": (view("4", rules="no_passing", orange=[10, 12]), ["4 10>6"]),
    "no passing: a partner may be passed": (
        view("5", rules="no_passing", teams=True, orange=[10], blue=[12]),
        ["5 10>15"],
    ),
    "no passing: on the way home": (view("6", rules="no_passing", orange=[50, 53]), []),
    "no passing: landing is still a last resort": (
        view("3", rules="no_passing", orange=[51, 54, "home1", "home2"]),
        ["3 51>54xorange"],
    ),
    "no passing: backing out": (
        view("4", rules="no_passing", teams=True, orange=[53, "home1"], blue=[49]),
        ["4 53>49xblue"],
    ),
    "no passing: over a corner into the centre": (
        view("3", rules="no_passing", shortcut="exact", orange=[3, 5]),
        ["3 5>8"],
    ),
    "safe start: no landing, but passing": (
        view("2 3", rules="safe_start", orange=[26], blue=[28]),
        ["3 26>29"],
    ),
    "safe start: not even as a last resort": (view("K", rules="safe_start", orange=[0]), []),
    "safe start: another colour's start hole is not safe": (
        view("K", rules="safe_start", blue=[0]),
        ["K start>0xblue"],
    ),
    "kings move": (view("K", rules="king_moves", orange=[10]), ["K 10>23", "K start>0"]),
    "kings move: into the centre by exact count": (
        view("K", rules="king_moves quick", shortcut="exact", orange=[7, "home4"]),
        ["K 7>20", "K 7>centre"],
    ),
    "jacks swap: only on the track": (
        view("J", rules="jack_swaps", orange=[10, "home1"], blue=[30, "centre", "home1"]),
        ["J 10>21", "J 10>30 + blue 30>10"],
    ),
    "jacks swap: compulsory, and it hides a last resort": (
        view("J 4", rules="jack_swaps", teams=True, orange=[53, "home4"], blue=[49]),
        ["J 53>49 + blue 49>53"],
    ),
    "jacks swap with safe start: neither end": (
        view("J", rules="jack_swaps safe_start", orange=[0, 50], blue=[28]),
        ["J 0>11"],
    ),
    "split seven: one marble can't share with itself": (
        view("7", rules="split_seven", orange=[10]),
        ["7 10>17"],
    ),
    "split seven: room is made first": (
        view("7", rules="split_seven", orange=[49, "home1", "home3", "home4"]),
        ["7 home1>home2 + 49>home1"],
    ),
    "split seven: the first finishes, the second moves the partner": (
        view("7", rules="split_seven", teams=True, orange=[53, *DONE[1:]], blue=[30]),
        ["7 53>home1 + blue 30>35"],
    ),
    "split seven with quick: the first may not win": (
        view("7", rules="split_seven quick", orange=[54, "home4"]),
        [],
    ),
    "jokers: never back out of home": (view("JOKER", rules="jokers", orange=["home4"]), ["JOKER start>0"]),
    "jokers with safe start and no passing": (
        view("JOKER", rules="jokers safe_start no_passing quick", shortcut="off", orange=[54, "home3"]),
        ["JOKER 54>50", "JOKER 54>home1", "JOKER 54>home2", "JOKER home3>home4"],
    ),
    "cards: an entry replaces the sheet's": (
        view("8 4", table="8=-8; 4=+4", orange=[10]),
        ["8 10>2", "4 10>14"],
    ),
    "cards: a house rule adds to an entry": (
        view("K", table="K=-1", rules="king_moves", orange=[10]),
        ["K 10>9", "K 10>23"],
    ),
    "cards: only -4 backs out": (view("3 9", table="3=-3; 9=-4", orange=["home4"]), ["9 home4>54"]),
    "cards: a Joker's own -4 doesn't": (
        view("JOKER", table="JOKER=-4", rules="jokers", orange=["home4"]),
        [],
    ),
    "cards: the centre is the Ace's": (
        view("A 2", table="A=+9; 2=+1", orange=[5]),
        ["A 5>14", "A 5>centre", "2 5>6"],
    ),
    "cards: any Ace leaves the centre": (view("A", table="A=swap; 2=+1", orange=["centre"]), ["A centre>47"]),
    "cards: an exact count needs a forward meaning": (
        view("A 2", table="A=-1; 2=+1", shortcut="exact", orange=[5]),
        ["A 5>4", "2 5>6", "2 5>centre"],
    ),
    "cards: a split alone needs two marbles": (view("2", table="2=split2", orange=[10]), []),
    "cards: a split of two": (view("2", table="2=split2", orange=[10, 20]), ["2 10>11 + 20>21"]),
    "hit: from the circles or the track, onto the track": (
        view("J", table="J=hit", teams=True, orange=[10, "home1"], green=[30, "centre"], blue=[40]),
        ["J 10>30xgreen", "J start>30xgreen"],
    ),
    "hit: passes nothing, and spares a blocker": (
        view("J", table="J=hit", rules="blocking_start quick", orange=[10, "home1"], blue=[28, 30]),
        ["J 10>30xblue"],
    ),
    "hit: the same as coming out is one play": (view("K", table="K=out,hit", blue=[0]), ["K start>0xblue"]),
    "blocking start: either way": (
        view("2 3 4", rules="blocking_start", orange=[26, 30], blue=[28]),
        ["2 30>32", "3 30>33", "4 26>22"],
    ),
    "blocking start: its own colour too": (view("4", rules="blocking_start", orange=[0, 2]), ["4 0>52"]),
    "blocking start: only its mover swaps it": (
        view("J", table="J=swap", rules="blocking_start", orange=[0], blue=[28, 40]),
        ["J 0>40 + blue 40>0"],
    ),
    "blocking start with safe start: nobody does": (
        view("J", table="J=swap", rules="blocking_start safe_start", orange=[0], blue=[40]),
        [],
    ),
    "blocking start: a split can clear the way": (
        view("3", table="3=split3", rules="blocking_start", orange=[55, 0]),
        ["3 0>2 + 55>0"],
    ),
    "stay home": (view("4", rules="stay_home", orange=["home1"]), []),
    "own out only": (view("K", rules="own_out_only", teams=True), ["K start>0"]),
    "own out only: a finished player's is the partner's": (
        view("K", rules="own_out_only", teams=True, orange=DONE),
        ["K blue start>28"],
    ),
    "bump: ordinary, and it hits at the entry": (
        view("2", rules="partner_bump", teams=True, orange=[10, 40], blue=[12], green=[26]),
        ["2 10>12 + blue 12>26xgreen", "2 40>42"],
    ),
    "bump: the entry is taken": (
        view("2", rules="partner_bump", teams=True, orange=[10], blue=[12, 26]),
        ["2 10>12xblue"],
    ),
    "bump: already on the entry": (
        view("2", rules="partner_bump", teams=True, orange=[24], blue=[26]),
        ["2 24>26xblue"],
    ),
    "bump: the mover has just left the entry": (
        view("2", rules="partner_bump", teams=True, orange=[26], blue=[28]),
        ["2 26>28 + blue 28>26"],
    ),
    "bump: not with safe start": (
        view("2", rules="partner_bump safe_start", teams=True, orange=[26], blue=[28]),
        [],
    ),
    "bump: not one's own colour": (view("2", rules="partner_bump", teams=True, orange=[10, 12]), ["2 12>14"]),
    "bump: not in a split": (
        view("2", table="2=split2", rules="partner_bump", teams=True, orange=[10, 20], blue=[11]),
        ["2 10>11xblue + 20>21"],
    ),
    "threes: either teammate comes out": (
        view("K", rules="threes", board=6, teams=True),
        ["K start>0", "K blue start>28", "K black start>56"],
    ),
    "threes: the next unfinished teammate": (
        view("2", rules="threes", board=6, teams=True, orange=DONE, blue=[30], black=[60]),
        ["2 blue 30>32"],
    ),
    "threes: a split goes on to the third": (
        view(
            "7",
            rules="threes split_seven",
            board=6,
            teams=True,
            orange=DONE,
            blue=[25, *DONE[1:]],
            black=[60],
        ),
        ["7 blue 25>home1 + black 60>65"],
    ),
    "threes: nothing with four players": (
        view("K", rules="threes", teams=True),
        ["K start>0", "K blue start>28"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_worked_case(name):
    seat, expected = CASES[name]
    assert told(seat) == sorted(expected)


def test_orders_that_give_the_same_position_are_one_play():
    splits = [play for play in view("7", rules="split_seven", orange=[10, 30]).plays if play.is_split]
    assert sorted(sorted(step.target for step in play.steps) for play in splits) == [
        [10 + n, 37 - n] for n in range(1, 7)
    ]


def test_no_passing_decides_a_splits_order():
    plays = told(view("7", rules="split_seven no_passing", orange=[10, 12]))
    assert "7 12>16 + 10>13" in plays
    assert not [play for play in plays if play.startswith(("7 10>13", "7 10>14"))]


def test_a_joker_borrows_only_this_tables_plays():
    plain = told(view("JOKER", rules="jokers", orange=[10, 30], blue=[50]))
    everything = told(
        view("JOKER", rules="jokers king_moves jack_swaps split_seven", orange=[10, 30], blue=[50])
    )
    extras = {"JOKER 10>23", "JOKER 10>50 + blue 50>10", "JOKER 10>11 + 30>36"}
    assert extras <= set(everything)
    assert not extras & set(plain)
    assert "JOKER 10>14" not in everything


def test_quick_deals_two_marbles_and_jokers_join_after_the_cut():
    rules = Rules(house=frozenset(HOUSE_RULES))
    for seed in range(30):
        game, cuts = Game.deal(rules, Board.CROSS.colours, shuffler(random.Random(seed)))
        assert all(card.rank is not Rank.JOKER for cut in cuts for _, card in cut)
    assert game.position.marbles[Colour.GREEN] == (14, START)
    assert [card.rank for card in game.deck + sum(game.hands, ())].count(Rank.JOKER) == 2
