"""Splits, swaps and Jokers, a question at a time, on seeded positions of every game."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from bot.handlers.entries import picked_entry, understand
from bot.tables.core.clock import Clock
from bot.tables.play import menus, plans
from bot.tables.play.menus import Group
from bot.tables.play.questions import Topic
from bot.wording.game import answers, history
from bot.wording.game.plays import action_label
from bot.wording.screens import hand, typed
from bot.wording.text import names
from bot.wording.text.draft import Style, _lines_on_a_phone
from bot.wording.text.language import LANGUAGES, speaking
from data.records import Played, PlayedBy, Preferences
from engine import Kind, Move, Play
from engine.notation import read_view
from tests.bot.rig import labels
from tests.engine.any_game import position_in
from tests.positions import view
from tests.tables import outcome_of, table_of

GAMES = ["cards", "keezen", "tock", "dog", "pegs"]
CLOCK = Clock(lambda: 0)
ANN = 1
CROWD = {"orange": [3, 8, 20, 30], "green": [5, 22], "blue": [10, 33], "yellow": [11, 40]}


def tables_of(game, count):
    rng = random.Random(game)
    return [table_of(read_view(position_in(game, rng))) for _ in range(count)]


def shown(table, opened=None, **more):
    draft = hand.panel(table, table.awaited_id, CLOCK, opened=opened, **more)
    return draft, [each for row in draft.rows[:-1] for each in row]


def behind(table, button):
    return menus.find(table, button.id.split(":")[-1])


def tapped(table, *wanted):
    choice = None
    for label in wanted:
        choice = behind(table, next(each for each in shown(table, choice)[1] if each.label == label))
    return choice


def reached(seat, opened=None):
    for choice in menus.screen(seat, opened).choices:
        yield from reached(seat, choice) if isinstance(choice, Group) else [choice]


def a_way_down(table, rng):
    """Each screen on the way to some play, with the group that opened it."""
    opened = None
    while True:
        screen = menus.screen(table.game.turn_view, opened)
        yield screen, opened
        if not (groups := [each for each in screen.choices if isinstance(each, Group)]):
            return
        opened = rng.choice(groups)


@pytest.mark.parametrize("game", GAMES)
def test_every_legal_play_is_reached_and_nothing_else(game):
    for table in tables_of(game, 25):
        seat = table.game.turn_view
        found = set(reached(seat))
        assert found <= {*menus.every_form(seat), *seat.actions}
        assert {outcome_of(seat, each) for each in found} == {outcome_of(seat, each) for each in seat.actions}


@pytest.mark.parametrize("game", GAMES)
def test_each_question_is_short_and_its_tags_and_buttons_pair_off(game):
    rng, topics = random.Random(1), Counter()
    for table in tables_of(game, 50):
        for screen, opened in a_way_down(table, rng):
            draft, buttons = shown(table, opened)
            marks = list(draft.scene.marks)
            assert len({each.label for each in buttons}) == len(buttons) == len(screen.choices)
            assert len(set(marks)) == len(marks)
            assert [each.label.endswith("…") for each in buttons] == [
                isinstance(each, Group) for each in screen.choices
            ]
            if not screen.question:
                assert [mark.step for mark in marks] == [
                    each.steps[0] for each in screen.choices if isinstance(each, Play)
                ]
                continue
            topic = screen.question.topic
            topics[topic] += 1
            assert len(buttons) > 1 and len(draft.rows) <= 3
            assert sum(map(_lines_on_a_phone, draft.rows[:-1])) <= 3, [each.label for each in buttons]
            assert draft.scene.position == table.game.position.after(draft.scene.made)
            if topic is Topic.WAY:
                played = [each.label for each in buttons if not each.label.endswith("…")]
                tags = [
                    answers.mark(table.game.turn_view, each).text
                    for each in screen.question.options
                    if each.is_settled
                ]
                for label, tag in zip(played, tags, strict=True):
                    assert label.startswith(tag) or tag[0] not in "+−"
                continue
            for button, mark, option in zip(buttons, marks, screen.question.options, strict=True):
                check_pair(table, button, mark, option, topic, draft.scene.made)
    assert topics[Topic.MARBLE] and topics[Topic.DISTANCE] and topics[Topic.WAY]


def check_pair(table, button, mark, option, topic, made):
    """The tag says what its button says, and both are true of every play behind them."""
    seat = table.game.turn_view
    for play in option.plays:
        assert play.steps[: len(made)] == made
        rest = play.steps[len(made) :]
        hits = {step.hit for step in rest if step.hit}
        assert set(mark.sends_back) <= hits
        assert "💥" not in button.label or mark.sends_back
        assert (button.style is Style.DANGER) == mark.harmful == ("⚠️" in button.label)
        if topic is Topic.MARBLE:
            assert mark.step.marble == rest[0].marble
            assert re.search(r"\d", button.label)[0] == mark.text == str(rest[0].number)
        elif topic is Topic.DISTANCE:
            assert mark.step == rest[0]
            assert int(mark.text[1:]) == len(rest[0].path) == int(re.search(r"\d+", button.label)[0])
            assert set(mark.sends_back) >= set(play._replace(steps=play._replace(steps=rest).parts[0]).hits)
        elif topic in (Topic.OWNER, Topic.TARGET):
            met = rest[0].hit or rest[1].marble
            assert button.label.startswith(names.DOTS[met.colour]) and mark.step.colour == met.colour
            assert topic is Topic.OWNER or (mark.step.marble, mark.text) == (met, str(met.number))
        if option.is_settled and any(hit.colour in seat.position.side(seat.colour) for hit in hits):
            assert button.style is Style.DANGER


@pytest.mark.parametrize("game", GAMES)
def test_each_button_finds_its_choice_and_back_goes_back_one_step(game):
    rng, deepest = random.Random(2), 0
    for table in tables_of(game, 12):
        earlier = None
        for depth, (screen, opened) in enumerate(a_way_down(table, rng)):
            draft, buttons = shown(table, opened)
            index = rng.randrange(len(buttons))
            assert menus.identity(behind(table, buttons[index])) == menus.identity(screen.choices[index])
            if opened:
                (back,) = draft.rows[-1]
                assert shown(table, behind(table, back))[1] == earlier
            earlier, deepest = buttons, max(deepest, depth)
    assert deepest >= 2


def test_a_sweep_is_put_together_in_sight():
    table = table_of(view("7 2", game="tock", teams=True, **CROWD))
    draft, buttons = shown(table, tapped(table, "Play 7…", "Marble 1…"))
    assert [each.label for each in buttons] == [
        *("+1…", "+2 💥…", "+3 💥…", "+4 💥…"),
        *("+5 ⚠️…", "+6 ⚠️…", "+7 ⚠️"),
    ]
    assert [len(mark.sends_back) for mark in draft.scene.marks] == [0, 1, 1, 1, 2, 2, 3]
    draft, buttons = shown(table, tapped(table, "Play 7…", "Marble 1…", "+3 💥…"))
    assert "which marble?" in draft.text and "So far: #1 +3. Steps left: 4." in draft.text
    assert [step.kind for step in draft.scene.made] == [Kind.FORWARD, Kind.SWEPT]
    assert [each.label for each in buttons] == ["Marble 2…", "Marble 3…", "Marble 4…"]


def test_a_card_that_sweeps_or_splits_asks_which_before_how_far():
    table = table_of(view("7", game="tock", rules="split_seven", teams=True, **CROWD))
    seat = table.game.turn_view
    assert [each.label for each in shown(table)[1]] == ["Split 7…", "Sweep 7…"]
    assert {outcome_of(seat, each) for each in reached(seat)} == {
        outcome_of(seat, each) for each in seat.plays
    }
    for way, third in (("Split 7…", "+3…"), ("Sweep 7…", "+3 💥…")):
        draft, buttons = shown(table, tapped(table, way, "Marble 1…"))
        assert buttons[2].label == third and sum(map(_lines_on_a_phone, draft.rows[:-1])) <= 3
        assert len({mark.text for mark in draft.scene.marks}) == len(buttons)


def test_a_preview_and_a_plan_go_back_one_step_too():
    table = table_of(view("7 J", game="keezen", teams=True, **CROWD))
    seat, group = table.game.turn_view, tapped(table, "Play J…", "Marble 1…")
    last = tapped(table, "Play J…", "Marble 1…", "🟢 Ben…")
    (_, back) = shown(table, preview=last.plays[0])[0].rows[0]
    assert behind(table, back) == last
    waiting = replace(table, game=replace(table.game, turn=seat.position.colours[1]), awaited_id=2)
    (back,) = hand.panel(waiting, ANN, CLOCK, planning=True, opened=last).rows[-1]
    assert back.id.endswith(plans.code(waiting, seat, group, 0))


def test_a_step_with_one_answer_is_skipped():
    table = table_of(view("J", game="keezen", orange=[3], blue=[10, 20]))
    draft, buttons = shown(table)
    assert "swap marble 1 with which?" in draft.text
    assert [each.label for each in buttons] == ["🔵 1", "🔵 2"]


def test_without_a_picture_an_answer_says_where_it_lands_and_whom_it_hits():
    table = table_of(view("7 2", game="tock", teams=True, **CROWD))
    group = tapped(table, "Play 7…", "Marble 1…")
    table.seats[0].preferences = Preferences(text_board=True)
    assert shown(table, group)[1][2].label == "+3, hits Ben 💥 (hole 6)…"


def test_a_jack_with_nothing_to_swap_is_laid_without_effect():
    draft, buttons = shown(table_of(view("J", game="dog", orange=[3], blue=[])))
    assert "to keep your other cards" in draft.text
    assert [each.label for each in buttons] == ["Discard J"]


@pytest.mark.parametrize(
    ("seat", "text", "label", "line"),
    [
        (
            view("7", game="tock", teams=True, **CROWD),
            "7 1+7",
            "7 · marble 1 forward 7, hits your own 2, partner Blue and Green",
            "hit their own marble 2",
        ),
        (
            view("7", game="dog", teams=True, **CROWD),
            "7 4+1 3+3 2+1 1+2",
            "7 · #4 +1, #3 +3, #2 +1, #1 +2, hits Green ×2",
            "hit **Ben**'s marble 2",
        ),
        (
            view("7", game="pegs", teams=True, orange=[3, 20], green=[], blue=[5], yellow=[]),
            "7 1+2 2+5",
            "7 · #1 +2, #2 +5, bumps Blue 1",
            "Cat's marble 1 was bumped to its home line",
        ),
        (
            view("JOKER", game="pegs", orange=[3, 4, 5, 6, 7], blue=[30]),
            "joker 5 jump blue",
            "Joker · marble 5 jumps onto Blue 1",
            "hit **Ben**'s marble 1",
        ),
        (
            view("10", game="dog", orange=[62], blue=[]),
            "10 1",
            "10 · marble 1 forward 10, past home",
            "on marble 1",
        ),
    ],
)
def test_the_new_plays_are_typed_labelled_and_told(seat, text, label, line):
    table = table_of(seat)
    (play,), is_sure, *_ = understand(table, ANN, text)
    assert is_sure and action_label(seat, play) == label
    told = history.move_line(table, 0, Played(Move(seat.colour, seat.hand[0], play), PlayedBy.PERSON))
    assert line in told and told.count("💥") == len(play.hits)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES[1:])
def test_entries_labels_and_typed_shares_read_back(game, language):
    rng, splits = random.Random(language), 0
    with speaking(language):
        for table in tables_of(game, 8):
            seat = table.game.turn_view
            for play in sorted(seat.plays, key=lambda play: (len(play.steps), rng.random()))[-1:]:
                value = typed.entry_value(table, seat, play, 0)
                assert len(value) <= 100 and picked_entry([table], table.awaited_id, value) == (table, play)
                found = understand(table, table.awaited_id, action_label(seat, play))
                assert found.is_sure and found.actions == [play]
                if play.is_split:
                    shares = " ".join(f"{step.number}+{len(step.path)}" for step in play.moves)
                    found = understand(table, table.awaited_id, f"{names.short(play.rank)} {shares}")
                    assert outcome_of(seat, play) in [outcome_of(seat, each) for each in found.actions]
                    assert found.is_sure == (len(found.actions) == 1)
                    splits += 1
    assert splits


@pytest.mark.parametrize("game", GAMES)
def test_a_full_label_and_a_line_of_history_leave_no_marble_out(game):
    several = 0
    for table in tables_of(game, 25):
        seat = table.game.turn_view
        for play in (each for each in seat.plays[::3] if not each.is_swap):
            label, bumps = action_label(seat, play), sum(step.kind is Kind.BUMP for step in play.steps)
            if play.is_split:
                assert re.findall(r"(\d) \+(\d+)", label) == [
                    (str(step.number), str(len(step.path))) for step in play.moves
                ]
            victims = " ".join(re.findall(r"(?:hits|jumps onto) (.*?)(?=hits|bumps|$)", label))
            for hit in play.hits:
                assert f"your own {hit.number}" in victims or names.colour(hit.colour) in victims, label
            assert label.count("bumps") == bumps and (play.hits or "hits" not in label)
            card = next(card for card in seat.hand if card.rank is play.rank)
            told = history.move_line(table, 0, Played(Move(seat.colour, card, play), PlayedBy.PERSON))
            assert (told.count("💥"), told.count("bumped")) == (len(play.hits), bumps)
            several += len(play.steps) > 1
    assert several


async def test_a_sweep_is_tapped_out_and_each_swept_marble_counts(rig):
    await rig.game(2, game="tock")
    await rig.arrange("7 2", orange=[3, 20, 30], blue=[4, 5])
    for label in ("Play 7…", "Marble 2…", "+1…", "Back", "Back", "Marble 1…", "+4 💥…", "Marble 3…", "+3"):
        await rig.ann.user.click(rig.dm(rig.ann), label=label)
    table = await rig.table()
    assert table.game.position.marbles[0][:3] == (7, 20, 33)
    assert [(seat.hits_given, seat.hits_taken) for seat in table.seats] == [(2, 0), (0, 2)]
    assert rig.dm(rig.ben).content.count("hit **your** marble") == 2


async def test_a_long_list_of_jumps_leaves_room_for_the_discards(rig):
    await rig.game(4, game="pegs")
    await rig.arrange("JOKER", orange=[3, 8, 20, 30], green=[4, 5, 6, 7], yellow=[9, 10, 11, 12])
    entries = await rig.ann.autocomplete(rig.channel, "play", "move", "")
    assert len(entries) == 25 and entries[-1]["name"] == "Discard Joker"
    assert labels(rig.dm(rig.ann))[:2] == ["Play Joker…", "Discard Joker"]
