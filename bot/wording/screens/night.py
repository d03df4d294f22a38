"""A game night's post, its letters, and the questions about its time."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from babel.dates import format_skeleton

from bot.button_ids import Verb, button_id
from bot.tables.core.clock import MINUTE, Clock
from bot.tables.core.time_zones import USUAL_ZONES, zone_named
from bot.tables.nights import planning, record, scoring
from bot.wording.game.house_rules import game_name
from bot.wording.text import names
from bot.wording.text.draft import (
    MAX_TEXT,
    Button,
    Draft,
    Entry,
    Form,
    Menu,
    Style,
    button,
    fits,
    in_rows,
    lines,
)
from bot.wording.text.language import N_, _, language_of, locale, ngettext, pgettext
from data.night_records import Letter, Night, Phase, Topic
from rendering import Standings

_LONGEST_NAME = 32
_CALLED_OFF = {
    Phase.CANCELLED: N_("This game night has been cancelled."),
    Phase.TOO_FEW: N_("This game night is called off, because fewer than two people were here."),
    Phase.MISSED: N_("This game night is called off, because I was offline for over an hour at its start."),
}


def _button(label: str, night: Night, action: str, style: Style = Style.PLAIN) -> Button:
    return button(label, Verb.NIGHT, night.id, action, style=style)


def _title(night: Night) -> str:
    return f"{_('Game night')} · {game_name(night.options.game)}"


def _length(night: Night) -> float:
    return night.rounds * (night.minutes * MINUTE + record.BREAK) - record.BREAK


def _link(night: Night) -> str:
    return f"https://discord.com/channels/{night.venue.server_id}/{night.venue.channel_id}"


def _format(night: Night) -> str:
    return ngettext(
        "{count} round of {minutes} minutes.",
        "{count} rounds of {minutes} minutes.",
        night.rounds,
        minutes=night.minutes,
    )


def _times(night: Night) -> str:
    return _(
        "{start} ({soon}), until about {end}.",
        start=f"<t:{night.starts_on:.0f}:F>",
        soon=names.when(night.starts_on),
        end=f"<t:{night.starts_on + _length(night):.0f}:t>",
    )


def _place(place: int, name: str, points: int) -> str:
    # In bold, or Discord would renumber the list and hide a tie.
    return f"**{place}.** {names.escaped(names.cleaned(name, _LONGEST_NAME))} · {points}"


def _places(night: Night) -> list[str]:
    return [_place(place, each.name, each.points) for place, each in scoring.standings(night)]


def _tie_break(night: Night) -> str | None:
    """Only where it has put equal points in different places."""
    placed = {(place, each.points) for place, each in scoring.standings(night)}
    if len(placed) == len({points for _place, points in placed}):
        return None
    return "-# " + _("Equal points are ranked by how far the marbles got.")


def _roll(night: Night) -> list[str]:
    """The standings, and then whoever has yet to play."""
    waiting = (each for each in night.guests.values() if not each.rounds_played and night.ended_on is None)
    return _places(night) + [
        f"{'✅' if each.is_here else '▫️'} {names.escaped(each.name)}" for each in waiting
    ]


def everyone(night: Night) -> list[str]:
    roll, size = _roll(night), planning.PLACES_A_PAGE
    return [lines(*roll[first : first + size]) for first in range(0, len(roll), size)]


def _state(night: Night, clock: Clock) -> str:
    when = names.when(clock.as_wall(night.phase_ends_at))
    if night.phase is Phase.PLANNED:
        return lines(
            _times(night),
            " ".join([_format(night), *([_("Every week.")] if night.weekly else [])]),
            "-# " + _("In pairs: 2 points for each marble home, and 10 for a win."),
            _("**Who is in:** {count} of {limit}", count=len(night.guests), limit=planning.MOST_GUESTS),
        )
    if night.phase is Phase.ROUND:
        threads = [f"<#{each}>" for each in night.thread_ids[: night.tables_seated]]
        return lines(
            _round(night, clock),
            " ".join(threads),
            _("A table that has no thread is played by DM.") if len(threads) < night.tables_seated else None,
        )
    if night.phase is Phase.BREAK and night.round_number < night.rounds:
        return _("**Round {number}** starts {when}.", number=night.round_number + 1, when=when)
    return _(_CALLED_OFF[night.phase]) if night.phase in _CALLED_OFF else f"**{_('Final standings')}**"


def _coming_and_going(night: Night) -> str | None:
    if not night.is_under_way or night.round_number == night.rounds:
        return None
    return "-# " + _(
        "If you leave or miss three turns, that round scores nothing. **Join** gives you a seat in the next."
    )


def _round(night: Night, clock: Clock) -> str:
    when = names.when(clock.as_wall(night.phase_ends_at))
    return _(
        "**Round {number} of {rounds}** ends {when}.",
        number=night.round_number,
        rounds=night.rounds,
        when=when,
    )


def post(night: Night, clock: Clock) -> Draft:
    head = lines(f"## 🌙 {_title(night)}", _state(night, clock), _coming_and_going(night), _tie_break(night))
    roll = [] if night.phase in _CALLED_OFF else _roll(night)
    shown = next(
        count for count in range(len(roll), -1, -1) if fits(lines(head, *roll[:count]), MAX_TEXT - 40)
    )
    more = _("{count} more", count=len(roll) - shown) if shown < len(roll) else None
    guests, organiser = [], []
    if night.ended_on is None:
        guests = [
            _button(pgettext("button", "Join"), night, "join", Style.GOOD),
            _button(pgettext("button", "Leave"), night, "leave"),
        ]
        organiser = [_button(_("Move or cancel…"), night, "manage")]
    if night.phase is Phase.PLANNED:
        organiser.insert(0, _button(_("Start now"), night, "start", Style.MAIN))
    if more:
        guests.append(_button(_("Show everyone"), night, "all"))
    moment = clock.as_wall(night.phase_ends_at) // 10 if night.is_under_way else night.starts_on
    return Draft(
        lines(head, *roll[:shown], more),
        [row for row in (guests, organiser) if row],
        deadlines_moved=int(moment),
    )


def letter(night: Night, written: Letter, clock: Clock, usernames: Mapping[str, str] | None = None) -> Draft:
    if written.topic is Topic.OUTCOME:
        return _outcome(night, written.page, usernames or {})
    if written.topic is Topic.CHANNEL_NOT_ALLOWED:
        text = _(
            "This server no longer allows games in this channel, so the weekly night stops here. "
            "Use `/aggravation night` in a channel where they are allowed."
        )
        return Draft(f"🌙 {text}")
    mentions = " ".join(f"<@{each}>" for each in written.user_ids)
    known = {each: names.escaped(night.guests[each].name) for each in written.user_ids}
    rows = []
    if written.topic is Topic.SEATS:
        text = f"{_('This is your table.')} {_round(night, clock)}"
    else:
        text = _(
            "Game night starts {when}. Tap **I'm here** to get a seat.", when=names.when(night.starts_on)
        )
        rows = [[_button(_("I'm here"), night, "join", Style.GOOD)]]
    return Draft(lines(f"🌙 {text}", mentions), rows, ping=tuple(known), names=known)


def _outcome(night: Night, page: int, usernames: Mapping[str, str]) -> Draft:
    if night.phase in _CALLED_OFF:
        has_stopped = night.weekly and night.empty_weeks >= planning.MOST_EMPTY_WEEKS
        stopped = _("That makes three weeks in a row, so I won't plan another.") if has_stopped else None
        return Draft(lines(f"🌙 <t:{night.starts_on:.0f}:F>", _(_CALLED_OFF[night.phase]), stopped))
    rows = tuple((place, each.name, each.points) for place, each in scoring.standings(night))
    rows = rows[planning.places_on(page)]
    stand_ins = tuple(usernames.get(name, _("Player")) for _place, name, _points in rows)
    head = lines(f"## 🏆 {_title(night)}", _tie_break(night)) if page == 0 or not rows else None
    return Draft(
        lines(head, *(_place(*each) for each in rows)),
        scene=Standings(_("Final standings"), rows, stand_ins) if rows else None,
        alt_text=", ".join(f"{place}. {name}: {points}" for place, name, points in rows),
    )


def thread_name(night: Night, number: int) -> str:
    return _("Table {number} · game night {tag}", number=number, tag=night.id % 1000)


def event(night: Night, start: float) -> tuple[str, str, str, float, float]:
    """Its name, description, location, start and end."""
    description = lines(_format(night), _("To play, tap **Join** on the night's post."))
    return _title(night), description, f"{_link(night)}/{night.post_id}", start, start + _length(night)


def next_night(night: Night | None) -> Draft:
    if night is None:
        return Draft(
            _(
                "No game night is planned. Someone with **Manage Events** or **Manage Messages** "
                "can plan one with `/aggravation night` and a time, such as `Friday 8pm`."
            )
        )
    text = lines(f"## 🌙 {_title(night)}", _times(night), _format(night), f"<#{night.venue.channel_id}>")
    return Draft(text, [[_button(pgettext("button", "Join"), night, "join", Style.GOOD)]])


def announced(night: Night) -> str:
    return lines(_times(night), _("To play, tap **Join** on the night's post."))


def joined(night: Night, user_id: int) -> str:
    if night.guests[user_id].is_here:
        return _("You're in. I'll seat you when the next round starts.")
    return _("You're in. Ten minutes before the start, I'll ask whether you're here.")


def left() -> str:
    return _("You're out of this game night. **Join** brings you back.")


def starting() -> str:
    return _("I'm seating everyone now.")


def cancelled(night: Night) -> str:
    return _("There will be no more rounds.") if night.is_under_way else _(_CALLED_OFF[Phase.CANCELLED])


def manage(night: Night) -> Draft:
    move = [] if night.is_under_way else [_button(_("Change the time"), night, "move")]
    text = _("Cancelling lets a round under way finish, and ends a weekly night for good.")
    return Draft(text, [[*move, _button(_("Cancel the night"), night, "cancel", Style.DANGER)]])


def time_form(night: Night) -> Form:
    return Form(
        _("Change the time"), button_id(Verb.NIGHT, night.id, "typed"), pgettext("game night", "When?"), 100
    )


def which_zone(night: Night) -> Draft:
    zones = tuple(Entry(each.replace("_", " "), each) for each in USUAL_ZONES)
    text = _("Which time zone are you in? If it isn't listed, set `time_zone` in `/aggravation preferences`.")
    return Draft(text, [Menu(_("Your time zone"), button_id(Verb.NIGHT, night.id, "zone"), zones)])


def which_time(night: Night, guesses: Sequence[float], zone_name: str) -> Draft:
    zone, language = zone_named(zone_name) or UTC, language_of(locale.get())

    def label(when: float) -> str:
        local = datetime.fromtimestamp(when, zone).replace(tzinfo=None)
        day = format_skeleton("MMMEd", local, locale=language)
        return f"{day}, {local:%H:%M}"

    buttons = [button(label(each), Verb.NIGHT, night.id, "at", round(each)) for each in guesses]
    return Draft(_("Which time do you mean? Tap it, or type it another way."), in_rows(buttons))


def season(ranked: Sequence[tuple[str, int]]) -> str:
    points = [each for _name, each in ranked]
    places = [_place(points.index(each) + 1, name, each) for name, each in ranked]
    return lines(
        f"## {_('Leaderboard')} · {_('Season')}",
        *(places or [_("No game night has been played this quarter.")]),
        "-# " + _("Points from each person's best six game nights this quarter."),
    )
