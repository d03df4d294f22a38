"""The home screen, the lesson, and the table's actions under a hand."""

import pytest

from bot.tables.learning import lesson
from bot.wording.screens import lesson as wording
from data.records import Pace, Preferences, Status
from engine import GAMES
from tests.bot.rig import components, labels, picks, refused, said


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_every_position_has_a_right_tap_and_a_wrong_one_that_is_tried_again(game, as_text):
    seat = lesson.seat_for(1, "Ann", Preferences(text_board=as_text))
    shown, step = wording.first(game, seat), 0
    while shown.rows[0][0].label != "Start a quick game":
        assert (shown.scene is None) is as_text
        taps = [each.id.split(":")[-1] for row in shown.rows for each in row]
        answers = [wording.after(game, step, seat, code) for code in taps]
        wrong = [each for each in answers if "Try again" in each.text or "try again" in each.text]
        assert wrong and all(each.rows == shown.rows for each in wrong)
        shown, step = next(each for each in answers if "✅" in each.text), step + 1
    assert step in (5, 6)


async def test_the_lesson_from_a_lobby_is_private_outlives_a_restart_and_ends_in_a_game(rig):
    await rig.lobby(2, game="keezen")
    lobby = rig.post().content
    opened = await rig.ben.click(rig.post(), label="Learn in a minute")
    assert opened.ephemeral and opened.response.attachments
    wrong = (await rig.ben.click(opened.response, label="3 · marble 1")).response
    assert "already out" in wrong.content and "1 of 6" in wrong.content
    await rig.restart()
    shown = wrong
    for label in ("K out", "5 hits Sky", "4 backwards", "J swaps with Sky's 1", "5 home", "3 home"):
        shown = (await rig.ben.click(shown, label=label)).response
    rig.close_dms(rig.ben)
    turn = (await rig.ben.click(shown, label="Start a quick game")).response
    assert picks(turn) and "You win together with" in turn.content
    (game,) = [each for each in await rig.bot.app.tables.seating(rig.ben.id) if each.game]
    assert game.options.game == "keezen" and "quick" in game.options.house
    assert rig.post().content == lobby


async def test_the_lesson_with_a_die_ends_in_a_game_with_one(rig):
    await rig.lobby(1, game="dice")
    shown = (await rig.ben.click(rig.post(), label="Learn in a minute")).response
    while labels(shown) != ["Start a quick game"]:
        assert shown.attachments and "Your roll" in shown.content
        shown = (await rig.ben.click(shown, label=rig.rng.choice(labels(shown)))).response
    turn = (await rig.ben.click(shown, label="Start a quick game")).response
    assert picks(turn) and "Be the first" in turn.content and "Your roll" in turn.content


async def test_the_home_screen_leads_everywhere(rig):
    home = (await rig.command(rig.ann, "aggravation help")).response
    assert len(home.content.split()) < 25
    for label, text in [
        ("Learn in a minute", "1 of 6"),
        ("How to play", "to bring a marble out"),
        ("Preferences", "Your preferences"),
        ("Commands", "/aggravation new"),
    ]:
        assert text in refused(await rig.ann.click(home, label=label))
    await rig.ann.click(home, label="New game")
    assert "if everyone stays. Relaxed pace (24 hours a turn)" in rig.post().content
    listed = said(await rig.command(rig.ann, "aggravation games"))
    assert refused(await rig.ann.click(home, label="My games")) == listed


async def more(rig, person):
    return (await person.click(await rig.open_panel(person), label="More")).response


def pace_menus(message):
    return [each["custom_id"] for each in components(message) if each["type"] == 3]


async def test_more_offers_only_what_is_open_to_that_person(rig):
    await rig.game(3, pace="live")
    await rig.arrange("2 3 5 6 9", turn="green")
    guests = await more(rig, rig.cat)
    assert labels(guests) == ["Help", "Preferences", "Pause", "Leave the game…", "End the game…"]
    assert not pace_menus(guests)
    assert "Replace Ben" not in labels(await more(rig, rig.ann))
    await rig.miss_turn()
    assert "Replace Ben" not in labels(await more(rig, rig.cat))
    assert "Replace Ben" not in labels((await rig.ann.user.click(rig.dm(rig.ann), label="More")).response)

    hosts = await more(rig, rig.ann)
    await rig.ann.click(hosts, label="Replace Ben")
    await rig.ann.select(hosts, ["4h"], custom_id=pace_menus(hosts)[0])
    await rig.cat.click(guests, label="Pause")
    table = await rig.table()
    assert table.seat_of(rig.ben.id) is None and table.options.pace is Pace.FOUR_HOURS and table.pause
    paused = await more(rig, rig.cat)
    assert "Resume" in labels(paused) and "Pause" not in labels(paused)


async def test_leaving_and_ending_from_a_hand_ask_first(rig):
    await rig.game(3)
    asked = (await rig.cat.click(await more(rig, rig.cat), label="Leave the game…")).response
    assert (await rig.table()).seat_of(rig.cat.id)
    await rig.cat.click(asked, label="Yes, leave")
    assert (await rig.table()).seat_of(rig.cat.id) is None
    asked = (await rig.ann.click(await more(rig, rig.ann), label="End the game…")).response
    assert (await rig.table()).status is Status.PLAYING
    await rig.ann.click(asked, label="Yes, end it")
    assert await rig.over()
