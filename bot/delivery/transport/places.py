"""Where an interaction comes from, and what the bot may do there."""

import discord

from bot import permissions
from bot.tables.core.transaction import PlaceKind
from data.records import Table, Venue


def place_of(interaction: discord.Interaction) -> PlaceKind:
    """The bot's DM only if nothing about the interaction says otherwise."""
    if interaction.guild_id is not None:
        return PlaceKind.SERVER
    channel, context = interaction.channel, interaction.context
    if not isinstance(channel, discord.DMChannel) or context.guild or context.private_channel:
        return PlaceKind.OTHER
    expected = (interaction.user, interaction.client.user)
    return PlaceKind.BOT_DM if all(each in expected for each in channel.recipients) else PlaceKind.OTHER


def is_at_home(interaction: discord.Interaction, table: Table) -> bool:
    """Whether this is the table's own channel, where a message needn't say which game it is about."""
    return interaction.guild_id is not None and interaction.channel_id == table.venue.channel_id


def can_see(member: discord.Member, venue: Venue) -> bool:
    """Who is in a private thread is not known, so one is taken to be hidden."""
    channel, thread = member.guild.get_channel(venue.parent_id), member.guild.get_thread(venue.channel_id)
    # Without the channel and the roles there is no telling, and Discord itself still keeps them out.
    is_hidden = channel and member.guild.default_role and not channel.permissions_for(member).view_channel
    return not is_hidden and not (thread and thread.is_private())


def may_be_shown(interaction: discord.Interaction, table: Table) -> bool:
    """Whether this person may learn of the table: they belong to it, or can surely see where it is."""
    member, venue = interaction.user, table.venue
    if member.id in table.members() or is_at_home(interaction, table):
        return True
    # Discord stops telling of a thread once it is archived, and an unknown one may be private.
    return (
        isinstance(member, discord.Member)
        and member.guild.get_channel_or_thread(venue.channel_id) is not None
        and can_see(member, venue)
    )


def is_closed_to_bot(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether it is known that the bot may not post in another channel of this server."""
    guild = interaction.guild
    channel = guild.get_channel(channel_id) if guild and guild.me and guild.default_role else None
    return bool(guild and channel and not channel.permissions_for(guild.me).send_messages)


def missing_permissions(interaction: discord.Interaction, *, opening_thread: bool = False) -> list[str]:
    if place_of(interaction) is not PlaceKind.SERVER:
        return []
    return permissions.missing(
        interaction.app_permissions,
        in_thread=isinstance(interaction.channel, discord.Thread),
        opening_thread=opening_thread,
        in_voice=isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel),
    )
