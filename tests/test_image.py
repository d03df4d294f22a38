"""The Dockerfile, built and run with no Docker engine and no image registry: buildah on a Debian base."""

import ast
import asyncio
import json
import os
import shutil
import ssl
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.loopback.people import Party
from tests.loopback.process import BotProcess, until
from tests.loopback.server import TOKEN

pytestmark = [pytest.mark.image, pytest.mark.timeout(1800)]

PROJECT = Path(__file__).parents[1]
IMAGE_USER = 10001


def output_of(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{command[0]} failed:\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout.strip()


def debian_source():
    """The release and the mirror that this machine's apt uses."""
    listed = output_of("apt-get", "indextargets", "--format", "$(CODENAME) $(REPO_URI)", "Label: Debian")
    releases = [line.split() for line in listed.splitlines() if "-" not in line.split()[0]]
    assert releases, "apt knows no Debian mirror. This needs Debian, after `apt-get update`."
    return releases[0]


def lend_pip_settings(root):
    """So that the build reaches the same package index as this machine's pip, with the same trust."""
    listed = (
        line.split("=", 1) for line in output_of(sys.executable, "-m", "pip", "config", "list").splitlines()
    )
    # Sorted so that the environment's values, named ":env:", come last and win.
    ours = {name.rpartition(".")[2]: ast.literal_eval(value) for name, value in sorted(listed, reverse=True)}
    lent = {name: ours[name] for name in ("index-url", "proxy", "trusted-host") if name in ours}
    if certificates := ours.get("cert") or ssl.get_default_verify_paths().cafile:
        shutil.copy(certificates, root / "etc/pip.crt")
        lent["cert"] = "/etc/pip.crt"
    lines = ["[global]", *(f"{name} = {' '.join(value.split())}" for name, value in lent.items())]
    (root / "etc/pip.conf").write_text("\n".join(lines), "utf-8")


@pytest.fixture
def buildah(tmp_path):
    """The command, with a store of its own that goes when the test ends."""
    missing = [tool for tool in ("buildah", "debootstrap") if not shutil.which(tool)]
    assert not missing, f"Install these first: apt-get install {' '.join(missing)}"
    assert os.geteuid() == 0, "debootstrap and buildah's chroot need root."
    store = tmp_path / "store"
    yield ["buildah", "--root", store / "root", "--runroot", store / "run", "--storage-driver", "vfs"]
    shutil.rmtree(store, ignore_errors=True)


@pytest.fixture
def base(buildah, tmp_path):
    root, (release, mirror) = tmp_path / "debian", debian_source()
    python = "--include=python3-venv,python-is-python3"
    output_of("debootstrap", "--variant=minbase", python, release, root, mirror)
    shutil.rmtree(root / "var/cache/apt")
    lend_pip_settings(root)
    empty = output_of(*buildah, "from", "scratch")
    output_of(*buildah, "add", empty, root, "/")
    output_of(*buildah, "commit", "--rm", empty, "localhost/base")
    shutil.rmtree(root)
    return "localhost/base"


@pytest.fixture
def image(buildah, base):
    # Only Docker's format keeps a HEALTHCHECK.
    options = ["--isolation", "chroot", "--format", "docker", "--pull-never", "--build-arg", f"BASE={base}"]
    output_of(*buildah, "build", *options, "--tag", "localhost/aggravation", PROJECT)
    return "localhost/aggravation"


class Container(BotProcess):
    """The image's own user, settings and volume, pointed at the stand-in."""

    def __init__(self, discord, folder, buildah, image):
        super().__init__(discord, folder)
        del self.settings["AGGRAVATION_DB"]
        self.buildah, self.name = buildah, output_of(*buildah, "from", "--pull-never", image)
        self.config = json.loads(output_of(*buildah, "inspect", "--type", "image", image))["Docker"]["config"]

    async def _spawn(self, arguments, output):
        settings = [f"--env={name}={value}" for name, value in self.settings.items()]
        command = [*self.buildah, "run", "--isolation", "chroot", *settings, self.name, "--", *arguments]
        return await asyncio.create_subprocess_exec(
            *command, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT
        )

    async def launch(self):
        await super().launch(*self.config["Cmd"])

    async def health(self):
        kind, *command = self.config["Healthcheck"]["Test"]
        assert kind == "CMD"
        return await self.command(*command)

    def processes(self):
        """buildah's own, and below them the bot's."""
        with suppress(psutil.NoSuchProcess):
            if self.process and self.process.returncode is None:
                return psutil.Process(self.process.pid).children(recursive=True)
        return []


@pytest.fixture
async def container(discord, tmp_path, buildah, image):
    made = Container(discord, tmp_path, buildah, image)
    yield made
    for process in made.processes():
        with suppress(psutil.NoSuchProcess):
            process.kill()
    await made.kill()


async def test_the_image_plays_a_whole_game_as_its_own_user_and_is_healthy(discord, container):
    status, said = await container.health()
    assert status != 0
    assert "Healthy." not in said

    party = Party(discord, discord.add_guild())
    await container.start()
    bot = next(each for each in container.processes() if each.name() == "aggravation")
    assert set(bot.uids()) == {IMAGE_USER}
    await party.open()
    await party.play(5000)
    await until(lambda: party.won)
    assert await container.health() == (0, "Healthy.\n")

    bot.terminate()
    assert await asyncio.wait_for(container.process.wait(), 30) == 0
    assert "Every game is saved" in container.log
    assert " ERROR " not in container.log
    assert TOKEN not in container.log
    assert (
        "Database: fine (/var/lib/aggravation/aggravation.db, schema"
        in (await container.command("aggravation", "check"))[1]
    )
