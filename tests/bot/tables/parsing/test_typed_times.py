"""Holidays, quiet hours and zones are read whole, or asked about."""

import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from bot.tables import times
from bot.tables.core.clock import DAY
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing.phrases import Unclear
from bot.tables.parsing.starts import read_start
from bot.tables.parsing.zones import regional_zones, zones_for
from bot.wording.lexicons.time_words import own_and_foreign, readers_languages, words_in
from bot.wording.pages import preferences
from bot.wording.text.language import LANGUAGES, speaking
from data import people
from data.records import Preferences
from tests.bot.rig import labels, refused, said

NOW = datetime(2026, 1, 7, 15, tzinfo=UTC).timestamp()
"""A Wednesday."""


def outcome(language, read, shown=str):
    """What was read or, as a list, the guesses."""
    with speaking(language):
        try:
            return shown(read())
        except Refusal as refusal:
            return [shown(each) for each in getattr(refusal, "guesses", [])]


def holiday(language, text, zone="UTC"):
    def shown(ends):
        return f"{datetime.fromtimestamp(ends, UTC):%d.%m %H:%M}" if ends else "off"

    return outcome(language, lambda: times.read_holiday(text, NOW, zone, *own_and_foreign()), shown)


def quiet(language, text):
    def shown(span):
        return "-".join(f"{each / 60:g}" for each in span) or "off"

    return outcome(language, lambda: times.read_quiet_hours(text, *own_and_foreign()), shown)


HOLIDAYS = [
    ("en", "two weeks", "21.01 15:00"),
    ("en", "1.5 days", "09.01 03:00"),
    ("en", "a week and 2 days", "16.01 15:00"),
    ("en", "2 hours", "07.01 17:00"),
    ("en", "next Monday", "12.01 12:00"),
    ("en", "4th of February", "04.02 12:00"),
    ("en", "until the 15th", "15.01 12:00"),
    ("en", "Monday, Jan 12, 2026", "12.01 12:00"),
    ("en", "15/1", "15.01 12:00"),
    ("en", "Friday 8pm", "09.01 20:00"),
    ("de", "eine Woche", "14.01 15:00"),
    ("de", "bis zum 15.", "15.01 12:00"),
    ("de", "bis 18 Uhr", "07.01 18:00"),
    ("de", "3.2.26", "03.02 12:00"),
    ("de", "Montag 18.30", "12.01 18:30"),
    ("de", "übermorgen", "09.01 12:00"),
    ("es", "hasta el día 20", "20.01 12:00"),
    ("es", "mañana a las 8 de la tarde", "08.01 20:00"),
    ("es", "el lunes que viene", "12.01 12:00"),
    ("fr", "jusqu’au 15", "15.01 12:00"),
    ("fr", "pendant 2 heures", "07.01 17:00"),
    ("fr", "sept jours", "14.01 15:00"),
    ("nl", "over twee weken", "21.01 15:00"),
    ("nl", "tot de 20e", "20.01 12:00"),
    ("pt_BR", "até dia 15", "15.01 12:00"),
    ("pt_BR", "dez dias", "17.01 15:00"),
]
QUIET_HOURS = [
    ("en", "9-11pm", "21-23"),
    ("en", "11-7am", "23-7"),
    ("en", "midnight to 8", "0-8"),
    ("en", "between 10:30pm and 7am", "22.5-7"),
    ("de", "10 Uhr abends bis 7 Uhr morgens", "22-7"),
    ("es", "de las 10 de la noche a las 7 de la mañana", "22-7"),
    ("fr", "de 22h30 à 7h", "22.5-7"),
    ("nl", "tussen 22 en 7 uur", "22-7"),
    ("pt_BR", "da meia-noite às 8h", "0-8"),
]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        *HOLIDAYS,
        ("en", "next Friday", ["09.01 12:00", "16.01 12:00"]),
        ("en", "Wed 8pm", ["07.01 20:00", "14.01 20:00"]),
        ("en", "until 20", ["20.01 12:00", "07.01 20:00"]),
        ("en", "1/2", ["01.02 12:00"]),
        ("en", "1/2/2026", ["01.02 12:00"]),
        ("en", "2 hours a.m.", ["08.01 02:00", "07.01 17:00"]),
        ("en", "**2 weeks**", "21.01 15:00"),
        ("en", "2 weeks🏖️", ["21.01 15:00"]),
        ("en", "not Monday", ["12.01 12:00"]),
        ("en", "Tuesday 12 January", ["12.01 12:00"]),
        ("en", "eine Woche", ["14.01 15:00"]),
        ("en", "2 days" + " " * 100 + "ago", []),
        ("de", "ab Montag", ["12.01 12:00"]),
        ("de", "20.01.27", []),
        ("de", "31.02.26", []),
        ("es", "hasta las 8", ["08.01 08:00", "07.01 20:00"]),
        ("fr", "18h", ["08.01 09:00", "07.01 18:00"]),
    ],
)
def test_a_holiday(language, text, expected):
    assert holiday(language, text) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Tonight at 8:30.", "Wed 20:30"),
        ("en", "in half an hour", "Wed 15:30"),
        ("en", "in 20m", "Wed 15:20"),
        ("de", "Freitag Abend 20 Uhr", "Fri 20:00"),
        ("de", "9.1. 20 Uhr", "Fri 20:00"),
        ("es", "esta noche a las 9", "Wed 21:00"),
        ("fr", "dans 1h30", "Wed 16:30"),
        ("fr", "demain soir 8h", "Thu 20:00"),
        ("nl", "vrijdagavond 8 uur", "Fri 20:00"),
        ("pt_BR", "sexta à noite às 8", "Fri 20:00"),
        ("en", "Friday 8", ["Fri 08:00", "Fri 20:00"]),
        ("en", "Friday - 8pm", ["Fri 20:00"]),
        ("en", "Friday 1 at night", ["Sat 01:00", "Fri 01:00"]),
        ("en", "Friday night 1am", ["Sat 01:00", "Fri 01:00"]),
        ("de", "Freitag um acht", ["Fri 08:00", "Fri 20:00"]),
        ("de", "20.01", ["Wed 20:01", "Tue 19:00", "Tue 20:00", "Tue 21:00"]),
        ("nl", "vanavond", ["Wed 19:00", "Wed 20:00", "Wed 21:00"]),
    ],
)
def test_the_start_of_a_night(language, text, expected):
    def shown(start):
        return f"{datetime.fromtimestamp(start, UTC):%a %H:%M}"

    assert outcome(language, lambda: read_start(text, NOW, "UTC", *own_and_foreign()), shown) == expected


def test_an_hour_needs_a_zone_to_be_certain():
    assert holiday("en", "6pm", "Europe/Paris") == "07.01 17:00"
    assert holiday("en", "6pm", "") == ["07.01 18:00"]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        *QUIET_HOURS,
        ("en", "10-7", ["22-7", "10-19"]),
        ("en", "12-8", ["0-8", "12-20"]),
        ("en", "22-7 weekdays", ["22-7"]),
        ("en", "9am-10pm", []),
        ("en", "22–7.", "22-7"),
        ("en", "8pm-9", ["20-21"]),
        ("en", "22 → 7", ["22-7"]),
        ("en", "ten pm to seven am", ["22-7"]),
    ],
)
def test_quiet_hours(language, text, expected):
    assert quiet(language, text) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "PST", "America/Los_Angeles"),
        ("en", "cet", "Europe/Paris"),
        ("en", "UK", "Europe/London"),
        ("en", "India", "Asia/Kolkata"),
        ("en", "Wien", "Europe/Vienna"),
        ("en", "US/Eastern", "America/New_York"),
        ("de", "MEZ", "Europe/Paris"),
        ("fr", "Pays-Bas", "Europe/Amsterdam"),
        ("pt_BR", "Horário de Brasília", "America/Sao_Paulo"),
        ("es", "España", ["Europe/Madrid", "Atlantic/Canary"]),
        ("en", "Georgia", ["America/New_York", "Asia/Tbilisi"]),
        ("en", "Paris Texas", ["Europe/Paris", "America/Chicago"]),
        ("de", "Londn", ["Europe/London", "Europe/Berlin"]),
        ("en", "München", "Europe/Berlin"),
        ("de", "Oberammergau", ["Europe/Berlin"]),
        ("es", "Granada", ["Europe/Madrid", "America/Grenada"]),
        ("pt_BR", "Salvador", "America/Sao_Paulo"),
        ("en", "Etc/GMT+5", []),
    ],
)
def test_a_zone(language, text, expected):
    assert outcome(language, lambda: times.read_zone(text, readers_languages())) == expected


def test_every_entry_of_the_list_of_zones_names_itself():
    assert [zone for zone in regional_zones() if times.read_zone(zone) != zone] == []
    assert zones_for("Ind", ["en"])[0] is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_menus_and_guesses_can_be_typed_back(language):
    guesses = [NOW + days * DAY for days in range(1, 31)]
    unclear = [Unclear(Refusal(Reason.UNREADABLE_HOLIDAY, typed=""), [each]) for each in guesses]
    with speaking(language):
        lengths, hours = preferences.holiday().rows[0], preferences.quiet_hours(Preferences()).rows[0]
        offered = [preferences.questions([each], "UTC", NOW).rows[0][0].label for each in unclear]
    for read, menu in ((holiday, lengths), (quiet, hours)):
        for entry in menu.entries:
            assert read(language, entry.label) == read(language, entry.value) == str(read("en", entry.value))
    assert [times.read_holiday(each, NOW, "UTC", words_in(language)) for each in offered] == guesses


# A word of these kinds can name another time, as "pm" does after "1-10", and "February" after "the 3rd".
NAMING = {"am", "pm", "night", "noon", "midnight", "month", "weekday", "relative", "count"}
UNKNOWN = ("not", "ago", "except", "half", "xyz", "?", "🙂")


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_added_word_never_silently_gives_another_time(language, monkeypatch):
    monkeypatch.setattr("bot.tables.parsing.times.parts_of", lambda text: [])  # Guesses are most of the work.
    rng, own, still_read = random.Random(language), words_in(language), 0
    known = {phrase for each in LANGUAGES for _, phrase in words_in(each) if not phrase[0].isdigit()}
    added = sorted(" ".join(each) for each in known - {phrase for kind, phrase in own if kind in NAMING})
    readers = (
        (HOLIDAYS, lambda text: times.read_holiday(text, NOW, "UTC", own)),
        (QUIET_HOURS, lambda text: times.read_quiet_hours(text, own)),
    )
    for cases, read in readers:
        for text in (text for its_language, text, _ in cases if its_language == language):
            before = read(text)
            for word in (*rng.sample(added, 60), *UNKNOWN, "until", "the", "for", "from", "at"):
                words = text.split()
                words.insert(rng.choice([0, rng.randint(0, len(words))]), word)
                with suppress(Refusal):
                    assert read(" ".join(words)) == before and word not in UNKNOWN, words
                    still_read += 1
    assert still_read


async def stored(rig):
    return await rig.stored(people.preferences, rig.ann.id)


async def test_each_unclear_option_is_asked_about_and_a_tap_sets_it(rig):
    asked = await rig.command(rig.ann, "aggravation preferences", quiet_hours="10-7", time_zone="UK")
    assert "“10-7”" in refused(asked) and labels(asked.response) == ["22:00–7:00", "10:00–19:00"]
    assert (await stored(rig)).quiet_hours == ()
    assert "22:00–7:00 (Europe/London)" in said(await rig.ann.click(asked.response, label="22:00–7:00"))

    asked = (await rig.command(rig.ann, "aggravation preferences", time_zone="CST")).response
    assert (await stored(rig)).time_zone == "Europe/London"
    await rig.ann.click(asked, label=labels(asked)[0])
    assert (await stored(rig)).time_zone == "America/Chicago"


async def test_a_guess_at_a_holiday_keeps_its_date_and_expires(rig):
    now = rig.clock.wall()
    first, second = [
        (await rig.command(rig.ann, "aggravation preferences", play_for_me_until="2 days or so")).response
        for _ in range(2)
    ]
    assert (await stored(rig)).holiday_ends_on is None
    rig.clock.jump(DAY)
    await rig.ann.click(first, label=labels(first)[0])
    assert (await stored(rig)).holiday_ends_on == pytest.approx(now + 2 * DAY, abs=60)
    rig.clock.jump(2 * DAY)
    assert "out of date" in refused(await rig.ann.click(second, label=labels(second)[0]))


async def test_unreadable_text_is_quoted_and_changes_nothing(rig):
    answer = await rig.command(rig.ann, "aggravation preferences", quiet_hours="Nächte", time_zone="UK")
    assert "“Nächte”" in refused(answer)
    assert await stored(rig) == Preferences()


@pytest.mark.parametrize(
    ("text", "zone", "next_entry"),
    [
        ("EST", "", "America/New_York"),
        ("Indi", "", "Asia/Kolkata"),
        ("India", "Asia/Kolkata", None),
        ("", "", None),
    ],
)
async def test_enter_on_the_list_of_zones_sets_only_a_zone_that_was_named(rig, text, zone, next_entry):
    listed = await rig.ann.autocomplete(rig.channel, "aggravation preferences", "time_zone", text)
    await rig.command(rig.ann, "aggravation preferences", time_zone=listed[0]["value"])
    assert (await stored(rig)).time_zone == zone
    assert next_entry in (None, listed[1]["value"])
