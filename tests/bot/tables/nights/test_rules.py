"""A night's arithmetic: seats, equal turns, typed times and the size of its messages."""

import random
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.tables.core.clock import Clock
from bot.tables.core.refusal import Refusal
from bot.tables.nights import planning, scoring, seating
from bot.tables.parsing.phrases import Unclear
from bot.tables.parsing.starts import read_start
from bot.tables.people import lobby_seats
from bot.tables.timing import round_clock
from bot.wording.lexicons.time_words import words_in
from bot.wording.screens import night as wording
from bot.wording.text.draft import length
from bot.wording.text.language import LANGUAGES, speaking
from data.night_records import COMPUTER, Guest, Letter, Night, Phase, Topic
from data.records import Options, Played, PlayedBy, Seat, Table, Venue
from engine import GAMES, Board, Game, Give, Rank, shuffler

VENUE = Venue(1, 2, 2)
PARIS = ZoneInfo("Europe/Paris")
TUESDAY = datetime(2027, 3, 23, 15, tzinfo=PARIS).timestamp()


def test_any_number_is_seated_once_with_the_fewest_computers_and_no_partner_twice():
    rng = random.Random(1)
    for count in range(2, 97):
        guests = {number: Guest("") for number in range(1, count + 1)}
        for _ in range(3):
            ranked = sorted(guests, key=lambda each: (-guests[each].points, each))
            tables = seating.arrange(ranked, guests)
            assert sorted(each for seats in tables for each in seats) == [COMPUTER] * (-count % 4) + [*guests]
            for seats in tables:
                assert seats.count(COMPUTER) <= 2
                for index, user_id in enumerate(seats):
                    partner = seats[index - 2]
                    if user_id != COMPUTER:
                        assert partner == COMPUTER or partner not in guests[user_id].partners, count
                        guests[user_id].partners.append(partner)
                        guests[user_id].points += rng.choice([2, 6, 14])


def test_the_leaders_meet_at_the_first_table():
    guests = {number: Guest("") for number in range(1, 9)}
    assert seating.arrange([*guests], guests) == [[1, 2, 4, 3], [5, 6, 8, 7]]


@pytest.mark.parametrize("name", GAMES)
def test_a_table_is_level_just_when_everyone_has_had_as_many_turns(name):
    rng, colours = random.Random(2), Board.CROSS.colours
    options, seats, shuffle = (
        planning.options_for(Options(), {"game": name}),
        [*map(Seat, colours)],
        shuffler(rng),
    )
    game, cuts = Game.deal(lobby_seats.rules_for(options, seats), colours, shuffle)
    table, taken, seen = Table(1, VENUE, options, "", None, 0, seats=seats, cuts=cuts), Counter(), set()
    while not game.over and game.turns_played < 150:
        while game.to_give:
            gift = game.view(game.to_give[0]).actions[0]
            assert isinstance(gift, Give)
            game = game.give(gift.colour, gift.rank)
        game, move = game.apply(rng.choice(game.turn_view.actions), shuffle)
        table.game, table.recent = game, [Played(move, PlayedBy.PERSON)]
        taken[move.colour] += 0.01 if move.card.is_roll and move.card.rank is Rank.SIX else 1
        if not (move.card.is_roll and move.card.rank is Rank.SIX):
            taken[move.colour] = int(taken[move.colour])
        # Those who have folded sit out the rest of the deal.
        holding = [each for each in colours if move.card.is_roll or game.hands[each] or each == move.colour]
        if move.dealt:
            taken.clear()
        is_level = len({taken[each] for each in holding}) == 1 and taken[move.colour] == max(
            taken.values(), default=0
        )
        if not game.over and len(holding) == 4:
            assert round_clock.is_level(table) == is_level
            seen.add(is_level)
    assert seen == {True, False}
    if game.over:
        marbles = 2 * len(game.position.marbles[0])
        assert scoring.side_score(table, game.position.winners[0])[0] == 2 * marbles + 10


@pytest.mark.parametrize(
    ("language", "text", "meant"),
    [
        ("en", "now", "Tue 15:05"),
        ("en", " In 20  MINUTES ", "Tue 15:20"),
        ("en", "Friday 8pm", "Fri 20:00"),
        ("en", "tomorrow at 19:30", "Wed 19:30"),
        ("de", "Freitag 20 Uhr", "Fri 20:00"),
        ("fr", "vendredi 20h", "Fri 20:00"),
        ("es", "en 20 minutos", "Tue 15:20"),
        ("nl", "vrijdag 20:00", "Fri 20:00"),
        ("pt_BR", "sexta 20h", "Fri 20:00"),
    ],
)
def test_a_start_is_read_in_the_organisers_zone(language, text, meant):
    when = read_start(text, TUESDAY, "Europe/Paris", words_in(language))
    assert f"{datetime.fromtimestamp(when, PARIS):%a %H:%M}" == meant


@pytest.mark.parametrize("text", ["Friday", "Friday at 8", "Tuesday 8pm", "20 minutes", "not Friday 8pm"])
def test_a_doubtful_start_is_a_question(text):
    with pytest.raises(Unclear):
        read_start(text, TUESDAY, "Europe/Paris", words_in("en"))


@pytest.mark.parametrize("text", ["", "soon", "x" * 6000])
def test_an_unreadable_start_is_refused(text):
    with pytest.raises(Refusal, match="can't read"):
        read_start(text, TUESDAY, "", words_in("en"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("letter", ["*", "🎲", "ש"])
def test_96_long_names_fit_and_all_are_in_the_final_words(language, letter):
    guests = {2**62 + each: Guest(letter * 32, True, 1, 100 + each) for each in range(96)}
    night = Night(1, VENUE, Options(), 1, 3, 20, phase=Phase.ROUND, guests=guests, round_number=1)
    night.thread_ids, night.tables_seated, clock = [2**62] * 24, 24, Clock(lambda: TUESDAY)
    with speaking(language):
        post = wording.post(night, clock).text
        pages = [wording.letter(night, Letter(Topic.OUTCOME, "", 1, page=n), clock).text for n in range(6)]
        reminder = wording.letter(night, Letter(Topic.REMINDER, "", 1, [*guests][:48]), clock).text
        assert max(map(length, [post, reminder, *pages, *wording.everyone(night)])) <= 2000
    assert post.count("<#") == 24
    assert all(f"**{place}.**" in "".join(pages) for place in range(1, 97))


@pytest.mark.parametrize("level", ["easy", "expert"])
def test_a_nights_computers_are_normal_whatever_the_channel_last_played(level):
    assert planning.options_for(Options(level=level), {}).level == "normal"
