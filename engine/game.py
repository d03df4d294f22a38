"""A whole game as an immutable value, and the one place where a seat's view is cut from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from engine import refusals
from engine.board import COLOURS, Colour
from engine.cards import HAND_SIZE, STANDARD_DECK, Card, Rank, Shuffle
from engine.house_rules import rulebook
from engine.legal import legal_plays, legal_spellings
from engine.plays import Action, Discard, Play
from engine.position import Position
from engine.refusals import IllegalPlay
from engine.rules import DrawMode, Rules

Cards = tuple[Card, ...]
Cut = tuple[tuple[Colour, Card], ...]


class Move(NamedTuple):
    """What everybody saw happen on one turn."""

    colour: Colour
    card: Card
    play: Play | None
    """None for a discard."""
    reshuffled: bool = False


# SeatView and Game are never changed once made. They have no repr, so that a log or a traceback
# shows no cards.
@dataclass(repr=False)
class SeatView:
    """All that one seat may know."""

    position: Position
    colour: Colour
    hand: Cards
    discards: Cards = ()

    @property
    def ranks(self) -> list[Rank]:
        return [card.rank for card in self.hand]

    @cached_property
    def plays(self) -> list[Play]:
        """The legal plays, were it this seat's turn."""
        return legal_plays(self.position, self.colour, self.ranks)

    @property
    def actions(self) -> Sequence[Action]:
        """The legal plays or, with none, each possible discard."""
        return self.plays or [Discard(rank) for rank in dict.fromkeys(self.ranks)]


def seating_problem(rules: Rules, colours: Sequence[Colour]) -> str | None:
    if len(set(colours)) != len(colours) or len(colours) < 2:
        return "a game needs at least two different colours"
    if off_board := [colour for colour in colours if colour not in rules.board.colours]:
        return f"{off_board[0].name.lower()} is not on the four-player board"
    if rules.teams and (len(colours) < 4 or any(rules.board.opposite(c) not in colours for c in colours)):
        return "teams need four or six players, with partners opposite each other"
    return None


def _cut(colours: Sequence[Colour], shuffle: Shuffle) -> list[Cut]:
    """Cut until one colour leads, which is then the highest of the last cut."""
    cuts = []
    while len(colours) > 1:
        cut = tuple(zip(colours, shuffle(STANDARD_DECK), strict=False))
        best = max(card.rank for _, card in cut)
        colours = [colour for colour, card in cut if card.rank is best]
        cuts.append(cut)
    return cuts


def _refill(hand: Cards, deck: Cards, discards: Cards, shuffle: Shuffle) -> tuple[Cards, Cards, Cards]:
    while len(hand) < HAND_SIZE:
        if not deck:
            deck, discards = shuffle(discards), ()
        hand, deck = hand + deck[:1], deck[1:]
    return hand, deck, discards


@dataclass(repr=False)
class Game:
    position: Position
    hands: tuple[Cards, ...]
    deck: Cards
    discards: Cards
    turn: Colour
    turns_played: int = 0
    may_draw: Colour | None = None
    """Under manual drawing, who can still draw for the card just laid."""
    over: bool = False

    @classmethod
    def deal(cls, rules: Rules, colours: Iterable[Colour], shuffle: Shuffle) -> tuple["Game", list[Cut]]:
        """Cut for first play, then shuffle and deal."""
        seated = sorted(colours)
        if problem := seating_problem(rules, seated):
            raise ValueError(problem)
        book = rulebook(rules)
        cuts = _cut(seated, shuffle)
        first = max(cuts[-1], key=lambda pair: pair[1].rank)[0]
        deck = shuffle(book.deck())
        hands = {colour: deck[i * HAND_SIZE : (i + 1) * HAND_SIZE] for i, colour in enumerate(seated)}
        arms = rules.board.colours
        position = Position(rules, tuple(book.opening_places(c) if c in hands else () for c in arms))
        game = cls(
            position, tuple(hands.get(c, ()) for c in arms), deck[len(seated) * HAND_SIZE :], (), first
        )
        return game, cuts

    @cached_property
    def turn_view(self) -> SeatView:
        """The view of the seat on turn, kept so that its plays are worked out once."""
        return SeatView(self.position, self.turn, self.hands[self.turn], self.discards)

    def view(self, colour: Colour) -> SeatView:
        if colour == self.turn:
            return self.turn_view
        return SeatView(self.position, colour, self.hands[colour], self.discards)

    def apply(self, action: Action, shuffle: Shuffle, *, draw_at_once: bool = False) -> tuple["Game", Move]:
        """Take the turn. `draw_at_once` is for players who never forget to draw."""
        player, position, hand = self.turn, self.position, self.hands[self.turn]
        play = self._checked(action)
        index = self.turn_view.ranks.index(action.rank)
        card, forgot_last_time = hand[index], len(hand) < HAND_SIZE
        hand, deck, discards = hand[:index] + hand[index + 1 :], self.deck, (*self.discards, card)
        if play is not None:
            position = position.after(play.steps)

        turn, may_draw = player, None
        over = play is not None and position.has_won(player)
        if not over:
            turn = self._next_player()
            if draw_at_once or forgot_last_time or position.rules.draw is DrawMode.AUTO:
                hand, deck, discards = _refill(hand, deck, discards, shuffle)
            else:
                may_draw = player
        hands = self._hands_with(player, hand)
        game = Game(position, hands, deck, discards, turn, self.turns_played + 1, may_draw, over)
        return game, Move(player, card, play, reshuffled=not discards)

    def draw(self, colour: Colour, shuffle: Shuffle) -> "Game":
        """Draw by hand, for the card just laid."""
        if colour != self.may_draw:
            raise IllegalPlay(refusals.NOTHING_TO_DRAW)
        hand, deck, discards = _refill(self.hands[colour], self.deck, self.discards, shuffle)
        return replace(
            self, hands=self._hands_with(colour, hand), deck=deck, discards=discards, may_draw=None
        )

    def _hands_with(self, colour: Colour, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:colour], hand, *self.hands[colour + 1 :])

    def _checked(self, action: Action) -> Play | None:
        """The play to make, or None for a discard; raises IllegalPlay with the reason."""
        if self.over:
            raise IllegalPlay(refusals.GAME_OVER)
        view = self.turn_view
        if isinstance(action, Discard):
            if action.rank not in view.ranks:
                raise IllegalPlay(refusals.not_held(action.rank))
            if view.plays:
                raise IllegalPlay(refusals.MUST_PLAY)
            return None
        if action in view.plays or action in legal_spellings(self.position, self.turn, view.ranks):
            return action
        marble = action.steps[0].marble if action.steps else None
        raise IllegalPlay(refusals.why_not(self.position, self.turn, view.ranks, action.rank, marble))

    def _next_player(self) -> Colour:
        marbles = self.position.marbles
        colour = (self.turn + 1) % len(marbles)
        while not marbles[colour]:
            colour = (colour + 1) % len(marbles)
        return COLOURS[colour]
