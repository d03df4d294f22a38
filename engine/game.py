"""A whole game as an immutable value, and what each seat may see of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from engine import refusals
from engine.board import COLOURS, Colour
from engine.card_table import check_card_table
from engine.cards import STANDARD_DECK, Card, Rank, Shuffle, roll
from engine.house_rules import rulebook
from engine.legal import any_compulsory, legal_plays, legal_plays_in_every_form
from engine.plays import Action, Discard, Fold, Give, Play
from engine.position import Position
from engine.refusals import IllegalPlay
from engine.rules import DrawMode, Rules

Cards = tuple[Card, ...]
Cut = tuple[tuple[Colour, Card], ...]


class Move(NamedTuple):
    """What everybody saw happen on one turn."""

    colour: Colour
    card: Card
    """The card laid, or the face rolled."""
    play: Play | None
    """None for a discard, a fold or a pass."""
    reshuffled: bool = False
    dealt: bool = False
    """Whether a new deal followed."""
    folded: Cards = ()
    """The whole hand, if it was folded. `card` is then the first of these."""


# SeatView and Game are never changed once made. They have no repr, so that a log or a traceback
# shows no cards.
@dataclass(repr=False)
class SeatView:
    """All that one seat may know."""

    position: Position
    colour: Colour
    hand: Cards
    discards: Cards = ()
    must_give: bool = False
    """Whether this seat has yet to pass a card."""
    exchanging: bool = False
    """Whether any seat has."""

    @property
    def ranks(self) -> list[Rank]:
        return [card.rank for card in self.hand]

    @property
    def roll(self) -> int | None:
        """The pips that this seat has to play. Only the seat on turn has any, and only with a die."""
        return next((int(card.rank) for card in self.hand if card.is_roll), None)

    @cached_property
    def plays(self) -> list[Play]:
        """The legal plays, were it this seat's turn."""
        if self.must_give or self.exchanging:
            return []
        return legal_plays(self.position, self.colour, self.ranks)

    @cached_property
    def actions(self) -> Sequence[Action]:
        """The cards to pass; or the legal plays and, if none is compulsory, each discard or the fold."""
        if self.must_give:
            return [Give(self.colour, rank) for rank in dict.fromkeys(self.ranks)]
        if self.exchanging or any_compulsory(self.plays):
            return self.plays
        return [*self.plays, *rulebook(self.position.rules).passes(self.position, self.colour, self.ranks)]


def seating_problem(rules: Rules, colours: Sequence[Colour]) -> str | None:
    if len(set(colours)) != len(colours) or len(colours) < 2:
        return "a game needs at least two different colours"
    if off_board := [colour for colour in colours if colour not in rules.board.colours]:
        return f"{off_board[0].name.lower()} is not on the four-player board"
    if rules.teams and (len(colours) < 4 or any(rules.board.opposite(c) not in colours for c in colours)):
        return "teams need four or six players, with partners opposite each other"
    return None


def _cut(rules: Rules, colours: Sequence[Colour], shuffle: Shuffle) -> list[Cut]:
    """Cut or roll until one colour leads, which is then the highest of the last cut."""
    cuts = []
    while len(colours) > 1:
        cards = [roll(shuffle) for _ in colours] if rules.variant.has_die else shuffle(STANDARD_DECK)
        cut = tuple(zip(colours, cards, strict=False))
        best = max(card.rank for _, card in cut)
        colours = [colour for colour, card in cut if card.rank is best]
        cuts.append(cut)
    return cuts


def _refill(
    hand: Cards, size: int, deck: Cards, discards: Cards, shuffle: Shuffle
) -> tuple[Cards, Cards, Cards]:
    while len(hand) < size:
        if not deck:
            deck, discards = shuffle(discards), ()
        hand, deck = hand + deck[:1], deck[1:]
    return hand, deck, discards


def _take(hand: Cards, rank: Rank) -> tuple[Card, Cards]:
    """The first card of this rank, and the rest of the hand."""
    index = [card.rank for card in hand].index(rank)
    return hand[index], hand[:index] + hand[index + 1 :]


def _next_seat(colour: Colour, seats: Sequence[Sequence[object]]) -> Colour:
    """The next colour clockwise that has any of something, such as marbles or cards."""
    clockwise = (COLOURS[(colour + count) % len(seats)] for count in range(1, len(seats) + 1))
    return next(each for each in clockwise if seats[each])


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
    deal_number: int = 0
    """The first deal is 0."""
    leader: Colour | None = None
    """Who played first in this deal, at a table that deals more than once."""
    to_give: tuple[Colour, ...] = ()
    """The seats that have yet to pass a card. Until they all have, no play is legal."""
    in_transit: tuple[tuple[Colour, Card], ...] = ()
    """The cards passed so far, by giver. No view shows them."""

    @classmethod
    def deal(cls, rules: Rules, colours: Iterable[Colour], shuffle: Shuffle) -> tuple["Game", list[Cut]]:
        """Cut for first play, then shuffle and deal. With a die: roll off, then roll for the first turn."""
        seated = sorted(colours)
        if problem := seating_problem(rules, seated):
            raise ValueError(problem)
        check_card_table(rules)
        book = rulebook(rules)
        cuts = _cut(rules, seated, shuffle)
        first = max(cuts[-1], key=lambda pair: pair[1].rank)[0]
        arms = rules.board.colours
        position = Position(rules, tuple(book.opening_places(c) if c in seated else () for c in arms))
        if rules.variant.has_die:
            return cls(position, ((),) * len(arms), (), (), first)._rolled(first, shuffle), cuts
        deck = shuffle(book.deck_for(len(seated)))
        return cls(position, (), deck, (), first)._dealt(0, first, shuffle), cuts

    def _dealt(self, number: int, first: Colour, shuffle: Shuffle) -> "Game":
        book, seated = rulebook(self.position.rules), self.position.colours
        size, deck, discards = book.hand_size(number), self.deck, self.discards
        if len(deck) < size * len(seated):
            deck, discards = shuffle(deck + discards), ()
        hands = {colour: deck[i * size : (i + 1) * size] for i, colour in enumerate(seated)}
        return replace(
            self,
            hands=tuple(hands.get(colour, ()) for colour in book.rules.board.colours),
            deck=deck[len(seated) * size :],
            discards=discards,
            turn=first,
            deal_number=number,
            leader=None if book.draws() else first,
            to_give=seated if book.exchanges() else (),
        )

    def _rolled(self, colour: Colour, shuffle: Shuffle) -> "Game":
        return replace(self, turn=colour, hands=self._hands_with(colour, (roll(shuffle),)))

    @cached_property
    def turn_view(self) -> SeatView:
        """The view of the seat on turn, kept so that its plays are worked out once."""
        return self._view(self.turn)

    def view(self, colour: Colour) -> SeatView:
        return self.turn_view if colour == self.turn else self._view(colour)

    def _view(self, colour: Colour) -> SeatView:
        hand = self.hands[colour]
        return SeatView(
            self.position, colour, hand, self.discards, colour in self.to_give, bool(self.to_give)
        )

    def apply(self, action: Action, shuffle: Shuffle, *, draw_at_once: bool = False) -> tuple["Game", Move]:
        """Take the turn. `draw_at_once` is for players who never forget to draw."""
        action = self._checked(action)
        player, book = self.turn, rulebook(self.position.rules)
        hand = self.hands[player]
        forgot_last_time = len(hand) < book.hand_size(self.deal_number)
        if isinstance(action, Fold):
            move, hand = Move(player, hand[0], None, folded=hand), ()
        else:
            card, hand = _take(hand, action.rank)
            move = Move(player, card, action if isinstance(action, Play) else None)
        position = self.position.after(move.play.steps) if move.play else self.position
        game = replace(
            self,
            position=position,
            hands=self._hands_with(player, hand),
            discards=() if book.variant.has_die else self.discards + (move.folded or (move.card,)),
            turns_played=self.turns_played + 1,
            may_draw=None,
            over=move.play is not None and position.has_won(player),
        )
        if game.over:
            return game, move
        if book.variant.has_die:
            again = move.card.rank is book.variant.goes_again
            return game._rolled(player if again else _next_seat(player, position.marbles), shuffle), move
        if book.draws():
            game = replace(game, turn=_next_seat(player, position.marbles), may_draw=player)
            if draw_at_once or forgot_last_time or position.rules.draw is DrawMode.AUTO:
                game = game.draw(player, shuffle)
        elif any(game.hands):
            game = replace(game, turn=_next_seat(player, game.hands))
        else:
            first = _next_seat(player if self.leader is None else self.leader, position.marbles)
            game = game._dealt(self.deal_number + 1, first, shuffle)
        return game, move._replace(reshuffled=not game.discards, dealt=game.deal_number > self.deal_number)

    def draw(self, colour: Colour, shuffle: Shuffle) -> "Game":
        """Draw by hand, for the card just laid."""
        if colour != self.may_draw:
            raise self._refused(refusals.NOTHING_TO_DRAW)
        size = rulebook(self.position.rules).hand_size(self.deal_number)
        hand, deck, discards = _refill(self.hands[colour], size, self.deck, self.discards, shuffle)
        return replace(
            self, hands=self._hands_with(colour, hand), deck=deck, discards=discards, may_draw=None
        )

    def give(self, colour: Colour, rank: Rank) -> "Game":
        """Pass a card to the next teammate, who gets it once everyone has passed one. It is not a turn."""
        if colour not in self.to_give:
            raise self._refused(refusals.NOTHING_TO_GIVE)
        if rank not in self.view(colour).ranks:
            raise IllegalPlay(refusals.not_held(rank))
        card, hand = _take(self.hands[colour], rank)
        hands, in_transit = self._hands_with(colour, hand), tuple(sorted((*self.in_transit, (colour, card))))
        to_give = tuple(each for each in self.to_give if each != colour)
        if not to_give:
            arriving = {self.position.next_teammate(giver): (given,) for giver, given in in_transit}
            hands = tuple(held + arriving.get(each, ()) for each, held in zip(COLOURS, hands, strict=False))
            in_transit = ()
        return replace(self, hands=hands, to_give=to_give, in_transit=in_transit)

    def _hands_with(self, colour: Colour, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:colour], hand, *self.hands[colour + 1 :])

    def _refused(self, reason: refusals.Explanation) -> IllegalPlay:
        return IllegalPlay(refusals.in_terms_of(self.position.rules, reason))

    def _checked(self, action: Action) -> Play | Discard | Fold:
        """The action, if it is a legal turn; raises IllegalPlay with the reason."""
        if self.over:
            raise IllegalPlay(refusals.GAME_OVER)
        if self.to_give:
            raise IllegalPlay(refusals.EXCHANGE_FIRST)
        if isinstance(action, Give):
            raise self._refused(refusals.NOTHING_TO_GIVE)
        view = self.turn_view
        if action in view.actions:
            return action
        if not isinstance(action, Play):
            raise IllegalPlay(refusals.why_not_pass(self.position, view.ranks, action, self.turn))
        if action in legal_plays_in_every_form(self.position, self.turn, view.ranks):
            return action
        marble = action.steps[0].marble if action.steps else None
        raise IllegalPlay(refusals.why_not(self.position, self.turn, view.ranks, action.rank, marble))
