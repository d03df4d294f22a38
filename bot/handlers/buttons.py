"""Routing a tap by its id alone, so that every button ever posted keeps working."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot import button_ids
from bot.app import App
from bot.button_ids import Verb
from bot.handlers import lobby, reference, settings, table, turn
from bot.handlers.ask import Ask, guarded
from bot.tables.moment import Refusal
from bot.wording import refusals

Handler = Callable[..., Awaitable[None]]

_AT_A_TABLE: dict[Verb, Handler] = {
    Verb.JOIN: lobby.join,
    Verb.TEAM: lobby.join,
    Verb.LEAVE: lobby.leave,
    Verb.START: lobby.start_at,
    Verb.ADD_COMPUTER: lobby.add_computer,
    Verb.QUICK: lobby.quick,
    Verb.HOUSE_RULES: lobby.house_rules,
    Verb.OPTION: lobby.option,
    Verb.REMOVE: lobby.remove,
    Verb.REMATCH: lobby.rematch,
    Verb.HAND: turn.open_hand,
    Verb.SHOW: lambda ask, at: turn.open_hand(ask, at, with_board=True),
    Verb.PICK: lambda ask, at, number, colour, code: turn.pick(ask, at, int(number), code, int(colour)),
    Verb.DRAW: lambda ask, at, number: turn.draw_at(ask, at, int(number)),
    Verb.HINT: turn.hint_at,
    Verb.RETRY_DM: turn.retry_dm,
    Verb.RESUME: table.resume_at,
    Verb.END: table.end_confirmed,
    Verb.COMMAND: table.command_at,
    Verb.ADMIT: table.admit,
    Verb.RULES: reference.rules_at,
    Verb.REPLAY: reference.replay_of,
}
_ANYWHERE: dict[Verb, Handler] = {
    Verb.HELP: reference.show_help,
    Verb.PREFER: settings.prefer,
    Verb.FORGET: settings.forget_confirmed,
    Verb.CANCEL: settings.cancel,
}


async def _dispatch(ask: Ask) -> None:
    data: dict[str, Any] = dict(ask.interaction.data or {})
    parsed = button_ids.parse(data.get("custom_id", ""))
    if parsed is None:
        raise Refusal(refusals.OLD_BUTTON)
    verb, arguments = parsed
    arguments += data.get("values", [])
    if verb in _ANYWHERE:
        await _ANYWHERE[verb](ask, *arguments)
    else:
        await _AT_A_TABLE[verb](ask, await ask.table_by_id(int(arguments[0])), *arguments[1:])


async def route(app: App, interaction: discord.Interaction) -> None:
    await guarded(app, interaction, _dispatch)
