"""What the slash commands share: their group, and options generated from the rules and preferences."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from discord import app_commands

from bot.wording.game.house_rules import GAME_NAMES, HOUSE_WORDING
from bot.wording.text.options import COMMANDS, LOBBY_OPTIONS, OPTIONS
from engine import GAMES, HOUSE_RULES

aggravation = app_commands.Group(name="aggravation", description=COMMANDS["aggravation"])
_IN_THE_LOBBY_ONLY = (
    "blocking_start",
    "stay_home",
    "own_out_only",
    "partner_bump",
    "threes",
    "rounds",
    "exchange",
    "free_hits",
    "own_blocks",
    "laps",
)
"""House rules with no option of their own, to keep the commands short."""
_PACE_NAMES = {name: each.description for name, each in LOBBY_OPTIONS["pace"].items() if name[0].isdigit()}
_NAMES = {**_PACE_NAMES, **GAME_NAMES}


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=_NAMES.get(value, value), value=value) for value in values]


class Option(NamedTuple):
    description: str
    choices: tuple[str, ...] = ()
    """With none, it is a yes or no."""


RULE_OPTIONS = {
    "game": Option(OPTIONS["game"], tuple(GAMES)),
    **{
        name: Option(OPTIONS[name], () if name == "teams" else tuple(LOBBY_OPTIONS[name]))
        for name in ("level", "pace", "teams", "board", "shortcut", "draw")
    },
    **{name: Option(HOUSE_WORDING[name].summary) for name in HOUSE_RULES if name not in _IN_THE_LOBBY_ONLY},
}


def read_rules(given: dict[str, Any]) -> dict[str, Any]:
    """The values of those options that were given, by a command or a menu."""
    return {
        name: LOBBY_OPTIONS[name][value].value if name in LOBBY_OPTIONS and isinstance(value, str) else value
        for name, value in given.items()
        if value is not None
    }


def generated(options: dict[str, Option]) -> Callable[[Any], Any]:
    """Spells out a command's `**kwargs` as options, so that a new house rule or preference brings its own."""

    def decorate(callback: Any) -> Any:
        *written, _ = inspect.signature(callback).parameters.values()
        added = [
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=str if option.choices else bool
            )
            for name, option in options.items()
        ]
        callback.__signature__ = inspect.Signature([*written, *added])
        app_commands.describe(**{name: option.description for name, option in options.items()})(callback)
        listed = {name: choices(option.choices) for name, option in options.items() if option.choices}
        return app_commands.choices(**listed)(callback)

    return decorate
