"""The path of one marble's move, on an empty board."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from engine.board import CENTRE, HOME1, START, Board, Colour, Place, Shape, at_home, on_track
from engine.plays import Kind

Path: TypeAlias = tuple[Place, ...]


class Power(NamedTuple):
    """One thing that a card can do with one marble."""

    kind: Kind
    steps: int = 1


def _forward(shape: Shape, colour: Colour, place: Place, steps: int, lapping: bool) -> Path | None:
    path = []
    for _ in range(steps):
        if place == shape.last_home:
            return None
        if at_home(place):
            place += 1
        elif place == shape.home_entry(colour) and not lapping:
            place = HOME1
        else:
            place = (shape.hole(colour, place) + 1) % shape.holes
        path.append(place)
    return tuple(path)


def _backward(shape: Shape, colour: Colour, place: Place, steps: int) -> Path:
    path = []
    for _ in range(steps):
        if at_home(place):
            place = shape.home_entry(colour) if place == HOME1 else place - 1
        else:
            place = (shape.hole(colour, place) - 1) % shape.holes
        path.append(place)
    return tuple(path)


@lru_cache(maxsize=1 << 15)
def route(
    board: Shape | Board, colour: Colour, origin: Place, power: Power, lapping: bool = False
) -> Path | None:
    """The places counted after the origin, or None where the power is no use from there.

    A marble that is `lapping` goes past its home entry.
    """
    shape = board.shape if isinstance(board, Board) else board
    match power.kind:
        case Kind.OUT if origin == START:
            return (shape.out_place(colour),)
        case Kind.LEAVE_CENTRE if origin == CENTRE:
            return (shape.centre_exit(colour),)
        case Kind.FORWARD if on_track(origin) or at_home(origin):
            return _forward(shape, colour, origin, power.steps, lapping)
        case Kind.BACKWARD if on_track(origin):
            return _backward(shape, colour, origin, power.steps)
        case Kind.BACK_OUT if at_home(origin):
            return _backward(shape, colour, origin, power.steps)
        case Kind.ENTER_CENTRE if on_track(origin):
            approach = _forward(shape, colour, origin, power.steps - 1, lapping)
            if approach is not None and (origin, *approach)[-1] in shape.corners:
                return (*approach, CENTRE)
    return None
