"""Short answers and questions."""

from collections.abc import Sequence
from dataclasses import replace

from bot.button_ids import Verb
from bot.tables.hosting import stopping
from bot.tables.hosting.choices import left_behind
from bot.tables.people import lobby_seats, presence
from bot.tables.play import menus
from bot.wording.game import history
from bot.wording.game.house_rules import game_name
from bot.wording.game.plays import action_label
from bot.wording.game.rules import DRAWS, PACES, house_titles, shortcut_name
from bot.wording.pages import our_rules, refusals
from bot.wording.screens import board, hand
from bot.wording.text import names
from bot.wording.text.draft import Button, Draft, Style, button, in_rows, lines, shortened
from bot.wording.text.language import _, ngettext, own_name
from bot.wording.text.options import LOBBY_OPTIONS
from data.records import Applicant, News, Seat, Status, Table
from data.servers import ServerSettings
from engine import Colour, Give
from engine.house_rules import rulebook


def tap_again() -> str:
    return _("I was too slow to open that. Please try again.")


def cancelled() -> str:
    return _("Nothing was changed.")


def paused() -> str:
    return _("Paused. `/aggravation resume` restarts the clock, with a full turn's time.")


def resumed() -> str:
    return _("The clock is running again.")


def automatic() -> str:
    return "⚡ " + _("I'll take turns like that for you. `/aggravation preferences` undoes it.")


def nudged() -> str:
    return "👋 " + _("I've given them a nudge.")


def trying_dm() -> str:
    return _("I'll try your DMs again now. If nothing arrives, they are still closed.")


def forgotten() -> str:
    return _("Done. Your records and preferences are deleted, and your past seats are anonymous.")


def refusal(text: str, table_id: int | None = None, *, with_die: bool = False) -> Draft:
    return Draft(text, [[board.own_view(table_id, with_die=with_die)]] if table_id else [])


def not_played(reason: str) -> str:
    return lines(f"🚫 {reason}", _("Nothing was played. Your plays are on the buttons below."))


def which_game(
    games: Sequence[tuple[Table, str | None]],
    *,
    fits_none: bool = False,
    opens: Verb = Verb.GO,
    reader_id: int | None = None,
) -> Draft:
    """A button for each game: it makes the choice whose code is given, or else opens the hand."""
    buttons: list[Button] = []
    for table, code in games:
        label = shortened(names.game_and_venue(table, reader_id), 44)
        choice = menus.find(table, code) if code else None
        if choice is None or isinstance(choice, menus.Group):
            buttons.append(button(label, opens, table.id))
        else:
            colour = choice.colour if isinstance(choice, Give) else table.dealt.turn
            label = f"{label}: {action_label(table.dealt.view(colour), choice, names.short_names(table))}"
            buttons.append(button(label, Verb.PICK, table.id, table.turns_played, colour, code))
    question = (
        _("That fits no play in any of your games. See your plays in which?")
        if fits_none
        else _("Which game?")
    )
    return Draft(question, in_rows(buttons))


def which_table(tables: Sequence[Table], command: str, *options: str, reader_id: int | None = None) -> Draft:
    buttons = [
        button(
            shortened(names.game_and_venue(table, reader_id), 80), Verb.COMMAND, table.id, command, *options
        )
        for table in tables
    ]
    return Draft(_("{command}: which game?", command=f"`/aggravation {command}`"), in_rows(buttons))


def by_dm_instead(text: str) -> Draft:
    return Draft(text, [[button(_("Play by DM"), Verb.NEW_BY_DM, style=Style.MAIN)]])


def greeting() -> Draft:
    text = _(
        "Hello! I host **Aggravation**, the marble race played with cards or a die, for two to six. "
        "Tap below, or type `/aggravation new` in any channel."
    )
    return Draft(f"👋 {text}", [[button(_("Open a game"), Verb.NEW, style=Style.MAIN)]])


def knock() -> str:
    return _("Finding you a seat…")


def seated_by_dm(table: Table) -> str:
    return _("You have a seat at {game}. I've sent it to you by DM.", game=names.linked_game(table))


def asked_by_dm(*, with_die: bool = False) -> str:
    if with_die:
        return _("I've asked the host. If they let you in, the game will come by DM.")
    return _("I've asked the host. If they let you in, your cards will come by DM.")


def declined() -> str:
    return _("Another time, then. You can still tap **Join** while the lobby is open.")


def seated(table: Table, seat: Seat) -> str:
    """In a lobby, a colour that they didn't ask for changes as others come."""
    if table.game is None and seat.colour_wish is None:
        return _("You're in. The colours are settled when the game starts.")
    return _("You're in, as {colour}.", colour=f"{names.DOTS[seat.colour]} **{names.colour(seat.colour)}**")


def cannot_see(user_ids: Sequence[int]) -> str:
    return _(
        "Not invited, because they can't see this channel: {people}. Try one that they can see.",
        people=names.listed(f"<@{each}>" for each in user_ids),
    )


def opened_in_thread(thread_id: int) -> str:
    return _("A table of Aggravation is open in {thread}. Come and join!", thread=f"<#{thread_id}>")


def thread_name(table_id: int) -> str:
    # Not the host's name, which forget-me could not take back.
    return _("Aggravation table {number}", number=table_id % 1000)


def rematch_opened(table: Table) -> str:
    return _("The rematch's lobby is open in {channel}.", channel=f"<#{table.venue.channel_id}>")


def left(table: Table, user_id: int) -> str:
    past = table.participant(user_id)
    is_loss = past is not None and past.forfeited and past.has_played
    if table.status is Status.LOBBY:
        return _("You've left the table.")
    if table.status is Status.ENDED:
        return lines(
            _("You've left, and the table has closed."), _("It counts as a loss.") if is_loss else None
        )
    if table.night:
        return _(
            "You've left, so this round scores nothing. "
            "To play any later one, tap **Join** on the night's post."
        )
    if is_loss:
        return _(
            "You've left, and a computer has your seat. "
            "It counts as a loss unless you take it back with `/aggravation join`."
        )
    return _(
        "You've left, and a computer has your seat. It isn't a loss, and `/aggravation join` takes it back."
    )


def replaced(table: Table, colour: Colour, heir_id: int | None) -> Draft:
    """In public, and with a ping: the person replaced may have no DM to be told in."""
    idler_id = next(each.user_id for each in reversed(table.notices) if each.news is News.REPLACED)
    past = table.participant(idler_id)
    told = f"<@{idler_id}>: {hand.replaced(table, past)}" if past else None
    ping = (past.user_id,) if past else ()
    if table.status is Status.ENDED:
        return Draft(told or "", ping=ping)
    if heir_id is None:
        offer = _(
            "A computer now plays {colour}. Someone new can ask for it with `/aggravation join`.",
            colour=names.colour(colour),
        )
        return Draft(lines(offer, told), ping=ping)
    offer = _(
        "{person}, {colour}'s seat is yours if you want it: use `/aggravation join` within a day.",
        person=f"<@{heir_id}>",
        colour=names.colour(colour),
    )
    return Draft(lines(offer, told), ping=(heir_id, *ping))


def replaced_by_dm(table: Table, colour: Colour, heir_id: int | None = None) -> str:
    if heir_id:
        return _(
            "{colour}'s seat is kept for {person} for a day. "
            "I haven't told them, so send them this: {command}",
            colour=names.colour(colour),
            person=f"<@{heir_id}>",
            command=history.join_command(table),
        )
    return _(
        "A computer now plays {colour}. Someone new can ask for the seat with {command}.",
        colour=names.colour(colour),
        command=history.join_command(table),
    )


def pace_set(table: Table) -> str:
    return _("The pace is now: {pace}.", pace=_(PACES[table.options.pace]))


def application_answered(applicant: Applicant, admitted: bool) -> str:
    name = names.escaped(applicant.name)
    if admitted:
        return _("**{name}** now plays {colour}.", name=name, colour=names.colour(applicant.colour))
    return _("The host turned down **{name}**'s request.", name=name)


def confirm_end(table: Table, way: stopping.Way, user_id: int, now: float) -> Draft:
    needed, cancel = stopping.votes_needed(table), button(_("Keep playing"), Verb.CANCEL)
    if way is stopping.Way.END:
        yes = button(_("Yes, end it"), Verb.END, table.id, style=Style.DANGER)
        return Draft(_("End this game for everyone? It can't be resumed."), [[yes, cancel]])
    is_held_up = any(presence.is_idle(table, seat, now) for seat in table.people if seat.user_id != user_id)
    if way is stopping.Way.VOTE:
        vote = button(_("Yes, vote to end it"), Verb.END, table.id, way, style=Style.DANGER)
        return Draft(
            ngettext(
                "Vote to end this game? It takes {count} vote.",
                "Vote to end this game? It takes {count} votes.",
                needed,
            ),
            [[vote, cancel]],
        )
    resigning = _("This game is rated, so ending it on your own is **resigning**: it counts as your loss.")
    voting = ngettext(
        "Or call a vote, and with {count} vote it ends with no result.",
        "Or call a vote, and with {count} votes it ends with no result.",
        needed,
    )
    return Draft(
        lines(
            f"{resigning} {voting}",
            _("To go on without an idle player, use `/aggravation replace`.") if is_held_up else None,
        ),
        [
            [
                button(_("Resign"), Verb.END, table.id, way, style=Style.DANGER),
                button(_("Vote to end"), Verb.END, table.id, stopping.Way.VOTE),
                cancel,
            ]
        ],
    )


def ended_or_voted(table: Table) -> str:
    return (
        _("The game has ended.")
        if table.status is Status.ENDED
        else _("Your vote is counted, and stands for a day.")
    )


def confirm_forget(user_id: int) -> Draft:
    return Draft(
        _(
            "Delete everything I store about you, in every server? You leave your tables, your wins, "
            "ratings and "
            "preferences go, and your past seats become anonymous. This can't be undone."
        ),
        [
            [
                button(_("Yes, forget me"), Verb.FORGET, user_id, style=Style.DANGER),
                button(_("Cancel"), Verb.CANCEL),
            ]
        ],
    )


def _allowed_channels(settings: ServerSettings, before: ServerSettings) -> str:
    if settings.channel_ids:
        return _("**Channels:** {channels}", channels=refusals.channels(settings.channel_ids))
    if settings.channels_deleted:
        return _(
            "**Channels:** ⚠️ none, since those allowed were deleted. Use `allow_channel`, or `all_channels`."
        )
    if before.channel_ids:
        return _(
            "**Channels:** any. ⚠️ The list is now empty, so games may be opened anywhere. "
            "`allow_channel` limits them again."
        )
    return _("**Channels:** any")


def server_settings(
    settings: ServerSettings, before: ServerSettings, daily_channel: int | None = None
) -> Draft:
    options = settings.options
    rules = lobby_seats.rules_for(options, [])
    shown = replace(options, teams=bool(options.teams)) if rules.variant.has_die else options
    chosen = [
        _(next(each.label for each in LOBBY_OPTIONS[name].values() if each.value == getattr(shown, name)))
        for name in ("teams", "board", "level", "one_board")
    ]
    chosen.append(_(PACES[options.pace]))
    chosen.append(shortcut_name(rules))
    if rulebook(rules).draws() and not rules.variant.has_die:
        chosen.append(_(DRAWS[options.draw]))
    dropped = left_behind(before.options, {"game": options.game})
    return Draft(
        lines(
            our_rules.left_behind(*dropped) if dropped else None,
            "## " + _("This server's settings"),
            _("**New tables:** {options}", options=" · ".join([game_name(options.game), *chosen])),
            house_titles(options.house),
            _allowed_channels(settings, before),
            _("**A thread for each game:** yes") if settings.threads else _("**A thread for each game:** no"),
            _("**Old boards:** kept") if settings.keep_boards else _("**Old boards:** removed"),
            _("**Daily deal:** posted in {channel}", channel=f"<#{daily_channel}>")
            if daily_channel
            else None,
            f"🌐 {own_name(settings.language)}" if settings.language else None,
            "-# " + _("Change these with the options of `/aggravation settings`; `reset` undoes one."),
        )
    )
