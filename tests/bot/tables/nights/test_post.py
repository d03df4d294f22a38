"""A night's post, its entry in the server's events, and its last picture."""

from datetime import datetime

import pytest

from bot import permissions
from bot.tables.core.clock import MINUTE
from rendering import Standings
from rendering.standings import draw_standings
from tests.bot.rig import refused
from tests.bot.tables.nights.test_night import Evening


@pytest.fixture
def evening(rig):
    return Evening(rig)


@pytest.mark.parametrize("occasion", ["command", "tap", "reminder"])
async def test_a_deleted_post_comes_back_though_nothing_on_it_has_changed(rig, evening, occasion):
    await evening.plan(2)
    shown, lost = (await rig.command(rig.ann, "aggravation night")).response, evening.post
    await rig.member("Mod", manage_messages=True).delete(lost)
    if occasion == "command":
        await rig.command(rig.cat, "aggravation night")
    elif occasion == "tap":
        await rig.ann.click(shown, label="Join")
    else:
        await rig.wait(20 * MINUTE)
    assert evening.post.id != lost.id and "Ben" in evening.post.content


async def test_the_event_follows_a_move_a_new_post_and_an_early_start(rig, evening, monkeypatch):
    monkeypatch.setattr("bot.permissions.may_create_events", lambda granted: True)
    olga, events = evening.organiser, rig.env.backend.get_guild(rig.guild.id).scheduled_events
    await evening.plan(2, rounds=1)
    (event,) = events.values()

    def minutes_ahead():
        times = event.scheduled_start_time, event.scheduled_end_time
        return [
            round((datetime.fromisoformat(each).timestamp() - rig.clock.wall()) / MINUTE) for each in times
        ]

    assert minutes_ahead() == [30, 50]
    form = await olga.click((await evening.tap(olga, "Move or cancel…")).response, label="Change the time")
    await olga.submit_modal(form, {"text": "in 2 hours"})
    assert minutes_ahead() == [120, 140]
    await rig.member("Mod", manage_messages=True).delete(evening.post)
    await evening.ask()
    assert event.entity_metadata["location"].endswith(f"/{evening.post.id}")
    await evening.tap(olga, "Start now")
    assert minutes_ahead() == [1, 21] and list(events) == [event.id]
    for person in rig.people[:2]:
        await evening.tap(person, "Leave")
    await rig.wait(0)
    assert not events


async def test_a_name_that_cannot_be_drawn_gives_way_to_the_username(rig, evening, monkeypatch):
    builder, scenes = rig.bot.app.nights._builder, []
    build = builder.build
    monkeypatch.setattr(builder, "build", lambda draft: scenes.append(draft.scene) or build(draft))
    rig.rename(rig.ann, "李小龍")
    await evening.begin(2, rounds=1)
    for person in rig.people[:2]:
        await evening.tap(person, "Leave")
    await rig.wait(0)
    (scene,) = (each for each in scenes if isinstance(each, Standings))
    expected = Standings(scene.title, ((1, "Ann", 0), (1, "Ben", 0)))
    assert draw_standings(scene).tobytes() == draw_standings(expected).tobytes()
    assert "李小龍" in rig.post().content


async def test_the_post_says_how_to_get_back_in_while_there_is_a_round_to_come(rig, evening):
    await evening.begin(2, rounds=2)
    assert "**Join** gives you a seat" in evening.post.content
    for label in ("Leave", "Join"):
        for person in rig.people[:2]:
            await evening.tap(person, label)
    await rig.wait(MINUTE)
    assert "Round 2 of 2" in evening.post.content and "Join" not in evening.post.content


async def test_at_the_limit_a_deleted_post_comes_back_to_be_cancelled(rig, evening):
    for _ in range(5):
        await evening.ask(when="in 2 days")
    await rig.member("Mod", manage_messages=True).delete(evening.post)
    assert "Cancel one first" in refused(await evening.ask(when="in 3 days"))
    assert len(rig.public()) == 5


def test_the_invite_link_asks_for_all_that_a_night_can_use():
    assert permissions.may_create_events(permissions.INVITE)
    assert not permissions.missing_for_night(permissions.INVITE)
