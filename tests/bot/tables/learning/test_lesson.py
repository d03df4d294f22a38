"""The home screen, the lesson, and the table's actions under a hand."""

from dataclasses import replace

import pytest

from bot.tables.learning import lesson
from bot.wording.screens import lesson as wording
from data.records import Options, Pace, Preferences, Status, Table, Venue
from engine import GAMES, HOUSE_RULES, Board, Rank, Shortcut
from tests.bot.rig import components, labels, picks, refused, said


def walked(course, *, as_text=False):
    """The text of each position, which must have a right tap and a wrong one that is tried again."""
    seat = lesson.seat_for(1, "Ann", Preferences(text_board=as_text))
    shown, texts = wording.first(course, seat), []
    while shown.rows[0][0].label != "Start a quick game":
        assert (shown.scene is None) is as_text
        taps = [each.id.split(":")[-1] for row in shown.rows for each in row]
        answers = [wording.after(course, len(texts), seat, code) for code in taps]
        wrong = [each for each in answers if "❌" in each.text]
        assert wrong and all(each.rows == shown.rows for each in wrong)
        texts.append(shown.text)
        shown = next(each for each in answers if "✅" in each.text)
    return texts


def course_at(**options):
    return lesson.course_for("cards", Table(1, Venue(1, 1, 1), Options(**options), "", 1, 0))


@pytest.mark.parametrize("as_text", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_every_position_has_a_right_tap_and_a_wrong_one_that_is_tried_again(game, as_text):
    assert len(walked(lesson.course_for(game), as_text=as_text)) == (5 if game == "dice" else 6)


@pytest.mark.parametrize(
    ("options", "told", "untold"),
    [
        ({"shortcut": Shortcut.OFF}, "backwards with a 4", "centre"),
        ({"shortcut": Shortcut.OFF, "cards": ((Rank.JACK, ("swap",)),)}, "Swap with", "centre"),
        ({"game": "dice", "shortcut": Shortcut.OFF}, "a 1 or a 6", "hop"),
        ({"teams": False}, "centre", "partner"),
        ({"house": frozenset({"laps"})}, "round again", "can't go too far"),
        ({"cards": ((Rank.FOUR, ("+4",)), (Rank.EIGHT, ("-8",)))}, "backwards with an 8", "with a 4"),
        ({"cards": ((Rank.FOUR, ("-1",)),)}, "centre", "backwards"),
        ({"cards": ((Rank.QUEEN, ("out",)), (Rank.KING, ("+13",)))}, "an Ace or a Queen", "King"),
    ],
)
def test_the_lesson_teaches_only_what_is_true_at_its_table(options, told, untold):
    text = " ".join(walked(course_at(**options)))
    assert told in text and untold not in text


@pytest.mark.parametrize("game", GAMES)
def test_no_house_rule_or_board_shortens_the_lesson(game):
    house = frozenset(HOUSE_RULES) - GAMES[game].meaningless
    course = course_at(game=game, house=house, arm=20, board=Board.STAR)
    assert len(walked(course)) == len(lesson.course_for(game).exercises)


async def test_the_lesson_follows_its_lobby_as_the_rules_change_and_so_does_the_first_game(rig):
    await rig.lobby(1, game="dice")
    home = (await rig.command(rig.ben, "aggravation help")).response
    shown = (await rig.ben.click(home, label="Learn in a minute")).response
    assert "1 of 5" in shown.content

    def no_stars(table, txn):
        table.options = replace(table.options, shortcut=Shortcut.OFF)

    await rig.bot.app.tables.transact(lambda txn: rig.bot.app.tables.apply(txn, rig.table_id, no_stars))
    while labels(shown) != ["Start a quick game"]:
        shown = (await rig.ben.click(shown, label=rig.rng.choice(labels(shown)))).response
        assert "of 5" not in shown.content
    await rig.ben.click(shown, label="Start a quick game")
    (game,) = await rig.bot.app.tables.seating(rig.ben.id)
    assert game.dealt.position.rules.shortcut is Shortcut.OFF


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
