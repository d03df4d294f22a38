"""Changes that reach many tables at once: a person's, a channel's or a server's."""

from collections.abc import Mapping
from dataclasses import replace

from bot.tables import deadlines, seats, turns
from bot.tables.moment import Moment
from bot.tables.service import Tables
from data import people, posts, retention, servers, tables
from data.posts import Post
from data.records import Ending, Inbox, News, Pause, Preferences, Status, Table


async def set_preferences(service: Tables, user_id: int, changes: Mapping[str, bool]) -> Preferences:
    def save(moment: Moment) -> list[int]:
        people.save_preferences(
            moment.db, user_id, replace(people.preferences(moment.db, user_id), **changes)
        )
        return [table.id for table in tables.seating(moment.db, user_id)]

    def copy_to_seat(table: Table, moment: Moment) -> None:
        if seat := table.seat_of(user_id):
            seat.preferences = people.preferences(moment.db, user_id)
            if changes.get("dms"):
                seat.inbox = Inbox.OPEN

    if changes:
        await service.change_all(save, copy_to_seat)
    return await service.store.read(lambda db: people.preferences(db, user_id))


async def forget(service: Tables, user_id: int) -> list[Post]:
    """Delete all that is stored about a person. Returns their DMs that still show a live hand."""
    live_hands: list[Post] = []

    def select(moment: Moment) -> list[int]:
        people.delete(moment.db, user_id)
        return tables.ids_naming(moment.db, user_id)

    def anonymise(table: Table, moment: Moment) -> None:
        post = posts.of_table(moment.db, table.id).get(user_id)
        posts.delete(moment.db, table.id, user_id)
        if seat := table.seat_of(user_id):
            if table.status is Status.ENDED:
                seat.user_id, seat.name, seat.preferences, seat.anonymous = None, "", Preferences(), True
            else:
                live_hands.extend([post] if post else [])
                seats.vacate(table, moment, seat, News.LEFT)
        table.participants = [each for each in table.participants if each.user_id != user_id]
        table.applicants = [each for each in table.applicants if each.user_id != user_id]
        for each in table.seats:
            if each.promised_to == user_id:
                each.promised_to = None
        if table.host_id == user_id:
            table.host_id = None
        # Again, because leaving may have ended a game and recorded its loss.
        people.delete(moment.db, user_id)

    await service.change_all(select, anonymise)
    await service.store.scrub()
    return live_hands


async def channel_deleted(service: Tables, server_id: int, channel_id: int) -> None:
    await service.change_all(
        lambda moment: tables.open_ids_under_channel(moment.db, server_id, channel_id),
        lambda table, moment: turns.end(table, moment, Ending.CHANNEL_DELETED),
    )


async def server_left(service: Tables, server_id: int) -> None:
    """Hold the server's games, in case the bot is invited back."""

    def select(moment: Moment) -> list[int]:
        servers.mark_removed(moment.db, server_id, moment.wall)
        return tables.open_ids_in_server(moment.db, server_id)

    await service.change_all(select, lambda table, _: deadlines.stop_clock(table, Pause.BOT_REMOVED))


async def server_joined(service: Tables, server_id: int) -> None:
    def select(moment: Moment) -> list[int]:
        servers.mark_present(moment.db, server_id)
        return tables.open_ids_in_server(moment.db, server_id)

    def wake(table: Table, moment: Moment) -> None:
        if table.pause is Pause.BOT_REMOVED:
            deadlines.restart_clock(table, moment)

    await service.change_all(select, wake)


async def match_servers(service: Tables, present: set[int]) -> None:
    """Catch up with servers that added or removed the bot while it was down."""
    for server_id, was_present in (await service.store.read(servers.presence)).items():
        if was_present != (server_id in present):
            await (server_left if was_present else server_joined)(service, server_id)


async def purge(service: Tables) -> None:
    while await service.transact(lambda moment: retention.purge_some(moment.db, moment.wall), durable=False):
        pass
    # Also finishes a `forget` whose own scrub a backup held up.
    await service.store.scrub()
