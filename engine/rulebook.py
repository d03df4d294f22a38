"""The basic rules of play. A house rule is a subclass that overrides some of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.board import CENTRE, START, Colour, Marble, Place, at_home, on_track
from engine.card_meanings import ANY, MEANING_OF, SHEET, Meaning, Use
from engine.cards import HAND_SIZE, Card, Rank
from engine.plays import Action, Discard, Kind, Play, Step
from engine.position import Position
from engine.routes import Path, Power, route
from engine.rules import Rules, Shortcut
from engine.sides import Sides

Routes = tuple[tuple[Kind, Path], ...]


def _on_the_track(position: Position) -> list[tuple[Place, Marble]]:
    return [(place, marble) for place, marble in position.occupants().items() if on_track(place)]


def blocked_at_home(position: Position, colour: Colour, path: Path) -> bool:
    return any(at_home(place) and place in path for place in position.marbles[colour])


class Rulebook(Sides):
    # What the rules amount to, for anyone to read. These are the sheet's answers, and house rules set others.
    passes_own = True
    """Whether a marble may pass one of its own colour on the track."""
    lands_on_own = True
    """Whether a marble may land on one of its own colour, if only as a last resort."""
    free_hits = False
    """Whether sending back your own side is an ordinary play."""
    bumps = False
    """Whether landing on a teammate sends it to its home entry."""
    start_is_safe = False
    """Whether a marble on its own start hole is safe from hits, sweeps and swaps."""
    start_blocks = False
    """Whether such a marble can't be passed or landed on, nor swapped by another player."""
    laps = False
    """Whether a marble that can't go home goes round again."""
    backs_out_of_home = True
    """Whether a card that means -4 backs a marble out of the home line, as a last resort."""
    brings_teammates_out = True

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.shape, self.variant = rules.shape, rules.variant
        self._entries = {**SHEET, **self.variant.cards, **dict(rules.cards)}
        self._meanings = {rank: self.meanings(rank) for rank in Rank}
        self._uses = {rank: self._read_uses(rank) for rank in Rank}
        self._distinct_powers = {rank: tuple(dict.fromkeys(self.powers(rank))) for rank in Rank}

    # The deal and the flow of a turn

    def opening_places(self, colour: Colour) -> tuple[Place, ...]:
        return (START,) * self.shape.marbles

    def deck(self) -> tuple[Card, ...]:
        """With every seat of the board taken."""
        return self.variant.pack(self.shape.arms)

    def deck_for(self, players: int) -> tuple[Card, ...]:
        """The deck, less the cards of empty seats in a game whose pack follows the number of players."""
        unused = Counter(self.variant.pack(self.shape.arms)) - Counter(self.variant.pack(players))
        return tuple((Counter(self.deck()) - unused).elements()) if unused else self.deck()

    def hand_sizes(self) -> tuple[int, ...]:
        """The hands that are dealt in turn, over and over."""
        return (HAND_SIZE,)

    def hand_size(self, deal: int) -> int:
        """How many cards each player gets in a deal. The first is deal 0."""
        sizes = self.hand_sizes()
        return sizes[deal % len(sizes)]

    def draws(self) -> bool:
        """Whether a player draws after each turn. If not, there is a new deal when all hands are empty."""
        return True

    def exchanges(self) -> bool:
        """Whether everyone passes a card to a teammate after a deal."""
        return False

    def ways_to_pass(self, ranks: Sequence[Rank]) -> list[Action]:
        """What a player who holds these cards may do when no play is compulsory."""
        return [Discard(rank) for rank in dict.fromkeys(ranks)]

    def passes(self, position: Position, player: Colour, ranks: Sequence[Rank]) -> list[Action]:
        """The ways to pass in this position, where the game's idle card takes the place of a fold."""
        idle = self.variant.idle_card
        if idle and idle in ranks and any(map(on_track, position.marbles[position.moved_by(player)])):
            return [Discard(idle)]
        return self.ways_to_pass(ranks)

    # The sides

    def brings_out(self, position: Position, player: Colour) -> tuple[Colour, ...]:
        """The colours whose marbles this player may bring out."""
        return position.side(player) if self.brings_teammates_out else (position.moved_by(player),)

    # The cards

    def meanings(self, rank: Rank) -> tuple[str, ...]:
        """A card's entry in the table's card table, or else the game's, or else the sheet's."""
        return () if rank is Rank.JOKER else self._entries[rank]

    def uses(self, rank: Rank) -> tuple[Meaning, ...]:
        """A card's meanings as values. A wild card has those of every other."""
        return self._uses[rank]

    def _read_uses(self, rank: Rank) -> tuple[Meaning, ...]:
        ranks = list(Rank) if ANY in self._meanings[rank] else [rank]
        names = dict.fromkeys(name for each in ranks for name in self._meanings[each])
        return tuple(MEANING_OF[name] for name in names if name in MEANING_OF)

    def powers(self, rank: Rank) -> list[Power]:
        """What a card can do with a single marble."""
        powers = [power for meaning in self._uses[rank] for power in self._powers_of(rank, meaning)]
        if self.rules.shortcut is Shortcut.ACE:
            # The way in is the Ace's, whichever cards move one hole.
            powers = [power for power in powers if power.kind is not Kind.ENTER_CENTRE]
            powers += [Power(Kind.ENTER_CENTRE)] if rank is Rank.ACE else []
        return [*powers, Power(Kind.LEAVE_CENTRE)] if rank is Rank.ACE else powers

    def _powers_of(self, rank: Rank, meaning: Meaning) -> list[Power]:
        match meaning:
            case (Use.OUT, _):
                return [Power(Kind.OUT)]
            case (Use.FORWARD, steps):
                return self.forward(steps)
            case (Use.BACKWARD, 4) if self.backs_out_of_home and rank is not Rank.JOKER:
                return [Power(Kind.BACKWARD, 4), Power(Kind.BACK_OUT, 4)]
            case (Use.BACKWARD, steps):
                return [Power(Kind.BACKWARD, steps)]
        return []

    def two_marble_plays(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        """What a card can do that takes a second marble: a split, a swap, a hit or a jump."""
        for use, steps in self._uses[rank]:
            if use is Use.SWAP:
                yield from self._swaps(position, player, rank)
            elif use is Use.HIT or use is Use.JUMP:
                yield from self._hits(position, player, rank, Kind(use.value))
            elif use is Use.SPLIT:
                yield from self._splits(position, player, rank, steps)

    def _swaps(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        colour, track = position.moved_by(player), _on_the_track(position)
        for here, mine in track:
            for there, other in track:
                if mine.colour == colour != other.colour and self.others_may_swap(position, other):
                    steps = (
                        Step(Kind.SWAP, *mine, position.place(mine), (there,)),
                        Step(Kind.SWAP, *other, position.place(other), (here,)),
                    )
                    if all(self.allows(position, step) for step in steps):
                        yield Play(rank, steps)

    def _hits(self, position: Position, player: Colour, rank: Rank, kind: Kind) -> Iterator[Play]:
        side, track = position.side(player), _on_the_track(position)
        for marble in position.marbles_of(position.moved_by(player)):
            origin = position.place(marble)
            for there, other in track if origin == START or on_track(origin) else ():
                step = Step(kind, *marble, origin, (there,), other)
                wanted = other.colour not in side or (kind is Kind.JUMP and self.bump(position, step))
                if wanted and self.allows(position, step):
                    yield self.play_of(position, rank, step)

    def _splits(self, position: Position, player: Colour, rank: Rank, total: int) -> Iterator[Play]:
        for first in self._split_parts(position, player, range(1, total)):
            between = position.after(first)
            if between.has_won(player):
                continue
            for second in self._split_parts(between, player, [total - len(first[0].path)]):
                if second[0].marble != first[0].marble:
                    yield self.judged(position, rank, first + second)

    def _split_parts(
        self, position: Position, player: Colour, counts: Sequence[int]
    ) -> Iterator[tuple[Step, ...]]:
        for marble in position.marbles_of(position.moved_by(player)):
            for count in counts:
                step = self.step_forward(position, marble, count)
                if step and not self.fails_to_bump(position, step):
                    yield (self.variant.always_bumps and self.bump(position, step)) or (step,)

    # The marbles

    def play_of(self, position: Position, rank: Rank, step: Step) -> Play:
        """The play that one marble's allowed step amounts to."""
        if step.hit is None:
            return Play(rank, (step,), step.kind is Kind.BACK_OUT)
        return self.judged(position, rank, self.bump(position, step) or (step,))

    def judged(self, position: Position, rank: Rank, steps: tuple[Step, ...]) -> Play:
        """The play of these steps, marked if it is a last resort."""
        for step in steps:
            hurts = step.hit and not self.free_hits and step.hit.colour in position.side(steps[0].colour)
            if hurts or step.kind is Kind.BACK_OUT:
                return Play(rank, steps, last_resort=True)
        return Play(rank, steps)

    def bump(self, position: Position, step: Step) -> tuple[Step, Step] | None:
        """The step without its hit, then the teammate's to its home entry, if the step bumps one."""
        if not (self.bumps and step.hit):
            return None
        side, entry = position.side(step.colour), self.shape.home_entry(step.hit.colour)
        if step.hit.colour not in side[1:]:
            return None
        there = position.after([step]).occupant(entry)
        if there and there.colour in side:
            return None
        return step._replace(hit=None), Step(Kind.BUMP, *step.hit, position.place(step.hit), (entry,), there)

    def fails_to_bump(self, position: Position, step: Step) -> bool:
        """Whether the step lands on a teammate that it can't bump, in a game where that is illegal."""
        if not (step.hit and self.variant.always_bumps):
            return False
        return step.hit.colour in position.side(step.colour)[1:] and not self.bump(position, step)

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

    @lru_cache(maxsize=1 << 14)  # noqa: B019 (rulebooks are cached anyway)
    def routes(self, rank: Rank, colour: Colour, origin: Place) -> Routes:
        """Everywhere a card could take a marble if nothing stood in the way."""
        return tuple(
            (power.kind, path)
            for power in self._distinct_powers[rank]
            if (path := route(self.shape, colour, origin, power))
        )

    def steps(self, position: Position, rank: Rank, marble: Marble) -> list[Step]:
        """The steps that a card offers one marble, before `allows` judges them."""
        if self.laps:
            powers = self._distinct_powers[rank]
            routes = tuple(
                (each.kind, path) for each in powers if (path := self._path(position, marble, each))
            )
        else:
            routes = self.routes(rank, marble.colour, position.place(marble))
        return [position.step(kind, marble, path) for kind, path in routes] if routes else []

    def _path(self, position: Position, marble: Marble, power: Power) -> Path | None:
        colour, origin = marble.colour, position.place(marble)
        path = route(self.shape, colour, origin, power)
        if self.laps and (path is None or (at_home(path[-1]) and blocked_at_home(position, colour, path))):
            return route(self.shape, colour, origin, power, lapping=True)
        return path

    def allows(self, position: Position, step: Step) -> bool:
        """Whether the other marbles let this step be made, if only as a last resort."""
        if (at_home(step.target) or at_home(step.origin)) and blocked_at_home(
            position, step.colour, step.path
        ):
            return False
        if step.target == CENTRE and step.hit and step.hit.colour in position.side(step.colour):
            return False
        return self.objection(position, step) is None

    def step_forward(self, position: Position, marble: Marble, steps: int) -> Step | None:
        """One marble's plain forward move, if it can be made."""
        path = self._path(position, marble, Power(Kind.FORWARD, steps))
        if path is None:
            return None
        step = position.step(Kind.FORWARD, marble, path)
        return step if self.allows(position, step) else None
