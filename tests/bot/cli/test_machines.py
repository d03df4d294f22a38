"""The command on other people's machines: no speed-ups, no certificates, full disks and odd folders."""

import asyncio
import json
import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
from aiohttp import web

from tests.bot.cli.test_referee_cli import GOOD
from tests.loopback.people import Party
from tests.loopback.process import AGGRAVATION, environment, until

ROOT = Path(__file__).parents[3]
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def run_first(bot, code):
    """Have the bot's Python, and its workers', run this as they start."""
    site = bot.folder / "site"
    site.mkdir()
    (site / "sitecustomize.py").write_text(code)
    bot.settings["PYTHONPATH"] = os.pathsep.join([str(site), str(ROOT)])


@pytest.mark.slow
async def test_the_bot_plays_without_its_speed_ups(discord, bot):
    run_first(bot, "import sys; sys.modules.update(uvloop=None, orjson=None, isal=None, av=None)")
    party = Party(discord, discord.add_guild())
    await bot.start()
    await party.open()
    await party.play(2)
    await until(lambda: party.caught_up(2))


@pytest.fixture
async def certificate(discord, bot):
    """Puts the stand-in behind TLS, and leaves the bot's Python with no certificates of its own."""
    key, certificate = bot.folder / "key.pem", bot.folder / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1"
    openssl = await asyncio.create_subprocess_exec(
        "openssl", *request.split(), "-keyout", key, "-out", certificate, stderr=subprocess.DEVNULL
    )
    assert await openssl.wait() == 0
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    await web.TCPSite(discord._runner, "127.0.0.1", 0, ssl_context=context).start()
    address = f"127.0.0.1:{discord._runner.addresses[-1][1]}"
    discord.gateway_url = f"wss://{address}/gateway"
    nowhere = bot.folder / "nowhere"
    bot.settings.update(
        DISCORD_API_URL=f"https://{address}/api/v10", SSL_CERT_FILE=nowhere, SSL_CERT_DIR=nowhere
    )
    return certificate


@only_linux
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
@pytest.mark.slow
async def test_a_python_without_certificates_trusts_what_the_system_trusts(bot, certificate):
    status, output = await bot.command("check")
    assert status == 1
    assert "certificate" in output.lower()

    # On Linux, this list is where truststore looks for the system's store.
    run_first(bot, f"from truststore import _openssl; _openssl._CA_FILE_CANDIDATES = [{str(certificate)!r}]")
    assert "Token: accepted" in (await bot.command("check"))[1]
    await bot.start()
    assert await bot.stop() == 0


def command(arguments, folder, output):
    return subprocess.run(
        [AGGRAVATION, *arguments.split()],
        input=f"{json.dumps(GOOD)}\nnull\n",
        stdout=output,
        stderr=subprocess.PIPE,
        text=True,
        cwd=folder,
        env=environment(AGGRAVATION_DB=folder / "bot.db"),
        timeout=60,
    )


@only_linux
@pytest.mark.parametrize("arguments", ["moves", "render --out .", "check", "--help", "simulate --games 1"])
@pytest.mark.slow
def test_output_that_cannot_be_written(tmp_path, arguments):
    def complaints(output):
        done = command(arguments, tmp_path, output)
        assert done.returncode == 1
        return [line for line in done.stderr.splitlines() if not line.startswith("Playing")]

    with Path("/dev/full").open("w") as full:
        assert complaints(full) == ["Can't write the output: No space left on device."]
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed_pipe:
        assert complaints(closed_pipe) == []


@pytest.mark.parametrize("arguments", [["run"], ["check"], ["health"], ["backup", "copy.db"]])
async def test_an_overlong_database_name_gets_one_line(bot, arguments):
    assert await bot.command(*arguments, AGGRAVATION_DB="x" * 300) == (
        1,
        "AGGRAVATION_DB has a file or folder name that is too long. Shorten it.\n",
    )


@only_linux
async def test_a_database_name_that_the_locale_cannot_spell_gets_one_line(bot):
    (bot.folder / ".env").write_text("AGGRAVATION_DB=José.db", "utf-8")
    status, output = await bot.command("check", AGGRAVATION_DB="", LC_ALL="C", PYTHONUTF8=0)
    assert (status, output) == (1, "AGGRAVATION_DB has a letter that this locale lacks. Set PYTHONUTF8=1.\n")


@pytest.mark.parametrize("file", ["notes.txt", "__init__.py"])
def test_python_m_bot_beside_another_data_folder(tmp_path, file):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / file).touch()
    done = subprocess.run(
        [sys.executable, "-m", "bot", "moves"],
        input=json.dumps(GOOD),
        capture_output=True,
        text=True,
        cwd=tmp_path,
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["moves"]
