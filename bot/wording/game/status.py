"""Lines about a table's state that several kinds of message share."""

from bot.tables.core.clock import Clock
from bot.tables.hosting import stopping
from bot.tables.timing import countdown
from bot.wording.text import names
from bot.wording.text.language import _
from data.records import Call, Table


def votes(table: Table, clock: Clock) -> str | None:
    count = len(stopping.votes(table, clock.now()))
    if not count:
        return None
    return "🗳️ " + _(
        "Votes to stop: {votes} of {needed}. `/aggravation end` adds yours.",
        votes=count,
        needed=stopping.votes_needed(table),
    )


def for_the_host(table: Table, clock: Clock) -> str | None:
    host, wait = f"<@{table.host_id}>", table.wait_for(table.host_id, Call.HOST)
    if wait and (ends := countdown.deadline(wait, clock.now(), clock.wall())):
        return "🔔 " + _(
            "{host}, the table needs its host. Otherwise another player may take over {when}.",
            host=host,
            when=names.when(ends),
        )
    if not (table.waits_about(Call.NEWCOMER) and table.venue.has_channel):
        return None
    host = f"<@{table.waits_about(Call.NEWCOMER)[0].user_id}>"
    if table.game:
        return "🔔 " + _("{host}, someone has asked for a seat.", host=host)
    return "🔔 " + _("{host}, everyone who was invited has answered.", host=host)


def channel_refuses(table: Table) -> str | None:
    if not table.channel_refuses:
        return None
    if table.venue.channel_id != table.venue.parent_id:
        return "⚠️ " + _(
            "I can't post the board in this game's thread. If it is private, mention me there once. "
            "Otherwise ask a moderator to unlock it and allow me **Send Messages in Threads**. "
            "The game is safe."
        )
    return "⚠️ " + _(
        "I can't post the board in this game's channel. Ask a moderator to allow me **View Channel**, "
        "**Send Messages** and **Attach Files** there, and **Connect** if it is a voice channel. "
        "The game is safe."
    )
