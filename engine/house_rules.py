"""The house rules. Each overrides a method or two of the rulebook, and they combine by inheritance."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.board import START, Colour, Place, on_track
from engine.cards import JOKERS, Card, Rank
from engine.plays import Kind, Play, Step
from engine.position import Position
from engine.reasons import Why, explain
from engine.routes import Power
from engine.rulebook import Rulebook
from engine.rules import Rules


class Quick(Rulebook):
    def opening_places(self, colour: Colour) -> tuple[Place, ...]:
        return (self.rules.board.start_hole(colour), START)


class NoPassing(Rulebook):
    def objection(self, position: Position, step: Step) -> str | None:
        passed = step.path[:-1]
        for number, place in enumerate(position.marbles[step.colour], 1):
            if place in passed:
                return explain(Why.NO_PASSING, number=step.number, other=number)
        return super().objection(position, step)


class SafeStart(Rulebook):
    def objection(self, position: Position, step: Step) -> str | None:
        disturbed = step.marble if step.kind is Kind.SWAP else step.hit
        if disturbed and position.place(disturbed) == self.rules.board.start_hole(disturbed.colour):
            return explain(Why.SAFE_ON_START, colour=disturbed.colour, number=disturbed.number)
        return super().objection(position, step)


class KingMoves(Rulebook):
    def powers(self, rank: Rank) -> list[Power]:
        return super().powers(rank) + (self.forward(13) if rank is Rank.KING else [])


class JackSwaps(Rulebook):
    def two_marble_plays(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        yield from super().two_marble_plays(position, player, rank)
        if rank is not Rank.JACK:
            return
        colour = position.moved_by(player)
        track = [(place, marble) for place, marble in position.occupants().items() if on_track(place)]
        for here, mine in track:
            for there, other in track:
                if mine.colour == colour != other.colour:
                    steps = (Step(Kind.SWAP, *mine, here, (there,)), Step(Kind.SWAP, *other, there, (here,)))
                    if all(self.allows(position, step) for step in steps):
                        yield Play(rank, steps)


class SplitSeven(Rulebook):
    def two_marble_plays(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        yield from super().two_marble_plays(position, player, rank)
        if rank is not Rank.SEVEN:
            return
        side = position.side(player)
        for first in self._shares(position, player, range(1, 7)):
            between = position.after([first])
            if between.has_won(player):
                continue
            for second in self._shares(between, player, [7 - len(first.path)]):
                if second.marble != first.marble:
                    hurts = any(step.hit and step.hit.colour in side for step in (first, second))
                    yield Play(rank, (first, second), last_resort=hurts)

    def _shares(self, position: Position, player: Colour, counts: Sequence[int]) -> Iterator[Step]:
        for marble in position.marbles_of(position.moved_by(player)):
            for count in counts:
                if step := self.step_forward(position, marble, count):
                    yield step


class Jokers(Rulebook):
    def deck(self) -> tuple[Card, ...]:
        return super().deck() + JOKERS

    def powers(self, rank: Rank) -> list[Power]:
        if rank is not Rank.JOKER:
            return super().powers(rank)
        borrowed = [power for other in Rank if other is not rank for power in self.powers(other)]
        return [power for power in borrowed if power.kind is not Kind.BACK_OUT]

    def two_marble_plays(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        if rank is not Rank.JOKER:
            yield from super().two_marble_plays(position, player, rank)
            return
        for other in Rank:
            if other is not rank:
                yield from (
                    play._replace(rank=rank) for play in self.two_marble_plays(position, player, other)
                )


HOUSE_RULES: dict[str, type[Rulebook]] = {
    "quick": Quick,
    "no_passing": NoPassing,
    "safe_start": SafeStart,
    "king_moves": KingMoves,
    "jack_swaps": JackSwaps,
    "split_seven": SplitSeven,
    "jokers": Jokers,
}


@lru_cache(maxsize=256)
def rulebook(rules: Rules) -> Rulebook:
    """The sheet's rulebook with this table's house rules laid over it."""
    if unknown := rules.house - HOUSE_RULES.keys():
        raise ValueError(f"unknown house rule: {', '.join(sorted(unknown))}")
    chosen = [rule for name, rule in HOUSE_RULES.items() if name in rules.house]
    book: Rulebook = type("TableRulebook", (*chosen, Rulebook), {})(rules)
    return book
