"""The README's install needs no compiler: everything that it brings has a wheel, on every target."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.wheels

ROOT = Path(__file__).parents[1]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = {"linux": "manylinux_2_28", "macos": "apple-darwin", "windows": "pc-windows-msvc"}
SPEED_UPS = {"isal", "orjson", "uvloop"}


def resolve(python, platform, *arguments, **options):
    target = ["--python-version", python, "--python-platform", platform, "--only-binary", ":all:"]
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate"]
    pins = ["--constraints", "constraints.txt"]
    return subprocess.run(
        [*command, *target, *pins, *arguments], cwd=ROOT, capture_output=True, text=True, **options
    )


def names(requirements):
    return {line.partition("==")[0].lower().replace("_", "-").replace(".", "-") for line in requirements}


@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_the_install_is_all_pinned_wheels_and_has_every_speed_up_that_it_can(python, system, processor):
    platform = f"{processor}-{SYSTEMS[system]}"
    # The test extra includes the demo extra, which `make run` installs.
    done = resolve(python, platform, "pyproject.toml", "--extra", "test")
    assert done.returncode == 0, done.stderr
    installed = names(done.stdout.splitlines())
    assert {"discord-py", "simcord", "pytest"} <= installed
    assert installed <= names((ROOT / "constraints.txt").read_text().splitlines())
    for left_out in SPEED_UPS - installed:
        assert "wheels" in resolve(python, platform, "-", input=left_out).stderr, f"{left_out} has a wheel"
