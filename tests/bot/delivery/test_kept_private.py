"""A game is shown only to those who can see where it is played, and help leads to the privacy policy."""

import discord
import pytest
from simcord.builders import ChannelHandle

from bot.delivery import replays
from tests.bot.rig import labels, refused, said

PUBLIC_THREAD, PRIVATE_THREAD = 11, 12


@pytest.fixture
def frames(monkeypatch):
    drawn = []
    monkeypatch.setattr(replays, "draw_replay", lambda scenes: drawn.extend(scenes) or b"animation")
    return drawn


async def game_in_thread(rig, kind):
    made = rig.env.backend.create_thread(rig.channel.id, "secret", rig.ann.id, type=kind)
    for user_id in (rig.ann.id, rig.ben.id, rig.bot.user.id):
        rig.env.backend.add_thread_member(made.id, user_id)
    await rig.env.settle()
    thread = ChannelHandle(rig.env, rig.guild, made)
    await rig.game(2, thread)
    await rig.take_turn("dm command")
    return thread


async def end(rig, channel):
    moderator = rig.member("Mod", administrator=True)
    asked = (await rig.command(moderator, "aggravation end", channel)).response
    await moderator.click(asked, label=labels(asked)[0])


@pytest.mark.parametrize(
    ("kind", "is_cached", "is_shown"),
    [(PUBLIC_THREAD, True, True), (PRIVATE_THREAD, True, False), (PRIVATE_THREAD, False, False)],
)
async def test_an_outsider_learns_nothing_of_a_private_threads_game(rig, frames, kind, is_cached, is_shown):
    thread = await game_in_thread(rig, kind)

    async def answer(person, command):
        if not is_cached:
            # As after archiving, or a restart.
            rig.bot.get_guild(rig.guild.id)._remove_thread(discord.Object(thread.id))
        return said(await rig.command(person, command))

    for command in ("aggravation games", "board", "hand", "aggravation join", "aggravation end"):
        assert (str(thread.id) in await answer(rig.cat, command)) is is_shown, command
        assert str(thread.id) in await answer(rig.ben, command)
    await end(rig, thread)
    assert ("Ben" in await answer(rig.cat, "aggravation replay")) is is_shown
    assert "Ann" in await answer(rig.ben, "aggravation replay")


async def test_a_private_game_does_not_hide_the_channels_own_replay(rig, frames):
    await rig.game(3)
    await rig.take_turn()
    await end(rig, rig.channel)
    await rig.wait(60)
    await end(rig, await game_in_thread(rig, PRIVATE_THREAD))
    assert "Cat" in said(await rig.command(rig.dev, "aggravation replay"))


@pytest.mark.parametrize("bold", [False, True])
async def test_a_replay_has_its_readers_bold_marbles(rig, frames, bold):
    await rig.command(rig.cat, "aggravation preferences", bold_marbles=bold)
    await rig.game(2)
    await rig.take_turn()
    await end(rig, rig.channel)
    await rig.command(rig.cat, "aggravation replay")
    assert {scene.bold for scene in frames} == {bold}


@pytest.mark.parametrize("link", [None, "https://policy.invalid/privacy"])
async def test_help_leads_to_the_privacy_policy(rig, link):
    rig.bot.application.privacy_policy_url = link
    helped = (await rig.command(rig.ann, "aggravation help")).response
    told = refused(await rig.ann.click(helped, label="Privacy"))
    assert f"<{link}>" in told if link else "90 days" in told and "forget-me" in told


@pytest.mark.parametrize("is_on_turn", [False, True])
async def test_help_with_the_text_board_needs_no_picture(rig, is_on_turn):
    await rig.command(rig.ann, "aggravation preferences", text_board=True)
    await rig.game(2)
    await rig.arrange("A 4 9 J K", turn="orange" if is_on_turn else "blue")
    home = (await rig.command(rig.ann, "aggravation help")).response
    helped = (await rig.ann.click(home, label="How to play")).response
    assert "Ace: out or 1 · 4: back 4" in helped.content
    assert not helped.attachments and "picture" not in helped.content and "little card" not in helped.content
