"""One player's panel, in their DM or privately in the channel: their cards, and their choices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from bot.button_ids import Verb
from bot.tables.core.clock import Clock
from bot.tables.core.die import has_die
from bot.tables.hosting import hosts
from bot.tables.people import untold
from bot.tables.play import plans, turns
from bot.tables.play.menus import Choice, Family, Group
from bot.tables.runtime import deadlines
from bot.tables.timing import alerts, paces, turn_clock
from bot.wording.game import answers, choices, history, pictures, rolls, status
from bot.wording.game.plays import Owners, action_label, marble_name
from bot.wording.game.position import text_board
from bot.wording.pages import preferences, tips
from bot.wording.pages.table_actions import more_button
from bot.wording.screens import board, lobby, result, turn
from bot.wording.text import names
from bot.wording.text.draft import MOST_ROWS, ROW_LENGTH, Button, Draft, Menu, Style, button, fitted, lines
from bot.wording.text.language import N_, _, ngettext, pgettext
from data.records import Applicant, Ending, News, Participant, Pause, Seat, Status, Table, TurnedAway
from engine import START, Action, SeatView
from engine.board import at_home
from engine.cards import HAND_SIZE
from engine.players import Advice

DMS_CLOSED = N_(
    "📪 I can't DM you, which is fine: **Play / My hand** on the board, or `/hand`, always shows your cards. "
    "To get them by DM, tap the server's name, turn on **Direct Messages** (under Privacy Settings on a "
    "computer), unblock me if need be, and tap **Try DM again**."
)
_DMS_CLOSED_WITH_NO_CHANNEL = N_(
    "📪 I can't DM you, so I can't tell you when it's your turn. `/hand` always shows your cards. For DMs, "
    "turn on **Direct Messages** in a server that we share, unblock me if need be, and tap **Try DM again**."
)
NO_LONGER_SEATED = N_("You no longer have a seat in this game.")
SEVERAL_FIT = N_("More than one play fits that, so nothing has been played yet. Pick one.")
_FAMILIES = {
    Family.MOVE: N_("move {marbles}"),
    Family.SWAP: N_("swap {marbles}"),
    Family.SPLIT: N_("split {marbles}"),
    Family.JUMP: N_("jump {marbles}"),
}


def choice_label(view: SeatView, choice: Choice, owners: Owners = None) -> str:
    """In full, as in the list under /play."""
    if not isinstance(choice, Group):
        return action_label(view, choice, owners)
    marbles = [marble_name(marble, view.colour, owners) for marble in choice.marbles]
    if choice.answers:
        what = answers.label(view, choice, owners)
    elif choice.family is Family.CARD or choice.page:
        what = ngettext("choose from {count} play", "choose from {count} plays", len(choice.plays))
    elif choice.share:
        what = f"{marbles[0]} +{choice.share}"
    else:
        what = _(_FAMILIES[choice.family], marbles=names.listed(marbles) if marbles else _("marbles"))
    return f"{names.short(choice.rank)} · {what}…"


def dms_closed(table: Table) -> str:
    if has_die(table):
        return "📪 " + _(
            "I can't DM you. `/hand` always shows your moves. Allow my DMs, then tap **Try DM again**."
        )
    return _(DMS_CLOSED if table.venue.has_channel else _DMS_CLOSED_WITH_NO_CHANNEL)


def _unseated(table: Table, user_id: int) -> str:
    past, why = table.participant(user_id), table.turned_away.get(user_id)
    if why is TurnedAway.REMOVED:
        return _("The host has taken you off this table.")
    if why is TurnedAway.REFUSED:
        return _("The host turned down your request for a seat.")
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
    elif not table.venue.has_channel:
        way_back = _("While it is free, {command} takes it back.", command=history.join_command(table))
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
    if seat.holiday_ends_at is not None:
        return preferences.on_holiday(seat.preferences.holiday_ends_on or 0)
    if game.may_draw == seat.colour:
        return _("**Draw a card** before the next one is laid.")
    if game.to_give:
        return _("Your card is on its way. You get your teammate's once everyone has passed one.")
    if not game.hands[seat.colour] and not has_die(table):
        return _("You have no cards until the next deal.")
    if has_played and len(game.hands[seat.colour]) < HAND_SIZE and turns.draws_by_hand(game.position.rules):
        return _("You didn't draw in time, so your next turn is with four cards.")
    if seat.plan:
        return "📝 " + _(
            "Planned: **{play}**", play=choices.in_full(table, game.view(seat.colour), seat.plan.action)
        )
    colour = f"{names.DOTS[seat.colour]} **{names.colour(seat.colour)}**"
    return lines(
        _("You are {colour}. Your plays appear on your turn.", colour=colour), _why_stuck(table, seat)
    )


def _why_stuck(table: Table, seat: Seat) -> str | None:
    """With a die, such turns pass by themselves, so no turn's screen can say why."""
    position = table.dealt.position
    outside = {place for place in position.marbles[position.moved_by(seat.colour)] if not at_home(place)}
    return tips.coming_out(position.rules) if has_die(table) and outside == {START} else None


def _whose_turn(table: Table) -> str:
    waiting = _(
        "Waiting for {name}.", name=names.listed(names.player(table.seat(each)) for each in table.to_act)
    )
    if not has_die(table):
        return waiting
    return lines(rolls.latest(table), waiting if table.awaited_id else None)


def _waiting_buttons(
    table: Table, seat: Seat, clock: Clock, *, is_pictured: bool, is_fresh: bool
) -> list[Button]:
    buttons = turn.urgent_tools(table, seat)[:2]
    if not turn_clock.is_present(seat):
        return [
            *buttons,
            button(_("I'm back"), Verb.SHOW if seat.away else Verb.RETURN, table.id, style=Style.MAIN),
        ]
    if seat.plan:
        buttons += [
            button(_("Change plan"), Verb.PLAN, table.id),
            button(_("Withdraw plan"), Verb.UNPLAN, table.id),
        ]
    elif (
        paces.is_slow(table.options.pace)
        and not turn_clock.is_solo(table)
        and plans.has_a_hand_to_plan(table, seat)
    ):
        buttons.append(button(_("Plan next play"), Verb.PLAN, table.id, style=Style.MAIN))
    buttons.append(button(_("Refresh") if is_pictured else _("Show board"), Verb.SHOW, table.id))
    if is_fresh and deadlines.may_nudge(table, seat.user_id or 0, clock.now(), clock.wall()):
        buttons.append(button(pgettext("button", "Nudge"), Verb.NUDGE, table.id, table.turns_played))
    return [*buttons[: ROW_LENGTH - 1], more_button(table)]


def _waiting(table: Table, seat: Seat, clock: Clock, note: str, in_dm: bool, with_board: bool) -> Draft:
    """Its text says nothing that another player's turn would outdate, unless the board was asked for."""
    game, own = table.dealt, history.own_turns(table, seat.user_id)
    # In the channel the board is close by, and someone who plays there won't look at their DM.
    is_pictured = with_board or (in_dm and not seat.away and (seat.plays_by_dm or not own))
    told = [history.move_line(table, *last, seat.user_id) for last in own[-1:] if not seat.away]
    since, as_text = history.first_unseen_turn(table, seat.user_id), seat.preferences.text_board
    if with_board:
        told += history.history(
            table, own[-1][0] + 1 if own else history.last_round(table), seat.user_id, brief=not as_text
        )
    elif seat.plays_by_dm and in_dm:
        told += history.hits_taken_since(table, seat.colour, own[-1][0] + 1 if own else 0, seat.user_id)
    text = fitted(
        lines(
            note,
            board.pause_line(table),
            board.expiry_line(table, clock),
            status.votes(table, clock),
            turn.own_news(seat),
        ),
        told,
        lines(
            text_board(game.position, seat.colour, names.short_names(table))
            if with_board and as_text
            else None,
            _state(table, seat, has_played=bool(own)),
            _whose_turn(table) if with_board else None,
            None
            if seat.away or has_die(table) or not game.hands[seat.colour]
            else turn.hand_lines(table, seat, is_pictured=is_pictured),
        ),
    )
    draft = Draft(
        text,
        [_waiting_buttons(table, seat, clock, is_pictured=is_pictured and not as_text, is_fresh=with_board)],
        picture_optional=not with_board,
    )
    return pictures.with_own_board(draft, table, seat, since) if is_pictured else draft


def _ended(table: Table, seat: Seat, clock: Clock, note: str, in_dm: bool) -> Draft:
    """The whole result is shown once, where this person plays."""
    has_no_post = (
        table.channel_refuses or table.ending is Ending.CHANNEL_DELETED or not table.venue.has_channel
    )
    last = dict(table.recent_turns[-1:] if table.ending is Ending.WON else [])
    missed = [
        history.move_line(table, each.turn, each.played, seat.user_id)
        for each in untold.moves(table, seat, history.first_unseen_turn(table, seat.user_id))
        if each.turn not in last
    ]
    if has_no_post or (in_dm and seat.plays_by_dm):
        final = board.channel_post(table, clock, bold=seat.preferences.bold_marbles)
        return replace(final, text=fitted(note, [] if has_die(table) else missed, final.text), ping=())
    told = [*missed, *(history.move_line(table, *each, seat.user_id) for each in last.items())]
    return Draft(fitted(lines(note, result.headline(table)), told, ""), [result.buttons(table)])


class Showing(TypedDict, total=False):
    """What `panel` can show besides the plain hand."""

    offer: Sequence[Choice] | None
    with_board: bool
    opened: Group | None
    preview: Action | None
    advice: Advice | None
    with_help: bool
    planning: bool
    next_game: Table | None


def unasked_dm(table: Table, user_id: int, draft: Draft) -> Draft:
    """Their panel as delivery sends it. Someone who plays in the channel won't look at a picture there."""
    seat, past = table.seat_of(user_id), table.participant(user_id)
    if draft.scene is None or seat is None or alerts.prefers_dm(seat) or not (past and past.has_played):
        return draft
    if table.status is not Status.PLAYING or table.channel_refuses:
        return draft
    show = button(_("Show board"), Verb.SHOW, table.id)
    *plays, tools = draft.rows
    kept = [] if isinstance(tools, Menu) else [each for each in tools if each.id != show.id][:2]
    return replace(draft, scene=None, rows=[*plays, [*kept, show]])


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
    advice: Advice | None = None,
    with_help: bool = False,
    planning: bool = False,
    next_game: Table | None = None,
) -> Draft:
    """What this person should see now. `offer`, or the group that they `opened`, narrows their choices."""
    seat = table.seat_of(user_id)
    note = lines(f"-# {names.linked_game(table)}" if in_dm else None, note)
    if seat is None:
        return Draft(lines(note, _unseated(table, user_id)))
    if table.game is None:
        summons = status.for_the_host(table, clock) if user_id == table.host_id else None
        told = lines(summons, status.votes(table, clock), lobby.by_dm(table, clock))
        draft = Draft(told, names=names.mentionable(table.people))
        draft = draft if table.venue.has_channel else board.channel_post(table, clock)
        return replace(draft, text=lines(note, draft.text), ping=(), deadlines_moved=table.deadlines_moved)
    if table.status is Status.PLAYING:
        summons = status.for_the_host(table, clock) if user_id == table.host_id else None
        note = lines(note, status.channel_refuses(table), summons)
    is_on_turn = seat.colour in table.to_act and table.pause is not Pause.BOT_REMOVED
    is_asked_for = bool(offer or opened or advice or with_board) and not table.pause
    if table.status is Status.ENDED:
        draft = _ended(table, seat, clock, note, in_dm)
    elif planning and not is_on_turn and plans.has_a_hand_to_plan(table, seat):
        draft = turn.planning(table, seat, note, offer, opened)
    elif is_on_turn and with_help:
        draft = turn.with_help(table, seat, note)
    elif is_on_turn and preview:
        draft = turn.previewing(table, seat, note, preview)
    elif is_on_turn and (table.awaits(user_id) or is_asked_for):
        draft = turn.choosing(table, seat, clock, note, offer, opened, advice)
    else:
        # With no channel, their DM is the board.
        draft = _waiting(table, seat, clock, note, in_dm, with_board or not table.venue.has_channel)
    draft = replace(draft, deadlines_moved=table.deadlines_moved, names=names.mentionable(table.people))
    return _with_errands(draft, table, user_id, next_game)


def request_for(table: Table, user_id: int) -> Applicant | None:
    """The request for a seat that has no channel to be asked in, and so is put to the host in their DM."""
    return (
        table.applicants[-1]
        if table.applicants
        and user_id in (table.host_id, hosts.on_duty(table))
        and not table.venue.has_channel
        else None
    )


def _with_errands(draft: Draft, table: Table, user_id: int, next_game: Table | None) -> Draft:
    if len(draft.rows) > MOST_ROWS - 2:
        return draft
    if applicant := request_for(table, user_id):
        asked = lobby.application(table, applicant)
        draft = replace(draft, text=lines(draft.text, asked.text), rows=[*draft.rows, *asked.rows])
    if next_game:
        go = button(
            _("Your turn in {game}", game=names.game_to_choose(next_game, next_game.awaited_id)),
            Verb.GO,
            next_game.id,
            style=Style.GOOD,
        )
        draft = replace(draft, rows=[*draft.rows, [go]])
    return draft
