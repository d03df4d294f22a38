"""The positions of "Learn in a minute", laid out on each game's own board. Nothing of a lesson is stored."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from data.records import NO_SERVER, Options, Preferences, Seat, Status, Table, Venue
from engine import DIE, START, Action, Board, Card, Colour, Game, Kind, Play, Position, Rank, Rules
from engine.board import Place, at_home
from engine.house_rules import rulebook

LEARNER, OPPOSITE = Colour.ORANGE, Colour.BLUE


class Goal(Enum):
    COME_OUT = auto()
    HIT = auto()
    GO_BACK = auto()
    HOP = auto()
    CENTRE = auto()
    SWAP = auto()
    JUMP = auto()
    GO_HOME = auto()
    HELP_PARTNER = auto()


_KINDS = {
    Goal.COME_OUT: Kind.OUT,
    Goal.GO_BACK: Kind.BACKWARD,
    Goal.CENTRE: Kind.ENTER_CENTRE,
    Goal.SWAP: Kind.SWAP,
    Goal.JUMP: Kind.JUMP,
}


class Exercise(NamedTuple):
    goal: Goal
    ranks: Sequence[int]
    """The hand, or the roll."""
    own: Sequence[Place]
    opposite: Sequence[Place] = ()
    """The marbles of the player opposite. Any that are left out have yet to come out."""

    def is_solved_by(self, action: Action) -> bool:
        if not isinstance(action, Play):
            return False
        if self.goal is Goal.HOP:
            return action.steps[0].hops > 0
        if self.goal in _KINDS:
            return action.steps[0].kind is _KINDS[self.goal]
        return bool(action.hits) if self.goal is Goal.HIT else at_home(action.steps[0].target)


def _with_a_die(rules: Rules) -> list[Exercise]:
    star, entry = rules.shape.corners[0], rules.shape.home_entry(LEARNER)
    return [
        Exercise(Goal.COME_OUT, [6], [8]),
        Exercise(Goal.HIT, [4], [8, 22], [12]),
        Exercise(Goal.HOP, [2], [star]),
        Exercise(Goal.CENTRE, [3], [star - 2]),
        Exercise(Goal.GO_HOME, [5], [entry - 2, 8]),
    ]


def _with_cards(rules: Rules) -> list[Exercise]:
    shape, book = rules.shape, rulebook(rules)
    entry, partners_entry = ((shape.home_entry(each) - 2) % shape.holes for each in (LEARNER, OPPOSITE))
    back = next(rank for rank in Rank if any(each.kind is Kind.BACKWARD for each in book.powers(rank)))
    all_but_one = shape.home_line[1:]
    if rules.variant.has_centre:
        special = Exercise(Goal.CENTRE, [Rank.ACE, 6], [shape.corners[0]])
    elif "swap" in book.meanings(Rank.JACK):
        special = Exercise(Goal.SWAP, [6, Rank.JACK], [3], [entry - 4])
    else:
        special = Exercise(Goal.JUMP, [6, Rank.JOKER], [3, *all_but_one], [entry - 4])
    return [
        Exercise(Goal.COME_OUT, [3, Rank.KING], [8]),
        Exercise(Goal.HIT, [3, 5, 9], [7], [12]),
        Exercise(Goal.GO_BACK, [3, back], [1]),
        special,
        Exercise(Goal.GO_HOME, [2, 5, 10], [entry]),
        Exercise(Goal.HELP_PARTNER, [2, 3], shape.home_line, [partners_entry, *all_but_one]),
    ]


def exercises(game: str) -> list[Exercise]:
    rules = Rules(game=game)
    return _with_a_die(rules) if rules.variant.has_die else _with_cards(rules)


def table_for(game: str, exercise: Exercise, learner: Seat) -> Table:
    """A made-up table with the learner on turn, so that the real buttons and pictures can show it."""
    rules = Rules(teams=exercise.goal is Goal.HELP_PARTNER, game=game)
    colours = Board.CROSS.colours if rules.teams else (LEARNER, OPPOSITE)
    placed, waiting = {LEARNER: exercise.own, OPPOSITE: exercise.opposite}, (START,) * rules.shape.marbles
    marbles = tuple(
        (*placed.get(colour, ()), *waiting)[: len(waiting)] if colour in colours else ()
        for colour in Board.CROSS.colours
    )
    hand = tuple(DIE[rank - 1] if rules.variant.has_die else Card(Rank(rank), 0) for rank in exercise.ranks)
    hands = tuple(hand if colour is LEARNER else () for colour in Board.CROSS.colours)
    return Table(
        0,
        Venue(NO_SERVER, 0, 0),
        Options(game=game),
        "lesson",
        None,
        0,
        Status.PLAYING,
        seats=[learner if colour is LEARNER else Seat(colour) for colour in colours],
        game=Game(Position(rules, marbles), hands, (), (), LEARNER),
    )


def seat_for(user_id: int, name: str, wants: Preferences) -> Seat:
    return Seat(LEARNER, user_id, name, preferences=wants)
