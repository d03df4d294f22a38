"""The lobby's post."""

from bot.button_ids import Verb
from bot.tables import alerts, deadlines, seating
from bot.tables.clock import Clock
from bot.wording import names, status
from bot.wording.draft import Draft, Row, Style, button, lines
from bot.wording.language import _, ngettext, pgettext
from bot.wording.rules import house_titles, summary
from data.records import Call, Seat, Status, Table
from engine import Rules

# Turns in a full game and a quick one, by players and teams: the rounded medians of
# `aggravation simulate --games 200 --seed 1` with `greedy` in every seat.
TYPICAL_TURNS = {
    (2, False): (100, 25),
    (3, False): (160, 35),
    (4, False): (220, 50),
    (4, True): (300, 70),
    (5, False): (330, 75),
    (6, False): (420, 90),
    (6, True): (650, 130),
}


def _seat_line(table: Table, seat: Seat) -> str:
    is_host = seat.user_id is not None and seat.user_id == table.host_id
    line = f"{names.DOTS[seat.colour]} {names.colour(seat.colour)}: **{names.name(seat)}**"
    if names.is_computer(seat):
        return f"{line} ({names.level(seat.level)})"
    return f"{line} ({_('host')})" if is_host else line


def _team_name(team: int) -> str:
    return _("Team {number}", number=team + 1)


def _seat_lines(table: Table, rules: Rules) -> list[str]:
    seats = sorted(table.seats, key=lambda seat: seat.colour)
    if not rules.teams:
        return [_seat_line(table, seat) for seat in seats]
    listing = []
    for seat in seats[: len(seats) // 2]:
        partner = table.seat(rules.board.opposite(seat.colour))
        listing += [f"**{_team_name(seating.team_of(rules.board, seat.colour))}**"]
        listing += [_seat_line(table, seat), _seat_line(table, partner)]
    return listing


def _length(table: Table, rules: Rules) -> str:
    full, quick = TYPICAL_TURNS[max(len(table.seats), 2), rules.teams]
    if "quick" in rules.house:
        return "⏱️ " + ngettext(
            "A quick game: about **{count} turn** (a full one is about {full}).",
            "A quick game: about **{count} turns** (a full one is about {full}).",
            quick,
            full=full,
        )
    return "⏱️ " + ngettext(
        "About **{count} turn**. A quick game, under **Settings**, is about {quick}.",
        "About **{count} turns**. A quick game, under **Settings**, is about {quick}.",
        full,
        quick=quick,
    )


def _next_step(table: Table, rules: Rules) -> str:
    if not seating.has_room_for_a_person(table):
        return _("The table is full. The host taps **Start**.")
    if len(table.seats) < 2:
        return _("Tap **Join** to sit down. On your own? Add computers under **Settings**.")
    if table.options.teams and not rules.teams:
        return _("Tap **Join** to sit down. Teams need four or six players.")
    return _("Tap **Join** to sit down. The host taps **Start**.")


def _rows(table: Table, rules: Rules) -> list[Row]:
    join = [button(pgettext("button", "Join"), Verb.JOIN, table.id, style=Style.MAIN)]
    everyones = [
        *(join if seating.has_room_for_a_person(table) else []),
        button(pgettext("button", "Leave"), Verb.LEAVE, table.id),
        button(pgettext("button", "Start"), Verb.START, table.id, style=Style.GOOD),
    ]
    teams = range(rules.board // 2) if rules.teams or table.options.teams else ()
    others = [button(_team_name(team), Verb.TEAM, table.id, team) for team in teams]
    return [everyones, [*others, button(pgettext("button", "Settings"), Verb.SETTINGS, table.id)]]


def lobby(table: Table, clock: Clock) -> Draft:
    rules = seating.rules_for(table.options, table.seats)
    house, to_alert = house_titles(rules.house), alerts.to_alert(table)
    warning = None
    if table.expiry_warned:
        closes = names.when(clock.as_wall(deadlines.expiry(table)))
        warning = "⏳ " + _(
            "{host}, this lobby closes {when} unless something happens.",
            host=f"<@{table.host_id}>",
            when=closes,
        )
    elif to_alert and table.call_reason is Call.REMATCH:
        guests = names.listed(f"<@{seat.user_id}>" for seat in to_alert)
        warning = "🔁 " + _(
            "{guests}: a rematch! Your seat is kept. Tap **Leave** if you'd rather not.", guests=guests
        )
    text = lines(
        "## " + _("Aggravation: who's playing?"),
        warning,
        *_seat_lines(table, rules),
        status.votes(table, clock),
        status.channel_refuses(table),
        _length(table, rules),
        _next_step(table, rules),
        f"-# {summary(rules, table.options.pace)}",
        house and f"-# {house}",
        "-# " + _("When the game starts, I'll DM you your cards."),
    )
    ping = tuple(seat.user_id for seat in to_alert if seat.user_id and alerts.may_mention(table, seat))
    return Draft(
        text, _rows(table, rules), ping=ping if warning else (), names=names.mentionable(table.people)
    )


def by_dm(table: Table, clock: Clock) -> str:
    """For someone who can't be alerted to a lobby by a mention."""
    if table.status is Status.ENDED:
        return _("The lobby has closed.")
    if table.expiry_warned:
        closes = names.when(clock.as_wall(deadlines.expiry(table)))
        return "⏳ " + _("This lobby closes {when} unless something happens.", when=closes)
    return _(
        "You have a seat in a lobby. "
        "Your cards come here when the game starts, or `/aggravation leave` gives it up."
    )
