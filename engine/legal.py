"""Which plays a whole hand allows."""

from collections.abc import Iterable

from engine.board import CENTRE, HOME1, START, Colour
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.plays import Play, Step
from engine.position import Position
from engine.rulebook import Rulebook


def possible_plays(
    position: Position, player: Colour, ranks: Iterable[Rank], *, every_marble: bool = False
) -> list[Play]:
    """What the cards could do, last resorts included, before the hand is judged as a whole."""
    rules, marbles = position
    book, side, house = rulebook(rules), position.side(player), rules.house
    moved = side[-1] if min(marbles[player]) >= HOME1 else player
    clear_plays, own, movers = book.clear_plays, marbles[moved], []
    for number, origin in enumerate(own, 1):
        if origin != START:
            movers.append(clear_plays[moved, number, origin])
    for colour in side:
        places = marbles[colour]
        if every_marble:
            movers += [clear_plays[colour, n, START] for n, place in enumerate(places, 1) if place == START]
        elif START in places:
            movers.append(clear_plays[colour, places.index(START) + 1, START])

    plays = []
    taken = sum(marbles, ())
    for rank in dict.fromkeys(ranks):
        for by_rank in movers:
            for target, home_holes, play in by_rank[rank]:
                # Two shortcuts, for the commonest cases, to what the rulebook would say.
                if home_holes and not home_holes.isdisjoint(own):
                    continue
                if not house and (target >= HOME1 or target not in taken):
                    plays.append(play)
                elif made := _among_marbles(book, position, side, play):
                    plays.append(made)
        if house:
            plays.extend(book.two_marble_plays(position, player, rank))
    return plays


def _among_marbles(book: Rulebook, position: Position, side: tuple[Colour, ...], play: Play) -> Play | None:
    """A play for a clear board as it works out on this one, if it can be made."""
    step = play.steps[0]
    if hit := position.occupant(step.path[-1]):
        step = Step(*step[:-1], hit)
        play = Play(play.rank, (step,), play.last_resort or hit.colour in side)
    return play if book.allows(position, step) else None


def _without_needless_last_resorts(plays: list[Play]) -> list[Play]:
    for play in plays:
        if play.last_resort:
            ordinary = [play for play in plays if not play.last_resort]
            # Entering the centre is an extra choice, so it does not rule the last resorts out.
            return ordinary if any(play.steps[0].target != CENTRE for play in ordinary) else plays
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
