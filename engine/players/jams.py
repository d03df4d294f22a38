"""Letting a card go when hoarding has brought the game to a stop."""

from engine.game import SeatView
from engine.legal import legal_plays
from engine.plays import Discard

_STILL_ROUNDS = 2


def way_out_of_a_jam(view: SeatView) -> Discard | None:
    """A card that this seat can't play and another can, if the latest discards are of use to nobody.

    Only a table's own cards can jam: in each game's pack, too many can move for the hands to hold them all.
    """
    position = view.position
    count = _STILL_ROUNDS * len(position.colours)
    if not position.rules.cards or view.plays or len(view.discards) < count:
        return None
    latest = [card.rank for card in view.discards[-count:]]
    if any(legal_plays(position, colour, latest) for colour in position.colours):
        return None
    for action in view.actions:
        if isinstance(action, Discard) and any(
            legal_plays(position, colour, [action.rank]) for colour in position.colours
        ):
            return action
    return None
