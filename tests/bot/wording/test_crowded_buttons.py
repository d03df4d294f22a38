"""A first screen whose labels would push the picture off a phone."""

import pytest

from bot.handlers.entries import understand
from bot.tables.play import menus
from bot.wording.text.draft import _lines_on_a_phone
from bot.wording.text.language import LANGUAGES, speaking
from tests.bot.wording.test_questions import ANN, shown
from tests.positions import view
from tests.tables import table_of


def test_marbles_are_named_in_brief_only_where_that_is_needed():
    _, buttons = shown(table_of(view("4 8 9", orange=[10, 30])))
    assert [each.label for each in buttons] == [
        *("4 backwards · #1", "4 backwards · #2"),
        *("8 · #1", "8 · #2", "9 · #1", "9 · #2"),
    ]
    _, buttons = shown(table_of(view("4 8", orange=[10, 30])))
    assert [each.label for each in buttons][-2:] == ["8 · marble 1", "8 · marble 2"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_six_plays_take_three_lines_and_each_label_can_be_typed(language):
    table = table_of(view("4 8 9", orange=[10, 30]))
    with speaking(language):
        draft, buttons = shown(table)
        assert sum(map(_lines_on_a_phone, draft.rows[:-1])) <= 3
        for button, play in zip(buttons, menus.first_choices(table.game.turn_view), strict=True):
            found = understand(table, ANN, button.label)
            assert found.is_sure and found.actions == [play]
