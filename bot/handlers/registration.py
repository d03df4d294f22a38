"""Telling Discord what the commands are."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.delivery import faults

log = logging.getLogger(__name__)

_ENTRY_POINT = 4


async def register(tree: app_commands.CommandTree[discord.Client]) -> bool:
    """False if Discord refuses, and the commands that it already has stay. An outage is raised."""
    http, application_id = tree.client.http, tree.client.application_id or 0
    ours: list[Any] = [command.to_dict(tree) for command in tree.get_commands()]
    try:
        try:
            await http.bulk_upsert_global_commands(application_id, ours)
        except discord.HTTPException as fault:
            if fault.code != faults.ENTRY_POINT_LEFT_OUT:
                raise
            # An application with an Activity has one, and Discord won't let a new list drop it.
            kept = [
                each
                for each in await http.get_global_commands(application_id)
                if each.get("type") == _ENTRY_POINT
            ]
            await http.bulk_upsert_global_commands(application_id, ours + kept)
    except (discord.HTTPException, discord.RateLimited) as fault:
        if not (faults.is_refusal(fault) or isinstance(fault, discord.RateLimited)):
            raise
        # This request holds no secret, so Discord's whole explanation can be logged.
        log.error("Discord refused the commands, so any registered earlier stay as they are: %s", fault)
        return False
    return True
