"""The channel's post during and after a game. It is built from public facts alone."""

from collections.abc import Iterable
from dataclasses import replace

from bot.button_ids import Verb
from bot.tables.core.clock import Clock
from bot.tables.core.die import has_die
from bot.tables.hosting import estimates, expiry
from bot.tables.play import menus, turns
from bot.tables.timing import alerts, countdown
from bot.wording.game import choices, history, pictures, rolls, status
from bot.wording.game.position import text_board
from bot.wording.game.rules import no_table_talk
from bot.wording.pages import tips
from bot.wording.pages.table_actions import more_button
from bot.wording.screens import result
from bot.wording.screens.lobby import lobby
from bot.wording.text import names
from bot.wording.text.draft import MAX_TEXT, MOST_ROWS, Button, Draft, Style, button, fitted, lines, packed
from bot.wording.text.language import N_, _, pgettext
from data.records import Ending, Pause, Seat, Status, Table

_ROOM_FOR_NAMES = 400
"""A name can be longer than the mention that it replaces."""
PAUSES = {
    Pause.ASKED: N_("⏸️ **Paused.** The clock and the computer players wait for **Resume**."),
    Pause.ALL_AWAY: N_("⏸️ **Paused,** because everyone is away. It goes on when one of you is back."),
    Pause.BOT_REMOVED: N_("⏸️ **On hold:** I was removed from the server. It goes on if I'm invited back."),
}
_CLOSED_LOBBIES = {
    Ending.ABANDONED: N_("The lobby has closed, because everyone left."),
    Ending.EXPIRED: N_("The lobby has expired, because nothing happened for too long."),
}


def deadline(table: Table, seats: Iterable[Seat], clock: Clock) -> str:
    """To follow the words that say whose turn it is. Where several are to act, it is the first of theirs."""
    waits = [wait for seat in seats if (wait := table.wait_for(seat.user_id))]
    ends = [when for wait in waits if (when := countdown.deadline(wait, clock.now(), clock.wall()))]
    return " · " + _("ends {when}", when=names.when(min(ends))) if ends else ""


def expiry_line(table: Table, clock: Clock) -> str | None:
    if table.night and table.night.is_warned:
        when = names.when(clock.as_wall(table.night.ends_at))
        return "⏳ " + _("Time is up {when}. Then play stops once everyone has had as many turns.", when=when)
    if not table.expiry_warned:
        return None
    when = names.when(clock.as_wall(expiry.expiry(table)))
    return "⏳ " + _("This game expires {when} unless someone plays.", when=when)


def _warnings(table: Table, clock: Clock) -> str:
    return lines(
        pause_line(table),
        expiry_line(table, clock),
        status.for_the_host(table, clock),
        status.votes(table, clock),
    )


def pause_line(table: Table) -> str | None:
    return _(PAUSES[table.pause]) if table.pause else None


def _headline(table: Table, seat: Seat) -> str:
    if table.dealt.to_give:
        givers = [table.seat(each) for each in table.to_act]
        waiting_for = names.listed(
            f"<@{each.user_id}>" if table.awaits(each.user_id) else names.name(each) for each in givers
        )
        return _("{names}: **pass a card** to your teammate", names=waiting_for)
    if table.awaited_id is None:
        return _("**{name}'s turn**", name=names.name(seat))
    if table.nudged:
        return _("{name}, **your turn**: the table is waiting 👋", name=f"<@{seat.user_id}>")
    if (wait := table.wait_for(seat.user_id)) and wait.reminded:
        return _("{name}, **still your turn**", name=f"<@{seat.user_id}>")
    return _("{name}, **your turn**", name=f"<@{seat.user_id}>")


def _opening(table: Table) -> list[str]:
    """Said on the first board only. The rules and the help have it afterwards."""
    # With a die, the first boards may go by unseen.
    if table.attended_turn if has_die(table) else table.turns_played:
        return []
    rules = table.dealt.position.rules
    return [history.cut(table), *([no_table_talk(rules)] if not turns.hints_allowed(table) else [])]


def own_view(table_id: int, *, with_die: bool) -> Button:
    if with_die:
        return button(_("Show board"), Verb.HAND, table_id)
    return button(_("Play / My hand"), Verb.HAND, table_id, style=Style.MAIN)


def _open_choices(table: Table) -> menus.Screen:
    """A roll is no secret, so its plays are offered on the board itself."""
    is_open = has_die(table) and table.awaited_id and table.pause is not Pause.BOT_REMOVED
    return menus.screen(table.dealt.turn_view) if is_open else menus.Screen([])


def _tip(table: Table) -> str | None:
    """Where the turn is taken on the board, so is it explained."""
    return tips.line(table, table.seat(table.dealt.turn)) if _open_choices(table).choices else None


def _footer(table: Table) -> str:
    left = estimates.seconds_left(table)
    estimate = f"{_('About {time} to go', time=names.roughly(left))} · " if left else ""
    return f"-# {estimate}{_('Turn {number}', number=table.turns_played + 1)}"


def _running(table: Table, clock: Clock, since_turn: int, as_text: str | None) -> Draft:
    game = table.dealt
    seat = table.seat(game.turn)
    ends = deadline(table, map(table.seat, table.to_act), clock)
    told = history.under_a_dice_board(table) if has_die(table) else history.history(table, since_turn)
    text = fitted(
        lines(
            f"{names.DOTS[seat.colour]} {_headline(table, seat)}{ends}",
            _warnings(table, clock),
        ),
        [*_opening(table), *told],
        lines(as_text, rolls.latest(table) if has_die(table) else None, _tip(table), _footer(table)),
        MAX_TEXT - _ROOM_FOR_NAMES if as_text is None else MAX_TEXT,
    )
    buttons, plays = [own_view(table.id, with_die=has_die(table))], []
    if offered := _open_choices(table).choices:
        plays = packed(choices.buttons(table, game.turn_view, offered, as_text=bool(as_text)), MOST_ROWS - 1)
        if turns.hints_allowed(table):
            buttons.append(button(pgettext("button", "Hint"), Verb.HINT, table.id))
    if has_die(table):
        buttons.append(more_button(table))
    if turns.draws_by_hand(game.position.rules):
        buttons.append(button(pgettext("button", "Draw"), Verb.DRAW, table.id, game.turns_played))
    if table.pause:
        buttons.append(button(pgettext("button", "Resume"), Verb.RESUME, table.id, style=Style.GOOD))
    return Draft(
        text,
        [*plays, [*buttons, button(_("How to play"), Verb.HELP, table.id)]],
        names=names.mentionable([*table.people, *([table.host] if table.host else [])]),
    )


def mention(table: Table, clock: Clock, post: Draft) -> Draft:
    """What alerts people where the board is edited in place, since an edit notifies nobody."""
    if table.status is Status.ENDED:
        text = result.headline(table)
    else:
        text = lines(_headline(table, table.seat(table.dealt.turn)), _warnings(table, clock))
    return Draft(text, post.rows[-1:], ping=post.ping, names=post.names)


def dealt(table: Table) -> Draft:
    """What the lobby turns into. It is a way to the cards even if the channel then refuses the board."""
    text = history.cut(table) if has_die(table) else _("The cards are dealt.")
    return Draft(text, [[own_view(table.id, with_die=has_die(table))]])


def channel_post(
    table: Table,
    clock: Clock,
    since_turn: int | None = None,
    *,
    text_for: int | None = None,
    bold: bool = False,
) -> Draft:
    """Whatever the channel should show now. `text_for` adds the text board, as that person sees it."""
    to_mention = (seat.user_id for seat in alerts.to_alert(table) if alerts.may_mention(table, seat))
    return replace(
        _post(table, clock, since_turn, text_for, bold),
        ping=tuple(filter(None, to_mention)),
        deadlines_moved=table.deadlines_moved,
    )


def _post(table: Table, clock: Clock, since_turn: int | None, text_for: int | None, bold: bool) -> Draft:
    if table.status is Status.LOBBY:
        return lobby(table, clock)
    if table.game is None:
        closed = _CLOSED_LOBBIES.get(table.ending or Ending.STOPPED, N_("The lobby has been closed."))
        return Draft(" ".join([_(closed), _("`/aggravation new` opens another.")]))
    reader = table.seat_of(text_for)
    colour = reader.colour if reader else None
    as_text = text_board(table.game.position, colour, names.short_names(table)) if text_for else None
    if table.status is Status.ENDED:
        draft = result.in_full(table, as_text)
    else:
        draft = _running(
            table, clock, history.last_round(table) if since_turn is None else since_turn, as_text
        )
    is_marked = has_die(table) and table.status is Status.PLAYING
    marks = choices.marks(table.game.turn_view, _open_choices(table)) if is_marked else ()
    return pictures.with_board(draft, table, bold=bold, marks=marks)
