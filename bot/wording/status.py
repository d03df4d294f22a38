"""Lines about a table's state that several kinds of message share."""

from bot.tables import stopping
from bot.tables.clock import Clock
from data.records import Table


def votes(table: Table, clock: Clock) -> str | None:
    count = len(stopping.votes(table, clock.now()))
    if not count:
        return None
    return f"🗳️ Votes to stop: {count} of {stopping.votes_needed(table)}. `/aggravation end` adds yours."


def channel_refuses(table: Table) -> str | None:
    if not table.channel_refuses:
        return None
    if table.venue.channel_id != table.venue.parent_id:
        return (
            "⚠️ I can't post the board in this game's thread. If it is private, mention me there once. "
            "Otherwise ask a moderator to unlock it and allow me **Send Messages in Threads**. "
            "The game is safe."
        )
    return (
        "⚠️ I can't post the board in this game's channel. Ask a moderator to allow me **View Channel**, "
        "**Send Messages** and **Attach Files** there, and **Connect** if it is a voice channel. "
        "The game is safe."
    )
