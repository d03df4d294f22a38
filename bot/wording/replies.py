"""Short answers and questions."""

from collections.abc import Sequence
from dataclasses import asdict

from bot.button_ids import Verb
from bot.tables import menus, presence, stopping
from bot.wording import hand, names, refusals
from bot.wording.draft import Button, Draft, Style, button, in_rows, lines, shortened
from bot.wording.hints import hint_reason
from bot.wording.options import LOBBY_OPTIONS, PREFERENCES
from bot.wording.plays import action_label
from bot.wording.rules import DRAWS, PACES, SHORTCUTS, house_titles
from data.records import Applicant, News, Preferences, Status, Table
from data.servers import ServerSettings
from engine import Colour
from engine.players import Advice

CANCELLED = "Nothing was changed."
PAUSED = "Paused. `/aggravation resume` restarts the clock, with a full turn's time."
RESUMED = "The clock is running again."
TRYING_DM = "I'll try your DMs again now. If nothing arrives, they are still closed."
FORGOTTEN = "Done. Your records and preferences are deleted, and your past seats are anonymous."
NO_GAME_TO_COMPLETE = "You aren't playing in a game here"
PLAY_INSTEAD = "You have a play, so you can't discard: use /play"
AWAITING_START = "Waiting for the host to start the game"
AWAITING_EVERYWHERE = "Waiting for other players in all your games"
DONE = "Done."
_MOST_PLAYS_LISTED = 8


def refusal(text: str, table_id: int | None = None) -> Draft:
    rows = [[button("Play / My hand", Verb.HAND, table_id, style=Style.MAIN)]] if table_id else []
    return Draft(text, rows)


def with_legal_plays(reason: str, table: Table) -> str:
    view = table.dealt.turn_view
    if len(view.actions) > _MOST_PLAYS_LISTED:
        return f"🚫 {reason}\nNothing was played. Your plays are on the buttons below."
    labels = "; ".join(
        action_label(view, action) for action in sorted(view.actions, key=lambda each: each.rank)
    )
    return f"🚫 {reason}\nNothing was played. You can: {labels}."


def awaiting(table: Table) -> str:
    seat = table.seat(table.dealt.turn)
    return f"Waiting for {names.plain_name(seat)} ({seat.colour.label})"


def which_game(
    games: Sequence[tuple[Table, str | None]], *, fits_none: bool = False, with_board: bool = False
) -> Draft:
    """A button for each game: it makes the choice whose code is given, or else opens the hand."""
    buttons: list[Button] = []
    for table, code in games:
        label = shortened(names.plain_venue(table.venue), 44)
        choice = menus.find(table, code) if code else None
        if choice is None or isinstance(choice, menus.Group):
            buttons.append(button(label, Verb.SHOW if with_board else Verb.HAND, table.id))
        else:
            label = f"{label}: {action_label(table.dealt.turn_view, choice)}"
            buttons.append(button(label, Verb.PICK, table.id, table.turns_played, table.dealt.turn, code))
    question = (
        "That fits no play in any of your games. See your plays in which?" if fits_none else "Which game?"
    )
    return Draft(question, in_rows(buttons))


def which_table(tables: Sequence[Table], command: str, *options: str) -> Draft:
    buttons = [
        button(shortened(names.plain_venue(table.venue), 80), Verb.COMMAND, table.id, command, *options)
        for table in tables
    ]
    return Draft(f"`/aggravation {command}`: which game?", in_rows(buttons))


def hint(table: Table, advice: Advice) -> Draft:
    label = action_label(table.dealt.turn_view, advice.action)
    arguments = (table.id, table.turns_played, table.dealt.turn, menus.code(table, advice.action))
    return Draft(
        f"💡 **{label}**\n{hint_reason(advice)}", [[button(label, Verb.PICK, *arguments, style=Style.MAIN)]]
    )


def seated(colour: Colour) -> str:
    return f"You're in, as {names.DOTS[colour]} **{colour.label}**."


def opened_in_thread(thread_id: int) -> str:
    return f"A table of Aggravation is open in <#{thread_id}>. Come and join!"


def thread_name(table_id: int) -> str:
    # Not the host's name, which forget-me could not take back.
    return f"Aggravation table {table_id % 1000}"


def rematch_opened(table: Table) -> str:
    return f"The rematch's lobby is open in <#{table.venue.channel_id}>."


def left(table: Table, user_id: int) -> str:
    past = table.participant(user_id)
    is_loss = past is not None and past.forfeited and past.has_played
    if table.status is Status.LOBBY:
        return "You've left the table."
    if table.status is Status.ENDED:
        return lines("You've left, and the table has closed.", "It counts as a loss." if is_loss else None)
    if is_loss:
        return (
            "You've left, and a computer has your seat. "
            "It counts as a loss unless you take it back with `/aggravation join`."
        )
    return (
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
        offer = f"A computer now plays {colour.label}. Someone new can ask for it with `/aggravation join`."
        return Draft(lines(offer, told), ping=ping)
    offer = (
        f"<@{heir_id}>, {colour.label}'s seat is yours if you want it: use `/aggravation join` within a day."
    )
    return Draft(lines(offer, told), ping=(heir_id, *ping))


def pace_set(table: Table) -> str:
    return f"The pace is now {table.options.pace}: {PACES[table.options.pace]}."


def application(table: Table, applicant: Applicant) -> Draft:
    host = table.seat_of(table.host_id)
    warning = (
        "⚠️ Someone who saw a hand in this game has had their data deleted, "
        "so I can't tell whether this is them. "
        "If it is, they know another player's cards."
    )
    answers = [
        button("Yes, let them in", Verb.ADMIT, table.id, applicant.user_id, True, style=Style.GOOD),
        button("No", Verb.ADMIT, table.id, applicant.user_id, False),
    ]
    asks = f"**{names.escaped(applicant.name)}** asks for {applicant.colour.label}'s seat"
    text = lines(f"<@{table.host_id}>, {asks}. Let them in?", warning if table.forgot_someone else None)
    # Even with their mentions off, which is about turns: nothing else would tell the host.
    return Draft(text, [answers], ping=(host.user_id,) if host and host.user_id else ())


def application_answered(applicant: Applicant, admitted: bool) -> str:
    name = f"**{names.escaped(applicant.name)}**"
    return (
        f"{name} now plays {applicant.colour.label}."
        if admitted
        else f"The host turned down {name}'s request."
    )


def confirm_end(table: Table, way: stopping.Way, user_id: int, now: float) -> Draft:
    needed, cancel = stopping.votes_needed(table), button("Keep playing", Verb.CANCEL)
    if way is stopping.Way.END:
        yes = button("Yes, end it", Verb.END, table.id, style=Style.DANGER)
        return Draft("End this game for everyone? It can't be resumed.", [[yes, cancel]])
    is_held_up = any(presence.is_idle(table, seat, now) for seat in table.people if seat.user_id != user_id)
    if way is stopping.Way.VOTE:
        vote = button("Yes, vote to end it", Verb.END, table.id, way, style=Style.DANGER)
        return Draft(f"Vote to end this game? It takes {needed} votes.", [[vote, cancel]])
    return Draft(
        lines(
            "This game is rated, so ending it on your own is **resigning**: it counts as your loss. "
            f"Or call a vote, and with {needed} votes it ends with no result.",
            "To go on without an idle player, use `/aggravation replace`." if is_held_up else None,
        ),
        [
            [
                button("Resign", Verb.END, table.id, way, style=Style.DANGER),
                button("Vote to end", Verb.END, table.id, stopping.Way.VOTE),
                cancel,
            ]
        ],
    )


def ended_or_voted(table: Table) -> str:
    return (
        "The game has ended."
        if table.status is Status.ENDED
        else "Your vote is counted, and stands for a day."
    )


def confirm_forget(user_id: int) -> Draft:
    return Draft(
        "Delete everything I store about you, in every server? You leave your tables, your wins, ratings and "
        "preferences go, and your past seats become anonymous. This can't be undone.",
        [[button("Yes, forget me", Verb.FORGET, user_id, style=Style.DANGER), button("Cancel", Verb.CANCEL)]],
    )


def preferences(chosen: Preferences) -> Draft:
    buttons = [
        button(
            f"{'On' if on else 'Off'}: {PREFERENCES[name]}",
            Verb.PREFER,
            name,
            not on,
            style=Style.GOOD if on else Style.PLAIN,
        )
        for name, on in asdict(chosen).items()
    ]
    silent = (
        None
        if chosen.dms or chosen.mentions
        else "⚠️ With DMs and mentions both off, nothing tells you that it's your turn."
    )
    return Draft(
        lines("**Your preferences,** in every game. Tap one to switch it.", silent), in_rows(buttons)
    )


def _allowed_channels(settings: ServerSettings, before: ServerSettings) -> str:
    if settings.channel_ids:
        return refusals.channels(settings.channel_ids)
    if settings.channels_deleted:
        return "⚠️ none, since those allowed were deleted. Use `allow_channel`, or `all_channels`."
    if before.channel_ids:
        return (
            "any. ⚠️ The list is now empty, so games may be opened anywhere. "
            "`allow_channel` limits them again."
        )
    return "any"


def server_settings(settings: ServerSettings, before: ServerSettings) -> Draft:
    options = settings.options
    chosen = [
        next(each.label for each in LOBBY_OPTIONS[name].values() if each.value == getattr(options, name))
        for name in ("teams", "board", "level")
    ]
    chosen += [PACES[options.pace], SHORTCUTS[options.shortcut], DRAWS[options.draw]]
    return Draft(
        lines(
            "## This server's settings",
            f"**New tables:** {' · '.join(chosen).lower()}",
            house_titles(options.house),
            f"**Channels:** {_allowed_channels(settings, before)}",
            f"**A thread for each game:** {'yes' if settings.threads else 'no'}",
            f"**Old boards:** {'kept' if settings.keep_boards else 'removed'}",
            "-# Change these with the options of `/aggravation settings`; `reset` undoes one.",
        )
    )
