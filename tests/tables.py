"""Whole games as the tables that the bot would store, without a bot, for measuring what players see."""

import random
import re
from dataclasses import replace

from bot.tables.people import lobby_seats
from bot.tables.play import menus
from data.records import Options, Participant, Played, PlayedBy, Seat, Sitting, Status, Table, Venue
from engine import Game, shuffler
from engine.players import Level, choose

NAMES = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay"]


def turns_of_a_game(players, seed, house=(), cards=()):
    rng, options = random.Random(seed), Options(house=frozenset(house), cards=cards)
    seats = [
        Seat(user_id=number, name=name, plays_by_dm=True) for number, name in enumerate(NAMES[:players], 1)
    ]
    lobby_seats.arrange(options, seats)
    shuffle = shuffler(rng)
    game, cuts = Game.deal(lobby_seats.rules_for(options, seats), [seat.colour for seat in seats], shuffle)
    table = Table(
        1, Venue(1, 1, 1, "Family", "games"), options, "secret", 1, 0, Status.PLAYING, seats=seats, cuts=cuts
    )
    table.sittings = [Sitting(seat.colour, seat.user_id, 0) for seat in seats]
    table.participants = [Participant(seat.user_id, seat.name, seat.colour, True) for seat in seats]
    while not game.over:
        table = replace(table, game=game, awaited_id=table.seat(game.turn).user_id)
        yield table
        game, move = game.apply(choose(Level.NORMAL, game.turn_view, rng), shuffle)
        table = replace(table, recent=[*table.recent[-17:], Played(move, PlayedBy.PERSON)])


def words_in(draft):
    """As a player sees them, labels included. Anything with a letter or a digit is a word."""
    text = re.sub(r"<t:\d+:R>", "in 24 hours", re.sub(r"\(<https[^>]+>\)", "", draft.text))
    shown = " ".join([text, *(each.label for row in draft.rows for each in row)])
    return sum(bool(re.search(r"[^\W_]", word)) for word in shown.split())


def taps_for(table, action):
    choices, taps = menus.top_level(table.game.turn_view.actions), 1
    while action not in choices:
        group = next(each for each in choices if isinstance(each, menus.Group) and action in each.plays)
        choices, taps = menus.inside(group), taps + 1
    return taps
