"""The house rules. Each overrides a method or two of the rulebook, and they combine by inheritance."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.board import COLOURS, START, Colour, Marble, Place
from engine.card_meanings import ANY, SWAP, in_order
from engine.cards import JOKERS, Card, Rank
from engine.plays import Action, Fold, Kind, Play, Step
from engine.position import Position
from engine.reasons import Why, explain
from engine.routes import Power
from engine.rulebook import Rulebook
from engine.rules import Rules
from engine.sides import HOUSE_RULES as HOUSE_RULES
from engine.sides import with_house_rules


def _on_own_start(position: Position, marble: Marble) -> bool:
    return position.place(marble) == position.rules.board.start_hole(marble.colour)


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
        if disturbed and _on_own_start(position, disturbed):
            return explain(Why.SAFE_ON_START, colour=disturbed.colour, number=disturbed.number)
        return super().objection(position, step)


def _adding(meanings: tuple[str, ...], meaning: str, wanted: bool) -> tuple[str, ...]:
    return in_order((*meanings, meaning)) if wanted else meanings


class KingMoves(Rulebook):
    def meanings(self, rank: Rank) -> tuple[str, ...]:
        return _adding(super().meanings(rank), "+13", rank is Rank.KING)


class JackSwaps(Rulebook):
    def meanings(self, rank: Rank) -> tuple[str, ...]:
        return _adding(super().meanings(rank), SWAP, rank is Rank.JACK)


class SplitSeven(Rulebook):
    def meanings(self, rank: Rank) -> tuple[str, ...]:
        return _adding(super().meanings(rank), "split7", rank is Rank.SEVEN)


class Jokers(Rulebook):
    def deck(self) -> tuple[Card, ...]:
        return super().deck() + JOKERS

    def meanings(self, rank: Rank) -> tuple[str, ...]:
        return dict(self.rules.cards).get(rank, (ANY,)) if rank is Rank.JOKER else super().meanings(rank)

    def powers(self, rank: Rank) -> list[Power]:
        if ANY not in self._meanings[rank]:
            return super().powers(rank)
        borrowed = [power for other in Rank if other is not rank for power in self.powers(other)]
        return [power for power in borrowed if power.kind is not Kind.BACK_OUT]

    def two_marble_plays(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        if ANY not in self._meanings[rank]:
            yield from super().two_marble_plays(position, player, rank)
            return
        for other in Rank:
            if other is not rank:
                yield from (
                    play._replace(rank=rank) for play in self.two_marble_plays(position, player, other)
                )


class BlockingStart(Rulebook):
    def objection(self, position: Position, step: Step) -> str | None:
        if step.kind is not Kind.SWAP:
            for colour in position.colours:
                hole = self.rules.board.start_hole(colour)
                if hole in step.path and hole in position.marbles[colour]:
                    return explain(Why.BLOCKED_BY_START, number=step.number, colour=colour)
        return super().objection(position, step)

    def others_may_swap(self, position: Position, marble: Marble) -> bool:
        return not _on_own_start(position, marble) and super().others_may_swap(position, marble)


class StayHome(Rulebook):
    def powers(self, rank: Rank) -> list[Power]:
        return [power for power in super().powers(rank) if power.kind is not Kind.BACK_OUT]


class OwnOutOnly(Rulebook):
    def brings_out(self, position: Position, player: Colour) -> tuple[Colour, ...]:
        return (position.moved_by(player),)


class PartnerBump(Rulebook):
    def play_of(self, position: Position, rank: Rank, step: Step) -> Play:
        side, teammate = position.side(step.colour), step.hit
        if teammate and teammate.colour in side[1:]:
            entry = self.rules.board.home_entry(teammate.colour)
            there = step.marble if step.target == entry else position.after([step]).occupant(entry)
            if there is None or there.colour not in side:
                play = super().play_of(position, rank, step._replace(hit=None))
                bump = Step(Kind.BUMP, *teammate, step.target, (entry,), there)
                return play._replace(steps=(*play.steps, bump))
        return super().play_of(position, rank, step)


class Threes(Rulebook):
    def side(self, colour: Colour, players: int) -> tuple[Colour, ...]:
        if self.rules.teams and players == len(COLOURS):
            return tuple(COLOURS[(colour + seats) % players] for seats in (0, 2, 4))
        return super().side(colour, players)


class Rounds(Rulebook):
    def hand_size(self, deal: int) -> int:
        return (5, 4, 4)[deal % 3]

    def draws(self) -> bool:
        return False

    def ways_to_pass(self, ranks: Sequence[Rank]) -> list[Action]:
        return [Fold()] if ranks else []


class Exchange(Rulebook):
    def exchanges(self) -> bool:
        return self.rules.teams


HOUSE_RULES |= {
    "quick": Quick,
    "no_passing": NoPassing,
    "safe_start": SafeStart,
    "king_moves": KingMoves,
    "jack_swaps": JackSwaps,
    "split_seven": SplitSeven,
    "jokers": Jokers,
    "blocking_start": BlockingStart,
    "stay_home": StayHome,
    "own_out_only": OwnOutOnly,
    "partner_bump": PartnerBump,
    "threes": Threes,
    "rounds": Rounds,
    "exchange": Exchange,
}


@lru_cache(maxsize=256)
def rulebook(rules: Rules) -> Rulebook:
    """The sheet's rulebook with this table's house rules laid over it."""
    book: Rulebook = with_house_rules(Rulebook, rules)
    return book
