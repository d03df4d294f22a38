"""Changes that reach many tables at once: a person's, a channel's or a server's."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from bot.tables import deadlines, seats, turns
from bot.tables.moment import Moment
from bot.tables.service import Tables
from data import heartbeat, people, posts, retention, servers, tables
from data.posts import Post, Shown
from data.records import Call, Ending, Inbox, News, Notice, Pause, Preferences, Status, Table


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
        live_hands.clear()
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
        table.forgot_someone |= table.participant(user_id) is not None
        table.notices = [
            replace(each, user_id=None) if each.user_id == user_id else each for each in table.notices
        ]
        for sitting in table.sittings:
            if sitting.user_id == user_id:
                sitting.user_id = None
        table.end_votes.pop(user_id, None)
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
    def select(moment: Moment) -> list[int]:
        settings = servers.settings(moment.db, server_id)
        if channel_id in settings.channel_ids:
            left = settings.channel_ids - {channel_id}
            servers.save_settings(
                moment.db, server_id, replace(settings, channel_ids=left, channels_deleted=not left)
            )
        return tables.open_ids_under_channel(moment.db, server_id, channel_id)

    await service.change_all(select, lambda table, moment: turns.end(table, moment, Ending.CHANNEL_DELETED))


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


async def match_servers(
    service: Tables, present: set[int], concerns: Callable[[int], bool] = lambda server_id: True
) -> None:
    """Catch up with servers that added or removed the bot unheard. `concerns` limits it to one shard's."""
    for server_id, was_present in (await service.store.read(servers.presence)).items():
        if concerns(server_id) and was_present != (server_id in present):
            await (server_left if was_present else server_joined)(service, server_id)


async def match_allowed_channels(
    service: Tables, channels_of: Callable[[int], Collection[int] | None]
) -> None:
    """Catch up with allowed channels deleted unheard. `channels_of` gives None where it doesn't know."""
    for server_id, allowed in (await service.store.read(servers.allowed_channels)).items():
        if (existing := channels_of(server_id)) is not None:
            for channel_id in allowed.difference(existing):
                await channel_deleted(service, server_id, channel_id)


async def announce_restore(service: Tables) -> None:
    """After a backup is restored, Discord shows turns that are gone, so post everything afresh."""

    def select(moment: Moment) -> list[int]:
        return tables.open_ids(moment.db) if heartbeat.take_restored(moment.db) else []

    def announce(table: Table, moment: Moment) -> None:
        for audience, post in posts.of_table(moment.db, table.id).items():
            if table.seat_of(audience):
                posts.save(moment.db, table.id, audience, replace(post, shown=Shown(), pending=None))
        if table.status is Status.LOBBY:
            turns.call(table, Call.TURN)
            return
        for seat in table.people:
            seat.plays_by_dm = False
        table.notices = [*table.notices, Notice(News.RESTORED, table.dealt.turn, table.turns_played)]
        turns.begin_turn(table, moment)

    await service.change_all(select, announce)


async def purge(service: Tables) -> None:
    while await service.transact(lambda moment: retention.purge_some(moment.db, moment.wall), durable=False):
        pass
    # Also finishes a `forget` whose own scrub a backup held up.
    await service.store.scrub()
