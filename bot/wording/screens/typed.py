"""What is said about typed plays, and in the lists under /play and /discard."""

from collections.abc import Sequence

from bot.tables.play.menus import Choice
from bot.wording.screens.hand import choice_label
from bot.wording.text import names
from bot.wording.text.draft import length, shortened
from bot.wording.text.language import _
from data.records import Status, Table
from engine import SeatView

LONGEST = 100
"""Discord's limit on an entry's name, and on its value."""


def did_you_mean() -> str:
    return _("I'm not sure that you meant this, so nothing has been played yet. Tap it if you did.")


def turn_has_passed() -> str:
    return _("Your turn has passed since you last saw your hand here, so nothing has been played yet.")


def played(play: str) -> str:
    return _("Played: **{play}**", play=play)


def pick_one() -> str:
    return _("Pick one from the list below…")


def unreadable(*, discarding: bool) -> str:
    if discarding:
        return _("I can't read that as one card. Type one, like 9 or queen, or pick below.")
    return _("I can't read that as a play. Type a card and a marble, like 7 2, or pick below.")


def unreadable_move() -> str:
    return _("I can't read that as a move. Pick one below.")


def fits_no_game() -> str:
    return _("That fits none of your games. Pick from the list below.")


def no_game() -> str:
    return _("You aren't playing in a game here")


def your_turn_now() -> str:
    return _("It's your turn now: use /play")


def withdraw_plan() -> str:
    return _("Withdraw my plan")


def plan_withdrawn() -> str:
    return _("You have no plan now.")


def not_planned(reason: str) -> str:
    return f"🚫 {reason}"


def which_to_plan() -> str:
    return _("I'm not sure which play you mean. Pick one.")


def play_instead() -> str:
    return _("You have a play, so you can't discard: use /play")


def awaiting(games: Sequence[Table]) -> str:
    if games[0].status is not Status.PLAYING:
        return _("Waiting for the host to start the game")
    if len(games) > 1:
        return _("Waiting for other players in all your games")
    seat = games[0].seat(games[0].to_act[0])
    return _("Waiting for {name} ({colour})", name=names.plain_name(seat), colour=names.colour(seat.colour))


def reason_entry(reason: str) -> str:
    return shortened(f"🚫 {reason}", LONGEST)


def is_notice(text: str) -> bool:
    """Whether this is the name of an entry that heads the list and plays nothing."""
    return text.strip() == pick_one() or text.lstrip().startswith("🚫")


def game_number(table: Table) -> str:
    """Enough of the table's id to tell a person's games apart."""
    return f"{table.id % 1_000_000:06}"


def entry_name(table: Table, view: SeatView, choice: Choice, *, with_venue: bool) -> str:
    label = choice_label(view, choice, names.short_names(table))
    game = names.game_and_venue(table, table.seat(view.colour).user_id)
    return shortened(f"{label} ({game})" if with_venue else label, LONGEST)


def entry_value(table: Table, view: SeatView, choice: Choice, turn: int) -> str:
    """The two numbers in brackets are read back, and make it good for this turn of this game only."""
    stamp = f" ({_('turn {turn}, game {game}', turn=turn + 1, game=game_number(table))})"
    return shortened(choice_label(view, choice), LONGEST - length(stamp)) + stamp
