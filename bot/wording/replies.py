"""Short answers and questions."""

from collections.abc import Sequence
from dataclasses import asdict

from bot.button_ids import Verb
from bot.tables import menus, stopping
from bot.wording import names, refusals
from bot.wording.draft import Button, Draft, Style, button, in_rows, lines, shortened
from bot.wording.hints import hint_reason
from bot.wording.options import LOBBY_OPTIONS, PREFERENCES
from bot.wording.plays import action_label
from bot.wording.rules import DRAWS, PACES, SHORTCUTS, house_titles
from data.records import Applicant, Preferences, Status, Table
from data.servers import ServerSettings
from engine import Colour
from engine.players import Advice

CANCELLED = "Nothing was changed."
PAUSED = "Paused. `/aggravation resume` restarts the clock, with a full turn's time."
RESUMED = "The clock is running again."
STARTED = "The cards are dealt."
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


def left(table: Table) -> str:
    if table.status is Status.PLAYING:
        return (
            "You've left, and a computer has your seat. "
            "It counts as a loss unless you take it back with `/aggravation join`."
        )
    return (
        "You've left the table."
        if table.status is Status.LOBBY
        else "You were the last person there, so the table has closed."
    )


def replaced(table: Table, colour: Colour, heir_id: int | None) -> Draft:
    if table.status is Status.ENDED:
        return Draft("That was the last person at the table, so the game has ended.")
    if heir_id is None:
        return Draft(
            f"A computer now plays {colour.label}. Someone new can ask for it with `/aggravation join`."
        )
    return Draft(
        f"<@{heir_id}>, {colour.label}'s seat is yours if you want it: use `/aggravation join`.",
        ping=(heir_id,),
    )


def pace_set(table: Table) -> str:
    return f"The pace is now {table.options.pace}: {PACES[table.options.pace]}."


def application(table: Table, applicant: Applicant) -> Draft:
    host = table.seat_of(table.host_id)
    ping = (host.user_id,) if host and host.user_id and host.preferences.mentions else ()
    who = f"<@{table.host_id}>" if ping else "Host"
    answers = [
        button("Yes, let them in", Verb.ADMIT, table.id, applicant.user_id, True, style=Style.GOOD),
        button("No", Verb.ADMIT, table.id, applicant.user_id, False),
    ]
    asks = f"**{names.escaped(applicant.name)}** asks for {applicant.colour.label}'s seat"
    return Draft(f"{who}, {asks}. Let them in?", [answers], ping=ping)


def application_answered(applicant: Applicant, admitted: bool) -> str:
    name = f"**{names.escaped(applicant.name)}**"
    return (
        f"{name} now plays {applicant.colour.label}."
        if admitted
        else f"The host turned down {name}'s request."
    )


def confirm_end(table: Table, decisive: bool) -> Draft:
    if decisive:
        question, yes = "End this game for everyone? It can't be resumed.", "Yes, end it"
    else:
        question, yes = (
            f"Vote to end this game? It takes {stopping.votes_needed(table)} votes.",
            "Yes, vote to end it",
        )
    return Draft(
        question, [[button(yes, Verb.END, table.id, style=Style.DANGER), button("Keep playing", Verb.CANCEL)]]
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


def server_settings(settings: ServerSettings) -> Draft:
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
            f"**Channels:** {refusals.channels(settings.channel_ids) if settings.channel_ids else 'any'}",
            f"**A thread for each game:** {'yes' if settings.threads else 'no'}",
            f"**Old boards:** {'kept' if settings.keep_boards else 'removed'}",
            "-# Change these with the options of `/aggravation settings`.",
        )
    )
