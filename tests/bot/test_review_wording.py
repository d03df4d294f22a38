"""A review's figures agree with each other and with its chart, in every language."""

import re
from dataclasses import replace

import pytest

from benchmarks.review import played
from bot.wording.screens import review as wording
from bot.wording.text.language import LANGUAGES, speaking
from data.records import Preferences, Status
from engine.log import replay
from engine.players import Level
from engine.review import review
from rendering.chart import _turns_shown
from tests.tables import turns_of_a_game

READER = 1
LONG_NAME = "a b c d e f g h i j k l m n o p"


def reviewed(players, house, seed):
    table = next(turns_of_a_game(players, seed, house))
    request = played(table.dealt.position.rules, players, Level.RANDOM, seed)
    *_, (end, _) = replay(*request[:3])
    for each in (*table.seats, *table.participants):
        each.name = LONG_NAME if seed % 2 else each.name
    colour = table.participant(READER).colour
    made = review(request._replace(sittings=((colour, range(end.turns_played)),)))
    return replace(table, game=end, status=Status.ENDED), made


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def check_turning_points(table, draft):
    chart, seats = draft.scene, len(table.seats)
    own = chart.lines[-1]
    assert table.participant(READER).colour in own.colours
    told = [line for line in draft.text.splitlines() if "%" in line]
    for place, (line, (turn, chance)) in enumerate(zip(told, chart.marks, strict=True), 1):
        number, *turns, before, after = numbers(line)
        assert (number, chance) == (place, own.chances[turn])
        assert turns and all(turn - seats < each <= turn for each in turns)
        assert {turn - seats, turn} <= set(_turns_shown(chart))
        for figure, drawn in ((before, own.chances[turn - seats]), (after, chance)):
            assert abs(figure - 100 * drawn) <= 1
            assert (figure in (0, 100)) == (drawn in (0, 1))
        assert before != after
    return len(told)


@pytest.mark.parametrize(
    ("games", "house"), [(2, ("quick",)), pytest.param(8, (), marks=pytest.mark.slow)], ids=["quick", "full"]
)
@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_every_figure_agrees_within_sixty_words(players, games, house):
    turning_points = 0
    for table, made in (reviewed(players, house, seed) for seed in range(games)):
        for language in LANGUAGES:
            with speaking(language):
                draft = wording.overview(table, READER, made, Preferences())
                as_text = wording.overview(table, READER, made, Preferences(text_board=True))
                solutions = [
                    wording.solution(table, made, each, Preferences(), each.best) for each in made.mistakes
                ]
            assert max(len(draft.text.split()), len(as_text.text.split())) <= 60
            turning_points += check_turning_points(table, draft)
            _, accuracy, luck, course, *_ = as_text.text.splitlines()
            assert draft.text.splitlines()[1:3] == [accuracy, luck]
            assert numbers(accuracy) == [made.accuracy, 100, made.choices]
            assert numbers(luck) == [made.luck_rank, 100]
            assert numbers(course) == numbers(draft.alt_text)[2 * own_place(table, made) :][:2]
            assert (made.accuracy == 100) == (not draft.rows)
            for retry, solution in zip((b for row in draft.rows for b in row), solutions, strict=True):
                assert f"({retry.label.split(':')[1].strip()})" in solution.text
                assert "%" not in solution.text
    assert turning_points


def own_place(table, made):
    return [table.participant(READER).colour in side for side in made.chances].index(True)


def test_the_word_for_luck_follows_its_rank():
    table, made = reviewed(2, ("quick",), 0)
    told = [
        wording.overview(table, READER, made._replace(luck=luck), Preferences()).text.splitlines()[2]
        for luck in (-3, -0.2, 0, 0.2, 3)
    ]
    words = [each.split("**")[1] for each in told]
    assert words == ["Very unlucky:", "Unlucky:", "Average luck:", "Lucky:", "Very lucky:"]
    assert [numbers(each)[0] for each in told] == [1, 25, 50, 75, 99]
