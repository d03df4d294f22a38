"""A game's name can be typed wherever rules are asked for."""

import pytest

from bot.wording.lexicons.game_names import game_named


@pytest.mark.parametrize(
    ("text", "game"),
    [("Pegs & Jokers", "pegs"), ("Aggravation mit Würfel", "dice"), ("**Dog**.", "dog"), ("Jokers", None)],
)
def test_a_game_is_named_in_any_language(text, game):
    assert game_named(text) == game


async def test_a_game_typed_as_a_preset_opens_that_game(rig):
    await rig.lobby(1, preset="Dice")
    assert (await rig.table()).options.game == "dice"
