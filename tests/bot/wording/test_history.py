"""A move or a piece of news keeps who it was about."""

from dataclasses import replace

import pytest

from bot.tables.core.clock import DAY, HOUR
from bot.wording.game import pictures
from bot.wording.game.history import history as told_since
from bot.wording.game.history import move_line
from data.records import Played, PlayedBy
from engine import Colour, Move, read_card_table
from tests.bot.rig import components, refused, said
from tests.positions import view
from tests.tables import table_of


async def test_a_seats_past_stays_with_whoever_had_it_until_they_are_forgotten(rig):
    await rig.game(2, pace="live")
    await rig.arrange("2 9 9 9 9", turn="blue")
    for _ in range(3):
        await rig.miss_turn()
        await rig.take_turn()
    await rig.command(rig.ann, "aggravation replace", newcomer=rig.cat)
    await rig.command(rig.cat, "aggravation join")

    async def history():
        return "\n".join(told_since(await rig.table(), 0, rig.cat.id))

    told = await history()
    assert "Ben missed three turns" in told
    assert [line.startswith("🔵 **Ben**") for line in told.splitlines() if "time ran out" in line] == [
        True
    ] * 3
    assert (told.count("Cat"), "**You**" in told, "**You**" in rig.dm(rig.cat).content) == (1, False, False)
    assert dict(pictures.players_on_turn(await rig.table(), 0)["names"])[Colour.BLUE] == "Ben"

    await rig.ben.click(
        (await rig.command(rig.ben, "aggravation forget-me")).response, label="Yes, forget me"
    )
    assert await history() == told.replace("Ben", "Former player")
    await rig.take_turn()
    await rig.take_turn()
    await rig.win()
    assert "**Former player, then Cat**" in rig.post().content


async def test_a_new_name_is_used_in_a_rematch_and_when_playing_by_dm(rig):
    await rig.game(2)
    await rig.arrange("2 9 9 9 9")
    rig.rename(rig.ann, "Zinnia")
    await rig.take_turn("dm")
    assert "**Zinnia** discarded" in rig.post().content
    await rig.win()
    rig.rename(rig.ann, "Yarrow")
    rig.rename(rig.ben, "Basil")
    await rig.ann.click(rig.post(), label="Rematch")
    assert "**Yarrow**" in rig.post().content
    assert "**Basil**" in rig.post().content


async def test_namesakes_are_told_apart(rig):
    for person in (rig.ben, rig.cat):
        rig.rename(person, "Robin")
    await rig.lobby(3)
    (menu,) = [each for each in components(await rig.settings_of(rig.ann)) if ":remove:" in each["custom_id"]]
    assert [each["label"] for each in menu["options"]] == ["Robin", "Robin (Cat)"]
    await rig.ann.click(rig.post(), label="Start")
    await rig.everyone_plays()
    assert [seat.name for seat in (await rig.table()).people] == ["Ann", "Robin", "Robin (Cat)"]


async def test_forget_me_edits_old_results_without_a_sound(rig):
    await rig.game(2)
    for _ in range(2):
        await rig.take_turn("dm")
    await rig.arrange("A 9 9 9 9", turn="blue", blue=[26, "home4", "home3", "home2"])
    await rig.ben.user.click(rig.dm(rig.ben), label="A home")
    await rig.wait(20 * DAY)
    before = rig.mark()
    await rig.ann.click(
        (await rig.command(rig.ann, "aggravation forget-me")).response, label="Yes, forget me"
    )
    assert {each.method for each in rig.limited(before)} == {"PATCH"}
    assert "Ann" not in rig.dm(rig.ben).content


async def test_the_host_is_warned_that_a_newcomer_may_be_someone_forgotten(rig):
    await rig.game(3, pace="untimed")
    await rig.ben.click(
        (await rig.command(rig.ben, "aggravation forget-me")).response, label="Yes, forget me"
    )
    await rig.arrange("2 9 9 9 9", turn="blue")
    await rig.wait(HOUR)
    await rig.command(rig.ann, "aggravation replace", newcomer=rig.ben)
    assert "can't tell whether this is them" in said(await rig.command(rig.ben, "aggravation join"))
    assert "aren't playing" in refused(await rig.command(rig.ben, "hand"))


async def test_a_mention_that_does_not_ping_is_a_name(rig):
    await rig.game(2)
    for _ in range(2):
        await rig.take_turn("dm")
    name = (await rig.on_turn()).name
    for text in (rig.post().content, said(await rig.command(rig.cat, "board"))):
        assert f"{name}, **your turn**" in text
        assert "<@" not in text


@pytest.mark.parametrize(
    ("meaning", "moves"),
    [
        ("sweep5", "Cat's marble 1 forward 5"),
        ("hit", "Cat's marble 1 jumped"),
        ("jump", "Cat's marble 1 jumped"),
    ],
)
def test_a_sweep_or_a_jump_with_a_partners_marble_tells_no_step_that_was_not_made(meaning, moves):
    seen = view("7", orange=["home1", "home2", "home3", "home4"], green=[32], blue=[30], yellow=[])
    rules = replace(seen.position.rules, teams=True, cards=read_card_table(f"7={meaning}"))
    seen = replace(seen, position=seen.position._replace(rules=rules))
    played = Played(Move(Colour.ORANGE, seen.hand[0], seen.plays[0]), PlayedBy.PERSON)
    told = move_line(table_of(seen), 0, played)
    assert told == f"🟠 **Ann** played a 7: {moves} 💥 **Ann** hit **Ben**'s marble 1 with a 7"
