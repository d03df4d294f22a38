"""Which plays a whole hand allows."""

from collections.abc import Iterable

from engine.board import CENTRE, HOME1, START, Colour
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.plays import Kind, Play, Step
from engine.position import Position

# Skips NamedTuple's Python-level constructor, in the loop where playouts spend their time.
_build = tuple.__new__


def possible_plays(
    position: Position, player: Colour, ranks: Iterable[Rank], *, every_marble: bool = False
) -> list[Play]:
    """What the cards could do, last resorts included, before the hand is judged as a whole."""
    book = rulebook(position.rules)
    side = position.side(player)
    occupants = position.occupants()
    moved = position.moved_by(player)
    movers = []
    for colour in side:
        offer_waiting = True
        for number, origin in enumerate(position.marbles[colour], 1):
            if origin != START:
                if colour == moved:
                    movers.append((colour, number, origin, book.routes_from(colour, origin)))
            elif offer_waiting:
                movers.append((colour, number, origin, book.routes_from(colour, origin)))
                offer_waiting = every_marble

    plays = []
    house, back_out = position.rules.house, Kind.BACK_OUT
    for rank in dict.fromkeys(ranks):
        for colour, number, origin, routes in movers:
            for kind, path in routes[rank]:
                target = path[-1]
                hit = occupants.get(target)
                step = _build(Step, (kind, colour, number, origin, path, hit))
                # The sheet never objects to a step from the track onto the track.
                if (origin < HOME1 and 0 <= target < HOME1 and not house) or book.allows(position, step):
                    last_resort = kind is back_out or (hit is not None and hit.colour in side)
                    plays.append(_build(Play, (rank, (step,), last_resort)))
        if house:
            plays.extend(book.two_marble_plays(position, player, rank))
    return plays


def _without_needless_last_resorts(plays: list[Play]) -> list[Play]:
    for play in plays:
        # Entering the centre is an extra choice, so it does not rule the last resorts out.
        if not play.last_resort and play.steps[0].path[-1] != CENTRE:
            return [play for play in plays if not play.last_resort]
    return plays


def distinct(position: Position, plays: Iterable[Play]) -> list[Play]:
    """Keep the first of any plays that differ only in their order or in marbles' numbers."""
    kept: dict[object, Play] = {}
    for play in plays:
        if play.is_split:
            outcome: object = tuple(tuple(sorted(places)) for places in position.after(play.steps).marbles)
        else:
            outcome = tuple((step.colour, step.origin, step.target) for step in play.steps)
        kept.setdefault((play.rank, outcome), play)
    return list(kept.values())


def legal_plays(position: Position, player: Colour, ranks: Iterable[Rank]) -> list[Play]:
    """Each distinct legal play, once. An empty list means that the player must discard."""
    plays = _without_needless_last_resorts(possible_plays(position, player, ranks))
    if position.rules.house and any(len(play.steps) > 1 for play in plays):
        return distinct(position, plays)
    return plays


def legal_spellings(position: Position, player: Colour, ranks: Iterable[Rank]) -> list[Play]:
    """The legal plays in every form a person may name: any waiting marble, a split in any order."""
    return _without_needless_last_resorts(possible_plays(position, player, ranks, every_marble=True))
