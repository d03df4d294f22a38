"""The board in words: a picture's alt text, and the text board for screen readers."""

from bot.wording import names
from bot.wording.plays import place_name
from engine import CENTRE, START, Colour, Position, Shortcut
from engine.board import HOME_LINE, at_home, is_corner


def _marbles(position: Position, colour: Colour, *, distances: bool) -> str:
    told, waiting = [], []
    for number, place in enumerate(position.marbles[colour], 1):
        if place == START:
            waiting.append(str(number))
            continue
        where = f"{number} {'in' if at_home(place) or place == CENTRE else 'on'} {place_name(place)}"
        if distances and not at_home(place) and place != CENTRE:
            to_home = position.rules.board.steps_to_go(colour, place) - len(HOME_LINE) + 1
            where += f", {to_home} from home"
        told.append(where)
    if waiting:
        told.append(f"{names.listed(waiting)} not out")
    return "; ".join(told)


def alt_text(position: Position, turn: Colour | None) -> str:
    parts = [f"Aggravation, {position.rules.board.name.lower()} board."]
    if turn is not None:
        parts.append(f"{turn.label} to play.")
    parts += [
        f"{each.label} marbles: {_marbles(position, each, distances=False)}." for each in position.colours
    ]
    return " ".join(parts)


def text_board(position: Position, reader: Colour | None) -> str:
    board = position.rules.board
    rows = [f"**Board:** holes 0 to {board.holes - 1}, played upwards."]
    if position.rules.shortcut is not Shortcut.OFF:
        rows[0] += f" Corners: {', '.join(str(hole) for hole in range(board.holes) if is_corner(hole))}."
    friends = position.side(reader) if reader is not None else ()
    for colour in position.colours:
        role = "you, " if colour == reader else "partner, " if colour in friends else ""
        marbles = _marbles(position, colour, distances=True)
        rows.append(f"{colour.label} ({role}comes out on {board.start_hole(colour)}): marble {marbles}.")
    return "\n".join(rows)
