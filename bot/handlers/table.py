"""Running a table: seats, the clock, and ending."""

import discord

from bot.handlers.ask import Ask
from bot.handlers.turn import check_membership
from bot.tables import deadlines, seats, stopping
from bot.tables.moment import Refusal
from bot.wording import refusals, replies
from data.records import Pace, Table
from engine import Colour


async def join(ask: Ask, colour: str | None = None) -> None:
    table, person, wish = await ask.table_here(), ask.person, Colour[colour.upper()] if colour else None
    table = await ask.app.tables.change(table.id, lambda table, now: seats.join(table, now, person, wish))
    if seat := table.seat_of(person.id):
        await ask.private(replies.seated(seat.colour))
    else:
        await ask.public(replies.application(table, table.applicants[-1]))


async def admit(ask: Ask, table: Table, user_id: str, yes: str) -> None:
    _, applicant = await ask.app.tables.change_for(
        table.id, lambda table, now: seats.answer_applicant(table, now, ask.person, int(user_id), yes == "1")
    )
    await ask.update(replies.application_answered(applicant, yes == "1"))


async def _table_meant(ask: Ask) -> Table:
    games = await ask.games()
    if len(games) > 1:
        raise Refusal(refusals.several_games(games))
    return games[0]


async def leave(ask: Ask) -> None:
    table = await _table_meant(ask)
    table = ask.table = await ask.app.tables.change(
        table.id, lambda table, now: seats.leave(table, now, ask.person)
    )
    await ask.private(replies.left(table))


async def replace(ask: Ask, player: discord.User | None = None, newcomer: discord.User | None = None) -> None:
    table = await ask.table_here()
    if newcomer and newcomer.bot:
        raise Refusal(refusals.HEIR_IS_A_BOT)
    idler_id, heir_id = player.id if player else None, newcomer.id if newcomer else None
    table, colour = await ask.app.tables.change_for(
        table.id, lambda table, now: seats.replace(table, now, ask.person, idler_id, heir_id)
    )
    await (ask.public if heir_id else ask.private)(replies.replaced(table, colour, heir_id))


async def end(ask: Ask) -> None:
    table = await _table_meant(ask)
    await ask.private(
        replies.confirm_end(table, stopping.can_end_now(table, ask.person, ask.app.clock.now()))
    )


async def end_confirmed(ask: Ask, table: Table) -> None:
    await check_membership(ask, table)
    table = await ask.app.tables.change(
        table.id, lambda table, now: stopping.end_or_vote(table, now, ask.person)
    )
    await ask.update(replies.ended_or_voted(table))


async def pause(ask: Ask) -> None:
    table = await _table_meant(ask)
    await check_membership(ask, table)
    await ask.app.tables.change(table.id, lambda table, now: deadlines.pause(table, now, ask.person))
    await ask.private(replies.PAUSED)


async def resume_at(ask: Ask, table: Table) -> None:
    await check_membership(ask, table)
    await ask.app.tables.change(table.id, lambda table, now: deadlines.resume(table, now, ask.person))
    await (ask.defer() if ask.interaction.message else ask.private(replies.RESUMED))


async def resume(ask: Ask) -> None:
    await resume_at(ask, await _table_meant(ask))


async def pace(ask: Ask, pace: str) -> None:
    table = await _table_meant(ask)
    await check_membership(ask, table)
    table = await ask.app.tables.change(
        table.id, lambda table, now: deadlines.set_pace(table, now, ask.person, Pace(pace))
    )
    await ask.private(replies.pace_set(table))
