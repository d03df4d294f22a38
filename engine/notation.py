"""Positions and plays as JSON, for the referee and the renderer."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from engine.board import CENTRE, FRESH, HOME1, START, Board, Colour, Place, at_home, on_track
from engine.card_table import InvalidCardTable, check_card_table, make_card_table
from engine.cards import DIE, Card, Rank
from engine.game import SeatView, seating_problem
from engine.house_rules import HOUSE_RULES, rulebook
from engine.plays import Action, Discard, Fold, Give, Kind, Step
from engine.position import Position
from engine.rules import CardTable, DrawMode, MeaninglessOption, Rules, Shortcut
from engine.variants import DEFAULT_GAME, GAMES

MAX_LINE_BYTES = 64 * 1024
MAX_DEPTH = 32

_COLOURS = {colour.name.lower(): colour for colour in Colour}
_RANKS = {rank.symbol: rank for rank in Rank}

T = TypeVar("T")


class InvalidPosition(ValueError):
    """The input is not a position that a game could reach."""


def _written(place: Place) -> str | int:
    if at_home(place):
        return f"home{place - HOME1 + 1}"
    return {START: "start", CENTRE: "centre", FRESH: "fresh"}.get(place, place)


def _shown(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 40 else text[:39] + "…"


def _one_of(value: object, known: Mapping[str, T], what: str) -> T:
    if isinstance(value, str) and value in known:
        return known[value]
    raise InvalidPosition(f"{_shown(value)} is not {what}: use one of {', '.join(known)}")


def _flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise InvalidPosition(f'"{name}" must be true or false, not {_shown(value)}')
    return value


def _required(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        raise InvalidPosition(f'"{name}" is missing')
    return fields[name]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InvalidPosition(f"the key {_shown(repeated)} is given twice")
    return fields


def _too_deep(value: object, room: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return room == 0 or any(_too_deep(each, room - 1) for each in inner)


def read_fields(line: str) -> dict[str, Any]:
    nested = InvalidPosition(f"the line is nested more than {MAX_DEPTH} deep")
    try:
        fields = json.loads(line, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise nested from None
    except InvalidPosition:
        raise
    except ValueError as error:
        raise InvalidPosition(f"the line is not JSON (give one whole position a line): {error}") from None
    if _too_deep(fields, MAX_DEPTH):
        raise nested
    if not isinstance(fields, dict):
        raise InvalidPosition("a position must be a JSON object")
    return fields


def _read_cards(listed: object, game: str) -> CardTable:
    if not isinstance(listed, dict) or not all(
        isinstance(given, list) and all(isinstance(meaning, str) for meaning in given)
        for given in listed.values()
    ):
        raise InvalidPosition('"cards" must be an object of lists of meanings, as in {"8": ["-8"]}')
    entries = ((_one_of(symbol, _RANKS, "a card"), given) for symbol, given in listed.items())
    return make_card_table(entries, game)


def _read_rules(fields: Mapping[str, Any]) -> Rules:
    arms = _required(fields, "board")
    if type(arms) is not int or arms not in tuple(Board):
        raise InvalidPosition(f'"board" must be 4 or 6, not {_shown(arms)}')
    options = fields.get("rules", {})
    if not isinstance(options, dict):
        raise InvalidPosition('"rules" must be an object')
    for name in options:
        _one_of(name, dict.fromkeys(["shortcut", "draw", "cards", *HOUSE_RULES, "game", "arm"]), "a rule")
    game = _one_of(options.get("game", DEFAULT_GAME), {name: name for name in GAMES}, "a game")
    arm, lengths = options.get("arm", GAMES[game].arm), GAMES[game].arm_lengths
    if type(arm) is not int or arm not in lengths:
        raise InvalidPosition(
            f'"arm" must be one of {", ".join(map(str, lengths))} in {game}, not {_shown(arm)}'
        )
    try:
        rules = Rules(
            Board(arms),
            _flag(fields.get("teams", False), "teams"),
            _one_of(options.get("shortcut", "ace"), {each.value: each for each in Shortcut}, "a shortcut"),
            _one_of(options.get("draw", "auto"), {each.value: each for each in DrawMode}, "a way to draw"),
            frozenset(name for name in HOUSE_RULES if _flag(options.get(name, False), name)),
            _read_cards(options.get("cards", {}), game),
            game,
            arm,
        )
        check_card_table(rules)
    except MeaninglessOption as error:
        raise InvalidPosition(str(error)) from None
    except InvalidCardTable as error:
        raise InvalidPosition(f'"cards": {error}') from None
    return rules


def _read_place(value: object, rules: Rules) -> Place:
    last = rules.shape.holes - 1
    if type(value) is int:
        if not 0 <= value <= last:
            raise InvalidPosition(f"hole {_shown(value)} is not on this board, whose holes are 0 to {last}")
        return value
    named = {str(_written(place)): place for place in (START, CENTRE, *rules.shape.home_line)}
    place = _one_of(value, named, "a hole's number or a place")
    if place == CENTRE and not rules.variant.has_centre:
        raise InvalidPosition(f"a marble is in the centre, but {rules.game} has no centre")
    if place == CENTRE and rules.shortcut is Shortcut.OFF:
        raise InvalidPosition("a marble is in the centre, but the shortcut is off")
    return place


def _with_fresh(position: Position, listed: object) -> Position:
    if not isinstance(listed, list):
        raise InvalidPosition('"fresh" must be a list of colours')
    marbles = list(position.marbles)
    for colour in {_one_of(name, _COLOURS, "a colour") for name in listed}:
        hole = position.rules.shape.start_hole(colour)
        if colour not in position.colours or hole not in marbles[colour]:
            raise InvalidPosition(
                f'"fresh" lists {colour.name.lower()}, which has no marble on its start hole'
            )
        marbles[colour] = tuple(FRESH if place == hole else place for place in marbles[colour])
    return position._replace(marbles=tuple(marbles))


def read_position(fields: Mapping[str, Any]) -> tuple[Position, Colour]:
    """The position and whose turn it is."""
    rules = _read_rules(fields)
    listed = _required(fields, "marbles")
    if not isinstance(listed, dict):
        raise InvalidPosition('"marbles" must be an object with a list of places for each colour')
    marbles = {_one_of(name, _COLOURS, "a colour"): places for name, places in listed.items()}
    if problem := seating_problem(rules, list(marbles)):
        raise InvalidPosition(problem)
    taken = set()
    for colour, places in marbles.items():
        count = len(rulebook(rules).opening_places(colour))
        if not isinstance(places, list) or len(places) != count:
            raise InvalidPosition(f"{colour.name.lower()} must have a list of {count} marbles")
        marbles[colour] = tuple(_read_place(place, rules) for place in places)
        for place in marbles[colour]:
            hole = (colour if at_home(place) else None, place)
            if place != START and hole in taken:
                where = f"hole {place}" if on_track(place) else _written(place)
                raise InvalidPosition(f"two marbles are in the same place: {where}")
            taken.add(hole)
    turn = _one_of(_required(fields, "turn"), _COLOURS, "a colour")
    if turn not in marbles:
        raise InvalidPosition(f"it is {turn.name.lower()}'s turn, but {turn.name.lower()} has no marbles")
    position = Position(rules, tuple(marbles.get(colour, ()) for colour in rules.board.colours))
    return _with_fresh(position, fields.get("fresh", [])) if rules.shape.has_fresh else position, turn


def read_roll(fields: Mapping[str, Any]) -> Card:
    if "hand" in fields and "roll" not in fields:
        raise InvalidPosition('a game with a die has "roll" in place of "hand"')
    pips = _required(fields, "roll")
    if type(pips) is not int or not 1 <= pips <= len(DIE):
        raise InvalidPosition(f'"roll" must be a whole number from 1 to {len(DIE)}, not {_shown(pips)}')
    return DIE[pips - 1]


def read_hand(fields: Mapping[str, Any], rules: Rules, players: int | None = None) -> tuple[Card, ...]:
    if rules.variant.has_die:
        return (read_roll(fields),)
    symbols, book = _required(fields, "hand"), rulebook(rules)
    most, deck = max(book.hand_sizes()), book.deck_for(players or rules.board)
    if not isinstance(symbols, list) or not 1 <= len(symbols) <= most:
        raise InvalidPosition(f'"hand" must be a list of 1 to {most} cards')
    hand: list[Card] = []
    for symbol in symbols:
        rank = _one_of(symbol, _RANKS, "a card")
        copies, held = [card for card in deck if card.rank is rank], sum(card.rank is rank for card in hand)
        if held == len(copies):
            raise InvalidPosition(f"the hand has more {rank.label}s than this table's deck ({held})")
        hand.append(copies[held])
    return tuple(hand)


def read_view(fields: Mapping[str, Any]) -> SeatView:
    """The view of the player on turn, in a game that is still going."""
    position, turn = read_position(fields)
    if winners := position.winners:
        names = " and ".join(colour.name.lower() for colour in winners)
        raise InvalidPosition(f"the game is already won, by {names}")
    return SeatView(position, turn, read_hand(fields, position.rules, len(position.colours)))


def _write_place(rules: Rules | None, colour: Colour, place: Place) -> str | int:
    return _written(rules.shape.hole(colour, place) if rules else place)


def _write_steps(steps: Sequence[Step], rules: Rules | None) -> dict[str, Any]:
    step, *rest = steps
    written: dict[str, Any] = {
        "colour": step.colour.name.lower(),
        "from": _write_place(rules, step.colour, step.origin),
        "to": _write_place(rules, step.colour, step.target),
        "hits": step.hit.colour.name.lower() if step.hit else None,
    }
    if step.hops:
        written["hops"] = list(step.path[: step.hops])
    while rest and rest[0].kind is Kind.SWEPT:
        written.setdefault("sweeps", []).append(rest.pop(0).colour.name.lower())
    return written | {"then": _write_steps(rest, rules)} if rest else written


def write_after(position: Position) -> dict[str, Any]:
    """The position that a play leaves, as `after` and, on a board with fresh marbles, `fresh`."""
    rules = position.rules
    after = {
        colour.name.lower(): [_write_place(rules, colour, place) for place in position.marbles[colour]]
        for colour in position.colours
    }
    fresh = [colour.name.lower() for colour in position.fresh]
    return {"after": after, "fresh": fresh} if rules.shape.has_fresh else {"after": after}


def write_action(action: Action, rules: Rules | None = None) -> dict[str, Any]:
    """Without the rules, a roll is written as a card, and a fresh marble's place as `fresh`."""
    rolled = rules is not None and rules.variant.has_die
    if isinstance(action, Discard):
        return {"pass": True} if rolled else {"discard": action.rank.symbol}
    if isinstance(action, Fold):
        return {"fold": True}
    if isinstance(action, Give):
        return {"give": action.rank.symbol}
    used: dict[str, Any] = {"roll": int(action.rank)} if rolled else {"card": action.rank.symbol}
    return used | _write_steps(action.steps, rules)
