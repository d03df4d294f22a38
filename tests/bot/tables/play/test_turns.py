"""Taking a turn, every way that there is."""

import pytest

from bot.wording.screens import hand
from engine import Colour
from tests.bot.rig import components, faces, labels, picks, refused, said

DANGER = 4


async def orange_marbles(rig):
    return (await rig.table()).game.position.marbles[Colour.ORANGE]


async def test_the_dm_names_its_game_and_its_buttons_say_what_happens(rig):
    await rig.game(2)
    await rig.arrange("3 7 K K K", orange=[52, 10], blue=[17])
    dm = rig.dm(rig.ann)
    assert (
        f"games in Family · [open](<https://discord.com/channels/{rig.guild.id}/{rig.channel.id}>)"
        in dm.content
    )
    assert labels(dm) == ["3 home", "3 · marble 2", "7 hits Ben", "K out", "Hint", "More"]
    assert "Orange marbles: 1 on hole 52; 2 on hole 10" in dm.attachments[0].description
    await rig.ann.user.click(dm, label="7 hits Ben")
    assert "💥 **Ann** hit **Ben**'s marble 1 with a 7" in rig.post().content
    assert "**Ann** hit **your** marble 1" in rig.dm(rig.ben).content


async def test_the_picture_is_turned_to_the_player_with_a_mark_for_each_button(rig):
    await rig.game(2)
    await rig.arrange("3 7 K K K", turn="blue", blue=[30])
    scene = hand.panel(await rig.table(), rig.ben.id, rig.clock).scene
    assert scene.viewer is Colour.BLUE
    assert [(mark.text, mark.step.target) for mark in scene.marks] == [("3", 33), ("7", 37), ("K", 28)]
    assert [each["label"][0] for each in picks(rig.dm(rig.ben))] == ["3", "7", "K"]


async def test_a_last_resort_says_why_and_looks_different(rig):
    await rig.game(2)
    await rig.arrange("3 J Q 10 9", orange=[50, 53, "home1", "home2"])
    (only,) = picks(rig.dm(rig.ann))
    assert (only["label"], only["style"]) == ("3 hits your own ⚠️", DANGER)
    assert "No card has an ordinary play" in rig.dm(rig.ann).content


async def test_typed_text_is_made_offered_or_refused(rig):
    await rig.game(2)
    await rig.arrange("7 K 9 9 9", orange=[52, 10, 20])
    several = await rig.command(rig.ann, "play", move="7")
    assert [each["label"] for each in picks(several.response)] == [
        "7 · marble 2",
        "7 · marble 3",
    ]
    illegal = await rig.command(rig.ann, "play", move="7 1")
    assert "needs 3 to 6" in refused(illegal)
    assert "K out" in labels(illegal.response)
    assert "You have a play" in refused(await rig.command(rig.ann, "discard", card="9"))
    assert "waiting for 🟠 **Ann**" in refused(await rig.command(rig.ben, "play", move="7"))
    assert "aren't playing" in refused(await rig.command(rig.cat, "play", move="7"))
    assert (await rig.table()).turns_played == 0
    await rig.command(rig.ann, "play", move="７ ３")
    assert await orange_marbles(rig) == (52, 10, 27, -1)


async def test_autocomplete_lists_plays_discards_or_who_is_awaited(rig):
    async def listed(person, text="", command="play", option="move"):
        return await person.autocomplete(rig.channel, command, option, text)

    assert [each["value"] for each in await listed(rig.ann)] == ["wait"]
    await rig.game(2)
    await rig.arrange("7 K K K K", orange=[10])
    assert [each["name"] for each in await listed(rig.ann, "ki")] == ["K · marble 2 out"]
    assert await listed(rig.ben) == [{"name": "Waiting for Ann (Orange)", "value": "wait"}]
    assert "isn't a play" in refused(await rig.command(rig.ann, "play", move="wait"))
    await rig.arrange("2 9 9 9 9")
    for entries in (await listed(rig.ann), await listed(rig.ann, "", "discard", "card")):
        assert [each["name"] for each in entries] == ["Discard 2", "Discard 9"]
    await rig.command(rig.ann, "discard", card=entries[1]["value"])
    assert "**Ann** discarded a 9" in rig.post().content


async def test_old_and_other_peoples_choices_change_nothing(rig):
    await rig.game(2)
    await rig.arrange("7 7 7 7 2", orange=[10])
    (value, *_) = [each["value"] for each in await rig.ann.autocomplete(rig.channel, "play", "move", "")]
    old_panel = await rig.open_panel(rig.ann)
    old_button = picks(old_panel)[0]["custom_id"]
    assert "not your turn" in refused(await rig.command(rig.ben, "play", move=value))
    await rig.restart()
    await rig.command(rig.ann, "play", move=value)
    await rig.arrange("7 7 7 7 2", orange=[10])
    stale_panel = next(each for each in rig.panels(rig.ann) if each.id == old_panel.id)
    for result in (
        await rig.command(rig.ann, "play", move=value),
        await rig.ann.click(stale_panel, custom_id=old_button),
    ):
        assert "already been played" in refused(result)
    assert (await rig.table()).turns_played == 1


async def test_the_worst_hand_fits_and_can_be_abandoned(rig):
    await rig.game(
        6, teams=False, jokers=True, jack_swaps=True, split_seven=True, king_moves=True, shortcut="exact"
    )
    crowd = {colour.name.lower(): [14 * colour + n for n in (1, 4, 8, 11)] for colour in Colour}
    await rig.arrange("JOKER 7 J A K", **crowd)
    table = await rig.table()
    assert len(table.game.turn_view.plays) > 250
    assert len(await rig.ann.autocomplete(rig.channel, "play", "move", "")) <= 25
    user, top = rig.ann.user, labels(rig.dm(rig.ann))
    seen = []
    for label in ("Play Joker…", "Swap…", "Marble 1…", "🔵 Cat…"):
        seen.append(labels(rig.dm(rig.ann)))
        await user.click(rig.dm(rig.ann), label=label)
    assert len(picks(rig.dm(rig.ann))) == 4
    for earlier in reversed(seen):
        await user.click(rig.dm(rig.ann), label="Back")
        assert labels(rig.dm(rig.ann)) == earlier
    assert labels(rig.dm(rig.ann)) == top
    assert (await rig.table()).game == table.game
    await rig.tap_through(user, rig.dm(rig.ann))
    assert (await rig.table()).turns_played == 1


async def test_a_dm_asks_which_game_when_several_fit(rig):
    games = []
    for channel in (rig.channel, rig.guild.create_text_channel("den")):
        await rig.game(2, channel)
        await rig.arrange("K 9 9 9 9")
        games.append(rig.table_id)
    asked = await rig.ann.user.slash("play", move="king")
    assert sorted(each.partition(" · ")[2] for each in labels(asked.response)) == [
        "#den in Family: K · marble 1 out",
        "#games in Family: K · marble 1 out",
    ]
    await rig.ann.user.click(
        asked.response, label=next(each for each in labels(asked.response) if "#den" in each)
    )
    assert [(await rig.bot.app.tables.get(each)).turns_played for each in games] == [0, 1]
    asked = (await rig.ann.user.slash("play", move="king")).response
    await rig.ann.user.click(asked, custom_id=picks(asked)[0]["custom_id"])
    assert [(await rig.bot.app.tables.get(each)).turns_played for each in games] == [1, 1]
    assert len(rig.dms(rig.ann)) == 2


@pytest.mark.parametrize(
    ("way", "where"), [("dm", "dm"), ("dm command", "dm"), ("panel", "channel"), ("typed", "channel")]
)
async def test_each_turn_alerts_once_where_they_last_played(rig, way, where):
    await rig.game(2)
    assert rig.alerts(await rig.on_turn()) == ["channel"]
    for turn in range(6):
        before = rig.mark()
        played = await rig.take_turn(way)
        assert rig.alerts(await rig.on_turn(), before) == [where if turn else "channel"]
        assert rig.alerts(played, before) == []
        assert len(rig.dms(played)) == 1
        assert len(rig.panels(played)) <= 1


async def test_a_private_panel_updates_in_place(rig):
    await rig.game(2)
    first = await rig.take_turn("panel")
    (panel,) = rig.panels(first)
    assert not picks(panel)
    await rig.take_turn("dm")
    (again,) = rig.panels(first)
    assert again.id == panel.id
    assert "Your turn" in again.content
    assert picks(again)


async def test_mentions_and_dms_can_be_turned_off(rig):
    await rig.game(2)
    await rig.command(rig.ann, "aggravation preferences", mentions=False)
    shown = await rig.command(rig.ben, "aggravation preferences")
    await rig.ben.click(shown.response, label="On: Send my turns by DM")
    assert rig.dms(rig.ben) == []
    before = rig.mark()
    await rig.arrange("9 9 9 9 2")
    assert "<@" not in rig.post().content
    await rig.take_turn()
    assert (rig.alerts(rig.ann, before), rig.alerts(rig.ben, before)) == (["dm"], ["channel"])


@pytest.mark.parametrize(
    ("preference", "cards", "plays_itself"),
    [
        ("auto_play", "K 9 9 9 9", True),
        ("auto_play", "K A 9 9 9", False),
        ("auto_play", "2 9 9 9 9", False),
        ("auto_discard", "2 9 9 9 9", True),
        ("auto_discard", "K 9 9 9 9", False),
    ],
)
async def test_turns_with_no_choice_can_play_themselves(rig, preference, cards, plays_itself):
    await rig.game(2)
    await rig.arrange("K A 9 9 9")
    await rig.command(rig.ann, "aggravation preferences", **{preference: True})
    before = rig.mark()
    await rig.arrange(cards)
    assert (await rig.table()).turns_played == plays_itself
    assert ("(automatic)" in rig.post().content) == plays_itself
    assert bool(rig.alerts(rig.ann, before)) != plays_itself


async def test_the_text_board_is_enough_to_play(rig):
    await rig.command(rig.ann, "aggravation preferences", text_board=True)
    await rig.game(2)
    await rig.arrange("7 7 7 7 4", orange=[10], blue=["centre", "home2"])
    dm = rig.dm(rig.ann)
    assert not dm.attachments
    assert (
        "Orange (you, comes out on 0): marble 1 on hole 10, 45 from home; 2, 3 and 4 not out." in dm.content
    )
    assert "1 in the centre; 2 in home 2" in said(await rig.command(rig.ann, "board"))
    assert "7 · marble 1 (hole 17)" in labels(dm)


async def test_manual_drawing(rig):
    await rig.game(1, computers=1, draw="manual")
    await rig.arrange("2 9 9 9 9")
    await rig.command(rig.ann, "discard", card="9")
    await rig.wait(4)
    waiting = (await rig.table()).turns_played
    assert len(faces(rig.dm(rig.ann).content)) == 4
    assert len(faces(said(await rig.command(rig.ann, "draw")))) == 5
    assert (await rig.table()).turns_played == waiting + 1

    await rig.arrange("2 9 9 9 9")
    await rig.command(rig.ann, "discard", card="9")
    await rig.wait(5)
    assert "Too late" in refused(await rig.ann.click(rig.post(), label="Draw"))
    assert len(faces(rig.dm(rig.ann).content)) == 4
    await rig.take_turn("dm")
    assert len(faces(rig.dm(rig.ann).content)) == 5


async def test_a_hint_is_private_playable_and_refused_between_partners(rig):
    await rig.game(1, computers=3)
    await rig.arrange("7 9 9 9 9", orange=[48], green=["home1"])
    hint = await rig.command(rig.ann, "hint")
    assert "7 · marble 1 home" in refused(hint) or "9 · marble 1 home" in refused(hint)
    await rig.ann.click(hint.response, label=labels(hint.response)[0])
    assert (await orange_marbles(rig))[0] > 100

    den = rig.guild.create_text_channel("den")
    await rig.game(4, den)
    assert "No table talk" in refused(await rig.command(await rig.on_turn(), "hint", den))
    assert "Hint" not in labels(rig.dms(await rig.on_turn())[-1])


async def test_help_and_the_board_are_there_for_onlookers(rig):
    await rig.game(2)
    help_text = refused(await rig.cat.click(rig.post(), label="How to play"))
    home = (await rig.cat.user.slash("aggravation help")).response
    assert help_text == refused(await rig.cat.user.click(home, label="How to play"))
    assert "an Ace or a King to bring a marble out" in help_text
    board = await rig.command(rig.cat, "board")
    assert board.response.attachments
    assert not faces(board.response.content)
    assert "aren't playing" in refused(await rig.cat.click(rig.post(), label="Play / My hand"))


async def test_button_ids_say_nothing_of_the_cards(rig):
    codes = set()
    for channel in (rig.channel, rig.guild.create_text_channel("den")):
        await rig.game(2, channel)
        await rig.arrange("K K K K 9")
        panel = (await rig.command(rig.ann, "hand", channel)).response
        codes |= {
            each["custom_id"].split(":")[-1] for each in components(panel) if ":pick:" in each["custom_id"]
        }
    assert len(codes) == 2


async def test_a_failing_handler_still_answers(rig, monkeypatch, caplog):
    await rig.game(2)
    monkeypatch.setattr("bot.delivery.answers.Answer.panel", None)
    for result in (
        await rig.command(rig.ann, "hand"),
        await rig.ann.click(rig.post(), label="Play / My hand"),
    ):
        assert "went wrong" in refused(result)
    assert caplog.text.count(f"table {rig.table_id}: a handler failed") == 2
    caplog.clear()
