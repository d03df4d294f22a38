"""A channel's last rules, from which its next table starts."""

from contextlib import suppress
from dataclasses import fields, replace

from bot.tables.core.refusal import Refusal
from bot.tables.hosting import lobby
from data import servers
from data.records import Options, Table
from data.store import Db
from engine import HOUSE_RULES


def _as_choices(options: Options) -> lobby.Choices:
    chosen = {each.name: getattr(options, each.name) for each in fields(options) if each.name != "house"}
    return chosen | {name: name in options.house for name in HOUSE_RULES}


def remember(db: Db, table: Table, before: Options | None = None) -> None:
    """Given the table's options `before`, only what has changed: the rest may be older than the defaults."""
    if not table.venue.has_channel:
        return
    old = _as_choices(before).items() if before else ()
    chosen = dict(each for each in _as_choices(table.options).items() if each not in old)
    if chosen.keys() & {"game", "arm", "cards"}:
        # These make sense only together.
        chosen |= {"game": table.options.game, "arm": table.options.arm, "cards": table.options.cards}
    # A friendly is asked for each time, or the next game would go unrated unnoticed.
    chosen["friendly"] = False
    for channel_id in {table.venue.channel_id, table.venue.parent_id}:
        usual = lobby.usual_options(db, replace(table.venue, channel_id=channel_id))
        # These choices may need a game or a house rule that the channel no longer has.
        with suppress(Refusal):
            options = lobby.with_choices(usual, chosen)
            lobby.check_cards(options)
            servers.save_last_options(db, table.venue.server_id, channel_id, options)
