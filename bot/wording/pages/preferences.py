"""A person's preferences, their holiday and their quiet hours."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from babel.dates import format_skeleton

from bot.button_ids import Verb, button_id
from bot.tables.core.refusal import Reason
from bot.tables.core.time_zones import USUAL_ZONES, zone_named
from bot.tables.parsing.phrases import Unclear
from bot.wording.text import names
from bot.wording.text.draft import MOST_ROWS, Button, Draft, Entry, Menu, Style, button, in_rows, lines
from bot.wording.text.language import _, language_of, locale, ngettext, own_name
from bot.wording.text.options import PREFERENCES
from data.records import Preferences

MOMENT = "@"
"""Begins the id of a guess at a holiday's end, which is in seconds, so that it can't shift."""

_HOLIDAY_DAYS = (1, 2, 3, 5, 7, 10, 14, 21, 30)
_USUAL_HOURS = ((21, 7), (22, 6), (22, 7), (22, 8), (23, 7), (23, 8), (0, 8), (0, 9), (1, 10))


def _hours(quiet_hours: tuple[int, ...]) -> str:
    return "–".join(f"{minutes // 60}:{minutes % 60:02}" for minutes in quiet_hours)


def on_holiday(ends_on: float) -> str:
    return "🏖️ " + _("The computer plays for you until {date}.", date=f"<t:{int(ends_on)}:f>")


def _quiet_line(chosen: Preferences) -> str | None:
    if not chosen.quiet_hours:
        return None
    if not chosen.time_zone:
        return "⚠️ " + _(
            "Your quiet hours, {hours}, start once you choose a time zone.", hours=_hours(chosen.quiet_hours)
        )
    return "🌙 " + _(
        "Quiet hours: {hours} ({zone}).",
        hours=_hours(chosen.quiet_hours),
        zone=names.escaped(chosen.time_zone),
    )


def overview(chosen: Preferences, now: float) -> Draft:
    switches = []
    for name, text in PREFERENCES.items():
        on = getattr(chosen, name)
        label = (
            _("On: {preference}", preference=_(text)) if on else _("Off: {preference}", preference=_(text))
        )
        switches.append(button(label, Verb.PREFER, name, not on, style=Style.GOOD if on else Style.PLAIN))
    text = lines(
        _("**Your preferences,** in every game. Tap one to switch it."),
        None
        if chosen.dms or chosen.mentions
        else _("⚠️ With DMs and mentions both off, nothing tells you that it's your turn."),
        on_holiday(chosen.holiday_ends_on)
        if chosen.holiday_ends_on and chosen.holiday_ends_on > now
        else None,
        _quiet_line(chosen),
        f"🌐 {own_name(chosen.language)}" if chosen.language else None,
    )
    more = [button(_("Play for me until…"), Verb.HOLIDAY), button(_("Quiet hours…"), Verb.QUIET_HOURS)]
    return Draft(text, [*in_rows(switches, 4), more])


def holiday() -> Draft:
    entries = [Entry(ngettext("{count} day", "{count} days", days), f"{days} days") for days in _HOLIDAY_DAYS]
    return Draft(
        _(
            "The computer can play for you, in all your games, while you are away. "
            "You keep your seats and miss no turns."
        ),
        [Menu(_("For how long?"), button_id(Verb.HOLIDAY), (*entries, Entry(_("I'm back"), "off")))],
    )


def quiet_hours(chosen: Preferences) -> Draft:
    usual = [(60 * begins, 60 * ends) for begins, ends in _USUAL_HOURS]
    hours = [Entry(_hours(each), _hours(each), chosen=each == chosen.quiet_hours) for each in usual]
    zones = [
        Entry(name.rpartition("/")[2].replace("_", " "), name, chosen=name == chosen.time_zone)
        for name in USUAL_ZONES
    ]
    return Draft(
        lines(
            _(
                "In your quiet hours I hold back your alerts. "
                "At paces of 15 minutes and over, your clock waits too."
            ),
            _quiet_line(chosen),
            "-# " + _("For other hours or cities, use the options of `/aggravation preferences`."),
        ),
        [
            Menu(_("Which hours?"), button_id(Verb.QUIET_HOURS), (*hours, Entry(_("No quiet hours"), "off"))),
            Menu(_("Which city has your time?"), button_id(Verb.TIME_ZONE), tuple(zones)),
        ],
    )


def pick_a_zone() -> str:
    return _("Pick a zone below, or type your city")


def _guess(reason: Reason | str, guess: Any, zone_name: str, now: float) -> Button:
    if reason is Reason.UNKNOWN_TIME_ZONE:
        there = datetime.fromtimestamp(now, zone_named(guess))
        return button(f"{guess} · {there:%H:%M}", Verb.TIME_ZONE, guess.replace(":", ""))
    if reason is Reason.UNREADABLE_HOURS:
        label = _hours(guess) or _("No quiet hours")
        return button(label, Verb.QUIET_HOURS, _hours(guess).replace(":", "h") or "off")
    if guess is None:
        return button(_("I'm back"), Verb.HOLIDAY, "off")
    ends = datetime.fromtimestamp(guess, zone_named(zone_name) or UTC)
    day = format_skeleton("MMMEd", ends.replace(tzinfo=None), locale=language_of(locale.get()))
    return button(f"{day}, {ends:%H:%M}", Verb.HOLIDAY, f"{MOMENT}{int(guess)}")


def questions(unclear: Sequence[Unclear], zone_name: str, now: float) -> Draft:
    asked = [
        _(
            "I'm not sure what {typed} means, so I haven't set it. "
            "Tap what you meant, or type it another way.",
            typed=_("“{text}”", text=names.escaped(names.cleaned(each.facts["typed"], 100, fallback=" "))),
        )
        for each in unclear
    ]
    if not zone_name and any(each.reason is Reason.UNREADABLE_HOLIDAY for each in unclear):
        asked.append("-# " + _("These times are in UTC. Set `time_zone` to use your own clock."))
    if any(each.reason is Reason.UNKNOWN_TIME_ZONE for each in unclear):
        asked.append("-# " + _("Your country, or an offset like `UTC+2`, works too."))
    groups = [[_guess(each.reason, guess, zone_name, now) for guess in each.guesses] for each in unclear]
    return Draft(lines(*asked), [row for each in groups for row in in_rows(each, MOST_ROWS // len(groups))])
