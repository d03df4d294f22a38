"""Planning the next play while waiting."""

import pytest

from data.records import PlayedBy
from engine import Colour, Rank
from tests.bot.rig import labels, picks, refused, said


async def set_up(rig, bens_hand, anns_card="2", **marbles):
    """Ann, who is Orange, is on turn with one kind of card. Ben is Blue."""
    await rig.game(2)
    await rig.arrange(bens_hand, turn="blue", **marbles)
    await rig.arrange(" ".join([anns_card] * 4), **marbles)


async def ann_plays(rig):
    before = rig.mark()
    await rig.ann.user.click(rig.dm(rig.ann), custom_id=picks(rig.dm(rig.ann))[0]["custom_id"])
    return before


async def test_a_plan_is_private_survives_a_restart_and_is_laid_without_an_alert(rig, caplog):
    await set_up(rig, "7 9 9 9 9", orange=[5], blue=[30])
    before = rig.mark()
    await rig.ben.user.click(rig.dm(rig.ben), label="Plan next play")
    await rig.ben.user.click(rig.dm(rig.ben), label="7 · marble 1")
    assert "Planned: **7 · marble 1 forward 7**" in rig.dm(rig.ben).content
    assert rig.limited(before) == []
    await rig.restart()
    before = await ann_plays(rig)
    table = await rig.table()
    assert (table.game.position.marbles[Colour.BLUE][0], table.recent[-1].by) == (37, PlayedBy.PLAN)
    assert (table.awaited_id, rig.alerts(rig.ben, before)) == (rig.ann.id, [])
    assert table.participant(rig.ben.id).has_played
    assert "as you planned" in rig.dm(rig.ben).content
    assert "plan" not in (rig.post().content + rig.dm(rig.ann).content + caplog.text).lower()


@pytest.mark.parametrize(
    ("orange", "blue", "why"),
    [
        ([38], [30, 40], "someone moved one of your marbles"),
        ([35], [30], "it would no longer do the same"),
        ([37], [30], "it would no longer do the same"),
        ([47], [30, 40], "you now have a new hit"),
    ],
)
async def test_a_plan_gives_way_when_something_that_matters_changes(rig, orange, blue, why):
    await set_up(rig, "7 9 9 9 9", orange=orange, blue=blue)
    await rig.ben.user.slash("plan", move="7 1")
    before = await ann_plays(rig)
    assert (await rig.table()).awaited_id == rig.ben.id
    assert why in rig.dm(rig.ben).content
    assert rig.alerts(rig.ben, before) == ["dm"]
    await rig.take_turn("dm")
    await rig.take_turn("dm")
    assert "your plan" not in rig.dm(rig.ben).content


async def test_a_hit_that_was_passed_over_does_not_stop_a_plan(rig):
    await set_up(rig, "7 9 9 9 9", orange=[5, 39], blue=[30])
    await rig.command(rig.ben, "plan", move="7")
    await ann_plays(rig)
    assert (await rig.table()).turns_played == 2


async def test_changing_and_withdrawing(rig):
    await set_up(rig, "7 9 9 9 K", orange=[5], blue=[30, 40])
    assert len(labels((await rig.command(rig.ben, "plan", move="7")).response)) == 3
    assert "don't hold a Queen" in said(await rig.command(rig.ben, "plan", move="queen"))
    assert (await rig.table()).seat(Colour.BLUE).plan is None
    listed = await rig.ben.autocomplete(rig.channel, "plan", "move", "")
    for entry in listed:
        assert f"**{entry['name']}**" in said(await rig.command(rig.ben, "plan", move=entry["value"]))
    *_, last = await rig.ben.autocomplete(rig.channel, "plan", "move", "")
    await rig.command(rig.ben, "plan", move=last["value"])
    await ann_plays(rig)
    assert (await rig.table()).awaited_id == rig.ben.id
    assert "your turn now" in refused(await rig.command(rig.ben, "plan", move="7 1"))
    await rig.command(rig.ben, "play", move="9 2")
    assert "board has changed" in refused(await rig.command(rig.ben, "plan", move=listed[0]["value"]))


async def test_a_planned_discard_waits_out_a_pause(rig):
    await set_up(rig, "7 9 9 9 9", orange=[5])
    await rig.command(rig.ben, "plan", move="discard 7")
    await rig.command(rig.ann, "aggravation pause")
    await ann_plays(rig)
    assert (await rig.table()).turns_played == 1
    await rig.command(rig.ann, "aggravation resume")
    assert (await rig.table()).recent[-1].move.card.rank is Rank.SEVEN


async def test_whoever_takes_over_a_seat_gets_no_plan(rig):
    await set_up(rig, "7 9 9 9 9", orange=[5], blue=[30])
    await rig.command(rig.ben, "plan", move="7")
    await rig.command(rig.ben, "aggravation leave")
    assert (await rig.table()).seat(Colour.BLUE).plan is None
