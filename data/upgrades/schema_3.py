"""From schema 2 to 3: keys, names and tags in place of tuples and numbers."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

_COLOURS = dict(enumerate(["orange", "green", "blue", "yellow", "black", "white"]))
_BOARDS = {4: "cross", 6: "star"}
_RANKS = dict(enumerate(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JOKER"], 1))
_CARDS = {(rank, suit): _RANKS[rank] + "SHDC"[suit] for rank in range(1, 14) for suit in range(4)}
_CARDS |= {(14, 0): "JOKER1", (14, 1): "JOKER2"}
_PLACES = {-1: "start", -2: "centre", 101: "home1", 102: "home2", 103: "home3", 104: "home4"}
_PLACES |= {hole: str(hole) for hole in range(84)}


def _name(names: dict[int, str], record: Json, *keys: str) -> None:
    for key in keys:
        if record.get(key) is not None:
            record[key] = names[record[key]]


def _without_defaults(record: Json) -> Json:
    return {key: value for key, value in record.items() if value not in (None, []) and value is not False}


def _cards(cards: list[Any]) -> str:
    return " ".join(_CARDS[rank, suit] for rank, suit in cards)


def _places(places: list[int]) -> str:
    return " ".join(_PLACES[place] for place in places)


def _by_colour(upgrade: Callable[[Any], str], values: list[Any]) -> Json:
    return {_COLOURS[colour]: upgrade(value) for colour, value in enumerate(values)}


def _marble(colour: int, number: int) -> Json:
    return {"colour": _COLOURS[colour], "number": number}


def _step(kind: str, colour: int, number: int, origin: int, path: list[int], hit: list[int] | None) -> Json:
    step = {"kind": kind, **_marble(colour, number), "origin": _PLACES[origin], "path": _places(path)}
    return step if hit is None else step | {"hit": _marble(*hit)}


def _play(rank: int, steps: list[Any], last_resort: bool) -> Json:
    play = {"rank": _RANKS[rank], "steps": [_step(*step) for step in steps]}
    return play | _without_defaults({"last_resort": last_resort})


def _move(colour: int, card: list[int], play: list[Any] | None, reshuffled: bool) -> Json:
    return {
        "colour": _COLOURS[colour],
        "card": _cards([card]),
        "play": None if play is None else _play(*play),
        "reshuffled": reshuffled,
    }


def _upgrade_game(game: Json) -> None:
    rules, marbles = game["position"]
    _name(_BOARDS, rules, "board")
    _name(_COLOURS, game, "turn", "may_draw")
    game["position"] = {"rules": rules, "marbles": _by_colour(_places, marbles)}
    game["hands"] = _by_colour(_cards, game["hands"])
    game["deck"], game["discards"] = _cards(game["deck"]), _cards(game["discards"])


def upgrade_table(table: Json) -> Json:
    upgrade_options(table["options"])
    _name(_COLOURS, table, "resigned")
    for key in ("seats", "participants", "applicants", "notices", "sittings"):
        for each in table.get(key, ()):
            _name(_COLOURS, each, "colour", "colour_wish")
    if table["game"] is not None:
        _upgrade_game(table["game"])
    table["cuts"] = [{_COLOURS[colour]: _cards([card]) for colour, card in cut} for cut in table["cuts"]]
    for played in table["recent"]:
        played["move"] = _move(*played["move"])
    return table


def upgrade_entry(entry: list[Any]) -> Json:
    action, draw_at_once, shuffles = entry
    tagged: Json
    if action is None:
        tagged = {"type": "deal" if len(shuffles) > 1 else "draw"}
    elif len(action) == 1:
        tagged = {"type": "discard", "action": {"rank": _RANKS[action[0]]}}
    else:
        tagged = {"type": "play", "action": _play(*action)}
    return tagged | _without_defaults({"draw_at_once": draw_at_once, "shuffles": [*map(_cards, shuffles)]})


def upgrade_post(post: Json) -> Json:
    post["to_delete"] = post.pop("litter")
    return post


def upgrade_options(options: Json) -> Json:
    _name(_BOARDS, options, "board")
    return options


def upgrade_settings(settings: Json) -> Json:
    upgrade_options(settings["options"])
    return settings
