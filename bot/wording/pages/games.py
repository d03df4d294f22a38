"""A person's list of games, and a server's open tables."""

from collections.abc import Sequence

from bot.button_ids import Verb
from bot.wording.text import names
from bot.wording.text.draft import MAX_TEXT, MOST_ROWS, Draft, Style, button, fits, lines, packed
from bot.wording.text.language import _, ngettext
from data.records import Table


def _state(table: Table, user_id: int) -> str:
    if table.game is None:
        return ngettext("lobby, {count} player", "lobby, {count} players", len(table.seats))
    if table.awaits(user_id):
        return f"**{_('Your turn')}**"
    return (
        _("paused") if table.pause else _("waiting for {name}", name=names.name(table.seat(table.to_act[0])))
    )


def _where(table: Table) -> str:
    return f"<#{table.venue.channel_id}>" if table.venue.has_channel else _("by DM")


def list_of_games(
    mine: Sequence[Table], user_id: int, nearby: Sequence[Table] | None = None, note: str = ""
) -> Draft:
    """`nearby` has the server's other tables, and is None outside a server that the bot is in."""
    own = [
        f"{names.escaped(names.game_to_choose(each, user_id))} · {_where(each)} · {_state(each, user_id)}"
        for each in mine
    ]
    others = [f"{_where(each)} · {_state(each, user_id)}" for each in nearby or ()]
    told = [
        "### " + _("Your games"),
        *(own or [_("You have none open.")]),
        *(["### " + _("Open in this server"), *others] if others else []),
    ]
    while not fits(lines(note, *told), MAX_TEXT - 2):
        told[-2:] = ["…"]
    buttons = [
        button(
            names.game_to_choose(each, user_id),
            Verb.GO,
            each.id,
            style=Style.GOOD if each.awaits(user_id) else Style.PLAIN,
        )
        for each in mine
    ]
    if not mine:
        buttons = [
            button(_("Play by DM"), Verb.NEW_BY_DM) if nearby is None else button(_("Open a game"), Verb.NEW)
        ]
    return Draft(lines(note, *told), packed(buttons, MOST_ROWS))


def no_turn_anywhere() -> str:
    return _("It isn't your turn in any of your games. I'll tell you when it is.")
