"""Buttons outlive releases, so each verb is tapped here by the literal id that a release posted."""

from bot.tables.play import menus
from data import people
from data.records import Pace, Status
from tests.loopback.people import Party, answered, buttons
from tests.loopback.process import until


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
    assert "Safe start" in (await tap(cat, "ag:rules:TABLE"))["content"]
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
