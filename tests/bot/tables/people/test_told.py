"""Whatever happens to someone's marbles, cards or table reaches them, and nobody is pestered."""

import re

import pytest

from bot.tables.core.clock import HOUR
from bot.tables.hosting import lobby
from bot.tables.play import turns
from bot.tables.runtime import deadlines
from data.records import Ending, PlayedBy, Status
from engine import Colour
from tests.bot.rig import labels, picks, refused, said


async def by_dm(rig, count=2, *, start=True, **options):
    opened = (await rig.ann.user.slash("aggravation new", **options)).response
    code = re.search(r"code:(\w+)", opened.content)[1]
    for person in rig.people[1:count]:
        await person.user.slash("aggravation join", code=code)
    (table,) = await rig.bot.app.tables.seating(rig.ann.id)
    rig.table_id = table.id
    if start:
        await rig.ann.user.slash("aggravation start")
    return code


async def end_by_dm(person):
    asked = (await person.user.slash("aggravation end")).response
    await person.user.click(asked, label=labels(asked)[0])


async def discard_for(rig, rounds):
    def lay(table, txn):
        for _ in range(rounds * len(table.seats)):
            turns.lay(table, txn, table.game.turn_view.actions[0], PlayedBy.PREFERENCE)

    service = rig.bot.app.tables
    await service.transact(lambda txn: service.apply(txn, rig.table_id, lay))
    await rig.wait(0)


async def test_a_hit_is_told_however_long_ago_it_was_and_then_no_more(rig):
    await rig.game(2)
    await rig.arrange("7 7 7 7", orange=[10], blue=[17])
    await rig.take_turn()
    await discard_for(rig, 12)
    assert "**Ann** hit **your** marble 1 with a 7" in rig.dm(rig.ben).content
    for _ in range(2):
        await rig.take_turn()
    assert "with a 7" not in rig.dm(rig.ben).content


async def test_a_partners_move_of_my_marble_is_told_in_full(rig):
    await rig.game(4)
    await rig.arrange("K K K K", orange=["home4", "home3", "home2", "home1"])
    for _ in range(2):
        await rig.take_turn()
    assert re.search(r"Ann.* played a King: .*out", rig.dm(await rig.on_turn()).content)


async def test_a_partners_hit_with_my_marble_says_that_it_moved(rig):
    await rig.game(4, teams=True)
    table = await rig.table()
    _, rival, partner, _ = table.game.position.colours
    marbles = {partner.name.lower(): [10], rival.name.lower(): [17]}
    await rig.arrange("7 7 7 7", orange=["home4", "home3", "home2", "home1"], **marbles)
    for _ in range(2):
        await rig.take_turn()
    owner = await rig.on_turn()
    assert owner.id == table.seat(partner).user_id
    assert re.search(r"Ann.* played a 7 on .*'s marble 1 💥", rig.dm(owner).content)


async def test_the_last_private_message_names_the_winner(rig):
    await rig.game(2)
    last = (await rig.win()).response
    assert ("Ann wins" in last.content, labels(last)) == (True, ["Rematch", "Replay", "Review"])


async def test_an_exchange_says_which_card_came_and_which_the_computer_gave(rig):
    await rig.game(4, preset="tock", pace="live")
    assert "pass a card" in rig.post().content and "ends <t:" in rig.post().content
    table = await rig.table()
    partner = next(each for each in rig.people if each.id == table.seat(Colour.BLUE).user_id)
    await rig.ann.user.click(rig.dm(rig.ann), custom_id=picks(rig.dm(rig.ann))[0]["custom_id"])
    await rig.miss_turn()
    given = re.search(r"The computer passed (an? \w+) for you", rig.dm(partner).content)[1]
    assert f"Your teammate passed you {given}." in rig.dm(rig.ann).content
    assert "for you" not in rig.dm(rig.ann).content and "passed" not in rig.post().content


@pytest.mark.parametrize(
    ("command", "told"), [("leave", "code:"), ("pause", "Paused"), ("end", "Votes"), ("pace", "pace is now")]
)
async def test_with_no_channel_the_tables_news_is_a_new_message(rig, command, told):
    await by_dm(rig, 3)
    before = rig.mark()
    if command == "end":
        await end_by_dm(rig.ben)
    elif command == "pace":
        await rig.ann.user.slash("aggravation pace", pace="3d")
    else:
        await rig.ben.user.slash(f"aggravation {command}")
    assert rig.alerts(rig.cat, before) == ["dm"]
    assert told in rig.dm(rig.cat).content


async def test_with_no_channel_being_removed_or_refused_is_told(rig):
    code = await by_dm(rig, 4, start=False)
    assert "oauth2/authorize" in rig.dm(rig.ann).content
    settings, before = (await rig.ann.user.click(rig.dm(rig.ann), label="Settings")).response, rig.mark()
    await rig.ann.user.select(settings, [str(rig.dev.id)], custom_id=f"ag:remove:{rig.table_id}")
    assert (rig.alerts(rig.dev, before), "taken you off" in rig.dm(rig.dev).content) == (["dm"], True)
    await rig.ann.user.slash("aggravation start")
    await rig.cat.user.slash("aggravation leave")
    await rig.ann.user.slash("aggravation preferences", play_for_me_until="3 days")
    await rig.people[4].user.slash("aggravation join", code=code)
    await rig.ben.user.click(rig.dm(rig.ben), label="No")
    assert "turned down your request" in rig.dm(rig.people[4]).content


async def test_in_a_channel_a_vote_and_an_early_end_alert_the_others_once(rig):
    await rig.game(4)
    for voter, alerts in ((rig.ben, ["channel"]), (rig.cat, []), (rig.dev, ["channel"])):
        before = rig.mark()
        await rig.confirm_end(voter)
        assert (rig.alerts(rig.ann, before), rig.alerts(voter, before)) == (alerts, [])


async def test_a_broken_plan_is_explained_though_the_turn_took_itself(rig):
    await rig.game(2)
    await rig.command(rig.ben, "aggravation preferences", auto_discard=True)
    await rig.arrange("7 9 9 9 9", turn="blue", blue=[17])
    await rig.arrange("7 7 7 7", orange=[10], blue=[17])
    await rig.command(rig.ben, "plan", move="7")
    await rig.take_turn()
    assert (await rig.table()).recent[-1].by is PlayedBy.PREFERENCE
    assert "didn't lay your plan" in rig.dm(rig.ben).content


async def test_whoever_left_a_rematch_is_not_seated_from_that_game_again(rig):
    await rig.game(3)
    await rig.win()
    result = rig.post()
    await rig.ann.click(result, label="Rematch")
    await rig.ben.click(rig.post(), label="Leave")
    await rig.confirm_end(rig.ann)
    before = rig.mark()
    await rig.ann.click(result, label="Rematch")
    table = await rig.bot.app.tables.in_channel(rig.channel.id)
    assert ([seat.name for seat in table.seats], rig.alerts(rig.ben, before)) == (["Ann", "Cat"], [])


@pytest.mark.parametrize(("comes_back", "seated"), [(False, ["Ann", "Cat"]), (True, ["Ann", "Ben", "Cat"])])
async def test_leaving_a_rematch_that_has_begun_counts_too(rig, comes_back, seated):
    await rig.game(3)
    await rig.win()
    result = rig.post()
    await rig.ann.click(result, label="Rematch")
    await rig.command(rig.ann, "aggravation start")
    await rig.command(rig.ben, "aggravation leave")
    assert (await rig.bot.app.tables.in_channel(rig.channel.id)).participant(rig.ben.id).left_at is not None
    if comes_back:
        await rig.command(rig.ben, "aggravation join")
    await rig.confirm_end(rig.member("Mod", manage_messages=True))
    await rig.ann.click(result, label="Rematch")
    table = await rig.bot.app.tables.in_channel(rig.channel.id)
    assert (table.status, sorted(seat.name for seat in table.seats)) == (Status.LOBBY, seated)


async def test_a_guest_cannot_start_without_the_others_and_a_late_one_gets_true_advice(rig):
    await rig.lobby(1)
    picker = f"ag:invite:{rig.table_id}"
    sent = (
        await rig.ann.select(await rig.settings_of(rig.ann), [rig.ben, rig.cat], custom_id=picker)
    ).response
    await rig.ben.click(sent, label="Sit down")
    for _ in range(2):
        await rig.wait(HOUR)
        assert "invitations are open" in refused(await rig.command(rig.ben, "aggravation start"))
    await rig.cat.click(sent, label="No thanks")
    await rig.ann.select(await rig.settings_of(rig.ann), [rig.cat], custom_id=picker)
    assert (await rig.table()).invited[rig.cat.id]
    await rig.command(rig.ann, "aggravation start")
    assert "join the next one" in refused(await rig.cat.click(sent, label="Sit down"))


async def test_hosting_without_a_seat_counts_towards_the_limit(rig, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_TABLES_PER_PERSON", 2)
    for name in "abc":
        answer = await rig.command(rig.ann, "aggravation new", rig.guild.create_text_channel(name), sit=False)
    assert "which is the limit" in said(answer)


@pytest.mark.parametrize("limit", ["MOST_TURNS", "MOST_UNATTENDED"])
async def test_a_game_that_nobody_chooses_in_slows_down_and_then_ends(rig, monkeypatch, limit):
    monkeypatch.setattr(deadlines, "_LONGEST_RUN", 4)
    monkeypatch.setattr(deadlines, "_TURNS_BETWEEN_RESTS", 1)
    await rig.game(3)
    for person in (rig.ann, rig.ben):
        await rig.command(person, "aggravation preferences", play_for_me_until="3 days")
    await discard_for(rig, 2)
    await rig.arrange("2 9 9 9 9")
    played = (await rig.table()).turns_played
    monkeypatch.setattr(turns, limit, played + 2)
    for turns_played in (played + 1, played + 2):
        await rig.wait(2)
        assert (await rig.table()).turns_played == turns_played
    table = await rig.table()
    assert (table.status, table.ending, (await rig.standing(rig.ann)).games) == (
        Status.ENDED,
        Ending.TOO_LONG,
        0,
    )
    assert "no result" in rig.post().content


async def test_a_holiday_from_the_deal_still_counts(rig):
    await rig.command(rig.ben, "aggravation preferences", play_for_me_until="3 days")
    await rig.game(2)
    for _ in range(2):
        await rig.take_turn()
    await rig.win()
    assert (await rig.standing(rig.ben)).games == 1


async def test_posts_are_in_the_language_that_the_table_shares(rig):
    manager = rig.member("Manager", manage_guild=True)
    for person in (rig.ann, rig.ben):
        await rig.command(person, "aggravation preferences", language="de")
    await rig.command(rig.ann, "aggravation new")
    for person, is_english in ((rig.ben, False), (manager, True)):
        await rig.command(person, "aggravation join")
        assert ("who's playing" in rig.post().content) is is_english
    assert "settings language" in (await rig.settings_of(manager)).content
    assert "settings language" not in (await rig.settings_of(rig.cat)).content
