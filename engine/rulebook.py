"""The basic rules of play. A house rule is a subclass that overrides some of them."""

from collections.abc import Iterator, Sequence

from engine.board import CENTRE, START, Colour, Marble, Place, at_home, on_track
from engine.card_meanings import HIT, OUT, SHEET, SPLIT, SWAP
from engine.cards import HAND_SIZE, STANDARD_DECK, Card, Rank
from engine.plays import Action, Discard, Kind, Play, Step
from engine.position import Position
from engine.routes import Power, route
from engine.rules import Rules, Shortcut
from engine.sides import Sides

Routes = tuple[tuple[Kind, tuple[Place, ...]], ...]


def _on_the_track(position: Position) -> list[tuple[Place, Marble]]:
    return [(place, marble) for place, marble in position.occupants().items() if on_track(place)]


class Rulebook(Sides):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._meanings = {rank: self.meanings(rank) for rank in Rank}
        self._distinct_powers = {rank: tuple(dict.fromkeys(self.powers(rank))) for rank in Rank}

    # The deal and the flow of a turn

    def opening_places(self, colour: Colour) -> tuple[Place, ...]:
        return (START,) * 4

    def deck(self) -> tuple[Card, ...]:
        return STANDARD_DECK

    def hand_size(self, deal: int) -> int:
        """How many cards each player gets in a deal. The first is deal 0."""
        return HAND_SIZE

    def draws(self) -> bool:
        """Whether a player draws after each turn. If not, there is a new deal when all hands are empty."""
        return True

    def exchanges(self) -> bool:
        """Whether everyone passes a card to a teammate after a deal."""
        return False

    def ways_to_pass(self, ranks: Sequence[Rank]) -> list[Action]:
        """What a player who holds these cards may do when no play is compulsory."""
        return [Discard(rank) for rank in dict.fromkeys(ranks)]

    # The sides

    def brings_out(self, position: Position, player: Colour) -> tuple[Colour, ...]:
        """The colours whose marbles this player may bring out."""
        return position.side(player)

    # The cards

    def meanings(self, rank: Rank) -> tuple[str, ...]:
        """A card's entry in the card table, or else the sheet's."""
        return () if rank is Rank.JOKER else dict(self.rules.cards).get(rank, SHEET[rank])

    def powers(self, rank: Rank) -> list[Power]:
        """What a card can do with a single marble."""
        powers = [power for meaning in self._meanings[rank] for power in self._powers_of(rank, meaning)]
        if self.rules.shortcut is Shortcut.ACE:
            # The way in is the Ace's, whichever cards move one hole.
            powers = [power for power in powers if power.kind is not Kind.ENTER_CENTRE]
            powers += [Power(Kind.ENTER_CENTRE)] if rank is Rank.ACE else []
        return [*powers, Power(Kind.LEAVE_CENTRE)] if rank is Rank.ACE else powers

    def _powers_of(self, rank: Rank, meaning: str) -> list[Power]:
        if meaning == OUT:
            return [Power(Kind.OUT)]
        if meaning == "-4" and rank is not Rank.JOKER:
            return [Power(Kind.BACKWARD, 4), Power(Kind.BACK_OUT, 4)]
        if meaning.startswith("-"):
            return [Power(Kind.BACKWARD, -int(meaning))]
        return self.forward(int(meaning)) if meaning.startswith("+") else []

    def two_marble_plays(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        """What a card can do that takes a second marble: a split, a swap or a hit."""
        for meaning in self._meanings[rank]:
            if meaning == SWAP:
                yield from self._swaps(position, player, rank)
            elif meaning == HIT:
                yield from self._hits(position, player, rank)
            elif meaning.startswith(SPLIT):
                yield from self._splits(position, player, rank, int(meaning.removeprefix(SPLIT)))

    def _swaps(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        colour, track = position.moved_by(player), _on_the_track(position)
        for here, mine in track:
            for there, other in track:
                if mine.colour == colour != other.colour and self.others_may_swap(position, other):
                    steps = (Step(Kind.SWAP, *mine, here, (there,)), Step(Kind.SWAP, *other, there, (here,)))
                    if all(self.allows(position, step) for step in steps):
                        yield Play(rank, steps)

    def _hits(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        side = position.side(player)
        targets = [(place, marble) for place, marble in _on_the_track(position) if marble.colour not in side]
        for marble in position.marbles_of(position.moved_by(player)):
            origin = position.place(marble)
            if origin == START or on_track(origin):
                steps = (Step(Kind.HIT, *marble, origin, (there,), other) for there, other in targets)
                yield from (Play(rank, (step,)) for step in steps if self.allows(position, step))

    def _splits(self, position: Position, player: Colour, rank: Rank, total: int) -> Iterator[Play]:
        side = position.side(player)
        for first in self._shares(position, player, range(1, total)):
            between = position.after([first])
            if between.has_won(player):
                continue
            for second in self._shares(between, player, [total - len(first.path)]):
                if second.marble != first.marble:
                    hurts = any(step.hit and step.hit.colour in side for step in (first, second))
                    yield Play(rank, (first, second), last_resort=hurts)

    def _shares(self, position: Position, player: Colour, counts: Sequence[int]) -> Iterator[Step]:
        for marble in position.marbles_of(position.moved_by(player)):
            for count in counts:
                if step := self.step_forward(position, marble, count):
                    yield step

    # The marbles

    def play_of(self, position: Position, rank: Rank, step: Step) -> Play:
        """The play that one marble's allowed step amounts to."""
        hits_own_side = step.hit is not None and step.hit.colour in position.side(step.colour)
        return Play(rank, (step,), last_resort=hits_own_side or step.kind is Kind.BACK_OUT)

    def others_may_swap(self, position: Position, marble: Marble) -> bool:
        """Whether a player who does not move this marble may swap with it."""
        return True

    def objection(self, position: Position, step: Step) -> str | None:
        """Why a house rule forbids a step that the sheet allows: an Explanation, or a plain sentence."""
        return None

    def forward(self, steps: int) -> list[Power]:
        """The powers of a forward card, with the way into the centre where this table gives it one."""
        shortcut = self.rules.shortcut
        if shortcut is Shortcut.EXACT or (shortcut is Shortcut.ACE and steps == 1):
            return [Power(Kind.FORWARD, steps), Power(Kind.ENTER_CENTRE, steps)]
        return [Power(Kind.FORWARD, steps)]

    def routes(self, rank: Rank, colour: Colour, origin: Place) -> Routes:
        """Everywhere a card could take a marble if nothing stood in the way."""
        return tuple(
            (power.kind, path)
            for power in self._distinct_powers[rank]
            if (path := route(self.rules.board, colour, origin, power))
        )

    def allows(self, position: Position, step: Step) -> bool:
        """Whether the other marbles let this step be made, if only as a last resort."""
        if any(at_home(place) and place in step.path for place in position.marbles[step.colour]):
            return False
        if step.target == CENTRE and step.hit and step.hit.colour in position.side(step.colour):
            return False
        return self.objection(position, step) is None

    def step_forward(self, position: Position, marble: Marble, steps: int) -> Step | None:
        """One marble's plain forward move, if it can be made."""
        origin = position.place(marble)
        path = route(self.rules.board, marble.colour, origin, Power(Kind.FORWARD, steps))
        if path is None:
            return None
        step = Step(Kind.FORWARD, *marble, origin, path, position.occupant(path[-1]))
        return step if self.allows(position, step) else None
