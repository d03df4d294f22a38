"""Seeded games, as the pictures that their players would be shown."""

import random
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from engine import Colour, Game, Kind, Move, Play, Rank, Rules, shuffler
from rendering import HeldCard, Mark, Scene, SeatScene, Words

ONE_TAP = 6
"""With more plays than this, a player first picks a card, and then perhaps a marble."""
USES = {
    Rank.ACE: ("out", "or 1"),
    Rank.FOUR: ("back 4",),
    Rank.JACK: ("11", "or swap"),
    Rank.QUEEN: ("12",),
    Rank.KING: ("out",),
    Rank.JOKER: ("any card",),
}
_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz_é1", "абвгдежзиклмнопрстуя", "αβγδεζηθικλμνπρστω")


def marks_for(plays: Iterable[Play]) -> tuple[Mark, ...]:
    """A mark for where each play's first marble lands."""
    marks = []
    for play in plays:
        step, text = play.steps[0], Words().indices[play.rank - 1]
        if play.is_swap:
            text = "⇄"
        elif play.is_split or (play.rank is Rank.JOKER and step.kind is Kind.FORWARD):
            text = f"+{len(step.path)}"
        marks.append(Mark(step, text, play.last_resort))
    return tuple(dict.fromkeys(marks))


def random_game(rules: Rules, colours: Sequence[Colour], rng: random.Random) -> Iterator[tuple[Scene, Game]]:
    """A game of random plays between players with random names, turn by turn."""
    shuffle = shuffler(rng)
    names = tuple(
        (colour, "".join(rng.choices(rng.choice(_ALPHABETS), k=rng.randint(3, 16))).title())
        for colour in colours
    )
    game, _ = Game.deal(rules, colours, shuffle)
    yield Scene(game.position, game.turn, names), game
    earlier: deque[Move] = deque(maxlen=len(colours) - 2)
    while not game.over:
        game, move = game.apply(rng.choice(game.turn_view.actions), shuffle)
        yield Scene(game.position, game.turn, names, move, earlier_moves=tuple(earlier)), game
        earlier.append(move)


def seat_scenes(scene: Scene, game: Game) -> Iterator[SeatScene]:
    """Every picture that the player on turn could be shown."""
    cards, plays = game.turn_view.hand, game.turn_view.plays
    ranks = list(dict.fromkeys(play.rank for play in plays))

    def showing(shown: Sequence[Play], chosen: Rank | None = None) -> SeatScene:
        hand = tuple(HeldCard(c, USES.get(c.rank, ()), c.rank in ranks, c.rank is chosen) for c in cards)
        return SeatScene(**vars(scene) | {"viewer": game.turn, "marks": marks_for(shown), "hand": hand})

    if len(plays) <= ONE_TAP:
        yield showing(plays)
        return
    for rank in ranks:
        of_rank = [play for play in plays if play.rank is rank]
        if len(of_rank) <= ONE_TAP:
            yield showing(of_rank, rank)
            continue
        for marble in dict.fromkeys(play.steps[0].marble for play in of_rank):
            of_marble = [play for play in of_rank if play.steps[0].marble == marble]
            yield replace(showing(of_marble, rank), chosen_marble=marble)
