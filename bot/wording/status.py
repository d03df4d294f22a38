"""Lines about a table's state that several kinds of message share."""

from bot.tables import stopping
from bot.tables.clock import Clock
from bot.wording.language import _
from data.records import Table


def votes(table: Table, clock: Clock) -> str | None:
    count = len(stopping.votes(table, clock.now()))
    if not count:
        return None
    return "🗳️ " + _(
        "Votes to stop: {votes} of {needed}. `/aggravation end` adds yours.",
        votes=count,
        needed=stopping.votes_needed(table),
    )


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
