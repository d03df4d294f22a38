"""The channel's post during and after a game. It is built from public facts alone."""

from dataclasses import replace

from bot.button_ids import Verb
from bot.tables import alerts, deadlines
from bot.tables.clock import DAY, HOUR, MINUTE, Clock
from bot.wording import names, status
from bot.wording.draft import MAX_TEXT, Draft, Style, button, fitted, lines
from bot.wording.lobby import lobby
from bot.wording.plays import move_line
from bot.wording.position import alt_text, text_board
from bot.wording.rules import NO_TABLE_TALK
from data.records import Ending, News, Pause, Status, Table
from engine import Colour, DrawMode
from rendering import Scene

_NEWS = {
    News.LEFT: "{name} left, so a computer plays {colour}. `/aggravation join` asks for the seat.",
    News.LEFT_SERVER: "{name} is no longer in the server, so a computer plays {colour}.",
    News.REPLACED: "{name} was idle, so {colour}'s seat was handed on.",
    News.SAT_DOWN: "{name} now plays {colour}.",
    News.AWAY: "{name} missed three turns, so the computer plays {colour} until they're back.",
    News.BACK: "{name} is back.",
    News.NEW_HOST: "{name} is now the host.",
    News.RESTORED: "The game was restored from a backup, and goes on from here. Later plays are lost.",
}
_ROOM_FOR_NAMES = 400
"""A name can be longer than the mention that it replaces."""
PAUSES = {
    Pause.ASKED: "⏸️ **Paused.** The clock and the computer players wait for **Resume**.",
    Pause.ALL_AWAY: "⏸️ **Paused,** because everyone is away. It goes on when one of you is back.",
    Pause.BOT_REMOVED: "⏸️ **On hold:** I was removed from the server. It goes on if I'm invited back.",
}
_ENDINGS = {
    Ending.STOPPED: "The game was ended early.",
    Ending.ABANDONED: "The game has ended, because everyone left.",
    Ending.EXPIRED: "The game has expired, after 14 days without a play.",
    Ending.CHANNEL_DELETED: "The game has ended, because its channel was deleted.",
}
_CLOSED_LOBBIES = {
    Ending.ABANDONED: "The lobby has closed, because everyone left.",
    Ending.EXPIRED: "The lobby has expired, after 12 idle hours.",
}


def people_are_partners(table: Table) -> bool:
    position = table.dealt.position
    return position.rules.teams and any(
        all(table.seat(colour).user_id is not None for colour in side) for side in position.sides
    )


def seat_names(table: Table) -> tuple[tuple[Colour, str], ...]:
    """For the picture, whose plates have no room for a computer's level."""
    return tuple((seat.colour, names.plain_name(seat, with_level=False)) for seat in table.seats)


def with_board(draft: Draft, table: Table) -> Draft:
    game = table.dealt
    turn = game.turn if table.status is Status.PLAYING else None
    scene = Scene(game.position, turn, seat_names(table), table.recent[-1].move if table.recent else None)
    return replace(draft, scene=scene, alt_text=alt_text(game.position, turn))


def history(table: Table, since_turn: int, reader_id: int | None = None) -> list[str]:
    """The moves and news from a turn on, oldest first."""
    told = [
        (turn, 1, move_line(table, turn, played, reader_id))
        for turn, played in table.recent_turns
        if turn >= since_turn
    ]
    for notice in table.notices:
        text = _NEWS[notice.news].format(
            colour=notice.colour.label, name=names.of_person(table, notice.user_id)
        )
        told.append((notice.turn, 0, f"ℹ️ {text}"))
    if since_turn <= 0:
        cuts = ("; again: ").join(
            ", ".join(f"{colour.label} {card.rank.label}" for colour, card in cut) for cut in table.cuts
        )
        told.append((0, -2, f"✂️ The highest cut goes first. {cuts}."))
        if people_are_partners(table):
            told.append((0, -1, NO_TABLE_TALK))
    return [text for turn, _, text in sorted(told, key=lambda each: each[:2]) if turn >= since_turn]


def clock_line(table: Table, clock: Clock) -> str | None:
    deadline = deadlines.turn_deadline(table, clock.now())
    if deadline is None:
        return None
    return f"-# Time's up {names.when(clock.as_wall(deadline))} ({table.options.pace} pace)"


def expiry_line(table: Table, clock: Clock) -> str | None:
    if not table.expiry_warned:
        return None
    return f"⏳ This game expires {names.when(clock.as_wall(deadlines.expiry(table)))} unless someone plays."


def _running(table: Table, clock: Clock, since_turn: int, as_text: str | None) -> Draft:
    game = table.dealt
    seat = table.seat(game.turn)
    to_alert = alerts.to_alert(table)
    ping = tuple(each.user_id for each in to_alert if each.user_id and alerts.may_mention(table, each))
    if table.awaited_id is None:
        headline = f"{names.DOTS[seat.colour]} **{seat.colour.label}'s turn:** {names.name(seat)}"
    else:
        still = "still " if table.reminded else ""
        headline = f"{names.DOTS[seat.colour]} <@{seat.user_id}>, **{still}your turn** ({seat.colour.label})"
    expiry = expiry_line(table, clock)
    text = fitted(
        lines(
            headline,
            clock_line(table, clock),
            table.pause and PAUSES[table.pause],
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
        lines(as_text, f"-# Turn {game.turns_played + 1}"),
        MAX_TEXT - _ROOM_FOR_NAMES if as_text is None else MAX_TEXT,
    )
    buttons = [button("Play / My hand", Verb.HAND, table.id, style=Style.MAIN)]
    if game.position.rules.draw is DrawMode.MANUAL:
        buttons.append(button("Draw", Verb.DRAW, table.id, game.turns_played))
    if table.pause:
        buttons.append(button("Resume", Verb.RESUME, table.id, style=Style.GOOD))
    return Draft(
        text,
        [[*buttons, button("How to play", Verb.HELP, table.id)]],
        ping=ping,
        names=names.mentionable([seat, *to_alert]),
    )


def result_line(table: Table) -> str:
    if table.resigned is not None:
        resigned = f"{names.player(table.seat(table.resigned))} resigned."
        return lines(_winners_line(table) if table.winners else None, resigned)
    if table.ending is not Ending.WON:
        return f"**{_ENDINGS[table.ending or Ending.STOPPED]}**"
    return _winners_line(table)


def _winners_line(table: Table) -> str:
    winners = table.winners
    who = names.listed(names.name(table.seat(colour)) for colour in winners)
    if len(winners) > 1:
        return f"## 🏆 {names.team(winners)} wins!\nWell played, {who}."
    return f"## 🏆 {who} wins as {winners[0].label}!"


def _duration(seconds: float) -> str:
    for unit, noun in ((DAY, "day"), (HOUR, "hour")):
        if seconds >= 2 * unit:
            return names.counted(round(seconds / unit), noun)
    return names.counted(max(1, round(seconds / MINUTE)), "minute")


def _final(table: Table, as_text: str | None) -> Draft:
    took = _duration((table.ended_on or 0) - (table.started_on or 0))
    scores = [
        f"{names.authors(table, seat)}: "
        f"{names.counted(seat.hits_given, 'hit')} given, {seat.hits_taken} taken"
        for seat in table.seats
    ]
    text = fitted(
        result_line(table),
        [move_line(table, *last) for last in table.recent_turns[-1:] if table.ending is Ending.WON],
        lines(f"**{names.counted(table.turns_played, 'turn')}** in {took}", *scores, as_text),
    )
    rematch = [button("Rematch", Verb.REMATCH, table.id, style=Style.MAIN)] if table.people else []
    return Draft(text, [[*rematch, button("Replay", Verb.REPLAY, table.id)]])


def dealt(table: Table) -> Draft:
    """What the lobby turns into. It is a way to the cards even if the channel then refuses the board."""
    return Draft("The cards are dealt.", [[button("Play / My hand", Verb.HAND, table.id, style=Style.MAIN)]])


def names_on_turn(table: Table, turn: int) -> tuple[tuple[Colour, str], ...]:
    """As `seat_names`, for whoever had each seat then."""

    def name(colour: Colour) -> str:
        sitting = table.sitting(colour, turn)
        known = sitting and table.participant(sitting.user_id)
        return known.name if known else names.FORMER_PLAYER if sitting else "Computer"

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
        closed = _CLOSED_LOBBIES.get(table.ending or Ending.STOPPED, "The lobby has been closed.")
        return Draft(f"{closed} `/aggravation new` opens another.")
    reader = table.seat_of(text_for)
    as_text = text_board(table.game.position, reader.colour if reader else None) if text_for else None
    if table.status is Status.ENDED:
        return with_board(_final(table, as_text), table)
    return with_board(
        _running(table, clock, last_round(table) if since_turn is None else since_turn, as_text), table
    )
