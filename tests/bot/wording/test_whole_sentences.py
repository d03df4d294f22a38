"""Whatever a player reads goes through gettext, with the facts that its places name."""

import ast
import asyncio
import gettext
import re
import time
from dataclasses import replace
from pathlib import Path
from string import Formatter, ascii_letters

import pytest

import bot.wording
from bot.tables.core.clock import Clock
from bot.wording.game import pictures, rules
from bot.wording.game.house_rules import HOUSE_WORDING, HouseWording
from bot.wording.samples import samples
from bot.wording.screens import board, hand
from bot.wording.text import language
from bot.wording.text.draft import Menu
from bot.wording.text.language import speaking
from data.records import Pace
from engine import HOUSE_RULES, Board, Colour, Position, Rank, Rules
from engine.board import HOME_LINE, START
from engine.rulebook import Rulebook
from rendering import Chart, Guide, Scene, Standings, Words, draw_board
from tests.tables import turns_of_a_game

PSEUDO = "x-pseudo"
WIDE_LETTERS = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
SAME_FOR_ALL = re.compile(r"🦊 Fox|\b(Amber|Moss|Sky|Sunny|Coal|Snow)\b")
NOT_WORDING = re.compile(
    r"Sample (Ann|Zoë|\W*Ben|Dev|Eve|server)|#\W?sample|<https://[^>]+>|`/[\w ]+`"
    r"|\b\w{3}, \w{3} \d+, \d\d:"
)
"""What the samples' users wrote, addresses, commands, and the dates that Babel words."""


class PseudoLanguage(gettext.NullTranslations):
    """Full-width letters, so that English shows even where it fills a place in a translated sentence."""

    def gettext(self, message):
        if not message:
            return "Content-Type: text/plain"
        parts = re.split(r"(\{[^{}]*\})", message)
        return "".join(part if part.startswith("{") else part.translate(WIDE_LETTERS) for part in parts)

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(autouse=True)
def pseudo_catalogue(monkeypatch):
    real = language._catalogue
    monkeypatch.setattr(
        language, "_catalogue", lambda name: PseudoLanguage() if name == PSEUDO else real(name)
    )


def places(sentence):
    return {name for text, name, spec, conversion in Formatter().parse(sentence) if name is not None}


def literal_calls():
    """Where each call is, its sentences, and the names of the facts that it gives."""
    sentence_arguments = {"_": slice(0, 1), "ngettext": slice(0, 2), "pgettext": slice(1, 2)}
    for path in Path(bot.wording.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in sentence_arguments:
                where, sentences = f"{path.name}:{node.lineno}", node.args[sentence_arguments[node.func.id]]
                assert not any(isinstance(each, ast.JoinedStr | ast.BinOp) for each in sentences), where
                if all(isinstance(each, ast.Constant) for each in sentences):
                    yield where, [each.value for each in sentences], {each.arg for each in node.keywords}


def test_each_sentence_has_a_place_for_each_fact_and_no_other():
    calls = list(literal_calls())
    assert len(calls) > 100
    for where, sentences, facts in calls:
        given_anyway = {"count"} if len(sentences) > 1 else set()
        for sentence in sentences:
            assert places(sentence) - given_anyway == facts, where


def everything_read(draft):
    """But for the names of time zones."""
    yield from (draft.text, draft.alt_text, *draft.names.values())
    for row in draft.rows:
        if isinstance(row, Menu):
            yield row.placeholder
            yield from (
                f"{entry.label} {entry.description or ''}" for entry in row.entries if "/" not in entry.value
            )
        else:
            yield from (button.label for button in row)
    if isinstance(draft.scene, Standings):
        yield draft.scene.title
    elif scene := draft.scene:
        words = scene.words
        yield from (words.home.format(home=1, marbles=4), words.to_play, words.winner, words.winners)
        yield from (words.discard, words.joker, *words.colours, *dict(getattr(scene, "names", ())).values())
        yield from (use for held in getattr(scene, "hand", getattr(scene, "cards", ())) for use in held.uses)
        if isinstance(scene, Guide):
            yield from (scene.start, scene.lap, scene.hit, scene.home, scene.partner)
        if isinstance(scene, Chart):
            yield from (scene.title, scene.first, scene.last)


def english_in(draft):
    """Single letters are card indices, and parts of Discord's timestamps."""
    text = SAME_FOR_ALL.sub("", "\n".join(everything_read(draft)))
    return re.findall("[A-Za-z]{2,}", NOT_WORDING.sub("", text))


def test_no_english_is_left_in_another_language():
    with speaking(PSEUDO):
        drafts = {each.name: each.draft for each in samples(Clock(time.time))}
    assert {"Lobby", "Board", "Hand on turn", "Result", "Rules", "Stats", "Leaderboard"} <= set(drafts)
    assert {name: english for name, draft in drafts.items() if (english := english_in(draft))} == {}


@pytest.mark.parametrize("house", [list(HOUSE_RULES)[1:7], ["quick"]])
def test_no_english_is_left_in_a_whole_game(house):
    clock, found = Clock(time.time), set()
    for table in turns_of_a_game(4, seed=3, house=house):
        waiting = table.seat(table.game.position.side(table.game.turn)[-1]).user_id
        with speaking(PSEUDO):
            drafts = [board.channel_post(table, clock), hand.panel(table, table.awaited_id, clock)]
            drafts.append(hand.panel(table, waiting, clock))
        found.update(word for draft in drafts for word in english_in(draft))
    assert found - {"Family", "games"} == {"Ann", "Ben", "Cat", "Dev"}


async def test_two_readers_at_once_each_get_their_own_language():
    def page():
        return rules.table_rules(Rules(house=frozenset(HOUSE_WORDING)), Pace.LIVE, at_table=True)

    async def read(locale):
        with speaking(locale):
            first = page()
            await asyncio.sleep(0)
            return first, page()

    in_english = page()
    english, pseudo = await asyncio.gather(read("en-GB"), read(PSEUDO))
    assert english == (in_english, in_english)
    assert "4: back 4" in in_english.text
    assert [english_in(draft) for draft in pseudo] == [[], []]


def test_a_house_rule_may_have_braces_and_no_detail(monkeypatch):
    monkeypatch.setitem(HOUSE_RULES, "odd", type("Odd", (Rulebook,), {}))
    monkeypatch.setitem(HOUSE_WORDING, "odd", HouseWording("{Odd}", "A } and a {0}.", card=(Rank.TWO, "{")))
    odd = Rules(house=frozenset({"odd"}))
    text = rules.table_rules(odd, Pace.LIVE, at_table=True).text
    assert "**{Odd}:** A } and a {0}." in text and "2: 2 or {" in text
    with speaking(PSEUDO):
        assert "Content-Type" not in rules.table_rules(odd, Pace.LIVE, at_table=True).text


def test_a_pictures_own_words_are_the_english_ones():
    assert pictures.words() == Words()


@pytest.mark.parametrize(
    ("won", "change"),
    [
        (False, {"home": "{home} de {marbles}"}),
        (False, {"to_play": "Juega"}),
        (False, {"colours": ("Naranja", "Verde", "Azul", "Amarillo", "Negro", "Blanco")}),
        (True, {"winner": "GANA"}),
    ],
)
def test_a_picture_is_drawn_in_its_scenes_words(won, change):
    orange = tuple(HOME_LINE) if won else (START,) * 4
    scene = Scene(Position(Rules(Board.CROSS), (orange, (), (START,) * 4, ())), Colour.ORANGE)
    assert draw_board(scene) != draw_board(replace(scene, words=Words(**change)))
