"""Behind a lobby's Settings button: each current value and, for the host, the ways to change them."""

from bot.button_ids import Verb, button_id
from bot.tables import seating
from bot.wording import names
from bot.wording.draft import Draft, Entry, Menu, Row, button, lines
from bot.wording.house_rules import HOUSE_WORDING, house_wording
from bot.wording.language import _
from bot.wording.options import LOBBY_OPTIONS
from bot.wording.rules import house_titles
from data.records import Options, Table


def current_values(options: Options) -> list[str]:
    return [
        f"**{_(label)}**: {_(description)}"
        for name, values in LOBBY_OPTIONS.items()
        for value, label, description in values.values()
        if getattr(options, name) == value
    ]


def _option_menu(table: Table) -> Menu:
    entries = tuple(
        Entry(_(label), f"{name}={text}", _(description))
        for name, values in LOBBY_OPTIONS.items()
        for text, (value, label, description) in values.items()
        if getattr(table.options, name) != value
    )
    return Menu(_("Change an option"), button_id(Verb.OPTION, table.id), entries)


def _remove_menu(table: Table) -> list[Row]:
    entries = {
        str(seat.user_id or seat.level): (names.plain_name(seat), names.colour(seat.colour))
        for seat in table.seats
        if seat.user_id != table.host_id
    }
    options = tuple(Entry(label, value, colour) for value, (label, colour) in entries.items())
    return [Menu(_("Remove a player"), button_id(Verb.REMOVE, table.id), options)] if options else []


def settings(table: Table, *, may_change: bool) -> Draft:
    chosen, computers = table.options.house, len(table.seats) - len(table.people)
    how_to_play = button(_("How to play"), Verb.HELP, table.id)
    text = lines(
        "### " + _("This table's settings"),
        _("Players: {names}", names=names.listed(names.name(seat) for seat in table.seats)),
        *current_values(table.options),
        house_titles(chosen) or _("House rules: none"),
        None if may_change else "-# " + _("The host can change these."),
    )
    if not may_change:
        return Draft(text, [[how_to_play]])
    add = (
        [] if seating.is_full(table) else [button(_("Add computer"), Verb.ADD_COMPUTER, table.id, computers)]
    )
    quick = button(
        _("Full game") if "quick" in chosen else _("Quick game"), Verb.QUICK, table.id, "quick" not in chosen
    )
    wordings = {name: house_wording(name) for name in HOUSE_WORDING}
    house = tuple(Entry(each.title, name, each.summary, name in chosen) for name, each in wordings.items())
    return Draft(
        text,
        [
            [*add, quick, how_to_play],
            _option_menu(table),
            Menu(_("House rules"), button_id(Verb.HOUSE_RULES, table.id), house, several=True),
            *_remove_menu(table),
        ],
    )
