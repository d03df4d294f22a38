"""Acknowledging in time, and leaving exactly one answer, for the right readers, however late it is."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from bot.delivery.transport.limiter import Uploads
from bot.handlers import buttons as routing
from bot.handlers.guard import guarded
from bot.wording.pages.help import how_to_play
from bot.wording.text.draft import Draft, Form
from engine import Rules
from tests.bot.rig import picks
from tests.loopback.people import buttons
from tests.loopback.process import until
from tests.loopback.server import Fault


@pytest.fixture
def tap_with(rig, monkeypatch):
    """Has Ann tap a lobby's button, with this as its handler. Returns the messages that appear."""

    async def tap(handler):
        await rig.lobby()
        before = {each.id for each in rig.channel.history(viewer=rig.ann)}
        monkeypatch.setattr(routing, "route", guarded(handler))
        await rig.ann.click(rig.post(), label="Settings")
        return [each for each in rig.channel.history(viewer=rig.ann) if each.id not in before]

    return tap


@pytest.mark.parametrize("pictured", [False, True])
@pytest.mark.parametrize("deferral", [None, {}, {"thinking": True}])
@pytest.mark.parametrize("kind", ["private", "public"])
async def test_one_message_is_left_and_its_id_is_known(rig, tap_with, kind, deferral, pictured):
    draft, responses = replace(how_to_play(Rules()) if pictured else Draft(""), text="Hello"), []

    async def handler(ctx):
        if deferral is not None:
            await ctx.answer.defer(**deferral)
        responses.append(await getattr(ctx.answer, kind)(draft))

    (message,) = await tap_with(handler)
    assert (message.content, message.id) == ("Hello", responses[0].message_id)
    assert (message.flags.ephemeral, len(message.attachments)) == (kind == "private", pictured)


@pytest.mark.parametrize("late", [False, True])
async def test_a_public_answer_can_be_silent(rig, tap_with, late):
    async def handler(ctx):
        if late:
            await ctx.answer.defer(thinking=True)
        await ctx.answer.public(Draft("Hush", silent=True))

    await tap_with(handler)
    (body,) = [each.json for each in rig.env.http_requests if "Hush" in str(each.json)]
    assert body.get("data", body)["flags"] == 4096
    assert Draft("Hush", silent=True).digest == Draft("Hush").digest


async def test_a_dialog_that_is_too_late_says_so(tap_with):
    async def handler(ctx):
        await ctx.answer.defer()
        await ctx.answer.ask(Form("Name", "ag:save:1", "Name", 20))

    (message,) = await tap_with(handler)
    assert "too slow to open" in message.content


async def test_a_tap_on_a_deferred_hand_keeps_it(rig):
    await rig.game()
    person = await rig.on_turn()
    asked = await rig.command(person, "hand")
    await person.click(asked.response, custom_id=picks(asked.response)[0]["custom_id"])
    assert [each.id for each in rig.panels(person)] == [asked.response.id]


async def test_no_first_response_has_an_upload_and_a_failed_one_leaves_no_thinking(discord, party):
    user_id, _ = party.offer()
    board = party.posts[0]
    assert (await party.command(user_id, "hand")).message["attachments"]
    assert (await party.tap(user_id, board, buttons(board, "ag:hand")[0])).message["attachments"]
    await party.play(2)
    assert discord.counts["uploads in a first response"] == 0

    discord.faults.append(Fault("PATCH", "@original", 413))
    asked = await party.send_command(user_id, "board")
    await until(lambda: asked.message and int(asked.message["id"]) not in discord.messages[party.channel_id])


async def test_more_uploads_go_at_once_only_while_they_are_quick():
    now, under_way = 0, []
    uploads = Uploads(lambda: now)

    async def upload():
        async with uploads.turn():
            under_way.append(done := asyncio.Event())
            await done.wait()

    async def end_all_after(seconds):
        nonlocal now
        now += seconds
        while under_way:
            under_way.pop().set()
        for _ in range(100):
            await asyncio.sleep(0)
        return len(under_way)

    async with AsyncExitStack() as stack:
        for _ in range(60):
            stack.callback(asyncio.create_task(upload()).cancel)
        assert [await end_all_after(seconds) for seconds in (0, 6, 1, 1, 6)] == [4, 4, 8, 16, 4]
