"""What **More** opens from a hand: help, and those of the table's actions that are open to this player."""

from bot.button_ids import Verb, button_id
from bot.tables.core.transaction import Person
from bot.tables.hosting import hosts, open_actions
from bot.tables.play import turns
from bot.wording.game.rules import summary
from bot.wording.text import names
from bot.wording.text.draft import Button, Draft, Entry, Menu, Row, Style, button, lines
from bot.wording.text.language import _, pgettext
from bot.wording.text.options import COMMANDS, LOBBY_OPTIONS
from data.records import Table


def more_button(table: Table) -> Button:
    return button(pgettext("button", "More"), Verb.MORE, table.id)


def _paces(table: Table) -> Menu:
    entries = tuple(
        Entry(_(each.label), name, _(each.description), chosen=each.value is table.options.pace)
        for name, each in LOBBY_OPTIONS["pace"].items()
    )
    return Menu(_(COMMANDS["pace"]), button_id(Verb.COMMAND, table.id, "pace"), entries)


def overview(table: Table, person: Person, now: float, channel_id: int | None) -> Draft:
    seat = turns.playing_seat(table, person)
    own = [
        button(pgettext("button", "Help"), Verb.HELP, table.id),
        button(_("Preferences"), Verb.PREFERENCES),
    ]
    if seat.tip and seat.preferences.tips:
        own.append(button(_("Turn tips off"), Verb.PREFER, "tips", False))
    running = []
    if not (table.pause or table.night):
        running.append(button(pgettext("button", "Pause"), Verb.COMMAND, table.id, "pause"))
    elif open_actions.may_resume(table, person):
        running.append(button(pgettext("button", "Resume"), Verb.RESUME, table.id))
    running.append(button(_("Leave the game…"), Verb.MORE, table.id, "leave"))
    if not table.night:
        running.append(button(_("End the game…"), Verb.COMMAND, table.id, "end"))
    replacing = [
        button(_("Replace {name}", name=idler.name), Verb.COMMAND, table.id, "replace", idler.user_id, 0)
        for idler in open_actions.replaceable(table, person, now, channel_id)
    ]
    rows: list[Row] = [row for row in (own, running, replacing) if row]
    if hosts.may_host(table, person, now) and not table.night:
        rows.append(_paces(table))
    about = summary(table.dealt.position.rules, table.options.pace)
    return Draft(lines(names.linked_game(table), f"-# {about}"), rows)


def confirm_leaving(table: Table) -> Draft:
    answers = [
        button(_("Yes, leave"), Verb.COMMAND, table.id, "leave", style=Style.DANGER),
        button(_("Keep playing"), Verb.CANCEL),
    ]
    question = _("Give up your seat in {game}? It can count as a loss.", game=names.of_game(table))
    return Draft(
        lines(question, _("You would score nothing for this round.") if table.night else None), [answers]
    )
