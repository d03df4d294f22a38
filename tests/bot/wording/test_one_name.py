"""Players and games have one name, for every reader and in every place."""

from dataclasses import replace

import pytest

from bot.tables.core.clock import Clock
from bot.tables.hosting.lobby import venue_by_dm
from bot.tables.play import menus
from bot.wording.game import pictures
from bot.wording.pages.games import list_of_games
from bot.wording.screens import hand, replies, typed
from bot.wording.text import names
from bot.wording.text.language import LANGUAGES, speaking
from data.records import Preferences, Seat
from engine import Colour
from tests.bot.reading import laid
from tests.bot.rig import said
from tests.positions import view
from tests.tables import turns_of_a_game

COMPUTERS = ["Amber", "Moss", "Sky", "Sunny", "Coal", "Snow"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_computers_and_games_are_called_the_same_by_every_reader(language):
    table = next(turns_of_a_game(6, seed=1))
    table = replace(table, id=11 * 90 + 13, seats=[Seat(seat.colour) for seat in table.seats])
    hit = view("7", orange=[10, 30], green=[17])
    with speaking(language):
        assert list(names.short_names(table).values()) == COMPUTERS
        assert [name for _, name in pictures.with_board(replies.greeting(), table).scene.names] == COMPUTERS
        assert (
            laid(hit, "7 Moss", language, players=names.short_names(table)).steps[0].hit.colour
            is Colour.GREEN
        )
        assert names.of_game(table) == "🐯 Tiger 23"


def test_the_text_board_and_the_alt_text_name_players_as_buttons_do():
    table = next(turns_of_a_game(4, seed=1))
    first, second, third, fourth = table.seats
    table.seats = [first, Seat(second.colour), replace(third, name="*Cat*"), replace(fourth, name="Dev_")]
    assert (
        "Ann, Orange; Moss, Green; Blue; Dev_, Yellow."
        in hand.panel(table, 1, Clock(lambda: 0), with_board=True).alt_text
    )
    first.preferences = Preferences(text_board=True)
    text = hand.panel(table, first.user_id, Clock(lambda: 0), with_board=True).text
    rows = [row.split(" (")[0] for row in text.splitlines() if "comes out on" in row]
    assert rows == ["Ann, Orange", "Moss, Green", "Blue", r"Dev\_, Yellow"]


def test_a_game_with_no_channel_is_offered_with_the_other_players():
    table = replace(next(turns_of_a_game(3, seed=1)), venue=venue_by_dm(1))
    table.seats[table.seats.index(table.seat_of(2))] = Seat(table.seat_of(2).colour)
    computer = names.plain_name(next(filter(names.is_computer, table.seats)))
    expected, view = f"🦊 Fox 11 · Cat, {computer}", table.game.view(table.seat_of(1).colour)
    listed = list_of_games([table], 1)
    asked = [
        replies.which_game([(table, None)], reader_id=1),
        replies.which_table([table], "end", reader_id=1),
    ]
    assert [draft.rows[0][0].label for draft in (listed, *asked)] == [expected] * 3
    assert expected in listed.text
    assert expected in typed.entry_name(table, view, menus.top_level(view.actions)[0], with_venue=True)


@pytest.mark.parametrize("computer_plays", [False, True])
async def test_a_computer_follows_a_leaver_only_if_it_played(rig, computer_plays):
    await rig.game(3)
    await rig.everyone_plays()
    leaver = await rig.take_turn()
    await rig.command(leaver, "aggravation leave")
    for _ in range(3 if computer_plays else 1):
        await rig.take_turn()
        await rig.wait(2)
    await rig.confirm_end(rig.member("Mod", manage_messages=True))
    assert await rig.over()
    assert ("then a computer" in rig.post().content) is computer_plays


async def test_head_to_head_leaves_out_someone_met_only_in_a_third_players_win(rig):
    await rig.game(3)
    await rig.everyone_plays()
    await rig.win()
    stats = said(await rig.command(rig.ben, "aggravation stats"))
    assert "Ann: 0–1" in stats and "Cat" not in stats
