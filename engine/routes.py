"""The path of one marble's move, on an empty board."""

from functools import cache
from typing import NamedTuple

from engine.board import CENTRE, HOME1, HOME4, START, Board, Colour, Place, at_home, is_corner, on_track
from engine.plays import Kind


class Power(NamedTuple):
    """One thing that a card can do with one marble."""

    kind: Kind
    steps: int = 1


def _forward(board: Board, colour: Colour, place: Place, steps: int) -> tuple[Place, ...] | None:
    path = []
    for _ in range(steps):
        if place == HOME4:
            return None
        if at_home(place):
            place += 1
        else:
            place = HOME1 if place == board.home_entry(colour) else (place + 1) % board.holes
        path.append(place)
    return tuple(path)


def _backward(board: Board, colour: Colour, place: Place, steps: int) -> tuple[Place, ...]:
    path = []
    for _ in range(steps):
        if at_home(place):
            place = board.home_entry(colour) if place == HOME1 else place - 1
        else:
            place = (place - 1) % board.holes
        path.append(place)
    return tuple(path)


@cache
def route(board: Board, colour: Colour, origin: Place, power: Power) -> tuple[Place, ...] | None:
    """The places counted after the origin, or None where the power is no use from there."""
    match power.kind:
        case Kind.OUT if origin == START:
            return (board.start_hole(colour),)
        case Kind.LEAVE_CENTRE if origin == CENTRE:
            return (board.centre_exit(colour),)
        case Kind.FORWARD if on_track(origin) or at_home(origin):
            return _forward(board, colour, origin, power.steps)
        case Kind.BACKWARD if on_track(origin):
            return _backward(board, colour, origin, power.steps)
        case Kind.BACK_OUT if at_home(origin):
            return _backward(board, colour, origin, power.steps)
        case Kind.ENTER_CENTRE if on_track(origin):
            approach = _forward(board, colour, origin, power.steps - 1)
            if approach is not None and is_corner((origin, *approach)[-1]):
                return (*approach, CENTRE)
    return None
