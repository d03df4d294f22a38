"""Changes that reach many tables at once: a person's, a channel's or a server's."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from bot.tables.core.transaction import Transaction
from bot.tables.daily.deals import day_of
from bot.tables.hosting import hosts, invitations, substitutions
from bot.tables.nights import planning
from bot.tables.people import news, roster
from bot.tables.play import turns
from bot.tables.runtime.service import Tables
from bot.tables.timing import alerts, turn_clock
from data import daily, heartbeat, nights, people, posts, retention, servers, tables
from data.posts import Post, Shown
from data.records import Call, Ending, News, Pause, Preferences, Seat, Status, Table


async def set_preferences(service: Tables, user_id: int, changes: Mapping[str, Any]) -> Preferences:
    def save(txn: Transaction) -> list[int]:
        people.save_preferences(txn.db, user_id, replace(people.preferences(txn.db, user_id), **changes))
        return tables.open_ids_naming(txn.db, user_id)

    def copy_to_seat(table: Table, txn: Transaction) -> None:
        substitutions.adopt_preferences(table, txn, user_id)
        if changes.get("dms") and (seat := table.seat_of(user_id)):
            alerts.try_dms_again(seat)

    if changes:
        await service.change_all(save, copy_to_seat)
    return await service.read(people.preferences, user_id)


async def forget(service: Tables, user_id: int) -> list[Post]:
    """Delete all that is stored about a person. Returns their DMs that still show a live hand."""
    live_hands: list[Post] = []

    def select(txn: Transaction) -> list[int]:
        live_hands.clear()
        planning.forget(txn, user_id)
        people.delete(txn.db, user_id)
        return tables.ids_naming(txn.db, user_id)

    def anonymise(table: Table, txn: Transaction) -> None:
        post = posts.of_table(txn.db, table.id).get(user_id)
        posts.delete(txn.db, table.id, user_id)
        if post and table.status is not Status.ENDED and table.seat_of(user_id):
            live_hands.append(post)
        substitutions.forget(table, txn, user_id)
        hosts.step_down(table, user_id)
        for owner in (roster, news, invitations):
            owner.forget(table, user_id)
        # Again, because leaving may have ended a game and recorded its loss.
        people.delete(txn.db, user_id)

    await service.change_all(select, anonymise)
    await service.store.scrub()
    return live_hands


async def channel_deleted(service: Tables, server_id: int, channel_id: int) -> None:
    def select(txn: Transaction) -> list[int]:
        settings = servers.settings(txn.db, server_id)
        if channel_id in settings.channel_ids:
            left = settings.channel_ids - {channel_id}
            servers.save_settings(
                txn.db, server_id, replace(settings, channel_ids=left, channels_deleted=not left)
            )
        return tables.open_ids_under_channel(txn.db, server_id, channel_id)

    await service.change_all(select, lambda table, txn: turns.end(table, txn, Ending.CHANNEL_DELETED))


async def server_left(service: Tables, server_id: int) -> None:
    """Hold the server's games, in case the bot is invited back."""

    def select(txn: Transaction) -> list[int]:
        servers.mark_removed(txn.db, server_id, txn.wall)
        return tables.open_ids_in_server(txn.db, server_id)

    await service.change_all(select, lambda table, _: turn_clock.stop_clock(table, Pause.BOT_REMOVED))


async def server_joined(service: Tables, server_id: int) -> None:
    def select(txn: Transaction) -> list[int]:
        servers.mark_present(txn.db, server_id)
        return tables.open_ids_in_server(txn.db, server_id)

    def wake(table: Table, txn: Transaction) -> None:
        if table.pause is Pause.BOT_REMOVED:
            turn_clock.restart_clock(table, txn)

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

    def select(txn: Transaction) -> list[int]:
        if not heartbeat.take_restored(txn.db):
            return []
        nights.doubt_posts(txn.db)
        daily.doubt_posts(txn.db, day_of(txn.wall))
        return tables.open_ids(txn.db)

    def announce(table: Table, txn: Transaction) -> None:
        for audience, post in posts.of_table(txn.db, table.id).items():
            if table.seat_of(audience):
                posts.save(txn.db, table.id, audience, replace(post, shown=Shown(), pending=None))
        if table.status is Status.LOBBY:
            alerts.ask_for_post(table, Call.TURN)
            return
        for seat in table.people:
            alerts.note_playing_by_dm(seat, False)
        news.add_notice(table, News.RESTORED, Seat(table.dealt.turn))
        turn_clock.begin_turn(table, txn)

    await service.change_all(select, announce)


async def purge(service: Tables) -> None:
    while await service.transact(lambda txn: retention.purge_some(txn.db, txn.wall), durable=False):
        pass
    # Also finishes a `forget` whose own scrub a backup held up.
    await service.store.scrub()
