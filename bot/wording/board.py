"""The channel's post during and after a game. It is built from public facts alone."""

from dataclasses import replace

from bot.button_ids import Verb
from bot.tables import alerts, deadlines, turns
from bot.tables.clock import DAY, HOUR, MINUTE, Clock
from bot.wording import names, status
from bot.wording.draft import MAX_TEXT, Draft, Style, button, fitted, lines
from bot.wording.language import N_, _, ngettext, pgettext
from bot.wording.lobby import lobby
from bot.wording.plays import move_line
from bot.wording.position import alt_text, text_board
from bot.wording.rules import NO_TABLE_TALK
from data.records import Ending, News, Pace, Pause, Seat, Status, Table
from engine import Colour, DrawMode
from rendering import Scene, Words

_NEWS = {
    News.LEFT: N_("{name} left, so a computer plays {colour}. `/aggravation join` asks for the seat."),
    News.LEFT_SERVER: N_("{name} is no longer in the server, so a computer plays {colour}."),
    News.REPLACED: N_("{name} was idle, so {colour}'s seat was handed on."),
    News.SAT_DOWN: N_("{name} now plays {colour}."),
    News.AWAY: N_("{name} missed three turns, so the computer plays {colour} until they're back."),
    News.BACK: N_("{name} is back."),
    News.NEW_HOST: N_("{name} is now the host."),
    News.RESTORED: N_("The game was restored from a backup, and goes on from here. Later plays are lost."),
}
_ROOM_FOR_NAMES = 400
"""A name can be longer than the mention that it replaces."""
PAUSES = {
    Pause.ASKED: N_("⏸️ **Paused.** The clock and the computer players wait for **Resume**."),
    Pause.ALL_AWAY: N_("⏸️ **Paused,** because everyone is away. It goes on when one of you is back."),
    Pause.BOT_REMOVED: N_("⏸️ **On hold:** I was removed from the server. It goes on if I'm invited back."),
}
_ENDINGS = {
    Ending.STOPPED: N_("The game was ended early."),
    Ending.ABANDONED: N_("The game has ended, because everyone left."),
    Ending.EXPIRED: N_("The game has expired, after 14 days without a play."),
    Ending.CHANNEL_DELETED: N_("The game has ended, because its channel was deleted."),
}
_CLOSED_LOBBIES = {
    Ending.ABANDONED: N_("The lobby has closed, because everyone left."),
    Ending.EXPIRED: N_("The lobby has expired, after 12 idle hours."),
}
_TIME_UP = {
    Pace.RELAXED: N_("Time's up {when} (relaxed pace)"),
    Pace.LIVE: N_("Time's up {when} (live pace)"),
}


def picture_words() -> Words:
    """In the reader's language. The places are left for the picture to fill."""
    return Words(
        home=_("{home}/{marbles} home", home="{home}", marbles="{marbles}"),
        to_play=_("To play"),
        winner=_("WINNER"),
        winners=_("WINNERS"),
        colours=tuple(map(names.colour, Colour)),
    )


def seat_names(table: Table) -> tuple[tuple[Colour, str], ...]:
    """For the picture, whose plates have no room for a computer's level."""
    return tuple((seat.colour, names.plain_name(seat, with_level=False)) for seat in table.seats)


def with_board(draft: Draft, table: Table) -> Draft:
    game = table.dealt
    turn = game.turn if table.status is Status.PLAYING else None
    last_move = table.recent[-1].move if table.recent else None
    scene = Scene(game.position, turn, seat_names(table), last_move, words=picture_words())
    return replace(draft, scene=scene, alt_text=alt_text(game.position, turn))


def _cuts_line(table: Table) -> str:
    cuts = [
        ", ".join(f"{names.colour(colour)} {names.rank(card.rank)}" for colour, card in cut)
        for cut in table.cuts
    ]
    cuts[1:] = [_("again: {cards}", cards=cards) for cards in cuts[1:]]
    return f"✂️ {_('The highest cut goes first.')} {'; '.join(cuts)}."


def history(table: Table, since_turn: int, reader_id: int | None = None) -> list[str]:
    """The moves and news from a turn on, oldest first."""
    told = [
        (turn, 1, move_line(table, turn, played, reader_id))
        for turn, played in table.recent_turns
        if turn >= since_turn
    ]
    for notice in table.notices:
        text = _(
            _NEWS[notice.news],
            colour=names.colour(notice.colour),
            name=names.of_person(table, notice.user_id),
        )
        told.append((notice.turn, 0, f"ℹ️ {text}"))
    if since_turn <= 0:
        told.append((0, -2, _cuts_line(table)))
        if turns.people_are_partners(table):
            told.append((0, -1, _(NO_TABLE_TALK)))
    return [text for turn, _order, text in sorted(told, key=lambda each: each[:2]) if turn >= since_turn]


def clock_line(table: Table, clock: Clock) -> str | None:
    deadline = deadlines.turn_deadline(table, clock.now())
    if deadline is None:
        return None
    return "-# " + _(_TIME_UP[table.options.pace], when=names.when(clock.as_wall(deadline)))


def expiry_line(table: Table, clock: Clock) -> str | None:
    if not table.expiry_warned:
        return None
    when = names.when(clock.as_wall(deadlines.expiry(table)))
    return "⏳ " + _("This game expires {when} unless someone plays.", when=when)


def pause_line(table: Table) -> str | None:
    return _(PAUSES[table.pause]) if table.pause else None


def _headline(table: Table, seat: Seat) -> str:
    colour, mention = names.colour(seat.colour), f"<@{seat.user_id}>"
    if table.awaited_id is None:
        return _("**{colour}'s turn:** {name}", colour=colour, name=names.name(seat))
    if table.reminded:
        return _("{name}, **still your turn** ({colour})", name=mention, colour=colour)
    return _("{name}, **your turn** ({colour})", name=mention, colour=colour)


def _running(table: Table, clock: Clock, since_turn: int, as_text: str | None) -> Draft:
    game = table.dealt
    seat = table.seat(game.turn)
    to_alert = alerts.to_alert(table)
    ping = tuple(each.user_id for each in to_alert if each.user_id and alerts.may_mention(table, each))
    expiry = expiry_line(table, clock)
    text = fitted(
        lines(
            f"{names.DOTS[seat.colour]} {_headline(table, seat)}",
            clock_line(table, clock),
            pause_line(table),
            expiry
            and " ".join(
                [
                    expiry,
                    *(
                        f"<@{user_id}>"
                        for user_id in names.mentionable(to_alert)
                        if user_id != table.awaited_id
                    ),
                ]
            ),
            status.votes(table, clock),
        ),
        history(table, since_turn),
        lines(as_text, "-# " + _("Turn {number}", number=game.turns_played + 1)),
        MAX_TEXT - _ROOM_FOR_NAMES if as_text is None else MAX_TEXT,
    )
    buttons = [button(_("Play / My hand"), Verb.HAND, table.id, style=Style.MAIN)]
    if game.position.rules.draw is DrawMode.MANUAL:
        buttons.append(button(pgettext("button", "Draw"), Verb.DRAW, table.id, game.turns_played))
    if table.pause:
        buttons.append(button(pgettext("button", "Resume"), Verb.RESUME, table.id, style=Style.GOOD))
    return Draft(
        text,
        [[*buttons, button(_("How to play"), Verb.HELP, table.id)]],
        ping=ping,
        names=names.mentionable([seat, *to_alert]),
    )


def result_line(table: Table) -> str:
    if table.resigned is not None:
        resigned = _("{name} resigned.", name=names.player(table.seat(table.resigned)))
        return lines(_winners_line(table) if table.winners else None, resigned)
    if table.ending is not Ending.WON:
        return f"**{_(_ENDINGS[table.ending or Ending.STOPPED])}**"
    return _winners_line(table)


def _winners_line(table: Table) -> str:
    winners = table.winners
    who = names.listed(names.name(table.seat(colour)) for colour in winners)
    if len(winners) > 1:
        return lines(
            "## 🏆 " + _("{team} wins!", team=names.team(winners)), _("Well played, {names}.", names=who)
        )
    return "## 🏆 " + _("{name} wins as {colour}!", name=who, colour=names.colour(winners[0]))


def _duration(seconds: float) -> str:
    if seconds >= 2 * DAY:
        return ngettext("{count:,} day", "{count:,} days", round(seconds / DAY))
    if seconds >= 2 * HOUR:
        return ngettext("{count:,} hour", "{count:,} hours", round(seconds / HOUR))
    return ngettext("{count:,} minute", "{count:,} minutes", max(1, round(seconds / MINUTE)))


def _score(table: Table, seat: Seat) -> str:
    return ngettext(
        "{name}: {count:,} hit given, {taken} taken",
        "{name}: {count:,} hits given, {taken} taken",
        seat.hits_given,
        name=names.authors(table, seat),
        taken=seat.hits_taken,
    )


def _final(table: Table, as_text: str | None) -> Draft:
    took = _duration((table.ended_on or 0) - (table.started_on or 0))
    length = ngettext(
        "**{count:,} turn** in {time}", "**{count:,} turns** in {time}", table.turns_played, time=took
    )
    text = fitted(
        result_line(table),
        [move_line(table, *last) for last in table.recent_turns[-1:] if table.ending is Ending.WON],
        lines(length, *(_score(table, seat) for seat in table.seats), as_text),
    )
    rematch = (
        [button(pgettext("button", "Rematch"), Verb.REMATCH, table.id, style=Style.MAIN)]
        if table.people
        else []
    )
    return Draft(text, [[*rematch, button(pgettext("button", "Replay"), Verb.REPLAY, table.id)]])


def dealt(table: Table) -> Draft:
    """What the lobby turns into. It is a way to the cards even if the channel then refuses the board."""
    return Draft(
        _("The cards are dealt."), [[button(_("Play / My hand"), Verb.HAND, table.id, style=Style.MAIN)]]
    )


def names_on_turn(table: Table, turn: int) -> tuple[tuple[Colour, str], ...]:
    """As `seat_names`, for whoever had each seat then."""

    def name(colour: Colour) -> str:
        sitting = table.sitting(colour, turn)
        known = sitting and table.participant(sitting.user_id)
        return known.name if known else names.former_player() if sitting else _("Computer")

    return tuple((seat.colour, name(seat.colour)) for seat in table.seats)


def last_round(table: Table) -> int:
    return table.turns_played - len(table.seats)


def channel_post(
    table: Table, clock: Clock, since_turn: int | None = None, *, text_for: int | None = None
) -> Draft:
    """Whatever the channel should show now. `text_for` adds the text board, as that person sees it."""
    if table.status is Status.LOBBY:
        return lobby(table, clock)
    if table.game is None:
        closed = _CLOSED_LOBBIES.get(table.ending or Ending.STOPPED, N_("The lobby has been closed."))
        return Draft(" ".join([_(closed), _("`/aggravation new` opens another.")]))
    reader = table.seat_of(text_for)
    as_text = text_board(table.game.position, reader.colour if reader else None) if text_for else None
    if table.status is Status.ENDED:
        return with_board(_final(table, as_text), table)
    return with_board(
        _running(table, clock, last_round(table) if since_turn is None else since_turn, as_text), table
    )
