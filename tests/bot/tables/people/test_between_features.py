"""News and deadlines where two features meet: holidays, playing alone, one board and a removed bot."""

import re
from datetime import UTC, datetime

import pytest

from bot.tables.core.clock import DAY, HOUR
from bot.tables.runtime import upkeep
from bot.tables.timing import alerts
from data.records import Ending
from tests.bot.rig import labels, refused, said
from tests.bot.tables.people.test_told import by_dm, end_by_dm


def deadlines(*messages):
    return {int(re.search(r"ends <t:(\d+)", each.content)[1]) for each in messages}


async def one_board_game(rig):
    await rig.command(rig.member("Manager", manage_guild=True), "aggravation settings", one_board=True)
    await rig.game(2)
    await rig.arrange("K 9 9 9 9")


@pytest.mark.parametrize(
    ("who", "command", "told"),
    [("ben", "leave", "left"), ("ben", "pause", "Paused"), ("ben", "end", "Votes"), ("ann", "end", "ended")],
)
async def test_on_holiday_news_comes_as_a_new_message_without_a_sound(rig, who, command, told):
    await by_dm(rig, 3)
    await rig.cat.user.slash("aggravation preferences", play_for_me_until="3 days")
    person, old, before = getattr(rig, who), rig.dm(rig.cat), rig.mark()
    await (end_by_dm(person) if command == "end" else person.user.slash(f"aggravation {command}"))
    assert rig.dm(rig.cat).id != old.id
    assert told in rig.dm(rig.cat).content
    assert rig.alerts(rig.cat, before) == []


async def test_someone_who_is_away_still_hears_the_warning_of_expiry(rig):
    await rig.game(1, computers=1, pace="live")
    for _ in range(3):
        await rig.miss_turn()
    assert (await rig.table()).seat_of(rig.ann.id).away
    before = rig.mark()
    await rig.wait(13 * DAY + HOUR)
    assert rig.alerts(rig.ann, before) == ["channel"]


async def test_with_no_channel_the_others_hear_that_a_friend_was_replaced(rig):
    await by_dm(rig, 3, pace="live")
    await rig.arrange("K 9 9 9 9")
    while not (await rig.table()).seat_of(rig.ben.id).missed:
        await rig.miss_turn()
    before = rig.mark()
    await rig.ann.user.slash("aggravation replace", player=rig.ben.user)
    assert (rig.alerts(rig.cat, before), rig.alerts(rig.ann, before)) == (["dm"], [])
    assert "Ben was idle" in rig.dm(rig.cat).content


async def test_a_vote_that_wins_because_someone_leaves_is_told_to_its_voter(rig):
    await rig.game(2)
    await rig.confirm_end(rig.ben)
    before = rig.mark()
    await rig.command(rig.ann, "aggravation leave")
    assert ((await rig.table()).ending, rig.alerts(rig.ben, before)) == (Ending.STOPPED, ["channel"])


async def test_someone_who_is_left_alone_is_alerted_to_their_turn(rig):
    await rig.game(2)
    await rig.arrange("K 9 9 9 9")
    await rig.take_turn()
    before = rig.mark()
    await rig.command(rig.ben, "aggravation leave")
    assert rig.alerts(rig.ann, before) == ["channel"]


async def test_someone_alone_is_alerted_when_another_person_starts_their_game(rig):
    await rig.lobby(2, sit=False, computers=1)
    await rig.wait(1)
    before = rig.mark()
    await rig.command(rig.ann, "aggravation start")
    assert rig.alerts(rig.ben, before) == ["channel"]


async def test_with_one_board_a_win_alerts_the_others(rig):
    await one_board_game(rig)
    before = rig.mark()
    await rig.win()
    assert (rig.alerts(rig.ben, before), "Ann wins" in rig.post().content) == (["channel"], True)


async def test_a_bot_that_is_invited_back_leaves_one_mention_and_the_new_deadline(rig):
    await one_board_game(rig)
    (old,), mention = deadlines(rig.board()), rig.post()
    await upkeep.server_left(rig.bot.app.tables, rig.guild.id)
    await rig.wait(HOUR)
    assert rig.post().id == mention.id
    await upkeep.server_joined(rig.bot.app.tables, rig.guild.id)
    await rig.env.settle()
    assert [bool(each.attachments) for each in rig.public()] == [True, False]
    assert [*deadlines(rig.board()) - {old}] == [pytest.approx(old + HOUR, abs=10)]


async def test_the_deadline_follows_quiet_hours_that_change_while_an_alert_is_held(rig):
    def hours(begins, ends):
        hour = datetime.fromtimestamp(rig.clock.wall(), UTC).hour
        return {"quiet_hours": f"{(hour + begins) % 24:02}:00-{(hour + ends) % 24:02}:00", "time_zone": "UTC"}

    await rig.command(rig.ann, "aggravation preferences", **hours(-1, 2))
    await one_board_game(rig)
    (old,) = deadlines(rig.board(), rig.dm(rig.ann))
    await rig.command(rig.ann, "aggravation preferences", **hours(3, 15))
    real = (await rig.table()).wait_for(rig.ann.id).not_before
    assert real > old + HOUR
    assert all(each == pytest.approx(real, abs=2) for each in deadlines(rig.board(), rig.dm(rig.ann)))


@pytest.mark.parametrize("how", ["dm", "panel"])
async def test_the_last_message_has_a_hit_that_was_still_to_be_told(rig, how):
    await rig.game(2)
    await rig.arrange("K 9 9 9 9", turn="blue")
    await rig.take_turn(how)
    await rig.arrange("7 7 7 7", orange=[10], blue=[17])
    await rig.take_turn()
    await rig.win()
    assert rig.dm(rig.ben).content.count("**Ann** hit **your** marble 1 with a 7") == 1
    assert "Ann wins" in rig.dm(rig.ben).content


async def test_a_lobbys_button_after_the_deal_gives_no_advice_about_a_board(rig):
    await by_dm(rig, start=False)
    settings = (await rig.ann.user.click(rig.dm(rig.ann), label="Settings")).response
    await rig.ann.user.slash("aggravation start")
    answer = await rig.ann.user.click(settings, label="Our rules…")
    assert "board" not in refused(answer)
    assert labels(answer.response) == ["Play / My hand"]


async def test_closed_dms_at_a_table_with_no_channel_get_no_advice_about_a_board(rig):
    await by_dm(rig)
    service = rig.bot.app.tables
    await service.note(rig.table_id, lambda table, txn: alerts.note_dms_closed(table, rig.ben.id))
    told = said(await rig.ben.user.slash("hand"))
    assert ("can't DM you" in told, "board" in told) == (True, False)
