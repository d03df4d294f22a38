"""Choosing a game and a board, and what follows from it in the lobby and the records."""

from engine import Rules


async def test_the_game_and_the_arm_reach_the_deal(rig):
    await rig.game(2, game="dog", arm=20)
    assert (await rig.table()).game.position.rules == Rules(game="dog", arm=20)
