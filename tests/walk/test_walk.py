"""A failure shows its steps. A seed fixes the choices, but not the timing of crossed answers."""

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from tests.walk import way_out
from tests.walk.invariants import Invariants
from tests.walk.stage import RememberingDiscord, Stage
from tests.walk.steps import take_a_step

STEPS = 150
"""In one leg, which ends with every table being played on and closed."""
MOST_LEGS = 8
STEPS_SHOWN = 60


@pytest.fixture
async def stage(seed, tmp_path, monkeypatch):
    async with RememberingDiscord(seed) as discord:
        monkeypatch.setattr(Route, "BASE", discord.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(discord.gateway_url))
        stage = Stage(discord, tmp_path / "bot.db", seed)
        try:
            await stage.start_bot()
            yield stage
        finally:
            await stage.stop_bot()


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(each, marks=pytest.mark.slow) for each in range(2, 20))]
)
async def test_whatever_people_do_the_invariants_hold(stage, caplog):
    invariants = Invariants(stage, caplog)
    try:
        for leg in range(1, MOST_LEGS + 1):
            for _ in range(STEPS):
                await take_a_step(stage)
                invariants.check()
            await way_out.check(stage)
            invariants.check()
            if leg >= 2 and invariants.won:
                break
    except AssertionError as broken:
        broken.add_note("\n  ".join(["The last steps:", *stage.steps[-STEPS_SHOWN:]]))
        raise
    assert invariants.won, "no game was played to its end"
