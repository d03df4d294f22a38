"""The house rules. Each sets a fact or overrides a method of the rulebook, and they mix by inheritance."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice

from engine.board import COLOURS, START, Colour, Marble, Place
from engine.card_meanings import ANY, SWAP, in_order
from engine.cards import JOKERS, Card, Rank
from engine.dice import DiceRulebook
from engine.plays import Action, Fold, Kind, Play, Step
from engine.position import Position
from engine.reasons import Why, explain
from engine.routes import Power
from engine.rulebook import Rulebook
from engine.rules import Rules
from engine.sides import HOUSE_RULES as HOUSE_RULES
from engine.sides import with_house_rules


class Quick(Rulebook):
    def opening_places(self, colour: Colour) -> tuple[Place, ...]:
        return (self.shape.out_place(colour), START)


class NoPassing(Rulebook):
    passes_own = False

    def objection(self, position: Position, step: Step) -> str | None:
        passed = step.path[:-1]
        for number, place in enumerate(position.marbles[step.colour], 1):
            if self.shape.hole(step.colour, place) in passed:
                return explain(Why.NO_PASSING, number=step.number, other=number)
        return super().objection(position, step)


class SafeStart(Rulebook):
    start_is_safe = True

    def objection(self, position: Position, step: Step) -> str | None:
        disturbed = step.marble if step.kind is Kind.SWAP else step.hit
        if disturbed and position.on_own_start(disturbed):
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
        return super().deck() + tuple(islice(cycle(JOKERS), self.variant.jokers))

    def meanings(self, rank: Rank) -> tuple[str, ...]:
        return self._entries[rank] if rank is Rank.JOKER else super().meanings(rank)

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
    start_blocks = True

    def objection(self, position: Position, step: Step) -> str | None:
        if step.kind is not Kind.SWAP:
            holes = (*step.path[:-1], self.shape.hole(step.colour, step.target))
            for colour, places in zip(COLOURS, position.marbles, strict=False):
                if self.shape.start_hole(colour) in holes and self.shape.out_place(colour) in places:
                    return explain(Why.BLOCKED_BY_START, number=step.number, colour=colour)
        return super().objection(position, step)

    def others_may_swap(self, position: Position, marble: Marble) -> bool:
        return not position.on_own_start(marble) and super().others_may_swap(position, marble)


class StayHome(Rulebook):
    backs_out_of_home = False


class OwnOutOnly(Rulebook):
    brings_teammates_out = False


class PartnerBump(Rulebook):
    bumps = True


class Threes(Rulebook):
    def side(self, colour: Colour, players: int) -> tuple[Colour, ...]:
        if self.rules.teams and players == len(COLOURS):
            return tuple(COLOURS[(colour + seats) % players] for seats in (0, 2, 4))
        return super().side(colour, players)


class Rounds(Rulebook):
    def hand_sizes(self) -> tuple[int, ...]:
        return self.variant.round_hands

    def draws(self) -> bool:
        return False

    def ways_to_pass(self, ranks: Sequence[Rank]) -> list[Action]:
        return [Fold()] if ranks else []


class Exchange(Rulebook):
    def exchanges(self) -> bool:
        return self.rules.teams


class FreeHits(Rulebook):
    free_hits = True


class OwnBlocks(Rulebook):
    lands_on_own = False

    def objection(self, position: Position, step: Step) -> str | None:
        if step.hit and step.hit.colour == step.colour:
            return explain(Why.OWN_BLOCKS, number=step.number, other=step.hit.number)
        return super().objection(position, step)


class Laps(Rulebook):
    laps = True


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
    "free_hits": FreeHits,
    "own_blocks": OwnBlocks,
    "laps": Laps,
}


@lru_cache(maxsize=256)
def rulebook(rules: Rules) -> Rulebook:
    """The sheet's rulebook with the game's and the table's house rules laid over it."""
    book: Rulebook = with_house_rules(DiceRulebook if rules.variant.has_die else Rulebook, rules)
    return book
