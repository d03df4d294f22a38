"""One player's panel, in their DM or privately in the channel: their cards, and their choices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from bot.button_ids import Verb
from bot.tables.clock import Clock
from bot.tables.menus import Choice, Family, Group
from bot.wording import board, history, lobby, names, pictures, result, status, turn
from bot.wording.draft import Draft, Style, button, fitted, lines
from bot.wording.language import N_, _, ngettext
from bot.wording.plays import Owners, action_label, marble_name
from bot.wording.position import text_board
from data.records import Ending, News, Participant, Pause, Seat, Status, Table
from engine import Action, SeatView
from engine.cards import HAND_SIZE

DMS_CLOSED = N_(
    "📪 I can't DM you, which is fine: **Play / My hand** on the board, or `/hand`, always shows your cards. "
    "To get them by DM, tap the server's name, turn on **Direct Messages** (under Privacy Settings on a "
    "computer), unblock me if need be, and tap **Try DM again**."
)
NO_LONGER_SEATED = N_("You no longer have a seat in this game.")
SEVERAL_FIT = N_("More than one play fits that, so nothing has been played yet. Pick one.")
_FAMILIES = {
    Family.MOVE: N_("move {marbles}"),
    Family.SWAP: N_("swap {marbles}"),
    Family.SPLIT: N_("split {marbles}"),
}


def choice_label(view: SeatView, choice: Choice, owners: Owners = None) -> str:
    """In full, as in the list under /play."""
    if not isinstance(choice, Group):
        return action_label(view, choice, owners)
    marbles = [marble_name(marble, view.colour, owners) for marble in choice.marbles]
    if choice.family is Family.CARD:
        what = ngettext("choose from {count} play", "choose from {count} plays", len(choice.plays))
    elif choice.share:
        what = f"{marbles[0]} +{choice.share}"
    else:
        what = _(_FAMILIES[choice.family], marbles=names.listed(marbles) if marbles else _("marbles"))
    return f"{names.short(choice.rank)} · {what}…"


def _unseated(table: Table, user_id: int) -> str:
    past = table.participant(user_id)
    if past is None or past.left_because is not News.REPLACED:
        return _(NO_LONGER_SEATED)
    return replaced(table, past)


def replaced(table: Table, past: Participant) -> str:
    """Why they lost their seat, what it costs, and the way back."""
    seat, is_loss = table.seat(past.colour), past.forfeited and past.has_played
    if table.status is Status.ENDED:
        way_back = _("That game is now over.")
    elif not seat.vacant:
        way_back = _("Someone else has the seat now.")
    elif seat.promised_to:
        way_back = _(
            "It is kept for a newcomer for a day. "
            "If it is still free then, `/aggravation join` takes it back."
        )
    else:
        way_back = _("While it is free, `/aggravation join` in the game's channel takes it back.")
    if not is_loss:
        cost = _("It doesn't count against you.")
    elif table.status is Status.PLAYING and seat.vacant:
        cost = _("It counts as a loss unless you come back.")
    else:
        cost = _("It counts as a loss.")
    why = _("Your seat was handed on, because the table was kept waiting for your turn.")
    return f"{why} {cost} {way_back}"


def _state(table: Table, seat: Seat, *, has_played: bool) -> str:
    game = table.dealt
    if seat.away:
        return "💤 " + _("You missed three turns, so the computer is playing for you until you're back.")
    if game.may_draw == seat.colour:
        return _("**Draw a card** before the next one is laid.")
    if has_played and len(game.hands[seat.colour]) < HAND_SIZE:
        return _("You didn't draw in time, so your next turn is with four cards.")
    colour = f"{names.DOTS[seat.colour]} **{names.colour(seat.colour)}**"
    return _("You are {colour}. Your plays appear on your turn.", colour=colour)


def _waiting(table: Table, seat: Seat, clock: Clock, note: str, footer: str, with_board: bool) -> Draft:
    """Its text says nothing that another player's turn would outdate, unless the board was asked for."""
    game, own = table.dealt, history.own_turns(table, seat.user_id)
    # In the channel the board is close by, and someone who plays there won't look at their DM.
    is_pictured = with_board or (bool(footer) and not seat.away and (seat.plays_by_dm or not own))
    told = [history.move_line(table, *last, seat.user_id) for last in own[-1:] if not seat.away]
    since, as_text = history.first_unseen_turn(table, seat.user_id), seat.preferences.text_board
    if with_board and own:
        told += history.history(table, max(since, own[-1][0] + 1), seat.user_id, brief=not as_text)
    text = fitted(
        lines(note, board.pause_line(table), board.expiry_line(table, clock)),
        told,
        lines(
            text_board(game.position, seat.colour) if with_board and as_text else None,
            _state(table, seat, has_played=bool(own)),
            _("Waiting for {name}.", name=names.player(table.seat(game.turn))) if with_board else None,
            None if seat.away else turn.hand_lines(table, seat, is_pictured=is_pictured),
            footer,
        ),
    )
    if seat.away:
        show = button(_("I'm back"), Verb.SHOW, table.id, style=Style.MAIN)
    else:
        show = button(_("Refresh") if is_pictured and not as_text else _("Show board"), Verb.SHOW, table.id)
    draft = Draft(text, [[*turn.urgent_tools(table, seat), show]])
    return pictures.with_own_board(draft, table, seat, since) if is_pictured else draft


def _ended(table: Table, seat: Seat, clock: Clock, footer: str) -> Draft:
    """The result is shown once, where this person plays."""
    if (footer and seat.plays_by_dm) or table.channel_refuses or table.ending is Ending.CHANNEL_DELETED:
        final = board.channel_post(table, clock, bold=seat.preferences.bold_marbles)
        return replace(final, text=fitted(final.text, [], footer))
    if footer:
        return Draft(lines(result.headline(table), footer), [result.buttons(table)])
    own = [each for each in history.own_turns(table, seat.user_id) if each[0] == table.turns_played - 1]
    return Draft(
        lines(*(history.move_line(table, *each, seat.user_id) for each in own), _("The game is over."))
    )


class Showing(TypedDict, total=False):
    """What `panel` can show besides the plain hand."""

    offer: Sequence[Choice] | None
    with_board: bool
    opened: Group | None
    preview: Action | None


def panel(
    table: Table,
    user_id: int,
    clock: Clock,
    *,
    in_dm: bool = True,
    note: str | None = None,
    offer: Sequence[Choice] | None = None,
    with_board: bool = False,
    opened: Group | None = None,
    preview: Action | None = None,
) -> Draft:
    """What this person should see now. `offer`, or the group that they `opened`, narrows their choices."""
    seat = table.seat_of(user_id)
    footer = f"-# {names.linked_venue(table.venue)}" if in_dm else ""
    if seat is None:
        return Draft(lines(note, _unseated(table, user_id), footer))
    if table.game is None:
        return Draft(lines(note, lobby.by_dm(table, clock), footer))
    if table.status is Status.ENDED:
        return _ended(table, seat, clock, footer)
    note = lines(note, status.channel_refuses(table))
    is_on_turn = table.dealt.turn == seat.colour and table.pause is not Pause.BOT_REMOVED
    if is_on_turn and preview:
        return turn.previewing(table, seat, note, footer, preview)
    if is_on_turn and (table.awaited_id == user_id or ((offer or opened or with_board) and not table.pause)):
        return turn.choosing(table, seat, clock, note, footer, offer, opened)
    return _waiting(table, seat, clock, note, footer, with_board)
