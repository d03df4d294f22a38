"""Inviting people to a lobby, and their answers."""

from typing import Any

import discord
from discord import app_commands

from bot.button_ids import Verb
from bot.handlers.buttons import button
from bot.handlers.context import Context
from bot.handlers.guard import guarded
from bot.handlers.lobby import open_new
from bot.tables import invitations, lobby
from bot.tables.refusal import Reason, Refusal
from bot.wording import replies
from bot.wording.lobby import invitation
from bot.wording.options import INVITE_COMMAND
from data.records import Table


async def _invite(ctx: Context, table: Table, user_ids: list[int]) -> None:
    table, new = await ctx.act_for(table, invitations.invite, user_ids)
    with ctx.answer.in_public():
        await ctx.answer.public(invitation(table, ctx.person.name, new))


@button(Verb.INVITE)
async def invite_picked(ctx: Context, table: Table, *picked: str) -> None:
    data: dict[str, Any] = dict(ctx.interaction.data or {})
    users = data.get("resolved", {}).get("users", {})
    await _invite(ctx, table, [int(each) for each in picked if not users.get(each, {}).get("bot")])


@guarded
async def _invite_member(ctx: Context, member: discord.User) -> None:
    table = await ctx.tables.in_channel(ctx.venue.channel_id)
    if member.bot or member.id == ctx.person.id:
        raise Refusal(Reason.NOBODY_TO_INVITE)
    if table is None:
        await open_new(ctx, {})
    elif table.game is None and not invitations.may_invite(table, ctx.person):
        await ctx.act(table, lobby.join)
    if table := ctx.table or table:
        await _invite(ctx, table, [member.id])


@app_commands.context_menu(name=INVITE_COMMAND)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
async def play_with(interaction: discord.Interaction, member: discord.User) -> None:
    await _invite_member(interaction, member=member)


@button(Verb.ACCEPT)
async def accept(ctx: Context, table: Table) -> None:
    if seat := (await ctx.act(table, lobby.join)).seat_of(ctx.person.id):
        await ctx.answer.private(replies.seated(seat.colour))


@button(Verb.DECLINE)
async def decline(ctx: Context, table: Table) -> None:
    await ctx.act(table, invitations.decline)
    await ctx.answer.private(replies.declined())
