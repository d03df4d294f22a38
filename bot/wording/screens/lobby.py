"""The lobby's post."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.button_ids import Verb
from bot.tables.core.clock import MINUTE, Clock
from bot.tables.core.die import has_die
from bot.tables.hosting import estimates, expiry, hosts, presets
from bot.tables.people import lobby_seats
from bot.tables.timing import alerts
from bot.wording.game import cards, status
from bot.wording.game.house_rules import PRESET_DIFFERENCES, PRESET_NAMES, game_name, game_summary
from bot.wording.game.rules import house_titles, summary
from bot.wording.pages.help import learn_button
from bot.wording.pages.our_rules import added_house_rules
from bot.wording.text import names
from bot.wording.text.draft import Draft, Row, Style, button, lines
from bot.wording.text.language import _, ngettext, pgettext
from bot.wording.text.options import LOBBY_OPTIONS
from data.records import Applicant, Call, Pace, Seat, Status, Table
from engine import DEFAULT_GAME, Rules

_LONG_AT_ONE_SITTING = 45 * MINUTE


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
    listing, teams = [], lobby_seats.team_count(rules, len(seats))
    for team in range(teams):
        if members := [
            seat for seat in seats if lobby_seats.team_of(rules.board, seat.colour, teams) == team
        ]:
            listing += [f"**{_team_name(team)}**", *(_seat_line(table, seat) for seat in members)]
    return listing


def _rule_lines(table: Table, rules: Rules) -> list[str]:
    """A preset's name says it all, and the settings have the rest."""
    preset = presets.matching(table.options)
    if preset and preset.name in PRESET_DIFFERENCES:
        told = [_(PRESET_NAMES[preset.name]), house_titles(rules.house & {"quick"})]
    else:
        told = [added_house_rules(rules), cards.changed(rules)]
    return [f"-# {line}" for line in told if line]


def _length(table: Table, rules: Rules) -> str:
    """The time in one sitting. How long a slow table takes is up to its players, so it is given its pace."""
    pace = min(table.options.pace, Pace.LIVE, key=lambda each: estimates.seconds(table, rules, each))
    seconds, chosen = estimates.seconds(table, rules, pace), LOBBY_OPTIONS["pace"][table.options.pace]
    told = [
        _("About **{time}** if everyone stays.", time=names.roughly(seconds)),
        f"{_(chosen.label)} ({_(chosen.description)}).",
    ]
    if seconds > _LONG_AT_ONE_SITTING and "quick" not in rules.house:
        quick = estimates.seconds(table, replace(rules, house=rules.house | {"quick"}), pace)
        told.append(_("A quick game, under **Settings**, takes about {time}.", time=names.roughly(quick)))
    return f"⏱️ {' '.join(told)}"


def _next_step(table: Table, rules: Rules) -> str:
    if table.join_code and lobby_seats.has_room_for_a_person(table):
        return lines(
            _("Friends join by sending me this:"),
            f"`/aggravation join code:{table.join_code}`",
            "-# " + _("A friend who doesn't have me yet adds me here: {link}", link=f"<{table.app_link}>")
            if table.app_link
            else None,
            _("Computers are under **Settings**. The host taps **Start**."),
        )
    if not lobby_seats.has_room_for_a_person(table):
        return _("The table is full. The host taps **Start**.")
    if len(table.seats) < 2:
        return _("Tap **Join** to sit down. On your own? Add computers under **Settings**.")
    if table.options.teams and not rules.teams:
        return _("Tap **Join** to sit down. Teams need four or six players.")
    return _("Tap **Join** to sit down. The host taps **Start**.")


def _rows(table: Table, rules: Rules) -> list[Row]:
    join = [button(pgettext("button", "Join"), Verb.JOIN, table.id, style=Style.MAIN)]
    everyones = [
        *(join if table.venue.has_channel and lobby_seats.has_room_for_a_person(table) else []),
        button(pgettext("button", "Leave"), Verb.LEAVE, table.id),
        button(pgettext("button", "Start"), Verb.START, table.id, style=Style.GOOD),
    ]
    teams = (
        range(lobby_seats.team_count(rules, len(table.seats))) if rules.teams or table.options.teams else ()
    )
    others = [button(_team_name(team), Verb.TEAM, table.id, team) for team in teams]
    settings = button(pgettext("button", "Settings"), Verb.SETTINGS, table.id)
    return [everyones, [*others, settings, learn_button(rules.game, table.id)]]


def _mentions(table: Table, reason: Call) -> str:
    waits = table.waits_about(reason)
    return names.listed(f"<@{each.user_id}>" for each in waits) if waits else ""


def _alerts(table: Table, clock: Clock) -> str:
    told = [status.for_the_host(table, clock)]
    if table.expiry_warned:
        closes = names.when(clock.as_wall(expiry.expiry(table)))
        host = f"<@{table.host_id}>"
        told.append(
            "⏳ " + _("{host}, this lobby closes {when} unless something happens.", host=host, when=closes)
        )
    if guests := _mentions(table, Call.REMATCH):
        told.append(
            "🔁 "
            + _("{guests}: a rematch! Your seat is kept. Tap **Leave** if you'd rather not.", guests=guests)
        )
    if guests := _mentions(table, Call.INVITATION):
        told.append("✉️ " + _("{guests}: you are invited.", guests=guests))
    if table.notices:
        told.append("ℹ️ " + _("Someone has left the lobby."))
    return lines(*told)


def _title(game: str) -> str:
    if game == DEFAULT_GAME:
        return "## " + _("Aggravation: who's playing?")
    return lines("## " + _("{game}: who's playing?", game=game_name(game)), f"-# {game_summary(game)}")


def lobby(table: Table, clock: Clock) -> Draft:
    rules = lobby_seats.rules_for(table.options, table.seats)
    invited = sum(table.invited.values())
    text = lines(
        _title(rules.game),
        _alerts(table, clock),
        *_seat_lines(table, rules),
        _("Host, not playing: **{name}**", name=names.name(table.standing_host))
        if table.standing_host
        else None,
        "✉️ " + ngettext("{count} invitation is open.", "{count} invitations are open.", invited)
        if invited
        else None,
        "🤝 " + _("A friendly: unrated, with hints for everyone.") if table.options.friendly else None,
        status.votes(table, clock),
        status.channel_refuses(table),
        _length(table, rules),
        _next_step(table, rules),
        f"-# {summary(rules, table.options.pace, in_lobby=True)}",
        *_rule_lines(table, rules),
        "-# " + _("When the game starts, I'll DM you your cards.")
        if table.venue.has_channel
        and not rules.variant.has_die
        and (not table.people or any(map(alerts.takes_dms, table.people)))
        else None,
    )
    named = names.mentionable([*table.people, *([table.host] if table.host else [])])
    return Draft(text, _rows(table, rules), names=named)


def by_dm(table: Table, clock: Clock) -> str:
    """For someone who can't be alerted to a lobby by a mention."""
    if table.status is Status.ENDED:
        return _("The lobby has closed.")
    if table.expiry_warned:
        closes = names.when(clock.as_wall(expiry.expiry(table)))
        return "⏳ " + _("This lobby closes {when} unless something happens.", when=closes)
    if has_die(table):
        return _("You have a seat in a lobby. `/aggravation leave` gives it up.")
    return _(
        "You have a seat in a lobby. "
        "Your cards come here when the game starts, or `/aggravation leave` gives it up."
    )


def invitation(table: Table, inviter: str, user_ids: Sequence[int], unpinged: Collection[int] = ()) -> Draft:
    text = _(
        "{guests}: **{name}** invites you to a game of Aggravation in {channel}.",
        guests=names.listed(f"<@{each}>" for each in user_ids),
        name=names.escaped(inviter),
        channel=f"<#{table.venue.channel_id}>",
    )
    answers = [
        button(_("Sit down"), Verb.ACCEPT, table.id, style=Style.MAIN),
        button(_("No thanks"), Verb.DECLINE, table.id),
    ]
    return Draft(f"✉️ {text}", [answers], ping=tuple(each for each in user_ids if each not in unpinged))


def application(table: Table, applicant: Applicant) -> Draft:
    host_id = hosts.on_duty(table)
    warning = _(
        "⚠️ Someone who saw a hand in this game has had their data deleted, "
        "so I can't tell whether this is them. "
        "If it is, they know another player's cards."
    )
    answers = [
        button(_("Yes, let them in"), Verb.ADMIT, table.id, applicant.user_id, True, style=Style.GOOD),
        button(_("No"), Verb.ADMIT, table.id, applicant.user_id, False),
    ]
    question = _(
        "{host}, **{name}** asks for {colour}'s seat. Let them in?",
        host=f"<@{host_id}>",
        name=names.escaped(applicant.name),
        colour=names.colour(applicant.colour),
    )
    text = lines(question, warning if table.forgot_someone and not has_die(table) else None)
    # Even with their mentions off, which is about turns: nothing else would tell the host.
    return Draft(text, [answers], ping=(host_id,) if host_id else ())
