"""Behind a lobby's Settings button: each current value and, for the host, the ways to change them."""

from bot.button_ids import Verb, button_id
from bot.tables.core.die import has_die
from bot.tables.people import lobby_seats
from bot.wording.game import cards
from bot.wording.game.house_rules import game_name, game_summary
from bot.wording.pages.our_rules import added_house_rules, board_length
from bot.wording.text import names
from bot.wording.text.draft import Draft, Entry, Menu, Row, button, lines
from bot.wording.text.language import N_, _
from bot.wording.text.options import LOBBY_OPTIONS, Value
from data.records import Table
from engine import GAMES, Rules, Shortcut
from engine.house_rules import rulebook

_STAR_HOLES = {
    "ace": Value(Shortcut.ACE, N_("Star holes and centre"), N_("Hop from star to star, or cut across")),
    "off": LOBBY_OPTIONS["shortcut"]["off"]._replace(label=N_("No star holes or centre")),
}


def _chosen(table: Table, name: str) -> object:
    """With a die, teams are only by request, and the shortcut is either on or off."""
    if has_die(table) and name == "teams":
        return bool(table.options.teams)
    return getattr(
        lobby_seats.rules_of(table) if has_die(table) and name == "shortcut" else table.options, name
    )


def _offered(table: Table) -> dict[str, dict[str, Value]]:
    plain = Rules(game=table.options.game)
    applies = {
        "one_board": table.venue.has_channel,
        "shortcut": plain.variant.has_centre,
        "draw": rulebook(plain).draws() and not has_die(table),
    }
    offered = {name: values for name, values in LOBBY_OPTIONS.items() if applies.get(name, True)}
    if has_die(table):
        offered |= {
            "shortcut": _STAR_HOLES,
            "teams": {each: offered["teams"][each] for each in ("yes", "no")},
        }
    return offered


def _current_values(table: Table) -> list[str]:
    return [
        f"**{_(label)}**: {_(description)}"
        for name, values in _offered(table).items()
        for value, label, description in values.values()
        if _chosen(table, name) == value
    ]


def _game_menu(table: Table) -> Menu:
    entries = tuple(
        Entry(game_name(each), each, game_summary(each), chosen=each == table.options.game) for each in GAMES
    )
    return Menu(_("Which game to play"), button_id(Verb.OPTION, table.id, "game"), entries)


def _option_menu(table: Table) -> Menu:
    entries = tuple(
        Entry(_(label), f"{name}={text}", _(description))
        for name, values in _offered(table).items()
        for text, (value, label, description) in values.items()
        if _chosen(table, name) != value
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


def settings(
    table: Table,
    *,
    may_change: bool,
    may_invite: bool = False,
    may_set_language: bool = False,
    note: str | None = None,
) -> Draft:
    rules, computers = lobby_seats.rules_of(table), len(table.seats) - len(table.people)
    how_to_play = button(_("How to play"), Verb.HELP, table.id)
    text = lines(
        note,
        "### " + _("This table's settings"),
        _("Players: {names}", names=names.listed(names.name(seat) for seat in table.seats))
        if table.seats
        else None,
        f"**{game_name(rules.game)}**: {game_summary(rules.game)}",
        *_current_values(table),
        board_length(rules),
        added_house_rules(rules) or _("House rules: none"),
        cards.changed(rules),
        None if may_change else "-# " + _("The host can change these."),
        "-# "
        + _("Posts are in the language that the players share. `/aggravation settings language` fixes one.")
        if may_set_language
        else None,
    )
    invite = (
        [Menu(_("Invite people"), button_id(Verb.INVITE, table.id), (), of_people=True)] if may_invite else []
    )
    if not may_change:
        return Draft(text, [[how_to_play], *invite])
    may_stand = table.venue.has_channel and table.seat_of(table.host_id)
    stand = [button(_("Host without playing"), Verb.STAND, table.id)] if may_stand else []
    add = (
        []
        if lobby_seats.is_full(table)
        else [button(_("Add computer"), Verb.ADD_COMPUTER, table.id, computers)]
    )
    is_quick = "quick" in rules.house
    quick = button(_("Full game") if is_quick else _("Quick game"), Verb.QUICK, table.id, not is_quick)
    return Draft(
        text,
        [
            _game_menu(table),
            [*add, quick, button(_("Our rules…"), Verb.OUR_RULES, table.id), *stand, how_to_play],
            *invite,
            _option_menu(table),
            *_remove_menu(table),
        ],
    )
