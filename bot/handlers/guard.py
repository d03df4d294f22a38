"""Running a handler so that, however slow it is or however it fails, the person gets an answer in time."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.delivery.transport import faults
from bot.handlers.context import Context
from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.wording.pages import refusals
from bot.wording.screens import replies
from bot.wording.text.draft import Draft
from bot.wording.text.language import speaking
from data.errors import StorageError
from data.records import Status

log = logging.getLogger(__name__)

DEFER_AFTER = 0.5
"""So that, even on a slow link, every command and tap is acknowledged within a second."""

Handler = Callable[..., Awaitable[object]]


def guarded(handler: Handler) -> Any:
    """Turns a function of a Context into one of an interaction. Its other parameters stay as they are."""

    @functools.wraps(handler)
    async def run(interaction: discord.Interaction, /, **options: Any) -> None:
        ctx = Context(interaction)
        deferrals: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER, lambda: deferrals.append(asyncio.create_task(ctx.answer.defer()))
        )
        try:
            with speaking(str(interaction.locale)):
                if failure := await _failure_of(ctx, handler, options):
                    await ctx.answer.private(failure)
        except faults.FAULTS as fault:
            log.warning("%s: couldn't answer an interaction: %s", _subject(ctx), faults.describe(fault))
        finally:
            timer.cancel()
            await asyncio.gather(*deferrals, return_exceptions=True)
            await ctx.answer.finish()

    return run


def _subject(ctx: Context) -> str:
    return f"table {ctx.table.id}" if ctx.table else f"channel {ctx.interaction.channel_id}"


async def _failure_of(ctx: Context, handler: Handler, options: dict[str, Any]) -> Draft | None:
    try:
        await ctx.adopt_language()
        try:
            await handler(ctx, **options)
        finally:
            await ctx.note_coming()
    except Refusal as refusal:
        table = ctx.table
        if refusal.reason in (Reason.BOT_NOT_IN_SERVER, Reason.NO_GAMES):
            return replies.by_dm_instead(refusals.explain(refusal))
        is_player = table and table.status is Status.PLAYING and table.seat_of(ctx.person.id)
        with_die = table is not None and has_die(table)
        by_dm = table is not None and not table.venue.has_channel
        text = refusals.explain(refusal, with_die=with_die, by_dm=by_dm)
        return replies.refusal(text, table.id if table and is_player else None, with_die=with_die)
    except StorageError as error:
        log.error("%s: %s", _subject(ctx), error)
        return Draft(refusals.not_saved(error))
    except faults.FAULTS:
        raise
    except Exception:
        if ctx.interaction.client.is_closed():
            return None
        log.exception("%s: a handler failed", _subject(ctx))
        return Draft(refusals.failed())
    return None
