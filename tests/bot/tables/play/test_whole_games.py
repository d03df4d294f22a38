"""Whole games through the real discord.py, checking after every turn what each person can see."""

import json
from functools import partial
from itertools import cycle

import pytest

from bot.delivery.transport.members import ASKS_A_MINUTE
from bot.tables.core.clock import HOUR, MINUTE
from bot.wording.text.names import face
from engine import HOUSE_RULES
from engine.log import replay
from tests.bot.rig import faces, labels, picks

EVERY_WAY = ["dm", "panel", "command", "typed", "dm command"]


async def check_what_everyone_sees(rig, people):
    table = await rig.table()
    (board,) = rig.public()
    awaited = table.seat_of(table.awaited_id)
    # Someone alerted by DM, or alone and watching, isn't pinged, and is named instead.
    name = awaited.name if awaited.plays_by_dm or len(people) == 1 else f"<@{awaited.user_id}>"
    assert f"{name}, **your turn**" in board.content
    assert f"Turn {table.turns_played + 1}" in board.content
    assert board.attachments[0].description.startswith("Aggravation")
    for person in people:
        seat = table.seat_of(person.id)
        hand = faces(" ".join(map(face, table.game.hands[seat.colour])))
        for private in (rig.dm(person), *(each for each in rig.panels(person) if each.components)):
            assert faces(private.content) == hand
            assert bool(picks(private)) == (person.id == table.awaited_id)


async def play_out(rig, count, ways):
    people = rig.people[:count]
    for way in cycle(ways):
        if await rig.over():
            break
        await check_what_everyone_sees(rig, people)
        before = (await rig.table()).turns_played
        await rig.take_turn(way)
        assert (await rig.table()).turns_played > before

    table = await rig.table()
    assert "wins" in rig.post().content
    assert labels(rig.post()) == ["Rematch", "Replay", "Review"]
    for person in people:
        assert "wins" in rig.dm(person).content
    to_channel = [each.json for each in rig.limited() if each.path.startswith(f"/channels/{rig.channel.id}/")]
    assert len(to_channel) > 10
    assert not faces(json.dumps(to_channel, ensure_ascii=False))
    *_, (replayed, _) = replay(table.game.position.rules, table.game.position.colours, await rig.log())
    assert replayed == table.game


@pytest.mark.parametrize(
    ("count", "ways"),
    [
        (2, ["typed", "command"]),
        pytest.param(3, ["dm", "panel"], marks=pytest.mark.slow),
        pytest.param(4, EVERY_WAY, marks=pytest.mark.slow),
        pytest.param(6, EVERY_WAY, marks=pytest.mark.slow),
    ],
)
async def test_a_full_game(rig, count, ways):
    await rig.game(count)
    await play_out(rig, count, ways)


@pytest.mark.slow
async def test_a_quick_game_of_six(rig):
    await rig.game(6, quick=True)
    await play_out(rig, 6, EVERY_WAY)


@pytest.mark.slow
async def test_a_game_with_every_house_rule_that_has_an_option(rig):
    await rig.game(4, shortcut="exact", **dict.fromkeys(list(HOUSE_RULES)[:7], True))
    assert (await rig.table()).game.position.rules.house == set(list(HOUSE_RULES)[:7])
    await play_out(rig, 4, EVERY_WAY)


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
async def test_one_person_with_computers_is_playing_in_two_steps(rig, level):
    await rig.game(1, computers=3, level=level, quick=True, jokers=True)
    assert [seat.level for seat in (await rig.table()).seats if seat.user_id is None] == [level] * 3
    await play_out(rig, 1, ["dm"])


async def test_buttons_sent_before_a_restart_still_work(rig):
    await rig.lobby(2)
    await rig.restart()
    await rig.ann.click(rig.post(), label="Start")
    for way in ("dm", "panel"):
        before = rig.mark()
        await rig.restart()
        assert not [each for each in rig.limited(before) if "/channels" in each.path]
        await rig.take_turn(way)
    assert (await rig.table()).turns_played == 2
    await check_what_everyone_sees(rig, [])


@pytest.mark.parametrize(
    ("way", "dms", "seconds_a_turn", "cost"),
    [
        ("dm", True, 0, 3),
        ("dm", True, HOUR, 4),
        ("dm command", True, 0, 4),
        ("panel", True, 0, 4),
        ("panel", True, HOUR, 4),
        ("command", True, 0, 4),
        ("panel", False, 0, 2),
    ],
)
async def test_requests_a_turn(rig, way, dms, seconds_a_turn, cost):
    for person in rig.people[:4]:
        await rig.command(person, "aggravation preferences", dms=dms)
    await rig.game(4, pace="untimed")
    dealt = rig.mark()
    for turn in range(28):
        if turn == 4:
            before = rig.mark()
        if seconds_a_turn:
            await rig.wait(seconds_a_turn)
        await rig.take_turn(way)
    assert len(rig.limited(before)) == cost * 24
    assert len(rig.limited(dealt)) <= cost * 28 + (way == "dm")
    membership_checks = len(rig.bot.app.members._asked_at[0])
    assert membership_checks == ((28 if seconds_a_turn else 4) if way.startswith("dm") else 0)


async def test_member_checks_past_the_gateways_allowance_cost_a_request(rig):
    check = partial(rig.bot.app.members.is_member, rig.guild.id, rig.ann.id)
    before = rig.mark()
    assert all([await check() for _ in range(ASKS_A_MINUTE + 3)])
    assert len(rig.limited(before)) == 3
    await rig.wait(MINUTE)
    assert await check()
    assert len(rig.limited(before)) == 3


async def test_a_computers_turn_costs_two_requests(rig):
    rig.bot.app.tables.computer_pause = 10
    await rig.game(2, computers=2)
    await rig.arrange("2 3 5 6 7", turn="green")
    before = rig.mark()
    await rig.wait(10)
    assert (await rig.table()).turns_played == 1
    assert [each.method for each in rig.limited(before)] == ["POST", "DELETE"]
