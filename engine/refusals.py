"""Why a play is illegal, in a player's words."""

from collections.abc import Sequence

from engine.board import CENTRE, HOME1, HOME4, START, Colour, Marble, at_home
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.legal import legal_spellings
from engine.plays import Kind, Step
from engine.position import Position

GAME_OVER = "The game is over"
MUST_PLAY = "You have a play, so you can't discard"
NOTHING_TO_DRAW = "You have no card to draw: you may draw after your own turn, until the next card is laid"


class IllegalPlay(Exception):
    """The rules forbid this action. Its text can name a card, so show it to that player alone."""


def a_card(rank: Rank) -> str:
    return f"{'an' if rank in (Rank.ACE, Rank.EIGHT) else 'a'} {rank.label}"


def not_held(rank: Rank) -> str:
    return f"You don't hold {a_card(rank)}"


def why_not(
    position: Position, player: Colour, hand: Sequence[Rank], rank: Rank, marble: Marble | None = None
) -> str:
    """Why this card can't be played as asked: on one marble, or on any."""
    if rank not in hand:
        return not_held(rank)
    legal = [play for play in legal_spellings(position, player, hand) if play.rank is rank]
    if any(marble is None or play.steps[0].marble == marble for play in legal):
        return f"Your {rank.label} can't be played that way"
    if marble is not None:
        return _why_not_marble(position, player, rank, marble)
    colour = position.moved_by(player)
    places = position.marbles[colour]
    marbles = [Marble(colour, number) for number in range(1, len(places) + 1)]
    if rank is Rank.KING and START in places:
        marbles = [marbles[places.index(START)]]
    else:
        marbles = [each for each in marbles if position.place(each) != START]
    if not marbles:
        return "You have no marble out yet, and only an Ace or a King brings one out"
    return ". ".join(dict.fromkeys(_why_not_marble(position, player, rank, each) for each in marbles))


def _why_not_marble(position: Position, player: Colour, rank: Rank, marble: Marble) -> str:
    if marble.colour not in position.side(player):
        return f"You can't move {marble.colour.label}'s marbles"
    if not 1 <= marble.number <= len(position.marbles[marble.colour]):
        return f"There is no marble {marble.number}"
    origin = position.place(marble)
    if position.finished(marble.colour):
        return f"{marble.colour.label}'s marbles are all home, and stay there"
    if marble.colour != position.moved_by(player) and origin != START:
        return "You can bring your partner's marbles out, but not move them until all yours are home"

    book = rulebook(position.rules)
    routes = book.routes(rank, marble.colour, origin)
    if not routes:
        return _no_route(position, rank, marble)
    kind, path = routes[0]
    step = Step(kind, *marble, origin, path, position.occupant(path[-1]))
    if any(at_home(place) and place in path for place in position.marbles[marble.colour]):
        return f"Marble {marble.number} can't jump or land on a marble in the home line"
    if objection := book.objection(position, step):
        return objection
    if kind is Kind.BACK_OUT:
        return f"Marble {marble.number} backs out of home only when you have no other play"
    whose = "your own" if step.hit and step.hit.colour == player else "your partner's"
    return f"Marble {marble.number} would land on {whose} marble, and you have another play"


def _no_route(position: Position, rank: Rank, marble: Marble) -> str:
    origin, name = position.place(marble), f"Marble {marble.number}"
    if origin == START:
        return f"{name} is in the starting circles, and only an Ace or a King brings it out"
    if origin == CENTRE:
        return f"{name} is in the centre, and only an Ace takes it out"
    if rank is Rank.KING and Kind.FORWARD not in [p.kind for p in rulebook(position.rules).powers(rank)]:
        return "A King only brings a marble out of the starting circles"
    ahead = [place for place in position.marbles[marble.colour] if at_home(place) and place > origin]
    deepest = min(ahead, default=HOME4 + 1) - 1
    if deepest == origin:
        return f"{name} is as far home as it can go"
    if deepest < HOME1:
        return f"{name} can't go home until the marble at the mouth of the home line moves deeper"
    most = position.rules.board.steps_to_go(marble.colour, origin) - (HOME4 - deepest)
    if at_home(origin):
        return f"{name} can go only {most} deeper into home"
    fewest = most - (deepest - HOME1)
    return f"{name} needs {f'exactly {most}' if fewest == most else f'{fewest} to {most}'} to reach home"
