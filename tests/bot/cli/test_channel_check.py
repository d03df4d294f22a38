"""`aggravation check --channel`, as a real process against the stand-in."""

import asyncio
import dataclasses
import inspect
import math
import signal
import sys
import time

import pytest

from bot import button_ids
from bot.button_ids import Verb
from bot.cli.channel_check import check_channel
from bot.settings import Settings
from bot.tables.core.clock import Clock
from bot.wording.samples import samples
from bot.wording.text import draft
from bot.wording.text.draft import Menu, Style
from tests.loopback import openapi
from tests.loopback.latency import REALISTIC, Delay
from tests.loopback.limits import Limits
from tests.loopback.people import buttons
from tests.loopback.process import until
from tests.loopback.server import TOKEN, Fault
from tests.loopback.world import CATEGORY, FORUM

SAMPLES = samples(Clock(time.time))
COMPONENTS = [
    each
    for sample in SAMPLES
    for row in sample.draft.rows
    for each in ([row] if isinstance(row, Menu) else row)
]


@pytest.fixture
def channel_id(discord):
    return discord.add_channel(discord.add_guild())


def sent(discord, method):
    return [body for verb, path, body in discord.requests if verb == method and "/messages" in path]


def test_every_button_verb_has_a_sample():
    assert {button_ids.parse(each.id)[0] for each in COMPONENTS} == set(Verb)


def test_every_kind_of_component_and_each_of_its_features_has_a_sample():
    entries = [entry for each in COMPONENTS for entry in getattr(each, "entries", ())]
    shown = [*(sample.draft for sample in SAMPLES), *COMPONENTS, *entries]
    for name, kind in inspect.getmembers(draft, dataclasses.is_dataclass):
        # A form opens only in answer to a tap.
        if kind.__module__ == draft.__name__ and kind is not draft.Form:
            for field in dataclasses.fields(kind):
                values = [getattr(each, field.name) for each in shown if isinstance(each, kind)]
                assert any(value != field.default for value in values), f"no sample sets {name}.{field.name}"
    assert {each.style for each in COMPONENTS if hasattr(each, "style")} == set(Style)


async def test_it_tries_everything_and_disturbs_nothing_beside_a_running_game(discord, bot, party):
    before, posted = bot.table(party.table_id), []
    discord.on_post = lambda _, message: posted.append(message)
    discord.requests.clear()
    status, output = await bot.command("check", "--channel", party.channel_id)

    assert status == 0, output
    assert all(f"{sample.name}: posted, edited and deleted." in output for sample in SAMPLES)
    assert "Not tried: answers to commands and taps, dialogs, DMs" in output
    assert [len(sent(discord, method)) for method in ("POST", "PATCH", "DELETE")] == [len(SAMPLES)] * 3
    assert {name.rpartition(".")[2] for each in posted for name in filenames(each)} == {"jpg", "gif"}
    assert all(
        body["allowed_mentions"] == {"parse": []} for body in sent(discord, "POST") + sent(discord, "PATCH")
    )
    assert discord.gateway.identifies == 1
    assert not any("/commands" in path for _, path, _ in discord.requests)
    assert party.caught_up(0)
    if openapi.DESCRIPTION.exists():
        assert not openapi.problems(discord.requests)

    for message in posted:
        for button in buttons(message):
            assert button_ids.parse(button["custom_id"]) is None
    assert (
        "nothing was changed" in (await party.tap(party.people[0], posted[-1], buttons(posted[-1])[0])).text
    )
    assert bot.table(party.table_id) == before


def filenames(message):
    return [each["filename"] for each in message["attachments"]]


@pytest.mark.slow
async def test_each_failure_gets_discords_own_words_and_the_rest_go_on(discord, bot, channel_id):
    too_long = {"content": {"_errors": [{"code": "TOO_LONG", "message": "Must be shorter."}]}}
    discord.faults += [
        Fault("POST", "/messages", "lose"),
        Fault("PATCH", "/messages", 400, 50035, errors=too_long),
        Fault("DELETE", "/messages", 503),
        Fault("DELETE", "/messages", 403, 50013),
    ]
    status, output = await bot.command("check", "--channel", channel_id)
    (left,) = discord.visible(channel_id)
    (line,) = [each for each in output.splitlines() if "FAILED" in each]
    assert status == 1
    assert "Couldn't edit it: Discord answered 400 (code 50035" in line
    assert "In content: Must be shorter." in line
    assert "Attach Files" in line and line.endswith(f"/{channel_id}/{left['id']}")
    assert f"1 of {len(SAMPLES)} kinds of message failed" in output
    assert not bot.database.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.slow
async def test_ctrl_c_during_a_post_leaves_nothing_behind(discord, bot, channel_id):
    answered = asyncio.Event()
    discord.delays.append(Delay("POST", "/messages", back=answered))
    await bot.launch("check", "--channel", channel_id)
    await until(lambda: discord.visible(channel_id))
    for _ in range(2):
        bot.process.send_signal(signal.SIGINT)
        await asyncio.sleep(0.1)
    answered.set()
    assert await bot.process.wait() == 1
    assert "stopped before" in bot.log
    assert len(sent(discord, "POST")) == 1 and not discord.visible(channel_id)


@pytest.mark.parametrize(
    "typed",
    ["", "#games", "12345", "9" * 20, "<@123456789012345678>", "discord.com/channels/123456789012345678"],
)
def test_a_mistyped_channel_is_explained(discord, tmp_path, capsys, typed):
    assert not check_channel(Settings(tmp_path / "bot.db", TOKEN, api_url=discord.api_url), typed)
    assert "Copy Link" in capsys.readouterr().err
    assert not discord.requests


@pytest.mark.slow
async def test_an_unusable_channel_is_explained_however_it_was_pasted(discord, bot, channel_id):
    guild_id = discord.channel_guild[channel_id]
    hidden, forum = discord.add_channel(guild_id), discord.add_channel(guild_id, FORUM)
    discord.hidden_channels.add(hidden)
    discord.faults.append(Fault("POST", "/messages", 403, 50013, times=math.inf))
    dm = discord.dm_channels[discord.add_person(guild_id, "Ann")]
    cases = {
        f" {channel_id + 10**9}\u200b\n": "there is no channel",
        f"<#{hidden}>": "can't see channel",
        f"https://discord.com/channels/{guild_id}/{forum}": "is a forum",
        f"'{discord.add_channel(guild_id, CATEGORY)}'": "is a category",
        f"https://ptb.discord.com/channels/@me/{dm}/{channel_id}": "is a DM",
        str(discord.add_thread(channel_id, "game")): "Send Messages in Threads",
    }
    results = await asyncio.gather(*(bot.command("check", "--channel", typed) for typed in cases))
    for (status, output), explanation in zip(results, cases.values(), strict=True):
        assert status == 1 and explanation in output and "Traceback" not in output, output
    assert len(sent(discord, "POST")) == 1


@pytest.mark.slow
async def test_it_keeps_within_discords_rate_limits(discord, bot, channel_id):
    discord.limits, discord.latency = Limits(), (0, REALISTIC[0])
    # A channel takes one post a second, and there are many kinds of message.
    status, output = await bot.command("check", "--channel", channel_id, seconds=240)
    assert status == 0, output
    assert discord.counts["429"] == 0 and not discord.visible(channel_id)
