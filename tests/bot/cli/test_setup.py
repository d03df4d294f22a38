"""`aggravation setup` as a real process against the stand-in, through a pipe and at a terminal."""

import asyncio
import base64
import copy
import os
import signal
import subprocess
import sys
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import Image

from bot.permissions import INVITE, invite_link
from bot.settings import load
from tests.loopback import openapi
from tests.loopback.process import AGGRAVATION, environment, until
from tests.loopback.server import TOKEN, Discord, Fault

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and terminals")
slow = pytest.mark.slow

BOTH = ["applications.commands", "bot"]
COMMANDS_ONLY = {"scopes": ["applications.commands"], "permissions": "0"}
UNCHANGED = "Nothing was changed."
WRONG = "another.made-up.token-9876543210"
# Makes standard input the controlling terminal, so that Ctrl-C is a signal, then becomes the command.
AT_A_TERMINAL = "import os, sys; os.login_tty(os.dup(0)); os.execv(sys.argv[1], sys.argv[1:])"


def installs(**by_kind):
    kinds = {"guild": "0", "user": "1"}
    return {kinds[kind]: {"oauth2_install_params": params} for kind, params in by_kind.items()}


class Host:
    """Someone in an empty folder, with an application just made in the portal."""

    def __init__(self, discord, folder):
        self.discord, self.folder, self.file = discord, folder, folder / ".env"
        self.api_url, self.process, self.screen = discord.api_url, None, b""
        discord.application |= {
            "description": "",
            "install_params": COMMANDS_ONLY,
            "integration_types_config": installs(guild=COMMANDS_ONLY, user=COMMANDS_ONLY),
        }

    @property
    def edits(self):
        return [body for method, _, body in self.discord.requests if method != "GET"]

    def state(self):
        files = {each.name: (each.read_bytes(), each.stat().st_mode) for each in self.folder.iterdir()}
        return files, copy.deepcopy(self.discord.application)

    async def spawn(self, *command, stdin, stdout, **settings):
        settings = environment(DISCORD_API_URL=self.api_url, **settings)
        self.process = await asyncio.create_subprocess_exec(
            *command, cwd=self.folder, env=settings, stdin=stdin, stdout=stdout, stderr=subprocess.STDOUT
        )

    async def pipe(self, given, *arguments, **settings):
        await self.spawn(
            AGGRAVATION, "setup", *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **settings
        )
        output, _ = await self.process.communicate(given if isinstance(given, bytes) else given.encode())
        return self.result(output)

    async def talk(self, *dialogue):
        """At a terminal. Each step is a prompt or a condition to wait for, and the keys then pressed."""
        ours, theirs = os.openpty()
        os.set_blocking(ours, False)
        self.screen = b""

        def screen():
            with suppress(OSError):
                while more := os.read(ours, 4096):
                    self.screen += more
            return self.screen.decode(errors="replace")

        try:
            await self.spawn(
                sys.executable, "-c", AT_A_TERMINAL, AGGRAVATION, "setup", stdin=theirs, stdout=theirs
            )
            for cue, keys in dialogue:
                await until(cue if callable(cue) else lambda cue=cue: cue in screen(), 90, what=cue)
                os.write(ours, keys.encode())
            await until(lambda: screen() and self.process.returncode is not None, 90)
            return self.result(screen().encode())
        finally:
            os.close(ours)
            os.close(theirs)

    def result(self, output):
        said = output.decode()
        for unwanted in (TOKEN, WRONG, "Traceback"):
            assert unwanted not in said
        return self.process.returncode, said


@pytest.fixture
async def host(discord, tmp_path):
    made = Host(discord, tmp_path)
    yield made
    if made.process and made.process.returncode is None:
        made.process.send_signal(signal.SIGKILL)
        await made.process.wait()


HIDDEN = "won't show): "
OFFER = "keep the one in .env: "


async def test_a_first_run_at_a_terminal_and_a_second_that_changes_nothing(discord, host):
    status, said = await host.talk((HIDDEN, f"{TOKEN}\r"), ("Go ahead?", "\r"))
    assert status == 0
    assert said.index("Reset Token") < said.index("Attach Files") < said.index("Go ahead?")
    assert "Privacy Policy URL" in said
    assert invite_link(discord.bot_id) in said
    assert load({}, host.folder).token == TOKEN
    assert host.file.stat().st_mode & 0o777 == 0o600

    wanted = {"scopes": BOTH, "permissions": str(INVITE.value)}
    assert discord.application["install_params"] == wanted
    assert discord.application["integration_types_config"] == installs(guild=wanted, user=COMMANDS_ONLY)
    (edit,) = host.edits
    assert 0 < len(edit["description"]) <= 400
    icon = Image.open(BytesIO(base64.b64decode(edit["icon"].partition(",")[2])))
    assert (icon.format, icon.size) == ("PNG", (512, 512))
    if openapi.DESCRIPTION.exists():
        # The description has an object there. Discord's manual and discord.py have plain text.
        as_described = edit | {"description": {"default": edit["description"]}}
        assert openapi.problems([("PATCH", "/applications/@me", as_described)]) == []

    before = host.state()
    status, said = await host.talk((OFFER, "\r"))
    assert (status, host.state(), len(host.edits)) == (0, before, 1)
    assert UNCHANGED in said
    assert invite_link(discord.bot_id) in said


async def test_through_a_pipe_it_keeps_what_is_there_and_warns_of_the_environment(discord, host):
    host.file.write_text("# Zoë's\r\nDISCORD_TOKEN=half a token\r\nAGGRAVATION_COMPUTER_PAUSE=3", "utf-16")
    manage_messages = 1 << 13
    discord.application |= {
        "description": "Our own",
        "icon": "abc",
        "install_params": None,
        "custom_install_url": "https://ours.invalid/",
        "integration_types_config": installs(guild={"scopes": ["bot"], "permissions": str(manage_messages)}),
        "interactions_endpoint_url": "https://old.invalid/",
        "privacy_policy_url": "https://ours.invalid/privacy",
        "bot_require_code_grant": True,
    }
    status, said = await host.pipe(f"\r\n Bot {TOKEN}\r\n".encode("utf-16"), DISCORD_TOKEN=WRONG)
    assert status == 0
    assert host.file.read_bytes().decode("utf-16") == (
        f"# Zoë's\r\nDISCORD_TOKEN={TOKEN}\r\nAGGRAVATION_COMPUTER_PAUSE=3"
    )
    assert host.file.stat().st_mode & 0o777 == 0o600
    wanted = {"scopes": BOTH, "permissions": INVITE.value | manage_messages}
    assert host.edits == [{"integration_types_config": installs(guild=wanted)}]
    for named in (
        "Endpoint URL",
        "Code Grant",
        "custom install link",
        "User Install",
        "different DISCORD_TOKEN",
    ):
        assert named in said
    assert "Privacy Policy" not in said


@pytest.mark.parametrize(
    ("given", "arguments", "cause"),
    [
        (WRONG, [], "Discord refused that token"),
        ("", [TOKEN], "takes no arguments"),
        pytest.param("", [], "No token was given", marks=slow),
        pytest.param("x" * 100_000, [], "too long", marks=slow, id="long"),
    ],
)
async def test_a_wrong_token_changes_nothing(host, given, arguments, cause):
    host.file.write_text(f"DISCORD_TOKEN={TOKEN if given else ''}\n")
    before = host.state()
    status, said = await host.pipe(given, *arguments)
    assert (status, host.state()) == (1, before)
    assert cause in said
    assert UNCHANGED in said


@slow
async def test_no_network_changes_nothing(host):
    async with Discord() as gone:
        host.api_url = gone.api_url
    before = host.state()
    status, said = await host.pipe(TOKEN)
    assert (status, host.state()) == (1, before)
    assert "the connection failed" in said
    assert UNCHANGED in said


@pytest.mark.parametrize(
    "when", ["prompt", *(pytest.param(each, marks=slow) for each in ("check", "plan", "no"))]
)
async def test_ctrl_c_or_no_changes_nothing(discord, host, when):
    if when == "check":
        discord.faults.append(Fault("GET", "/users/@me", "hang"))
    pasted = (HIDDEN, f"{TOKEN}\r")
    dialogue = {
        "prompt": [(HIDDEN, "\x03")],
        "check": [pasted, (lambda: discord.requests, "\x03")],
        "plan": [pasted, ("Go ahead?", "\x03")],
        "no": [pasted, ("Go ahead?", "n\r")],
    }[when]
    before = host.state()
    status, said = await host.talk(*dialogue)
    assert (status, host.state()) == (1 if when == "no" else 130, before)
    assert UNCHANGED in said


@slow
async def test_a_failure_in_the_last_step_is_told_truly_and_a_second_run_finishes(discord, host):
    discord.faults.append(Fault("PATCH", "/applications/@me", 503))
    status, said = await host.pipe(TOKEN)
    assert status == 1
    assert "The token is in .env" in said
    assert UNCHANGED not in said
    assert (await host.pipe(""))[0] == 0
    assert discord.application["install_params"]["scopes"] == BOTH


@slow
async def test_a_private_bot_keeps_its_install_settings_and_the_environments_token_is_offered(discord, host):
    discord.application["bot_public"] = False
    status, said = await host.pipe("", DISCORD_TOKEN=TOKEN)
    assert status == 0
    assert [set(edit) for edit in host.edits] == [{"description", "icon"}]
    assert load({}, host.folder).token == TOKEN
    assert "Public Bot" in said
    assert "different DISCORD_TOKEN" not in said
