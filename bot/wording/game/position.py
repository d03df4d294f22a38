"""The board in words: a picture's alt text, and the text board for screen readers."""

from bot.wording.game.house_rules import game_name
from bot.wording.game.plays import Owners
from bot.wording.text import names
from bot.wording.text.language import N_, _, ngettext
from engine import CENTRE, START, Board, Colour, Position, Shortcut
from engine.board import FRESH, HOME1, at_home

_BOARDS = {Board.CROSS: N_("{game}, cross board."), Board.STAR: N_("{game}, star board.")}


def _on_track(number: int, hole: int, steps: int | None, *, is_fresh: bool) -> str:
    if steps is None and is_fresh:
        return _("{number} fresh on hole {hole}", number=number, hole=hole)
    if steps is None:
        return _("{number} on hole {hole}", number=number, hole=hole)
    if is_fresh:
        return _("{number} fresh on hole {hole}, {steps} from home", number=number, hole=hole, steps=steps)
    return _("{number} on hole {hole}, {steps} from home", number=number, hole=hole, steps=steps)


def _marbles(position: Position, colour: Colour, *, distances: bool) -> str:
    shape = position.rules.shape
    told, waiting = [], []
    for number, place in enumerate(position.marbles[colour], 1):
        if place == START:
            waiting.append(str(number))
        elif place == CENTRE:
            told.append(_("{number} in the centre", number=number))
        elif at_home(place):
            told.append(_("{number} in home {hole}", number=number, hole=place - HOME1 + 1))
        else:
            hole, steps = shape.hole(colour, place), shape.steps_to_go(colour, place) - shape.marbles + 1
            told.append(_on_track(number, hole, steps if distances else None, is_fresh=place == FRESH))
    if waiting:
        told.append(
            ngettext("{numbers} not out", "{numbers} not out", len(waiting), numbers=names.listed(waiting))
        )
    return "; ".join(told)


def _player(colour: Colour, owners: Owners) -> str:
    """As on the buttons, and then the colour if that is not the same."""
    painted = names.colour(colour)
    return f"{owners[colour]}, {painted}" if owners and owners[colour] != painted else painted


def rolled(colour: Colour, roll: int) -> str:
    return _("{colour} has rolled a {roll}.", colour=names.colour(colour), roll=roll)


def alt_text(position: Position, turn: Colour | None, owners: Owners = None, roll: int | None = None) -> str:
    parts = [_(_BOARDS[position.rules.board], game=game_name(position.rules.game))]
    if owners:
        parts.append("; ".join(_player(colour, owners) for colour in position.colours) + ".")
    if turn is not None and roll:
        parts.append(rolled(turn, roll))
    elif turn is not None:
        parts.append(_("{colour} to play.", colour=names.colour(turn)))
    for colour in position.colours:
        places = _marbles(position, colour, distances=False)
        parts.append(_("{colour} marbles: {places}.", colour=names.colour(colour), places=places))
    return " ".join(parts)


def text_board(position: Position, reader: Colour | None, owners: Owners = None) -> str:
    shape = position.rules.shape
    rows = [_("**Board:** holes 0 to {last}, played upwards.", last=shape.holes - 1)]
    if position.rules.shortcut is not Shortcut.OFF:
        corners = ", ".join(map(str, shape.corners))
        listed = N_("Star holes: {holes}.") if position.rules.variant.has_die else N_("Corners: {holes}.")
        rows[0] += " " + _(listed, holes=corners)
    friends = position.side(reader) if reader is not None else ()
    for colour in position.colours:
        if colour == reader:
            row = N_("{colour} (you, comes out on {hole}): marble {places}.")
        elif colour in friends:
            row = N_("{colour} (partner, comes out on {hole}): marble {places}.")
        else:
            row = N_("{colour} (comes out on {hole}): marble {places}.")
        places = _marbles(position, colour, distances=True)
        player = names.escaped(_player(colour, owners))
        rows.append(_(row, colour=player, hole=shape.start_hole(colour), places=places))
    return "\n".join(rows)
