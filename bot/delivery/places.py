"""Where an interaction comes from, and what the bot may do there."""

import discord

from bot import permissions
from bot.tables.moment import PlaceKind


def place_of(interaction: discord.Interaction) -> PlaceKind:
    """The bot's DM only if nothing about the interaction says otherwise."""
    if interaction.guild_id is not None:
        return PlaceKind.SERVER
    channel, context = interaction.channel, interaction.context
    if not isinstance(channel, discord.DMChannel) or context.guild or context.private_channel:
        return PlaceKind.OTHER
    expected = (interaction.user, interaction.client.user)
    return PlaceKind.BOT_DM if all(each in expected for each in channel.recipients) else PlaceKind.OTHER


def missing_permissions(interaction: discord.Interaction, *, opening_thread: bool = False) -> list[str]:
    if place_of(interaction) is not PlaceKind.SERVER:
        return []
    return permissions.missing(
        interaction.app_permissions,
        in_thread=isinstance(interaction.channel, discord.Thread),
        opening_thread=opening_thread,
        in_voice=isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel),
    )
