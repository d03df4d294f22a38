"""How long a game will take."""

from math import prod, sqrt

from bot.tables.core.abilities import abilities
from bot.tables.core.clock import HOUR, MINUTE
from bot.tables.people import lobby_seats
from bot.tables.timing.paces import is_slow
from data.records import Pace, Table
from engine import Board, CardTable, Kind, Position, Rank, Rules, Shortcut
from engine.board import at_home

# Turns in a full game and a quick one, by players and teams: the rounded medians of
# `aggravation simulate --games 200 --seed 1` with `greedy` in every seat.
TYPICAL_TURNS = {
    (2, False): (100, 25),
    (3, False): (160, 35),
    (4, False): (220, 50),
    (4, True): (300, 70),
    (5, False): (330, 75),
    (6, False): (420, 90),
    (6, True): (650, 130),
}
# For each other game, without and with teams: its turns as a share of those, full and quick. Each is the mean
# of two such shares (two and four players, or four and six), from the median of 24 games, or 12 with six.
# A game that is not listed is taken to last as long as the sheet's.
_GAME_FACTORS = {
    ("keezen", False): (1.31, 1.3),
    ("keezen", True): (0.85, 1.43),
    ("tock", False): (1.05, 1.39),
    ("tock", True): (0.86, 0.98),
    ("dog", False): (1.07, 0.98),
    ("dog", True): (0.73, 0.85),
    ("pegs", False): (1.2, 1.17),
    ("pegs", True): (0.75, 0.91),
    ("dice", False): (1.43, 1.8),
    ("dice", True): (1.19, 1.95),
}
# For two teams with each rule, as a share of the turns without it.
_RULE_FACTORS = {
    "no_passing": 1.07,
    "king_moves": 0.92,
    "jack_swaps": 1.16,
    "split_seven": 0.85,
    "jokers": 0.85,
    # Alone these shorten a game a little more. They overlap, and are set so that the presets come out right.
    "stay_home": 0.92,
    "own_out_only": 0.87,
    "partner_bump": 0.95,
}
_SHORTCUT_FACTORS = {Shortcut.EXACT: 1.25, Shortcut.OFF: 0.95}
_SHARE_WAITING = 0.25
_ROOMY_STAR_FACTOR = 1.15
_SECONDS_A_TURN = {
    Pace.HALF_MINUTE: 10,
    Pace.LIVE: 15,
    Pace.QUARTER_HOUR: 3 * MINUTE,
    Pace.FOUR_HOURS: HOUR,
    Pace.RELAXED: 2 * HOUR,
    Pace.THREE_DAYS: 8 * HOUR,
    Pace.UNTIMED: 2 * HOUR,
}
"""Guesses at how soon people answer at each pace."""
_SECONDS_ALONE, _SECONDS_A_COMPUTER = 8, 1.5
_SHARE_OF_ROLLS_CHOSEN = 1 / 3
_ROUNDS_BEFORE_TELLING = 3


def _slowness_of_cards(rules: Rules) -> float:
    """Beside the game's own cards: most of a game goes on travelling, and the rest on waiting to come out."""
    if not rules.cards:
        return 1

    def speed_and_outs(cards: CardTable) -> tuple[float, int]:
        can = [abilities(Rules(cards=cards, game=rules.game), rank) for rank in Rank]
        furthest = [max([0, *map(abs, each.distances), *map(sum, each.splits)]) for each in can]
        return sum(furthest), sum(Kind.OUT in each.kinds for each in can)

    (speed, outs), (usual_speed, usual_outs) = speed_and_outs(rules.cards), speed_and_outs(())
    # More ways out than the sheet's bring more hits too, and save no time.
    waiting = max(usual_outs / max(outs, 1), 1)
    return (1 - _SHARE_WAITING) * usual_speed / max(speed, 1) + _SHARE_WAITING * waiting


def turns(rules: Rules, players: int) -> int:
    variant, is_quick = rules.variant, "quick" in rules.house
    factor = _GAME_FACTORS.get((rules.game, rules.teams), (1, 1))[is_quick]
    factor *= prod(_RULE_FACTORS.get(name, 1) for name in rules.house - variant.house)
    if variant.has_centre:
        factor *= _SHORTCUT_FACTORS.get(rules.shortcut, 1)
    # Coming out and going home take as long on any board, and a longer track has fewer hits.
    factor *= sqrt(rules.shape.arm / variant.arm)
    factor *= _slowness_of_cards(rules)
    if rules.board is Board.STAR and players <= Board.CROSS:
        factor *= _ROOMY_STAR_FACTOR
    return round(TYPICAL_TURNS[max(players, 2), rules.teams][is_quick] * factor)


def seconds(table: Table, rules: Rules, pace: Pace) -> float:
    """For a lobby's seats. A host who is still alone is expecting one friend."""
    players = max(len(table.seats), 2)
    people = len(table.people) + players - len(table.seats)
    a_round = (
        _SECONDS_ALONE
        if people == 1
        else people * _SECONDS_A_TURN[pace] + (players - people) * _SECONDS_A_COMPUTER
    )
    if rules.variant.has_die:
        unchosen = 0 if people == 1 or is_slow(pace) else players * _SECONDS_A_COMPUTER
        a_round = _SHARE_OF_ROLLS_CHOSEN * a_round + (1 - _SHARE_OF_ROLLS_CHOSEN) * unchosen
    return turns(rules, players) / players * a_round


def _share_done(position: Position) -> float:
    """By the leading side."""
    shape = position.rules.shape
    journey = shape.progress(position.colours[0], shape.last_home)
    shares = []
    for side in position.sides:
        made = [
            journey if at_home(place) else shape.progress(colour, place)
            for colour in side
            for place in position.marbles[colour]
        ]
        shares.append(sum(made) / len(made) / journey)
    return max(shares)


def turns_left(table: Table) -> float:
    """The usual number of turns for the way still to go, corrected by how this game has gone so far."""
    done, usual = _share_done(table.dealt.position), turns(lobby_seats.rules_of(table), len(table.seats))
    return (1 - done) * (usual + table.turns_played) / (1 + done)


def seconds_left(table: Table) -> float | None:
    """At this game's own speed. None until there is a speed to go by."""
    if table.turns_timed < _ROUNDS_BEFORE_TELLING * len(table.seats) or table.time_played <= 0:
        return None
    return turns_left(table) * table.time_played / table.turns_timed
