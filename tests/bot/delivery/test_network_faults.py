"""Races and Discord's faults, against the real process and discord.py's real retries."""

import asyncio
import math

import pytest

from tests.loopback.latency import REALISTIC
from tests.loopback.people import Party, answered, buttons, turn_shown
from tests.loopback.process import until
from tests.loopback.server import Fault
from tests.loopback.world import EPHEMERAL


def channel(party):
    return f"/channels/{party.channel_id}/messages"


def any_dm(party):
    return f"/channels/({'|'.join(str(party.discord.dm_channels[each]) for each in party.people)})/messages"


async def test_of_simultaneous_plays_exactly_one_takes_effect(discord, bot, party):
    for turn in range(6):
        # The first turns race at full speed, and the last with their answers crossing.
        discord.latency = REALISTIC if turn >= 4 else None
        await until(lambda turn=turn: party.caught_up(turn))
        user_id, hand = party.offer(turn)
        panel = (await party.command(user_id, "hand")).message
        button = party.choose(hand)
        sent = [
            await party.send_tap(user_id, hand, button),
            await party.send_tap(user_id, hand, button),
            await party.send_tap(user_id, panel, party.choose(panel)),
            await party.send_command(user_id, "play", move=button["label"]),
        ]
        answers = [(await answered(each)).text for each in sent]
        assert sum("not your turn" in text for text in answers) == 3
        assert bot.table(party.table_id).turns_played == turn + 1


async def test_two_new_and_two_people_for_the_last_seat(discord, bot):
    party = Party(discord, discord.add_guild(), count=5)
    await bot.start()
    discord.latency = REALISTIC
    opened = await asyncio.gather(
        *(party.command(each, "aggravation new", board="cross") for each in party.people[:2])
    )
    (loser,) = [
        person
        for person, answer in zip(party.people, opened, strict=False)
        if "already has a table" in answer.text
    ]
    (lobby,) = party.posts
    join = buttons(lobby, "ag:join")[0]
    for person in (loser, party.people[2]):
        await party.tap(person, lobby, join)
    last = await asyncio.gather(*(party.tap(each, lobby, join) for each in party.people[3:]))
    assert sorted("table is full. You can watch" in each.text for each in last) == [False, True]
    await until(lambda: [post["content"].count("**Player") for post in party.posts] == [4])


@pytest.mark.slow
async def test_delivery_catches_up_after_each_kind_of_fault(discord, party):
    turn = await party.play(2)
    for method, path, status, code in [
        ("POST", channel(party), 429, 0),
        ("POST", channel(party), 500, 0),
        ("POST", channel(party), 503, 0),
        ("POST", channel(party), "drop", 0),
        ("POST", channel(party), "lose", 0),
        ("DELETE", channel(party), 503, 0),
        ("POST", any_dm(party), "lose", 0),
        ("POST", any_dm(party), 400, 40003),
    ]:
        await until(lambda turn=turn: party.caught_up(turn))
        discord.faults[:] = [Fault(method, path, status, code)]
        turn = await party.play(1, turn)
        await until(lambda turn=turn: party.caught_up(turn), what=(method, status))
        assert discord.faults[0].times == 0


async def test_a_board_whose_answer_was_lost_is_replaced_by_the_newest(discord, party):
    discord.faults += [
        Fault("POST", channel(party), "lose"),
        Fault("POST", channel(party), 503, times=math.inf),
    ]
    for turn in range(4):
        user_id, hand = await until(lambda turn=turn: party.offer(turn))
        await party.tap(user_id, hand, party.choose(hand))
    discord.faults.clear()
    await until(lambda: party.caught_up(4))
    assert party.posts[0]["content"].count("**Player") >= 3


async def test_an_expired_interaction_keeps_the_play_and_the_dm_catches_up(discord, bot, party):
    discord.faults.append(Fault("POST", "/callback", 404, 10062))
    user_id, hand = party.offer()
    await party.send_tap(user_id, hand, party.choose(hand))
    await until(lambda: party.caught_up(1))
    assert f"table {party.table_id}: couldn't answer an interaction" in bot.log


@pytest.mark.parametrize("fault", [(400, 30046, 1, 0), (429, 30046, 5, 0.01), (429, 30046, 1, 600)])
async def test_a_dm_too_old_to_edit_is_replaced(discord, party, fault):
    discord.faults.append(Fault("PATCH", any_dm(party), *fault))
    await party.play(1)
    await until(lambda: party.caught_up(1))
    assert discord.faults[0].times == 0


async def test_one_hanging_table_does_not_delay_another(discord, party):
    other = Party(discord, discord.channel_guild[party.channel_id])
    await other.open()
    discord.faults.append(Fault("POST", channel(party), "hang"))
    await party.play(1)
    await until(lambda: discord.faults[0].times == 0)
    assert await other.play(5) == 5
    assert [turn_shown(post) for post in party.posts] == [0]


@pytest.mark.slow
async def test_a_hanging_request_is_given_up_and_repeated(discord, party):
    discord.faults.append(Fault("POST", channel(party), "hang"))
    await party.play(1)
    await until(lambda: party.caught_up(1), 60)
    assert discord.faults[0].times == 0


async def test_a_slow_handler_is_deferred_and_then_answered(discord, party):
    discord.gateway.answers_member_queries = False
    discord.faults.append(Fault("GET", "/members/", 429, retry_after=3.2))
    user_id, hand = party.offer()
    tap = await party.tap(user_id, hand, party.choose(hand))
    # The stand-in refuses a first answer after 3 s, so a finished one was deferred in time.
    assert "**You**" in tap.text
    await until(lambda: party.caught_up(1))


@pytest.mark.parametrize(("answers", "queries", "requests"), [(True, 2, 0), (False, 1, 2)])
async def test_members_are_looked_up_on_the_gateway_unless_it_stays_silent(
    discord, party, answers, queries, requests
):
    discord.gateway.answers_member_queries = answers
    assert await party.play(2) == 2
    assert discord.gateway.member_queries == queries
    assert sum("/members/" in path for _, path, _ in discord.requests) == requests


async def test_play_goes_on_after_a_gateway_reconnect(discord, party):
    await discord.gateway.drop()
    await until(lambda: discord.gateway.resumes == 1)
    assert await party.play(2) == 2


async def test_a_gateway_closed_for_good_is_reopened(discord, party):
    await discord.gateway.drop(code=4011)
    await until(lambda: discord.gateway.identifies == 2)
    assert await party.play(2) == 2


async def test_an_answer_that_hangs_does_not_hold_up_the_table(discord, party):
    discord.faults.append(Fault("POST", "/callback", "hang"))
    user_id, hand = party.offer()
    await party.send_tap(user_id, hand, party.choose(hand))
    await until(lambda: party.caught_up(1))
    assert discord.faults[0].times == 0


async def test_someone_elses_button_and_an_unknown_one_are_explained(bot, party):
    owner, hand = party.offer()
    (other,) = set(party.people) - {owner}
    for button, explanation in (
        (party.choose(hand), "another player's"),
        ({"custom_id": "ag:undo:1"}, "out of date"),
    ):
        answer = await party.tap(other, party.posts[0], button)
        assert explanation in answer.text
        assert answer.message["flags"] & EPHEMERAL
    assert "outdated form" in (await party.command(other, "aggravation undo")).text
    assert bot.table(party.table_id).turns_played == 0
