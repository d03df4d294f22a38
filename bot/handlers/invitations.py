"""Inviting people to a lobby, and their answers."""

from typing import Any

import discord
from discord import app_commands

from bot.button_ids import Verb
from bot.handlers.buttons import button
from bot.handlers.context import Context
from bot.handlers.guard import guarded
from bot.handlers.lobby import open_new
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.hosting import invitations, lobby
from bot.wording.screens import replies
from bot.wording.screens.lobby import invitation
from bot.wording.text.options import INVITE_COMMAND
from data.records import Table


async def _invite(ctx: Context, table: Table, picked: list[int]) -> None:
    shut_out = [each for each in picked if not sees_this_channel(ctx, each)]
    if not shut_out or shut_out != picked:
        asked_before = table.members()
        table, new = await ctx.act_for(
            table, invitations.invite, [each for each in picked if each not in shut_out]
        )
        with ctx.answer.in_public():
            await ctx.answer.public(invitation(table, ctx.person.name, new, asked_before))
    if shut_out:
        await ctx.answer.private(replies.cannot_see(shut_out))


def _resolved(ctx: Context, kind: str, user_id: int) -> dict[str, Any]:
    data: dict[str, Any] = dict(ctx.interaction.data or {})
    return dict(data.get("resolved", {}).get(kind, {}).get(str(user_id), {}))


def sees_this_channel(ctx: Context, user_id: int) -> bool:
    """A menu lists all of a server's members, and a mention never reaches one who doesn't."""
    granted = _resolved(ctx, "members", user_id).get("permissions")
    return granted is None or discord.Permissions(int(granted)).view_channel


@button(Verb.INVITE)
async def invite_picked(ctx: Context, table: Table, *picked: str) -> None:
    await _invite(
        ctx, table, [int(each) for each in picked if not _resolved(ctx, "users", int(each)).get("bot")]
    )


@guarded
async def _invite_member(ctx: Context, member: discord.User) -> None:
    table = await ctx.tables.read(invitations.table_meant, ctx.venue, ctx.person.id)
    if member.bot or member.id == ctx.person.id:
        raise Refusal(Reason.NOBODY_TO_INVITE)
    if not sees_this_channel(ctx, member.id):
        await ctx.answer.private(replies.cannot_see([member.id]))
        return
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
    table = await ctx.act(table, lobby.join)
    if seat := table.seat_of(ctx.person.id):
        await ctx.answer.private(replies.seated(table, seat))


@button(Verb.DECLINE)
async def decline(ctx: Context, table: Table) -> None:
    await ctx.act(table, invitations.decline)
    await ctx.answer.private(replies.declined())
