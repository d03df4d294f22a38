"""Whose language each message is in, and plays typed in one's own."""

import random

import pytest
from simcord import interactions

from bot.handlers.entries import understand
from bot.tables import times
from bot.tables.core.clock import DAY, Clock
from bot.tables.play import menus
from bot.wording.lexicons.time_words import words_in
from bot.wording.screens import hand
from bot.wording.text import names
from bot.wording.text.language import LANGUAGES, _, ngettext, speaking
from data import retention
from engine import HOUSE_RULES, Colour, Rank
from tests.bot.reading import ASKS, REFUSES, outcome
from tests.bot.rig import faces, labels, refused, said
from tests.positions import view
from tests.tables import turns_of_a_game


@pytest.fixture
def locales(monkeypatch):
    """By the id of a person or a server. simcord itself reports only en-US."""
    chosen, real = {}, interactions.base_payload

    def localized(*args, **kwargs):
        record, payload = real(*args, **kwargs)
        payload["locale"] = chosen.get(int(payload.get("member", payload)["user"]["id"]), "en-US")
        if "guild_id" in payload:
            payload["guild_locale"] = chosen.get(int(payload["guild_id"]), "en-US")
        return record, payload

    monkeypatch.setattr(interactions, "base_payload", localized)
    return chosen


def said_in(language, english):
    with speaking(language):
        translated = _(english)
    assert translated != english or language == "en"
    return translated


def is_board_in(language, rig):
    return said_in(language, "Play / My hand") in labels(rig.post())


async def is_dm_in(language, rig, person):
    table = await rig.table()
    with speaking(language):
        return hand.panel(table, person.id, rig.clock).text == rig.dm(person).content


async def start(rig):
    await rig.command(rig.ann, "aggravation new")
    await rig.command(rig.ben, "aggravation join")
    await rig.command(rig.ann, "aggravation start")
    rig.table_id = (await rig.bot.app.tables.in_channel(rig.channel.id)).id


async def test_two_people_and_their_server_each_read_their_own(rig, locales):
    locales |= {rig.ann.id: "es-419", rig.ben.id: "nl", rig.guild.id: "fr"}
    await start(rig)
    await rig.restart()
    for _turn in range(4):
        await rig.take_turn("dm")
        assert is_board_in("fr", rig)
        assert await is_dm_in("es", rig, rig.ann)
        assert await is_dm_in("nl", rig, rig.ben)
    assert not await is_dm_in("en", rig, rig.ann)


async def test_a_public_answer_is_in_the_servers_language(rig, locales):
    locales |= {rig.ann.id: "de", rig.guild.id: "pt-BR"}
    await rig.command(rig.ann, "aggravation new")
    assert "Entrar" in labels(rig.post())
    await rig.ben.click(rig.post(), label="Entrar")
    assert "Ben" in rig.post().content and "Entrar" in labels(rig.post())
    settings = await rig.ann.click(rig.post(), label="Ajustes")
    assert said_in("de", "Our rules…") in labels(settings.response)
    ranking = await rig.command(rig.ann, "aggravation leaderboard")
    assert said_in("pt_BR", "This month") in labels(ranking.response)


async def test_a_choice_outranks_discord_until_it_is_taken_back(rig, locales):
    locales[rig.ann.id] = "es-ES"
    await start(rig)
    manager = rig.member("Manager", manage_guild=True)
    await rig.command(manager, "aggravation settings", language="nl")
    answer = await rig.command(rig.ann, "aggravation preferences", language="de")
    assert said_in("de", "Quiet hours…") in labels(answer.response) and "Deutsch" in said(answer)
    await rig.take_turn("dm")
    assert await is_dm_in("de", rig, rig.ann) and is_board_in("nl", rig)
    await rig.command(rig.ann, "aggravation preferences", language="auto")
    await rig.command(manager, "aggravation settings", language="auto")
    await rig.take_turn("dm")
    assert await is_dm_in("es", rig, rig.ann) and is_board_in("en", rig)


async def test_the_language_of_someone_at_no_table_is_soon_forgotten(rig, locales):
    locales[rig.cat.id] = "fr"
    await rig.command(rig.cat, "aggravation help")
    assert (await rig.row_counts())["people"] == 1
    await rig.store.write(lambda db: retention.purge_some(db, rig.clock.wall()))
    assert "people" not in await rig.row_counts()


@pytest.mark.parametrize(
    ("locale", "text"), [("es-ES", "rey"), ("es-ES", "king"), ("de", "konig"), ("fr", "R")]
)
async def test_a_king_by_any_name(rig, locales, locale, text):
    locales[rig.ann.id] = locale
    await start(rig)
    await rig.arrange("K 2 3 5 6")
    assert "Ñandú" in refused(await rig.command(rig.ann, "play", move="Ñandú"))
    await rig.command(rig.ann, "play", move=text)
    assert (await rig.table()).recent[-1].move.card.rank is Rank.KING


async def test_cards_bear_the_readers_letters(rig, locales):
    locales[rig.ann.id] = "de"
    await start(rig)
    await rig.arrange("Q J K 2 3", orange=[10])
    shown = (await rig.command(rig.ann, "hand")).response
    assert len(faces(shown.content)) == 3
    assert {"D", "B"} <= {label.split()[0].rstrip("…") for label in labels(shown)}


@pytest.mark.parametrize(
    ("language", "text", "english"),
    [
        ("es", "juega la reina con la ficha 2", "queen marble 2"),
        ("es", "4 canica 1 atrás", "4 marble 1 back"),
        ("es", "4 canica 1 atras", "4 marble 1 back"),
        ("es", "queen 2", "queen 2"),
        ("fr", "joue la dame avec le pion 2", "queen marble 2"),
        ("fr", "V 1", "jack 1"),
        ("fr", "l'as pion 3", "ace marble 3"),
        ("de", "D 2", "queen 2"),
        ("de", "Bube Murmel 1", "jack 1"),
        ("de", "4 murmel 2 zurück", "4 marble 2 back"),
        ("de", "Karo 4 Murmel 2", "4 marble 2 back"),
        ("nl", "V 1", "queen 1"),
        ("nl", "speel de boer met pion 2", "jack 2"),
        ("pt_BR", "valete peça 2", "jack 2"),
        ("pt_BR", "dama peca 1", "queen 1"),
    ],
)
def test_a_play_in_ones_own_words_is_the_english_one(language, text, english):
    seat = view("A 4 J Q 9", orange=[10, 24])
    assert outcome(seat, text, language) == outcome(seat, english, "en") not in (ASKS, REFUSES)


@pytest.mark.parametrize("text", ["V 1", "R 1", "valet 1", "dame pion 1"])
def test_a_word_of_somebody_elses_language_lays_nothing(text):
    assert outcome(view("A 4 J Q 9", orange=[10, 24]), text, "en") == ASKS


def test_a_letter_that_could_mean_two_cards_asks(monkeypatch):
    monkeypatch.setattr(
        "bot.wording.lexicons.play_words.play_words", lambda language: {"v": ["jack", "queen"]}
    )
    assert outcome(view("J Q", orange=[10]), "v 1", "nl") == ASKS
    assert outcome(view("J 9", orange=[10]), "v 1", "nl") == ASKS
    assert outcome(view("J Q"), "v", "nl", discarding=True) == ASKS


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_typing_a_translated_label_never_gives_another_play(language):
    turns, read = list(turns_of_a_game(4, seed=2, house=list(HOUSE_RULES)[1:7])), 0
    for table in random.Random(language).sample(turns, 60):
        with speaking(language):
            for row in hand.panel(table, table.awaited_id, Clock(lambda: 0)).rows:
                for each in (each for each in row if each.id.startswith("ag:pick")):
                    meant = menus.find(table, each.id.split(":")[-1])
                    understood = understand(table, table.awaited_id, each.label)
                    read += understood.is_sure
                    assert understood.is_sure != isinstance(meant, menus.Group), each.label
                    assert not understood.is_sure or understood.actions == [meant], each.label
    assert read > 20


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_cards_own_name_and_letter_never_discard_another(language):
    for rank in (Rank.JACK, Rank.QUEEN):
        with speaking(language):
            texts = names.rank(rank), names.rank(rank).upper(), names.short(rank).lower()
        for text in texts:
            assert outcome(view("J Q 9"), text, language, discarding=True) in (f"Discard {rank.symbol}", ASKS)


@pytest.mark.parametrize(
    ("language", "text", "english"),
    [
        ("es", "hasta el 4 de enero", "4 january"),
        ("es", "10 días", "10 days"),
        ("fr", "jusqu'à lundi", "monday"),
        ("de", "4. Januar", "4 january"),
        ("nl", "2 weken", "2 weeks"),
        ("pt_BR", "segunda-feira", "monday"),
        ("pt_BR", "amanha", "tomorrow"),
        ("pt_BR", "até o dia 1º de janeiro", "1 january"),
        ("es", "dos semanas", "2 weeks"),
        ("nl", "een week", "a week"),
        ("de", "until Monday", "monday"),
    ],
)
def test_a_holiday_in_ones_own_words(language, text, english):
    now = 20_447.5 * DAY
    assert times.read_holiday(text, now, "", words_in(language)) == times.read_holiday(english, now, "")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "de 22h à 7h"),
        ("de", "von 22 bis 7 Uhr"),
        ("es", "de 22 a 7"),
        ("nl", "22-7"),
        ("pt_BR", "das 22h até as 7h"),
    ],
)
def test_quiet_hours_in_ones_own_words(language, text):
    assert times.read_quiet_hours(text, words_in(language)) == (22 * 60, 7 * 60)


def test_numbers_have_the_readers_separators():
    with speaking("de"):
        assert ngettext("{count:,} day", "{count:,} days", 1200).startswith("1.200 ")
        assert names.colour(Colour.GREEN) == "Grün"
