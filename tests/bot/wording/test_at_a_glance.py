"""What a message seems to say at a glance is true, and is said once."""

from dataclasses import replace

from bot.tables.core.clock import Clock
from bot.wording.pages.table_actions import confirm_leaving
from bot.wording.screens import board, hand, night
from data.night_records import Guest, Letter, Night, Phase, Topic
from data.records import Options, Status
from tests.bot.tables.nights.test_night import Evening
from tests.tables import turns_of_a_game

CLOCK = Clock(lambda: 0)


def test_no_plate_is_lit_while_cards_are_passed():
    passing = next(turns_of_a_game(4, seed=1, game="tock"))
    assert passing.game.to_give
    for draft in (board.channel_post(passing, CLOCK), hand.panel(passing, passing.awaited_id, CLOCK)):
        assert draft.scene.turn is None and "to play" not in draft.alt_text
    playing = replace(passing, game=replace(passing.game, to_give=()))
    assert board.channel_post(playing, CLOCK).scene.turn == playing.game.turn


def test_a_lobby_gives_its_pace_and_its_boards_length_once():
    table = replace(next(turns_of_a_game(4, seed=1)), status=Status.LOBBY, game=None, options=Options(arm=20))
    text = board.channel_post(table, CLOCK).text
    assert (text.count("24 hours a turn"), text.count("20 holes an arm")) == (1, 1)


def finished_night(*guests):
    venue = next(turns_of_a_game(2, seed=1)).venue
    played = Night(1, venue, Options(), 1, 1, 20, False, Phase.FINISHED, guests=dict(enumerate(guests, 1)))
    return replace(played, round_number=1, ended_on=1)


def test_standings_say_why_equal_points_have_different_places():
    ann = Guest("Ann", rounds_played=1, points=4, progress=90)
    for points, progress, is_told in ((4, 80, True), (4, 90, False), (2, 80, False)):
        played = finished_night(ann, replace(ann, name="Ben", points=points, progress=progress))
        for draft in (night.post(played, CLOCK), night.letter(played, Letter(Topic.OUTCOME, "", 1), CLOCK)):
            assert ("how far the marbles got" in draft.text) == is_told


def test_final_standings_leave_out_whoever_never_played():
    played = finished_night(Guest("Ann", rounds_played=1), Guest("Gus"))
    assert "Gus" not in night.post(played, CLOCK).text
    assert "Gus" in night.post(replace(played, phase=Phase.ROUND, ended_on=None), CLOCK).text


async def test_leaving_a_nights_table_warns_of_the_lost_points(rig):
    evening = Evening(rig)
    await evening.begin(2)
    (table,) = await evening.tables()
    assert "score nothing" in confirm_leaving(table).text
    assert "score nothing" not in confirm_leaving(replace(table, night=None)).text
