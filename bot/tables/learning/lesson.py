"""The positions of "Learn in a minute", under a table's own rules. Nothing of a lesson is stored."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.tables.people import lobby_seats
from bot.tables.play import menus
from data.records import NO_SERVER, Options, Preferences, Seat, Status, Table, Venue
from engine import (
    DIE,
    HOUSE_RULES,
    START,
    Action,
    Board,
    Card,
    Colour,
    Game,
    Kind,
    Play,
    Position,
    Rank,
    Rules,
)
from engine.board import Place, at_home
from engine.house_rules import rulebook

LEARNER, OPPOSITE = Colour.ORANGE, Colour.BLUE
_NEED_ANOTHER_TABLE = {"quick", "threes"}
"""A position has all of a colour's marbles, and four seats at most."""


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


class Course(NamedTuple):
    rules: Rules
    table_id: int | None
    """The table whose rules they are, if any."""
    exercises: list[Exercise]


def _teaches(rules: Rules, exercise: Exercise) -> bool:
    """Whether these rules give it a right button and a wrong one, and each is a whole play."""
    choices = menus.first_choices(_game(rules, exercise).turn_view)
    plays = [each for each in choices if isinstance(each, Play)]
    return plays == choices and {exercise.is_solved_by(each) for each in plays} == {True, False}


def _with_a_die(rules: Rules) -> list[list[Exercise]]:
    star, entry = rules.shape.corners[0], rules.shape.home_entry(LEARNER)
    return [
        [Exercise(Goal.COME_OUT, [6], [8])],
        [Exercise(Goal.HIT, [4], [8, 22], [12])],
        [Exercise(Goal.HOP, [2], [star])],
        [Exercise(Goal.CENTRE, [3], [star - 2])],
        [Exercise(Goal.GO_HOME, [5], [entry - 2, 8])],
    ]


def _with_cards(rules: Rules) -> list[list[Exercise]]:
    shape, book = rules.shape, rulebook(rules)
    entry, partners_entry = ((shape.home_entry(each) - 2) % shape.holes for each in (LEARNER, OPPOSITE))
    saving_the_lap = [
        rank
        for rank in Rank
        if any(each.kind is Kind.BACKWARD and each.steps > shape.entry for each in book.powers(rank))
    ]
    all_but_one = shape.home_line[1:]
    for_partner = Exercise(Goal.HELP_PARTNER, [2, 3], shape.home_line, [partners_entry, *all_but_one])
    return [
        [Exercise(Goal.COME_OUT, [3, rank], [8]) for rank in (Rank.KING, *Rank)],
        [Exercise(Goal.HIT, [3, 5, 9], [7], [12]), Exercise(Goal.HIT, [2, 6], [6], [12])],
        [Exercise(Goal.GO_BACK, [3, rank], [1]) for rank in saving_the_lap],
        [
            Exercise(Goal.CENTRE, [Rank.ACE, 6], [shape.corners[0]]),
            Exercise(Goal.SWAP, [6, Rank.JACK], [3], [entry - 4]),
            Exercise(Goal.JUMP, [6, Rank.JOKER], [3, *all_but_one], [entry - 4]),
        ],
        [Exercise(Goal.GO_HOME, ranks, [entry]) for ranks in ([2, 5, 10], [2, 3])],
        [for_partner] if rules.teams else [],
    ]


def course_for(game: str, table: Table | None = None) -> Course:
    """Each step is the first of its exercises that the rules allow, and is left out if they allow none."""
    if table and table.game:
        rules = table.game.position.rules
    else:
        # A lobby may yet fill, and then has teams.
        rules = lobby_seats.rules_for(table.options if table else Options(game=game), [Seat()] * Board.CROSS)
    rules = replace(rules, board=Board.CROSS, house=rules.house - _NEED_ANOTHER_TABLE)
    steps = _with_a_die(rules) if rules.variant.has_die else _with_cards(rules)
    found = (next((each for each in step if _teaches(rules, each)), None) for step in steps)
    return Course(rules, table.id if table else None, [each for each in found if each])


def _game(rules: Rules, exercise: Exercise) -> Game:
    rules = replace(rules, teams=exercise.goal is Goal.HELP_PARTNER)
    colours = Board.CROSS.colours if rules.teams else (LEARNER, OPPOSITE)
    placed, waiting = {LEARNER: exercise.own, OPPOSITE: exercise.opposite}, (START,) * rules.shape.marbles
    marbles = tuple(
        (*placed.get(colour, ()), *waiting)[: len(waiting)] if colour in colours else ()
        for colour in Board.CROSS.colours
    )
    hand = tuple(DIE[rank - 1] if rules.variant.has_die else Card(Rank(rank), 0) for rank in exercise.ranks)
    hands = tuple(hand if colour is LEARNER else () for colour in Board.CROSS.colours)
    return Game(Position(rules, marbles), hands, (), (), LEARNER)


def table_for(course: Course, step: int, learner: Seat) -> Table:
    """A made-up table with the learner on turn, so that the real buttons and pictures can show it."""
    game = _game(course.rules, course.exercises[step])
    return Table(
        0,
        Venue(NO_SERVER, 0, 0),
        Options(game=course.rules.game),
        "lesson",
        None,
        0,
        Status.PLAYING,
        seats=[learner if colour is LEARNER else Seat(colour) for colour in game.position.colours],
        game=game,
    )


def first_game_choices(rules: Rules) -> dict[str, object]:
    """A quick game against easy computers, by the rules that were taught."""
    house = {name: name in rules.house for name in HOUSE_RULES}
    taught = {name: getattr(rules, name) for name in ("game", "shortcut", "cards", "arm")}
    return {**house, **taught, "quick": True, "level": "easy", "teams": None}


def seat_for(user_id: int, name: str, wants: Preferences) -> Seat:
    return Seat(LEARNER, user_id, name, preferences=wants)
