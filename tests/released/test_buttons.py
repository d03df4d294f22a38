"""Buttons outlive releases, so each verb is tapped here by the literal id that a release posted."""

import pytest

from bot.tables.play import menus
from data import people
from data.records import Pace, Status
from engine.board import HOME1
from tests.loopback.people import Party, answered, buttons
from tests.loopback.process import until
from tests.positions import view
from tests.tables import table_of


async def test_every_posted_id_still_does_its_job(discord, bot):
    party = Party(discord, discord.add_guild(), count=3)
    ann, ben, cat = party.people
    await bot.start()
    lobby = (await party.command(ann, "aggravation new", draw="manual")).message
    table_id = int(buttons(lobby, "ag:join")[0]["custom_id"].split(":")[2])

    def table():
        return bot.table(table_id)

    async def send(user_id, posted, *values, on=None):
        data = {"custom_id": posted.replace("TABLE", str(table_id)), "component_type": 3 if values else 2}
        data |= {"values": list(values)} if values else {}
        on = on or discord.create_message(party.channel_id, {"flags": 64})
        return await discord.interact(user_id, party.channel_id, 3, data, on)

    async def tap(user_id, posted, *values, on=None):
        return (await answered(await send(user_id, posted, *values, on=on))).message

    await tap(ben, "ag:join:TABLE", on=lobby)
    await tap(cat, "ag:team:TABLE:0", on=lobby)
    assert [(seat.user_id, seat.team_wish) for seat in table().seats] == [(ann, None), (ben, None), (cat, 0)]
    await tap(cat, "ag:leave:TABLE", on=lobby)
    await tap(ann, "ag:computer:TABLE:0", on=lobby)
    assert [seat.user_id for seat in table().seats] == [ann, ben, None]
    await tap(ann, "ag:remove:TABLE", "normal", on=lobby)
    assert len(table().seats) == 2
    await tap(ann, "ag:house:TABLE", "jokers", "safe_start", on=lobby)
    await tap(ann, "ag:quick:TABLE:1", on=lobby)
    await tap(ann, "ag:option:TABLE", "pace=untimed", on=lobby)
    assert (table().options.house, table().options.pace) == ({"jokers", "safe_start", "quick"}, Pace.UNTIMED)
    assert "How to play" in (await tap(cat, "ag:help:TABLE"))["content"]
    assert "start hole can't be hit" in (await tap(cat, "ag:rules:TABLE"))["content"]
    await send(ann, "ag:start:TABLE", on=lobby)
    await until(party.offer)

    dealt = table()
    player, other = dealt.awaited_id, ann if dealt.awaited_id == ben else ben
    assert buttons(await tap(player, "ag:hand:TABLE"), "ag:pick")
    assert (await tap(other, "ag:show:TABLE"))["attachments"]
    assert "💡" in (await tap(player, "ag:hint:TABLE"))["content"]
    assert "try your DMs" in (await tap(player, "ag:dm:TABLE"))["content"]
    code = menus.code(dealt, dealt.game.turn_view.actions[0])
    await tap(player, f"ag:pick:TABLE:0:{int(dealt.game.turn)}:{code}")
    assert (table().turns_played, table().game.may_draw) == (1, dealt.game.turn)
    await tap(player, "ag:draw:TABLE:1")
    assert table().game.may_draw is None

    await party.command(ann, "aggravation pause")
    assert table().pause
    await send(ann, "ag:resume:TABLE")
    await until(lambda: not table().pause)
    await party.command(ben, "aggravation leave")
    await party.command(cat, "aggravation join")
    await tap(ann, f"ag:admit:TABLE:{cat}:1")
    assert table().seat_of(cat)
    assert "Nothing was changed" in (await tap(ann, "ag:cancel"))["content"]
    await tap(ann, "ag:end:TABLE")
    assert table().status is Status.ENDED
    assert "replay" in (await tap(ben, "ag:replay:TABLE"))["content"]
    assert buttons(await tap(ann, "ag:rematch:TABLE"), "ag:start")

    await tap(ben, "ag:prefer:text_board:1")
    assert bot.query(lambda db: people.preferences(db, ben)).text_board
    await tap(ben, f"ag:forget:{ben}")
    assert not bot.query(lambda db: people.preferences(db, ben)).text_board


def posted(table, identity):
    return menus.find(table, menus.keyed(table, f"0 {identity}"))


def test_a_posted_play_into_a_home_hole_still_goes_there():
    table = table_of(view("3", orange=[53], blue=[]))
    assert posted(table, "3 0.1>102").steps[0].target == HOME1 + 1


@pytest.mark.parametrize(
    ("identity", "topic", "marble"),
    [
        ("JOKER card", "way", None),
        ("JOKER swap", "marble", None),
        ("JOKER move 0.2", "way", None),
        ("J swap 0.2", "target", 2),
        ("7 split 0.3", "distance", 3),
        ("7 split 0.3 +2", "marble", None),
        ("7 split 0.1 0.3", "marble", None),
    ],
)
def test_a_posted_group_opens_the_question_that_it_promised(identity, topic, marble):
    seat = view("7 J JOKER", rules="split_seven jack_swaps jokers", orange=[10, 20, 30], blue=[40, 45])
    table = table_of(seat)
    screen = menus.screen(seat, posted(table, identity))
    assert (screen.question.topic, screen.question.marble and screen.question.marble.number) == (
        topic,
        marble,
    )
    assert all(menus.find(table, menus.code(table, choice)) for choice in screen.choices)
