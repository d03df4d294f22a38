"""The dice game's pages and pictures say what the engine does, and never speak of cards."""

import random
import re
from dataclasses import replace

import pytest

from bot.wording.game import pictures, unpictured
from bot.wording.game.house_rules import game_name, game_summary
from bot.wording.game.position import alt_text, text_board
from bot.wording.game.rules import DICE_PAGE, answers, cards_apart, no_table_talk, shortcut_name, table_rules
from bot.wording.pages.help import commands, how_to_play
from bot.wording.text.draft import Draft, length
from bot.wording.text.language import LANGUAGES, speaking
from data.records import Options, Pace, Seat, Sitting, Status, Table, Venue
from engine import GAMES, HOUSE_RULES, Board, Colour, Game, Rules, Shortcut, shuffler
from engine.house_rules import rulebook
from rendering import Mark, draw_as_sent
from tests.bot.wording.dice_trials import DiceTrials

HOUSE = [name for name in HOUSE_RULES if name not in GAMES["dice"].meaningless]
DICE = Rules(game="dice")
WORDIEST = Rules(Board.STAR, True, house=frozenset(HOUSE), game="dice", arm=20)
OF_CARDS = re.compile(
    r"card|karte|carta|carte|kaart|jo[kc]ker|[♠♥♦♣]|/(draw|hand|plan)"
    r"|\b(aces?|ass|(un|an?) as|aas|ás|hands?|mano|main|mão|deck|deal|fold)\b",
    re.IGNORECASE,
)


@pytest.fixture(scope="module")
def tables():
    rng = random.Random(24)
    return [
        DiceTrials(Rules(board, teams, shortcut, house=frozenset(house), game="dice", arm=arm))
        for board in Board
        for teams in (False, True)
        for shortcut in (Shortcut.ACE, Shortcut.OFF)
        for house, arm in [([], 14), *((rng.sample(HOUSE, 4), arm) for arm in (14, 16, 20))]
    ]


def table_of(rules):
    seats = [Seat(colour=colour, user_id=colour + 1, name=f"P{colour + 1}") for colour in rules.shape.colours]
    game, _ = Game.deal(rules, rules.shape.colours, shuffler(random.Random(1)))
    table = Table(1, Venue(1, 1, 1, "Server", "games"), Options(), "code", 1, 0, seats=seats)
    sittings = [Sitting(seat.colour, seat.user_id, 0) for seat in seats]
    return replace(table, status=Status.PLAYING, game=game, sittings=sittings)


@pytest.mark.parametrize("question", [question for line in DICE_PAGE for question in line])
def test_each_answer_is_what_the_engine_does(question, tables):
    true = [getattr(trials, question.__name__.lower())() for trials in tables]
    for trials, answer in zip(tables, true, strict=True):
        assert question.at(rulebook(trials.rules)) is answer, trials.rules
    assert any(true)


def everything_said(rules):
    table, guide = table_of(rules), how_to_play(rules)
    board = pictures.with_board(Draft(""), table)
    own = [pictures.with_own_board(Draft(""), table, seat, 0) for seat in table.seats]
    scene = guide.scene
    return [
        table_rules(rules, Pace.LIVE, at_table=True).text,
        how_to_play(rules, as_text=True).text,
        *(guide.text, guide.alt_text, scene.start, scene.lap, scene.hit, scene.home, scene.star),
        *(use for face in scene.cards for use in face.uses),
        *(text for draft in (board, *own) for text in (draft.alt_text, unpictured.in_words(draft))),
        text_board(table.dealt.position, Colour.ORANGE),
        *(game_summary(rules.game), shortcut_name(rules), no_table_talk(rules), commands(rules)),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_speaks_of_cards(language):
    with speaking(language):
        for rules in (DICE, WORDIEST, Rules(shortcut=Shortcut.OFF, game="dice")):
            assert not [text for text in everything_said(rules) if OF_CARDS.search(text)]
        assert all(map(OF_CARDS.search, everything_said(Rules())[:2])), "the search finds no cards anywhere"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_page_is_told_whole(language):
    with speaking(language):
        drafts = [each(WORDIEST, Pace.LIVE, at_table=False) for each in (table_rules, cards_apart)]
        texts = [draft.text for draft in drafts if draft]
        assert max(map(length, texts)) <= 2000
        assert set(answers(WORDIEST, DICE_PAGE).splitlines()) <= set("\n".join(texts).splitlines())
        assert cards_apart(Rules(Board.STAR, True, game="dice"), Pace.LIVE, at_table=False) is None
        assert length(game_summary("dice")) <= 100


def test_star_holes_are_told_of_only_with_the_shortcut():
    assert "Star holes: 5, 19, 33, 47." in text_board(table_of(DICE).dealt.position, None)
    assert how_to_play(DICE).scene.star and draw_as_sent(how_to_play(DICE).scene)
    without = Rules(shortcut=Shortcut.OFF, game="dice")
    assert not how_to_play(without).scene.star
    assert "hop" not in how_to_play(without).text + table_rules(without, Pace.LIVE, at_table=True).text


def test_everyone_sees_the_roll_and_nobody_a_hand():
    table = table_of(Rules(house=frozenset({"quick"}), game="dice"))
    view = table.dealt.turn_view
    marks = (Mark(view.plays[0].steps[0], "A"),)
    board = pictures.with_board(Draft(""), table, marks=marks)
    own = [pictures.with_own_board(Draft(""), table, seat, 0) for seat in table.seats]
    assert board.scene.marks == marks and not any(draft.scene.hand for draft in own)
    for draft in (board, *own):
        assert draft.scene.roll == view.roll
        assert f"has rolled a {view.roll}." in draft.alt_text
        assert f"has rolled a {view.roll}." in unpictured.in_words(draft)
    preview = pictures.with_own_board(Draft(""), table, table.seats[0], 0, is_preview=True)
    assert preview.scene.roll is None and "rolled" not in preview.alt_text
    assert pictures.with_board(Draft(""), replace(table, status=Status.ENDED)).scene.roll is None


@pytest.mark.parametrize("game", GAMES)
def test_alt_text_names_the_game(game):
    position = table_of(Rules(game=game)).dealt.position
    assert alt_text(position, None).startswith(f"{game_name(game)}, cross board.")
