"""The game with a die, as people play it: under the board, by DM and by typing."""

import random
import re
from dataclasses import replace
from itertools import islice

import pytest

from bot.tables.core.clock import Clock
from bot.tables.parsing import rolls
from bot.tables.people import lobby_seats, untold
from bot.tables.play import menus, turns
from bot.tables.timing import turn_clock
from bot.wording.game.plays import action_label
from bot.wording.game.position import text_board
from bot.wording.lexicons.play_words import vocabulary_for_a_roll
from bot.wording.pages import lobby_settings, our_rules
from bot.wording.screens import board, hand
from bot.wording.text.draft import Menu
from bot.wording.text.language import ENGLISH, LANGUAGES, speaking
from data.records import NO_SERVER, Ending, Options, Played, PlayedBy, Seat, Sitting, Status, Table, Venue
from engine import START, Game, Kind, shuffler
from engine.players import advise
from tests import positions
from tests.bot.rig import Rig, components, labels, picks, refused, said

CARD_WORDS = re.compile(
    r"(?i)\b(cards?|aces?|discard\w*|deck|dealt|\w*karten?|ass|cartas?|cartes?|\w*kaart(en)?|aas|ás)\b|[♠♥♦♣]"
)


async def tap_the_board(rig):
    person, post = await rig.on_turn(), rig.board()
    await person.click(post, custom_id=rig.rng.choice(picks(post))["custom_id"])
    await rig.wait(0)
    return person


@pytest.mark.slow
async def test_a_whole_game_is_played_under_the_board_and_reviewed(tmp_path, no_logged_errors):
    async with Rig(tmp_path / "bot.db", computer_pause=None) as rig:
        await rig.game(2, game="dice", quick=True)
        await rig.wait(0)
        idler = rig.ben if await rig.on_turn() is rig.ann else rig.ann
        post = rig.board()
        assert "not your turn" in refused(await idler.click(post, custom_id=picks(post)[0]["custom_id"]))
        start, choices = rig.mark(), 0
        while not await rig.over():
            actions = (await rig.table()).dealt.turn_view.actions
            assert len(picks(rig.board())) == len(actions) > 1
            await tap_the_board(rig)
            choices += 1
        table = await rig.table()
        assert choices < table.turns_played
        assert len(rig.alerts(rig.ann, start) + rig.alerts(rig.ben, start)) <= choices
        assert len(rig.limited(start)) <= 3 * choices
        assert not rig.dms(rig.ann) + rig.dms(rig.ben)
        review = said(await rig.command(rig.ann, "aggravation review"))
        counts = re.findall(
            r"((?:\d+ · ){5}\d+) \(about \d+ each expected\): \*\*(?:ordinary|unusual)", review
        )
        assert sum(int(count) for each in counts for count in each.split(" · ")) == table.turns_played
        assert not CARD_WORDS.search(review)
        await rig.ann.click(rig.board(), label="Replay")


async def test_a_live_table_sees_a_forced_roll_go_by_in_one_post(tmp_path, no_logged_errors):
    async with Rig(tmp_path / "bot.db", computer_pause=None) as rig:
        await rig.game(2, game="dice", pace="live")
        while (await rig.table()).awaited_id:
            await tap_the_board(rig)
        start, seen = rig.mark(), []
        while not (table := await rig.table()).awaited_id:
            seen.append(table.turns_played)
            assert f"rolled **{table.dealt.turn_view.roll}**" in rig.board().content
            assert not picks(rig.board())
            assert not rig.alerts(rig.ann, start) + rig.alerts(rig.ben, start)
            await rig.wait(1.5)
        assert seen == list(range(seen[0], table.turns_played))


async def test_alone_a_tap_is_answered_with_the_next_choice(tmp_path, no_logged_errors):
    async with Rig(tmp_path / "bot.db", computer_pause=None) as rig:
        await rig.game(1, game="dice", computers=3)
        await rig.wait(0)
        assert not (await rig.table()).dealt.position.rules.teams
        await tap_the_board(rig)
        start = rig.mark()
        for _ in range(5):
            await tap_the_board(rig)
        assert not rig.limited(start) and not rig.panels(rig.ann)
        assert picks(rig.board())


async def test_a_table_with_no_channel_plays_by_dm(rig):
    await rig.ann.user.slash("aggravation new", game="dice", computers=1)
    (table,) = await rig.bot.app.tables.seating(rig.ann.id)
    rig.table_id = table.id
    await rig.ann.user.click(rig.dms(rig.ann)[-1], label="Start")
    for _ in range(4):
        await rig.wait(0)
        turn = (await rig.table()).turns_played
        assert "Your roll" in rig.dms(rig.ann)[-1].content
        await rig.tap_through(rig.ann.user, rig.dms(rig.ann)[-1])
        assert (await rig.table()).turns_played > turn


async def test_card_commands_say_why_not_and_a_letter_plays(rig):
    await rig.game(2, game="dice")
    await rig.wait(0)
    person, turn = await rig.on_turn(), (await rig.table()).turns_played
    for name, options in (("plan", {"move": "1"}), ("draw", {}), ("discard", {"card": "5"})):
        assert refused(await rig.command(person, name, **options)).startswith("With a die there is nothing")
    listed = await person.autocomplete(rig.channel, "play", "move", "")
    assert sorted(each["name"] for each in listed) == sorted(each["label"] for each in picks(rig.board()))
    assert "as a move" in said(await rig.command(person, "play", move="king"))
    await rig.command(person, "play", move="a")
    assert (await rig.table()).turns_played > turn


async def test_options_for_cards_are_refused_dropped_and_not_offered(rig):
    assert "“jokers” has no meaning" in refused(
        await rig.command(rig.ann, "aggravation new", game="dice", jokers=True)
    )
    await rig.lobby(1, jokers=True, draw="manual", quick=True)
    screen = await rig.settings_of(rig.ann)
    await rig.ann.select(screen, ["dice"], custom_id=components(screen)[0]["custom_id"])
    assert (await rig.table()).options == Options(game="dice", house=frozenset({"quick"}))
    screen = await rig.our_rules(rig.ann)
    offered = {entry["value"] for each in components(screen) for entry in each.get("options", ())}
    assert "safe_start" in offered and "jokers" not in offered
    assert "Type the cards…" not in labels(screen)


@pytest.mark.parametrize(
    ("roll", "text", "meant"),
    [
        ("3", "2", "marble 2 forward 3"),
        ("3", " Marble 2! ", "marble 2 forward 3"),
        ("3", "3 2", "marble 2 forward 3"),
        ("3", "1 forward", "marble 1 forward 3"),
        ("6", "out", "marble 3 out"),
        ("1", "hop", "marble 1 hops 1, onto a star hole"),
        ("1", "centre", "marble 1 into the centre"),
        ("3", "1", None),
        ("2", "2", None),
        ("3", "5 2", None),
        ("3", "pass", None),
        ("3", "not 2", None),
    ],
)
def test_typed_text_is_played_only_if_it_names_one_play(roll, text, meant):
    corner = min(positions.view(roll, game="dice", orange=[1]).position.rules.shape.corners)
    view = positions.view(roll, game="dice", orange=[corner, corner + 20])
    understood = rolls.read(view, text, vocabulary_for_a_roll(), menus.letters(view))
    assert understood.is_sure is bool(meant)
    if meant:
        assert action_label(view, understood.actions[0]).endswith(meant)


def dice_lobby(players, **options):
    options = Options(game="dice", **options)
    seats = [Seat(user_id=number, name=f"P{number}") for number in range(1, players + 1)]
    lobby_seats.arrange(options, seats)
    return Table(1, Venue(1, 1, 1, "Family", "games"), options, "secret", 1, 0, seats=seats)


def turns_at(lobby, seed):
    rng = random.Random(seed)
    shuffle, rules = shuffler(rng), lobby_seats.rules_of(lobby)
    game, cuts = Game.deal(rules, [seat.colour for seat in lobby.seats], shuffle)
    sittings = [Sitting(seat.colour, seat.user_id, 0) for seat in lobby.seats]
    table = replace(lobby, status=Status.PLAYING, game=game, cuts=cuts, sittings=sittings)
    while not table.game.over:
        table.awaited_id = turn_clock.awaited(table)
        yield table
        table.game, move = table.game.apply(rng.choice(table.game.turn_view.actions), shuffle)
        table.recent.append(Played(move, PlayedBy.PERSON if table.awaited_id else PlayedBy.PREFERENCE))
        untold.note_turn(table, forgetting=len(table.recent) > turns.RECENT_MOVES)
        table.recent = table.recent[-turns.RECENT_MOVES :]


def words_in(draft):
    rows = [row for row in draft.rows if not isinstance(row, Menu)]
    return " ".join([draft.text, draft.alt_text, *(each.label for row in rows for each in row)])


@pytest.mark.parametrize(
    "language",
    [ENGLISH, *(pytest.param(each, marks=pytest.mark.slow) for each in LANGUAGES if each != ENGLISH)],
)
def test_a_whole_game_never_speaks_of_cards(language):
    lobby, clock = dice_lobby(4, teams=True, house=frozenset({"quick", "partner_bump"})), Clock(lambda: 0.0)
    with speaking(language):
        drafts = [
            board.channel_post(lobby, clock),
            lobby_settings.settings(lobby, may_change=True),
            our_rules.overview(lobby, [], manages_server=False),
        ]
        for table in turns_at(lobby, language):
            drafts += [board.channel_post(table, clock), hand.panel(table, 1, clock, with_board=True)]
            if user_id := table.awaited_id:
                view = table.dealt.turn_view
                drafts += [
                    board.dealt(table),
                    hand.panel(table, user_id, clock, advice=advise(view)),
                    hand.panel(table, user_id, clock, preview=menus.first_choices(view)[-1]),
                ]
    assert [found[0] for each in drafts if (found := CARD_WORDS.search(words_in(each)))] == []


def test_every_hit_since_a_persons_last_choice_is_on_their_board():
    hits, longest_wait, chose_at = {}, 0, {}
    for table in turns_at(dice_lobby(6), 1):
        for hit in play.hits if table.recent and (play := table.recent[-1].move.play) else ():
            if hit.colour != table.recent[-1].move.colour:
                hits.setdefault(table.seat(hit.colour).user_id, []).append(hit.number)
        if user_id := table.awaited_id:
            text = board.channel_post(table, Clock(lambda: 0.0)).text
            if due := hits.pop(user_id, []):
                assert text.count(f"**P{user_id}**'s marble") >= len(due)
                longest_wait = max(longest_wait, table.turns_played - chose_at.get(user_id, 0))
            chose_at[user_id] = table.turns_played
    assert longest_wait > turns.RECENT_MOVES


def test_with_no_channel_every_roll_is_seen_and_only_a_choice_is_waited_for():
    lobby, stuck = replace(dice_lobby(2), venue=Venue(NO_SERVER, -1, -1)), set()
    for table in islice(turns_at(lobby, 1), 40):
        if table.awaited_id != 1:
            text, places = hand.panel(table, 1, Clock(lambda: 0.0)).text, table.dealt.position.marbles[0]
            assert f"rolled **{table.dealt.turn_view.roll}**" in text and "Your roll" not in text
            assert ("Waiting for" in text) is bool(table.awaited_id)
            assert ("only a 1 or a 6" in text) is (set(places) == {START})
            stuck.add(set(places) == {START})
    assert stuck == {True, False}


def test_a_hit_after_a_persons_last_choice_is_told_with_the_result():
    def is_unseen_hit(table):
        play = table.recent[-1].move.play if table.recent else None
        return play and [hit.colour for hit in play.hits] == [table.seats[0].colour]

    table = next(filter(is_unseen_hit, turns_at(dice_lobby(2), 1)))
    ended, clock = replace(table, status=Status.ENDED, ending=Ending.STOPPED), Clock(lambda: 0.0)
    assert "**P1**'s marble" in board.channel_post(ended, clock).text
    by_dm = hand.panel(replace(ended, venue=Venue(NO_SERVER, -1, -1)), 1, clock)
    assert by_dm.text.count("was hit") == board.channel_post(ended, clock).text.count("was hit")


def test_a_way_out_of_the_centre_counts_the_steps_home_as_the_text_board_does():
    view = positions.view("1", game="dice", orange=["centre"])
    for play in (each for each in view.plays if each.steps[0].kind is Kind.LEAVE_CENTRE):
        (steps,) = re.findall(r"(\d+) to go", action_label(view, play))
        assert f", {steps} from home" in text_board(view.position.after(play.steps), view.colour, None)


async def test_the_board_leads_anyone_to_their_own_picture_and_the_tables_actions(rig):
    for person in (rig.ann, rig.ben):
        await rig.command(person, "aggravation preferences", tips=False)
    await rig.lobby(2, game="dice")
    assert rig.post().content.count("with a die") == 1
    await rig.ann.click(rig.post(), label="Start")
    await rig.wait(0)
    for person in (rig.ann, rig.ben):
        assert (await person.click(rig.board(), label="Show board")).response.attachments
        assert "Pause" in labels((await person.click(rig.board(), label="More")).response)
