"""The board and kept hand that each action would leave, as numbers for the network.

Arrays run over actions, then colours clockwise from the player, then marbles.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.board import START, Board
from engine.cards import HAND_SIZE, Rank
from engine.game import SeatView
from engine.house_rules import rulebook
from engine.players.geometry import (
    HAND_NUMBER,
    HOME_SLOTS,
    KEPT_HANDS,
    NEVER,
    PURSUED,
    RANKS,
    Geometry,
    Indexes,
    bit,
    geometry,
)
from engine.players.slots import slot_features
from engine.players.traits import PRIZED, traits
from engine.plays import Fold, Play
from engine.rules import Rules, Shortcut

Floats: TypeAlias = NDArray[np.float32]
Masks: TypeAlias = NDArray[np.uint16]

_HALF = RANKS // 2
_HALF_MASK_BITS = ((np.arange(1 << _HALF) >> np.arange(_HALF)[:, None]) & 1).astype(np.float32)
_RANK_BITS = np.array([bit(rank) for rank in Rank], np.uint16)
_HAND_COUNTS = np.array([[hand.count(rank) for rank in Rank] for hand in KEPT_HANDS], np.float32)
_HAND_MASKS = ((_HAND_COUNTS > 0) @ _RANK_BITS).astype(np.uint16)
_KEY_RANKS = [Rank.ACE - 1, Rank.FOUR - 1, Rank.KING - 1]

THREAT_KINDS = ([Rank.KING], [Rank.FOUR], [Rank.ACE, Rank.TWO, Rank.THREE], [Rank.FIVE, Rank.SIX, Rank.SEVEN])
"""Players hoard some cards and shed others, so these threats are likelier or less likely than they look."""


class Features(NamedTuple):
    marbles: Floats
    colours: Floats
    table: Floats
    lead: Floats
    """The side's progress less the average rival side's, in laps."""
    pooling: Floats
    """Rows that pick out the player, the mean of the teammates and of the opponents, from the colours."""


class _Outcomes(NamedTuple):
    """One row for each action of each view."""

    colours: Indexes
    places: Indexes
    hands: Indexes
    view_numbers: Indexes


class _Odds:
    """Chances of cards that a seat cannot see: those in the deck and in the other hands."""

    def __init__(self, views: Sequence[SeatView], view_numbers: Indexes, deck: Sequence[int]) -> None:
        unseen = np.array([_unseen_counts(view, deck) for view in views], np.float32)
        self.cards = unseen.sum(axis=1)
        self.shares = unseen / self.cards[:, None]
        self._halves = (self.shares.reshape(-1, _HALF) @ _HALF_MASK_BITS).ravel()
        self._offsets = view_numbers[:, None, None] << (_HALF + 1)

    def drawn(self, masks: Masks) -> Floats:
        """That one unseen card is of a rank in the mask."""
        size = 1 << _HALF
        low, high = masks & (size - 1), (masks >> _HALF & (size - 1)) + size
        chances: Floats = self._halves[self._offsets + low] + self._halves[self._offsets + high]
        return chances

    def held(self, masks: Masks) -> Floats:
        """Roughly, that an unseen hand has such a card."""
        return _in_a_hand(self.drawn(masks))


def _in_a_hand(drawn: Floats) -> Floats:
    missed = 1 - drawn
    squared = missed * missed
    return 1 - squared * squared * missed


@lru_cache(maxsize=64)
def _deck_counts(rules: Rules, players: int) -> tuple[int, ...]:
    counts = Counter(card.rank for card in rulebook(rules).deck_for(players))
    return tuple(counts[rank] for rank in Rank)


def _unseen_counts(view: SeatView, deck: Sequence[int]) -> list[int]:
    counts = list(deck)
    for rank, _ in chain(view.hand, view.discards):
        counts[rank - 1] -= 1
    # Once every card has been seen, the next come from a fresh shuffle.
    return counts if any(counts) else list(deck)


@lru_cache(maxsize=64)
def _stand_ins(rules: Rules) -> Floats:
    """Turns counts of this table's ranks into counts of the sheet's cards that are most like them."""
    stand_in = traits(rules).stand_in
    return np.array([[stand_in[rank] is other for other in Rank] for rank in Rank], np.float32)


@lru_cache(maxsize=64)
def _threat_masks(rules: Rules) -> list[int]:
    stand_in = traits(rules).stand_in
    return [sum(bit(rank) for rank in Rank if stand_in[rank] in kind) for kind in THREAT_KINDS]


def _learned_traits(rules: Rules, deck: Sequence[int]) -> list[bool]:
    """The ways in which the tables that the weights were trained on differ from the sheet."""
    table = traits(rules)
    return [
        table.own_marbles_block,
        table.start_is_safe,
        any(table.distances[rank] for rank in Rank if table.stand_in[rank] is Rank.KING),
        table.swaps,
        table.splits,
        deck[Rank.JOKER - 1] > 0,
    ]


def _hand_number(ranks: tuple[Rank, ...], rules: Rules) -> int:
    """The networks know kept hands of up to four, so a longer one is judged without its plainest cards."""
    if len(ranks) >= HAND_SIZE:
        stand_in = traits(rules).stand_in
        by_use = sorted(ranks, key=lambda rank: (stand_in[rank] not in PRIZED, ranks.count(rank), rank))
        ranks = tuple(sorted(by_use[: HAND_SIZE - 1]))
    return HAND_NUMBER[ranks]


def _outcomes(views: Sequence[SeatView]) -> _Outcomes:
    orders, hands, counts = [], [], []
    places: list[int] = []
    for view in views:
        marbles, player = view.position.marbles, view.colour
        order = [colour for colour in chain(range(player, len(marbles)), range(player)) if marbles[colour]]
        before = [place for colour in order for place in marbles[colour]]
        before_first = {colour: seat * len(marbles[player]) - 1 for seat, colour in enumerate(order)}
        ranks, rules = tuple(sorted(view.ranks)), view.position.rules
        kept = {rank: _hand_number(ranks[:at] + ranks[at + 1 :], rules) for at, rank in enumerate(ranks)}
        actions = view.actions
        for action in actions:
            row = len(places)
            places += before
            hands.append(HAND_NUMBER[()] if isinstance(action, Fold) else kept[action.rank])
            # Position.after on a flat list, which is several times quicker to turn into an array.
            for _, colour, number, _, path, hit in action.steps if isinstance(action, Play) else ():
                if hit is not None:
                    places[row + before_first[hit.colour] + hit.number] = START
                places[row + before_first[colour] + number] = path[-1]
        orders.append(order)
        counts.append(len(actions))
    view_numbers = np.repeat(np.arange(len(views)), counts)
    colours = np.array(orders)[view_numbers]
    return _Outcomes(colours, np.array(places).reshape(*colours.shape, -1), np.array(hands), view_numbers)


@cache
def _seating(players: int, side_count: int) -> tuple[Floats, Floats, Floats]:
    """Which seats oppose which, each seat's role, and the pooling rows."""
    sides = np.arange(players) % side_count
    opposed = (sides[:, None] != sides).astype(np.float32)
    own = np.arange(players) == 0
    roles = np.stack([own, (sides == 0) & ~own, opposed[0], np.arange(players) / players]).astype(np.float32)
    return opposed, roles.T, roles[:3] / np.maximum(1, roles[:3].sum(axis=1, keepdims=True))


def _states(geo: Geometry, slots: Indexes) -> Indexes:
    closed = np.zeros_like(slots)
    closes = np.where(slots < geo.home, slots + 1, 0)
    for marble in range(slots.shape[2]):
        other = closes[:, :, marble, None]
        np.maximum(closed, other * (other <= slots), out=closed)
    return closed * geo.slots + slots


def _first_in_line(geo: Geometry, slots: Indexes) -> NDArray[np.bool_]:
    """False for all but one of a colour's waiting marbles, since the same cards cannot serve them all."""
    waiting = slots == geo.waiting
    first: NDArray[np.bool_] = ~waiting | (waiting.cumsum(axis=2) == 1)
    return first


def _steered(finished: NDArray[np.bool_], sides: int) -> NDArray[np.bool_]:
    """True for the colour that the player moves: the side's first unfinished one, or else its last."""
    passed_over = finished[:, :-sides:sides].cumprod(axis=1).sum(axis=1, keepdims=True)
    steered: NDArray[np.bool_] = np.arange(finished.shape[1]) == sides * passed_over
    return steered


def _attacks(geo: Geometry, colours: Indexes, slots: Indexes) -> Masks:
    """For each attacking colour and each marble on the board, the ranks that would land on it."""
    # Their sum is a flat index of `hits`. If the victim's colour is the lower, it counts from the end.
    arms = colours[:, :, None] * geo.slots**2
    attackers, victims = slots * geo.slots - arms, (arms + slots).reshape(len(slots), 1, -1)
    attacks = np.zeros((*colours.shape, victims.shape[2]), np.uint16)
    for marble in range(slots.shape[2]):
        attacks |= geo.hits.take(attackers[:, :, marble, None] + victims)
    return attacks


def _columns(columns: Sequence[ArrayLike], shape: tuple[int, ...]) -> Floats:
    stacked = np.empty((len(columns), *shape), np.float32)
    for index, column in enumerate(columns):
        stacked[index] = column
    return np.moveaxis(stacked, 0, -1)


def describe(views: Sequence[SeatView], *, detailed: bool = False) -> Features:
    """A row for each action of each view, in order. The views share their rules and number of players.

    `detailed` adds columns at the end of each array, for a larger network than hard's.
    """
    rules = views[0].position.rules
    geo = geometry(rules)
    colours, places, hands, view_numbers = _outcomes(views)
    rows, players, marbles_each = shape = places.shape
    sides, table_traits, stand_ins = len(views[0].position.sides), traits(rules), _stand_ins(rules)
    side_size = players // sides
    opposed, roles, pooling = _seating(players, sides)
    deck = _deck_counts(rules, players)
    odds = _Odds(views, view_numbers, deck)
    slots = geo.slot_of[colours[:, :, None], places]
    states, progress = _states(geo, slots), geo.progress[slots]
    finished = slots.max(axis=2) < geo.home
    steered = _steered(finished, sides)
    mine = steered[:, :, None] & _first_in_line(geo, slots)
    hand_masks, hand_counts = _HAND_MASKS[hands][:, None, None], _HAND_COUNTS[hands]
    like_cards = hand_counts @ stand_ins

    attacks = _attacks(geo, colours, slots)
    hostile = np.repeat(opposed, marbles_each, axis=1)
    if table_traits.strike:
        on_track = ((slots >= geo.home) & (slots < geo.centre)).reshape(rows, 1, -1)
        attacks |= (on_track & (hostile > 0)) * np.uint16(sum(map(bit, table_traits.strike)))
    on_start_hole = slots == geo.just_out
    if table_traits.start_blocks:
        attacks *= ~on_start_hole.reshape(rows, 1, -1)
    threats = odds.held(attacks)
    danger = 1 - (1 - threats * hostile).prod(axis=1).reshape(shape)
    crowding = (threats * (1 - hostile)).sum(axis=1).reshape(shape)
    pursuers = ((attacks >= PURSUED) * hostile).sum(axis=1).reshape(shape) / 2
    in_sights = (attacks[steered].reshape(shape) & hand_masks) != 0

    plan = geo.plans(hands[:, None, None] * mine, states)
    out = slots >= geo.home
    to_home, to_settle = plan["to_home"], plan["to_settle"]
    moves = geo.moves[states]
    marble_columns = [
        progress,
        *roles.T[:3, :, None],
        danger,
        danger * progress,
        crowding,
        pursuers,
        pursuers * progress,
        in_sights,
        in_sights * progress,
        to_home == 1,
        to_home == 2,
        out * (NEVER - to_home) / NEVER,
        to_settle == 0,
        to_settle == 1,
        (to_settle > 0) * (NEVER - to_settle) / NEVER,
        (geo.steps_left[slots] - plan["nearest"]) / geo.shape.holes,
        out * odds.drawn(plan["helpful_draws"]),
        odds.drawn(moves),
        mine & ((moves & hand_masks) != 0),
        (states // geo.slots) / geo.home,
        *(mine * (like_cards[:, rank, None, None] > 0) for rank in _KEY_RANKS),
    ]
    if detailed:
        turns, settles = geo.turns_to_settle[states], geo.settles[states]
        next_threat = threats[:, 1].reshape(shape) * hostile[1].reshape(shape[1:])
        hostile_ranks = np.bitwise_or.reduce(attacks * (hostile > 0), axis=1).reshape(shape)
        marble_columns += [
            turns,
            turns * danger,
            odds.held(settles),
            mine & ((settles & hand_masks) != 0),
            odds.held(plan["helpful_draws"]) * out,
            (slots < geo.home) * (slots - states // geo.slots) / geo.home,
            next_threat,
            next_threat * progress,
            danger * (to_home <= 2),
            to_settle == 2,
            mine,
            on_start_hole * table_traits.start_blocks,
            *(odds.held(hostile_ranks & mask) for mask in _threat_masks(rules)),
        ]
    marbles = np.concatenate([slot_features(rules)[slots], _columns(marble_columns, shape)], axis=3)

    playable = np.bitwise_or.reduce(moves, axis=2, keepdims=True)
    colour_progress = progress.sum(axis=2)
    colour_columns = [
        *roles.T,
        steered,
        finished,
        finished[:, (np.arange(players) + sides) % players] & rules.teams,
        odds.drawn(playable)[:, :, 0],
        colour_progress / marbles_each,
        marbles_each / geo.home,
        rules.board is Board.STAR,
    ]
    if detailed:
        away, waiting = out.sum(axis=2), (slots == geo.waiting).sum(axis=2)
        colour_columns += [
            *(away == count for count in range(1, HOME_SLOTS)),
            *(away - waiting == count for count in range(3)),
            (to_settle > 0).sum(axis=2) / HOME_SLOTS,
            turns.sum(axis=2),
            turns.max(axis=2),
            odds.held(playable)[:, :, 0],
            np.arange(players) == 1,
            np.arange(players) == players - 1,
        ]

    usable = hand_counts * ((playable[steered] & _RANK_BITS) != 0)
    usable_cards = usable.sum(axis=1)
    lead = colour_progress @ (pooling[0] + pooling[1] * (side_size - 1) - pooling[2] * side_size)
    like_shares = (odds.shares @ stand_ins)[view_numbers]
    table_columns = [
        lead / 2,
        usable_cards / HAND_SIZE,
        usable_cards == 0,
        usable_cards == 1,
        *(like_shares[:, rank] * HAND_SIZE for rank in _KEY_RANKS),
        rules.teams,
        players / Board.STAR,
        players == 2,
        rules.shortcut is Shortcut.EXACT,
        rules.shortcut is Shortcut.OFF,
        *_learned_traits(rules, deck),
    ]
    if detailed:
        side_turns = turns.sum(axis=2).reshape(rows, side_size, sides).mean(axis=1)
        kept_cards = hand_counts.sum(axis=1)
        table_columns += [
            side_turns[:, 0],
            side_turns[:, 1:].min(axis=1),
            side_turns[:, 1:].min(axis=1) - side_turns[:, 0],
            np.log(sides - 1),
            side_size == 3,
            *(kept_cards == count for count in range(HAND_SIZE - 1)),
            *(like_shares.T * HAND_SIZE - HAND_SIZE / RANKS),
            odds.cards[view_numbers] / sum(deck),
            table_traits.start_blocks,
            bool(table_traits.strike),
            table_traits.draws,
            table_traits.backs_out_of_home,
            table_traits.brings_teammates_out,
        ]
    table = np.concatenate([like_cards, usable @ stand_ins, _columns(table_columns, (rows,))], axis=1)
    return Features(marbles, _columns(colour_columns, (rows, players)), table, lead, pooling)
