"""Which plays a whole hand allows."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.board import START, Colour, Marble
from engine.card_meanings import Use
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.plays import Play, Step
from engine.position import Position
from engine.rules import Rules
from engine.shares import ways_to_share
from engine.variants import DEFAULT_GAME

_SHARED = (Use.SHARE, Use.SWEEP)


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
            for step in book.steps(position, rank, marble):
                if book.allows(position, step) and not book.fails_to_bump(position, step):
                    plays.append(book.play_of(position, rank, step))
        plays.extend(book.two_marble_plays(position, player, rank))
        for meaning in book.uses(rank):
            if meaning.use in _SHARED:
                ways = ways_to_share(book, position, player, meaning, every_marble)
                plays.extend(book.judged(position, rank, steps) for steps in ways)
    return plays


def any_compulsory(plays: Iterable[Play]) -> bool:
    return not all(play.is_optional for play in plays)


def _without_needless_last_resorts(plays: list[Play]) -> list[Play]:
    ordinary = [play for play in plays if not play.last_resort]
    return ordinary if any_compulsory(ordinary) else plays


@lru_cache(maxsize=256)
def _merges_only_splits(rules: Rules) -> bool:
    """Tables that the first releases could play keep their lists: a split never merges with another play."""
    book = rulebook(rules)
    new_uses = any(each.use in (*_SHARED, Use.JUMP) for rank in Rank for each in book.uses(rank))
    new_rules = book.free_hits or book.laps or not book.lands_on_own
    return rules.game == DEFAULT_GAME and rules.arm is None and not (new_uses or new_rules)


def distinct(position: Position, plays: Iterable[Play]) -> list[Play]:
    """One of each card's plays that give the same position: the first, or the first compulsory one."""
    kept: dict[object, Play] = {}
    only_splits = _merges_only_splits(position.rules)
    for play in plays:
        if only_splits and not play.is_split:
            outcome: object = tuple((step.colour, step.origin, step.target) for step in play.steps)
        else:
            outcome = tuple([tuple(sorted(places)) for places in position.after(play.steps).marbles])
        first = kept.setdefault((play.rank, outcome), play)
        if first is not play and first.is_optional and not play.is_optional:
            kept[play.rank, outcome] = play
    return list(kept.values())


def legal_plays(position: Position, player: Colour, ranks: Iterable[Rank]) -> list[Play]:
    """Each distinct legal play, once. An empty list means that the player must discard or fold."""
    return distinct(position, _without_needless_last_resorts(possible_plays(position, player, ranks)))


def legal_plays_in_every_form(position: Position, player: Colour, ranks: Iterable[Rank]) -> list[Play]:
    """The legal plays in every form a person may name: any waiting marble, a split in any order."""
    return _without_needless_last_resorts(possible_plays(position, player, ranks, every_marble=True))


def next_parts(plays: Iterable[Play], made: Sequence[Step] = ()) -> list[tuple[Step, ...]]:
    """Each part that can follow the steps made so far, in one of these plays. Give it them in every form."""
    count, steps = len(made), tuple(made)
    rests = (play._replace(steps=play.steps[count:]) for play in plays if play.steps[:count] == steps)
    return list(dict.fromkeys(rest.parts[0] for rest in rests if rest.moves[:1] == rest.steps[:1] != ()))


legal_spellings = legal_plays_in_every_form
"""Its released name."""
