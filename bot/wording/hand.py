"""One player's panel, in their DM or privately in the channel: their cards, and their choices."""

from collections.abc import Sequence
from dataclasses import replace

from bot.button_ids import Verb
from bot.tables import menus, turns
from bot.tables.clock import Clock
from bot.tables.menus import Choice, Family, Group
from bot.wording import board, lobby, names, status
from bot.wording.draft import ROW_LENGTH, Button, Draft, Row, Style, button, fitted, in_rows, lines
from bot.wording.language import N_, _, cached_by_locale, ngettext, pgettext
from bot.wording.plays import action_label, hurts_own_side, marble_name, move_line, place_name, why_forced
from bot.wording.position import text_board
from bot.wording.rules import card_key
from data.records import Inbox, News, Participant, Pause, Played, PlayedBy, Seat, Status, Table
from engine import START, Card, Discard, Kind, Play, Rank, Rules, SeatView, Step
from engine.board import at_home
from rendering import Mark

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


def choice_label(view: SeatView, choice: Choice) -> str:
    if not isinstance(choice, Group):
        return action_label(view, choice)
    if choice.family is Family.CARD:
        what = ngettext("choose from {count} play", "choose from {count} plays", len(choice.plays))
    else:
        marbles = names.listed(marble_name(marble, view.colour) for marble in choice.marbles)
        what = _(_FAMILIES[choice.family], marbles=marbles)
    return f"{names.short(choice.rank)} · {what}…"


def _choice_button(table: Table, view: SeatView, choice: Choice, *, as_text: bool) -> Button:
    label, style = choice_label(view, choice), Style.PLAIN
    if isinstance(choice, Play):
        style = Style.MAIN
        if hurts_own_side(view.position, view.colour, choice):
            label, style = f"{label} ⚠️", Style.DANGER
        elif any(step.hit or (at_home(step.target) and not at_home(step.origin)) for step in choice.steps):
            style = Style.GOOD
        if as_text and len(choice.steps) == 1:
            label += f" ({place_name(choice.steps[0].target)})"
    arguments = (table.id, table.turns_played, view.colour, menus.code(table, choice))
    return button(label, Verb.PICK, *arguments, style=style)


def _mark_text(play: Play, step: Step) -> str:
    if play.is_swap:
        return "⇄"
    if play.is_split or (play.rank is Rank.JOKER and step.kind is Kind.FORWARD):
        return f"+{len(step.path)}"
    return "★" if play.rank is Rank.JOKER else play.rank.symbol


def _marks(view: SeatView, choices: Sequence[Choice]) -> tuple[Mark, ...]:
    marks = (
        Mark(step, _mark_text(play, step), hurts_own_side(view.position, view.colour, play))
        for play in choices
        if isinstance(play, Play)
        for step in (play.steps[:1] if play.is_swap else play.steps)
    )
    return tuple({(mark.step.marble, mark.step.target, mark.text): mark for mark in marks}.values())


@cached_by_locale
def _cards(rules: Rules, hand: tuple[Card, ...]) -> str:
    key = card_key(rules, {card.rank for card in hand})
    # As code, each card gets a tile, and its suit the text's colour: an emoji spade is lost on a dark theme.
    return lines("## " + " ".join(f"`{names.face(card)}`" for card in sorted(hand)), key and f"-# {key}")


def _since_own_turn(table: Table, seat: Seat) -> int:
    own = [turn for turn, played in _own_turns(table, seat) if played.by is PlayedBy.PERSON]
    return own[-1] + 1 if own else table.turns_played - len(table.recent)


def _own_turns(table: Table, seat: Seat) -> list[tuple[int, Played]]:
    """Not those of whoever had the seat before."""
    return [
        (turn, played)
        for turn, played in table.recent_turns
        if (sitting := table.sitting(played.move.colour, turn)) and sitting.user_id == seat.user_id
    ]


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


def _prompt(view: SeatView, choices: Sequence[Choice]) -> str:
    if not isinstance(choices[0], Discard):
        playing_for = view.position.moved_by(view.colour)
        note = (
            _("Yours are all home, so you move {colour}'s marbles.", colour=names.colour(playing_for))
            if playing_for != view.colour
            else ""
        )
        return lines(note, why_forced(view))
    places = view.position.marbles[view.position.moved_by(view.colour)]
    if START in places and all(place == START or at_home(place) for place in places):
        return _("No play: you need an Ace or a King to bring a marble out. **Discard a card.**")
    return _("None of your cards can move a marble. **Discard a card.**")


def _show_board(draft: Draft, table: Table, seat: Seat, marks: tuple[Mark, ...] = ()) -> Draft:
    if seat.preferences.text_board:
        return draft
    shown = board.with_board(draft, table)
    scene = shown.scene and replace(shown.scene, viewer=seat.colour, marks=marks)
    return replace(shown, scene=scene, cache_picture=not seat.plays_by_dm)


def _text_board(table: Table, seat: Seat) -> str | None:
    return text_board(table.dealt.position, seat.colour) if seat.preferences.text_board else None


def _tools(table: Table, seat: Seat) -> list[Button]:
    tools = []
    if table.dealt.may_draw == seat.colour:
        tools.append(
            button(pgettext("button", "Draw"), Verb.DRAW, table.id, table.turns_played, style=Style.GOOD)
        )
    if table.pause in (Pause.ASKED, Pause.ALL_AWAY):
        tools.append(button(pgettext("button", "Resume"), Verb.RESUME, table.id))
    if seat.inbox is not Inbox.OPEN and seat.preferences.dms:
        tools.append(button(_("Try DM again"), Verb.RETRY_DM, table.id))
    return tools


def _on_turn(
    table: Table, seat: Seat, clock: Clock, note: str | None, offer: Sequence[Choice] | None, footer: str
) -> Draft:
    view = table.dealt.turn_view
    choices = offer or menus.top_level(view.actions)
    headline = _("Still your turn") if table.reminded else _("Your turn")
    text = fitted(
        lines(
            note,
            f"{names.DOTS[seat.colour]} **{headline}** ({names.colour(seat.colour)})",
            board.clock_line(table, clock),
            board.pause_line(table),
            board.expiry_line(table, clock),
        ),
        board.history(table, _since_own_turn(table, seat), seat.user_id),
        lines(
            _text_board(table, seat), _cards(view.position.rules, view.hand), _prompt(view, choices), footer
        ),
    )
    buttons = [_choice_button(table, view, each, as_text=seat.preferences.text_board) for each in choices]
    if offer:
        tools = [button(pgettext("button", "Back"), Verb.SHOW, table.id)]
    else:
        hint = [button(pgettext("button", "Hint"), Verb.HINT, table.id)] if turns.hints_allowed(table) else []
        tools = [*hint, button(_("How to play"), Verb.HELP, table.id), *_tools(table, seat)]
    rows: list[Row] = (
        [*in_rows(buttons, 4), tools] if len(buttons) <= 4 * ROW_LENGTH else in_rows(buttons + tools)
    )
    return _show_board(Draft(text, rows), table, seat, _marks(view, choices))


def _waiting(
    table: Table, seat: Seat, clock: Clock, note: str | None, with_board: bool, footer: str
) -> Draft:
    """Says nothing that another player's turn would outdate, unless the board was asked for."""
    game = table.dealt
    own = _own_turns(table, seat)
    if seat.away:
        state = "💤 " + _("You missed three turns, so the computer is playing for you until you're back.")
    elif game.may_draw == seat.colour:
        state = _("**Draw a card** before the next one is laid.")
    elif own and len(game.hands[seat.colour]) < 5:
        state = _("You didn't draw in time, so your next turn is with four cards.")
    else:
        colour = f"{names.DOTS[seat.colour]} **{names.colour(seat.colour)}**"
        state = _("You are {colour}. Your plays appear on your turn.", colour=colour)
    if with_board:
        state = lines(state, _("Waiting for {name}.", name=names.player(table.seat(game.turn))))
    history = [move_line(table, *last, seat.user_id) for last in own[-1:] if not seat.away]
    if with_board:
        history += board.history(table, _since_own_turn(table, seat), seat.user_id) if own else []
    text = fitted(
        lines(note, board.pause_line(table), board.expiry_line(table, clock)),
        history,
        lines(
            _text_board(table, seat) if with_board else None,
            None if seat.away else _cards(game.position.rules, game.hands[seat.colour]),
            state,
            footer,
        ),
    )
    show = (
        button(_("I'm back"), Verb.SHOW, table.id, style=Style.MAIN)
        if seat.away
        else button(_("Show board"), Verb.SHOW, table.id)
    )
    draft = Draft(text, [[*_tools(table, seat), show]])
    return _show_board(draft, table, seat) if with_board else draft


def panel(
    table: Table,
    user_id: int,
    clock: Clock,
    *,
    in_dm: bool = True,
    note: str | None = None,
    offer: Sequence[Choice] | None = None,
    with_board: bool = False,
) -> Draft:
    """What this person should see now. `offer` narrows their choices to those inside a group."""
    seat = table.seat_of(user_id)
    footer = f"-# {_('Aggravation')} · {names.linked_venue(table.venue)}" if in_dm else ""
    if seat is None:
        return Draft(lines(note, _unseated(table, user_id), footer))
    if table.game is None:
        return Draft(lines(note, lobby.by_dm(table, clock), footer))
    if table.status is Status.ENDED:
        final = board.channel_post(table, clock)
        return replace(final, text=fitted(final.text, [], footer))
    note = lines(note, status.channel_refuses(table))
    is_choosing = table.awaited_id == user_id and table.pause is not Pause.BOT_REMOVED
    if is_choosing or (table.dealt.turn == seat.colour and (offer or with_board) and not table.pause):
        return _on_turn(table, seat, clock, note, offer, footer)
    return _waiting(table, seat, clock, note, with_board, footer)
