"""What a player does on a turn: look, play, discard, draw, ask for a hint."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.delivery.panels import Answered
from bot.delivery.receipts import Receipt
from bot.delivery.reconcile import stage_of
from bot.handlers.ask import Ask, person_of
from bot.tables import menus, presence, seats, turns
from bot.tables.alerts import takes_dms
from bot.tables.clock import HOUR
from bot.tables.menus import Choice, Group
from bot.tables.moment import Moment, Refusal
from bot.wording import board, hand, refusals, replies
from bot.wording.draft import lines
from data import people
from data.errors import StorageError
from data.posts import Shown
from data.records import Inbox, News, Pause, Status, Table
from engine import Action
from engine.players import advise


async def check_membership(ask: Ask, table: Table) -> None:
    """In a DM, at most hourly: someone who has left the server, or been banned, loses their seat."""
    app, person, seat = ask.app, ask.person, table.seat_of(ask.person.id)
    if (
        not person.in_dm
        or seat is None
        or table.status is not Status.PLAYING
        or table.pause is Pause.BOT_REMOVED
    ):
        return
    if seat.membership_checked_at is not None and app.clock.now() - seat.membership_checked_at < HOUR:
        return
    found = await app.members.find(table.venue.server_id, [person.id])
    is_member = person.id not in found.departed

    def note(table: Table, moment: Moment) -> None:
        seat = turns.playing_seat(table, person)
        seat.membership_checked_at = moment.now
        if member := found.members.get(person.id):
            presence.rename(table, person_of(member))
        if not is_member:
            seats.vacate(table, moment, seat, News.LEFT_SERVER)

    if is_member:
        # Nothing to deliver yet: the action that follows does that.
        await app.tables.transact(lambda moment: app.tables.apply(moment, table.id, note, deliver=False))
    else:
        ask.table = await app.tables.change(table.id, note)
        raise Refusal(refusals.LEFT_SERVER)


async def arrive(ask: Ask, table: Table) -> Table:
    """Check that the person may play here, and give them back their seat if they were away."""
    ask.table = table
    seat = turns.playing_seat(table, ask.person)
    await check_membership(ask, table)
    if not seat.away:
        return table
    table, _ = await ask.act(
        table, lambda table, now: seats.come_back(table, now, turns.playing_seat(table, ask.person))
    )
    return table


async def show_panel(
    ask: Ask,
    table: Table,
    *,
    note: str | None = None,
    offer: Sequence[Choice] | None = None,
    with_board: bool = False,
) -> None:
    """Answer with the person's panel: in place of a private message that they tapped, or else a new one."""
    app, user_id, tapped = ask.app, ask.person.id, ask.interaction.message
    seat = table.seat_of(user_id)
    tell_of_dms = seat is not None and seat.inbox is Inbox.CLOSED_UNTOLD
    missing = ask.missing_permissions()
    notes = lines(
        note,
        hand.DMS_CLOSED if tell_of_dms else None,
        refusals.cannot_post(missing) if missing else None,
    )
    # Where the missing permissions are known by name, the general advice would only repeat them.
    draft = hand.panel(
        replace(table, channel_refuses=False) if missing else table,
        user_id,
        app.clock,
        in_dm=ask.person.in_dm,
        note=notes,
        offer=offer,
        with_board=with_board,
    )
    is_dm_message = ask.person.in_dm and (
        not tapped.flags.ephemeral if tapped else seat is not None and takes_dms(seat) and not note
    )

    async def send() -> Answered:
        if tapped and (tapped.flags.ephemeral or ask.person.in_dm):
            return await ask.update(draft)
        return await (ask.public(draft) if is_dm_message else ask.private(draft))

    if is_dm_message:
        shown = Shown(hand.panel(table, user_id, app.clock).digest, stage=stage_of(table, user_id))
        receipt = Receipt(
            user_id,
            ask.interaction.channel_id or 0,
            tapped.id if tapped else 0,
            shown,
            not tapped,
            table.revision,
        )

        async def send_and_track() -> Answered:
            answered = await send()
            app.panels.track_dm(answered)
            return answered

        await app.courier.answer(table.id, receipt, send_and_track)
    elif redundant := await app.courier.answer_with_panel(table, user_id, send):
        ask.afterwards.append(redundant.delete)
    if tell_of_dms:
        await _note_told(ask, table)


async def _note_told(ask: Ask, table: Table) -> None:
    def told(table: Table, _: Moment) -> None:
        if (seat := table.seat_of(ask.person.id)) and seat.inbox is Inbox.CLOSED_UNTOLD:
            seat.inbox = Inbox.CLOSED

    # Their play is already saved and answered. At worst they are told again.
    with contextlib.suppress(StorageError):
        await ask.app.tables.change(table.id, told)


async def open_hand(ask: Ask, table: Table, *, with_board: bool = False) -> None:
    table = await arrive(ask, table)
    as_text = turns.playing_seat(table, ask.person).preferences.text_board
    await show_panel(ask, table, with_board=with_board or as_text)


async def take_turn(ask: Ask, table: Table, action: Action) -> None:
    """Commit the action for the turn that `table` shows, then answer."""
    turn = table.turns_played
    await arrive(ask, table)
    table, _ = await ask.act(table, lambda table, now: turns.play(table, now, ask.person, turn, action))
    await show_panel(ask, table)


async def pick(ask: Ask, table: Table, turn: int, code: str, colour: int | None = None) -> None:
    if colour not in (None, turns.playing_seat(table, ask.person).colour):
        raise Refusal(refusals.SOMEONE_ELSES)
    turns.seat_on_turn(table, ask.person, turn)
    choice = menus.find(table, code)
    if choice is None:
        raise Refusal(refusals.OLD_BUTTON)
    if isinstance(choice, Group):
        await show_panel(ask, table, offer=menus.inside(choice))
    else:
        await take_turn(ask, table, choice)


def on_turn(ask: Ask, games: list[Table]) -> list[Table]:
    return [
        table
        for table in games
        if table.status is Status.PLAYING and table.seat(table.dealt.turn).user_id == ask.person.id
    ]


async def _one_game(
    ask: Ask, prefer: Callable[[Ask, list[Table]], list[Table]] | None = None
) -> Table | None:
    """The game meant, or None after asking which."""
    games = await ask.games()
    games = (prefer(ask, games) if prefer else []) or games
    if len(games) == 1:
        ask.table = games[0]
        return games[0]
    await ask.private(replies.which_game([(table, None) for table in games]))
    return None


async def draw_at(ask: Ask, table: Table, turn: int | None = None) -> None:
    await check_membership(ask, table)
    table, _ = await ask.act(table, lambda table, now: turns.draw(table, now, ask.person, turn))
    await show_panel(ask, table)


def _owing_a_draw(ask: Ask, games: list[Table]) -> list[Table]:
    owed = [(table, table.game.may_draw) for table in games if table.game]
    return [
        table for table, colour in owed if colour is not None and table.seat(colour).user_id == ask.person.id
    ]


async def draw(ask: Ask) -> None:
    if table := await _one_game(ask, _owing_a_draw):
        await draw_at(ask, table)


async def show_hand(ask: Ask) -> None:
    if table := await _one_game(ask):
        await open_hand(ask, table)


async def show_board(ask: Ask) -> None:
    games = await ask.games()
    if len(games) > 1:
        await ask.private(replies.which_game([(table, None) for table in games], with_board=True))
        return
    wants = await ask.app.store.read(lambda db: people.preferences(db, ask.person.id))
    draft = board.channel_post(games[0], ask.app.clock, text_for=ask.person.id if wants.text_board else None)
    await ask.private(replace(draft, ping=()))


async def hint_at(ask: Ask, table: Table) -> None:
    turns.playing_seat(table, ask.person)
    if board.people_are_partners(table):
        raise Refusal(refusals.NO_HINTS)
    table = await arrive(ask, table)
    turns.seat_on_turn(table, ask.person)
    advice = await asyncio.get_running_loop().run_in_executor(ask.app.thinker, advise, table.dealt.turn_view)
    await ask.private(replies.hint(table, advice))


async def hint(ask: Ask) -> None:
    if table := await _one_game(ask, on_turn):
        await hint_at(ask, table)


async def retry_dm(ask: Ask, table: Table) -> None:
    def reopen(table: Table, _: Moment) -> None:
        turns.playing_seat(table, ask.person).inbox = Inbox.OPEN

    table, _ = await ask.act(table, reopen)
    await show_panel(ask, table, note=replies.TRYING_DM)
