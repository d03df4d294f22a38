"""Each statement of the rules page is what the engine does, and the page is never cut short."""

import random

import pytest

from bot.wording.game import cards
from bot.wording.game.house_rules import GAME_NAMES, GAME_SUMMARIES, game_summary
from bot.wording.game.rules import PAGE, answers, card_facts, cards_apart, summary, table_rules
from bot.wording.pages.help import how_to_play
from bot.wording.rules_page import card_statements as card
from bot.wording.text import names
from bot.wording.text.draft import length
from bot.wording.text.language import LANGUAGES, speaking
from data.records import Pace
from engine import GAMES, HOME1, HOUSE_RULES, Board, DrawMode, Kind, Rank, Rules, Shortcut
from engine.card_meanings import ANY, MEANINGS
from engine.card_table import make_card_table, meanings, read_card_table
from engine.house_rules import rulebook
from tests.bot.wording.trials import ME, Trials

QUESTIONS = [question for line in PAGE for question in line]
CARD_GAMES = ("cards", "keezen", "tock", "dog", "pegs")
# No two share a count, nor any with a game's own 7, so that each can be told by what it does.
SHARED = ("split6", "split9", "share4", "sweep5")
PLAIN = ("out", "+1", "+8", "+15", "-1", "-4", "-6", "swap", "hit", "jump")


def any_rules(rng):
    game = rng.choice(["cards", "cards", *CARD_GAMES])
    # The trial of an idle card needs one that can be left without a play.
    changeable = [rank for rank in Rank if rank > Rank.THREE and rank is not GAMES[game].idle_card]
    ranks = rng.sample(changeable, rng.choice([0, 1, 3]))
    house = {name for name in HOUSE_RULES if rng.random() < 0.3}
    if game in ("tock", "dog"):
        house.discard("split_seven")
    return Rules(
        rng.choice(list(Board)),
        rng.random() < 0.7,
        rng.choice(list(Shortcut)),
        rng.choice(list(DrawMode)),
        frozenset(house),
        make_card_table((rank, rng.sample(SHARED + PLAIN, rng.randint(1, 3))) for rank in ranks),
        game,
        rng.choice(GAMES[game].arm_lengths),
    )


@pytest.fixture(scope="module")
def tables():
    rng = random.Random(23)
    plain = [Rules(teams=teams, game=game) for game in CARD_GAMES for teams in (False, True)]
    return [Trials(rules) for rules in plain + [any_rules(rng) for _ in range(120)]]


def true_answer(question, trials):
    return trials.deal if question is card.Deal else getattr(trials, question.__name__.lower())()


@pytest.mark.parametrize("question", [each for each in QUESTIONS if each is not card.EachCard])
def test_each_answer_is_what_the_engine_does(question, tables):
    true = [true_answer(question, trials) for trials in tables]
    for trials, answer in zip(tables, true, strict=True):
        assert question.at(rulebook(trials.rules)) is answer, trials.rules
    assert set(question) <= set(true), "an answer was never put to the test"


def test_the_key_is_what_each_card_does(tables):
    for trials in tables:
        key = card_facts(rulebook(trials.rules))["key"]
        told = dict(entry.split(": ") for entry in key.split(" · "))
        seen = {rank: trials.meanings(rank) for rank in trials.ranks}
        for rank, does in seen.items():
            said = told.pop(names.rank(rank), rank.symbol)
            if said == cards.meaning(ANY):
                others = set().union(*(seen[other] for other in seen if other is not rank))
                assert does <= others and all(each[0] == "+" for each in others - does), trials.rules
            else:
                assert said == names.alternatives(cards.meaning(each) for each in MEANINGS if each in does)
        assert not told


def test_the_numbers_and_cards_named_are_the_true_ones(tables):
    for trials in tables:
        rules = trials.rules
        page = table_rules(rules, Pace.LIVE, at_table=True).text
        wild = {Rank.JOKER} if ANY in meanings(rules, Rank.JOKER) else set()
        for sentence, ranks in {
            "play {} to put": {play.rank for play in trials.of_kind(Kind.OUT, [])},
            "with {} saves the lap": trials.lap_savers(),
            "home with {} is": {play.rank for play in trials.of_kind(Kind.BACK_OUT, [HOME1])},
        }.items():
            if named := sorted(ranks - wild):
                assert sentence.format(names.alternatives(map(names.a_card, named))) in page, rules
        count = len(trials.game.position.marbles[ME])
        assert f"home, {count} each" in page or f"your {count} marbles" in page
        hands = trials.hands
        cycle = next(hands[:n] for n in range(1, 7) if (hands[:n] * 6)[: len(hands)] == hands)
        assert f" {names.listed(map(str, cycle))} cards" in page


@pytest.mark.parametrize("name", [*HOUSE_RULES])
def test_a_page_that_overlooks_a_house_rule_is_caught(name):
    book, trials = rulebook(Rules(Board.STAR, True)), Trials(Rules(Board.STAR, True, house=frozenset({name})))
    lies = [q for q in QUESTIONS if q is not card.EachCard and q.at(book) is not true_answer(q, trials)]
    assert lies or any(trials.meanings(rank) != set(book.meanings(rank)) for rank in trials.ranks)


def wordiest_cards():
    longest = sorted(MEANINGS, key=lambda each: -len(cards.meaning(each)))[:3]
    needed = ["+1", "swap", "hit", "jump", "split9", "share7", "sweep7"]
    return make_card_table(
        (
            rank,
            ["out", "-4", longest[0], needed[index]] if index < len(needed) else ["out", "-4", *longest[:2]],
        )
        for index, rank in enumerate(Rank)
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_rules_are_told_whole(language):
    rng = random.Random(language)
    with speaking(language):
        table = wordiest_cards()
        for game in CARD_GAMES * 3:
            house = frozenset(name for name in HOUSE_RULES if rng.random() < 0.7)
            rules = Rules(Board.STAR, True, Shortcut.EXACT, DrawMode.MANUAL, house, table, game, 20)
            drafts = [
                table_rules(rules, Pace.LIVE, at_table=False, cut="x" * 300),
                cards_apart(rules, Pace.LIVE, at_table=False),
            ]
            texts = [draft.text for draft in drafts if draft]
            assert max(map(length, texts)) <= 2000
            assert set(answers(rules, PAGE).splitlines()) <= set("\n".join(texts).splitlines())
            assert length(how_to_play(rules, as_text=True).text) <= 2000


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_game_as_it_comes_takes_one_message(language):
    assert list(GAME_NAMES) == list(GAME_SUMMARIES) == list(GAMES)
    with speaking(language):
        for game in CARD_GAMES:
            assert cards_apart(Rules(Board.STAR, True, game=game), Pace.LIVE, at_table=False) is None
            assert length(game_summary(game)) <= 100


@pytest.mark.parametrize("game", CARD_GAMES)
def test_a_relative_is_named_and_says_that_these_are_rulings(game):
    page = table_rules(Rules(game=game), Pace.LIVE, at_table=True).text
    assert ("our rulings" in page) == (GAME_NAMES[game] in page) == (game != "cards")


def test_only_what_is_unlike_the_game_is_summed_up():
    assert summary(Rules(game="dog", arm=20), Pace.UNTIMED) == (
        "Dog · Cross board · 20 holes an arm · singles · no clock"
    )
    assert cards.changed(Rules(game="pegs", cards=read_card_table("4=+4; 8=+8"))) == "Cards: 8 = 8"
