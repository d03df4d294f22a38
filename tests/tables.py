"""Whole games as the tables that the bot would store, without a bot, for measuring what players see."""

import random
import re
from dataclasses import replace

from bot.tables.people import lobby_seats
from bot.tables.play import menus
from data.records import Options, Participant, Played, PlayedBy, Seat, Sitting, Status, Table, Venue
from engine import Game, Play, shuffler
from engine.players import Level, choose

NAMES = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay"]


def turns_of_a_game(players, seed, house=(), cards=(), game="cards"):
    rng, options = random.Random(seed), Options(house=frozenset(house), cards=cards, game=game)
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


def table_of(view):
    """A table at which it is this view's turn. The others hold the same cards."""
    position = view.position
    dealt, _ = Game.deal(position.rules, position.colours, shuffler(random.Random(0)))
    hands = tuple(view.hand if hand else hand for hand in dealt.hands)
    game = replace(dealt, position=position, hands=hands, turn=view.colour, to_give=())
    seats = [
        Seat(colour, user_id=number, name=NAMES[number - 1], plays_by_dm=True)
        for number, colour in enumerate(position.colours, 1)
    ]
    table = Table(
        1, Venue(1, 1, 1, "Family", "games"), Options(), "secret", 1, 0, Status.PLAYING, seats=seats
    )
    table.sittings = [Sitting(seat.colour, seat.user_id, 0) for seat in seats]
    table.participants = [Participant(seat.user_id, seat.name, seat.colour, True) for seat in seats]
    return replace(table, game=game, awaited_id=table.seat(game.turn).user_id)


def words_in(draft):
    """As a player sees them, labels included. Anything with a letter or a digit is a word."""
    text = re.sub(r"<t:\d+:R>", "in 24 hours", re.sub(r"\(<https[^>]+>\)", "", draft.text))
    shown = " ".join([text, *(each.label for row in draft.rows for each in row)])
    return sum(bool(re.search(r"[^\W_]", word)) for word in shown.split())


def outcome_of(view, action):
    """Plays of one card that leave the same position are one play."""
    if not isinstance(action, Play):
        return action
    return action.rank, tuple(tuple(sorted(places)) for places in view.position.after(action.steps).marbles)


def taps_for(table, action):
    """By the shortest way."""
    view = table.game.turn_view
    choices, taps = menus.screen(view).choices, 1
    while outcome_of(view, action) not in [outcome_of(view, each) for each in choices]:
        groups = [each for each in choices if isinstance(each, menus.Group) and each.rank is action.rank]
        choices, taps = [each for group in groups for each in menus.screen(view, group).choices], taps + 1
        assert choices
    return taps
