"""Choosing a day's deal, and playing it. Everything here follows from the seed and the person's choices."""

import hmac
import random
from collections.abc import Iterator
from dataclasses import replace

from bot.tables.core.clock import DAY
from bot.tables.people import lobby_seats
from bot.tables.play import menus
from bot.tables.play.turns import RECENT_MOVES
from data.daily import Mistake, Try
from data.records import NO_SERVER, Options, Pace, Played, PlayedBy, Seat, Sitting, Status, Table, Venue
from engine import Action, Colour, Game, SeatView, shuffler
from engine.players import NOISE, Level, chances, choose
from engine.review import Decision, Grade, accuracy

OWN = Colour.ORANGE
LETTERS = {Grade.GOOD: "g", Grade.SLIP: "s", Grade.BLUNDER: "b"}
USUAL_CHOICES = range(8, 21)
MOST_CHOICES = 30
"""A try that drags on is scored after this many."""
_OPTIONS = Options(house=frozenset({"quick"}), pace=Pace.UNTIMED)
_COMPUTER = Level.NORMAL
_TESTERS = (Level.HARD, Level.NORMAL, Level.EASY)
_LEAST_THAT_MATTER = 4
_OPENING_TURNS = 6
_MOST_CANDIDATES = 100


def day_of(wall: float) -> int:
    return int(wall // DAY)


def _rng(seed: str, purpose: str, turn: int = 0) -> random.Random:
    return random.Random(f"{seed} {purpose} {turn}")


def _is_a_choice(view: SeatView) -> bool:
    return bool(view.plays) and len(view.actions) > 1


def _after(table: Table, action: Action, by: PlayedBy) -> Table:
    game, move = table.dealt.apply(action, shuffler(_rng(table.secret, "shuffle", table.turns_played)))
    return replace(table, game=game, recent=[*table.recent, Played(move, by)][-RECENT_MOVES:])


def _at_next_choice(table: Table) -> Table:
    while not (game := table.dealt).over and not (game.turn == OWN and _is_a_choice(game.turn_view)):
        action = choose(_COMPUTER, game.turn_view, _rng(table.secret, "answer", game.turns_played))
        table = _after(table, action, PlayedBy.PREFERENCE if game.turn == OWN else PlayedBy.COMPUTER)
    return table


def dealt(seed: str, day: int) -> Try:
    """Its table's id is minus the day, by which its buttons are told from those of any stored table."""
    seats = [Seat(OWN), Seat(Colour(OWN + 2), level=_COMPUTER)]
    rules = lobby_seats.rules_for(_OPTIONS, seats)
    game, _ = Game.deal(rules, [seat.colour for seat in seats], shuffler(_rng(seed, "deal")))
    venue = Venue(NO_SERVER, 0, 0)
    table = Table(-day, venue, _OPTIONS, seed, None, 0, Status.PLAYING, seats=seats, game=game)
    return Try(day, _at_next_choice(table))


def seated(deal: Try, user_id: int) -> Try:
    own, computer = deal.table.seats
    seats = [replace(own, user_id=user_id), computer]
    return deal._replace(table=replace(deal.table, seats=seats, sittings=[Sitting(OWN, user_id, 0)]))


def judged(table: Table, action: Action) -> Decision:
    view = table.dealt.turn_view
    return Decision(table.turns_played, view, chances(view), action)


def after_choice(before: Try, action: Action) -> Try:
    """With the choice graded, and the game played on to the next one or to its end."""
    decision, costliest = judged(before.table, action), before.costliest
    cost, grades = decision.cost(action), before.grades + LETTERS[decision.grade(action)]
    if cost > (costliest.cost if costliest else 0):
        costliest = Mistake(before.table, menus.code(before.table, action), cost)
    table, total = _at_next_choice(_after(before.table, action, PlayedBy.PERSON)), before.cost + cost
    is_finished = table.dealt.over or len(grades) >= MOST_CHOICES
    score = accuracy(total / len(grades)) if is_finished else None
    return Try(before.day, table, grades, total, costliest, score)


def played_by(level: Level, deal: Try, dice: str = "tester") -> Iterator[Try]:
    """The try at each choice that a computer player of this level faces, and then at its end."""
    rng = _rng(deal.table.secret, f"{dice} {level}")
    while deal.score is None:
        yield deal
        deal = after_choice(deal, choose(level, deal.table.dealt.turn_view, rng))
    yield deal


def matters(view: SeatView) -> bool:
    rated = chances(view)
    return max(rated) - min(rated) >= 2 * NOISE


def _suits(level: Level, deal: Try) -> bool:
    *faced, _ = (each.table for each in played_by(level, deal))
    return (
        len(faced) in USUAL_CHOICES
        and faced[2].turns_played < _OPENING_TURNS
        and sum(matters(each.dealt.turn_view) for each in faced) >= _LEAST_THAT_MATTER
    )


def deal_of(secret: str, day: int) -> Try:
    """The first of the day's candidates that is worth playing at every tester's level."""
    for number in range(_MOST_CANDIDATES):
        seed = hmac.new(secret.encode(), f"{day} {number}".encode(), "sha256").hexdigest()[:32]
        candidate = dealt(seed, day)
        if not candidate.table.dealt.over:
            deal = candidate
            if all(_suits(level, deal) for level in _TESTERS):
                break
    return deal
