"""Each catalogue is whole and current, and keeps every message within Discord's limits."""

import re
import sys
import time
from string import Formatter

import discord
import pytest

from bot.handlers.registration import build_tree, payloads
from bot.tables.core.clock import Clock
from bot.tables.parsing.words import words_of
from bot.wording import catalogues
from bot.wording.lexicons import play_words
from bot.wording.pages.help import how_to_play
from bot.wording.samples import samples
from bot.wording.screens import hand
from bot.wording.text import names
from bot.wording.text.draft import Menu, length
from bot.wording.text.language import ENGLISH, LANGUAGES, language_of, speaking
from engine import HOUSE_RULES, Colour, Rank
from engine.presets import PRESETS
from rendering import draw_board, lettering
from tests.tables import turns_of_a_game

CLOCK = Clock(time.time)
in_each_language = pytest.mark.parametrize("language", LANGUAGES[1:], ids="{}-catalogue".format)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(sentence):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(sentence) if name is not None}


def marks(sentence):
    """What a translation must carry over as it is."""
    return sentence.count("**"), sentence.count("`"), sorted(re.findall(r"`(/[a-z-]+)", sentence))


@pytest.fixture(scope="module")
def wanted():
    return {(each.context, each.id) for each in catalogues.template() if each.id}


def test_the_five_languages_ship():
    assert {"de", "es", "fr", "nl", "pt_BR"} < set(LANGUAGES)


@in_each_language
def test_no_entry_is_missing_or_stale(language, wanted):
    entries = [each for each in catalogues.load(language) if each.id]
    assert {(each.context, each.id) for each in entries} == wanted, "run make translations"
    assert [each.id for each in entries if each.fuzzy or not all(forms(each.string))] == []


@in_each_language
def test_a_translation_has_its_sentences_places_and_marks(language):
    assert [
        translated
        for each in catalogues.load(language)
        for translated in forms(each.string)
        if each.id and translated
        if (places(translated), marks(translated))
        not in [(places(english), marks(english)) for english in forms(each.id)]
    ] == []


@in_each_language
def test_cards_colours_and_computers_can_be_told_apart(language):
    with speaking(language):
        shown = [*map(names.short, Rank), *map(names.colour, Colour), *map(names.computer, Colour)]
        assert len({each.casefold() for each in shown}) == len(shown)
        computers = {word for colour in Colour for word in words_of(names.computer(colour))}
        assert not computers & play_words.play_words(language).keys()


def too_long(draft):
    limits = [(draft.text, 2000), (draft.alt_text, 1024)]
    for row in draft.rows:
        if isinstance(row, Menu):
            limits += [(row.placeholder, 150), *((each.label, 100) for each in row.entries)]
            limits += [(each.description or "", 100) for each in row.entries]
        else:
            limits += [(each.label, 80) for each in row]
    return [text for text, limit in limits if length(text) > limit]


@pytest.fixture(scope="module")
def crowded_turns():
    turns = list(turns_of_a_game(6, seed=1, house=list(HOUSE_RULES)[1:7]))
    return sorted(turns, key=lambda table: len(table.game.turn_view.actions))[-20:]


@in_each_language
def test_every_kind_of_message_and_the_worst_hands_fit(language, crowded_turns):
    with speaking(language):
        drafts = [each.draft for each in samples(CLOCK)]
        hands = [hand.panel(table, table.awaited_id, CLOCK) for table in crowded_turns]
    assert [text for draft in drafts + hands for text in too_long(draft)] == []
    for draft in hands:
        labels = [each.label for row in draft.rows for each in row]
        assert len(set(labels)) == len(labels), labels


@in_each_language
def test_no_word_is_cut_short_or_missing_from_a_picture(language, crowded_turns, monkeypatch):
    cut, real = set(), lettering.fitted

    def watched(text, *room):
        result = real(text, *room)
        if result[0] != text or not all(map(lettering.can_draw, text.replace(" ", ""))):
            cut.add(text)
        return result

    for name, module in list(sys.modules.items()):
        if name.startswith("rendering.") and hasattr(module, "fitted"):
            monkeypatch.setattr(module, "fitted", watched)
    with speaking(language):
        drafts = [each.draft for each in samples(CLOCK)]
        drafts += [hand.panel(table, table.awaited_id, CLOCK) for table in crowded_turns[-3:]]
        for preset in PRESETS.values():
            table = next(turns_of_a_game(4, 1, preset.house, preset.cards))
            drafts += [how_to_play(table.game.position.rules, 1)]
            drafts += [hand.panel(table, seat.user_id, CLOCK, with_board=True) for seat in table.seats]
    for scene in {draft.scene for draft in drafts} - {None}:
        draw_board(scene)
    assert {text for text in cut if "Sample" not in text} == set()


def parts(payload):
    yield payload
    for each in payload.get("options", []) + payload.get("choices", []):
        yield from parts(each)


def longest(part, key):
    return max([part.get(key, ""), *part.get(f"{key}_localizations", {}).values()], key=len)


async def commands():
    return await payloads(build_tree(discord.Client(intents=discord.Intents.none())))


@in_each_language
async def test_commands_keep_their_names_and_translate_the_rest(language):
    locales = [str(each) for each in discord.Locale if language_of(str(each)) == language]
    assert locales
    for part in (part for command in await commands() for part in parts(command)):
        if "value" not in part:
            assert not part.get("name_localizations")
        if key := "name" if "value" in part else "description" if part.get("description") else None:
            for locale in locales:
                assert 0 < len(text := part[f"{key}_localizations"][locale]) <= 100, text


async def test_each_command_fits_in_its_longest_words():
    for command in await commands():
        texts = [longest(part, key) for part in parts(command) for key in ("name", "description")]
        assert sum(map(len, texts + [str(part.get("value", "")) for part in parts(command)])) <= 8000


@pytest.mark.parametrize(
    ("locale", "language"),
    [
        ("es-419", "es"),
        ("es-ES", "es"),
        ("pt-BR", "pt_BR"),
        ("pt", "pt_BR"),
        ("en-GB", ENGLISH),
        ("ja", ENGLISH),
    ],
)
def test_a_regional_form_falls_back_to_its_language(locale, language):
    assert language_of(locale) == language
