"""Tables with no channel."""

import re

import pytest

from bot.tables.core.clock import HOUR
from data.records import Ending, PlayedBy
from tests.bot.rig import faces, refused, said


async def open_by_dm(rig, *guests, **options):
    lobby = (await rig.ann.user.slash("aggravation new", **options)).response
    code = re.search(r"/aggravation join code:(\w+)", lobby.content)[1]
    rig.table_id = (await rig.bot.app.tables.seating(rig.ann.id))[0].id
    for guest in guests:
        await guest.user.slash("aggravation join", code=code)
    return code


async def start(rig):
    await rig.ann.user.click(rig.dm(rig.ann), label="Start")


async def test_two_friends_play_a_whole_game_and_a_rematch(rig):
    before = rig.mark()
    await open_by_dm(rig, rig.ben, quick=True)
    assert "**Ben**" in rig.dm(rig.ann).content
    assert (rig.alerts(rig.ann, before), rig.alerts(rig.ben, before)) == (["dm"], [])
    await start(rig)
    await rig.restart()
    while not await rig.over():
        before, mover = rig.mark(), await rig.take_turn("dm")
        other = rig.ben if mover is rig.ann else rig.ann
        assert (rig.alerts(mover, before), rig.alerts(other, before)) == ([], ["dm"])
        assert all(rig.dm(each).attachments for each in (rig.ann, rig.ben))
    assert rig.public() == []
    assert all(
        "wins" in rig.dm(each).content and "Rating" not in rig.dm(each).content for each in (rig.ann, rig.ben)
    )
    record = said(await rig.ann.user.slash("aggravation stats"))
    assert re.search(r"won [01] of 1 game\n.*Ben: (1–0|0–1)", record, re.DOTALL)
    assert "no games yet" in said(await rig.command(rig.ann, "aggravation stats"))
    assert (await rig.ben.user.slash("aggravation replay")).response.attachments

    results = {each: rig.dm(each) for each in (rig.ben, rig.ann)}
    for person, result in results.items():
        await person.user.click(result, label="Rematch")
    (again,) = await rig.bot.app.tables.seating(rig.ann.id)
    assert ([seat.name for seat in again.people], again.host_id) == (["Ann", "Ben"], rig.ben.id)
    await rig.ben.user.slash("aggravation start")
    assert all(faces(rig.dms(each)[-1].content) for each in (rig.ann, rig.ben))


async def test_practising_alone_even_with_dms_turned_off(rig):
    await rig.command(rig.ann, "aggravation preferences", dms=False)
    await open_by_dm(rig)
    await rig.ann.user.click(
        (await rig.ann.user.click(rig.dm(rig.ann), label="Settings")).response, label="Add computer"
    )
    await start(rig)
    hand = rig.dm(rig.ann).id
    for _ in range(3):
        await rig.take_turn("dm")
    assert (rig.dm(rig.ann).id, rig.alerts(rig.ann)) == (hand, [])


@pytest.mark.parametrize(
    "typed",
    [str.lower, lambda code: f" {code[:4]}-{code[4:]} ", lambda code: f"`/aggravation join code:{code}`"],
)
async def test_a_code_works_however_it_is_typed_and_from_a_server(rig, typed):
    code = await open_by_dm(rig)
    assert "sent it to you by DM" in refused(await rig.command(rig.ben, "aggravation join", code=typed(code)))
    assert "**Ben**" in rig.dm(rig.ben).content


async def test_wrong_codes_are_limited_across_a_restart(rig):
    code = await open_by_dm(rig)
    for _ in range(5):
        assert "No open table" in refused(await rig.ben.user.slash("aggravation join", code="AAAA2222"))
    await rig.restart()
    assert "too many" in refused(await rig.ben.user.slash("aggravation join", code=code))
    await rig.wait(HOUR + 1)
    await rig.ben.user.slash("aggravation join", code=code)
    assert len((await rig.table()).people) == 2


async def test_no_seat_for_someone_who_cannot_be_reached(rig):
    code = await open_by_dm(rig)
    rig.close_dms(rig.ben)
    assert "Direct Messages" in refused(await rig.command(rig.ben, "aggravation join", code=code))
    assert "Direct Messages" in refused(await rig.ben.user.slash("aggravation new"))
    assert await rig.bot.app.tables.seating(rig.ben.id) == []


async def test_the_clock_runs_for_someone_whose_dm_closes(rig):
    await open_by_dm(rig, rig.ben, pace="live")
    await start(rig)
    await rig.arrange("2 9 9 9 9")
    rig.close_dms(rig.ben)
    await rig.take_turn("dm")
    await rig.miss_turn()
    await rig.miss_turn()
    assert PlayedBy.TIMEOUT in [each.by for each in (await rig.table()).recent]


async def test_leaving_coming_back_and_a_newcomer_whom_the_host_lets_in(rig):
    code = await open_by_dm(rig, rig.ben, rig.cat)
    await start(rig)
    await rig.ben.user.slash("aggravation leave")
    assert "Ben left" in rig.dm(rig.cat).content
    await rig.ben.user.slash("aggravation join")
    assert faces(rig.dms(rig.ben)[-1].content)
    await rig.ben.user.slash("aggravation leave")
    before = rig.mark()
    assert "asked the host" in refused(await rig.dev.user.slash("aggravation join", code=code))
    assert rig.alerts(rig.ann, before) == ["dm"]
    await rig.ann.user.click(rig.dm(rig.ann), label="Yes, let them in")
    assert faces(rig.dm(rig.dev).content)
    await rig.cat.user.click(
        (await rig.cat.user.slash("aggravation end")).response, label="Yes, vote to end it"
    )
    assert "Votes to stop: 1 of 2" in rig.dm(rig.ann).content


async def test_a_plan(rig):
    await open_by_dm(rig, rig.ben)
    await start(rig)
    await rig.arrange("K 9 9 9 9", turn="blue")
    await rig.arrange("2 9 9 9 9")
    await rig.ben.user.slash("plan", move="king")
    await rig.take_turn("dm")
    assert (await rig.table()).recent[-1].by is PlayedBy.PLAN


async def test_a_lobby_warns_expires_and_frees_its_code(rig):
    code, before = await open_by_dm(rig), rig.mark()
    await rig.wait(11 * HOUR + 1)
    assert rig.alerts(rig.ann, before) == ["dm"]
    await rig.restart()
    await rig.wait(HOUR)
    assert ((await rig.table()).ending, "expired" in rig.dm(rig.ann).content) == (Ending.EXPIRED, True)
    assert "No open table" in refused(await rig.ben.user.slash("aggravation join", code=code))


async def test_forget_me_leaves_no_trace(rig, tmp_path):
    code = await open_by_dm(rig, rig.ben, rig.cat)
    await rig.cat.user.click(rig.dm(rig.cat), label="Leave")
    await rig.ben.user.slash("aggravation join", code="wrong")
    await start(rig)
    await rig.take_turn("dm")
    await rig.take_turn("dm")
    await rig.ann.user.slash("aggravation leave")
    for person in (rig.ben, rig.cat):
        await person.user.click(
            (await person.user.slash("aggravation forget-me")).response, label="Yes, forget me"
        )
    everything = await rig.store.read(lambda db: "".join(db.iterdump()))
    assert code in everything
    assert not any(str(each.id) in everything for each in (rig.ben, rig.cat))
