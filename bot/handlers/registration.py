"""Telling Discord what the commands are."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot import internals
from bot.delivery.transport import faults
from bot.handlers import (
    commands,
    daily,
    invitations,
    learning,
    lobby,
    night,
    off_turn,
    our_rules,
    reference,
    review,
    settings,
    table,
    turn,
    typed,
)
from bot.handlers.context import Context
from bot.handlers.guard import guarded
from bot.handlers.translator import Translator
from bot.tables.core.refusal import Reason, Refusal

log = logging.getLogger(__name__)

_ENTRY_POINT = 4
_COMMANDS = "/applications/{application_id}/commands"
_FEATURES = (
    lobby,
    our_rules,
    invitations,
    table,
    typed,
    turn,
    off_turn,
    reference,
    learning,
    review,
    daily,
    night,
    settings,
)
"""Importing one registers its buttons, and its commands in the group."""


@guarded
async def _refuse_old_command(ctx: Context) -> None:
    raise Refusal(Reason.OLD_COMMAND)


def build_tree(client: discord.Client) -> app_commands.CommandTree[discord.Client]:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    tree.add_command(commands.aggravation)
    for feature in _FEATURES:
        for command in vars(feature).values():
            if isinstance(command, app_commands.ContextMenu) or (
                isinstance(command, app_commands.Command) and not command.parent
            ):
                tree.add_command(command)

    @tree.error
    async def on_error(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Reached only when discord.py can't match a command, as from a client with an outdated list."""
        log.warning("channel %s: unusable command (%s)", interaction.channel_id, type(error).__name__)
        if interaction.type is not discord.InteractionType.autocomplete:
            await _refuse_old_command(interaction)

    return tree


async def payloads(tree: app_commands.CommandTree[discord.Client]) -> list[dict[str, Any]]:
    return [await command.get_translated_payload(tree, Translator()) for command in tree.get_commands()]


async def register(tree: app_commands.CommandTree[discord.Client]) -> bool:
    """False if Discord refuses, and the commands that it already has stay. An outage is raised."""

    async def request(method: str, listed: list[Any] | None = None) -> Any:
        return await internals.request(
            tree.client, method, _COMMANDS, listed, application_id=tree.client.application_id or 0
        )

    # Discord refuses commands for a kind of install that the application hasn't turned on.
    application = tree.client.application
    tree.allowed_installs.user = bool(application and application.user_integration_config)
    ours: list[Any] = await payloads(tree)
    try:
        try:
            await request("PUT", ours)
        except discord.HTTPException as fault:
            if fault.code != faults.ENTRY_POINT_LEFT_OUT:
                raise
            # An application with an Activity has one, and Discord won't let a new list drop it.
            kept = [each for each in await request("GET") if each.get("type") == _ENTRY_POINT]
            await request("PUT", ours + kept)
    except (discord.HTTPException, discord.RateLimited) as fault:
        if not (faults.is_refusal(fault) or isinstance(fault, discord.RateLimited)):
            raise
        # This request holds no secret, so Discord's whole explanation can be logged.
        log.error("Discord refused the commands, so any registered earlier stay as they are: %s", fault)
        return False
    return True
