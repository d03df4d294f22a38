"""Opening a table, and the lobby's buttons."""

from dataclasses import replace
from typing import Any

import discord

from bot.delivery import faults
from bot.delivery.courier import Hold
from bot.delivery.panels import Answered
from bot.delivery.receipts import Receipt
from bot.handlers.ask import Ask
from bot.tables import lobby, seats
from bot.tables.moment import Moment, Refusal
from bot.tables.service import Change
from bot.wording import board, refusals, replies
from bot.wording.options import LOBBY_OPTIONS
from data import servers
from data.posts import CHANNEL, Shown
from data.records import Status, Table, Venue
from engine import HOUSE_RULES


def read_choices(given: dict[str, Any]) -> dict[str, Any]:
    """Turn an option's text, as a command or a menu gives it, into its value."""
    return {
        name: LOBBY_OPTIONS[name][value].value if isinstance(value, str) else value
        for name, value in given.items()
    }


def _check_permissions(ask: Ask, *, opening_thread: bool = False) -> None:
    if missing := ask.missing_permissions(opening_thread=opening_thread):
        raise Refusal(refusals.missing_permissions(missing))


async def _keep_receipt(
    ask: Ask, hold: Hold, table: Table, answered: Answered, digest: str, *, is_new: bool
) -> None:
    if answered.message_id:
        shown = Shown(digest, table.call)
        receipt = Receipt(CHANNEL, table.venue.channel_id, answered.message_id, shown, is_new)
        await ask.app.courier.keep(hold, receipt)


async def _post_lobby(ask: Ask, hold: Hold, table: Table) -> None:
    draft = board.channel_post(table, ask.app.clock)
    await _keep_receipt(ask, hold, table, await ask.public(draft), draft.digest, is_new=True)


async def new(ask: Ask, computers: int = 0, **given: Any) -> None:
    app, venue, table_id = ask.app, ask.venue, lobby.new_table_id()
    settings = await app.store.read(lambda db: servers.settings(db, venue.server_id))
    channel = ask.interaction.channel
    own_thread = settings.threads and channel is not None and channel.type is discord.ChannelType.text
    _check_permissions(ask, opening_thread=own_thread)

    def build(moment: Moment, where: Venue) -> Table:
        return lobby.open_table(moment, table_id, where, ask.person, read_choices(given), computers)

    if not own_thread:
        with app.courier.hold(table_id) as hold:
            await _post_lobby(ask, hold, await app.tables.create(lambda moment: build(moment, venue)))
        return
    # A dry run first, so that a refusal leaves no empty thread behind.
    await app.tables.transact(lambda moment: build(moment, replace(venue, channel_id=0)))
    name = replies.thread_name(table_id)
    try:
        thread = replace(
            venue, channel_id=await app.rest.open_thread(venue.channel_id, name), channel_name=name
        )
    except faults.FAULTS:
        raise Refusal(refusals.THREAD_FAILED) from None
    await app.tables.create(lambda moment: build(moment, thread))
    await ask.public(replies.opened_in_thread(thread.channel_id))


async def rematch(ask: Ask, past: Table) -> None:
    app, table_id, from_dm = ask.app, lobby.new_table_id(), ask.person.in_dm
    _check_permissions(ask)
    if from_dm and not await app.members.is_member(past.venue.server_id, ask.person.id):
        raise Refusal(refusals.NOT_IN_SERVER)
    venue = past.venue if from_dm else ask.venue
    with app.courier.hold(table_id) as hold:
        table = await app.tables.create(
            lambda moment: lobby.open_rematch(moment, table_id, venue, ask.person, past)
        )
        if from_dm:
            await ask.private(replies.rematch_opened(table))
        else:
            await _post_lobby(ask, hold, table)


async def change_lobby(ask: Ask, table: Table, change: Change) -> None:
    """Make a change, and answer by updating the lobby that was tapped."""
    with ask.app.courier.hold(table.id) as hold:
        table = await ask.app.tables.change(table.id, change)
        draft = board.channel_post(table, ask.app.clock)
        answered = await ask.update(replace(draft, ping=()))
        await _keep_receipt(ask, hold, table, answered, draft.digest, is_new=False)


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
    await ask.app.tables.change(table.id, lambda table, now: lobby.start(table, now, ask.person))
    await (ask.defer() if ask.interaction.message else ask.private(replies.STARTED))


async def start(ask: Ask) -> None:
    await start_at(ask, await ask.table_here())
