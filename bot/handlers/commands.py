"""The slash commands. They are built from a list, so that a new house rule brings its own option."""

import inspect
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from bot.app import App
from bot.handlers import autocomplete, lobby, reference, settings, table, turn, typed
from bot.handlers.ask import Ask, guarded
from bot.tables.moment import Refusal
from bot.tables.server_settings import RESETTABLE
from bot.wording import refusals
from bot.wording.house_rules import HOUSE_WORDING
from bot.wording.options import COMMANDS, LOBBY_OPTIONS, OPTIONS, PREFERENCES
from engine import HOUSE_RULES, Colour

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., None]


@dataclass(frozen=True)
class Option:
    name: str
    kind: Any
    choices: tuple[str, ...] = ()
    required: bool = False
    description: str = ""


class _AnyChannel(app_commands.Transformer):
    """Takes the channel as Discord describes it, whether or not it is in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.forum, kinds.voice]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


def _listed(name: str, *, required: bool = False) -> Option:
    return Option(name, str, tuple(LOBBY_OPTIONS[name]), required)


_RULES = [
    *(_listed(name) for name in ("level", "pace")),
    Option("teams", bool),
    *(_listed(name) for name in ("board", "shortcut", "draw")),
    *(Option(name, bool, description=HOUSE_WORDING[name].summary) for name in HOUSE_RULES),
]
_CHANNEL = app_commands.Transform[app_commands.AppCommandChannel, _AnyChannel]
_SERVER = [
    *(Option(name, bool) for name in ("threads", "keep_boards")),
    *(Option(name, _CHANNEL) for name in ("allow_channel", "remove_channel")),
    Option("all_channels", bool),
    Option("reset", str, RESETTABLE),
]

_Declared = dict[str, tuple[Callable[..., Awaitable[None]], list[Option]]]
_TOP_LEVEL: _Declared = {
    "play": (typed.play, [Option("move", str, required=True)]),
    "discard": (typed.discard, [Option("card", str, required=True)]),
    "draw": (turn.draw, []),
    "hand": (turn.show_hand, []),
    "board": (turn.show_board, []),
    "hint": (turn.hint, []),
}
_GROUPED: _Declared = {
    "new": (lobby.new, [Option("computers", app_commands.Range[int, 0, 5]), *_RULES]),
    "join": (table.join, [Option("colour", str, tuple(colour.name.lower() for colour in Colour))]),
    "start": (lobby.start, []),
    "leave": (table.command("leave", lobbies_too=True), []),
    "replace": (table.replace, [Option("player", discord.User), Option("newcomer", discord.User)]),
    "end": (table.command("end", lobbies_too=True), []),
    "pause": (table.command("pause", lobbies_too=False), []),
    "resume": (table.command("resume", lobbies_too=False), []),
    "pace": (table.command("pace", lobbies_too=True), [_listed("pace", required=True)]),
    "help": (reference.show_help, []),
    "rules": (reference.show_rules, []),
    "stats": (reference.stats, [Option("person", discord.User)]),
    "leaderboard": (reference.leaderboard, []),
    "replay": (reference.show_replay, []),
    "settings": (settings.server_settings, [*_SERVER, *_RULES]),
    "preferences": (
        settings.preferences,
        [Option(n, bool, description=text) for n, text in PREFERENCES.items()],
    ),
    "forget-me": (settings.forget_me, []),
}


def _command(app: App, name: str, handler: Callable[..., Awaitable[None]], options: list[Option]) -> Command:
    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        given = {option: value for option, value in values.items() if value is not None}
        await guarded(app, interaction, lambda ask: handler(ask, **given))

    parameter, kind = inspect.Parameter, inspect.Parameter.POSITIONAL_OR_KEYWORD
    callback.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [parameter("interaction", kind, annotation=discord.Interaction)]
        + [
            parameter(
                each.name, kind, annotation=each.kind, default=parameter.empty if each.required else None
            )
            for each in options
        ]
    )
    app_commands.describe(**{each.name: each.description or OPTIONS[each.name] for each in options})(callback)
    choices = {
        each.name: [app_commands.Choice(name=text, value=text) for text in each.choices] for each in options
    }
    app_commands.choices(**{option: listed for option, listed in choices.items() if listed})(callback)
    return app_commands.Command(name=name, description=COMMANDS[name], callback=callback)


class _Tree(app_commands.CommandTree[discord.Client]):
    app: App

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Reached only when discord.py can't match a command, as from a client with an outdated list."""

        async def refuse(_: Ask) -> None:
            raise Refusal(refusals.OLD_COMMAND)

        log.warning("channel %s: unusable command (%s)", interaction.channel_id, type(error).__name__)
        if interaction.type is not discord.InteractionType.autocomplete:
            await guarded(self.app, interaction, refuse)


def build_tree(client: discord.Client, app: App) -> app_commands.CommandTree[discord.Client]:
    tree = _Tree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    tree.app = app
    group = app_commands.Group(name="aggravation", description=COMMANDS["aggravation"])
    for name, declared in _GROUPED.items():
        group.add_command(_command(app, name, *declared))
    short = {name: _command(app, name, *declared) for name, declared in _TOP_LEVEL.items()}

    @short["play"].autocomplete("move")
    async def plays(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
        return await autocomplete.complete(app, interaction, text, discarding=False)

    @short["discard"].autocomplete("card")
    async def discards(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
        return await autocomplete.complete(app, interaction, text, discarding=True)

    tree.add_command(group)
    for command in short.values():
        tree.add_command(command)
    return tree
