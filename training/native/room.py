"""A batch of self-play games, played by the C code."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine import Colour, Kind, Rank, Rules
from engine.board import HOME4, at_home
from engine.house_rules import rulebook
from engine.players.features import THREAT_KINDS, Features
from engine.players.geometry import HOME_SLOTS, KEPT_HANDS, RANKS, bit, geometry
from engine.players.network import Weights
from engine.players.slots import slot_features
from engine.variants import DEFAULT_GAME
from training.native.library import MOST_ACTIONS, example_features, features_struct, library, pointer, struct
from training.self_play import BaseRoom, Turn

GAME = np.dtype(
    [
        ("slots", "i4", (len(Colour), HOME_SLOTS)),
        ("hands", "i4", (len(Colour), 5)),
        ("deck", "i4", RANKS),
        ("discards", "i4", RANKS),
        ("turn", "i4"),
        ("random", "u4"),
    ]
)
_WAYS = 3


def is_plain(rules: Rules) -> bool:
    """Whether the C code knows these rules."""
    return rules.game == DEFAULT_GAME and not (rules.arm or rules.cards) and rules.house <= {"quick"}


def _routes(rules: Rules) -> NDArray[np.intc]:
    geo, book = geometry(rules), rulebook(rules)
    routes = np.full((RANKS, geo.slots, _WAYS, 3), -1, np.intc)
    for rank in Rank:
        for slot, origin in enumerate(geo.place_of.tolist()):
            for way, (kind, path) in enumerate(book.routes(rank, Colour.ORANGE, origin)):
                passed = sum(1 << (HOME4 - place) for place in path if at_home(place))
                routes[rank - 1, slot, way] = (
                    geo.slot_of[Colour.ORANGE, path[-1]],
                    passed,
                    kind is Kind.BACK_OUT,
                )
    return routes


def _lookups(rules: Rules, seats: Sequence[Colour]) -> list[NDArray[Any]]:
    """The arrays of the C code's `Table`, but for the last."""
    geo = geometry(rules)
    opening = geo.slot_of[Colour.ORANGE, list(rulebook(rules).opening_places(Colour.ORANGE))]
    places = np.zeros((len(seats), geo.slots), np.intc)
    for seat, colour in enumerate(seats):
        places[seat, geo.slot_of[colour, geo.place_of]] = geo.place_of
    hand_numbers = np.zeros((RANKS,) * 4, np.intc)
    for number, hand in enumerate(KEPT_HANDS):
        if len(hand) == hand_numbers.ndim:
            hand_numbers[tuple(rank - 1 for rank in hand)] = number
    kinds = [sum(map(bit, ranks)) for ranks in THREAT_KINDS]
    numbers = (seats, opening, places, hand_numbers, geo.steps_left, kinds, _routes(rules))
    # The C code looks a hit up by the attacker's colour and slot, then the victim's.
    hits = np.array([np.roll(geo.hits, colour, axis=0).swapaxes(0, 1) for colour in rules.board.colours])
    return [
        *(np.array(each, np.intc) for each in numbers),
        geo.plans(*np.indices((len(KEPT_HANDS), len(geo.moves)))),
        *(hits, geo.moves, geo.settles, geo.progress, geo.turns_to_settle, slot_features(rules)),
    ]


class NativeRoom(BaseRoom):
    def __init__(self, rules: Rules, players: int, games: int, rng: np.random.Generator) -> None:
        if not is_plain(rules):
            raise ValueError("the C code plays only the sheet's game and board, and no house rule but quick")
        super().__init__(players)
        self._example = example_features(rules, players)
        self._sides = players // 2 if rules.teams else players
        self._lookups = [*_lookups(rules, rules.board.default_seats(players)), self._example.table]
        marbles_each = self._example.marbles.shape[2]
        sizes = (players, self._sides, marbles_each, rules.board.holes, *slot_features(rules).shape)
        self._table = np.array(sizes, np.intc).tobytes() + struct(self._lookups)
        self._scratch = self._rows(MOST_ACTIONS)
        self.games = np.zeros(games, GAME)
        self.games["random"] = rng.integers(1, 2**32, games)
        for number in range(games):
            library().deal(self._table, pointer(self.games[number:]))

    def describe_turn(self, number: int) -> Features:
        """A row for each action of one game's seat on turn."""
        rows = self._rows(MOST_ACTIONS)
        count = library().describe_turn(self._table, pointer(self.games[number:]), features_struct(rows))
        return Features(
            rows.marbles[:count], rows.colours[:count], rows.table[:count], rows.lead[:count], rows.pooling
        )

    def take_turns(self, sides: Sequence[Weights]) -> Turn:
        """One turn of every game, with each side's own weights. The turn's colours are seat numbers."""
        count = len(self.games)
        chosen, chances = self._rows(count), np.empty(count, np.float32)
        seats, won = np.empty((2, count), np.intc)
        library().take_turns(
            self._table,
            b"".join(map(struct, sides)),
            pointer(self.games),
            count,
            *map(features_struct, (self._scratch, chosen)),
            *map(pointer, (chances, seats, won)),
        )
        side_of = np.arange(len(Colour)) % self._sides
        results = {g: (side_of == side_of[seats[g]]).astype(np.float32) for g in np.flatnonzero(won).tolist()}
        return Turn(chosen, chances, seats.astype(np.intp), results)

    def _take_turn(self, weights: Weights) -> Turn:
        return self.take_turns([weights] * self._sides)

    def _rows(self, count: int) -> Features:
        *arrays, pooling = self._example
        marbles, colours, table, lead = (np.empty((count, *each.shape[1:]), np.float32) for each in arrays)
        return Features(marbles, colours, table, lead, np.ascontiguousarray(pooling))
