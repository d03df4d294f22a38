"""A turn on a phone: few words and buttons, and labels that can't be mistaken."""

import random
import statistics
from dataclasses import replace

import pytest

from bot.handlers.entries import understand
from bot.tables.core.clock import Clock
from bot.tables.play import menus
from bot.tables.play.menus import Group
from bot.wording.game.plays import place_name
from bot.wording.screens import hand
from data.records import Preferences
from engine import HOUSE_RULES, Colour, Play
from rendering import Scene, SeatScene
from tests.bot.rig import faces, labels, picks, said
from tests.tables import taps_for, turns_of_a_game, words_in

CLOCK = Clock(lambda: 0)


def screen(table, **showing):
    return hand.panel(table, table.awaited_id, CLOCK, **showing)


def play_buttons(draft):
    return [each for row in draft.rows for each in row if each.id.startswith("ag:pick")]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_the_first_screen_is_small(players):
    words, taps, rng = [], [], random.Random(players)
    for table in turns_of_a_game(players, seed=players):
        draft, actions = screen(table), table.game.turn_view.actions
        assert len(draft.rows) <= 3
        assert sum(map(len, draft.rows)) <= 9
        words.append(words_in(draft))
        taps.append(taps_for(table, rng.choice(actions)))
        assert taps[-1] == 1 or len(actions) > 6
    assert statistics.median(words) <= 45
    assert statistics.mean(taps) <= 1.35


def every_screen(table, opened=None):
    yield screen(table, opened=opened), opened
    for choice in menus.screen(table.game.turn_view, opened).choices:
        if isinstance(choice, Group):
            yield from every_screen(table, choice)


def test_with_every_rule_on_labels_are_distinct_and_say_where_marbles_land():
    seen = set()
    for table in list(turns_of_a_game(6, seed=1, house=list(HOUSE_RULES)[1:7]))[::5]:
        by_text = replace(
            table, seats=[replace(each, preferences=Preferences(text_board=True)) for each in table.seats]
        )
        for draft, opened in every_screen(table):
            named = [each.label for each in play_buttons(draft)]
            assert len(set(named)) == len(named), named
            assert len(draft.rows) <= 3 and all(len(row) <= 5 for row in draft.rows)
            if opened:
                steps = {step for play in menus.every_form(table.game.turn_view) for step in play.steps}
                assert {mark.step for mark in draft.scene.marks if mark.step.path} <= steps
                assert [held.card.rank for held in draft.scene.hand if held.chosen] == [opened.rank]
        for draft, opened in every_screen(by_text):
            made = len(menus.screen(table.game.turn_view, opened).made)
            for each in play_buttons(draft):
                if isinstance(play := menus.find(table, each.id.split(":")[-1]), Play):
                    assert each.label.endswith(
                        f"({', '.join(place_name(step.target) for step in play.steps[made:])})"
                    )
                    assert len(each.label) <= 80
                    seen.add((play.is_split, play.is_swap))
    assert len(seen) == 3


def test_typing_a_buttons_label_never_gives_another_play():
    read = 0
    for table in list(turns_of_a_game(4, seed=2, house=list(HOUSE_RULES)[1:7]))[::2]:
        for each in play_buttons(screen(table)):
            meant = menus.find(table, each.id.split(":")[-1])
            understood = understand(table, table.awaited_id, each.label)
            read += understood.is_sure
            assert understood.is_sure != isinstance(meant, menus.Group), each.label
            assert not understood.is_sure or understood.actions == [meant], each.label
    assert read > 100


async def test_a_players_name_can_be_typed(rig):
    await rig.game(2)
    await rig.arrange("7 7 K K K", orange=[10, 30], blue=[17])
    await rig.command(rig.ann, "play", move="7 hits ben")
    assert (await rig.table()).seat(Colour.BLUE).hits_taken == 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Bartholomew Smythe", "Bartholomew"), ("Orange", "Blue"), ("2", "Blue"), ("ann", "ann (Ben)")],
)
async def test_a_label_names_a_person_unless_that_would_mislead(rig, name, shown):
    rig.rename(rig.ben, name)
    await rig.game(2)
    await rig.arrange("7 7 7 7", orange=[10], blue=[17])
    assert [each["label"] for each in picks(rig.dm(rig.ann))] == [f"7 hits {shown}"]


async def test_the_hand_is_in_its_owners_picture_and_no_other(rig):
    await rig.game(2, computers=2)
    await rig.arrange("A 4 9 J K", orange=["home4"])
    table = await rig.table()
    scene = hand.panel(table, rig.ann.id, rig.clock).scene
    assert isinstance(scene, SeatScene)
    assert [(held.uses, held.playable) for held in scene.hand] == [
        (("out", "or 1"), True),
        (("back 4",), False),
        ((), False),
        (("11",), False),
        (("out",), True),
    ]
    assert faces(rig.dm(rig.ann).attachments[0].description) == faces(rig.dm(rig.ann).content) != []
    assert len({name for colour, name in scene.names if colour in scene.computers}) == 2
    assert type(hand.board.channel_post(table, rig.clock).scene) is Scene


async def test_the_picture_shows_the_moves_since_your_last_turn(rig):
    await rig.game(4)
    for _ in range(8):
        await rig.take_turn("dm")
    table = await rig.table()
    scene = screen(table).scene
    assert [*scene.earlier_moves, scene.last_move] == [played.move for played in table.recent[-3:]]


async def test_a_preview_lays_nothing_until_it_is_confirmed(rig):
    await rig.command(rig.ann, "aggravation preferences", confirm=True)
    await rig.game(2)
    await rig.arrange("7 K 9 9 9", orange=[10], blue=[17])
    before, user = await rig.table(), rig.ann.user
    await user.click(rig.dm(rig.ann), label="7 hits Ben")
    assert labels(rig.dm(rig.ann)) == ["Play it", "Back"]
    assert "Orange marbles: 1 on hole 17" in rig.dm(rig.ann).attachments[0].description
    await user.click(rig.dm(rig.ann), label="Back")
    assert "Play it" in labels((await rig.command(rig.ann, "play", move="king")).response)
    assert (await rig.table()).game == before.game
    await user.click(rig.dm(rig.ann), label="7 hits Ben")
    await user.click(rig.dm(rig.ann), label="Play it")
    assert (await rig.table()).game.position.marbles[Colour.ORANGE][0] == 17
    assert (await rig.table()).turns_played == 1


async def test_the_result_is_shown_once_in_the_channel(rig):
    await rig.game(2)
    await rig.open_panel(rig.ben)
    await rig.win()
    for person in (rig.ann, rig.ben):
        assert sum("hits given" in each.content for each in rig.channel.history(viewer=person)) == 1
        assert "Ann wins" in rig.panels(person)[-1].content
        assert not rig.dm(person).attachments


@pytest.mark.parametrize(("count", "has_partner"), [(2, False), (4, True)])
async def test_help_is_true_of_the_table(rig, count, has_partner):
    await rig.game(count, king_moves=True)
    helped = (await rig.ben.click(rig.post(), label="How to play")).response
    assert ("partner" in helped.content) is has_partner
    assert "King: out or 13" in helped.attachments[0].description
    assert len(helped.content.splitlines()) <= 9
    assert "highest cut" in said(await rig.ben.click(helped, label="All the rules"))
    assert "/aggravation new" in said(await rig.ben.click(helped, label="Commands"))
