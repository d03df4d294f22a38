"""Running a table: seats, the clock, and ending."""

from collections.abc import Awaitable, Callable

import discord

from bot.handlers.ask import Ask
from bot.handlers.reference import rules_at
from bot.handlers.turn import check_membership
from bot.tables import deadlines, seats, stopping
from bot.tables.moment import Refusal
from bot.tables.stopping import Way
from bot.wording import refusals, replies
from bot.wording.draft import Draft
from data.records import Pace, Table
from engine import Colour


async def join(ask: Ask, colour: str | None = None) -> None:
    person, wish = ask.person, Colour[colour.upper()] if colour else None
    table, _ = await ask.act(await ask.table_here(), lambda table, now: seats.join(table, now, person, wish))
    if seat := table.seat_of(person.id):
        await ask.private(replies.seated(seat.colour))
    else:
        await ask.public(replies.application(table, table.applicants[-1]))


async def admit(ask: Ask, table: Table, user_id: str, yes: str) -> None:
    _, applicant = await ask.act(
        table, lambda table, now: seats.answer_applicant(table, now, ask.person, int(user_id), yes == "1")
    )
    await ask.update(replies.application_answered(applicant, yes == "1"))


async def replace(ask: Ask, player: discord.User | None = None, newcomer: discord.User | None = None) -> None:
    table = await ask.table_here()
    if newcomer and newcomer.bot:
        raise Refusal(refusals.HEIR_IS_A_BOT)
    idler_id, heir_id = player.id if player else None, newcomer.id if newcomer else None
    table, colour = await ask.act(
        table, lambda table, now: seats.replace(table, now, ask.person, idler_id, heir_id)
    )
    await ask.public(replies.replaced(table, colour, heir_id))


async def leave_at(ask: Ask, table: Table) -> None:
    table, _ = await ask.act(table, lambda table, now: seats.leave(table, now, ask.person))
    await ask.private(replies.left(table, ask.person.id))


def _end_question(ask: Ask, table: Table) -> Draft:
    now = ask.app.clock.now()
    return replies.confirm_end(table, stopping.way_to_end(table, ask.person, now), ask.person.id, now)


async def end_at(ask: Ask, table: Table) -> None:
    await ask.private(_end_question(ask, table))


async def end_confirmed(ask: Ask, table: Table, agreed: str = Way.END) -> None:
    await check_membership(ask, table)
    table, done = await ask.act(
        table, lambda table, now: stopping.confirm(table, now, ask.person, Way(agreed))
    )
    await ask.update(replies.ended_or_voted(table) if done else _end_question(ask, table))


async def pause_at(ask: Ask, table: Table) -> None:
    await check_membership(ask, table)
    await ask.act(table, lambda table, now: deadlines.pause(table, now, ask.person))
    await ask.private(replies.PAUSED)


async def resume_at(ask: Ask, table: Table) -> None:
    await check_membership(ask, table)
    await ask.act(table, lambda table, now: deadlines.resume(table, now, ask.person))
    await ask.private(replies.RESUMED)


async def pace_at(ask: Ask, table: Table, pace: str) -> None:
    await check_membership(ask, table)
    table, _ = await ask.act(table, lambda table, now: deadlines.set_pace(table, now, ask.person, Pace(pace)))
    await ask.private(replies.pace_set(table))


_COMMANDS: dict[str, Callable[..., Awaitable[None]]] = {
    "leave": leave_at,
    "end": end_at,
    "pause": pause_at,
    "resume": resume_at,
    "pace": pace_at,
    "rules": rules_at,
}


async def command_at(ask: Ask, table: Table, name: str, *options: str) -> None:
    await _COMMANDS[name](ask, table, *options)


def command(name: str, *, lobbies_too: bool) -> Callable[..., Awaitable[None]]:
    """A command for one table: the channel's or, in a DM, the one that the person then picks."""

    async def run(ask: Ask, **options: str) -> None:
        tables = await ask.games(lobbies_too=lobbies_too)
        if len(tables) > 1:
            await ask.private(replies.which_table(tables, name, *options.values()))
        else:
            await command_at(ask, tables[0], name, *options.values())

    return run
