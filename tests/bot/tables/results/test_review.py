"""Reviewing a finished game, progress in the stats, and the tutor."""

import re
import shutil
import sqlite3
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from bot.delivery.workers import drawing
from bot.delivery.workers.fair_queue import MOST_FOR_A_SERVER, MOST_IN_ALL, FairQueue
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person
from bot.tables.hosting import substitutions
from bot.tables.play import menus, turns
from bot.tables.results import reviews
from bot.wording.screens import review as wording
from bot.wording.text.names import face
from data import skill, tables
from data.errors import StorageError
from data.records import NO_SERVER, Participant, Preferences, Sitting, Status
from data.store import Store
from engine.log import replay
from engine.players import chances
from engine.review import Request, review
from rendering import draw_as_sent
from tests.bot.rig import components, faces, labels, picks, refused, said
from tests.data.make_fixture import RELEASED


def rated(view, pick):
    each = chances(view)
    return view.actions[each.index(pick(each))]


async def play_on(rig):
    """To the end: Ann plays as badly as she can, and Ben as well as he can."""

    def change(table, txn):
        while table.status is Status.PLAYING:
            seat, view = table.seat(table.dealt.turn), table.dealt.turn_view
            action = rated(view, min if seat.user_id == rig.ann.id else max)
            turns.play(table, txn, Person(seat.user_id, seat.name), table.turns_played, action)

    service = rig.bot.app.tables
    await service.transact(lambda txn: service.apply(txn, rig.table_id, change))
    await rig.wait(0)


async def reviewed(rig, person):
    result = await person.click(rig.post(), label="Review")
    assert result.ephemeral
    return rig.panels(person)[-1]


async def analysis(rig, person):
    table = await rig.table()
    position = table.dealt.position
    return review(
        Request(position.rules, position.colours, await rig.log(), reviews.sittings_of(table, person.id))
    )


async def tap(rig, message, **which):
    await rig.ann.click(message, **which)
    return rig.panels(rig.ann)[-1]


async def test_a_costly_play_is_tried_again_even_after_a_restart(rig):
    rig.rng.seed(3)  # A deal in which Ann's choices matter.
    await rig.game(2)
    await play_on(rig)
    overview = await reviewed(rig, rig.ann)
    made = await analysis(rig, rig.ann)
    assert f"better cards than in {made.luck_rank} of 100 games" in overview.content
    assert f"**Accuracy {made.accuracy}/100** in {made.choices} choices" in overview.content
    assert "at halfway" in overview.attachments[0].description
    assert len(labels(overview)) == len((await analysis(rig, rig.ann)).mistakes)
    assert not faces(overview.content)

    await rig.restart()
    table, mistake = await rig.table(), (await analysis(rig, rig.ann)).mistakes[0]
    puzzle = await tap(rig, overview, label=labels(overview)[0])
    games = replay(table.dealt.position.rules, table.dealt.position.colours, await rig.log())
    held = next(game for game, _ in games if game.turns_played == mistake.turn).turn_view.hand
    assert faces(puzzle.content) == faces(" ".join(map(face, held)))
    assert "%" not in puzzle.content
    assert puzzle.attachments

    then = reviews.as_faced(table, mistake)
    while True:
        leading = [
            each["custom_id"]
            for each in components(puzzle)
            if (choice := menus.find(then, each["custom_id"].split(":")[-1]))
            and mistake.best in getattr(choice, "plays", [choice])
        ]
        if not leading:
            break
        puzzle = await tap(rig, puzzle, custom_id=leading[0])
    assert "You found the best play" in puzzle.content
    assert f"({labels(overview)[0].split(': ')[1]})" in puzzle.content
    assert "Accuracy" in (await tap(rig, puzzle, label="Back to the review")).content
    assert f"**{made.accuracy}/100**" in said(await rig.command(rig.ann, "aggravation stats"))


async def test_a_review_is_for_players_of_finished_games_and_is_counted_until_they_are_forgotten(rig):
    await rig.game(2)
    assert "no finished game" in refused(await rig.command(rig.ann, "aggravation review"))
    await play_on(rig)
    assert "in which you laid a card" in refused(await rig.cat.click(rig.post(), label="Review"))
    assert "start tracking" in said(await rig.command(rig.ben, "aggravation stats"))

    assert "Accuracy 100/100" in said(await rig.ben.user.slash("aggravation review"))
    assert "Accuracy: **100/100**" in said(await rig.command(rig.ben, "aggravation stats"))
    assert "Accuracy" not in said(await rig.command(rig.ann, "aggravation stats", person=rig.ben))

    table, asked = await rig.table(), await rig.command(rig.ben, "aggravation forget-me")
    await rig.ben.click(asked.response, label=labels(asked.response)[0])
    await rig.store.write(lambda db: skill.save(db, table, rig.ben.id, skill.Skill(9, 0.1)))
    assert "skill" not in await rig.row_counts()


async def test_nobody_takes_more_than_their_share(rig):
    await rig.game(2, quick=True)
    await play_on(rig)
    shares = rig.bot.app.reviews._queue
    with shares.take(rig.ann.id, rig.guild.id):
        assert "your last review" in refused(await rig.ann.click(rig.post(), label="Review"))
    shares._waiting.update(dict.fromkeys(range(MOST_FOR_A_SERVER), rig.guild.id))
    assert "several reviews" in refused(await rig.ann.click(rig.post(), label="Review"))


def test_tables_with_no_channel_are_not_one_server():
    shares = FairQueue()
    with ExitStack() as places:
        for user_id in range(MOST_IN_ALL):
            places.enter_context(shares.take(user_id, NO_SERVER))
        with pytest.raises(Refusal):
            places.enter_context(shares.take(MOST_IN_ALL, NO_SERVER))


async def test_a_review_that_cannot_be_counted_is_still_shown(rig, monkeypatch, caplog):
    def disk_full(*_):
        raise StorageError("the disk is full")

    await rig.game(2, quick=True)
    await play_on(rig)
    monkeypatch.setattr(reviews, "count", disk_full)
    assert "Your review" in (await reviewed(rig, rig.ann)).content
    assert "not counted in the stats: the disk is full" in caplog.text


@pytest.mark.parametrize(
    ("failure", "cause", "attempts"), [(TimeoutError, "too many turns", 1), (MemoryError, "stopped", 4)]
)
async def test_a_failed_review_says_why_and_a_slow_one_is_not_repeated(
    rig, monkeypatch, failure, cause, attempts
):
    made = []

    def attempt(*_):
        made.append(failure)
        raise failure

    await rig.game(2, quick=True)
    await play_on(rig)
    monkeypatch.setattr(drawing._reviews, "_attempt", attempt)
    for _ in range(2):
        assert cause in said(await rig.command(rig.ann, "aggravation review"))
    assert len(made) == attempts


@pytest.mark.parametrize(
    ("costs", "verdict"),
    [
        ((0.5, 0.6, 0.1, 0.2), "getting better"),
        ((0.1, 0.2, 0.5, 0.6), "slipping"),
        ((0.1, 0.6, 0.5, 0.1), "no clear change"),
    ],
)
async def test_stats_tell_a_trend_from_chance(rig, costs, verdict):
    await rig.lobby(1)
    rows = [(rig.guild.id, number, rig.ann.id, number, 20, cost) for number, cost in enumerate(costs)]
    await rig.store.write(lambda db: db.executemany("INSERT INTO skill VALUES (?, ?, ?, ?, ?, ?)", rows))
    assert verdict in said(await rig.command(rig.ann, "aggravation stats"))


@pytest.fixture
async def of_first_release(tmp_path):
    path = shutil.copy(RELEASED / "schema-1.db", tmp_path / "bot.db")
    with closing(sqlite3.connect(path)) as db, db:
        # The file was made with the clock standing at zero, as no bot's does.
        db.execute("UPDATE tables SET state = json_set(state, '$.active_at', 60.0)")
    store = await Store.open(path)
    try:
        table = await store.read(
            lambda db: tables.get(db, *db.execute("SELECT id FROM tables WHERE ended_on").fetchone())
        )
        log = await store.read(lambda db: tables.read_log(db, table.id))
    finally:
        await store.close()
    return table, log


@pytest.mark.parametrize("change", ["left", "came back", "took over"])
async def test_a_seat_whose_turns_are_only_guessed_is_not_reviewed(of_first_release, change):
    table, _ = of_first_release
    player = table.participants[0]
    if change == "left":
        player.left_at = 1
    elif change == "took over":
        player.from_the_deal = False
    else:
        table.participants.append(Participant(7, "Dev", player.colour, from_the_deal=False))
        table.sittings.append(Sitting(player.colour, 7, 5, 9))
    with pytest.raises(Refusal) as refusal:
        reviews.sittings_of(table, player.user_id)
    assert refusal.value.reason is Reason.TURNS_UNKNOWN


async def test_whoever_leaves_a_game_of_today_reviews_their_own_turns(rig):
    await rig.game(3)
    while not (await rig.table()).participant(rig.ben.id).has_played:
        await rig.take_turn("dm")
    left_after, service = (await rig.table()).turns_played, rig.bot.app.tables

    def leave(table, txn):
        substitutions.leave(table, txn, Person(rig.ben.id, "Ben"))

    await service.transact(lambda txn: service.apply(txn, rig.table_id, leave))
    table = replace(await rig.table(), status=Status.ENDED)
    assert [turns for _, turns in reviews.sittings_of(table, rig.ben.id)] == [range(left_after)]


async def test_a_game_of_the_first_release_can_be_reviewed(of_first_release):
    table, log = of_first_release
    player, position = table.participants[0].user_id, table.dealt.position
    made = review(Request(position.rules, position.colours, log, reviews.sittings_of(table, player)))
    assert made.choices
    assert draw_as_sent(wording.overview(table, player, made, Preferences()).scene)


async def about_to_win(rig, players, **options):
    """Ann has a tutor. Her Ace wins, and her 4 would let the others in first."""
    await rig.command(rig.ann, "aggravation preferences", tutor=True)
    await rig.game(players, **options)
    position, home = (await rig.table()).dealt.position, ["home2", "home3", "home4"]
    marbles = {each.name.lower(): [position.rules.board.home_entry(each), *home] for each in position.colours}
    await rig.arrange("A 4 4 4 4", **marbles | ({"blue": ["home1", *home]} if players == 4 else {}))


@pytest.mark.parametrize(("players", "options"), [(2, {}), (4, {"friendly": True})])
async def test_the_tutor_asks_once_before_a_clearly_bad_play(rig, players, options):
    await about_to_win(rig, players, **options)
    asked = (await rig.command(rig.ann, "play", move="4 1")).response
    assert "Are you sure?" in asked.content
    assert (await rig.table()).turns_played == 0
    await rig.ann.click(asked, label="Play it")
    assert (await rig.table()).turns_played == 1


async def test_the_tutor_lets_a_good_play_through(rig):
    await about_to_win(rig, 2)
    await rig.command(rig.ann, "play", move="ace home")
    assert await rig.over()


async def test_the_tutor_is_silent_where_hints_are_not_allowed(rig):
    await about_to_win(rig, 4)
    await rig.command(rig.ann, "play", move="4 1")
    assert (await rig.table()).turns_played == 1


async def test_the_tutor_leaves_an_illegal_discard_to_be_refused(rig):
    await about_to_win(rig, 2)
    assert "Are you sure?" not in said(await rig.command(rig.ann, "discard", card="4"))
    assert (await rig.table()).turns_played == 0


async def test_with_a_die_the_review_is_as_short_and_the_counts_follow_it(rig):
    await rig.game(1, game="dice", computers=3)
    for _ in range(2):
        await rig.ann.click(rig.board(), custom_id=picks(rig.board())[0]["custom_id"])
    await rig.confirm_end(rig.ann)
    await rig.command(rig.ann, "aggravation review")
    review, counts = (each.content for each in rig.panels(rig.ann)[-2:])
    assert len(review.split()) <= 60
    assert re.search(r"\*\*(Average luck|(Very )?(un)?lucky):\*\* better rolls than in \d+", review, re.I)
    assert counts.count("each expected") == 4
