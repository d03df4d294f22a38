"""The exact chances in the quick game for two, by value iteration over all its positions."""

from functools import reduce
from itertools import combinations

import numpy as np

from engine import DIE, START, Colour, Play, Position, Rules, SeatView
from engine.players.dice_board import Floats, Indexes
from engine.players.dice_network import seating

QUICK = seating(Rules(game="dice", house=frozenset({"quick"})), (Colour.ORANGE, Colour.BLUE))

_BOARD = QUICK.board
# Nearest home first, so that one sweep carries a result a long way back.
_PAIRS = sorted(
    [(_BOARD.start, _BOARD.start), *combinations(range(len(_BOARD.spots)), 2)],
    key=lambda pair: float(_BOARD.rolls_to_go[list(pair)].sum()),
)
_SPOTS = np.array(_PAIRS).T
_NUMBER = np.zeros((len(_BOARD.spots),) * 2, np.intp)
_NUMBER[_SPOTS[0], _SPOTS[1]] = _NUMBER[_SPOTS[1], _SPOTS[0]] = range(len(_PAIRS))
_FINISHED = _SPOTS.min(axis=0) > _BOARD.start


def _ways(pair: tuple[int, int]) -> list[list[tuple[int, int]]]:
    """By face, the pair that each action leaves and the spot that it hits. No rival ever bars an action."""
    places = tuple(_BOARD.places[spot] for spot in pair)
    position, ways = Position(QUICK.rules, (places, (), (START, START), ())), []
    for face in DIE:
        found = []
        for action in SeatView(position, Colour.ORANGE, (face,)).actions:
            steps = action.steps if isinstance(action, Play) else ()
            first, second = (_BOARD.spot_of[place] for place in position.after(steps).marbles[0])
            landing = _BOARD.spot_of[steps[0].target] if steps else _BOARD.start
            found.append((int(_NUMBER[first, second]), min(landing, _BOARD.start)))
        ways.append(found)
    return ways


def solve(tolerance: float = 1e-5) -> Floats:
    """By the pair of the player who rolls next, and then the other's: the chance that the first wins."""
    seen = QUICK.seen[1, 0][_SPOTS]
    left_by_a_hit = [
        _NUMBER[tuple(np.where((seen == spot) & (spot < _BOARD.start), _BOARD.start, _SPOTS))]
        for spot in range(_BOARD.start + 1)
    ]
    ways = {number: _ways(pair) for number, pair in enumerate(_PAIRS) if not _FINISHED[number]}
    rolling = np.full((len(_PAIRS),) * 2, 0.5, np.float32)
    rolling[:, _FINISHED], rolling[_FINISHED] = 0, 1
    waiting = 1 - rolling.T.copy()
    waiting[_FINISHED] = 1
    change = 1.0
    while change > tolerance:
        before = rolling.copy()
        for number, by_face in ways.items():
            total = np.zeros(len(_PAIRS), np.float32)
            for face, found in zip(DIE, by_face, strict=True):
                then = rolling if face.rank is QUICK.rules.variant.goes_again else waiting
                total += reduce(np.maximum, [then[pair].take(left_by_a_hit[spot]) for pair, spot in found])
            total[_FINISHED] = 0
            rolling[number] = total / len(DIE)
            waiting[:, number] = 1 - rolling[number]
        change = float(np.abs(rolling - before).max())
    return rolling


def exact_chances(solved: Floats, spots: Indexes, turn: Indexes) -> Floats:
    """As `side_chances`, from the result of `solve`."""
    orange, blue = _NUMBER[spots[:, 0], spots[:, 1]]
    chance = np.where(turn == 0, solved[orange, blue], 1 - solved[blue, orange])
    return np.stack([chance, 1 - chance])
