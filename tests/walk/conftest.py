import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from tests.walk.stage import RememberingDiscord, Stage


@pytest.fixture
def seed():
    return 0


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
