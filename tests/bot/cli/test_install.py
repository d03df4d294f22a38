"""The wheel, installed away from the checkout."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bot.cli.test_referee_cli import GOOD, OUT
from tests.loopback.people import Party
from tests.loopback.process import BotProcess, until

ROOT = Path(__file__).parents[3]


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True, **options
    ).stdout


def install(folder):
    source = shutil.copytree(
        ROOT, folder / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info")
    )
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, source)
    shutil.rmtree(source)
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "-c", ROOT / "constraints.txt", next(folder.glob("*.whl")))
    return folder / "venv/bin/aggravation"


@pytest.mark.slow
async def test_the_installed_wheel_has_its_font_weights_schema_and_languages(discord, tmp_path):
    program = install(tmp_path)
    assert (
        json.loads(run(program, "moves", "--player", "hard", input=json.dumps(GOOD), cwd=tmp_path))["choice"]
        == OUT
    )
    run(program, "render", "--out", tmp_path, input=json.dumps(GOOD), cwd=tmp_path)
    assert (tmp_path / "1.png").stat().st_size > 10_000
    party, bot = Party(discord, discord.add_guild()), BotProcess(discord, tmp_path, program)
    try:
        await bot.start()
        await party.open(quick=True)
        await until(lambda: discord.commands)
        (play,) = [each for each in discord.commands if each["name"] == "play"]
        assert {"de", "es-ES", "es-419", "fr", "nl", "pt-BR"} <= set(play["description_localizations"])
        await party.play(5000)
        assert party.won
    finally:
        await bot.kill()
