"""Which plays a whole hand allows."""

from collections.abc import Iterable

from engine.board import CENTRE, START, Colour, Marble
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.plays import Play, Step
from engine.position import Position


def _movable(position: Position, player: Colour, every_marble: bool) -> list[Marble]:
    """The marbles in play that the player moves, then the waiting ones that the player may bring out."""
    moved = position.marbles_of(position.moved_by(player))
    marbles = [marble for marble in moved if position.place(marble) != START]
    for colour in rulebook(position.rules).brings_out(position, player):
        waiting = [marble for marble in position.marbles_of(colour) if position.place(marble) == START]
        marbles += waiting if every_marble else waiting[:1]
    return marbles


def possible_plays(
    position: Position, player: Colour, ranks: Iterable[Rank], *, every_marble: bool = False
) -> list[Play]:
    """What the cards could do, last resorts included, before the hand is judged as a whole."""
    book = rulebook(position.rules)
    marbles = _movable(position, player, every_marble)
    plays = []
    for rank in dict.fromkeys(ranks):
        for marble in marbles:
            origin = position.place(marble)
            for kind, path in book.routes(rank, marble.colour, origin):
                step = Step(kind, *marble, origin, path, position.occupant(path[-1]))
                if book.allows(position, step):
                    plays.append(book.play_of(position, rank, step))
        plays.extend(book.two_marble_plays(position, player, rank))
    return plays


def any_compulsory(plays: Iterable[Play]) -> bool:
    """Entering the centre is an extra choice: it rules out neither a last resort nor a discard or fold."""
    return any(play.steps[0].target != CENTRE for play in plays)


def _without_needless_last_resorts(plays: list[Play]) -> list[Play]:
    ordinary = [play for play in plays if not play.last_resort]
    return ordinary if any_compulsory(ordinary) else plays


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
    """Each distinct legal play, once. An empty list means that the player must discard or fold."""
    return distinct(position, _without_needless_last_resorts(possible_plays(position, player, ranks)))


def legal_plays_in_every_form(position: Position, player: Colour, ranks: Iterable[Rank]) -> list[Play]:
    """The legal plays in every form a person may name: any waiting marble, a split in any order."""
    return _without_needless_last_resorts(possible_plays(position, player, ranks, every_marble=True))


legal_spellings = legal_plays_in_every_form
"""Its released name."""
