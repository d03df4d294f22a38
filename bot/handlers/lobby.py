"""Opening a table, and the lobby's buttons."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord

from bot.delivery import faults
from bot.delivery.receipts import Receipt
from bot.handlers.ask import Ask, person_of
from bot.tables import lobby, seats
from bot.tables.moment import Moment, Person, Refusal
from bot.tables.service import Change
from bot.wording import board, refusals, replies
from bot.wording.draft import Draft
from bot.wording.options import LOBBY_OPTIONS
from data import servers
from data.posts import CHANNEL, Shown
from data.records import Status, Table, Venue
from engine import HOUSE_RULES

log = logging.getLogger(__name__)

Build = Callable[[Moment, int, Venue], Table]


def read_choices(given: dict[str, Any]) -> dict[str, Any]:
    """Turn an option's text, as a command or a menu gives it, into its value."""
    return {
        name: LOBBY_OPTIONS[name][value].value if isinstance(value, str) else value
        for name, value in given.items()
    }


def _check_permissions(ask: Ask, *, opening_thread: bool = False) -> None:
    if missing := ask.missing_permissions(opening_thread=opening_thread):
        raise Refusal(refusals.missing_permissions(missing))


async def _show_in_channel(ask: Ask, table: Table, draft: Draft, *, is_new: bool) -> None:
    tapped, draft = ask.interaction.message, draft if is_new else replace(draft, ping=())
    receipt = Receipt(
        CHANNEL,
        table.venue.channel_id,
        tapped.id if tapped else 0,
        Shown(draft.digest, table.call),
        is_new,
        table.revision,
        draft.ping,
    )
    await ask.app.courier.answer(table.id, receipt, lambda: (ask.public if is_new else ask.update)(draft))


async def _open(ask: Ask, venue: Venue, is_text_channel: bool, build: Build) -> None:
    """Open a table at the venue or, if the server wants that, in a new thread under it."""
    app, table_id = ask.app, lobby.new_table_id()
    settings = await app.store.read(lambda db: servers.settings(db, venue.server_id))
    own_thread = settings.threads and is_text_channel
    _check_permissions(ask, opening_thread=own_thread)
    if own_thread:
        # A dry run first, so that a refusal leaves no empty thread behind.
        await app.tables.transact(lambda moment: build(moment, table_id, replace(venue, channel_id=0)))
        name = replies.thread_name(table_id)
        try:
            venue = replace(
                venue, channel_id=await app.rest.open_thread(venue.channel_id, name), channel_name=name
            )
        except faults.FAULTS as fault:
            log.warning("channel %d: couldn't open a thread: %s", venue.channel_id, faults.describe(fault))
            raise Refusal(refusals.THREAD_FAILED) from None
    table = await app.tables.create(lambda moment: build(moment, table_id, venue))
    if ask.person.in_dm:
        await ask.private(replies.rematch_opened(table))
    elif own_thread:
        await ask.public(replies.opened_in_thread(venue.channel_id))
    else:
        await _show_in_channel(ask, table, board.channel_post(table, app.clock), is_new=True)


def _is_text_channel(channel: object) -> bool:
    return getattr(channel, "type", None) is discord.ChannelType.text


async def new(ask: Ask, computers: int = 0, **given: Any) -> None:
    await _open(
        ask,
        ask.venue,
        _is_text_channel(ask.interaction.channel),
        lambda moment, table_id, venue: lobby.open_table(
            moment, table_id, venue, ask.person, read_choices(given), computers
        ),
    )


def _may_play(member: discord.Member, venue: Venue) -> bool:
    channel = member.guild.get_channel(venue.parent_id)
    # Without the channel and the roles there is no telling, and Discord itself still keeps them out.
    is_hidden = channel and member.guild.default_role and not channel.permissions_for(member).view_channel
    return not is_hidden and not member.is_timed_out()


async def rematch(ask: Ask, past: Table) -> None:
    from_dm = ask.person.in_dm
    venue = past.venue if from_dm else ask.venue
    found = await ask.app.members.find(
        venue.server_id, [seat.user_id for seat in past.people if seat.user_id]
    )
    if ask.person.id in found.departed:
        raise Refusal(refusals.NOT_IN_SERVER)
    guests: dict[int, Person | None] = dict.fromkeys(found.departed)
    guests |= {
        user_id: person_of(each) if _may_play(each, venue) else None
        for user_id, each in found.members.items()
    }
    channel = ask.interaction.client.get_channel(venue.channel_id) if from_dm else ask.interaction.channel
    await _open(
        ask,
        venue,
        _is_text_channel(channel),
        lambda moment, table_id, where: lobby.open_rematch(moment, table_id, where, ask.person, past, guests),
    )


async def change_lobby(ask: Ask, table: Table, change: Change) -> None:
    """Make a change, and answer by updating the lobby that was tapped."""
    table, _ = await ask.act(table, change)
    await _show_in_channel(ask, table, board.channel_post(table, ask.app.clock), is_new=False)


async def join(ask: Ask, table: Table, team: str | None = None) -> None:
    wish = None if team is None else int(team)
    await change_lobby(ask, table, lambda table, now: lobby.join(table, now, ask.person, team=wish))


async def leave(ask: Ask, table: Table) -> None:
    def leave_lobby(table: Table, moment: Moment) -> None:
        # A tap that arrives just after Start must not cost them a running game.
        if table.status is Status.PLAYING:
            raise Refusal(refusals.STARTED_BEFORE_LEAVING)
        seats.leave(table, moment, ask.person)

    await change_lobby(ask, table, leave_lobby)


async def add_computer(ask: Ask, table: Table, seen: str) -> None:
    await change_lobby(ask, table, lambda table, now: lobby.add_computer(table, now, ask.person, int(seen)))


async def _choose(ask: Ask, table: Table, choices: lobby.Choices) -> None:
    await change_lobby(ask, table, lambda table, now: lobby.choose(table, now, ask.person, choices))


async def quick(ask: Ask, table: Table, on: str) -> None:
    await _choose(ask, table, {"quick": on == "1"})


async def house_rules(ask: Ask, table: Table, *chosen: str) -> None:
    await _choose(ask, table, {name: name in chosen for name in HOUSE_RULES})


async def option(ask: Ask, table: Table, chosen: str) -> None:
    name, _, value = chosen.partition("=")
    await _choose(ask, table, read_choices({name: value}))


async def remove(ask: Ask, table: Table, chosen: str) -> None:
    user_id = int(chosen) if chosen.isdigit() else None
    await change_lobby(ask, table, lambda table, now: lobby.remove(table, now, ask.person, user_id, chosen))


async def start_at(ask: Ask, table: Table) -> None:
    _check_permissions(ask)
    table, _ = await ask.act(table, lambda table, now: lobby.start(table, now, ask.person))
    if ask.interaction.message:
        await _show_in_channel(ask, table, board.dealt(table), is_new=False)
    else:
        await ask.private(board.dealt(table))


async def start(ask: Ask) -> None:
    await start_at(ask, await ask.table_here())
